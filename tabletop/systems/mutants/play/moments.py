"""Initiative, and the handlers that run as turns, fights, game nights and missions start or end."""

from collections.abc import Callable, Mapping

from tabletop.rules import Moment, Ref, per_character
from tabletop.systems.mutants.content.citations import character, combat, harm
from tabletop.systems.mutants.content.feat_library import feat_rule
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.play import (
    concentration,
    confusion,
    hazards,
    infections,
    links,
    luck,
    mind_control,
    missions,
    regeneration,
)
from tabletop.systems.mutants.play.boosts import fade_boosts
from tabletop.systems.mutants.play.creations import leave_with_the_fight
from tabletop.systems.mutants.play.drain import restore
from tabletop.systems.mutants.play.dying import cling_to_life
from tabletop.systems.mutants.play.feats import bonuses, fortune, interpose, social
from tabletop.systems.mutants.play.heroics import nightly_points, pay_for_effort
from tabletop.systems.mutants.play.holds import break_holds
from tabletop.systems.mutants.play.powers import bodies, environment
from tabletop.systems.mutants.play.powers.hiding import sense_danger
from tabletop.systems.mutants.play.recovery import repeat_saves
from tabletop.systems.mutants.play.turn import end_the_round
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.conditions import Freedom, freedom, is_down, is_only_hurt
from tabletop.systems.mutants.sheet.modifiers import public
from tabletop.systems.mutants.sheet.powers import feat_ranks, working
from tabletop.systems.mutants.sheet.vocabulary import Effect, Trait
from tabletop.systems.mutants.sheet.world import Play, World


def initiative(play: Play, ref: Ref) -> tuple[int, ...]:
    bonus, dice = traits.initiative(play.world, ref).to_roll(play)
    if fortune.seizes_initiative(play, ref):
        bonus = bonus.plus(public(fortune.HEAD_START, feat_rule(FeatName.SEIZE_INITIATIVE)))
    total = play.roll(
        "initiative", dice, by=ref, rule=combat.INITIATIVE, modifiers=bonus.modifiers, read=lambda d: d.total
    )
    return total, traits.score(play.world, ref, Trait.DEXTERITY) or 0


def _save_again(play: Play, ref: Ref, edge: str) -> None:
    if play.world.variants.repeat_saves == edge and not is_down(play.world, ref):
        repeat_saves(play, ref)


@per_character
def _starts_quietly(world: World, ref: Ref) -> bool:
    """Whether no step of `_start_turn` concerns them, as for most."""
    return is_only_hurt(world, ref) and not (
        feat_ranks(world, ref, FeatName.INTERPOSE)
        or working(world, ref, Effect.LUCK_CONTROL, Effect.REGENERATION)
        or world.has(ref, "dying")
        or (world.has(ref, "lapsed") and freedom(world, ref) is not Freedom.NOTHING)
    )


def _start_turn(play: Play, ref: Ref) -> None:
    pay_for_effort(play, ref)
    if _starts_quietly(play.world, ref):
        return
    interpose.enlist(play, ref)
    luck.enlist(play, ref)
    cling_to_life(play, ref)
    hazards.start_turn(play, ref)
    links.start_turn(play, ref)
    regeneration.start_turn(play, ref)
    restore(play, ref, rounds=1)
    mind_control.time_passes(play, ref, rounds=1)
    _save_again(play, ref, "start")
    if freedom(play.world, ref) is not Freedom.NOTHING:
        play.remove_condition(ref, "lapsed", rule=harm.CONCENTRATION)
    if play.world.conditions(ref):
        infections.time_passes(play, ref, rounds=1)
        environment.time_passes(play, ref, rounds=1)
        environment.distract(play, ref)
        bodies.mend_snare(play, ref)
        confusion.start_turn(play, ref)


def _end_turn(play: Play, ref: Ref) -> None:
    if is_only_hurt(play.world, ref):
        concentration.end_turn(play, ref)
        return
    _save_again(play, ref, "end")
    bonuses.wear_plan_down(play, ref)
    concentration.end_turn(play, ref)
    fade_boosts(play, ref, rounds=1)


def time_passed(play: Play, ref: Ref, rounds: int) -> None:
    restore(play, ref, rounds)
    fade_boosts(play, ref, rounds)
    regeneration.time_passes(play, ref, rounds)
    infections.time_passes(play, ref, rounds)
    environment.time_passes(play, ref, rounds)


def _start_fight(play: Play, ref: Ref) -> None:
    interpose.enlist(play, ref)
    luck.enlist(play, ref)
    play.remove_condition(ref, social.SPELLBOUND, rule=feat_rule(FeatName.FASCINATE))
    sense_danger(play, ref)
    if play.world.variants.reassigning:
        play.remember(ref, missions.UNDER_WAY, True, until=Moment.MISSION)


def _end_fight(play: Play, ref: Ref) -> None:
    pay_for_effort(play, ref)
    break_holds(play, ref)
    cling_to_life(play, ref)
    leave_with_the_fight(play, ref)
    if not is_down(play.world, ref):
        play.remove_condition(ref, "lapsed", rule=harm.CONCENTRATION, quiet=True)


def _new_night(play: Play, ref: Ref) -> None:
    end_the_round(play, ref)
    if play.world.actors[ref].hero:
        points = nightly_points(play.world, ref)
        play.set(ref, "hero_points", points, rule=character.HERO_POINTS, label="Hero points")


MOMENTS: Mapping[Moment, Callable[[Play, Ref], None]] = {
    Moment.TURN_START: _start_turn,
    Moment.TURN_END: _end_turn,
    Moment.ENCOUNTER_START: _start_fight,
    Moment.ENCOUNTER_END: _end_fight,
    Moment.NIGHT: _new_night,
    Moment.MISSION: missions.end_mission,
    Moment.STORY: missions.end_mission,
}
