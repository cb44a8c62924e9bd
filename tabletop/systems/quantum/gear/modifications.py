"""Which Modifications fit a weapon, and which of them are at work on it."""

from collections.abc import Iterable, Sequence

from tabletop.rules import Ref, Rule, per_character
from tabletop.systems.quantum.content.citations import MODIFICATION
from tabletop.systems.quantum.content.defaults import source_of
from tabletop.systems.quantum.content.tables import Modification, Proficiency, find, listed
from tabletop.systems.quantum.gear.item_stats import frame_of
from tabletop.systems.quantum.sheet.training import mastered, rank
from tabletop.systems.quantum.sheet.vocabulary import MASTERY, DamageType
from tabletop.systems.quantum.sheet.world import Item, World

SLOT_RANKS = (1, 4, 7, 10)


def modification_rule(modification: Modification, *fields: str) -> Rule:
    return MODIFICATION[source_of(modification, *fields)]


def slot_count(world: World, ref: Ref, item: Item) -> int:
    """A weapon of no frame has no proficiency to hold it back."""
    frame = frame_of(world, item)
    if not frame.category.is_weapon:
        return 0
    ranks = rank(world, ref, frame.name) if frame.name else MASTERY
    return sum(ranks >= needed for needed in SLOT_RANKS)


def made_for(modification: Modification, frame: Proficiency) -> bool:
    return not modification.fits or not frame.name or listed(frame.name, modification.fits)


def fits(world: World, ref: Ref, modification: Modification, item: Item) -> bool:
    """Mastering a kind of weapon lets its Modifications go on any other."""
    return any(made_for(modification, kind) for kind in (frame_of(world, item), *mastered(world, ref)))


def fitted(world: World, ref: Ref, item: Item) -> tuple[Modification, ...]:
    """Those on this item that its bearer is able to use."""
    if not item.data.modifications:
        return ()
    found = (find(world.variants.modifications, name) for name in item.data.modifications)
    usable = dict.fromkeys(each for each in found if each and fits(world, ref, each, item))
    return tuple(usable)[: slot_count(world, ref, item)]


@per_character
def shared(world: World, ref: Ref) -> tuple[Modification, ...]:
    """Those on mastered weapons, wherever they are carried."""
    modified = (item for item in world.items(ref) if item.data.modifications and not item.data.lost)
    sources = (item for item in modified if rank(world, ref, item.data.frame) == MASTERY)
    return tuple(dict.fromkeys(each for item in sources for each in fitted(world, ref, item)))


def borrowed(world: World, ref: Ref, item: Item) -> tuple[Modification, ...]:
    """Those that Mastery lends this weapon. Its bearer can use them, and need not."""
    if not (shared(world, ref) and frame_of(world, item).category.is_weapon):
        return ()
    return tuple(each for each in shared(world, ref) if each not in fitted(world, ref, item))


def at_work(world: World, ref: Ref, item: Item) -> tuple[Modification, ...]:
    return (*fitted(world, ref, item), *borrowed(world, ref, item))


def hands_with(frame: Proficiency, own: Iterable[Modification], lent: Iterable[Modification] = ()) -> int:
    """Where Modifications disagree, the bearer takes the easier grip."""
    built = min((each.hands for each in own if each.hands), default=frame.hands)
    return min([built, *(each.hands for each in lent if each.hands)])


def conversions(
    types: Iterable[DamageType], modifications: Sequence[Modification]
) -> dict[DamageType, Modification]:
    """Each type that these can turn the damage into, also one after another, with the one that does it."""
    made: dict[DamageType, Modification] = {}
    reached = list(types)
    for damage_type in reached:
        for each in modifications:
            if each.to_type and each.to_type not in made and each.from_type in (None, damage_type):
                made[each.to_type] = each
                reached.append(each.to_type)
    return made
