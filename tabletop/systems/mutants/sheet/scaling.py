"""Fits a finished character to another power level."""

from collections.abc import Callable
from fractions import Fraction
from math import floor

from tabletop.rules.schema import with_path
from tabletop.systems.mutants.content.feat_library import FEATS
from tabletop.systems.mutants.sheet import mending, point_totals
from tabletop.systems.mutants.sheet.schema import Feat, Power, Sheet
from tabletop.systems.mutants.sheet.vocabulary import ABILITIES, Effect, Trait
from tabletop.systems.mutants.sheet.world import World

HERO = "hero"
# Their ranks buy named things, and are not a strength.
_LISTS = (Effect.IMMUNITY, Effect.SUPER_SENSES, Effect.REGENERATION, Effect.INSUBSTANTIAL)
_IN_LIMITS = (Trait.STRENGTH, Trait.CONSTITUTION)
_TRIMS = 10


def _power(power: Power, share: Fraction) -> Power:
    if power.effect in _LISTS or power.entry.flat:
        return power
    ranks = {"rank": max(1, floor(power.rank * share)), "impervious": floor(power.impervious * share)}
    return power.model_copy(update=ranks)


def _feat(feat: Feat, share: Fraction) -> Feat:
    ranks = feat.ranks if feat.ranks == 1 else max(1, floor(feat.ranks * share))
    return feat.model_copy(update={"ranks": min(ranks, FEATS[feat.name].most or ranks)})


def _scaled(sheet: Sheet, level: int, kept: Fraction) -> Sheet:
    """What the level's trade-offs hold follows the level. The rest is also cut to the part that is `kept`."""
    share = Fraction(level, sheet.power_level)
    rest = share * kept

    def score(ability: Trait) -> int:
        above = getattr(sheet.abilities, ability) - 10
        return 10 + 2 * int(above * (share if ability in _IN_LIMITS else rest) / 2)

    skills = (skill.model_copy(update={"ranks": floor(skill.ranks * rest)}) for skill in sheet.skills)
    return sheet.model_copy(
        update={
            "power_level": level,
            "abilities": sheet.abilities.model_copy(update={each.value: score(each) for each in ABILITIES}),
            **{name: floor(getattr(sheet, name) * share) for name in ("attack", "defense")},
            **{name: floor(getattr(sheet, name) * rest) for name in ("fortitude", "reflex", "will")},
            "skills": tuple(skill for skill in skills if skill.ranks),
            "feats": tuple(_feat(feat, share) for feat in sheet.feats),
            "powers": tuple(_power(power, share) for power in sheet.powers),
        }
    )


def at_level(sheet: Sheet, level: int, world_of: Callable[[Sheet], World]) -> World | None:
    """The world of a legal version, which may have points left over. None if the level is too low for one.

    `world_of` gives a world in which HERO has a sheet.
    """
    for kept in range(_TRIMS, _TRIMS // 2 - 1, -1):
        world = world_of(_scaled(sheet, level, Fraction(kept, _TRIMS)))
        if point_totals.points(world, HERO).value <= point_totals.budget(world.sheet(HERO)):
            break
    while problem := next(mending.problems(world, HERO), None):
        if not problem.fixes:
            return None
        world = world_of(with_path(world.sheet(HERO), problem.fixes[0].path, problem.fixes[0].value))
    return world
