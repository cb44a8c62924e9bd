"""Dice that can be thrown, and whose exact distribution is known."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Protocol

from tabletop.rules.errors import Refusal
from tabletop.rules.notation import parse, tree


class Randomness(Protocol):
    def randint(self, a: int, b: int, /) -> int: ...


class Face(NamedTuple):
    value: int
    sides: int
    # Any of: success, failure, dropped, exploded, extra (thrown for an explosion), reroll.
    marks: tuple[str, ...] = ()


class Throw(NamedTuple):
    value: int
    faces: tuple[Face, ...] = ()


class Dice(Protocol):
    """One draw. A game may bring its own kind; `str()` of it is shown on the card."""

    @property
    def count(self) -> int: ...

    def throw(self, rng: Randomness) -> Throw: ...

    def weights(self) -> Mapping[int, int]:
        """Each value with a whole number in proportion to its chance."""


@dataclass(frozen=True, slots=True)
class Die:
    """The sum of `count` dice."""

    sides: int
    count: int = 1

    def __str__(self) -> str:
        return f"{self.count if self.count != 1 else ''}d{self.sides}"

    @property
    def highest(self) -> int:
        return self.sides * self.count

    def throw(self, rng: Randomness) -> Throw:
        if self.count == 1:
            value = rng.randint(1, self.sides)
            return Throw(value, (Face(value, self.sides),))
        faces = tuple(Face(rng.randint(1, self.sides), self.sides) for _ in range(self.count))
        return Throw(sum(face.value for face in faces), faces)

    def weights(self) -> Mapping[int, int]:
        return _sum_weights(self)


d10 = Die(10)
d20 = Die(20)


@lru_cache(maxsize=256)
def parse_die(text: str) -> Die:
    """Read dice notation that names plain dice, such as `2d8`. Anything more or less is a ValueError."""
    # The parser knows only ASCII digits, and stored text may have those of any script.
    formula = parse(re.sub(r"\d", lambda digit: str(int(digit[0])), text.strip()))
    match formula.root:
        case tree.Dice(tree.Constant(int(count)), tree.Constant(int(sides)), modifiers):
            if modifiers == tree.Modifiers() and not formula.comment:
                return Die(sides, count)
    raise ValueError("Write plain dice, such as 2d8.")


@dataclass(frozen=True, slots=True)
class Pool:
    """Counts successes. A face of `again` or more is also thrown again; `rote` rerolls first failures."""

    count: int
    sides: int = 10
    success: int = 8
    again: int | None = 10
    rote: bool = False
    # Odds lump together this many successes or more. Raise it if the rule tells higher numbers apart.
    enough: int = 0

    def __post_init__(self) -> None:
        if self.again is not None and not max(self.success, 2) <= self.again:
            raise ValueError("Only a success can explode, and not every face.")

    def __str__(self) -> str:
        again = f", {self.again}-again" if self.again else ""
        return f"{self.count}d{self.sides}, {self.success}+{again}{', rote' if self.rote else ''}"

    def throw(self, rng: Randomness) -> Throw:
        # The whole handful first, then what it earns: the order in which people throw real dice.
        faces: list[Face] = []
        pending = [""] * self.count
        for origin in pending:
            value = rng.randint(1, self.sides)
            marks = [origin] if origin else []
            if value >= self.success:
                marks.append("success")
                if self.again is not None and value >= self.again:
                    marks.append("exploded")
                    pending.append("extra")
            elif self.rote and not origin:
                marks.append("dropped")
                pending.append("reroll")
            faces.append(Face(value, self.sides, tuple(marks)))
        return Throw(sum("success" in face.marks for face in faces), tuple(faces))

    def weights(self) -> Mapping[int, int]:
        return _pool_weights(self)


@dataclass(frozen=True, slots=True)
class Twice:
    """Other dice, thrown twice to keep the better or the worse."""

    dice: Dice
    better: bool

    def __str__(self) -> str:
        return f"{self.dice}, the {'better' if self.better else 'worse'} of two"

    @property
    def count(self) -> int:
        return 2 * self.dice.count

    @property
    def highest(self) -> int:
        return max(self.dice.weights())

    def throw(self, rng: Randomness) -> Throw:
        throws = (self.dice.throw(rng), self.dice.throw(rng))
        kept = (max if self.better else min)(throws, key=lambda throw: throw.value)
        faces = (
            face if throw is kept else face._replace(marks=("dropped",))
            for throw in throws
            for face in throw.faces
        )
        return Throw(kept.value, tuple(faces))

    def weights(self) -> Mapping[int, int]:
        ways, beaten = {}, 0
        for value, weight in sorted(self.dice.weights().items(), reverse=not self.better):
            ways[value] = weight * (weight + 2 * beaten)
            beaten += weight
        return ways


class TypedFaces:
    """Stands in for randomness with faces that were thrown elsewhere."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.left = list(faces)

    def randint(self, a: int, b: int, /) -> int:
        if not self.left:
            raise Refusal("That is too few dice. Type every face, with rerolled and exploded dice last.")
        face = self.left.pop(0)
        if not a <= face <= b:
            raise Refusal(f"A d{b} cannot show {face}.")
        return face


class _PrintedFaces(TypedFaces):
    """Faces as real dice print them: a d10's ten is 0, and a hundred on percentile dice is 00."""

    def randint(self, a: int, b: int, /) -> int:
        if b in (10, 100) and self.left[:1] == [0]:
            self.left[0] = b
        return super().randint(a, b)


def throw_typed(dice: Dice, text: str) -> Throw:
    words = text.replace(",", " ").split()
    if not all(word.isdecimal() and len(word) < 6 for word in words):
        raise Refusal("Type the faces as numbers with spaces between them, such as 8 10 3.")
    faces = _PrintedFaces(map(int, words))
    throw = dice.throw(faces)
    if faces.left:
        raise Refusal(f"That is {len(faces.left)} more than {dice} needs.")
    return throw


def _convolve(left: list[int], right: list[int], length: int) -> list[int]:
    product = [0] * min(length, len(left) + len(right) - 1)
    for i, a in enumerate(left):
        for j, b in enumerate(right[: length - i]):
            product[i + j] += a * b
    return product


def _power(series: list[int], exponent: int, length: int) -> list[int]:
    result = [1]
    for bit in f"{exponent:b}":
        result = _convolve(result, result, length)
        if bit == "1":
            result = _convolve(result, series, length)
    return result


@lru_cache(maxsize=256)
def _sum_weights(dice: Die) -> Mapping[int, int]:
    ways = _power([1] * dice.sides, dice.count, dice.sides * dice.count + 1)
    return dict(enumerate(ways, start=dice.count))


@lru_cache(maxsize=256)
def _pool_weights(pool: Pool) -> Mapping[int, int]:
    sides, failing = pool.sides, pool.success - 1
    exploding = max(0, sides + 1 - pool.again) if pool.again else 0
    plain = sides - failing - exploding
    enough = max(pool.enough, 30, 2 * pool.count + 10)
    # One die gives k successes with chance die[k] / sides ** (k + scale), which keeps the integers small.
    die = _convolve([failing, plain * sides], [exploding**k for k in range(enough)], enough)
    scale = 1
    if pool.rote:
        die = [(sides + failing) * ways for ways in die]
        die[0] -= failing * sides
        scale = 2
    ways = _power(die, pool.count, enough)
    weights = {k: count * sides ** (enough - k) for k, count in enumerate(ways)}
    weights[enough] = sides ** (enough + scale * pool.count) - sum(weights.values())
    return {successes: weight for successes, weight in weights.items() if weight}
