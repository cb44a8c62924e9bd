"""Sustained, concentration and continuous powers."""

import pytest

from tabletop.rules import Refusal
from tests.systems.mutants.builders import (
    fight,
    kinds,
    mark,
    next_round,
    offered,
    power,
    someone,
    stat,
    strike,
    table,
    user_of,
    victim,
)


def controller(**fields):
    """Has taken control with Power 10, and it is still their turn."""
    game = fight(user_of("mind_control", **fields), user_of(), mind_control_lasts="concentration")
    strike(game, 15, 2)
    assert "controlled" in kinds(game)
    return game


def test_an_unused_standard_action_keeps_up_a_concentration_power():
    game = controller()
    next_round(game)
    game.end_turn()
    assert "keeps up Power with a standard action" in game.text
    assert "controlled" in kinds(game)


@pytest.mark.parametrize(("die", "kept"), [(20, True), (19, False)])
def test_a_move_action_keeps_it_up_on_a_check_against_10_plus_rank(die, kept):
    game = controller()
    next_round(game)
    game.do("hero", "Total defense")
    game.end_turn(dice=[die])
    assert ("controlled" in kinds(game)) is kept


def test_with_no_action_left_it_ends():
    game = controller()
    next_round(game)
    game.do("hero", "Aim")
    game.end_turn()
    assert "controlled" not in kinds(game)


def test_concentrating_first_leaves_the_standard_action_free():
    game = controller()
    next_round(game)
    game.do("hero", "Concentrate", quickly=True, dice=[20])
    assert "Concentrate" not in offered(game, "hero")
    game.do("hero", "Total defense")
    game.end_turn()
    assert "controlled" in kinds(game)


@pytest.mark.parametrize(("die", "kept"), [(20, True), (19, False)])
def test_being_hurt_takes_a_check_against_10_plus_the_damage(die, kept):
    game = controller(abilities={"constitution": 20})
    game.end_turn()
    game.do("foe", "Power", "hero", dice=[15, 18, die])
    assert game.sheet("hero").bruises == 1
    assert ("controlled" in kinds(game)) is kept


@pytest.mark.parametrize(("duration", "dodge"), [(None, 0), ("continuous", 4)])
def test_only_a_continuous_power_outlasts_a_knockout(duration, dodge):
    game = table(someone(powers=[power("shield", 4, duration=duration)]))
    mark(game, "hero", "unconscious")
    assert stat(game, "hero", "Dodge") == dodge
    mark(game, "hero", "unconscious")
    assert stat(game, "hero", "Dodge") == 4


def test_a_stun_can_drop_any_sustained_power_until_its_owner_can_act():
    game = fight(user_of("stun"), someone(powers=[power("shield", 4)]))
    strike(game, 15, 14, 13)
    assert (kinds(game), stat(game, "foe", "Dodge")) == ({"stunned", "lapsed"}, 0)
    next_round(game)
    game.end_turn(dice=[20])
    assert (kinds(game), stat(game, "foe", "Dodge")) == (set(), 4)


def test_a_lasting_effect_that_is_kept_up_allows_a_save_after_a_minute():
    game = fight(user_of("paralyze", extras={"duration": "sustained"}))
    strike(game, 15, 18)
    for _ in range(10):
        next_round(game)
    game.end_turn(dice=[19])
    assert (kinds(game), "lasting" in game.cited) == (set(), True)
    assert "Stop Power" not in offered(game, "hero")


@pytest.mark.parametrize("how", ["stop", "switch", "fall"])
def test_what_a_power_holds_ends_with_it(how):
    game = table(user_of("snare", extras={"duration": "sustained"}), victim())
    strike(game, 15, 18)
    assert kinds(game) == {"entangled"}
    if how == "fall":
        mark(game, "hero", "unconscious")
    else:
        game.do("hero", "Stop Power") if how == "stop" else game.do("hero", "switch_power", power="power-0")
    assert kinds(game) == set()


def test_a_permanent_power_cannot_be_switched_off_or_pushed():
    game = table(someone(powers=[power("shield", 4, options=[{"name": "Permanent"}])]))
    with pytest.raises(Refusal, match="Permanent"):
        game.do("hero", "switch_power", power="power-0")
    with pytest.raises(Refusal):
        game.do("hero", "extra_effort", benefit="power-0")
