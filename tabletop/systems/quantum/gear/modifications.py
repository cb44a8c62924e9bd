"""Which Modifications fit a weapon, and which of them are at work on it."""

from tabletop.rules import Ref, Rule, per_character
from tabletop.systems.quantum.content.citations import MODIFICATION
from tabletop.systems.quantum.content.defaults import source_of
from tabletop.systems.quantum.content.tables import Modification, find, listed
from tabletop.systems.quantum.gear.item_stats import frame_of
from tabletop.systems.quantum.sheet.training import mastered, rank
from tabletop.systems.quantum.sheet.vocabulary import MASTERY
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


def fits(world: World, ref: Ref, modification: Modification, item: Item) -> bool:
    """Mastering a kind of weapon lets its Modifications go on any other."""
    frame = frame_of(world, item)
    if not modification.fits or not frame.name:
        return True
    return any(listed(kind.name, modification.fits) for kind in (frame, *mastered(world, ref)))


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
    sources = (i for i in world.items(ref) if rank(world, ref, i.data.frame) == MASTERY and not i.data.lost)
    return tuple(dict.fromkeys(each for item in sources for each in fitted(world, ref, item)))


def at_work(world: World, ref: Ref, item: Item) -> tuple[Modification, ...]:
    if not frame_of(world, item).category.is_weapon:
        return ()
    return tuple(dict.fromkeys((*fitted(world, ref, item), *shared(world, ref))))
