"""The table of power effects: each one's rule, range and saving throw."""

from itertools import count
from typing import NamedTuple

from tabletop.rules import Rule, per_value
from tabletop.systems.mutants.content.citations import character, harm
from tabletop.systems.mutants.content.library import POWERS, acting_as
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import Effect, Range, Trait


class Profile(NamedTuple):
    rule: Rule
    range: Range | None
    save: Trait | None
    ladder: tuple[str, ...]  # The condition for failing by 1, by 5 and by 10.


_RULES = {
    Effect.STRIKE: harm.DAMAGE,
    Effect.BLAST: harm.DAMAGE,
    Effect.MENTAL_BLAST: harm.MENTAL_BLAST,
    Effect.DAZZLE: harm.DAZZLE,
    Effect.DRAIN: harm.DRAIN,
    Effect.MIND_CONTROL: harm.MIND_CONTROL,
    Effect.FATIGUE: harm.FATIGUE,
    Effect.NAUSEATE: harm.NAUSEATE,
    Effect.STUN: harm.STUN,
    Effect.PARALYZE: harm.PARALYZE,
    Effect.SNARE: harm.SNARE,
    **dict.fromkeys((Effect.PROTECTION, Effect.FORCE_FIELD, Effect.ENHANCED_TRAIT), character.POWER),
    Effect.IMPERVIOUS_TOUGHNESS: harm.IMPERVIOUS,
    Effect.IMMOVABLE: harm.KNOCKBACK_RESISTANCE,
    Effect.FLIGHT: character.SPEED,
    Effect.SPEED: character.SPEED,
    Effect.HEALING: harm.HEALING,
}
_LADDERS = {
    Effect.FATIGUE: ("fatigued", "exhausted", "unconscious"),
    Effect.NAUSEATE: ("sickened", "nauseated", "helpless"),
    Effect.STUN: ("dazed", "stunned", "unconscious"),
    Effect.PARALYZE: ("slowed", "paralyzed"),
    Effect.SNARE: ("entangled", "bound"),
}

PROFILES = {
    effect: Profile(
        _RULES.get(entry.does, entry.rule),
        entry.aimed_range,
        next(iter(entry.saves), None),
        _LADDERS.get(entry.does, ()),
    )
    for effect, entry in POWERS.items()
}

MOST_STEPS = 20  # No rank goes further up a scale.
_DISTANCES = (
    *("10 ft", "100 ft", "1,000 ft", "1 mile"),
    *(f"{miles:,} miles" for miles in (5, 20, 200, 2_000, 20_000, 200_000)),
)

DAMAGING = acting_as(Effect.STRIKE, Effect.BLAST, Effect.MENTAL_BLAST, Effect.CORROSION)


def is_attack(power: Power) -> bool:
    return power.entry.attack


def range_of(power: Power) -> Range:
    return power.range or PROFILES[power.effect].range or Range.TOUCH


@per_value
def save_against(power: Power) -> Trait:
    save = power.save or PROFILES[power.effect].save or Trait.TOUGHNESS
    return save if isinstance(save, Trait) else Trait(save)


@per_value
def is_mental(power: Power) -> bool:
    if power.does in (Effect.MENTAL_BLAST, Effect.MIND_CONTROL, Effect.TELEPATHY):
        return True
    return is_attack(power) and save_against(power) is Trait.WILL and range_of(power) is Range.PERCEPTION


def base_dc(power: Power) -> int:
    return 15 if power.effect in DAMAGING else 10


def trait_cost(trait: Trait) -> int:
    """Power points for one point of a trait."""
    return 2 if trait in (Trait.ATTACK, Trait.DEFENSE) else 1


def progression(step: int) -> int:
    """The game's scale of distances: 1, 2, 5, 10, 25, 50, 100, 250 and so on."""
    if step <= 3:
        return (0, 1, 2, 5)[max(0, step)]
    tens, place = divmod(step - 4, 3)
    scale: int = 10**tens
    return (10, 25, 50)[place] * scale


def stepped_up(amount: float, steps: int) -> float:
    """So many steps along the scale, from an amount that may lie between two."""
    if not steps:
        return amount
    return progression(next(step for step in count(1) if progression(step) > amount) + steps - 1)


def senses_dazzled(power: Power) -> str:
    return "hearing" if power.effect is Effect.SONIC_CONTROL else power.senses


def against(*what: str) -> tuple[str, ...]:
    """What is in use on a roll to resist these. A power's rule that is for them asks `when: using`."""
    return tuple(f"against:{each}" for each in what)


def extended_range(rank: int) -> str:
    return _DISTANCES[max(1, rank) - 1] if rank <= len(_DISTANCES) else f"beyond {_DISTANCES[-1]}"


def extended_feet(rank: int) -> int:
    amount, unit = _DISTANCES[max(1, min(rank, len(_DISTANCES))) - 1].split()
    return int(amount.replace(",", "")) * (1 if unit == "ft" else 5280)


def figure(effect: Effect, rank: int) -> str:
    """What a rank comes to, such as "100 mph". It is empty for most powers."""
    found = POWERS[effect].figure
    if found is None or rank < 1:
        return ""
    if found.scale == "distances":
        return found.text.format(extended_range(rank))
    if found.scale == "ranks":
        return found.text.format(found.times * rank)
    if effect is Effect.SWIMMING and rank == 1:
        return found.text.format(2.5)
    return found.text.format(f"{progression(min(rank, MOST_STEPS) + found.step):,}")
