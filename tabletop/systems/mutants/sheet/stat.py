"""A character's number on its way to the effects. Every roll and total of this game is one."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from tabletop.rules import (
    Changes,
    Die,
    Modifier,
    Ref,
    Total,
    Twice,
    changeable,
    changes,
    d20,
    steady,
)
from tabletop.systems.mutants.content.feats import called_on
from tabletop.systems.mutants.content.library import POWERS
from tabletop.systems.mutants.sheet.modifiers import bonus
from tabletop.systems.mutants.sheet.powers import RANK_MEMOS
from tabletop.systems.mutants.sheet.vocabulary import ABILITIES, Effect
from tabletop.systems.mutants.sheet.world import Play, World

JINXED = "jinxed"  # A condition: the next d20 is the worse of two.

Arguments = ParamSpec("Arguments")
Function = TypeVar("Function", bound=Callable[..., Any])


class Stat(NamedTuple):
    """The game's own terms, with what effects need to know. Changes come last, when it is read."""

    world: World
    ref: Ref
    own: Total
    selectors: tuple[str, ...]
    facts: Mapping[str, bool] = {}
    using: tuple[str, ...] = ()
    other: Ref | None = None

    @property
    def total(self) -> Total:
        """As a sheet shows it, with no action under way."""
        return self._changes(None).apply(self.own) if self.is_changeable else self.own

    @property
    def value(self) -> int:
        return self.total.value

    @property
    def is_changeable(self) -> bool:
        """Whether any effect names it."""
        return not changeable(self.world, self.ref).isdisjoint(self.selectors)

    def in_play(self, play: Play) -> Total:
        return self._changes(play).apply(self.own) if self._may_change_in(play) else self.own

    def to_roll(self, play: Play) -> tuple[Total, Die | Twice]:
        dice: Die | Twice
        total, dice = self.own, d20
        if self._may_change_in(play):
            changed = self._changes(play)
            total, dice = changed.apply(total), changed.dice(d20)
        if JINXED in play.world.conditions(self.ref) and self._is_rolled:
            play.remove_condition(self.ref, JINXED, rule=POWERS[Effect.LUCK_CONTROL].rule, quiet=True)
            dice = d20 if isinstance(dice, Twice) and dice.better else Twice(d20, better=False)
        return total, dice

    @property
    def _is_rolled(self) -> bool:
        return "defense" not in self.selectors or "defense_roll" in self.selectors

    def plus(self, *terms: Modifier) -> "Stat":
        return Stat(self.world, self.ref, self.own.plus(*terms), *self[3:]) if terms else self

    def against(self, other: Ref | None, facts: Mapping[str, bool] | None = None) -> "Stat":
        known = {**self.facts, **facts} if facts else self.facts
        return Stat(self.world, self.ref, self.own, self.selectors, known, self.using, other)

    def also(self, selector: str) -> "Stat":
        return self._replace(selectors=(*self.selectors, selector))

    def _may_change_in(self, play: Play) -> bool:
        """The GM's ruling on damage comes with no effect to name it."""
        return self.is_changeable or ("damage" in self.selectors and bool(play.command.rulings.damage))

    def _changes(self, play: Play | None) -> Changes:
        world, ref, _, selectors, facts, using, other = self
        if play and ref == play.command.actor:
            using = (*using, *called_on(play.command.options))
        return changes(world, ref, *selectors, play=play, other=other, using=using, carried=(), **facts)


Finder = Callable[Concatenate[World, Arguments], Stat]


def stat(world: World, ref: Ref, selector: str, label: str, *terms: Modifier) -> Stat:
    """A bonus with one selector."""
    return Stat(world, ref, bonus(label, ref, *terms), (selector,))


def amount(world: World, ref: Ref, selector: str, label: str, *terms: Modifier) -> Stat:
    """A number that is shown with no sign."""
    return Stat(world, ref, Total(label, terms, ref), (selector,))


def best_of(*stats: Stat) -> Stat:
    return max(stats, key=lambda each: each.value)


def steady_trait(*selectors: str) -> Callable[[Function], Function]:
    """`steady`, for a number that may rest on abilities and powers as well as on these selectors."""
    return steady(*selectors, "ability", *ABILITIES, memos=RANK_MEMOS)


def steady_stat(*selectors: str) -> Callable[[Finder[Arguments]], Finder[Arguments]]:
    """A result serves other worlds too, so it is kept without its own."""

    def decorate(function: Finder[Arguments]) -> Finder[Arguments]:
        @steady_trait(*selectors)
        def parts(world: World, *args: Any, **named: Any) -> tuple[Any, ...]:
            return function(world, *args, **named)[1:]

        @wraps(function)
        def cached(world: World, /, *args: Arguments.args, **named: Arguments.kwargs) -> Stat:
            return Stat._make((world, *parts(world, *args, **named)))

        return cached

    return decorate
