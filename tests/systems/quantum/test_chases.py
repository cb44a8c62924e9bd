"""The check in a chase: a d10 that must beat the target."""

from fractions import Fraction
from functools import partial

import pytest

from tabletop.rules import Command, Refusal
from tests.support.chases import chances, check_the_track_switches, places, start
from tests.systems.quantum.kit import character, item, table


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


def driver_with_full_hands():
    game = table(character(item("Sidearm", "main"), item("Sidearm", "off")), chases=True)
    game.world = game.world.with_actors({**game.world.actors, "car": character().actor("car")})
    seats = {"seats": 1, "driver": "hero"}
    game.run(Command(action="table.set_riders", subject="car", targets=("hero",), options=seats))
    return start(game)


def test_the_gm_is_not_asked_to_allow_what_would_be_refused():
    game = driver_with_full_hands()
    game.end_turn()
    with pytest.raises(Refusal, match="free hand"):
        game.do("hero", "Pursue", how="push")
    game.do("hero", "Pursue", how="pace", answers=["yes"])
    assert places(game)["hero"] == 1
