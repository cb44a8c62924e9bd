"""The handlers that run as a turn starts and as a fight, a scene or a story ends."""

from collections.abc import Iterator

from tabletop.rules import Audience, Command, Kind, Moment, Offer, Ref
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.play import bonus_dice, damage, power_effects, recovery, turn, willpower
from tabletop.systems.mass.sheet import conditions, traits
from tabletop.systems.mass.sheet.world import Play, World


def start_turn(play: Play, ref: Ref) -> None:
    turn.charge_early_action(play, ref)
    recovery.suffer_turn(play, ref)
    power_effects.burn_those_near(play, ref)


def _wind_down(play: Play, ref: Ref, *, keep_barrier: bool) -> None:
    world = play.world
    if world.sheet(ref).barrier and not keep_barrier:
        play.set(ref, "barrier", 0, rule=cite.POWER_SHIELDS)
        play.forget(ref, damage.BARRIER)
        text = f"The power that shielded {world.name(ref)} fades."
        play.note(cite.POWER_SHIELDS, text, about=ref, audience=Audience.OWNER)
    play.set(ref, "shields_lost", 0, rule=cite.SHIELD_REFILL)
    damage.note_shields(
        play, ref, traits.shields(world, ref), traits.shields(play.world, ref), cite.SHIELD_REFILL
    )
    for kind in conditions.FOR_A_SCENE:
        play.remove_condition(ref, kind, rule=cite.POWER, quiet=True)
    damage.set_wounds(play, ref, traits.wounds(play.world, ref), cite.LOST_HEALTH)


def end_fight(play: Play, ref: Ref) -> None:
    _wind_down(play, ref, keep_barrier=play.world.variants.barrier_outlasts_fight)


def end_scene(play: Play, command: Command) -> None:
    """For play between fights, where no tracker says that a scene is over."""
    ref = command.actor
    _wind_down(play, ref, keep_barrier=False)
    play.forget(ref, Moment.ENCOUNTER_END)
    if play.world.fight is None:
        play.forget(None, bonus_dice.command_key(play.world, ref))
    play.headline("A new scene", about=ref)


def end_story(play: Play, ref: Ref) -> None:
    willpower.regain(play, ref, None)


def offers(world: World, ref: Ref) -> Iterator[Offer]:
    if not world.in_fight(ref):
        yield Offer("end_scene", "New scene", Kind.SHEET, detail="Shields refill and powers fade")


MOMENTS = {Moment.TURN_START: start_turn, Moment.ENCOUNTER_END: end_fight, Moment.STORY: end_story}
