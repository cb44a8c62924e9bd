"""Effects that are ready to run: parsed, given their citations, and filed by carrier."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tabletop.rules.effects.formulas import Formula, parse
from tabletop.rules.effects.schema import CONDITION, Do, Effect, walk
from tabletop.rules.explain import Rule

HOUSE_PREFIX = "house."  # A written rule is cited as this and its id.
OPERATIONS = ("add", "multiply", "at_least", "at_most")  # In the order that they apply.


class Compiled(NamedTuple):
    effect: Effect
    rule: Rule
    when: Formula | None
    operations: tuple[tuple[str, Formula], ...]
    names: tuple[str, ...]  # All that `when` and the operations read.
    shipped: bool

    @classmethod
    def of(cls, effect: Effect, rule: Rule, *, shipped: bool = False) -> "Compiled":
        when = parse(effect.when) if effect.when else None
        operations = tuple((name, parse(text)) for name in OPERATIONS if (text := getattr(effect, name)))
        names = {*(when.names if when else ()), *(name for _, value in operations for name in value.names)}
        return cls(effect, rule, when, operations, tuple(sorted(names)), shipped)


class EffectBook:
    """A campaign's effects, or a game's own. Make one with `automation.books.compile_book`."""

    def __init__(self, compiled: Iterable[Compiled] = (), broken: Sequence[tuple[Effect, str]] = ()) -> None:
        self.compiled = tuple(compiled)
        self.broken = tuple(broken)  # Those that no longer fit the game, each with the reason.
        self.auras = tuple(one for one in self.compiled if one.effect.aura)
        self.unknown_bearers: frozenset[str] = frozenset()  # Their auras do not count, nor the game's own.
        self.exact_keys = False  # A condition must be spelt as its key, and not only alike.
        self.triggers = frozenset(one.effect.trigger for one in self.compiled if one.effect.trigger)
        self.carriers = frozenset(one.effect.carrier for one in self.compiled)
        self.rules = {one.rule.id: one.rule for one in self.compiled}
        self._by_carrier: dict[tuple[str, str], list[Compiled]] = {}
        for one in self.compiled:
            self._by_carrier.setdefault((one.effect.carrier, one.effect.key.casefold()), []).append(one)

    def __bool__(self) -> bool:
        return bool(self.compiled)

    def on(self, kind: str, key: str = "") -> Sequence[Compiled]:
        return self._by_carrier.get((kind, key.casefold()), ())

    def without_auras_of(self, refs: Iterable[str]) -> "EffectBook":
        """For odds that are shown to someone who may not know what these characters carry."""
        book = copy.copy(self)
        book.unknown_bearers = frozenset(refs)
        return book

    def without_secrets(self) -> "EffectBook":
        public = [one for one in self.compiled if not one.effect.secret]
        return self if len(public) == len(self.compiled) and not self.broken else EffectBook(public)


NO_EFFECTS = EffectBook()


def conditions_named(effects: Iterable[Effect]) -> Iterator[str]:
    """A condition exists once a rule is written on it, or a step gives it."""
    for effect in effects:
        if effect.carrier == CONDITION:
            yield effect.key
        yield from (step.what for _, step in walk(effect.steps) if step.do is Do.ADD_CONDITION)
