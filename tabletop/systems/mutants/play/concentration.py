"""The Concentration check that keeps a sustained power going while stunned."""

from tabletop.rules import Modifier, Ref
from tabletop.systems.mutants.content.citations import harm
from tabletop.systems.mutants.play.holds import release_minds, thralls
from tabletop.systems.mutants.play.rolls import check
from tabletop.systems.mutants.sheet.modifiers import difficulty
from tabletop.systems.mutants.sheet.powers import working
from tabletop.systems.mutants.sheet.skills import skill_bonus
from tabletop.systems.mutants.sheet.vocabulary import Effect, SkillName
from tabletop.systems.mutants.sheet.world import Play

NOBODY = ""


def concentrate(play: Play, ref: Ref) -> None:
    """One check, against the highest rank, keeps them all."""
    world = play.world
    fields = [held.power.rank for held in working(world, ref, Effect.FORCE_FIELD)]
    minds = [world.conditions(thrall)["controlled"].data.get("rank", 0) for thrall in thralls(world, ref)]
    if not fields and not minds:
        return
    if not play.concerns(NOBODY):
        # Odds count this die but need not follow it: it changes no outcome.
        play.tally("rolls", 1)
        play.tally("dice", 1)
        return
    dc = difficulty(
        10, harm.CONCENTRATION, ref, Modifier(max(fields + minds), harm.CONCENTRATION, "Power rank")
    )
    if not check(play, ref, skill_bonus(world, ref, SkillName.CONCENTRATION), dc, harm.CONCENTRATION):
        release_minds(play, ref)
        if fields:
            play.add_condition(ref, "lapsed", rule=harm.CONCENTRATION)
