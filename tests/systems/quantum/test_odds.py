"""Exact odds from the real attack, against icepool."""

import itertools
import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest

from tabletop.rules.duel import stage_duel
from tabletop.rules.odds import exact_odds
from tabletop.rules.runner import run
from tabletop.systems.quantum import RULESET
from tests.systems.quantum.kit import character, item, table


def chances(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


def test_the_documented_example():
    odds = exact_odds(*stage_duel(RULESET, {"attack": 4, "armor": 9, "scale": 2, "bonus": 3}))
    assert odds.outcomes == {"miss": Fraction(1, 2), "hit": Fraction(2, 5), "critical": Fraction(1, 10)}
    assert odds.means["damage"] == Fraction(41, 10)


@pytest.mark.parametrize(
    ("ten_hits", "least", "off_hand"), list(itertools.product((True, False), (0, 2), (False, True)))
)
@pytest.mark.slow
def test_quick_duels_agree_with_icepool(ten_hits, least, off_hand):
    house_dice = [{"scale": 0, "dice": "1d4"}, {"scale": 3, "dice": "1d10"}, {"scale": 5, "dice": "3d6"}]
    variants = {"natural_ten_hits": ten_hits, "least_damage": least, "scale_dice": house_dice}
    dice = {0: icepool.d4, 3: icepool.d10, 5: 3 @ icepool.d6}
    for attack, scale, bonus, resistance in itertools.product((-2, 4, 12, 25), dice, (-3, 5), (0, 4)):
        numbers = {"attack": attack, "scale": scale, "bonus": bonus, "resistance": resistance}
        needed = 9 - attack + 10 * off_hand
        on_ten = "critical" if ten_hits or needed < 10 else "miss"
        faces = [on_ten if face == 10 else "hit" if face > needed else "miss" for face in range(1, 11)]
        dealt = (dice[scale] + bonus - resistance).clip(least, None)
        by_outcome = {"miss": 0, "hit": dealt, "critical": dealt.max_outcome()}

        odds = exact_odds(*stage_duel(RULESET, {**numbers, "armor": 9, "off_hand": off_hand}, variants))

        assert odds.outcomes == chances(icepool.Die(faces)), numbers
        assert odds.means["damage"] == icepool.Die([by_outcome[face] for face in faces]).mean(), numbers


@pytest.mark.parametrize(
    ("parry_criticals", "per_die", "round_up", "penetration"),
    list(itertools.product((True, False), (True, False), (True, False), ("resistance", "armor"))),
)
def test_a_parried_warhammer_agrees_with_enumeration(parry_criticals, per_die, round_up, penetration):
    hero = character(item("Warhammer", "main"), power=3, ranks={"Pyrotic": 2})
    padding = [{"stat": "crush_resistance", "amount": 5}]
    foe = character(item("Hammer", "main"), power=4, skill=5, reacts=True, adjustments=padding)
    at = table(
        hero,
        foe,
        parry_criticals=parry_criticals,
        critical_damage_per_die=per_die,
        round_up=round_up,
        penetration=penetration,
        scale_dice=[{"scale": 3, "dice": "2d6"}],
    )
    bonus, resisted = (6, 5) if penetration == "armor" else (3, 2)
    outcomes, mean = Counter(), Fraction(0)
    for swing, parry, one, two in itertools.product(range(1, 11), range(1, 11), range(1, 7), range(1, 7)):
        parried = parry + 4 >= swing + bonus and (parry_criticals or swing < 10)
        outcome = "miss" if parried or swing + bonus <= 10 else "critical" if swing == 10 else "hit"
        rolled = 12 + (2 if per_die else 1) if swing == 10 else one + two
        outcomes[outcome] += Fraction(1, 3600)
        mean += Fraction(0 if outcome == "miss" else rolled + (5 if round_up else 4) - resisted, 3600)

    odds = at.odds("hero", "Warhammer", "foe")

    assert (odds.outcomes, odds.means["damage"]) == (outcomes, mean)


def test_real_attacks_follow_the_odds():
    world, command = stage_duel(RULESET, {"attack": 4, "armor": 9, "scale": 2, "bonus": 3})
    rng = random.Random(6)
    results = [run(world, command, rng=rng) for _ in range(2000)]
    seen = Counter(result.outcomes["target"] for result in results)
    assert [seen[key] / 2000 for key in ("miss", "hit", "critical")] == pytest.approx(
        [0.5, 0.4, 0.1], abs=0.03
    )
    assert sum(result.tallies["damage"] for result in results) / 2000 == pytest.approx(4.1, abs=0.3)
