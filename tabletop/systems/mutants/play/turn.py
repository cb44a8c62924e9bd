"""The actions that a turn allows, and spending them."""

from tabletop.rules import ActionBudget, Moment, Ref, derived
from tabletop.systems.mutants.content.citations import character
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.sheet.conditions import Freedom, freedom
from tabletop.systems.mutants.sheet.powers import Held, held_powers
from tabletop.systems.mutants.sheet.world import Play, World

SURGE = "effort.surge"
_SWITCHED = "switched array"

STANDARD, MOVE = "Standard", "Move"
_COSTS = {"standard": (STANDARD,), "move": (MOVE,), "full": (STANDARD, MOVE)}
# What a turn holds, as (standard actions, move actions).
_TURNS = {Freedom.FULL: (1, 1), Freedom.ONE_ACTION: (1, 0), Freedom.A_MOVE: (0, 1), Freedom.NOTHING: (0, 0)}


@derived
def action_budget(world: World, ref: Ref) -> ActionBudget:
    limit = freedom(world, ref)
    if world.fight is not None and world.fight.surprise_round:
        limit = Freedom.NOTHING if world.is_surprised(ref) else min(limit, Freedom.ONE_ACTION)
    standard, move = _TURNS[limit]
    if world.recall(ref, SURGE) and limit is not Freedom.NOTHING:
        standard += 1
    return ActionBudget({STANDARD: standard, MOVE: move}, _COSTS, substitutes={MOVE: STANDARD}, main=STANDARD)


def spend(play: Play, ref: Ref, cost: str, *, despite: tuple[str, ...] = ()) -> None:
    """`despite` names conditions that stop everything but this, as bonds do not stop a struggle."""
    world = play.world
    excused = freedom(world, ref) is Freedom.NOTHING and freedom(world, ref, despite) is not Freedom.NOTHING
    if excused and world.is_acting(ref) and not world.spent(ref):
        play.mark_spent(ref, cost)
    elif not world.in_fight(ref) and freedom(world, ref, despite) is Freedom.NOTHING:
        play.ask_permission(ref, "cannot act.")
    else:
        play.spend(ref, cost)


def switch_to(play: Play, ref: Ref, chosen: Held) -> None:
    """Make a power the working one of its array."""
    world, array = play.world, chosen.power.array.casefold()
    if chosen.working:
        return
    if array and world.in_fight(ref):
        if world.recall(ref, _SWITCHED):
            play.ask_permission(ref, "has already switched powers this round.")
        play.remember(ref, _SWITCHED, True, until=Moment.TURN_START)
    for held in held_powers(world, ref):
        if held == chosen or (array and held.item == chosen.item and held.power.array.casefold() == array):
            set_active(play, ref, held, held == chosen)
    say(play, character.ARRAY, ref, f"switches to {chosen.power.title}.")


def set_active(play: Play, ref: Ref, held: Held, active: bool) -> None:
    path = f"powers.{held.place}.active"
    if held.item is None:
        play.set(ref, path, active, rule=character.ARRAY)
    else:
        play.set_item(ref, held.item.ref, f"data.{path}", active, rule=character.ARRAY)
