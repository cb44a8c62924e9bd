"""What an item costs in equipment points, and the figures of a vehicle or headquarters that is built."""

from math import ceil

from tabletop.rules import Modifier, Total, per_value
from tabletop.systems.mutants.content.citations import character, equipment
from tabletop.systems.mutants.gear.schema import Gear, GearKind
from tabletop.systems.mutants.sheet.modifiers import nonzero
from tabletop.systems.mutants.sheet.power_costs import paid_for
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import Effect, Size

MOVEMENT_ARRAY = "Movement"  # A vehicle's other ways of moving join this array.
_MOVEMENT = {"ground": Effect.SPEED, "air": Effect.FLIGHT, "water": Effect.SWIMMING}


def size_of(gear: Gear) -> Size:
    return gear.base_size if gear.kind is GearKind.HEADQUARTERS else gear.size or Size.MEDIUM


def _steps(gear: Gear) -> int:
    return max(0, size_of(gear).steps)


def _free_strength(gear: Gear) -> int:
    return 10 + 10 * _steps(gear)


def _free_toughness(gear: Gear) -> int:
    return 5 if gear.kind is GearKind.HEADQUARTERS else 5 + 2 * _steps(gear)


def strength(gear: Gear) -> int:
    """What is built has at least what comes with its size."""
    return max(gear.strength, _free_strength(gear)) if gear.is_built else gear.strength


def toughness(gear: Gear) -> int:
    return max(gear.toughness, _free_toughness(gear)) if gear.is_built else gear.toughness


def seats(gear: Gear) -> int:
    return gear.seats or (2, 5, 8, 20, 50, 100)[_steps(gear)]


def all_powers(gear: Gear) -> tuple[Power, ...]:
    """A vehicle's movement, then its other powers."""
    moving = Power(effect=_MOVEMENT[gear.travel], rank=gear.speed, array=MOVEMENT_ARRAY)
    return (moving, *gear.powers) if gear.speed else gear.powers


@per_value
def price(gear: Gear) -> int:
    return price_sum(gear).value if gear.is_built else gear.cost


def price_sum(gear: Gear) -> Total:
    if not gear.is_built:
        return Total("Equipment points", (Modifier(gear.cost, character.GEAR, "Price as typed"),))
    terms = _vehicle_terms(gear) if gear.kind is GearKind.VEHICLE else _base_terms(gear)
    return Total("Equipment points", terms).at_least(0, equipment.SMALL_BASE)


def _vehicle_terms(gear: Gear) -> tuple[Modifier, ...]:
    rule, powers = equipment.VEHICLE_COST, all_powers(gear)
    strong, tough = _free_strength(gear), _free_toughness(gear)
    return (
        Modifier(_steps(gear), rule, f"{size_of(gear).label}: Strength {strong}, Toughness {tough}"),
        *nonzero(
            Modifier(ceil((strength(gear) - strong) / 5), rule, f"Strength {strength(gear)}"),
            Modifier(toughness(gear) - tough, equipment.VEHICLE_TOUGHNESS, f"Toughness {toughness(gear)}"),
        ),
        *(
            Modifier(cost, character.POWER_COST, f"{power.title} {power.rank}")
            for power, cost in zip(powers, paid_for(powers), strict=True)
        ),
        *(Modifier(1, rule, feature.label) for feature in dict.fromkeys(gear.fittings)),
    )


def _base_terms(gear: Gear) -> tuple[Modifier, ...]:
    rule, size = equipment.BASE_COST, size_of(gear)
    above_small = size.steps - Size.SMALL.steps
    return (
        Modifier(above_small, rule if above_small >= 0 else equipment.SMALL_BASE, size.label),
        *nonzero(Modifier(ceil((toughness(gear) - 5) / 5), rule, f"Toughness {toughness(gear)}")),
        *(Modifier(1, rule, feature.label) for feature in dict.fromkeys(gear.rooms)),
        *(Modifier(1, rule, f"Power: {power.title} {power.rank}") for power in gear.powers),
    )
