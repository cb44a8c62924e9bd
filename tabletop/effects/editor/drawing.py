"""An effect as the rows of the editor's form."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from tabletop.effects.editor import phrases
from tabletop.effects.editor.reading import ONLY, SUBTRACT
from tabletop.rules import Effect
from tabletop.rules.effects.book import OPERATIONS
from tabletop.rules.effects.language import Language
from tabletop.rules.effects.problems import ANSWERS
from tabletop.rules.effects.schema import Action, Do, EffectStep

BLANK = "__row__"  # The prefix of a row that the page's script copies.
Row = dict[str, Any]


class Drawing:
    """Whatever the effect does not use starts with values that make a sound rule."""

    def __init__(self, effect: Effect, language: Language) -> None:
        self.effect, self.language, self.words = effect, language, language.vocabulary
        self.prefixes = (f"r{number}" for number in count(1))

    def context(self) -> dict[str, Any]:
        effect, clauses = self.effect, phrases.clauses_of(self.effect.when, self.language)
        harm = next((kind.key for kind in self.words.damage), "")
        first_step = EffectStep(do=Do.DAMAGE, what=harm, amount="1") if harm else EffectStep(do=Do.SAY)
        first_change = {"how": "add", "amount": phrases.Amount(number="1")}
        is_condition = effect.carrier == "condition"
        return {
            "effect": effect,
            "key": self.language.condition_key(effect.key) if is_condition else effect.key,
            "covers": ONLY + effect.holder if effect.holder else effect.covers,
            "action": effect.action or Action(),
            "when_typed": clauses is None,
            "join": clauses.join if clauses else "and",
            "clauses": [self._clause(clause) for clause in clauses.parts] if clauses else [],
            "changes": list(self._changes()) or [self._row(**first_change)],
            "steps": self._steps(effect.steps or [first_step]),
            "blank_clause": self._clause(phrases.Clause()) | {"id": BLANK},
            "blank_change": {"id": BLANK, **first_change},
            "blank_step": self._step(first_step.model_copy(update={"amount": ""}), BLANK),
        }

    def _row(self, **values: object) -> Row:
        return {"id": next(self.prefixes), **values}

    def _clause(self, clause: phrases.Clause) -> Row:
        return self._row(
            clause=clause, **{"test" if clause.test in phrases.COMPARISONS else "truth": clause.test}
        )

    def _changes(self) -> Iterator[Row]:
        for how in OPERATIONS:
            text = getattr(self.effect, how)
            if how == "add" and (taken := phrases.subtracted(text)):
                yield self._row(how=SUBTRACT, amount=phrases.amount_of(taken, self.language))
            elif text:
                yield self._row(how=how, amount=phrases.amount_of(text, self.language))
        if self.effect.roll_twice:
            yield self._row(how=self.effect.roll_twice, amount=phrases.Amount())

    def _steps(self, steps: Sequence[EffectStep]) -> list[Row]:
        return [self._step(step, next(self.prefixes)) for step in steps]

    def _step(self, step: EffectStep, prefix: str) -> Row:
        forks = [(Do.CHECK, key, label) for key, label in self.words.degrees]
        forks += [(Do.ASK, answer, f"a {answer}") for answer in ANSWERS]
        about_a_condition = step.do in (Do.ADD_CONDITION, Do.END_CONDITION)
        return self._row(
            id=prefix,
            step=step,
            ranked=bool(step.amount or step.dice or step.duration.fades),
            what={"condition": self.language.condition_key(step.what)}
            if about_a_condition
            else {step.do.value: step.what},
            amount=phrases.amount_of(step.amount, self.language),
            difficulty=phrases.amount_of(step.duration.difficulty, self.language),
            branches=[
                {
                    "of": do,
                    "list": f"{prefix}.on.{key}",
                    "label": label,
                    "steps": self._steps(step.branches.get(key, ())),
                }
                for do, key, label in forks
            ],
        )
