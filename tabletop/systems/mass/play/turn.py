"""The one action that a character has in a turn. The game's "turn" is the tracker's round."""

from tabletop.rules import Moment, Ref, Refusal
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.sheet import conditions, traits
from tabletop.systems.mass.sheet.world import Play, World

INSTANT = "instant"
HAS_ACTED, ACTED_EARLY = "has acted", "acted early"


def require_awake(world: World, ref: Ref) -> None:
    if traits.is_down(world, ref):
        raise Refusal(f"{world.name(ref)} is down and cannot act.")


def may_act_early(world: World, ref: Ref) -> bool:
    waiting = world.in_fight(ref) and not world.is_acting(ref)
    return waiting and not world.recall(ref, HAS_ACTED) and not world.is_surprised(ref)


def take_action(play: Play, ref: Ref, *, early: bool = False, keep_aim: bool = False) -> None:
    """An `early` action may come before the character's place in the order, and uses up that turn."""
    require_awake(play.world, ref)
    if early and may_act_early(play.world, ref):
        play.remember(ref, ACTED_EARLY, True, until=Moment.ROUND_START)
    else:
        play.spend(ref, INSTANT)
    remember_for_turn(play, ref, HAS_ACTED)
    if not keep_aim:
        play.remove_condition(ref, conditions.AIMING, rule=cite.AIM, quiet=True)


def ask_leave(play: Play, ref: Ref, problem: str) -> None:
    """A GM who is typing in the dice has given it already."""
    if not play.command.rulings.typed_dice:
        play.ask_permission(ref, problem)


def take_long(play: Play, ref: Ref, doing: str) -> None:
    """A fight is counted in seconds, so anything far longer needs the GM's permission."""
    if play.world.fight:
        ask_leave(play, ref, f"would {doing} while a fight goes on.")


def charge_early_action(play: Play, ref: Ref) -> None:
    if play.world.recall(ref, ACTED_EARLY):
        play.spend(ref, INSTANT, reaction=True)


def remember_for_turn(play: Play, ref: Ref, key: str, value: object = True) -> None:
    """Outside a fight no turn ever ends, so nothing is kept."""
    if play.world.in_fight(ref):
        play.remember(ref, key, value, until=Moment.ROUND_START)
