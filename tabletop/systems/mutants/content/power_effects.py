"""The table of power effects: each one's cost, range and saving throw."""

from typing import NamedTuple

from tabletop.rules import Rule
from tabletop.systems.mutants.content.citations import character, harm
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import Effect, Range, Trait


class Profile(NamedTuple):
    cost: int
    rule: Rule = character.POWER
    range: Range | None = None
    save: Trait | None = None  # Only attacks have one.
    ladder: tuple[str, ...] = ()  # The condition for failing by 1, by 5 and by 10.


PROFILES = {
    Effect.STRIKE: Profile(1, harm.DAMAGE, Range.TOUCH, Trait.TOUGHNESS),
    Effect.BLAST: Profile(2, harm.DAMAGE, Range.RANGED, Trait.TOUGHNESS),
    Effect.MENTAL_BLAST: Profile(4, harm.MENTAL_BLAST, Range.PERCEPTION, Trait.WILL),
    Effect.DAZZLE: Profile(2, harm.DAZZLE, Range.RANGED, Trait.REFLEX),
    Effect.DRAIN: Profile(1, harm.DRAIN, Range.TOUCH, Trait.FORTITUDE),
    Effect.MIND_CONTROL: Profile(2, harm.MIND_CONTROL, Range.PERCEPTION, Trait.WILL),
    Effect.FATIGUE: Profile(
        2, harm.FATIGUE, Range.TOUCH, Trait.FORTITUDE, ("fatigued", "exhausted", "unconscious")
    ),
    Effect.NAUSEATE: Profile(
        2, harm.NAUSEATE, Range.TOUCH, Trait.FORTITUDE, ("sickened", "nauseated", "helpless")
    ),
    Effect.STUN: Profile(2, harm.STUN, Range.TOUCH, Trait.FORTITUDE, ("dazed", "stunned", "unconscious")),
    Effect.PARALYZE: Profile(2, harm.PARALYZE, Range.TOUCH, Trait.WILL, ("slowed", "paralyzed")),
    Effect.SNARE: Profile(2, harm.SNARE, Range.RANGED, Trait.REFLEX, ("entangled", "bound")),
    Effect.PROTECTION: Profile(1),
    Effect.FORCE_FIELD: Profile(1),
    Effect.IMPERVIOUS_TOUGHNESS: Profile(1, harm.IMPERVIOUS),
    Effect.ENHANCED_TRAIT: Profile(1),
    Effect.SUPER_STRENGTH: Profile(2),
    Effect.IMMOVABLE: Profile(1, harm.KNOCKBACK_RESISTANCE),
    Effect.FLIGHT: Profile(2, character.SPEED),
    Effect.SPEED: Profile(1, character.SPEED),
    Effect.HEALING: Profile(2, harm.HEALING, Range.TOUCH),
    Effect.TELEPATHY: Profile(2),
    Effect.OTHER: Profile(1),
}

DAMAGING = (Effect.STRIKE, Effect.BLAST, Effect.MENTAL_BLAST)


def is_attack(power: Power) -> bool:
    return PROFILES[power.effect].save is not None


def range_of(power: Power) -> Range:
    return power.range or PROFILES[power.effect].range or Range.TOUCH


def save_against(power: Power) -> Trait:
    return Trait(power.save or PROFILES[power.effect].save or Trait.TOUGHNESS)


def is_mental(power: Power) -> bool:
    if power.effect in (Effect.MENTAL_BLAST, Effect.MIND_CONTROL):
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
