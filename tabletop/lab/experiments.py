"""One attack under two sets of rules, and how its odds move with one number."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from tabletop.campaigns.models import Campaign
from tabletop.campaigns.recent import recent
from tabletop.forms import Node, tree
from tabletop.forms.shapes import Kind
from tabletop.lab import charts
from tabletop.lab.rule_sets import Side
from tabletop.rules import Command, Refusal, Ruleset, World
from tabletop.rules.automation.actions import offer_for
from tabletop.rules.duel import stage_duel
from tabletop.rules.odds import RUN_BUDGET, Odds, TooManyBranches, exact_odds
from tabletop.rules.offers import Rulings
from tabletop.rules.ruleset import ruleset_of
from tabletop.rules.schema import with_path
from tabletop.ui.odds import paired_bars

CURVE_POINTS = 11
ROLL_MODIFIER = "modifier"


class Dial(NamedTuple):
    """A number that a curve can run over."""

    key: str
    label: str
    value: int
    low: float | None = None
    high: float | None = None

    def values(self) -> list[int]:
        low = self.value - CURVE_POINTS // 2
        if self.high is not None:
            low = min(low, int(self.high) - CURVE_POINTS + 1)
        if self.low is not None:
            low = max(low, int(self.low))
        return [n for n in range(low, low + CURVE_POINTS) if self.high is None or n <= self.high]


@dataclass
class Experiment:
    campaign: Campaign
    about: Hashable  # All that `set_up` goes by, beyond its arguments and the campaign's rows.
    dials: Sequence[Dial]
    set_up: Callable[[Side, dict[str, int]], tuple[World, Command]]  # Also from any dial's value.
    runs_left: int = RUN_BUDGET

    def odds(self, side: Side, **turned: int) -> Odds:
        """A change to the page's form leaves one side as it was, or both."""
        known: dict[Hashable, Odds] = recent(self.campaign, (Experiment, self.about, side.key), dict)
        odds = known.get(point := tuple(turned.items()))
        if odds is None or odds.runs > self.runs_left:
            world, command = self.set_up(side, turned)
            command = command.model_copy(update={"options": {**command.options, **side.ticked}})
            odds = known[point] = exact_odds(world, command, budget=self.runs_left)
        self.runs_left -= odds.runs
        return odds


def with_quick_numbers(campaign: Campaign, numbers: Any) -> Experiment:
    game, typed = campaign.ruleset, numbers.model_dump(exclude_unset=True)
    dials = list(_dials(tree(game.quick_schema, numbers), "", ""))
    return Experiment(
        campaign,
        numbers.model_dump_json(exclude_unset=True),
        dials,
        lambda side, turned: stage_duel(game, typed | turned, side.variants.model_dump(), side.effects),
    )


def with_characters(
    campaign: Campaign, world: World, attacker: str, offer_id: str, target: str, options: Mapping[str, str]
) -> Experiment:
    """Outside any fight and off the map, so that nobody is flat-footed or out of range."""
    game = ruleset_of(world)
    dials = [Dial(ROLL_MODIFIER, "Modifier to the roll or pool", 0)]
    for role, ref in (("Attacker", attacker), ("Target", target)):
        for index, item in enumerate(world.items(ref)):
            if item.slot:
                prefix = f"{ref}.items.{index}.data."
                found = _dials(tree(game.item_schema, item.data), prefix, f"{role}'s {item.name}: ")
                dials += [dial for dial in found if dial.value]
        dials += _dials(tree(game.sheet_schema, world.sheet(ref)), f"{ref}.sheet.", f"{role}: ")

    def set_up(side: Side, turned: dict[str, int]) -> tuple[World, Command]:
        actors = world.actors
        for path, value in turned.items():
            actors = actors if path == ROLL_MODIFIER else with_path(actors, path, value)
        staged = replace(side.applied_to(world), actors=actors, fight=None)
        rulings = Rulings(bonus=turned.get(ROLL_MODIFIER, 0))
        return staged, offer_for(staged, attacker, offer_id).command(
            attacker, [target], options, rulings=rulings
        )

    return Experiment(campaign, (attacker, offer_id, target, *options.items()), dials, set_up)


def _dials(node: Node, key_prefix: str, label_prefix: str) -> Iterator[Dial]:
    for child in node.children:
        if child.shape.kind is Kind.GROUP:
            yield from _dials(child, key_prefix, label_prefix)
        elif (
            child.shape.kind is Kind.WHOLE and child.value is not None and not child.shape.extra.get("hidden")
        ):
            shape = child.shape
            yield Dial(
                key_prefix + child.path, label_prefix + child.trail, child.value, shape.low, shape.high
            )


def compare(
    experiment: Experiment, rule_sets: Sequence[Side], dial_key: str, threshold: str
) -> dict[str, Any]:
    game = experiment.campaign.ruleset
    sides = [experiment.odds(side) for side in rule_sets]
    tallies = dict.fromkeys(key for odds in sides for key in odds.means)
    reached = (
        [o for o in game.outcomes[1:] if any(o.key in odds.outcomes for odds in sides)]
        or game.outcomes[1:]
        or game.outcomes
    )
    if all(outcome.key != threshold for outcome in reached):
        # Where the two sets of rules differ most.
        gaps = {
            o.key: abs(_at_least(game, sides[0], o.key) - _at_least(game, sides[1], o.key)) for o in reached
        }
        threshold = max(gaps, key=gaps.__getitem__)
    dial = next(
        (dial for dial in experiment.dials if dial.key == dial_key), next(iter(experiment.dials), None)
    )
    try:
        # A point costs about what the bars did, so most curves that would not fit are never begun.
        too_long = CURVE_POINTS * sum(odds.runs for odds in sides) > experiment.runs_left
        curve = _curve(experiment, rule_sets, dial, threshold) if dial and not too_long else None
    except TooManyBranches:
        too_long, curve = True, None
    return {
        "bars": paired_bars(game, sides),
        "means": [(key, [f"{float(odds.means.get(key, 0)):.2f}" for odds in sides]) for key in tallies],
        "dials": experiment.dials,
        "dial": dial,
        "thresholds": reached,
        "threshold": dict(game.outcomes)[threshold],
        "curve": curve,
        "curve_limit": f"{RUN_BUDGET:,}" if dial and too_long else "",
    }


def _curve(
    experiment: Experiment, rule_sets: Sequence[Side], dial: Dial, threshold: str
) -> dict[str, Any] | None:
    points = {}
    for value in dial.values():
        try:
            sides = [experiment.odds(side, **{dial.key: value}) for side in rule_sets]
        except TooManyBranches:
            raise
        except Refusal:  # The attack cannot be made at this value, such as with no ammunition.
            continue
        points[value] = [_at_least(experiment.campaign.ruleset, odds, threshold) for odds in sides]
    return charts.curve(list(points), list(zip(*points.values(), strict=True))) if points else None


def _at_least(game: Ruleset, odds: Odds, threshold: str) -> Fraction:
    order = [outcome.key for outcome in game.outcomes]
    return sum((odds.outcomes.get(key, Fraction()) for key in order[order.index(threshold) :]), Fraction())
