"""The actions that a turn allows, and spending them."""

from functools import cache

from tabletop.rules import ActionBudget, Moment, Ref, Refusal
from tabletop.systems.mutants.content.citations import character, countering
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.confusion import hold_to_whim
from tabletop.systems.mutants.play.limbs import share_action
from tabletop.systems.mutants.sheet.conditions import Freedom, freedom, states
from tabletop.systems.mutants.sheet.held import NOT_LISTED
from tabletop.systems.mutants.sheet.held_changes import NULLIFIED, RANKS, SHARED, STOPS
from tabletop.systems.mutants.sheet.powers import PUSHED_POWER, Held, array_of, held_powers
from tabletop.systems.mutants.sheet.vocabulary import Action
from tabletop.systems.mutants.sheet.world import Play, World

SURGE = "effort.surge"
PINS = ("pinned", "mind_pinned")
SWITCHED = "switched array"
LINK_PAID = "link paid"  # A memo: by their keys, the action of each power that a linked one has paid for.

STANDARD, MOVE = "Standard", "Move"
_COSTS = {"standard": (STANDARD,), "move": (MOVE,), "full": (STANDARD, MOVE)}
# What a turn holds, as (standard actions, move actions).
_TURNS = {Freedom.FULL: (1, 1), Freedom.ONE_ACTION: (1, 0), Freedom.A_MOVE: (0, 1), Freedom.NOTHING: (0, 0)}


def action_budget(world: World, ref: Ref) -> ActionBudget:
    limit = freedom(world, ref)
    if world.fight is not None and world.fight.surprise_round:
        limit = Freedom.NOTHING if world.is_surprised(ref) else min(limit, Freedom.ONE_ACTION)
    standard, move = _TURNS[limit]
    if world.recall(ref, SURGE) and limit is not Freedom.NOTHING:
        standard += 1
    return _budget(standard, move)


@cache
def _budget(standard: int, move: int) -> ActionBudget:
    return ActionBudget({STANDARD: standard, MOVE: move}, _COSTS, substitutes={MOVE: STANDARD}, main=STANDARD)


def spend(play: Play, ref: Ref, cost: str, *, despite: tuple[str, ...] = ()) -> None:
    """`despite` names conditions that stop everything but this, as bonds do not stop a struggle."""
    world = play.world
    if world.conditions(ref):
        hold_to_whim(play, ref, cost)
    share_action(play, ref, cost)
    stopped = freedom(world, ref) is Freedom.NOTHING
    excused = stopped and freedom(world, ref, despite) is not Freedom.NOTHING
    if excused and world.is_acting(ref) and not world.spent(ref):
        play.mark_spent(ref, cost)
    elif stopped and not excused and not world.in_fight(ref):
        play.ask_permission(ref, "cannot act.", detail=conditions_of(world, ref))
    else:
        play.spend(ref, cost)
    check_pins(play, ref, despite)


def spend_on(play: Play, ref: Ref, action: Action, *, despite: tuple[str, ...] = ()) -> None:
    """What a power takes. A free action needs a turn and the means to act, and a reaction neither."""
    if (paid := play.world.recall(ref, LINK_PAID)) and paid.get(
        play.command.subject.partition("/")[0]
    ) == action:
        check_pins(play, ref, despite)
    elif action in _COSTS:
        spend(play, ref, action.value, despite=despite)
    elif action is Action.FREE:
        if freedom(play.world, ref, despite) is Freedom.NOTHING:
            play.ask_permission(ref, "cannot act.", detail=conditions_of(play.world, ref))
        elif play.world.in_fight(ref) and not play.world.is_acting(ref):
            play.ask_permission(ref, "is acting out of turn.")


def check_pins(play: Play, ref: Ref, despite: tuple[str, ...]) -> None:
    if play.world.has(ref, *PINS) and play.world.has(ref, *(pin for pin in PINS if pin not in despite)):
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
    if play.world.recall(ref, PUSHED_POWER) is not None and not play.world.in_fight(ref):
        play.forget(ref, PUSHED_POWER)


def switch_to(play: Play, ref: Ref, chosen: Held) -> None:
    """Make a power the working one of its array."""
    if chosen.working:
        return
    if chosen.nullified:
        _restart(play, ref, chosen)
    if chosen.power.array:
        count_switch(play, ref, f"This would switch to {chosen.power.title}.")
    choose(play, ref, chosen, on=True)
    say(play, character.ARRAY, ref, f"switches to {chosen.power.title}.")


def count_switch(play: Play, ref: Ref, detail: str) -> None:
    if play.world.in_fight(ref):
        if play.world.recall(ref, SWITCHED):
            play.ask_permission(ref, "has already switched powers this round.", detail=detail)
        play.remember(ref, SWITCHED, True, until=Moment.TURN_START)


def _restart(play: Play, ref: Ref, chosen: Held) -> None:
    """Outside a fight no turn comes to bring a nullified power back, so its owner does."""
    for key, condition in sorted(play.world.conditions(ref).items()):
        if condition.kind == NULLIFIED and chosen.key in condition.data.get(STOPS, ()):
            if play.world.in_fight(ref) or condition.until is None:
                raise Refusal(f"{chosen.power.title} is nullified, and cannot be used yet.")
            play.remove_condition(ref, key, rule=countering.NULLIFIED)


def switch_off(play: Play, ref: Ref, chosen: Held) -> None:
    """Its alternates go off too, or the next one that is ticked would take over."""
    if chosen.power.has("Permanent"):
        raise Refusal(f"{chosen.power.title} is Permanent, and cannot be switched off.")
    if chosen.place == NOT_LISTED:
        play.remove_condition(ref, chosen.key, rule=character.POWER, quiet=True)
    else:
        choose(play, ref, chosen, on=False)
    say(play, character.POWER, ref, f"switches {chosen.power.title} off.")


def choose(play: Play, ref: Ref, chosen: Held, *, on: bool) -> None:
    """What is linked to a power follows it. Any stunt or sharing in its array ends."""
    world = play.world
    alternates = array_of(world, ref, chosen)
    linked = [held for held in held_powers(world, ref) if chosen.link and held.link == chosen.link]
    for held in (*alternates, *linked):
        if held.place != NOT_LISTED:
            set_field(play, ref, held, "active", on and (held.key == chosen.key or held in linked))
        elif held.key != chosen.key:
            play.remove_condition(ref, held.key, rule=character.ARRAY)
    for key, condition in sorted(world.conditions(ref).items()):
        if condition.kind == SHARED and any(held.key in condition.data.get(RANKS, ()) for held in alternates):
            play.remove_condition(ref, key, rule=character.ARRAY)


def set_field(play: Play, ref: Ref, held: Held, field: str, value: object) -> None:
    """Change a power, on the sheet or the item that lists it."""
    path = f"powers.{held.place}.{field}"
    if held.item is None:
        play.set(ref, path, value, rule=character.ARRAY)
    else:
        play.set_item(ref, held.item.ref, f"data.{path}", value, rule=character.ARRAY)
