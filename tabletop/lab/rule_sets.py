"""The two sets of rules that the lab compares. Neither is ever saved."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django.http import QueryDict

from combat.forms import options_in
from tabletop.campaigns.models import Campaign, topic_of
from tabletop.campaigns.written_rules import own_conditions
from tabletop.forms import SchemaForm, tree
from tabletop.rules import Effect, Refusal, SwitchKind, World
from tabletop.rules.automation.actions import boxes_for, situations_in
from tabletop.rules.automation.books import compile_book, shipped_book
from tabletop.rules.effects.book import HOUSE_PREFIX, EffectBook
from tabletop.rules.schema import switch_kind

SUBMITTED = "compare"


class Side(NamedTuple):
    """One set of rules."""

    variants: Any
    effects: EffectBook
    ticked: Mapping[str, bool]  # The situations of the attack.

    def applied_to(self, world: World) -> World:
        return replace(world, variants=self.variants, effects=self.effects)

    @property
    def content(self) -> tuple[Any, list[Effect]]:
        """Equal for two sides that play the same."""
        return self.variants, [one.effect for one in self.effects.compiled]

    @property
    def key(self) -> Hashable:
        """Its content and its situations."""
        variants, effects = self.content
        return *(one.model_dump_json() for one in (variants, *effects)), *self.ticked.items()


class Candidate(NamedTuple):
    """A written or ready rule, and whether it is on in A and in B."""

    key: str  # Short, since the settings travel in a URL.
    effects: list[Effect]
    on: tuple[bool, ...]

    @property
    def name(self) -> str:
        return self.effects[0].name


@dataclass
class RuleSets:
    values: list[Side]
    written: list[Candidate]
    ready: list[Candidate]
    situations: list[dict[str, Any]]  # Tick boxes, for `combat/option.html`.
    options: list[Any]  # Rows of (label, field of A, field of B).
    assumed: list[Any]
    differences: list[tuple[str, str, str]]


def rule_sets(campaign: Campaign, query: QueryDict) -> RuleSets:
    """A starts as the campaign's rules, and B as those with the switch or rule named by `rule` moved on."""
    schema, current = campaign.ruleset.variants_schema, campaign.load_variants()
    starts = (current, _flipped(current, query.get("rule", "")))
    data = query if SUBMITTED in query else None
    first, second = (
        SchemaForm(schema, data, start=start, prefix=prefix)
        for start, prefix in zip(starts, "ab", strict=True)
    )
    for form in (first, second):
        for name, errors in form.errors.items():
            raise Refusal(f"{form.fields[name].label if name in form.fields else 'The rules'}: {errors[0]}")
    values = [first.value, second.value] if data else list(starts)
    rows: dict[SwitchKind, list[Any]] = {kind: [] for kind in SwitchKind}
    for path, node in first.nodes.items():
        rows[switch_kind(schema.model_fields[path.partition(".")[0]])].append(
            (node.trail, first[path], second[path])
        )
    trees = [tree(schema, value) for value in values]
    differences = [
        (node.trail, trees[0].at(path).shown, trees[1].at(path).shown)
        for path, node in first.nodes.items()
        if trees[0].at(path).value != trees[1].at(path).value
    ]
    written, ready = _candidates(campaign, query)
    differences += [
        (rule.name, "on" if rule.on[0] else "off", "on" if rule.on[1] else "off")
        for rule in (*written, *ready)
        if rule.on[0] != rule.on[1]
    ]
    books = [_book(campaign, [*written, *ready], side) for side in (0, 1)]
    boxes = list(boxes_for(one for book in (*books, shipped_book(campaign.ruleset)) for one in book.compiled))
    ticked = situations_in(options_in(query))
    situations = [
        {"widget": box.widget, "key": box.key, "label": box.label, "value": ticked.get(box.key)}
        for box in boxes
    ]
    sides = [Side(value, book, ticked) for value, book in zip(values, books, strict=True)]
    return RuleSets(
        sides, written, ready, situations, rows[SwitchKind.OPTION], rows[SwitchKind.ASSUMED], differences
    )


def _candidates(campaign: Campaign, query: QueryDict) -> tuple[list[Candidate], list[Candidate]]:
    """The campaign's rules, and the game's ready rules that it has not adopted."""

    def candidate(rule_id: str, effects: list[Effect], in_force: bool) -> Candidate:
        key = topic_of(rule_id)
        # A rule that was written after the form was drawn has no box in it, ticked or not.
        if key in query.get("listed", ""):
            return Candidate(key, effects, tuple(key in query.getlist(f"on-in-{side}") for side in "ab"))
        return Candidate(key, effects, (in_force, in_force != (query.get("rule") == rule_id)))

    rows = campaign.written_rules.filter(archived=False).order_by("created", "id")
    stored = [(row.load(), row.approved) for row in rows]
    written = [
        candidate(f"{HOUSE_PREFIX}{effect.id}", [effect], approved and effect.active)
        for effect, approved in stored
        if effect.kind != "text"
    ]
    adopted = {effect.name for effect, _ in stored}
    ready: dict[str, list[Effect]] = {}
    for effect in campaign.ruleset.ready_rules:
        if effect.name not in adopted and effect.kind != "text":
            ready.setdefault(effect.name, []).append(effect)
    return written, [candidate(name, effects, False) for name, effects in ready.items()]


def _book(campaign: Campaign, rules: list[Candidate], side: int) -> EffectBook:
    """Those that are off go in too, switched off, since another rule may name their conditions."""
    effects = [one.model_copy(update={"active": rule.on[side]}) for rule in rules for one in rule.effects]
    return compile_book(campaign.ruleset, effects, own_conditions(campaign))


def _flipped(variants: Any, name: str) -> Any:
    schema = type(variants)
    if name not in schema.model_fields:
        return variants
    node = tree(schema, variants).at(name)
    choices = [False, True] if isinstance(node.value, bool) else list(node.shape.choices)
    if node.value not in choices:
        return variants
    following = choices[(choices.index(node.value) + 1) % len(choices)]
    return schema.model_validate(variants.model_dump() | {name: following})
