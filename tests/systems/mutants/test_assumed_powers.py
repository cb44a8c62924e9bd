"""The assumed rules of powers that the GM can change, and powers used at less than their rank."""

from dataclasses import replace

import pytest

from tabletop.rules import Condition, links
from tabletop.rules.world import SOLID
from tabletop.systems.mutants import RULESET
from tests.systems.mutants.builders import fight, having, offered, power, someone, strike, table, user_of

BROKEN = Condition(kind="broken", label="Broken")


@pytest.mark.parametrize(
    ("setting", "defense", "asked"), [("cover", 14, 0), ("total", 14, 1), ("none", 10, 0)]
)
def test_attacks_across_a_created_object(setting, defense, asked):
    game = table(
        user_of("blast"), someone(powers=[power("create_object", 5)]), feet=30, created_objects=setting
    )
    game.do("foe", "Power", place="@15,0")
    game.do("hero", "Power", "foe", dice=[1], answers=["yes"] * asked)
    assert game.rolls[0].against.value == defense


@pytest.mark.parametrize(("clear", "asked"), [(False, 1), (True, 0)])
def test_an_opaque_object_stops_a_power_that_needs_to_see_until_it_is_broken(clear, asked):
    game = table(user_of("mental_blast", 1), someone(powers=[power("create_object", 5)]), feet=30)
    game.do("foe", "Power", place="@15,0", clear=clear)
    [wall] = links(game.world)
    assert game.world.recall(wall, SOLID) is not clear
    game.do("hero", "Power", "foe", dice=[20], answers=["yes"] * asked)
    game.world = game.world.with_actors(
        {**game.world.actors, wall: replace(game.world.actors[wall], conditions={"broken": BROKEN})}
    )
    game.do("hero", "Power", "foe", dice=[20])
    assert game.world.recall(wall, SOLID) is None


@pytest.mark.parametrize(
    ("ranks", "descriptor", "dice"),
    [("1", "physical", [15, 20]), ("2", "physical", [15]), ("3", "fire", [15, 20]), ("4", "fire", [15])],
)
def test_insubstantial_works_at_the_rank_picked(ranks, descriptor, dice):
    ghost = someone(powers=[power("insubstantial", 4, active=False)])
    game = table(user_of("blast", 1, extras={"descriptors": descriptor}), ghost)
    game.do("foe", "Turn insubstantial", ranks="4" if ranks == "1" else "1")
    game.do("foe", "Change substance", ranks=ranks)
    strike(game, *dice)
    assert ("passes through" in game.text) is (len(dice) == 1)


def test_full_power_leaves_no_lesser_form():
    assert "Change substance" not in offered(
        table(someone(powers=[having("insubstantial", 4, "Full Power")])), "hero"
    )


@pytest.mark.parametrize(
    ("switch", "dice", "result"), [(False, [15], "no_effect"), (True, [15, 14], "bruised")]
)
def test_whether_the_incorporeal_can_attack(switch, dice, result):
    ghost = someone(attack=10, powers=[power("strike", 10), power("insubstantial", 4, name="Ghost")])
    assert strike(table(ghost, insubstantial_attacks=switch), *dice) == result


@pytest.mark.parametrize(("setting", "back"), [("start", True), ("end", False)])
def test_when_a_nullified_power_returns(setting, back):
    foe = someone(powers=[power("blast", 1, name="Ray")])
    game = fight(user_of("nullify", extras={"scope": "all"}), foe, nullified_powers=setting)
    strike(game, 15, 10, 10)
    game.end_turn()
    assert ("Ray" in offered(game, "foe")) is back
    game.end_turn()
    assert "Ray" in offered(game, "foe")


@pytest.mark.parametrize(
    ("unaided", "jump", "feet"),
    [(10, "running", 140), (10, "standing", 70), (10, "high", 35), (20, "running", 240)],
)
def test_leaping_3_is_ten_times_a_jump_and_is_that_turns_move(unaided, jump, feet):
    game = fight(someone(abilities={"strength": 18}, powers=[power("leaping", 3)]), long_jump=unaided)
    game.do("hero", "Power", ground=jump)
    assert (RULESET.speed(game.world, "hero"), game.world.spent("hero")) == (feet, ("move",))
