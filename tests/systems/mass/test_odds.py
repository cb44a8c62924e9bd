import random
from collections import Counter
from fractions import Fraction
from functools import cache, reduce
from math import sqrt

import icepool
import pytest

from tabletop.rules import Command
from tabletop.rules.duel import stage_duel
from tabletop.rules.odds import exact_odds
from tabletop.rules.runner import run
from tabletop.systems.mass import RULESET
from tests.systems.mass.cast import gear, mercenary, person, soldier, table

# Percent chance of at least 1 to 5 successes, truncated: https://tionis-cod-wiki.pgs.sh/base/probabilities
PUBLISHED = {
    1: (30.00, 3.00, 0.30, 0.03, 0.00),
    2: (51.00, 13.20, 2.13, 0.29, 0.03),
    3: (65.70, 26.01, 6.73, 1.30, 0.21),
    4: (75.99, 38.94, 13.80, 3.64, 0.77),
    5: (83.19, 50.77, 22.53, 7.56, 2.02),
    6: (88.23, 61.00, 32.03, 13.00, 4.23),
    7: (91.76, 69.52, 41.57, 19.66, 7.53),
    8: (94.23, 76.44, 50.65, 27.14, 11.91),
    9: (95.96, 81.95, 58.94, 35.02, 17.27),
    10: (97.17, 86.27, 66.27, 42.93, 23.39),
}
ENOUGH = 24  # More successes than any case below tells apart, so icepool's capped dice are exact.


def odds(variants=None, **numbers):
    return exact_odds(*stage_duel(RULESET, numbers, variants)).outcomes


@pytest.mark.parametrize("pool", PUBLISHED)
def test_the_published_table(pool):
    for needed, percent in enumerate(PUBLISHED[pool], start=1):
        down = odds(pool=pool, damage=0, health=needed)["down"]
        assert 100 * float(down) == pytest.approx(percent, abs=0.01)


def test_the_texts_attack():
    found = odds(pool=9, damage=2, armour=3, shields=3)
    assert [round(float(chance), 6) for chance in found.values()] == [0.040354, 0.786890, 0.172626, 0.000130]


@cache
def chain(success, again):
    """The successes of one d10 and all its explosions."""
    die = icepool.Die([0])
    for _ in range(ENOUGH):
        die = icepool.Die([die + 1 if face >= again else int(face >= success) for face in range(1, 11)])
    return die


@cache
def oracle(pool, again=10, rote=False, rerolls_one=True):
    if pool > 0:
        die = chain(8, again)
        die = die.map(lambda count: count or die, star=False) if rote else die
        return reduce(lambda a, b: (a + b).clip(0, ENOUGH), [die.clip(0, ENOUGH)] * pool)
    die = chain(10, 10)
    return icepool.Die([die if rerolls_one else 0, *[die] * 8, 1 + die + die]) if rote else die


def outcomes(successes, wounds, health=7):
    def outcome(count):
        if not count:
            return "miss"
        return "absorbed" if wounds(count) <= 0 else "wounded" if wounds(count) < health else "down"

    die = successes.map(outcome)
    return {key: Fraction(ways, die.denominator()) for key, ways in die.items() if ways}


@pytest.mark.parametrize("core", [False, True])
@pytest.mark.parametrize("rote", [False, True])
@pytest.mark.parametrize("again", [10, 9, 8])
@pytest.mark.parametrize("pool", [0, 1, 9, 30])
def test_odds_equal_icepools(pool, again, rote, core):
    found = odds({"core_damage": core}, pool=pool, damage=2, armour=3, shields=3, again=again, rote=rote)
    if core:
        assert found == outcomes(oracle(pool + 2 - 3, again, rote), lambda count: count - 3)
    else:
        assert found == outcomes(oracle(pool, again, rote), lambda count: count + 2 - 3 - 3)


def test_a_rote_chance_die_that_keeps_its_one():
    found = odds({"rote_rerolls_one": False}, pool=0, damage=4, rote=True)
    assert found == outcomes(oracle(0, rote=True, rerolls_one=False), lambda count: count + 4)


def test_piercing_that_passes_shields():
    found = odds({"piercing_passes_shields": True}, pool=6, damage=0, piercing=2, armour=3, shields=5)
    assert found == outcomes(oracle(6), lambda count: max(min(count, 2), count - 5) - 1)


def test_hindering_armour_lowers_the_defense_in_the_odds():
    game = table(person(gear("Club", "melee", pool=6)), mercenary(armour=1), armour_hinders=True)
    assert game.odds("hero", "Club", "foe").outcomes == outcomes(oracle(5), lambda count: count - 1)


