"""Flaws on ways of moving, Quickness, Selective concealment and what Magic's ranks allow."""

import pytest

from tabletop.systems.mutants import RULESET
from tabletop.systems.mutants.sheet import traits
from tests.systems.mutants.builders import (
    fight,
    having,
    headlines,
    kinds,
    next_round,
    offered,
    power,
    someone,
    table,
)
from tests.systems.mutants.test_reactions import bearer, party


@pytest.mark.parametrize("effect", ["flight", "speed", "super_speed", "time_control"])
def test_a_tiring_way_of_moving_gives_its_speed_for_a_turn_and_a_step_of_fatigue(effect):
    game = fight(bearer(effect, 2, "Tiring"))
    assert traits.speed(game.world, "hero") == 30
    game.do("hero", "Power")
    assert (traits.speed(game.world, "hero"), kinds(game, "hero")) == (250, {"fatigued"})  # 25 mph.
    assert list(game.world.spent("hero")) == ["move"]
    assert "Tiring" not in RULESET.present(game.world, "hero")["powers"][0]["by_gm"]
    next_round(game)
    assert traits.speed(game.world, "hero") == 30


@pytest.mark.parametrize(("die", "feet"), [(10, 30), (11, 250)])
def test_unreliable_flight_works_on_eleven(die, feet):
    game = fight(bearer("flight", 2, "Unreliable"))
    game.do("hero", "Power", dice=[die])
    assert traits.speed(game.world, "hero") == feet


def test_flight_with_no_such_flaw_needs_no_button():
    game = fight(bearer("flight", 2))
    assert (traits.speed(game.world, "hero"), "Power" in offered(game, "hero")) == (250, False)


@pytest.mark.parametrize("effect", ["quickness", "super_speed", "time_control"])
@pytest.mark.parametrize(("rank", "times"), [(1, 2), (4, 25)])
def test_taking_twenty_is_quicker(effect, rank, times):
    game = table(bearer(effect, rank))
    game.do("hero", "check:strength", take="20")
    assert f"works {times} times as fast with Power." in game.text
    game.do("hero", "check:strength", take="10")
    assert "as fast" not in game.text


def test_quickness_for_some_tasks_does_not_hide_a_slower_one_for_all():
    powers = [power("quickness", 2, name="Brisk"), having("quickness", 6, "Narrow Type Only")]
    game = table(someone(powers=[*powers, power("super_speed", 1)]))
    game.do("hero", "check:strength", take="20")
    assert "100 times as fast with Power, if it suits" in game.text
    assert "5 times as fast with Brisk." in game.text and "works 2 times" not in game.text


@pytest.mark.parametrize(("names", "missed"), [((), 21), (("Selective",), 2)])
def test_selective_concealment_spares_its_users_side(names, missed):
    """In 40: a natural 1 misses, and total concealment takes half of the rest."""
    archer = someone(attack=10, powers=[power("blast", 4, name="Ray")])
    game = party(bearer("concealment", 4, *names), archer, archer, fighting=False)
    misses = [game.odds(ref, "Ray", "hero").outcomes["miss"] * 40 for ref in ("ally", "foe")]
    assert misses == [missed, 21]


@pytest.mark.parametrize(
    ("spells", "warned"),
    [
        ([power("blast", 8), power("stun", 8)], []),
        ([power("blast", 9)], ["The spell Power costs 18 points; Lore allows 16."]),
        (
            [having("strike", 7, "Linked"), having("stun", 5, "Linked", name="Jolt")],
            ["The spell Power with Jolt costs 17 points; Lore allows 16."],
        ),
    ],
)
def test_a_spell_is_worth_two_points_for_each_rank_of_magic(spells, warned):
    array = [{**each, "array": "Spells"} for each in (power("magic", 8, name="Lore"), *spells)]
    game = table(someone(powers=[*array, power("blast", 10, name="Gun")]))
    assert [text for text in RULESET.warnings(game.world, "hero") if "spell" in text] == warned


def test_a_spell_that_is_not_on_the_sheet_is_left_to_the_gm():
    game = fight(bearer("magic", 4))
    game.do("hero", "Power", dc=14, dice=[10])
    assert (headlines(game), list(game.world.spent("hero"))) == (["Success"], ["standard"])
    assert "8 points" in game.text and "left to the GM" in game.text


def test_extra_effort_doubles_a_way_of_moving_that_has_a_button():
    game = fight(bearer("flight", 2, "Distracting"))
    game.do("hero", "Power")
    game.do("hero", "Extra effort", benefit="speed")
    assert traits.speed(game.world, "hero") == 500
