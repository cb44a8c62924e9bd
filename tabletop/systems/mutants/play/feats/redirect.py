"""Redirect: tricking a foe into hitting someone else."""

from tabletop.rules import Choice, Command, Moment, Ref, Refusal, Tone
from tabletop.systems.mutants.content.feat_library import feat_rule
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.contact import need_another
from tabletop.systems.mutants.play.turn import spend
from tabletop.systems.mutants.play.wits import fools
from tabletop.systems.mutants.sheet.world import Play

_TRICKED = "tricked"  # The foe, and who is to be hit.
_BESIDE = 5
_RULE = feat_rule(FeatName.REDIRECT)


def trick(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    need_another(play)
    if len(command.targets) != 2:
        raise Refusal("Pick two: the foe to trick, and someone beside you for them to hit.")
    choices = [Choice(target, world.name(target)) for target in command.targets]
    prompt = f"Whom does {world.name(ref)} trick into hitting the other?"
    foe = play.ask("redirect", ref, choices, prompt=prompt, default=command.target, rule=_RULE)
    spend(play, ref, "standard")
    if fools(play, foe, command.choice("skill") or "bluff", _RULE):
        other = next(target for target in command.targets if target != foe)
        play.remember(ref, _TRICKED, [foe, other], until=Moment.TURN_START)
        play.headline("Falls for it", about=foe, tone=Tone.BAD)
    else:
        play.headline("Not fooled", about=foe)


def redirected_by(play: Play, missed: Ref) -> Ref | None:
    """Who is attacked instead, now that the actor has missed someone who tricked them."""
    foe, other = play.world.recall(missed, _TRICKED, (None, ""))
    if foe != play.command.actor or not play.world.in_fight(other) or not play.concerns(other):
        return None
    if (play.distance(missed, other) or 0) > _BESIDE:
        return None
    play.forget(missed, _TRICKED)
    say(play, _RULE, missed, f"turns the attack on {play.world.name(other)}.")
    return str(other)
