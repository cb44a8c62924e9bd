"""Going without air, round by round."""

from tabletop.rules import Command, Ref, Tone
from tabletop.systems.mutants.content.citations import character, manoeuvres
from tabletop.systems.mutants.play.checks import ability_check
from tabletop.systems.mutants.play.common import say, tell_owner
from tabletop.systems.mutants.play.damage import report
from tabletop.systems.mutants.play.dying import kill, knock_out, mark
from tabletop.systems.mutants.play.immunity import shrugs_off
from tabletop.systems.mutants.play.rolls import check
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.conditions import annotate
from tabletop.systems.mutants.sheet.immunities import SUFFOCATION
from tabletop.systems.mutants.sheet.modifiers import difficulty, nonzero, public
from tabletop.systems.mutants.sheet.stat import Stat
from tabletop.systems.mutants.sheet.vocabulary import Trait
from tabletop.systems.mutants.sheet.world import Play, World

SUFFOCATING = "suffocating"
_RULE = manoeuvres.SUFFOCATION


def has_a_body(world: World, ref: Ref) -> bool:
    """Whether there is a life here for lack of air, heat or cold to wear down."""
    alive = world.sheet(ref).role != "object" and not world.has(ref, "dead")
    return alive and traits.score(world, ref, Trait.CONSTITUTION) is not None


def enduring(roll: Stat, hazard: str) -> Stat:
    """A check or save against a hazard, which Endurance and Second Chance can then help."""
    return roll.also("endurance")._replace(using=(hazard,))


def start_suffocating(play: Play, ref: Ref, *, source: Ref | None = None, at_once: bool = True) -> bool:
    """Checks follow as each of their turns starts. Unless `at_once`, they first hold their breath.

    Returns False for someone who needs no air.
    """
    world = play.world
    if not has_a_body(world, ref):
        tell_owner(play, character.ABSENT, ref, "needs no air.")
        return False
    if shrugs_off(play, ref, SUFFOCATION):
        return False
    if SUFFOCATING not in world.conditions(ref):
        breath = 0 if at_once else traits.score(world, ref, Trait.CONSTITUTION)
        data = {"breath": breath, "checks": 0, "rounds_out": 0}
        play.add_condition(ref, SUFFOCATING, rule=_RULE, source=source, data=data)
    elif at_once:
        annotate(play, ref, SUFFOCATING, breath=0)
    return True


def stop_suffocating(play: Play, ref: Ref) -> None:
    play.remove_condition(ref, SUFFOCATING, rule=_RULE)


def go_without_air(play: Play, ref: Ref, rounds: int = 1) -> None:
    """So many rounds pass for someone who is suffocating."""
    if (condition := play.world.conditions(ref).get(SUFFOCATING)) is None:
        return
    held = min(rounds, condition.data["breath"])
    if held:
        left = condition.data["breath"] - held
        annotate(play, ref, SUFFOCATING, breath=left)
        tell_owner(play, manoeuvres.BREATH, ref, f"holds their breath. Rounds left: {left}.")
    for _ in range(rounds - held):
        if SUFFOCATING in play.world.conditions(ref):
            _choke(play, ref)


def _choke(play: Play, ref: Ref) -> None:
    world = play.world
    data = world.conditions(ref)[SUFFOCATING].data
    if not has_a_body(world, ref) or shrugs_off(play, ref, SUFFOCATION):
        stop_suffocating(play, ref)
    elif not data["rounds_out"]:
        dc = difficulty(10, _RULE, ref, *nonzero(public(data["checks"], _RULE, "Earlier checks")))
        stamina = enduring(ability_check(world, ref, Trait.CONSTITUTION), "Suffocation")
        made = check(play, ref, stamina, dc, _RULE)
        annotate(play, ref, SUFFOCATING, checks=data["checks"] + 1, rounds_out=int(not made))
        if not made:
            knock_out(play, ref, _RULE)
            report(play, ref, "unconscious")
    elif data["rounds_out"] == 1:
        annotate(play, ref, SUFFOCATING, rounds_out=2)
        for kind in ("disabled", "dying"):
            mark(play, ref, kind, _RULE)
        report(play, ref, "dying")
    else:
        play.remove_condition(ref, SUFFOCATING, rule=_RULE, quiet=True)
        say(play, _RULE, ref, "has been too long without air.")
        kill(play, ref, _RULE)


def run_out_of_air(play: Play, command: Command) -> None:
    if start_suffocating(play, command.actor, at_once=command.flag("at_once")):
        go_without_air(play, command.actor, command.number("rounds"))


def breathe(play: Play, command: Command) -> None:
    stop_suffocating(play, command.actor)
    play.headline("Breathes again", about=command.actor, tone=Tone.GOOD)
