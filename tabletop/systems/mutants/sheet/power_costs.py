"""What one power or device costs in power points."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil

from tabletop.systems.mutants.content.library import MODIFIERS, POWERS
from tabletop.systems.mutants.content.power_effects import PROFILES, trait_cost
from tabletop.systems.mutants.gear.schema import Gear, GearKind
from tabletop.systems.mutants.sheet.power_sets import holder_of
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import Action, Duration, Effect, Range, Trait

_RANGES = tuple(Range)
_ACTIONS = tuple(Action)
# A permanent power is a continuous one with a flaw.
_DURATIONS = {duration: step for step, duration in enumerate(Duration)} | {Duration.PERMANENT: 2}


def base_cost(power: Power) -> int:
    if power.base_cost is not None:
        return power.base_cost
    if power.effect is Effect.DAZZLE:
        return {"hearing": 1, "sight": 2, "both": 3}[power.senses]
    if power.effect is Effect.ENHANCED_TRAIT:
        return trait_cost(power.trait)
    if power.effect is Effect.DRAIN and power.trait is Trait.POWERS and not power.scope:
        return 4
    scope = power.entry.scope(power.scope)
    return scope.cost if scope else power.entry.cost


def _listed(power: Power, kind: str) -> int:
    return sum(modifier.points for modifier in power.modifiers if modifier.kind == kind)


def _steps(power: Power) -> int:
    """How many steps further, faster and longer it is than its effect's own."""
    entry, steps = power.entry, 0
    if power.range and entry.aimed_range:
        steps += _RANGES.index(power.range) - _RANGES.index(entry.aimed_range)
    if power.action and power.action is not entry.action:
        # No action at all is priced as a reaction.
        chosen, own = (min(4, _ACTIONS.index(action)) for action in (power.action, entry.action))
        steps += chosen - own
    if power.duration:
        steps += _DURATIONS[power.duration] - _DURATIONS[entry.duration]
    return steps


def cost_a_rank(power: Power, rank: int = 1) -> int:
    """The price of one of its ranks. A modifier that covers only some is on the lowest."""
    options = sum(
        MODIFIERS[option.name].points * option.ranks
        for option in power.options
        if MODIFIERS[option.name].per_rank and rank <= (option.covers or rank)
    )
    extras = _steps(power) + bool(power.area) + power.autofire + bool(power.save) + _listed(power, "extra")
    return base_cost(power) + extras + options - _listed(power, "flaw")


def _ranks_cost(power: Power) -> int:
    """Below 1 a rank, each further −1 buys one more rank for the point."""
    if power.entry.flat and power.base_cost is None:
        # It is so many ranks of the power that it acts as.
        own = base_cost(power)
        each = POWERS[power.does].cost
        return ceil(own // each * _price(each + cost_a_rank(power) - own))
    edges = sorted({min(power.rank, option.covers or 99) for option in power.options} | {0, power.rank})
    return ceil(sum((high - low) * _price(cost_a_rank(power, high)) for low, high in pairwise(edges)))


def _price(rate: int) -> int | Fraction:
    return rate if rate >= 1 else Fraction(1, 2 - rate)


def power_cost(power: Power) -> int:
    feats = power.mighty + power.accurate + power.improved_critical + _listed(power, "feat")
    feats += sum(MODIFIERS[o.name].points * o.ranks for o in power.options if not MODIFIERS[o.name].per_rank)
    partial = power.penetrating + power.impervious
    return max(1, _ranks_cost(power) + partial + feats - _listed(power, "drawback"))


def paid_for(powers: Sequence[Power]) -> list[int]:
    """What is paid for each power. Those in a saved set are paid for by the power that holds it."""
    paid = _paid(powers, [place for place, power in enumerate(powers) if holder_of(powers, power) is None])
    return [paid.get(place, 0) for place in range(len(powers))]


def set_cost(powers: Sequence[Power], places: Sequence[int]) -> int:
    return sum(_paid(powers, places).values())


def _paid(powers: Sequence[Power], places: Sequence[int]) -> dict[int, int]:
    """An array's dearest in full, and a point for each alternate. Linked powers are one alternate."""
    paid = {place: power_cost(powers[place]) for place in places}
    arrays: dict[str, dict[int | str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for place in places:
        if (power := powers[place]).array:
            arrays[power.array.casefold()][place if power.link is None else power.link].append(place)
    for slots in arrays.values():
        dearest = max(slots.values(), key=lambda slot: sum(paid[place] for place in slot))
        for slot in slots.values():
            if slot is not dearest:
                paid |= {place: int(place == slot[0]) for place in slot}
            paid[slot[0]] += any(powers[place].dynamic for place in slot)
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
