"""Trance. `play.infections` holds off while it lasts."""

from tabletop.rules import Command, Tone
from tabletop.systems.mutants.content.feat_library import feat_rule
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.play.checks import with_effort
from tabletop.systems.mutants.play.infections import ENTRANCED
from tabletop.systems.mutants.play.rolls import check
from tabletop.systems.mutants.play.turn import spend
from tabletop.systems.mutants.sheet.modifiers import difficulty
from tabletop.systems.mutants.sheet.skills import skill_bonus
from tabletop.systems.mutants.sheet.vocabulary import SkillName
from tabletop.systems.mutants.sheet.world import Play

TRANCE_DC = 15


def trance(play: Play, command: Command) -> None:
    """Enter one, or come out of it."""
    ref, rule = command.actor, feat_rule(FeatName.TRANCE)
    if play.world.has(ref, ENTRANCED):
        play.remove_condition(ref, ENTRANCED, rule=rule)
        return
    spend(play, ref, "full")
    focus = with_effort(play, ref, skill_bonus(play.world, ref, SkillName.CONCENTRATION))
    if check(play, ref, focus, difficulty(TRANCE_DC, rule), rule, main=True):
        play.add_condition(ref, ENTRANCED, rule=rule, label="Seems dead")
        play.headline("Success", about=ref, tone=Tone.GOOD)
    else:
        play.headline("Failure", about=ref, tone=Tone.BAD)
