from tabletop.rules import counted
from tabletop.rules.wording import length


def test_only_one_takes_the_singular():
    assert [counted(n, "round") for n in (0, 1, 1_000_000)] == ["0 rounds", "1 round", "1000000 rounds"]
    assert [counted(n, "die", "dice") for n in (1, 2)] == ["1 die", "2 dice"]


def test_a_length_bends_a_word_and_leaves_an_abbreviation():
    assert [length(n, "spaces") for n in (1.0, 1.5, 2.0)] == ["1 space", "1.5 spaces", "2 spaces"]
    assert [length(n, "ft") for n in (1, 5)] == ["1 ft", "5 ft"]
