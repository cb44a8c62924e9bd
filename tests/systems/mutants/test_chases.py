"""The track, played in this game. The check is d20 against DC 15, and 5 more for each step."""

from fractions import Fraction
from functools import partial

import pytest

from tabletop.rules import Command, Refusal
from tests.support.chases import chances, check_the_track_switches, end_round, lay, places, start
from tests.systems.mutants.builders import gear, mark, skill, someone, table, user_of


def chase(hero=None, lead=3, **more):
    return start(table(hero or someone(), someone(), chases=True, **more), lead=lead)


def test_the_switches_of_the_track():
    check_the_track_switches(table, partial(table, someone(speed=90)))


@pytest.mark.parametrize(
    ("variants", "how", "gain", "faces"),
    [
        ({}, "push", "Gains 2 lengths", 10),
        ({}, "shortcut", "Gains 3 lengths", 5),
        ({}, "pace", "Gains 1 length", 20),
        ({"chase_dc": 10}, "push", "Gains 2 lengths", 15),
        ({"chase_step": 2}, "shortcut", "Gains 3 lengths", 8),
    ],
)
def test_the_odds_of_each_manoeuvre_with_acrobatics_4(variants, how, gain, faces):
    game = chase(someone(skills=[skill("acrobatics", 4)]), **variants)
    assert chances(game, "hero", "Pursue", how=how)[gain] == Fraction(faces, 20)


def test_drawing_level_catches_them_only_as_the_round_ends():
    game = chase(lead=2)
    game.do("hero", "Pursue", dice=[15])
    game.end_turn()
    game.do("foe", "Flee", how="pace")
    assert end_round(game) == [] and places(game) == {"hero": 2, "foe": 3}
    game.do("hero", "Pursue", dice=[15])
    game.end_turn()
    game.do("foe", "Flee", dice=[14])
    assert end_round(game) == [("foe", "Caught")]
    assert places(game) is None and game.world.fight


def test_they_get_away_when_no_pursuer_can_act():
    game = chase()
    mark(game, "hero", "unconscious")
    assert ("foe", "Gets away") in end_round(game)


@pytest.mark.parametrize(("die", "reached"), [(19, 1), (20, 3)])
def test_a_hard_hazard_stops_whoever_fails_short_of_it(die, reached):
    game = chase(lead=5)
    lay(game, 2, hardness=1)
    game.do("hero", "Pursue", how="shortcut", dice=[20, die])
    assert places(game)["hero"] == reached


def test_blocking_and_cutting_off_each_set_a_hazard():
    game = chase(lead=2)
    game.do("hero", "Cut them off", "foe", dice=[20])
    game.end_turn()
    game.do("foe", "Flee", how="block", dice=[15, 15])
    end_round(game)
    game.do("hero", "Pursue", how="pace", dice=[14])
    assert places(game) == {"hero": 1, "foe": 3}


def test_a_second_manoeuvre_in_a_round_needs_the_gm():
    game = chase()
    game.do("hero", "Pursue", how="pace")
    game.do("hero", "Pursue", how="pace", answers=["no"])
    assert places(game)["hero"] == 1


def test_one_that_starts_in_mid_round_waits_for_the_next():
    game = table(chases=True)
    game.start_fight("hero", "foe")
    game.end_turn()
    with pytest.raises(LookupError):
        start(game).offer("foe", "Flee")
    assert end_round(game) == []
    assert game.offer("hero", "Pursue").urgent


def test_reach_is_measured_along_the_track_and_not_on_the_map():
    game = chase(user_of(), feet=5)
    game.do("hero", "Power", "foe", answers=["no"])
    assert "90 ft away" in game.questions[0].prompt


def test_a_car_outruns_a_runner_and_takes_its_passenger_along():
    game = table(someone(gear("Getaway car", slot="")), others={"friend": someone()}, chases=True)
    game.do("hero", "Bring in Getaway car")
    game.do("friend", "table.board:Getaway car")
    start(game, fleeing=("hero",), pursuing=("foe",), lead=1)
    game.do("hero", "Flee", how="pace")
    game.do("hero", "Oil Slick")
    assert places(game) == {"foe": 0, "Getaway car": 4, "hero": 4, "friend": 4}
    with pytest.raises(LookupError):
        game.offer("friend", "Flee")
    game.run(Command(action="table.move_runner", actor="foe", options={"at": 3}))
    game.end_turn()
    game.do("foe", "Pursue", how="pace", dice=[14])
    assert places(game)["foe"] == 3


def test_ramming_in_a_chase_needs_them_level():
    game = table(someone(gear("Car", slot="")), chases=True)
    game.do("hero", "Bring in Car")
    start(game, lead=1).do("hero", "Ram", "foe", answers=["no"])
    assert "out of reach" in game.questions[0].prompt


def test_a_chase_needs_two_sides_and_room_to_run():
    with pytest.raises(Refusal, match="one who flees"):
        start(table(chases=True), fleeing=("hero", "foe"), pursuing=())
    with pytest.raises(Refusal, match="already an escape"):
        chase(lead=6)


def test_someone_who_is_knocked_out_in_flight_is_caught():
    game = start(table(chases=True, chase_rounds=1))
    mark(game, "foe", "unconscious")
    assert ("foe", "Caught") in end_round(game)
