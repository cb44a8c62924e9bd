"""Initiative, the actions that a turn allows, and spending them."""

from tabletop.rules import Allowance, Die, Ref
from tabletop.systems.quantum.content.citations import CHECK
from tabletop.systems.quantum.sheet.conditions import can_act
from tabletop.systems.quantum.sheet.traits import is_down, statistic
from tabletop.systems.quantum.sheet.vocabulary import Cost, Stat
from tabletop.systems.quantum.sheet.world import Play, World


def initiative(play: Play, ref: Ref) -> tuple[int, ...]:
    total = play.roll(
        "initiative",
        Die(play.world.variants.check_die),
        by=ref,
        rule=CHECK,
        label="Initiative",
        modifiers=statistic(play.world, ref, Stat.INITIATIVE).modifiers,
        read=lambda roll: roll.total,
    )
    return (total,)


def _actions_left(world: World, ref: Ref, spent: tuple[str, ...]) -> dict[Cost, int]:
    variants, able = world.variants, can_act(world, ref)
    allowed = {
        Cost.STANDARD: variants.standard_actions,
        Cost.MOVE: variants.move_actions,
        Cost.RAPID: variants.rapid_actions,
        Cost.REACTION: variants.reactions,
    }
    left = {cost: count * able - spent.count(cost.label) for cost, count in allowed.items()}
    for half in (Cost.STANDARD, Cost.MOVE):
        left[half] -= spent.count(Cost.FULL.label)
    return left


def allowance(world: World, ref: Ref, spent: tuple[str, ...]) -> Allowance:
    """Only the latest cost can go over: the Docent has already allowed the earlier ones."""
    left, before = _actions_left(world, ref, spent), _actions_left(world, ref, spent[:-1])
    words = tuple(cost.label for cost, count in left.items() for _ in range(count))
    over = any(count < min(0, before[cost]) for cost, count in left.items())
    return Allowance(words, over, main_spent=left[Cost.STANDARD] <= 0)


def spend(play: Play, ref: Ref, cost: Cost) -> None:
    if cost is not Cost.FREE:
        play.spend(ref, cost.label, reaction=cost is Cost.REACTION)


def can_react(world: World, ref: Ref) -> bool:
    return (
        world.sheet(ref).reacts
        and _actions_left(world, ref, world.spent(ref))[Cost.REACTION] > 0
        and not world.is_surprised(ref)
        and not is_down(world, ref)
    )
