"""Initiative, the actions that a turn allows, and spending them."""

from tabletop.rules import ActionBudget, Die, Ref
from tabletop.systems.quantum.content.citations import CHECK
from tabletop.systems.quantum.sheet.conditions import can_act
from tabletop.systems.quantum.sheet.traits import is_down, statistic
from tabletop.systems.quantum.sheet.vocabulary import Cost, Stat
from tabletop.systems.quantum.sheet.world import Play, World

_KINDS = tuple(cost.label for cost in (Cost.STANDARD, Cost.MOVE, Cost.RAPID, Cost.REACTION))
_COSTS = {Cost.FULL.label: (Cost.STANDARD.label, Cost.MOVE.label), **{kind: (kind,) for kind in _KINDS}}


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


def action_budget(world: World, ref: Ref) -> ActionBudget:
    variants, able = world.variants, can_act(world, ref)
    counts = (variants.standard_actions, variants.move_actions, variants.rapid_actions, variants.reactions)
    actions = {kind: count * able for kind, count in zip(_KINDS, counts, strict=True)}
    return ActionBudget(actions, _COSTS, main=Cost.STANDARD.label, forgives=True)


def spend(play: Play, ref: Ref, cost: Cost) -> None:
    if cost is not Cost.FREE:
        play.spend(ref, cost.label, reaction=cost is Cost.REACTION)


def can_react(world: World, ref: Ref) -> bool:
    return (
        world.sheet(ref).reacts
        and action_budget(world, ref).left(world.spent(ref))[Cost.REACTION.label] > 0
        and not world.is_surprised(ref)
        and not is_down(world, ref)
    )
