"""The roll in a chase. A die succeeds on 8 to 10, so a pool of n fails 0.7 ** n of the time."""

from fractions import Fraction
from functools import partial

import pytest

from tabletop.rules import Command
from tests.support.chases import chances, check_the_track_switches, start
from tests.systems.mass.cast import person, table


def athlete(**skills):
    return person(strength=3, dexterity=3, stamina=3, wits=3, intelligence=3, skills=skills)


def test_the_switches_of_the_track():
    check_the_track_switches(
        table, partial(table, person(strength=5, dexterity=5), person(strength=1, dexterity=1))
    )


@pytest.mark.parametrize(
    ("variants", "how", "dice"),
    [
        ({}, "push", 5),
        ({}, "shortcut", 3),
        ({"chase_penalty": 3}, "push", 3),
        ({"chase_step": 4}, "shortcut", 1),
    ],
)
def test_a_runner_rolls_fitness_less_the_penalties(variants, how, dice):
    game = start(table(athlete(Fitness=3), chases=True, **variants))
    assert chances(game, "hero", "Pursue", how=how)["Gains no ground"] == Fraction(7, 10) ** dice


def test_a_dramatic_failure_gains_nothing():
    game = start(table(athlete(), chases=True, chase_penalty=10))
    assert chances(game, "hero", "Pursue")["Gains no ground"] == Fraction(9, 10)


def test_whoever_steers_rolls_piloting():
    game = table(athlete(Piloting=1, Fitness=5), npcs={"bike": person()}, chases=True)
    seats = {"seats": 1, "driver": "hero"}
    game.run(Command(action="table.set_riders", subject="bike", targets=("hero",), options=seats))
    assert chances(start(game), "hero", "Pursue")["Gains no ground"] == Fraction(7, 10) ** 3
