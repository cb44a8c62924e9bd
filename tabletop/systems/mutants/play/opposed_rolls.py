"""Opposed rolls. Both dice are one draw, so that odds fork on who wins and not on each face."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, NamedTuple, cast

from tabletop.rules import Die, Face, Randomness, Ref, Roll, Rule, Throw, Total
from tabletop.rules.lines import RollLine
from tabletop.systems.mutants.content.citations import character
from tabletop.systems.mutants.play.hero_points import Occasion, standing_answer
from tabletop.systems.mutants.play.rolls import Attempt, Reading, second_chance
from tabletop.systems.mutants.sheet.modifiers import public
from tabletop.systems.mutants.sheet.world import Play

_BASE = 100  # A pair's value is its first face times this, plus its second.
_PAIRS = {first * _BASE + second: 1 for first in range(1, 21) for second in range(1, 21)}


class _Pair:
    count = 2

    def __str__(self) -> str:
        return "two d20s, the challenger's first"

    def throw(self, rng: Randomness) -> Throw:
        first, second = rng.randint(1, 20), rng.randint(1, 20)
        return Throw(first * _BASE + second, (Face(first, 20), Face(second, 20)))

    def weights(self) -> Mapping[int, int]:
        return _PAIRS


@dataclass(frozen=True, slots=True)
class _Thrown(Generic[Reading]):
    reading: Reading
    # The face that a standing answer is about to roll against, which odds must then tell apart.
    to_beat: int
    faces: tuple[int, int] = field(compare=False)


class Opponent(NamedTuple):
    ref: Ref
    total: Total
    rule: Rule
    occasion: Occasion = "checks"


def oppose(play: Play, attempt: Attempt[Reading], opponent: Opponent) -> tuple[Reading, int | None]:
    """Returns the reading and the opponent's better die. Whoever loses may buy one re-roll."""
    world, resistance = play.world, opponent.total.value
    if attempt.forced and (force := play.command.rulings.force):
        play.roll(attempt.key, _Pair(), by=attempt.by, rule=attempt.rule, read=bool, forced={force: True})
        return attempt.forced[force], None
    defender_insists = standing_answer(world, opponent.ref, opponent.occasion) == "always"
    standing = world.sheet(attempt.by).standing
    attacker_insists = "always" in (standing.attacks, standing.checks)

    def read(pair: Roll) -> _Thrown[Reading]:
        mine, theirs = divmod(pair.natural, _BASE)
        reading = attempt.read(Roll(mine, mine + pair.total - pair.natural, theirs + resistance))
        lost = attempt.occasion(reading) is not None
        return _Thrown(
            reading, theirs * attacker_insists if lost else mine * defender_insists, (mine, theirs)
        )

    thrown = play.roll(
        attempt.key,
        _Pair(),
        by=attempt.by,
        rule=attempt.rule,
        label=attempt.label,
        modifiers=attempt.modifiers,
        read=read,
        main=attempt.main,
    )
    play.tally("rolls", 1)
    against, challenge = _show_apart(play, thrown.faces, opponent, attempt.verdict(thrown.reading))
    if attempt.occasion(thrown.reading) is not None:
        return second_chance(play, replace(attempt, against=against), thrown.reading), thrown.faces[1]
    shown = len(play.lines)
    reading = _answer_back(play, attempt, opponent, thrown, challenge)
    improved = (line.total - resistance for line in play.lines[shown:] if isinstance(line, RollLine))
    return reading, max((thrown.faces[1], *improved))


def _show_apart(play: Play, faces: tuple[int, int], opponent: Opponent, verdict: str) -> tuple[Total, Total]:
    """Redraws the pair's line as the two rolls it stands for. Returns the opponent's sum and the other."""
    pair = cast(RollLine, play.lines.pop())
    mine, theirs = (Throw(face, (Face(face, 20),)) for face in faces)
    label, modifiers = opponent.total.label, opponent.total.modifiers
    against = Total(label, (public(theirs.value, opponent.rule, "Die"), *modifiers), opponent.ref)
    challenge = Total(pair.label, (public(mine.value, pair.rule, "Die"), *pair.modifiers), pair.by)
    play.lines += [
        RollLine(
            f"{label} roll",
            opponent.rule,
            opponent.ref,
            "d20",
            theirs,
            modifiers,
            False,
            against.value,
            None,
            "",
        ),
        replace(pair, dice="d20", throw=mine, total=challenge.value, against=against, verdict=verdict),
    ]
    return against, challenge


@dataclass(frozen=True, slots=True)
class _Reversed(Generic[Reading]):
    """A reading as the opponent ranks it."""

    reading: Reading

    def __lt__(self, other: "_Reversed[Reading]") -> bool:
        return other.reading < self.reading


def _answer_back(
    play: Play, attempt: Attempt[Reading], opponent: Opponent, thrown: _Thrown[Reading], challenge: Total
) -> Reading:
    answer: Attempt[_Reversed[Reading]] = Attempt(
        f"{attempt.key}.opposed",
        opponent.ref,
        opponent.rule,
        f"{opponent.total.label} roll",
        opponent.total.modifiers,
        read=lambda die: _Reversed(attempt.read(Roll(thrown.faces[0], die.target, die.total))),
        verdict=lambda mine: "Holds" if attempt.occasion(mine.reading) else "Beaten",
        occasion=lambda mine: opponent.occasion,
        against=challenge,
        setback=f"loses the {opponent.total.label} roll",
        rival=attempt.by,
    )
    return second_chance(play, answer, _Reversed(thrown.reading)).reading


def opposed_check(
    play: Play, ref: Ref, total: Total, opponent: Opponent, rule: Rule, *, main: bool = True
) -> bool:
    """Whether `ref` wins."""
    edge = total.value + (play.command.rulings.bonus if main else 0) - opponent.total.value

    def read(die: Roll) -> int:
        lead = die.margin or edge
        return (lead > 0) - (lead < 0)

    verdicts: Callable[[int], str] = {1: "Wins", 0: "Tie", -1: "Loses"}.__getitem__
    attempt: Attempt[int] = Attempt(
        "contest",
        ref,
        rule,
        total.label,
        total.modifiers,
        read=read,
        verdict=verdicts,
        occasion=lambda result: "checks" if result < 0 else None,
        setback=f"loses the {total.label} check",
        rival=opponent.ref,
        main=main,
        forced={"hit": 1, "miss": -1} if main else None,
    )
    result, _ = oppose(play, attempt, opponent)
    if result:
        return result > 0
    # Equal bonuses rolling again is an even chance, so one coin settles it.
    return play.roll(
        "tie",
        Die(2),
        by=ref,
        rule=character.OPPOSED,
        label="Tie-break",
        read=lambda coin: coin.natural == 2,
        verdict=lambda won: "Wins" if won else "Loses",
    )