def test_full_cover_subtracted():
    found = table().odds("hero", "Assault rifle", "foe", durability=3).outcomes
    assert found == outcomes(oracle(6), lambda count: count + 2 - 3)


def test_full_cover_rerolled():
    found = table(full_cover="reroll").odds("hero", "Assault rifle", "foe", durability=3).outcomes
    stopped = -1
    through = oracle(6).map(lambda n: 0 if not n else stopped if n <= 3 else oracle(n - 3).map({0: stopped}))
    expected = outcomes(through, lambda count: 0 if count == stopped else count + 2)
    # Two exploding pools in a row have no finite form, so both sides lump a vanishing tail.
    assert {key: float(chance) for key, chance in found.items()} == pytest.approx(expected, abs=1e-12)


def test_a_long_track_is_told_apart_past_the_usual_tail():
    assert odds(pool=1, damage=0, shields=40, health=10)["down"] == Fraction(3, 10**50)


@pytest.mark.parametrize(
    "numbers",
    [
        {"pool": 9, "damage": 2, "armour": 3, "shields": 3},
        {"pool": 5, "damage": 2, "armour": 3, "health": 4, "again": 8, "rote": True},
        {"pool": 0, "damage": 0, "health": 2, "rote": True},
    ],
)
@pytest.mark.slow
def test_real_rolls_follow_the_odds(numbers):
    world, command = stage_duel(RULESET, numbers)
    rng, trials = random.Random(2183), 2000
    seen = Counter(run(world, command, rng=rng).outcomes["target"] for _ in range(trials))
    for outcome, chance in exact_odds(world, command).outcomes.items():
        assert abs(seen[outcome] - trials * chance) <= 4 * sqrt(trials * chance * (1 - chance)) + 1


def test_odds_for_one_target_of_a_burst_count_the_others_without_rolling_for_them():
    game = table(npcs={name: person() for name in "abcd"})
    command = game.command("hero", "Spray", "foe", *"abcd", mode="long")
    found = exact_odds(game.world, command, target="c").outcomes
    assert found == outcomes(oracle(9 - 5), lambda count: count + 2)


@pytest.mark.parametrize(("adds", "outcome"), [(True, "down"), (False, "wounded")])
def test_a_helpless_target_has_one_certain_outcome(adds, outcome):
    game = table(foe=mercenary(armour=1), helpless_adds_damage=adds)
    game.run(Command(action="table.add_condition", subject="helpless", targets=("foe",)))
    # A pool of 6, Damage 2 and Armour 1 fill all 7 boxes only if the Damage counts.
    assert game.odds("hero", "Assault rifle", "foe").outcomes == {outcome: 1}


@pytest.mark.parametrize("strands", [False, True])
def test_lift_decides_whether_a_point_blank_shot_meets_defense(strands):
    game = table(soldier("Lift", resolve=3), yards=2, lift_strands=strands)
    game.do("hero", "Lift", "foe", dice=[8, 8, 8])
    expected = outcomes(oracle(6 if strands else 4), lambda count: count + 2)
    assert game.odds("hero", "Assault rifle", "foe").outcomes == expected


@pytest.mark.parametrize("soak", [False, True])
@pytest.mark.parametrize("hinders", [False, True])
def test_a_damaging_power_under_each_rule_for_its_cost_and_its_users_armour(soak, hinders):
    warp = gear("Warp", "power", effect="damage", talent="distortion", cost_bashing=2, damage=1)
    hero = mercenary(warp, armour=2, shields=3, resolve=4, talents={"distortion": 3}, wounds={"bashing": 3})
    game = table(hero, mercenary(shields=2), shields_soak_costs=soak, armour_hinders=hinders)
    expected = outcomes(oracle(7 - 2 * hinders), lambda count: count + 1 - 2)
    assert game.odds("hero", "Warp", "foe").outcomes == expected


@pytest.mark.parametrize("outlasts", [False, True])
def test_a_barrier_counts_after_the_fight_only_if_it_outlasts_it(outlasts):
    game = table(foe=person(barrier=4), barrier_outlasts_fight=outlasts)
    game.start_fight("hero", "foe")
    game.end_fight()
    expected = outcomes(oracle(6), lambda count: count + 2 - 4 * outlasts)
    assert game.odds("hero", "Assault rifle", "foe").outcomes == expected


def test_core_damage_with_piercing_that_passes_shields_and_cover():
    gun = gear("Gun", "firearm", pool=5, damage=3, piercing=1)
    game = table(person(gun), mercenary(armour=3, shields=2), core_damage=True, piercing_passes_shields=True)
    expected = outcomes(oracle(5 + 3 - 2), lambda count: max(min(count - 1, 1), count - 1 - 2))
    assert game.odds("hero", "Gun", "foe", durability=1).outcomes == expected
