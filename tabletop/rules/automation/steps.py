"""Runs the steps of a trigger or an action."""

from collections.abc import Sequence

from tabletop.rules.automation import durations
from tabletop.rules.automation.books import Held, language_for
from tabletop.rules.automation.facts import Facts
from tabletop.rules.dice import parse_die
from tabletop.rules.effects import limits
from tabletop.rules.effects.formulas import FormulaError, parse
from tabletop.rules.effects.schema import CAMPAIGN, CONDITION, Do, EffectStep
from tabletop.rules.explain import EFFECT_LIMITS, UNSEEN_CAUSE, Audience, Ref
from tabletop.rules.play import Play
from tabletop.rules.schema import get_path


class _Unknown(Exception):
    """A step needs an opponent or a distance, and there is none."""


class Script:
    """One effect's steps, run for one character. Each step reads the world as the last one left it."""

    def __init__(self, play: Play, held: Held, facts: Facts) -> None:
        self.play, self.held, self.facts = play, held, facts
        self.effect, self.vocabulary = held.compiled.effect, play.world.ruleset.effect_vocabulary
        # Everyone reads what the steps do, so a secret rule must not be what those lines cite.
        self.rule = UNSEEN_CAUSE if self.effect.secret else held.compiled.rule

    def applies(self) -> bool:
        when = self.held.compiled.when
        if not self.facts.is_ticked(self.held):
            return False
        self.facts.world = self.play.world
        values = self.facts.for_effect(self.held, when.names if when else ())
        try:
            return values is not None and (when is None or bool(when.value(values)))
        except FormulaError as error:
            self._skip(str(error))
            return False

    def announce(self) -> None:
        known = self.effect.public or self.effect.carrier in (CAMPAIGN, CONDITION)
        audience = Audience.GM if self.effect.secret else Audience.TABLE if known else Audience.OWNER
        bearer = self.held.bearer
        text = f"{self.play.world.name(bearer)}: {self.effect.name}."
        self.play.note(self.held.compiled.rule, text, about=bearer, audience=audience)

    def run(self, steps: Sequence[EffectStep]) -> None:
        for step in steps:
            self.play.steps_taken += 1
            if self.play.steps_taken > limits.STEPS_A_COMMAND:
                self.play.note_once(EFFECT_LIMITS, f"Rules stopped after {limits.STEPS_A_COMMAND} steps.")
                return
            try:
                branch = self._step(step)
            except FormulaError as error:
                self._skip(str(error))
            except _Unknown:
                self._skip("It needs an opponent or a distance, and there is none.")
            else:
                self.run(step.branches.get(branch) or step.branches.get(branch.partition("_")[0], ()))

    def _skip(self, reason: str) -> None:
        self.play.note_once(self.held.compiled.rule, f"Part of {self.effect.name} was skipped. {reason}")

    def _step(self, step: EffectStep) -> str:
        """Returns the branch to follow."""
        play, rule, words = self.play, self.rule, self.vocabulary
        who, opposite = (self.facts.ref, self.facts.other)[:: 1 if step.who == "self" else -1]
        if who is None:
            raise _Unknown
        amount = self._amount(step, who)
        match step.do:
            case Do.CHECK:
                return next(one for one in words.checks if one.key == step.what).roll(play, who, amount, rule)
            case Do.ASK:
                asked = None if step.what == "gm" or self.effect.secret else who
                prompt = f"{play.world.name(who)}: {step.text}"
                agreed = play.confirm(
                    "effect.ask", asked, prompt, yes="Yes", no="No", default=True, rule=rule
                )
                return "yes" if agreed else "no"
            case Do.DAMAGE | Do.HEAL if amount > 0:
                kinds = words.damage if step.do is Do.DAMAGE else words.healing
                next(kind for kind in kinds if kind.key == step.what).run(play, who, amount, rule, opposite)
            case Do.ADD_CONDITION:
                self._give(step, who, amount)
            case Do.END_CONDITION:
                kind = self._condition(step.what).casefold()
                durations.end_where(
                    play, lambda ref, held: (ref, held.kind.casefold()) == (who, kind), rule=rule
                )
            case Do.RESOURCE:
                resource = next(one for one in words.resources if one.path == step.what)
                now = get_path(play.world.sheet(who), resource.path)
                most = max(now, resource.most(play.world, who))
                value = max(min(now, resource.least), min(now + amount, most))
                play.set(who, resource.path, value, rule=rule, label=resource.label)
            case Do.PUSH | Do.PULL | Do.TELEPORT:
                self._move(step.do, who, opposite, max(0, amount))
            case Do.SUMMON:
                play.summon(step.what, by=who, rule=rule)
            case Do.SAY:
                audience = Audience.GM if self.effect.secret else Audience.TABLE
                play.note(self.held.compiled.rule, step.text, about=who, audience=audience)
        return ""

    def _amount(self, step: EffectStep, who: Ref) -> int:
        amount = self._whole(step.amount) if step.amount else 0
        if not step.dice:
            return amount
        return amount + self.play.roll(
            self.effect.roll_key or "effect.dice",
            parse_die(step.dice),
            by=who,
            rule=self.rule,
            label="" if self.effect.secret else self.effect.name,
            read=lambda roll: roll.total,
        )

    def _whole(self, text: str) -> int:
        formula, self.facts.world = parse(text), self.play.world
        if (values := self.facts.for_effect(self.held, formula.names)) is None:
            raise _Unknown
        return formula.whole(values)

    def _condition(self, words: str) -> str:
        return language_for(self.play.world.ruleset).condition_key(words)

    def _give(self, step: EffectStep, who: Ref, amount: int) -> None:
        ranked, duration = bool(step.amount or step.dice), step.duration
        if ranked and amount < 1:
            return
        durations.give_condition(
            self.play,
            who,
            self._condition(step.what),
            duration,
            rule=self.rule,
            source=self.held.bearer,
            rank=amount if ranked else None,
            label=step.text,
            difficulty=self._whole(duration.difficulty) if duration.difficulty else 0,
        )

    def _move(self, how: Do, who: Ref, opposite: Ref | None, distance: int) -> None:
        play, unit = self.play, self.play.world.ruleset.unit
        if opposite is None or opposite == who:
            raise _Unknown
        if how is Do.PUSH:
            stopped = play.push(who, opposite, distance) is not None
            news = "is pushed into a wall" if stopped else f"is pushed {distance} {unit}"
        elif how is Do.PULL:
            gap = play.distance(who, opposite)
            play.approach(
                who,
                opposite,
                distance if gap is None else max(0, min(distance, gap - play.world.ruleset.cell)),
            )
            news = f"is pulled {distance} {unit}"
        else:
            play.teleport(who, opposite)
            news = f"is teleported next to {play.world.name(opposite)}"
        play.note(self.rule, f"{play.world.name(who)} {news}.", about=who, audience=Audience.TABLE)
