"""The two sets of rules that the lab compares. Neither is ever saved."""

from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from tabletop.campaigns.models import Campaign
from tabletop.forms import SchemaForm, tree
from tabletop.rules import Refusal, SwitchKind
from tabletop.rules.schema import switch_kind

SUBMITTED = "compare"


@dataclass
class RuleSets:
    values: list[Any]
    options: list[Any]  # Rows of (label, field of A, field of B).
    assumed: list[Any]
    differences: list[tuple[str, str, str]]


def rule_sets(campaign: Campaign, query: QueryDict) -> RuleSets:
    """A starts as the campaign's rules, and B as those with the switch named by `rule` moved on."""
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
    return RuleSets(values, rows[SwitchKind.OPTION], rows[SwitchKind.ASSUMED], differences)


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
