"""The d20 roll, with the hero point that may follow it. Readings are ordered: higher suits the roller."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, Protocol, TypeVar, cast

from tabletop.rules import Modifier, Ref, Roll, Rule, Total, d20
from tabletop.rules.lines import RollLine
from tabletop.systems.mutants.content.citations import character, harm
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.hero_points import Occasion, buys_reroll
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.modifiers import public
from tabletop.systems.mutants.sheet.vocabulary import Trait
from tabletop.systems.mutants.sheet.world import Play, World


class Ordered(Protocol):
    def __lt__(self, other: Any, /) -> bool: ...

    def __hash__(self) -> int: ...


Reading = TypeVar("Reading", bound=Ordered)

LIFT = public(10, character.IMPROVE_ROLL, "A die of 10 or less")


@dataclass(frozen=True, slots=True)
class Attempt(Generic[Reading]):
    key: str
    by: Ref
    rule: Rule
    label: str
    modifiers: tuple[Modifier, ...]
    read: Callable[[Roll], Reading]
    verdict: Callable[[Reading], str]
    occasion: Callable[[Reading], Occasion | None]  # None when the result is good enough.
    against: Total | None = None
    setback: str = "fails"
    rival: Ref | None = None
    main: bool = False
    forced: Mapping[str, Reading] | None = None


def roll(play: Play, attempt: Attempt[Reading]) -> Reading:
    reading = _throw(play, attempt)
    if attempt.forced and play.command.rulings.force:
        return reading
    return second_chance(play, attempt, reading)


def second_chance(play: Play, attempt: Attempt[Reading], first: Reading) -> Reading:
    """Offers a re-roll only for a setback that a natural 20 would improve on."""
    occasion = attempt.occasion(first)
    if occasion is None:
        return first
    ruling = play.command.rulings.bonus if attempt.main else 0
    best_total = 20 + ruling + sum(term.value for term in attempt.modifiers)
    best = attempt.read(Roll(20, best_total, attempt.against.value if attempt.against else 0))
    setback = "is about to be bruised" if occasion == "bruises" else attempt.setback
    if not first < best or not buys_reroll(play, attempt.key, attempt.by, occasion, setback, attempt.rival):
        return first

    def lifted(die: Roll) -> Reading:
        natural = die.natural + 10 if play.world.variants.raised_die_is_natural else 0
        return attempt.read(Roll(natural, die.total + 10, die.target) if die.natural <= 10 else die)

    again = replace(attempt, key=f"{attempt.key}.reroll", label=f"{attempt.label}, again", read=lifted)
    second = _throw(play, again)
    line = cast(RollLine, play.lines[-1])
    if line.throw.value <= 10:
        play.lines[-1] = replace(line, modifiers=(*line.modifiers, LIFT), total=line.total + LIFT.value)
    if second < first:
        say(play, character.IMPROVE_ROLL, attempt.by, "keeps the first roll.")
        return first
    return second


def _throw(play: Play, attempt: Attempt[Reading]) -> Reading:
    return play.roll(
        attempt.key,
        d20,
        by=attempt.by,
        rule=attempt.rule,
        label=attempt.label,
        modifiers=attempt.modifiers,
        against=attempt.against,
        read=attempt.read,
        verdict=attempt.verdict,
        main=attempt.main,
        forced=attempt.forced,
    )


def check(play: Play, ref: Ref, total: Total, dc: Total, rule: Rule, *, main: bool = False) -> bool:
    attempt: Attempt[bool] = Attempt(
        "check",
        ref,
        rule,
        total.label,
        total.modifiers,
        read=lambda die: die.margin >= 0,
        verdict=lambda made: "Success" if made else "Failure",
        occasion=lambda made: None if made else "checks",
        against=dc,
        setback=f"fails the {total.label} check",
        main=main,
        forced={"hit": True, "miss": False} if main else None,
    )
    return roll(play, attempt)


def shortfall(world: World, die: Roll) -> int:
    """How much a save failed by; 0 if it was made."""
    if world.variants.natural_saves and die.natural in (1, 20):
        return 0 if die.natural == 20 else max(1, -die.margin)
    return max(0, -die.margin)


def degree_of(failed_by: int, worst: int) -> int:
    """0 for a made save, then 1 more for each full 5 that it failed by."""
    return min(worst, 1 + failed_by // 5) if failed_by else 0


def saving_throw(
    play: Play,
    ref: Ref,
    total: Total,
    dc: Total,
    rule: Rule,
    *,
    grade: Callable[[int, int], int] = lambda failed_by, natural: min(1, failed_by),
    verdict: Callable[[int], str] = lambda degree: "Fails",
    only_bruises: int | None = None,
    rival: Ref | None = None,
    main: bool = False,
) -> int:
    """Returns how badly it went, as `grade` tells from the shortfall and the die: 0 is a made save."""
    world = play.world
    attempt: Attempt[int] = Attempt(
        "save",
        ref,
        rule,
        f"{total.label} save",
        total.modifiers,
        read=lambda die: -grade(shortfall(world, die), die.natural),
        verdict=lambda reading: verdict(-reading) if reading else "Saves",
        occasion=lambda reading: None if not reading else "bruises" if -reading == only_bruises else "saves",
        against=dc,
        setback=f"fails the {total.label} save",
        rival=rival,
        main=main,
    )
    degree = -roll(play, attempt)
    line = next(line for line in reversed(play.lines) if isinstance(line, RollLine))
    if world.variants.natural_saves and line.throw.value in (1, 20):
        say(play, harm.NATURAL_SAVES, ref, f"rolls a natural {line.throw.value}.")
    return degree


def plain_save(play: Play, ref: Ref, trait: Trait, dc: Total, rule: Rule, *extra: Modifier) -> bool:
    return not saving_throw(play, ref, traits.save(play.world, ref, trait).plus(*extra), dc, rule)
