"""What moving a token takes from a turn's action budget. It never asks, so that a drag is never paused."""

import math
from typing import NamedTuple

from tabletop.rules import riding
from tabletop.rules.budget import Movement
from tabletop.rules.explain import Ref
from tabletop.rules.play import Play
from tabletop.rules.wording import length
from tabletop.rules.world import MOVES, SPENT, Moment, World

MOST_MOVES = 16  # Bounds the search, for a game whose budget never runs out.


class _Moves(NamedTuple):
    """How this turn's moves have been paid for."""

    declared: int = 0  # As part of an action, such as a run or a charge.
    charged: int = 0  # By dragging, at `cost` each.
    cost: str = ""


def farthest(world: World, ref: Ref) -> float | None:
    """How far a combatant may move in all, this turn. None if the game does not count movement."""
    ref, movement = _paying(world, ref)
    if movement is None:
        return None
    if world.ruleset.is_down(world, ref):
        return 0
    moves = _moves(world, ref)
    return movement.distance * (movement.free + moves.declared + _affordable(world, ref, movement))


def walk(play: Play, ref: Ref, distance: float) -> str:
    """Pay for having moved this far in all, this turn. Returns what is not allowed, to follow a name."""
    world = play.world
    ref, movement = _paying(world, ref)
    limit = farthest(world, ref)
    if movement is None or limit is None or not (world.in_fight(ref) and world.fight and world.fight.turn):
        return ""
    if not world.is_acting(ref) or world.is_surprised(ref):
        return "moves out of turn."
    if movement.distance <= 0 or world.ruleset.is_down(world, ref):
        return "moves, but is unable to."
    if not limit:
        return "moves with no action left to do it."
    moves = _moves(world, ref)
    if not movement.splits and _is_cut_short(world, ref, movement):
        return "moves both before and after acting."
    needed = math.ceil(round(min(distance, limit) / movement.distance, 6)) - movement.free - moves.declared
    if needed > moves.charged:
        _settle(play, ref, _Moves(moves.declared, needed, movement.cost))
    return f"moves too far: {distance:g} of {length(limit, world.ruleset.unit)}." if distance > limit else ""


def declare_move(play: Play, ref: Ref, count: int = 1) -> None:
    """Call before paying for an action that includes `count` moves, so that they are not charged twice."""
    if play.world.in_fight(ref):
        moves = _moves(play.world, ref)
        _settle(play, ref, _Moves(moves.declared + count, max(0, moves.charged - count), moves.cost))


def refund(play: Play, ref: Ref) -> None:
    """Give back what dragging has cost this turn."""
    ref = riding.driver_of(play.world, ref) or ref
    if (moves := _moves(play.world, ref)).charged:
        _settle(play, ref, _Moves(moves.declared))


def _paying(world: World, ref: Ref) -> tuple[Ref, Movement | None]:
    """Who pays for this token's moves. A driver pays for their carrier's, and goes at its speed."""
    if riding.CARRIERS not in world.memory:
        return ref, world.ruleset.movement(world, ref)
    ref = riding.driver_of(world, ref) or ref
    movement = world.ruleset.movement(world, ref)
    if movement and riding.driven_by(world, ref):
        movement = movement._replace(distance=riding.speed(world, ref) or 0)
    return ref, movement


def _moves(world: World, ref: Ref) -> _Moves:
    return _Moves(*world.recall(ref, MOVES, ()))


def _is_cut_short(world: World, ref: Ref, movement: Movement) -> bool:
    """Whether an action has followed this turn's drags, and left nothing to pay for a new move."""
    moves, spent = _moves(world, ref), world.spent(ref)
    followed = bool(moves.charged and spent) and spent[-1] != moves.cost
    return followed and _affordable(world, ref, movement) == moves.charged


def _spent_otherwise(world: World, ref: Ref) -> list[str]:
    spent, moves = list(world.spent(ref)), _moves(world, ref)
    for _ in range(min(moves.charged, spent.count(moves.cost))):
        spent.remove(moves.cost)
    return spent


def _affordable(world: World, ref: Ref, movement: Movement) -> int:
    """How many moves this turn's budget pays for, with those that it has paid for already."""
    others, count = _spent_otherwise(world, ref), _moves(world, ref).charged
    while movement.cost and count < MOST_MOVES:
        if world.ruleset.allowance(world, ref, (*others, *[movement.cost] * (count + 1))).over:
            break
        count += 1
    return count


def _settle(play: Play, ref: Ref, moves: _Moves) -> None:
    if moves.charged != _moves(play.world, ref).charged:
        spent = [*_spent_otherwise(play.world, ref), *[moves.cost] * moves.charged]
        play.remember(ref, SPENT, spent, until=Moment.TURN_START)
    play.remember(ref, MOVES, list(moves), until=Moment.TURN_START)
