"""Teleport, Telekinesis and Create Object."""

import pytest

from tabletop.rules import Refusal, links
from tests.systems.mutants.builders import (
    bonus,
    fight,
    having,
    kinds,
    mark,
    offered,
    someone,
    stat,
    table,
    user_of,
    victim,
)


def user(effect, rank, *options, **fields):
    return someone(powers=[having(effect, rank, *options)], **fields)


def moved(game):
    return [(push.ref, push.away_from) for push in game.result.pushes]


def test_a_jump_of_100_ft_a_rank_is_a_move_action():
    game = fight(user("teleport", 3), feet=5)
    with pytest.raises(Refusal, match="Pick a place"):
        game.do("hero", "Power")
    game.do("hero", "Power", place="@300,0")
    assert (moved(game), game.world.spent("hero")) == ([("hero", "@300,0")], ("move",))


@pytest.mark.parametrize(("options", "defense"), [((), 15), (("Easy",), 20)])
def test_a_longer_one_is_a_full_action_and_costs_dodge(options, defense):
    game = fight(user("teleport", 3, *options, defense=10), feet=5)
    game.do("hero", "Power", place="@305,0")
    assert (game.world.spent("hero"), stat(game, "hero", "Defense")) == (("full",), defense)


@pytest.mark.parametrize(
    ("options", "wall", "feet", "asked"),
    [
        ((), None, 1005, 1),
        (("Short-Range",), None, 305, 1),
        ((), 50, 90, 1),
        (("Accurate Teleport",), 50, 90, 0),
    ],
)
def test_the_gm_is_asked_about_too_far_and_out_of_sight(options, wall, feet, asked):
    game = table(user("teleport", 3, *options), feet=5, wall=wall)
    game.do("hero", "Power", place=f"@{feet},0", answers=["no"] * asked)
    assert bool(moved(game)) != bool(asked)


def test_a_jump_with_no_map_slips_a_grapple():
    game = table(user("teleport", 1), user_of())
    game.do("foe", "Grapple", "hero", dice=[10, 15, 1])
    game.do("hero", "Power")
    assert kinds(game, "hero") == kinds(game, "foe") == set()


@pytest.mark.parametrize(("die", "travellers"), [(14, ["hero", "foe"]), (15, ["hero"])])
def test_an_unwilling_passenger_saves_with_reflex(die, travellers):
    game = table(user("teleport", 5, "Progression"), feet=5)
    game.do("hero", "Power with others", "foe", place="@50,0", dice=[die])
    assert [ref for ref, _ in moved(game)] == travellers


def test_turnabout_jumps_back_for_free():
    game = fight(user("teleport", 2, "Turnabout"), feet=5)
    game.do("hero", "Power", place="@100,0")
    game.do("hero", "Jump back")
    assert (moved(game), game.world.spent("hero")) == ([("hero", "@0.000,0.000")], ("move",))
    assert "Jump back" not in offered(game, "hero")


def test_anyone_can_step_through_a_portal():
    game = table(user("teleport", 2, "Portal"), feet=5)
    game.do("hero", "Power: open a portal", place="@100,0")
    game.do("foe", "use_portal:Portal")
    assert moved(game) == [("foe", "Portal 2")]


def gripped(*options):
    game = table(user("telekinesis", 8, *options, attack=4), victim(), feet=30)
    game.do("hero", "Power: grab", "foe", dice=[16, 1, 12])
    return game


def test_a_grip_is_attack_plus_rank_and_holds_only_the_victim():
    game = gripped()
    assert bonus(game.rolls[2]) == 12
    assert (kinds(game), kinds(game, "hero"), stat(game, "foe", "Speed")) == ({"grappled"}, set(), 0)
    game.do("foe", "Break the grip", dice=[14, 1])
    assert kinds(game) == set() and "Stop Power" not in offered(game, "hero")


def test_a_grip_ends_when_its_holder_falls():
    game = gripped()
    mark(game, "hero", "unconscious")
    assert kinds(game) == set()


def test_someone_held_is_carried_squeezed_and_thrown():
    game = gripped("Damaging")
    game.do("hero", "Power: carry", "foe", place="@60,0", dice=[10, 10])
    assert moved(game) == [("foe", "@60,0")]
    game.do("hero", "far_hold:power-0/foe", move="squeeze", dice=[10, 10, 12])  # DC 23.
    assert game.sheet("foe").bruises == 1
    game.do("hero", "far_hold:power-0/foe", move="throw", dice=[10, 10])
    assert (kinds(game), game.result.pushes[0].distance) == ({"prone"}, 40)


def test_only_damaging_telekinesis_is_an_attack():
    assert "Power" not in offered(table(user("telekinesis", 8)), "hero")
    assert table(user("telekinesis", 8, "Damaging")).offer("hero", "Power").detail == "+0, Toughness DC 23"


def test_telekinesis_4_lifts_as_strength_20_and_hurls_at_its_rank():
    game = table(user("telekinesis", 4, attack=10))
    game.do("hero", "Power: lift", pounds=800)
    with pytest.raises(Refusal, match="800 lb"):
        game.do("hero", "Power: lift", pounds=801)
    game.do("hero", "Power: hurl", "foe", dice=[10, 8])
    assert game.rolls[1].against.value == 19


def test_element_control_trips_with_no_attack_roll():
    game = table(user("earth_control", 6))
    game.do("hero", "Power: trip", "foe", dice=[5, 10])
    assert kinds(game) == {"prone"}


@pytest.mark.parametrize(("feet", "place", "defense"), [(30, "@10,0", 14), (30, "@40,0", 10), (None, "", 14)])
def test_an_object_in_the_way_is_cover(feet, place, defense):
    game = table(user("create_object", 6), user_of("blast"), feet=feet)
    game.do("hero", "Power", place=place, cubes=4)
    assert (stat(game, "Wall", "Toughness"), game.sheet("Wall").size) == (6, "large")
    game.do("foe", "Power", "hero", dice=[1])
    assert game.rolls[0].against.value == defense


def test_a_trap_holds_until_the_object_is_broken():
    game = table(user("create_object", 6), user_of())
    game.do("hero", "Power: trap", "foe", dice=[15])
    assert (kinds(game), stat(game, "foe", "Speed")) == ({"trapped"}, 0)
    game.do("foe", "Power", "hero", answers=["no"])
    game.do("foe", "Power", "Cage", dice=[10, 1])
    assert kinds(game) == set() and not links(game.world)


@pytest.mark.parametrize(("dice", "outcome"), [([16], "no_effect"), ([15, 10], "bruised")])
def test_a_dropped_object_does_its_rank_unless_dodged(dice, outcome):
    game = table(user("create_object", 6))
    assert game.do("hero", "Power: drop", "foe", dice=dice).outcomes["foe"] == outcome


def test_a_movable_cage_takes_its_prisoner_along():
    game = table(user("create_object", 6, "Movable"), feet=20)
    game.do("hero", "Power: trap", "foe", dice=[1])
    game.do("hero", "Power: move", place="@50,0")
    assert moved(game) == [("Cage", "@50,0"), ("foe", "@50,0")]
