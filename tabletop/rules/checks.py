"""Checks: rolls that can fail, be rolled again, and be opposed by another character's roll."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

from tabletop.rules.dice import Die, Randomness, Throw, Twice
from tabletop.rules.explain import Audience, Modifier, Ref, Rule, Total, sum_of
from tabletop.rules.lines import RollLine
from tabletop.rules.play import Play, Roll


class Ranked(Protocol):
    """A reading that can be compared with another. The higher suits the roller."""

    def __lt__(self, other: Any, /) -> bool: ...

    def __hash__(self) -> int: ...


Reading = TypeVar("Reading", bound=Ranked)


class Boost(NamedTuple):
    """A bonus that a re-roll gets when its dice show `up_to` or less."""

    up_to: int
    modifier: Modifier
    natural: bool = False  # Whether the raised number is a natural roll. If not, `Roll.natural` is 0.


class Reroll(NamedTuple, Generic[Reading]):
    """A game's terms for rolling a failure again. The better of the two rolls stands."""

    rule: Rule
    # Given the check's key and the failed reading: asks, pays, and returns whether to roll.
    buy: Callable[[str, Reading], bool]
    # True if `buy` will agree without asking. The odds of an opposed roll need to know beforehand.
    automatic: bool = False
    boost: Boost | None = None


class Check(NamedTuple, Generic[Reading]):
    """A roll whose readings are ranked. The fields that `Play.roll` also has mean the same."""

    key: str
    dice: Die | Twice
    by: Ref
    rule: Rule
    label: str
    modifiers: tuple[Modifier, ...]
    read: Callable[[Roll], Reading]
    verdict: Callable[[Reading], str]
    failed: Callable[[Reading], bool]
    against: Total | None = None
    reroll: Reroll[Reading] | None = None
    main: bool = False
    forced: Mapping[str, Reading] | None = None


class Opponent(NamedTuple):
    """The other side of an opposed roll. It throws the challenger's dice, once, unless given its own."""

    ref: Ref
    total: Total
    rule: Rule
    reroll: Reroll[Any] | None = None
    dice: Die | Twice | None = None


class Opposed(NamedTuple, Generic[Reading]):
    """The result of an opposed roll."""

    reading: Reading
    # The opponent's better throw, or None if the GM forced the result. Odds do not fork on it.
    opposing_throw: int | None


def roll_check(play: Play, check: Check[Reading]) -> Reading:
    """Roll a check, with its re-roll if it fails."""
    reading = play.roll(
        check.key,
        check.dice,
        by=check.by,
        rule=check.rule,
        label=check.label,
        modifiers=check.modifiers,
        against=check.against,
        read=check.read,
        verdict=check.verdict,
        main=check.main,
        forced=check.forced,
    )
    if (check.forced and play.command.rulings.force) or not check.failed(reading):
        return reading
    return _reroll(play, check, reading, worse=lambda one, other: one < other)[0]


def roll_opposed(play: Play, check: Check[Reading], opponent: Opponent) -> Opposed[Reading]:
    """Roll a check whose target is the opponent's roll. Whoever loses may re-roll, once.

    Both throws are one draw, so that odds fork on who wins and not on each face.
    """
    if check.forced and play.command.rulings.force:
        return Opposed(play.forced_reading(check.rule.title, check.forced), None)
    plain = cast(Die, check.dice.dice) if isinstance(check.dice, Twice) else check.dice
    opponent = opponent._replace(dice=opponent.dice or plain)
    pair, label = _Pair(check.dice, opponent.dice or plain), check.label or check.rule.title
    terms = play.roll_terms(check.modifiers, main=check.main)
    their_terms = play.roll_terms(opponent.total.modifiers)
    bonus, their_bonus = (sum(term.value for term in side) for side in (terms, their_terms))
    retries, they_retry = (bool(side.reroll and side.reroll.automatic) for side in (check, opponent))
    base = pair.base

    def read(value: int) -> tuple[Reading, int]:
        mine, theirs = divmod(value, base)
        reading = check.read(Roll(mine, mine + bonus, theirs + their_bonus))
        # A re-roll is made against the winner's throw, which odds must then tell apart.
        return reading, theirs * retries if check.failed(reading) else mine * they_retry

    throw = play.draw(check.key, pair, by=check.by, label=label, read=read)
    play.tally("rolls", 1)  # The draw counted one of the two.
    reading, (mine, theirs) = read(throw.value)[0], pair.split(throw)
    challenge = Total(label, (_as_term(mine, check.rule), *terms), check.by)
    answer = Total(opponent.total.label, (_as_term(theirs, opponent.rule), *their_terms), opponent.ref)
    check = check._replace(against=answer)
    counter = _counter(check, opponent, mine.value, challenge)
    _show(play, counter._replace(against=None), theirs, their_terms, "")
    _show(play, check, mine, terms, check.verdict(reading))
    if check.failed(reading):
        return Opposed(_reroll(play, check, reading, worse=lambda one, other: one < other)[0], theirs.value)
    reading, again = _reroll(play, counter, reading, worse=lambda one, other: other < one)
    return Opposed(reading, max(theirs.value, again))


