"""The questions that fit a power from the library to some points, for a stunt or a critical hit."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tabletop.rules import Choice, Ref, Rule, Text
from tabletop.systems.mutants.play.boosts import TRAIT_CHOICES
from tabletop.systems.mutants.play.powers.registry import is_automated
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import Effect, Range, Shape, Trait
from tabletop.systems.mutants.sheet.world import Play

_ON_A_TRAIT = (Effect.BOOST, Effect.DRAIN, Effect.TRANSFER, Effect.ENHANCED_TRAIT)
_DETAIL = Text("detail", "That", length=200)
# What these must name before they can do anything, with an example.
_NAMING = {
    Effect.IMMUNITY: "fire damage",
    Effect.NULLIFY: "fire",
    Effect.DEFLECT: "energy",
    Effect.SUPER_SENSES: "darkvision",
    Effect.SUPER_MOVEMENT: "wall-crawling",
}


def in_short(power: Power) -> str:
    return f"{power.title} {power.rank}" + ("" if is_automated(power.effect) else " (left to the GM)")


class Fitting(NamedTuple):
    play: Play
    key: str  # The start of each question's.
    ref: Ref
    rule: Rule
    fit: Callable[[Power], Power | None]  # A power at the rank that is allowed, if any is.

    def settled(self, power: Power, *, ranges: bool) -> Power:
        """Asks whatever the power leaves open. Each answer may change its rank."""
        scopes = {scope.label: {"scope": scope.key} for scope in power.entry.scopes}
        power = self._pick("scope", "Which form", power, scopes)
        if power.effect is Effect.DAZZLE:
            senses = {"Sight": "sight", "Hearing": "hearing", "Sight and hearing": "both"}
            power = self._pick("senses", "Which senses", power, {k: {"senses": v} for k, v in senses.items()})
        if power.effect in _ON_A_TRAIT and power.chosen_scope in ("", "one", "group"):
            traits = {label: {"trait": Trait(value)} for value, label in TRAIT_CHOICES}
            power = self._pick("trait", "Which trait", power, traits)
        if ranges and power.entry.attack:
            own = power.entry.aimed_range
            reaches: dict[str, dict[str, Any]] = {
                each.label: {"range": None if each is own else each}
                for each in sorted(Range, key=lambda each: each is not own)
            }
            power = self._pick("range", "What range", power, reaches | {"A burst": {"area": Shape.BURST}})
        if power.effect in _NAMING and power.chosen_scope not in ("all", "ranged", "mental"):
            prompt = f"What is {power.title} for?"
            typed = self.play.ask_text(
                f"{self.key}.detail", self.ref, prompt, rule=self.rule, suggestion=_NAMING[power.effect]
            )
            power = power.model_copy(update={"detail": _DETAIL.read(typed) or _NAMING[power.effect]})
        return power

    def _pick(self, key: str, question: str, power: Power, forms: Mapping[str, Mapping[str, Any]]) -> Power:
        fitted = ((label, self.fit(power.model_copy(update=form))) for label, form in forms.items())
        able = {label: each for label, each in fitted if each}
        if len(able) < 2:
            return next(iter(able.values()), power)
        choices = [Choice(label, f"{label}: rank {each.rank}") for label, each in able.items()]
        prompt = f"{question} for {power.title}?"
        return able[
            self.play.ask(
                f"{self.key}.{key}",
                self.ref,
                choices,
                prompt=prompt,
                default=choices[0].value,
                rule=self.rule,
            )
        ]
