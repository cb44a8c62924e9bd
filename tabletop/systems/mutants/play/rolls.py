"""Checks and saving throws: a d20 against a DC, which a hero point can roll again."""

from collections.abc import Callable

from tabletop.rules import Check, Ref, Roll, Rule, Total, roll_check
from tabletop.systems.mutants.content.citations import harm
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.feats.ultimate_effort import takes_twenty
from tabletop.systems.mutants.play.hero_points import offer_reroll
from tabletop.systems.mutants.sheet.stat import Stat
from tabletop.systems.mutants.sheet.world import Play, World


def check(play: Play, ref: Ref, bonus: Stat, dc: Total, rule: Rule, *, main: bool = False) -> bool:
    return not graded_check(play, ref, bonus, dc, rule, worst=1, main=main)


def graded_check(
    play: Play, ref: Ref, bonus: Stat, dc: Total, rule: Rule, *, worst: int, main: bool = False
) -> int:
    """Returns how badly it went, as `degree_of` counts."""
    if taken := takes_twenty(play, bonus, main=main):
        return degree_of(_short_of(play, taken, dc, rule), worst)
    total, dice = bonus.to_roll(play)
    attempt: Check[int] = Check(
        "check",
        dice,
        ref,
        rule,
        total.label,
        total.modifiers,
        read=lambda die: -degree_of(max(0, -die.margin), worst),
        verdict=lambda reading: "Failure" if reading else "Success",
        failed=lambda reading: reading < 0,
        against=dc,
        reroll=offer_reroll(play, ref, "checks", f"fails the {total.label} check"),
        main=main,
        forced={"hit": 0, "miss": -1} if main else None,
    )
    return -roll_check(play, attempt)


def _short_of(play: Play, result: Total, dc: Total, rule: Rule) -> int:
    reached = play.show(result, rule=rule)
    return max(0, play.show(dc, rule=rule) - reached)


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
    save: Stat,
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
    if taken := takes_twenty(play, save, main=main):
        return grade(_short_of(play, taken, dc, rule), 0)
    world, (total, dice) = play.world, save.to_roll(play)
    bruise = -only_bruises if only_bruises else None
    attempt: Check[int] = Check(
        "save",
        dice,
        ref,
        rule,
        f"{total.label} save",
        total.modifiers,
        read=lambda die: -grade(shortfall(world, die), die.natural),
        verdict=lambda reading: verdict(-reading) if reading else "Saves",
        failed=lambda reading: reading < 0,
        against=dc,
        reroll=offer_reroll(play, ref, "saves", f"fails the {total.label} save", rival, bruise=bruise),
        main=main,
    )
    degree = -roll_check(play, attempt)
    if world.variants.natural_saves and (natural := play.last_natural) in (1, 20):
        say(play, harm.NATURAL_SAVES, ref, f"rolls a natural {natural}.")
    return degree
