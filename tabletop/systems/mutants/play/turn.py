"""The actions that a turn allows, and spending them."""

from tabletop.rules import ActionBudget, Moment, Ref, derived
from tabletop.systems.mutants.content.citations import character
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.sheet.conditions import Freedom, freedom, states
from tabletop.systems.mutants.sheet.powers import PUSHED_POWER, Held, array_of
from tabletop.systems.mutants.sheet.world import Play, World

SURGE = "effort.surge"
PINS = ("pinned", "mind_pinned")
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
        play.ask_permission(ref, "cannot act.", detail=conditions_of(world, ref))
    else:
        play.spend(ref, cost)
    check_pins(play, ref, despite)


def check_pins(play: Play, ref: Ref, despite: tuple[str, ...]) -> None:
    if play.world.has(ref, *(pin for pin in PINS if pin not in despite)):
        play.ask_permission(ref, "is pinned, and can only try to escape.")


def conditions_of(world: World, ref: Ref) -> str:
    """For a question to the GM."""
    labels = ", ".join(state.label for state in states(world, ref).values())
    return f"Conditions: {labels}." if labels else ""


def end_the_round(play: Play, ref: Ref) -> None:
    """Outside a fight no turn comes to end what lasts a round, so the passing of time must."""
    if not play.world.in_fight(ref):
        play.forget(ref, Moment.TURN_START)
        play.forget(ref, Moment.TURN_END)


def use_up_push(play: Play, ref: Ref) -> None:
    """Outside a fight, extra effort on a power is good for one use."""
    if not play.world.in_fight(ref):
        play.forget(ref, PUSHED_POWER)


def switch_to(play: Play, ref: Ref, chosen: Held) -> None:
    """Make a power the working one of its array."""
    world, array = play.world, chosen.power.array.casefold()
    if chosen.working:
        return
    if array and world.in_fight(ref):
        if world.recall(ref, _SWITCHED):
            play.ask_permission(
                ref,
                "has already switched powers this round.",
                detail=f"This would switch to {chosen.power.title}.",
            )
        play.remember(ref, _SWITCHED, True, until=Moment.TURN_START)
    for held in array_of(world, ref, chosen):
        _set_active(play, ref, held, held.key == chosen.key)
    say(play, character.ARRAY, ref, f"switches to {chosen.power.title}.")


def switch_off(play: Play, ref: Ref, chosen: Held) -> None:
    """Its alternates go off too, or the next one that is ticked would take over."""
    for held in array_of(play.world, ref, chosen):
        _set_active(play, ref, held, False)
    say(play, character.POWER, ref, f"switches {chosen.power.title} off.")


def _set_active(play: Play, ref: Ref, held: Held, active: bool) -> None:
    path = f"powers.{held.place}.active"
    if held.item is None:
        play.set(ref, path, active, rule=character.ARRAY)
    else:
        play.set_item(ref, held.item.ref, f"data.{path}", active, rule=character.ARRAY)
