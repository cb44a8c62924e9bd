"""Minimum, maximum and mean, against figures worked out elsewhere."""

import math
from contextlib import suppress
from fractions import Fraction
from itertools import product

import icepool
import pytest
from icepool import d

from tabletop.rules.notation import parse, roll, statistics

KNOWN = {
    (1, 20, 10.5): ["d20", "1D20", "1 d 20"],
    (6, 25, 15.5): ["1d20+5", "1d20+5[Str]", "1d20+5 # attack", "1d20+5 Roll for Initiative"],
    (-2, 17, 7.5): ["1d20-3"],
    (0, 19, 9.5): ["1d20 + -1"],
    (3, 18, 10.5): ["3d6", "(1+2)d6", "3d(2*3)", "(5/2)d6", "3d6sd", "3d6cf<2", "3d6kh9", "[[1+2]]d6"],
    (8, 25, 16.5): ["2d6+1d8+5"],
    (10, 24, 17): ["(1d8+4)*2"],
    (1, 100, 50.5): ["1d100", "d%"],
    (8, 8, 8): ["5+3"],
    (3, 18, 12.244599): ["4d6kh3", "4d6k3", "4d6d1", "4d6dl1", "{4d6}kh3"],
    (1, 20, 13.825): ["2d20kh1", "2d20kh", "max(d20, d20)"],
    (1, 8, 5.229167): ["{1d6,1d8}kh1"],
    (4, 12, 8): ["2d6r1", "2d6rr1", "2d6rr<2", "2d6r"],
    (8, 12, 10): ["2d6r<3", "2d6r1r2r3", "2d6rr<=3"],
    (1, 20, 10.975): ["1d20ro1"],
    (8, 24, 14.666667): ["4d6min2"],
    (3, None, 12.6): ["3d6!", "3d6x", "3d6x>5"],
    (1, None, 6.111111): ["1d10!"],
    (1, None, 6.875): ["1d10x>=9", "1d10!>9", "1d10!9!10"],
    (5, None, 21): ["5d6!!"],
    (1, None, 4): ["1d6!p"],
    (1, 12, 4.083333): ["1d6xo", "1d6x1=6"],
    (0, 5, 2): ["5d10>7", "5d10cs>=7", "5d10 >= 7"],
    (0, 5, 1.5): ["5d10cs>7"],
    (0, 10, 6.666667): ["10d6<4"],
    (-5, 5, 2): ["5d10>6f1", "5d10cs>=6df=1"],
    (0, None, 1.666667): ["5d10!>10>8", "5d10x10cs>=8"],
    (-4, 4, 0): ["4dF"],
    (Fraction(7, 2), Fraction(7, 2), 3.5): ["7/2"],
    (-4, -4, -4): ["floor(-7/2)"],
    (-3, -3, -3): ["round(-7/2)", "ceil(-3.5)"],
    (0, 3, 1.5): ["floor(1d6/2)", "1d4 \u2212 1"],
    (0, 0, 0): ["0d6", "0d6!", "0*1d6!", "4d6kh0", "2d6d5"],
    (1, 6, 3.5): ["+ (1d6)", "--1d6", "1d6!7"],
    (None, -1, -4.2): ["-1d6!"],
    (None, None, 0): ["1d6!-1d6!"],
    # Every 8 brings another die, so the lowest two are those of 3d7.
    (2, 14, 6.285714): ["3d8!kl2"],
    (1, 1, 1): ["ceil(1/1d6!)"],
    (1, None, 14.7): ["(1d6!)d6"],
    (1000, 10_000_000, 5_000_500): ["1000d10000"],
    (500, 3000, 1749.75): ["floor(1000d6/2)"],
}


@pytest.mark.parametrize(
    ("text", "expected"), [(text, figures) for figures, texts in KNOWN.items() for text in texts]
)
def test_known_figures(text, expected):
    found = statistics(parse(text))
    assert (found.minimum, found.maximum, found.unknown) == (*expected[:2], ())
    assert found.mean == pytest.approx(expected[2], abs=1e-6)


def exploding(sides):
    return d(sides).explode(depth=14)


def successes(die, target):
    return die.map(lambda face: int(face >= target))


