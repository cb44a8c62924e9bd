"""Falling unconscious, dying, and being pulled back."""

from tabletop.rules import Check, Modifier, Ref, Rule, Tone, roll_check
from tabletop.systems.mutants.content.citations import character, harm
from tabletop.systems.mutants.content.feat_library import feat_rule
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.hero_points import can_pay, gets, points_left, uses_fiat
from tabletop.systems.mutants.play.holds import break_holds, release_minds
from tabletop.systems.mutants.play.rolls import shortfall
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.conditions import STATES, annotate, end
from tabletop.systems.mutants.sheet.modifiers import difficulty
from tabletop.systems.mutants.sheet.powers import feat_ranks
from tabletop.systems.mutants.sheet.vocabulary import Trait
from tabletop.systems.mutants.sheet.world import Play

_DIES, _LINGERS, _STABLE = range(3)


def mark(play: Play, ref: Ref, kind: str, rule: Rule) -> None:
    """Add a lasting condition, keeping the count of recovery checks if it is already there."""
    if kind not in play.world.conditions(ref):
        play.add_condition(ref, kind, rule=rule, quiet=True)


def knock_out(play: Play, ref: Ref, rule: Rule) -> None:
    mark(play, ref, "unconscious", rule)
    mark(play, ref, "prone", rule)
    end(play, ref, "stunned", "dazed", rule=rule, quiet=True)
    break_holds(play, ref)
    release_minds(play, ref)


def start_dying(play: Play, ref: Ref, rule: Rule) -> None:
    knock_out(play, ref, rule)
    mark(play, ref, "disabled", rule)
    mark(play, ref, "dying", rule)
    save_or_die(play, ref)


def kill(play: Play, ref: Ref, rule: Rule) -> None:
    end(play, ref, "dying", "disabled", "unconscious", "staggered", rule=rule, quiet=True)
    mark(play, ref, "dead", rule)
    play.outcome(ref, "dead")
    play.headline("Dead", about=ref, tone=Tone.BAD)


def stabilise(play: Play, ref: Ref, rule: Rule) -> None:
    end(play, ref, "dying", rule=rule, quiet=True)
    mark(play, ref, "unconscious", rule)
    mark(play, ref, "disabled", rule)
    play.headline("Stable", about=ref, tone=Tone.GOOD)


def cling_to_life(play: Play, ref: Ref) -> None:
    """Diehard, once a round has passed. It is no help to someone who still has no air."""
    world = play.world
    if (
        world.has(ref, "dying")
        and not world.has(ref, "suffocating")
        and feat_ranks(world, ref, FeatName.DIEHARD)
    ):
        say(play, feat_rule(FeatName.DIEHARD), ref, "is too stubborn to die.")
        stabilise(play, ref, feat_rule(FeatName.DIEHARD))


def save_or_die(play: Play, ref: Ref) -> None:
    world = play.world
    if feat_ranks(world, ref, FeatName.DIEHARD):
        if not world.in_fight(ref):
            cling_to_life(play, ref)
        return
    key = next(key for key, condition in world.conditions(ref).items() if condition.kind == "dying")
    hours = world.conditions(ref)[key].data.get("hours", 0)
    later = (Modifier(hours, harm.DYING_SAVE, "Hours spent dying"),) if hours else ()
    save, dice = traits.save(world, ref, Trait.FORTITUDE).also("dying").to_roll(play)
    attempt: Check[int] = Check(
        "dying",
        dice,
        ref,
        harm.DYING_SAVE,
        "Fortitude save to stay alive",
        save.modifiers,
        read=lambda die: (
            _STABLE if die.natural == 20 or die.margin >= 10 else _DIES if shortfall(world, die) else _LINGERS
        ),
        verdict=("Fails", "Holds on", "Stabilises").__getitem__,
        failed=lambda result: result == _DIES,
        against=difficulty(10, harm.DYING_SAVE, ref, *later),
        reroll=None,  # Escaping death is certain, and costs the same point.
    )
    result = roll_check(play, attempt)
    if result == _LINGERS:
        annotate(play, ref, key, hours=hours + 1)
    elif result == _STABLE or _escapes_death(play, ref):
        stabilise(play, ref, harm.DYING_SAVE)
    else:
        kill(play, ref, harm.DYING_SAVE)


def _escapes_death(play: Play, ref: Ref) -> bool:
    world, rule = play.world, character.ESCAPE_DEATH
    if not can_pay(world, ref, rule):
        return False
    price = "Use GM fiat" if uses_fiat(world, ref) else "Spend a hero point"
    prompt = f"{world.name(ref)} is about to die. {price} to escape death?{points_left(world, ref)}"
    if not play.confirm("escape death", ref, prompt, yes=price, no="Let it happen", default=True, rule=rule):
        return False
    return gets(play, ref, rule)


GRITTED_TEETH = "gritted teeth"


def strain(play: Play, ref: Ref) -> None:
    """A strenuous action leaves someone disabled dying."""
    world = play.world
    if world.has(ref, "disabled") and not world.has(ref, "dying") and not world.recall(ref, GRITTED_TEETH):
        rule = STATES["disabled"].rule
        say(play, rule, ref, "collapses from the strain.")
        play.headline("Dying", about=ref, tone=Tone.BAD)
        start_dying(play, ref, rule)
    # With no turn to end, it is good for one action.
    if world.recall(ref, GRITTED_TEETH) and not world.in_fight(ref):
        play.forget(ref, GRITTED_TEETH)
