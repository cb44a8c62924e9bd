"""Interpose: taking an attack that was meant for an ally."""

from tabletop.rules import Choice, Moment, Ref
from tabletop.rules.automation.facts import are_allies
from tabletop.systems.mutants.content.feat_library import feat_rule
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.conditions import Freedom, freedom
from tabletop.systems.mutants.sheet.powers import feat_ranks
from tabletop.systems.mutants.sheet.world import Play

# The table keeps a list of those with the feat, so that an attack need not read every sheet.
_GUARDS = "interposers"
_RESTING = "interposed"
_ANSWERS = (Choice("yes", "Step in"), Choice("no", "Stay put"), Choice("never", "Not in this fight"))
_BESIDE = 5


def enlist(play: Play, ref: Ref) -> None:
    guards = play.world.recall(None, _GUARDS, [])
    if ref not in guards and feat_ranks(play.world, ref, FeatName.INTERPOSE):
        play.remember(None, _GUARDS, [*guards, ref], until=Moment.ENCOUNTER_END)


def _may_step_in(play: Play, ref: Ref, target: Ref) -> bool:
    world = play.world
    return (
        world.in_fight(ref)
        and ref not in (target, play.command.actor)
        and are_allies(world, ref, target)
        and not world.recall(ref, _RESTING)
        and feat_ranks(world, ref, FeatName.INTERPOSE) > 0
        and freedom(world, ref) is not Freedom.NOTHING
        and traits.speed(world, ref) > 0
        and (play.distance(ref, target) or 0) <= _BESIDE
        and not play.walled(ref, target)
    )


def stand_in_for(play: Play, target: Ref) -> Ref:
    """Whoever takes the attack: an ally who steps in, or else its target."""
    world, rule = play.world, feat_rule(FeatName.INTERPOSE)
    guards: list[Ref] = world.recall(None, _GUARDS, [])
    for ref in guards:
        if not _may_step_in(play, ref, target):
            continue
        prompt = f"{world.name(target)} is about to be attacked. Does {world.name(ref)} take it instead?"
        answer = play.ask("interpose", ref, _ANSWERS, prompt=prompt, default="no", rule=rule)
        if answer == "never":
            play.remember(ref, _RESTING, True, until=Moment.ENCOUNTER_END)
        elif answer == "yes":
            play.remember(ref, _RESTING, True, until=Moment.ROUND_START)
            say(play, rule, ref, f"takes {world.name(target)}'s place.")
            play.swap(ref, target)
            return ref
    return target