ORACLE = {
    "5d8kl2": lambda: d(8).lowest(5, 2),
    "6d6dh1dl2": lambda: d(6).pool(6)[2:5].sum(),
    "4d6r1kh3": lambda: d(6).reroll([1], depth="inf").highest(4, 3),
    "4d6kh3ro<2": lambda: d(6).reroll([1, 2], depth=1).highest(4, 3),
    "4d6min2max5dl1": lambda: d(6).clip(2, 5).highest(4, 3),
    "6d10kh3>8": lambda: successes(d(10), 8).highest(6, 3),
    "4dFkh2": lambda: (d(3) - 2).highest(4, 2),
    "(1d4)d6": lambda: d(4) @ d(6),
    "2d(1d4)": lambda: d(4).map(lambda sides: 2 @ d(sides)),
    "1d6*1d6-1d4": lambda: d(6) * d(6) - d(4),
    "abs(2d6-7)": lambda: abs(2 @ d(6) - 7),
    "abs(2*1d6-7)": lambda: abs(d(6) * 2 - 7),
    "floor(4d6kh3/2)-5": lambda: d(6).highest(4, 3) // 2 - 5,
    "floor(100d20/3)": lambda: (4 @ (5 @ (5 @ d(20)))) // 3,
    "1d6/(2*1d4-5)": lambda: icepool.map(lambda a, b: Fraction(a, 2 * b - 5), d(6), d(4)),
    "{2d6+1,1d12,3d4}kl2": lambda: icepool.lowest(2 @ d(6) + 1, d(12), 3 @ d(4), keep=2),
    "{3d6+2d8+1}kh3": lambda: icepool.Pool([d(6)] * 3 + [d(8)] * 2).highest(3).sum() + 1,
    "{3d20+5}>21": lambda: 3 @ successes(d(20) + 5, 21),
    "{2d6,1d12}>7": lambda: successes(2 @ d(6), 7) + successes(d(12), 7),
    "4d6!!>5>8": lambda: 4 @ successes(d(6).explode([5, 6], depth=3), 8),
    "2d6!!max9": lambda: 2 @ exploding(6).clip(None, 9),
    "4d6!kh3": lambda: d(6).explode_to_pool(4, depth=11).highest(3).sum(),
}
UNBOUNDED_ORACLE = {
    "{1d8!,1d6!}kh1": lambda: icepool.highest(exploding(8), exploding(6)),
    "5d10!!kh3": lambda: exploding(10).highest(5, 3),
    "floor(2d6!/2)": lambda: (2 @ exploding(6)) // 2,
    "3d6r1!": lambda: 3 @ d(6).reroll([1], depth="inf").explode(depth=14),
    "3d8!dl1": lambda: (
        d(8).explode_to_pool(3, depth=9).expand().map(lambda dice: sum(dice) - min(dice), star=False)
    ),
}


@pytest.mark.parametrize("text", ORACLE | UNBOUNDED_ORACLE)
def test_agrees_with_icepool(text):
    die = (ORACLE | UNBOUNDED_ORACLE)[text]()
    found = statistics(parse(text))
    assert found.minimum == die.min_outcome()
    assert found.maximum == (die.max_outcome() if text in ORACLE else None)
    assert found.mean == pytest.approx(float(die.mean()), abs=1e-6)


class OutOfDiceError(Exception):
    pass


class Path:
    """Replays some faces. Past them it takes the highest, and leaves each other one to be tried."""

    def __init__(self, faces, chance, waiting, most_dice):
        self.faces, self.chance, self.waiting, self.most_dice = faces, chance, waiting, most_dice
        self.thrown = 0

    def randint(self, low, high):
        if self.thrown == len(self.faces):
            if self.thrown == self.most_dice:
                raise OutOfDiceError
            self.chance /= high - low + 1
            self.waiting += [((*self.faces, face), self.chance) for face in range(low, high)]
            self.faces += (high,)
        self.thrown += 1
        return self.faces[self.thrown - 1]


def every_roll(formula, *, most_dice):
    """Each total that the roller can reach with so many dice, and its chance."""
    waiting = [((), 1.0)]
    while waiting:
        path = Path(*waiting.pop(), waiting, most_dice)
        with suppress(OutOfDiceError):
            yield roll(formula, path).total, path.chance


FINITE = [
    "".join(parts)
    for parts in product(
        ["2d3"],
        ["", "ro1", "xo=3", "xo=1", "x2>=2", "xo1>1"],
        ["", "min2"],
        ["", "kh1", "dl1", "kl2"],
        ["", "=2", ">3f1"],
    )
] + ["{2d3xo+1d4}kh2", "{3d3kh2+1}>3", "{1d4,1d3,2}dh1=2", "3d4sf<2", "3d4even", "2d1x3=1", "{1d4*2}>5"]


@pytest.mark.parametrize("text", FINITE)
def test_the_roller_and_the_figures_describe_the_same_dice(text):
    formula = parse(text)
    rolls = list(every_roll(formula, most_dice=9))
    totals = [total for total, _ in rolls]
    found = statistics(formula)
    assert (found.minimum, found.maximum) == (min(totals), max(totals))
    assert found.mean == pytest.approx(math.fsum(total * chance for total, chance in rolls))
    folded = math.fsum(abs(total - 2) * chance for total, chance in rolls)
    assert statistics(parse(f"abs({text}-2)")).mean == pytest.approx(folded)


@pytest.mark.parametrize("explosion", ["!", "!!", "!p", "!1", "!p1"])
@pytest.mark.parametrize("rest", ["kh2", "kl1", "dh1", "max3", "kh2=3", ">4f1"])
@pytest.mark.slow
def test_endless_explosions_agree_with_the_roller(explosion, rest):
    formula = parse(f"2d4{explosion}{rest}" if rest[0] != ">" else f"2d4{rest}{explosion}")
    rolls = list(every_roll(formula, most_dice=14))
    totals = [total for total, _ in rolls]
    found = statistics(formula)
    assert found.unknown == ()
    assert min(totals) == found.minimum or (found.minimum is None and min(totals) < -10)
    assert max(totals) == found.maximum or (found.maximum is None and max(totals) > 10)
    assert found.mean == pytest.approx(math.fsum(total * chance for total, chance in rolls), abs=1e-4)


def test_a_mean_that_costs_too_much_is_unknown_and_the_bounds_remain():
    found = statistics(parse("floor(1000d10000/7)"))
    assert (found.minimum, found.maximum, found.mean, found.unknown) == (142, 1428571, None, ("mean",))


def test_a_divisor_that_can_be_zero_has_no_figures():
    assert statistics(parse("6/(1d3-2)")).unknown == ("min", "max", "mean")
