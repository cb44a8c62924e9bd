"""The handlers that run as a turn starts and as a fight, a scene or a story ends."""

from collections.abc import Iterator

from tabletop import rules
from tabletop.rules import Command, Kind, Moment, Offer, Ref
from tabletop.systems.mass.play import causes, pools, power_effects, recovery, turn, willpower
from tabletop.systems.mass.sheet.world import Play, World


def start_turn(play: Play, ref: Ref) -> None:
    play.forget(ref, pools.LAST_FAILURE)  # Also one from before the fight.
    turn.charge_early_action(play, ref)
    recovery.suffer_turn(play, ref)
    power_effects.burn_those_near(play, ref)


def end_fight(play: Play, ref: Ref) -> None:
    causes.wind_down(play, ref, keep_barrier=play.world.variants.barrier_outlasts_fight)


def end_scene(play: Play, command: Command) -> None:
    causes.new_scene(play, command.actor)
    rules.end_scene(play, [command.actor])
    play.headline("A new scene", about=command.actor)


def end_story(play: Play, ref: Ref) -> None:
    if not play.world.in_fight(ref):
        causes.new_scene(play, ref)
    willpower.regain(play, ref, None)


def offers(world: World, ref: Ref) -> Iterator[Offer]:
    if not world.in_fight(ref):
        yield Offer("end_scene", "New scene", Kind.SHEET, detail="Shields refill and powers fade")


MOMENTS = {Moment.TURN_START: start_turn, Moment.ENCOUNTER_END: end_fight, Moment.STORY: end_story}