def _counter(check: Check[Reading], opponent: Opponent, thrown: int, challenge: Total) -> Check[Reading]:
    """The opponent's roll as a check against the challenge. Its readings are still the challenger's."""
    return Check(
        f"{check.key}.opposed",
        opponent.dice or check.dice,
        opponent.ref,
        opponent.rule,
        f"{opponent.total.label} roll",
        opponent.total.modifiers,
        read=lambda roll: check.read(Roll(thrown, roll.target, roll.total)),
        verdict=lambda reading: "Holds" if check.failed(reading) else "Beaten",
        failed=lambda reading: not check.failed(reading),
        against=challenge,
        reroll=opponent.reroll,
    )


def _reroll(
    play: Play, check: Check[Reading], first: Reading, *, worse: Callable[[Reading, Reading], bool]
) -> tuple[Reading, int]:
    """Offer a re-roll if the highest throw would help. Returns the better reading, and the new throw or 0."""
    if check.reroll is None:
        return first, 0
    terms, boost = play.roll_terms(check.modifiers, main=check.main), check.reroll.boost
    bonus, target = sum_of(terms), check.against.value if check.against else 0

    def read(thrown: int) -> Reading:
        if boost is None or thrown > boost.up_to:
            return check.read(Roll(thrown, thrown + bonus, target))
        raised = thrown + boost.modifier.value
        return check.read(Roll(raised if boost.natural else 0, raised + bonus, target))

    if not worse(first, read(check.dice.highest)) or not check.reroll.buy(check.key, first):
        return first, 0
    label = f"{check.label or check.rule.title}, again"
    throw = play.draw(f"{check.key}.reroll", check.dice, by=check.by, label=label, read=read)
    second = read(throw.value)
    extra = (boost.modifier,) if boost and throw.value <= boost.up_to else ()
    _show(play, check._replace(label=label), throw, terms + extra, check.verdict(second))
    if keeps_first := worse(second, first):
        text = f"{play.world.name(check.by)} keeps the first roll."
        play.note(check.reroll.rule, text, about=check.by, audience=Audience.TABLE)
    return first if keeps_first else second, throw.value + sum(term.value for term in extra)


def _as_term(throw: Throw, rule: Rule) -> Modifier:
    return Modifier(throw.value, rule, "Die", audience=Audience.TABLE)


def _show(play: Play, check: Check[Any], throw: Throw, terms: tuple[Modifier, ...], verdict: str) -> None:
    label, dice = check.label or check.rule.title, str(check.dice)
    total = throw.value + sum(term.value for term in terms)
    line = RollLine(label, check.rule, check.by, dice, throw, terms, False, total, check.against, verdict)
    play.lines.append(line)


@dataclass(frozen=True, slots=True)
class _Pair:
    """Both throws of an opposed roll. Its value is the challenger's times `base`, plus the opponent's."""

    dice: Die | Twice
    theirs: Die | Twice

    def __str__(self) -> str:
        if self.dice != self.theirs:
            return f"{self.dice}, and then {self.theirs}"
        return f"two {self.dice}s, the challenger's first"

    @property
    def count(self) -> int:
        return self.dice.count + self.theirs.count

    @property
    def base(self) -> int:
        return int(10 ** len(str(self.theirs.highest)))

    def throw(self, rng: Randomness) -> Throw:
        first, second = self.dice.throw(rng), self.theirs.throw(rng)
        return Throw(first.value * self.base + second.value, first.faces + second.faces)

    def split(self, throw: Throw) -> tuple[Throw, Throw]:
        (first, second), each = divmod(throw.value, self.base), self.dice.count
        return Throw(first, throw.faces[:each]), Throw(second, throw.faces[each:])

    def weights(self) -> Mapping[int, int]:
        return _pair_weights(self)


@lru_cache(maxsize=16)
def _pair_weights(pair: _Pair) -> Mapping[int, int]:
    mine, theirs = pair.dice.weights().items(), pair.theirs.weights().items()
    return {first * pair.base + second: ways * others for first, ways in mine for second, others in theirs}
