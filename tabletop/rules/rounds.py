"""Who has still to act this round, whatever the GM does to the order."""

from collections.abc import Collection

from tabletop.rules.errors import Refusal
from tabletop.rules.explain import TURN_ORDER, Ref
from tabletop.rules.fight import Fight
from tabletop.rules.play import Play
from tabletop.rules.world import Moment

# Key of the table's memory: who has a turn to come this round, kept only while the order does not show it.
YET_TO_ACT = "table.to-come"


def current_fight(play: Play) -> Fight:
    if play.world.fight is None:
        raise Refusal("No fight is running.")
    return play.world.fight


def later_in_order(fight: Fight) -> list[Ref]:
    order = fight.order
    return list(order[order.index(fight.acting[-1]) + 1 :]) if fight.turn else []


def yet_to_act(play: Play) -> list[Ref]:
    """Those whose turn this round has not come yet, in the order that they will take it."""
    fight, kept = current_fight(play), play.world.recall(None, YET_TO_ACT)
    if kept is None:
        return later_in_order(fight)
    return [ref for ref in fight.order if ref in kept and ref not in fight.acting]


def set_yet_to_act(play: Play, refs: Collection[Ref]) -> None:
    fight = current_fight(play)
    wanted = [ref for ref in fight.order if ref in refs and ref not in fight.acting]
    if wanted == later_in_order(fight):
        play.forget(None, YET_TO_ACT)
    else:
        play.remember(None, YET_TO_ACT, wanted, until=Moment.ROUND_START)


def strike_off_acting(play: Play) -> None:
    if play.world.recall(None, YET_TO_ACT) is not None:
        set_yet_to_act(play, yet_to_act(play))


def rearrange(play: Play, fight: Fight) -> None:
    """Change the order, but not who has still to act this round."""
    due = yet_to_act(play)
    play.set_fight(fight)
    set_yet_to_act(play, due)
    if play.world.recall(None, YET_TO_ACT) is not None:
        play.note(
            TURN_ORDER, "Nobody gains or loses a turn: the new order holds in full from the next round."
        )


def schedule_turn(play: Play, ref: Ref, due: list[Ref], *, alone: bool) -> None:
    """Settle whether a combatant still acts this round: as their group does, or else as `alone` says."""
    mates = [member for member in current_fight(play).slot(ref) if member != ref]
    others = set(due) - {ref}
    set_yet_to_act(play, others | {ref} if (mates[0] in due if mates else alone) else others)
