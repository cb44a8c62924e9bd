"""Initiative, the actions that a turn allows, and spending them."""

from tabletop.rules import ActionBudget, Die, Ref, steady
from tabletop.systems.quantum.content.citations import CHECK
from tabletop.systems.quantum.content.selectors import ACTION_COUNTS
from tabletop.systems.quantum.sheet.occasion import Occasion
from tabletop.systems.quantum.sheet.traits import before_effects, changed_actions, is_down
from tabletop.systems.quantum.sheet.vocabulary import Cost, Stat
from tabletop.systems.quantum.sheet.world import Play, World

_KINDS = tuple(cost.label for cost in (Cost.STANDARD, Cost.MOVE, Cost.RAPID, Cost.REACTION))
_COSTS = {Cost.FULL.label: (Cost.STANDARD.label, Cost.MOVE.label), **{kind: (kind,) for kind in _KINDS}}


def initiative(play: Play, ref: Ref) -> tuple[int, ...]:
    own, found = before_effects(play.world, ref, Stat.INITIATIVE, Occasion(play))
    total = play.roll(
        "initiative",
        found.dice(Die(play.world.variants.check_die)),
        by=ref,
        rule=CHECK,
        label="Initiative",
        modifiers=found.terms(own.modifiers),
        read=lambda roll: roll.total,
    )
    return (total,)


@steady("actions", *ACTION_COUNTS)
def action_budget(world: World, ref: Ref) -> ActionBudget:
    totals = changed_actions(world, ref)
    actions = {
        kind: totals[key].value if key in totals else getattr(world.variants, key)
        for kind, key in zip(_KINDS, ACTION_COUNTS, strict=True)
    }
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
