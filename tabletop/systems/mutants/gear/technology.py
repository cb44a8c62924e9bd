"""Technology levels: gear that is ahead of its user, or of the setting."""

from tabletop.rules import Modifier, Ref
from tabletop.systems.mutants.content.citations import equipment
from tabletop.systems.mutants.gear.schema import Gear
from tabletop.systems.mutants.sheet.modifiers import nonzero, public
from tabletop.systems.mutants.sheet.world import Item, World


def _ahead_of(world: World, gear: Gear, level: int | None) -> int:
    """Where a level is left empty, it is the setting's."""
    if not world.variants.tech_levels or gear.is_device:
        return 0
    usual = world.variants.tech_level
    return max(0, (gear.tech_level or usual) - (level or usual))


def too_advanced(world: World, ref: Ref, item: Item) -> tuple[Modifier, ...]:
    levels = _ahead_of(world, item.data, world.sheet(ref).tech_level)
    penalty = -levels * world.variants.tech_penalty
    return (Modifier(penalty, equipment.TECH_LEVEL, f"Advanced technology: {item.name}"),) if penalty else ()


def rarity(world: World, gear: Gear) -> tuple[Modifier, ...]:
    """What its level adds to the DC to buy it."""
    surcharge = _ahead_of(world, gear, None) * world.variants.tech_surcharge
    return nonzero(public(surcharge, equipment.TECH_LEVEL, "Ahead of the setting"))
