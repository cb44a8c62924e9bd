"""The sheets of what a power makes: a first minion, a duplicate, an object and an illusion."""

from fractions import Fraction
from math import isqrt

from tabletop.systems.mutants.sheet.schema import Abilities, Power, Sheet
from tabletop.systems.mutants.sheet.size import SPACE
from tabletop.systems.mutants.sheet.vocabulary import ABILITIES, Duration, Effect, Size

_UNSEEN = Power(effect=Effect.CONCEALMENT, rank=10, duration=Duration.PERMANENT)
_LIFELESS = Abilities(**dict.fromkeys(ability.value for ability in ABILITIES))


def plain_helper(points: int, most_level: int, *, construct: bool = False) -> Sheet:
    """A legal fighter to start from, with points left for its player to spend."""
    level = min(most_level, points // 15)
    powers = (Power(effect=Effect.STRIKE, rank=level), Power(effect=Effect.PROTECTION, rank=level))
    return Sheet(
        power_level=level,
        earned_points=min(9999, points - 15 * level),
        abilities=Abilities(constitution=None, intelligence=None) if construct else Abilities(),
        attack=level,
        defense=level,
        fortitude=0 if construct else level // 2,
        reflex=level // 2,
        will=0 if construct else level // 2,
        powers=powers if level else (),
        hero_points=0,
    )


def duplicate(sheet: Sheet, level: int, share: Fraction) -> Sheet:
    """With this share of each thing that was bought, but for feats."""

    def less(amount: int) -> int:
        return min(amount, int(amount * share))

    def weaker(power: Power) -> Power:
        ranks = {name: less(getattr(power, name)) for name in ("rank", "penetrating", "impervious")}
        return power.model_copy(update=ranks)

    scores = {name: score and 10 + less(score - 10) for name, score in sheet.abilities}
    bought = {
        name: less(getattr(sheet, name)) for name in ("attack", "defense", "fortitude", "reflex", "will")
    }
    changes = {
        "power_level": level,
        "earned_points": 0,
        "abilities": Abilities(**scores),
        "skills": tuple(skill.model_copy(update={"ranks": less(skill.ranks)}) for skill in sheet.skills),
        "powers": tuple(weaker(power) for power in sheet.powers if power.effect is not Effect.DUPLICATION),
    }
    return sheet.model_copy(update={**bought, **changes, "bruises": 0, "injuries": 0})


def solid(cubes: int, toughness: int) -> Sheet:
    """Its cubes lie side by side, in as large a square as they fill."""
    size = max((size for size in Size if SPACE[size] <= 5 * isqrt(cubes)), key=lambda size: size.steps)
    armour = Power(name="Solid", effect=Effect.PROTECTION, rank=min(99, toughness))
    return figment(size, alive=False).model_copy(
        update={"powers": (armour,), "power_level": min(40, toughness)}
    )


def figment(size: Size, *, alive: bool) -> Sheet:
    """Something to be seen and aimed at, with no body or mind."""
    return Sheet(
        role="standard" if alive else "object",
        size=size,
        speed=30 if alive else 0,
        abilities=_LIFELESS,
        defense=0 if alive else -5,
        hero_points=0,
    )


def spirit(sheet: Sheet) -> Sheet:
    """An astral self: unseen and incorporeal, with its owner's other traits."""
    kept = (power for power in sheet.powers if power.effect not in (Effect.ASTRAL_FORM, Effect.INSUBSTANTIAL))
    ghostly = Power(effect=Effect.INSUBSTANTIAL, rank=4, duration=Duration.PERMANENT)
    powers = (*kept, ghostly, _UNSEEN)[-100:]
    return sheet.model_copy(update={"powers": powers, "hero_points": 0, "bruises": 0, "injuries": 0})


def limb(sheet: Sheet) -> Sheet:
    """A separated part, which cannot come apart itself."""
    powers = tuple(power for power in sheet.powers if power.effect is not Effect.ANATOMIC_SEPARATION)
    return sheet.model_copy(update={"powers": powers, "size": Size.TINY, "hero_points": 0})


def sensor() -> Sheet:
    """The point that someone's senses have moved to."""
    return figment(Size.TINY, alive=False).model_copy(update={"powers": (_UNSEEN,)})
