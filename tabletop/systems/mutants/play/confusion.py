"""A confused character's turn: the die that decides it, and holding them to the result."""

from tabletop.rules import Moment, Ref, Until, d20
from tabletop.systems.mutants.content.citations import library
from tabletop.systems.mutants.content.library import POWERS
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.conditions import Freedom, freedom, is_away, is_down
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play

WHIM = "whim"  # A memo: what they must do this turn, and to whom if that is known.
_REVENGE, _IDLE, _FLEE, _NEAREST = (
    "Attacks whoever confused them",
    "Does nothing",
    "Flees",
    "Attacks the nearest",
)
# By the highest face of the d20 that gives each.
_WHIMS = {2: _REVENGE, 5: "Acts normally", 10: _IDLE, 14: _FLEE, 20: _NEAREST}
_ATTACKS = ("attack", "grab", "wrestle", "trip", "slam", "throw_object", "far_grab")


def start_turn(play: Play, ref: Ref) -> None:
    world = play.world
    if not world.has(ref, "confused") or freedom(world, ref) is Freedom.NOTHING:
        return
    rule = POWERS[Effect.CONFUSE].rule
    whim = play.roll(
        "confusion",
        d20,
        by=ref,
        rule=rule,
        read=lambda die: next(whim for face, whim in _WHIMS.items() if die.natural <= face),
    )
    play.headline(whim, about=ref)
    if whim == _IDLE:
        play.add_condition(ref, "dazed", rule=rule, until=Until(ref=ref), key="confuse.idle", quiet=True)
    elif whim in (_REVENGE, _FLEE, _NEAREST):
        other = _nearest(play, ref) if whim == _NEAREST else _confuser(play, ref)
        play.remember(ref, WHIM, [whim, other], until=Moment.TURN_END)
        if other and whim == _FLEE:
            _flee(play, ref, other)
        elif other:
            say(play, library.CONFUSED_TURN, ref, f"must attack {world.name(other)}.")


def _can_be_named(play: Play, ref: Ref, other: Ref) -> bool:
    world = play.world
    present = other != ref and other in world.actors and not (is_down(world, other) or is_away(world, other))
    return present and not play.is_hidden(other)


def _confuser(play: Play, ref: Ref) -> Ref | None:
    source = next(each.source for each in play.world.conditions(ref).values() if each.kind == "confused")
    return source if source and _can_be_named(play, ref, source) else None


def _nearest(play: Play, ref: Ref) -> Ref | None:
    world = play.world
    others = (
        one for one in world.actors if world.sheet(one).role != "object" and _can_be_named(play, ref, one)
    )
    placed = [(feet, one) for one in others if (feet := play.distance(ref, one)) is not None]
    return min(placed)[1] if placed else None


def _flee(play: Play, ref: Ref, other: Ref) -> None:
    if play.distance(ref, other) is not None and (feet := traits.speed(play.world, ref)):
        play.push(ref, other, feet)
        play.mark_spent(ref, "move")
        say(play, library.CONFUSED_TURN, ref, f"runs from {play.world.name(other)}.")


def hold_to_whim(play: Play, ref: Ref, cost: str) -> None:
    world, command = play.world, play.command
    if cost == "move" or not world.has(ref, "confused") or not (rolled := world.recall(ref, WHIM)):
        return
    whim, other = rolled
    if whim == _FLEE:
        play.ask_permission(ref, "is confused, and must flee.")
    elif command.action not in _ATTACKS:
        play.ask_permission(ref, "is confused, and must attack.")
    elif command.targets and other in world.actors and other not in command.targets:
        play.ask_permission(
            ref, "is confused, and must attack someone else.", detail=f"That is {world.name(other)}."
        )
