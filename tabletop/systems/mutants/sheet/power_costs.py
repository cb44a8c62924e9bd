"""What one power or device costs in power points."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil

from tabletop.systems.mutants.content.power_effects import PROFILES, trait_cost
from tabletop.systems.mutants.gear.schema import Gear, GearKind
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import Effect, Range, Trait

_RANGES = tuple(Range)


def base_cost(power: Power) -> int:
    if power.base_cost is not None:
        return power.base_cost
    if power.effect is Effect.DAZZLE:
        return {"hearing": 1, "sight": 2, "both": 3}[power.senses]
    if power.effect is Effect.ENHANCED_TRAIT:
        return trait_cost(power.trait)
    if power.effect is Effect.DRAIN and power.trait is Trait.POWERS:
        return 4
    return PROFILES[power.effect].cost


def _listed(power: Power, kind: str) -> int:
    return sum(modifier.points for modifier in power.modifiers if modifier.kind == kind)


def cost_a_rank(power: Power) -> int:
    own_range = PROFILES[power.effect].range
    further = _RANGES.index(power.range) - _RANGES.index(own_range) if power.range and own_range else 0
    extras = further + bool(power.area) + power.autofire + bool(power.save) + _listed(power, "extra")
    return base_cost(power) + extras - _listed(power, "flaw")


def power_cost(power: Power) -> int:
    rate = cost_a_rank(power)
    ranks = rate * power.rank if rate >= 1 else ceil(power.rank / (2 - rate))
    feats = power.mighty + power.accurate + power.improved_critical + _listed(power, "feat")
    return max(1, ranks + power.penetrating + power.impervious + feats - _listed(power, "drawback"))


def paid_for(powers: Sequence[Power]) -> list[int]:
    """What is paid for each power: an array's dearest in full, and a point for each alternate."""
    paid = [power_cost(power) for power in powers]
    arrays = defaultdict(list)
    for index, power in enumerate(powers):
        if power.array:
            arrays[power.array.casefold()].append(index)
    for members in arrays.values():
        dearest = max(members, key=paid.__getitem__)
        for index in members:
            paid[index] = (paid[index] if index == dearest else 1) + powers[index].dynamic
    return paid


def weapon_power(name: str, gear: Gear) -> Power | None:
    """A weapon's own figures, as the power that it amounts to."""
    if gear.kind is not GearKind.WEAPON or (gear.powers and not gear.rank):
        return None
    shoots = gear.increment and not (gear.thrown and gear.effect is Effect.STRIKE and not gear.area)
    return Power(
        name=name[:120],
        effect=gear.effect if PROFILES[gear.effect].save else Effect.STRIKE,
        rank=gear.rank,
        range=Range.RANGED if shoots else None,
        mighty=gear.mighty,
        improved_critical=20 - gear.threat,
        autofire=gear.autofire,
        area=gear.area,
    )


def device_rank(gear: Gear) -> int:
    weapon = weapon_power("", gear)
    points = sum(paid_for(gear.powers)) + gear.toughness + gear.dodge + (power_cost(weapon) if weapon else 0)
    return max(1, ceil(points / 5))


def device_cost(gear: Gear) -> int:
    return device_rank(gear) * (4 if gear.device == "hard" else 3)
