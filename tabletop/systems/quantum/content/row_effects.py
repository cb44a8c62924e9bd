"""The effects that the rows of Modifications, perks and conditions stand for, shipped or the Docent's own."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from tabletop.rules import Effect, Rule, Source
from tabletop.rules.effects import limits
from tabletop.systems.quantum.content import citations as cite
from tabletop.systems.quantum.content.defaults import source_of
from tabletop.systems.quantum.content.selectors import MODIFICATION, PERK
from tabletop.systems.quantum.content.tables import (
    ConditionEffect,
    Modification,
    NamedRow,
    Perk,
    RowT,
    read_dice,
)
from tabletop.systems.quantum.sheet.vocabulary import Stat

Written = tuple[tuple[str, ...], dict[str, Any]]  # The row's fields that an effect comes from, and its own.

# Each selector, with its `when`, for a statistic that is not simply the selector of its name.
_CHANGED_BY: dict[Stat, dict[str, str]] = {
    Stat.MELEE_TRAINING: {"attack": "melee", "weapon_damage": "melee or thrown"},
    Stat.RANGED_TRAINING: {"attack": "ranged", "weapon_damage": "ranged and not thrown"},
    Stat.CAST_TRAINING: {"attack": "cast", "weapon_damage": "cast"},
    Stat.DAMAGE: {"weapon_damage": ""},
    Stat.MELEE_SCALE: {"scale": "melee or thrown"},
    Stat.RANGE: {"range": "not thrown"},
    # These mean something only as a proficiency's own ranks.
    Stat.OWN_ELEMENT: {},
    Stat.OWN_HEROICS: {},
    Stat.OWN_RESISTANCE: {},
}
_WEAPON_NUMBERS = {
    "scale": ("scale", "using"),
    "range": ("range", "using and not thrown"),
    "reach": ("reach", "using"),
    "ammo": ("ammo", "using"),
    "encumbrance": ("item_encumbrance", "using"),
    "critical_damage": ("weapon_damage", "using and critical"),
}
_TRAITS = {
    "heavy_blow": (
        {"change": "attack", "add": "-heavy_blow", "when": "using"},
        {"change": "weapon_damage", "add": "2 * heavy_blow", "when": "using"},
    ),
    "dual_wield": ({"change": "attack", "add": "10", "when": "using and off_hand"},),
}


@lru_cache(maxsize=32)
def effects_of(
    modifications: tuple[Modification, ...], perks: tuple[Perk, ...], conditions: tuple[ConditionEffect, ...]
) -> tuple[Effect, ...]:
    return (
        *(e for row in _first(perks) for e in _effects(row, PERK, cite.PERK, _perk(row))),
        *(
            e
            for row in _first(conditions)
            for e in _effects(row, "condition", cite.CONDITION, _condition(row))
        ),
        *(
            e
            for row in _first(modifications)
            for e in _effects(row, MODIFICATION, cite.MODIFICATION, _modification(row))
        ),
    )


def plain(text: str) -> str:
    """A row's text without what an effect may not hold: nulls, and the marks of a character's name."""
    return re.sub("[\ue000\ue001\x00]", "", text).strip()


def _first(rows: Iterable[RowT]) -> Iterable[RowT]:
    """Of the rows that share a name, only the first counts."""
    named: dict[str, RowT] = {}
    for row in rows:
        named.setdefault(plain(row.name).casefold(), row)
    return (row for name, row in named.items() if name)


def _effects(
    row: NamedRow, carrier: str, rules: dict[Source, Rule], written: Iterable[Written]
) -> Iterator[Effect]:
    name = plain(row.name)
    for fields, effect in written:
        yield Effect(name=name, carrier=carrier, key=name, cites=rules[source_of(row, *fields)].id, **effect)


def _raising(stats: Iterable[Stat], amount: int) -> Iterator[dict[str, Any]]:
    for stat in stats:
        for selector, when in _CHANGED_BY.get(stat, {stat.value: ""}).items():
            yield {"change": selector, "add": amount, "when": when}


def _perk(row: Perk) -> Iterator[Written]:
    yield from ((("raises", "amount"), effect) for effect in _raising(row.raises, row.amount))
    yield from ((("trait", "proficiency"), effect) for effect in _TRAITS.get(row.trait, ()))


def _condition(row: ConditionEffect) -> Iterator[Written]:
    yield from ((("changes", "amount"), effect) for effect in _raising(row.changes, row.amount))
    if row.stops_moving:
        yield ("stops_moving",), {"change": "speed", "at_most": 0}
    if row.stops_acting:
        yield ("stops_acting",), {"change": "actions", "at_most": 0}
    if row.damage:
        step = {"do": "damage", "what": row.damage_type or "untyped", "dice": str(read_dice(row.damage))}
        hurts = {"trigger": "turn_start", "when": "self.hit_points > 0", "roll_key": "condition"}
        yield ("damage", "damage_type"), hurts | {"steps": [step]}


def _modification(row: Modification) -> Iterator[Written]:
    for field, (selector, when) in _WEAPON_NUMBERS.items():
        if amount := getattr(row, field):
            yield (field,), {"change": selector, "add": amount, "when": when}
    steps: list[dict[str, Any]] = []
    if name := plain(row.critical_condition):
        duration = {"lasts": "turn_end", "count": row.critical_turns} if row.critical_turns else {}
        gives = {"what": name.lower()[: limits.NAME], "text": name, "duration": duration}
        steps.append({"do": "add_condition", "who": "other", **gives})
    if row.critical_push:
        steps.append({"do": "push", "who": "other", "amount": row.critical_push})
    if row.critical_act:
        steps.append({"do": "say", "text": f"Critical Effect: {plain(row.critical_act)}"})
    if steps:
        fields = ("critical_condition", "critical_turns", "critical_push", "critical_act")
        yield fields, {"trigger": "critical", "when": "using", "steps": steps}
