"""The rarer manoeuvres, and hazards. Dice in an opposed check are the challenger's, then the opponent's."""

from fractions import Fraction

import pytest

from tabletop.rules import Refusal
from tabletop.systems.mutants.play.throwing import heavy_load, throw_range
from tests.systems.mutants.builders import (
    bonus,
    fight,
    gear,
    headlines,
    kinds,
    next_round,
    power,
    skill,
    someone,
    stat,
    table,
    victim,
)


def brawler(*items, strength=18, **fields):
    return someone(*items, **{"attack": 10, "abilities": {"strength": strength}, **fields})


def dcs(game):
    return [line.against.value for line in game.rolls if line.against]


def held(game, ref):
    return [item.name for item in game.world.equipped(ref)]


def test_a_trip_is_a_hit_and_then_strength_against_the_foes_best():
    game = fight(brawler(), victim(abilities={"dexterity": 14}))
    game.do("hero", "Trip", "foe", dice=[10, 10, 11])
    assert [bonus(line) for line in game.rolls] == [10, 2, 4]
    assert kinds(game) == {"prone"}


def test_size_acrobatics_and_immovable_resist_a_trip_and_the_winner_trips_back():
    foe = victim(size="large", skills=[skill("acrobatics", 3)], powers=[power("immovable", 2)])
    game = fight(brawler(), foe)
    game.do("hero", "Trip", "foe", dice=[10, 20, 10, 15, 5])
    assert bonus(game.rolls[1]) == 3 + 4 + 8
    assert (kinds(game), kinds(game, "hero")) == (set(), {"prone"})


@pytest.mark.parametrize(("answer", "dice", "left"), [("yes", [], set()), ("no", [10, 10], {"prone"})])
def test_a_foe_steps_aside_from_an_overrun_or_risks_falling(answer, dice, left):
    game = fight(brawler())
    game.do("hero", "Overrun", "foe", answers=[answer], dice=dice)
    assert kinds(game) == left and "gets past" in game.text


def test_overrunning_a_foe_two_sizes_larger_needs_the_gm():
    game = fight(brawler(), victim(size="huge"))
    game.do("hero", "Overrun", "foe", answers=["no"])
    assert headlines(game) == ["Called off"]


def test_a_disarm_sets_damage_against_strength_and_stows_the_weapon():
    game = fight(brawler(gear("Sword")), someone(gear("Club"), abilities={"strength": 14}))
    game.do("hero", "Disarm", "foe", dice=[10, 6, 10])
    assert [bonus(line) for line in game.rolls] == [10, 2, 3 + 4]
    assert held(game, "foe") == []


def test_a_failed_disarm_puts_the_attackers_weapon_at_risk():
    game = fight(brawler(gear("Sword")), someone(gear("Club")))
    game.do("hero", "Disarm", "foe", dice=[10, 1, 20, 20, 1])
    assert (held(game, "hero"), held(game, "foe")) == ([], ["Club"])


def test_a_disarm_at_range_takes_minus_four_and_needs_a_ranged_attack():
    game = fight(brawler(powers=[power("blast", 5)]))
    game.do("hero", "Disarm", "foe", ranged=True, dice=[13])
    assert bonus(game.rolls[0]) == 6
    with pytest.raises(Refusal, match="ranged attack"):
        fight(brawler()).do("hero", "Disarm", "foe", ranged=True)


