import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest

from tabletop.rules import Die, Pool, Refusal, parse_die
from tabletop.rules.dice import throw_typed


def chances(dice):
    weights = dice.weights()
    return {value: Fraction(weight, sum(weights.values())) for value, weight in weights.items()}


@pytest.mark.parametrize("dice", [Die(20), Die(6, 3), Die(10, 7)], ids=str)
def test_sums_match_icepool(dice):
    oracle = dice.count @ icepool.d(dice.sides)
    assert chances(dice) == {value: oracle.probability(value) for value in oracle.outcomes()}


@pytest.mark.parametrize("again", [None, 10, 9, 8])
@pytest.mark.parametrize("rote", [False, True])
def test_pools_match_icepool(again, rote):
    def successes(on_failure, depth):
        exploded = 1 + successes(0, depth - 1) if depth and again else 1
        return icepool.d10.map(
            lambda face: on_failure if face < 8 else exploded if face >= (again or 11) else 1
        )

    oracle = 4 @ successes(successes(0, 9) if rote else 0, 9)
    ours = chances(Pool(4, again=again, rote=rote))
    assert sum(ours.values()) == 1
    assert [ours.get(k, 0) for k in range(9)] == [oracle.probability(k) for k in range(9)]


def test_real_throws_follow_the_weights():
    pool, rng, throws = Pool(3, again=9, rote=True), random.Random(7), 20_000
    seen = Counter(pool.throw(rng).value for _ in range(throws))
    for value in range(5):
        assert seen[value] / throws == pytest.approx(float(chances(pool)[value]), abs=0.012)


def test_typed_dice_read_zero_as_it_is_printed():
    assert throw_typed(Pool(2), "0 3 8").value == 2  # The ten succeeds and is thrown again.
    assert throw_typed(Die(100), "00").value == 100
    assert throw_typed(Die(100), "07").value == 7
    with pytest.raises(Refusal, match="d20 cannot show 0"):
        throw_typed(Die(20), "0")


def test_later_dice_are_marked_and_come_last():
    throw = throw_typed(Pool(2, rote=True), "10 3, 2 9")
    assert throw.value == 2
    assert [face.marks for face in throw.faces] == [
        ("success", "exploded"),
        ("dropped",),
        ("extra",),
        ("reroll", "success"),
    ]


@pytest.mark.parametrize(
    ("text", "reason"), [("3", "too few"), ("3 4 5", "1 more"), ("3 7", "cannot show 7"), ("3 x", "numbers")]
)
def test_bad_typed_dice_are_refused_by_cause(text, reason):
    with pytest.raises(Refusal, match=reason):
        throw_typed(Die(6, 2), text)


@pytest.mark.parametrize(("text", "dice"), [("d20", Die(20)), ("3D6", Die(6, 3)), ("d%", Die(100))])
def test_plain_dice_are_read_from_notation(text, dice):
    assert parse_die(text) == dice


@pytest.mark.parametrize(
    "text", ["", "7", "2d", "1d6+1", "4d6kh3", "4dF", "1d6 fire", "1d6[fire]", "(1d4)d6"]
)
def test_notation_that_is_not_plain_dice_is_refused(text):
    with pytest.raises(ValueError):
        parse_die(text)
