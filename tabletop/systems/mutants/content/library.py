"""The library of powers and their modifiers, read once from its data files."""

import json
import re
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, Literal

from tabletop.rules import Rule, Schema, packaged_effects, slug
from tabletop.systems.mutants.content.citations import BOOK
from tabletop.systems.mutants.sheet.vocabulary import Action, Duration, Effect, Range, Shape, Trait

CONTENT = "tabletop.systems.mutants.content"
CITED_AS = "library."  # The start of the id of each entry's rule.

# How sure an entry's facts are. The last two are shown as assumed.
Source = Literal["confirmed", "ultimate_power", "unconfirmed", "doubtful"]
ModifierKind = Literal["extra", "flaw", "feat", "drawback"]


class Scope(Schema):
    """One of the forms of a power, which may differ in price."""

    key: str
    label: str
    cost: int
    words: tuple[str, ...] = ()  # Patterns for the other ways that a stat block may say it.
    by_gm: str = ""


class Figure(Schema):
    """The number that a rank stands for, such as a speed."""

    text: str  # With {} for the number.
    scale: Literal["values", "distances", "ranks"] = "values"
    step: int = 0  # How far up its scale rank 0 is.
    times: int = 1


class Entry(Schema):
    name: str
    source: Source
    line: str

    @property
    def assumed(self) -> bool:
        return self.source in ("unconfirmed", "doubtful")

    @property
    def rule(self) -> Rule:
        return BOOK[self.rule_id]

    @property
    def rule_id(self) -> str:
        return f"{CITED_AS}{'power' if isinstance(self, PowerEntry) else 'modifier'}.{slug(self.name)}"


class PowerEntry(Entry):
    effect: Effect
    cost: int = 0  # A rank, unless it has scopes.
    scopes: tuple[Scope, ...] = ()  # The first is the default.
    flat: bool = False  # The cost is paid once, whatever the rank.
    action: Action
    range: Literal["personal", "touch", "ranged", "perception", "extended"]
    duration: Duration
    lasting: bool = False
    saves: tuple[Trait, ...] = ()
    attack: bool = False  # It is offered and rolled as an attack.
    area: Shape | None = None  # One that its price includes.
    contest: str = ""  # What its power check is rolled against, if it has no DC.
    includes: dict[Effect, int] = {}  # A rank of each of these for so many of its own.
    acts_as: Effect | None = None  # The more general power whose rules it follows.
    descriptors: tuple[str, ...] = ()
    figure: Figure | None = None
    starts_off: bool = False  # It changes its owner so much that the library adds it switched off.
    taken_for: str = ""  # What to ask for under "For", if the rules read that.
    examples: tuple[str, ...] = ()  # Of answers.
    by_gm: str = ""  # What is left to the GM, of a power that is otherwise automated.

    @property
    def example(self) -> str:
        return f"Such as: {self.examples[0]}" if self.examples else ""

    @property
    def does(self) -> Effect:
        return self.acts_as or self.effect

    @property
    def aimed_range(self) -> Range | None:
        """None for a power that is not pointed at anything."""
        return None if self.range in ("personal", "extended") else Range(self.range)

    def scope(self, key: str) -> Scope | None:
        return next((scope for scope in self.scopes if scope.key == key), next(iter(self.scopes), None))


class ModifierEntry(Entry):
    kind: ModifierKind
    cost: int  # For each rank of the power if it is an extra or flaw, or else once. Never negative.
    most: int = 1  # How many times it can be taken.
    powers: tuple[Effect, ...] = ()  # It is an option of these alone, and of those that act as them.
    suits: Literal["any", "aimed", "damage", "personal"] = "any"
    field: str = ""  # The field of `Power` that holds it, if it is not one of `Power.options`.

    @property
    def per_rank(self) -> bool:
        return self.kind in ("extra", "flaw")

    @property
    def points(self) -> int:
        return self.cost if self.kind in ("extra", "feat") else -self.cost

    def applies_to(self, effect: Effect) -> bool:
        power = POWERS[effect]
        if effect is Effect.OTHER:
            return True
        if self.powers:
            return effect in self.powers or power.does in self.powers
        return {
            "any": True,
            "aimed": power.aimed_range is not None,
            "damage": Trait.TOUGHNESS in power.saves or power.does is Effect.MENTAL_BLAST,
            "personal": power.aimed_range is None,
        }[self.suits]


def _rows(name: str) -> list[Any]:
    rows: list[Any] = json.loads(files(CONTENT).joinpath(name).read_bytes())
    return rows


def _letters(name: str) -> str:
    return re.sub(r"[^a-z]", "", name.casefold())


POWERS: Mapping[Effect, PowerEntry] = {
    entry.effect: entry for entry in map(PowerEntry.model_validate, _rows("powers.json"))
}
MODIFIERS: Mapping[str, ModifierEntry] = {
    entry.name: entry for entry in map(ModifierEntry.model_validate, _rows("power_modifiers.json"))
}
# What powers do, as the kernel's effects. The prefix keeps them off a power that is only named "Shield".
POWER_RULES = packaged_effects(CONTENT, "power_rules.json")
RULE_PREFIX = "library:"
RULE_KEYS = frozenset(rule.key.removeprefix(RULE_PREFIX) for rule in POWER_RULES)

for _entry in (*POWERS.values(), *MODIFIERS.values()):
    (BOOK.assumed if _entry.assumed else BOOK.book)(_entry.rule_id, _entry.name, _entry.line)

_POWERS_BY_NAME = {_letters(entry.name): entry for entry in POWERS.values()}
_MODIFIERS_BY_NAME = {_letters(name): entry for name, entry in MODIFIERS.items()}


def power_named(name: str) -> PowerEntry | None:
    return _POWERS_BY_NAME.get(_letters(name))


def modifier_named(name: str) -> ModifierEntry | None:
    return _MODIFIERS_BY_NAME.get(_letters(name))


def acting_as(*effects: Effect) -> tuple[Effect, ...]:
    """These powers, and those that follow their rules."""
    return tuple(key for key, entry in POWERS.items() if key in effects or entry.acts_as in effects)
