"""What a character has that effects can be written on, besides conditions and items."""

from collections.abc import Iterable

from tabletop.rules import Carried, Ref, per_character
from tabletop.systems.quantum.content.selectors import HEROIC, MODIFICATION, PERK, PROFICIENCY
from tabletop.systems.quantum.content.tables import Modification
from tabletop.systems.quantum.gear.loadout import held
from tabletop.systems.quantum.gear.modifications import at_work
from tabletop.systems.quantum.sheet.bonuses import counted
from tabletop.systems.quantum.sheet.occasion import Occasion, carrier
from tabletop.systems.quantum.sheet.training import known_heroics, rank, usable, working_perks
from tabletop.systems.quantum.sheet.world import Item, World


def carriers(world: World, ref: Ref) -> list[Carried]:
    return [
        *(carrier(PERK, perk.name) for perk in working_perks(world, ref)),
        *_in_hand(world, ref),
        *(carrier(HEROIC, each.name) for each in known_heroics(world, ref) if usable(world, ref, each)),
        *(carrier(PROFICIENCY, each.name, rank(world, ref, each.name)) for each in counted(world, ref)),
    ]


@per_character
def _in_hand(world: World, ref: Ref) -> tuple[Carried, ...]:
    if not any(item.data.modifications for item in world.items(ref)):
        return ()
    working = (each for item in held(world, ref).values() for each in at_work(world, ref, item))
    return tuple(dict.fromkeys(carrier(MODIFICATION, each.name) for each in working))


def using_item(world: World, ref: Ref, item: Item | None, modifications: Iterable[Modification]) -> Occasion:
    """For one item's own numbers. Its Modifications count for them even while it is put away."""
    on_it = [carrier(MODIFICATION, each.name) for each in modifications]
    using = (item.ref if item else "", *(each.ref for each in on_it))
    return Occasion(using=using, carried=tuple(each for each in on_it if each not in _in_hand(world, ref)))
