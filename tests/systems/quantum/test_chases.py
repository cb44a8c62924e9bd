"""The check in a chase: a d10 that must beat the target."""

from fractions import Fraction
from functools import partial

import pytest

from tests.support.chases import chances, check_the_track_switches, start
from tests.systems.quantum.kit import character, table


def test_the_switches_of_the_track():
    check_the_track_switches(
        table, partial(table, character(base={"speed": 60}), character(base={"speed": 30}))
    )


@pytest.mark.parametrize(
    ("variants", "how", "failing_faces"),
    [
        ({}, "push", 8),
        ({"chase_target": 4}, "push", 4),
        ({"chase_target": 4}, "shortcut", 6),
        ({"chase_target": 4, "chase_step": 5}, "shortcut", 9),
    ],
)
def test_a_runner_checks_athletics_against_the_target(variants, how, failing_faces):
    game = start(table(chases=True, **variants))
    assert chances(game, "hero", "Pursue", how=how)["Gains no ground"] == Fraction(failing_faces, 10)