@pytest.mark.parametrize(("accelerated", "damage"), [(False, 4 + 2 + 3), (True, 4 + 4 + 3)])
def test_a_slam_adds_speed_to_damage_and_half_comes_back(accelerated, damage):
    game = fight(brawler(powers=[power("flight", 3)]))
    game.do("hero", "Slam", "foe", accelerated=accelerated, dice=[10, 20, 20])
    assert bonus(game.rolls[0]) == 10
    assert dcs(game) == [20, 15 + damage, 15 + damage // 2]
    assert "charging" in kinds(game, "hero") and game.world.spent("hero") == ("full",)


def test_immovable_turns_part_of_a_slam_back():
    game = fight(brawler(), victim(powers=[power("immovable", 2)]))
    game.do("hero", "Slam", "foe", dice=[10, 20, 20])
    assert dcs(game) == [20, 15 + 6 - 2, 15 + 3 + 2]


@pytest.mark.parametrize(("strength", "pounds"), [(5, 50), (10, 100), (15, 200), (30, 1600)])
def test_a_heavy_load_doubles_with_each_five_strength(strength, pounds):
    assert heavy_load(strength) == pounds


@pytest.mark.parametrize(("strength", "feet"), [(9, 0), (10, 5), (14, 5), (15, 10), (20, 25), (30, 100)])
def test_a_hundred_pounds_flies_a_step_further_for_each_five_strength(strength, feet):
    assert throw_range(strength, 100) == feet


def test_a_thrown_object_does_strength_damage_and_super_strength_lifts_it():
    game = fight(brawler(strength=20, powers=[power("super_strength", 2)]))
    with pytest.raises(Refusal, match="1,600 lb"):
        game.do("hero", "Throw an object", "foe", pounds=1601)
    game.do("hero", "Throw an object", "foe", pounds=800, dice=[10, 20])
    assert dcs(game) == [20, 15 + 5] and "as far as 10 ft" in game.text


@pytest.mark.parametrize(("feet", "damage"), [(10, 1), (59, 5), (5000, 20)])
def test_a_fall_does_one_damage_for_each_ten_feet_up_to_twenty(feet, damage):
    game = table(victim(20))
    game.do("hero", "fall", feet=feet, dice=[19])
    assert dcs(game) == [15 + damage] and kinds(game, "hero") == {"prone"}


def test_acrobatics_takes_a_foot_off_a_fall_for_each_point_over_five():
    game = table(victim(skills=[skill("acrobatics", 10)]))
    game.do("hero", "fall", feet=50, dice=[15, 19])
    assert dcs(game) == [5, 15 + 3]


def test_a_catcher_shares_the_fall_less_their_strength():
    game = table(victim(), victim(abilities={"strength": 16}))
    game.do("hero", "fall:caught", "foe", feet=50, dice=[5, 19, 19])
    assert dcs(game) == [5, 15 + 2, 15 + 2] and not kinds(game, "hero")


def test_breath_lasts_constitution_rounds_and_each_check_is_harder():
    game = table(someone(abilities={"constitution": 12}))
    game.do("hero", "run_out_of_air", rounds=14, dice=[9, 10])
    assert dcs(game) == [10, 11] and kinds(game, "hero") == {"suffocating"}
    game.do("hero", "Breathe again")
    assert not kinds(game, "hero")


def test_suffocation_knocks_out_and_kills_two_rounds_later():
    game = fight(others={"other": victim()})
    game.do("foe", "run_out_of_air", at_once=True)
    game.end_turn(dice=[9])
    assert "unconscious" in kinds(game) and "dying" not in kinds(game)
    for expected in ("dying", "dead"):
        game.end_turn()
        game.end_turn()
        assert expected in kinds(game)


def test_a_construct_needs_no_air():
    game = table(someone(abilities={"constitution": None}))
    game.do("hero", "run_out_of_air", at_once=True, rounds=5)
    assert not kinds(game, "hero")


def test_flames_burn_each_turn_until_a_reflex_save():
    game = fight()
    game.do("foe", "catch_fire", damage=4, dice=[14, 20])
    assert dcs(game) == [15, 19] and kinds(game) == {"ablaze"}
    game.end_turn(dice=[15])
    assert not kinds(game)
    next_round(game)


def test_heat_costs_constitution_until_a_nights_rest():
    game = table(someone())
    game.do("hero", "exposure", checks=3, dice=[10, 10, 1])
    assert dcs(game) == [10, 11, 12]
    assert stat(game, "hero", "Fortitude") == -1 and "fatigued" in kinds(game, "hero")
    game.do("hero", "Rest", length="night", dice=[20])
    assert not kinds(game, "hero")


def blocker(foe=None, **fields):
    """The hero is blocking, and it is the foe's turn."""
    game = fight(brawler(**fields), foe or brawler())
    game.do("hero", "Block")
    game.end_turn()
    return game


def test_a_block_must_match_the_attack_roll_and_each_is_two_harder_until_one_fails():
    game = blocker()
    game.do("foe", "Unarmed", "hero", dice=[12, 12])
    assert dcs(game) == [10, 22] and headlines(game) == ["Miss"]
    game.do("foe", "Unarmed", "hero", dice=[12, 13, 20], answers=["yes"])
    assert bonus(game.rolls[1]) == 8 and "Hit" in headlines(game) and not kinds(game, "hero")


def test_a_block_turns_away_no_shot():
    game = blocker(brawler(powers=[power("blast", 1)]))
    game.do("foe", "Power", "hero", dice=[12, 20])
    assert dcs(game) == [10, 16]


def test_the_odds_count_a_block():
    # Only a 1 misses Defense 10. With equal bonuses, a roll of n is matched by 21 - n faces.
    missed = Fraction(1, 20) + sum(Fraction(21 - n, 400) for n in range(2, 21))
    assert blocker().odds("foe", "Unarmed", "hero").outcomes["miss"] == missed


@pytest.mark.parametrize(("die", "left"), [(2, []), (3, ["Club"])])
def test_a_sundered_weapon_breaks_on_failing_its_save_by_ten(die, left):
    game = fight(brawler(), someone(gear("Club")))
    game.do("hero", "Sunder", "foe", dice=[10, die])
    assert (bonus(game.rolls[1]), dcs(game)[1], held(game, "foe")) == (5 + 2, 15 + 4, left)


@pytest.mark.parametrize(
    ("offer", "in_2000"),
    [
        ("Trip", {"Miss": 100, "Prone": 1330, "Stays up": 399, "Tripped in return": 171}),
        ("Overrun", {"Gets past": 1400, "Stopped": 420, "Tripped in return": 180}),
        ("Disarm", {"Miss": 100, "Disarmed": 1330, "Holds on": 570}),
    ],
)
def test_the_odds_of_a_contest(offer, in_2000):
    """Only a 1 misses. At +4 against +0, the foe wins with a die that is 5 higher: 120 throws of 400."""
    game = fight(brawler(), victim(defense=0))
    assert game.offer("hero", offer).chances
    assert game.odds("hero", offer, "foe").chances == {key: Fraction(n, 2000) for key, n in in_2000.items()}


@pytest.mark.parametrize("offer", ["Sunder", "Grapple", "Feint", "Demoralize", "Aid an ally"])
def test_the_odds_of_a_manoeuvre_cover_every_way_that_it_can_go(offer):
    game = fight(brawler(), victim())
    assert game.offer("hero", offer).chances
    assert sum(game.odds("hero", offer, "foe").chances.values()) == 1
