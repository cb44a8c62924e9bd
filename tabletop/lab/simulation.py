"""Plays an encounter many times through the real rules. It uses no database, and runs in `workers`."""

import math
import os
import pickle
import random
import signal
import sys
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from django.utils.functional import cached_property

from tabletop.lab.tactics import Tactic, tactic
from tabletop.rules import Command, Kind, Offer, Ref, Refusal, Same, Targets, World
from tabletop.rules.dice import Dice, Throw
from tabletop.rules.play import OVER_ALLOWANCE
from tabletop.rules.runner import drive
from tabletop.rules.tape import Driver, Question, Tape

FIGHTS = 1000
MOST_ROUNDS = 30
Z_95 = 1.96

ATTACKED, DREW = "attacked", "drew"
END_TURN = Command(action="table.end_turn")


class Unable(Refusal):
    """The combatant has no action left, so no other attack is worth trying."""


class _WithinTheRules(Driver):
    """It never pauses and has no map, so it keeps nothing for a replay, and serves a whole fight."""

    def draw(self, key: str, dice: Dice, read: Callable[[int], Hashable]) -> Throw:
        return dice.throw(self.rng)

    def measure(self, what: str, *refs: Ref) -> None:
        return None

    def answer(self, question: Question) -> str:
        if question.key == OVER_ALLOWANCE:
            raise Unable
        return question.default


@lru_cache(maxsize=1024)
def _command(offer: Same[Offer], ref: Ref, target: Ref) -> Command:
    return offer.value.command(ref, [target])


class Brawl:
    """One fight. Everyone makes their first attack that the rules allow, at a random foe who still stands."""

    def __init__(self, world: World, rng: random.Random, tactics: dict[Ref, Tactic], down: set[Ref]) -> None:
        self.world, self.rng, self.tactics = world, rng, tactics
        self.driver = _WithinTheRules(Tape(), rng)
        self.to_draw = {ref: plan.draw for ref, plan in tactics.items() if plan.draw}
        self.used: Counter[tuple[str, Ref, str]] = Counter()
        self.fallen: set[Ref] = set()
        self.down = down
        self.standing = self._sides()

    def play(self) -> Counter[str]:
        self._run(Command(action="table.begin"))
        rounds = 1
        while (fight := self.world.fight) and fight.round <= MOST_ROUNDS and not self._decided():
            rounds = max(1, fight.round)
            for ref in fight.acting:
                if ref not in self.down and not fight.sits_out(ref) and not self._decided():
                    self._take_turn(ref)
            if not self._decided():
                self._run(END_TURN)
        won = bool(self.standing[True]) and not self.standing[False]
        counts = Counter(
            fights=1, wins=int(won), draws=int(not self._decided()), rounds=rounds, squares=rounds**2
        )
        used = {use_key(self.world, what, ref) + label: n for (what, ref, label), n in self.used.items()}
        return counts + Counter(self.fallen) + Counter(used)

    def _take_turn(self, ref: Ref) -> None:
        target = self.rng.choice(self.standing[not self.world.actors[ref].hero])
        if draw := self.to_draw.pop(ref, None):
            with suppress(Refusal):
                self._run(draw)
                self.used[DREW, ref, draw.label] += 1
        for offer in self._choices(ref):
            try:
                self._run(_command(Same(offer), ref, target))
            except Unable:
                return
            except Refusal:
                continue
            if offer.kind is Kind.ATTACK:
                self.used[ATTACKED, ref, offer.label] += 1
                return

    def _choices(self, ref: Ref) -> Iterator[Offer]:
        # Listing offers costs more than an attack does, so the one from the start is tried first.
        if favourite := self.tactics[ref].attack:
            yield favourite
        offers = list(self.world.ruleset.offers(self.world, ref))
        yield from (o for o in offers if o.urgent and o.kind is Kind.GEAR and o.targets is Targets.NONE)
        yield from (offer for offer in offers if offer.kind is Kind.ATTACK)

    def _run(self, command: Command) -> None:
        before = self.world.actors
        world = self.world = drive(self.world, command, self.driver).world
        for ref, actor in world.actors.items():
            if actor is not before[ref] and world.ruleset.is_down(world, ref) != (ref in self.down):
                self.down = self.down ^ {ref}
                self.standing = self._sides()
        self.fallen |= self.down

    def _sides(self) -> dict[bool, list[Ref]]:
        """Those who still stand, by whether they are heroes."""
        up = [actor for actor in self.world.actors.values() if actor.ref not in self.down]
        return {hero: [actor.ref for actor in up if actor.hero == hero] for hero in (True, False)}

    def _decided(self) -> bool:
        return not (self.standing[True] and self.standing[False])


@dataclass(frozen=True)
class Series:
    """Fight n of a seed is always the same fight, so how the work is shared out changes nothing."""

    worlds: Sequence[World]  # One for each set of rules, lined up but not begun.
    seed: int

    @cached_property
    def _starts(self) -> list[tuple[World, dict[Ref, Tactic], set[Ref]]]:
        return [
            (world, {ref: tactic(world, ref) for ref in world.actors}, _already_down(world))
            for world in self.worlds
        ]

    def fight(self, number: int) -> list[Counter[str]]:
        """Its tally under each set of rules."""
        return [
            Brawl(replace(world), random.Random(f"{self.seed} {number}"), tactics, down).play()
            for world, tactics, down in self._starts
        ]


class Order(NamedTuple):
    """What the server asks of a worker."""

    number: int
    series: Series | None  # None for the same as before.


def use_key(world: World, what: str, ref: Ref) -> str:
    """How the tally of an action starts; its label follows. It is short, since tallies travel in a URL."""
    return f"{what} {list(world.actors).index(ref)} "


def _already_down(world: World) -> set[Ref]:
    return {ref for ref in world.actors if world.ruleset.is_down(world, ref)}


class Estimate(NamedTuple):
    """With its 95% confidence interval."""

    value: float
    low: float
    high: float


def chance(tally: Counter[str], key: str) -> Estimate:
    """Wilson's interval, which behaves near 0 and 1."""
    fights = tally["fights"]
    seen, pull = tally[key] / fights, Z_95**2 / fights
    centre = (seen + pull / 2) / (1 + pull)
    reach = Z_95 * math.sqrt(seen * (1 - seen) / fights + pull / (4 * fights)) / (1 + pull)
    return Estimate(seen, min(seen, max(0, centre - reach)), max(seen, min(1, centre + reach)))


def mean_rounds(tally: Counter[str]) -> Estimate:
    fights = tally["fights"]
    mean = tally["rounds"] / fights
    variance = max(0, tally["squares"] - fights * mean**2) / max(1, fights - 1)
    reach = Z_95 * math.sqrt(variance / fights)
    return Estimate(mean, max(1, mean - reach), mean + reach)


def main() -> None:
    """Answers each `Order` from the server that started this process, until that stops sending them."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server.
    with suppress(AttributeError):  # Windows has no nice.
        os.nice(10)
    orders, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    series = Series((), 0)
    with suppress(EOFError, BrokenPipeError):
        while True:
            order = pickle.load(orders)
            series = order.series or series
            pickle.dump(series.fight(order.number), answers)
            answers.flush()
