"""Ending what has lost its cause: with a scene, or whenever the wound or the person behind it goes."""

from collections.abc import Callable, Sequence

from tabletop.rules import Audience, Condition, Moment, Ref, end_scene
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.gear.schema import Effect
from tabletop.systems.mass.play import bonus_dice, damage, pools, willpower
from tabletop.systems.mass.sheet import conditions, traits
from tabletop.systems.mass.sheet.health import Wound
from tabletop.systems.mass.sheet.world import Play, World

_KEPT_UP_BY = {
    conditions.BRACED: Effect.BASTION,
    conditions.GUARDED: Effect.BODYGUARD,
    conditions.ANNIHILATING: Effect.ANNIHILATION,
}
# The memos that lapse, each with the test of whether it still counts.
_STILL_COUNTS: dict[str, Callable[[World, Ref], object]] = {
    damage.FIRST_AID: lambda world, ref: traits.last_box(world, ref) is Wound.LETHAL,
    damage.TURNS_BLED: lambda world, ref: traits.last_box(world, ref) is Wound.LETHAL,
    damage.RESTED: lambda world, ref: world.sheet(ref).wounds.total,
    damage.BARRIER: lambda world, ref: world.sheet(ref).barrier,
    willpower.BLIND_HELP: lambda world, ref: world.recall(ref, willpower.HELP) is not None,
}


def wind_down(play: Play, ref: Ref, *, keep_barrier: bool = False) -> None:
    """End a character's scene. In a fight, what is counted in turns is left to the tracker."""
    world = play.world
    if world.sheet(ref).barrier and not keep_barrier:
        play.set(ref, "barrier", 0, rule=cite.POWER_SHIELDS)
        text = f"The power that shielded {world.name(ref)} fades."
        play.note(cite.POWER_SHIELDS, text, about=ref, audience=Audience.OWNER)
    play.set(ref, "shields_lost", 0, rule=cite.SHIELD_REFILL)
    damage.note_shields(
        play, ref, traits.shields(world, ref), traits.shields(play.world, ref), cite.SHIELD_REFILL
    )
    for key, condition in world.conditions(ref).items():
        if not world.in_fight(ref) if condition.until else condition.kind in conditions.FOR_A_SCENE:
            play.remove_condition(ref, key, rule=cite.POWER, quiet=True)
    end_scene(play, [ref])
    for key in (pools.LAST_FAILURE, willpower.HELP, damage.BLOODIED):
        play.forget(ref, key)
    damage.set_wounds(play, ref, traits.wounds(play.world, ref), cite.LOST_HEALTH)


def new_scene(play: Play, ref: Ref) -> None:
    """What a fight's end would do, where no tracker says that a scene is over."""
    wind_down(play, ref)
    if not play.world.in_fight(ref):
        play.forget(ref, Moment.ENCOUNTER_END)
        play.forget(ref, Moment.TURN_START)
    if play.world.fight is None:
        play.forget(None, bonus_dice.command_key(play.world, ref))


def settle(play: Play, gone: Sequence[Ref]) -> None:
    """Those with no condition or memo are passed over, so that their sheets need not be read."""
    remembering = play.world.remembering(*_STILL_COUNTS)
    for ref, actor in play.world.actors.items():
        for key, condition in actor.conditions.items():
            if not _holds(play.world, ref, condition, gone):
                play.remove_condition(ref, key, rule=cite.LAPSING)
        for key in play.world.memos(ref) if ref in remembering else ():
            if key in _STILL_COUNTS and not _STILL_COUNTS[key](play.world, ref):
                play.forget(ref, key)


def _holds(world: World, ref: Ref, condition: Condition, gone: Sequence[Ref]) -> bool:
    """One that the GM set by hand, or that a written rule gave, lasts as long as they said."""
    source, kind = condition.source, condition.kind
    if source is None or not condition.data.keys() >= conditions.LAPSING.keys():
        return True
    if kind == conditions.UNCONSCIOUS:
        return traits.last_box(world, ref) is not None
    if kind == conditions.STABILISED:
        return traits.last_box(world, ref) is Wound.LETHAL
    if source in gone or source not in world.actors or traits.is_down(world, source):
        return False
    if kind == conditions.AIMING:
        return condition.data.get("target") not in gone and traits.can_aim(world, ref)
    return kind not in _KEPT_UP_BY or traits.knows(world, source, _KEPT_UP_BY[kind])
