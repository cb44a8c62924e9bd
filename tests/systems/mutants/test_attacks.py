"""The attack roll, and everything that moves it."""

import pytest

from tabletop.rules import Refusal
from tests.systems.mutants.builders import (
    bonus,
    feat,
    fight,
    gear,
    headlines,
    mark,
    next_round,
    power,
    someone,
    stat,
    strike,
    table,
    user_of,
    victim,
)


@pytest.mark.parametrize(
    ("attack", "die", "word"),
    [(10, 9, "Miss"), (10, 10, "Hit"), (30, 1, "Miss"), (-5, 20, "Hit"), (0, 20, "Critical hit")],
)
def test_the_attack_roll(attack, die, word):
    game = table(user_of(attack=attack))
    strike(game, die, *([] if word == "Miss" else [20]))
    assert headlines(game)[0] == word


@pytest.mark.parametrize(("defense", "word"), [(10, "Critical hit"), (19, "Miss")])
def test_a_wider_threat_range_still_has_to_hit(defense, word):
    game = table(user_of(feats=[feat("Improved Critical", 2, "Power")]), victim(defense=defense))
    strike(game, 18, *([] if word == "Miss" else [20]))
    assert headlines(game)[0] == word


@pytest.mark.parametrize(("feet", "penalty"), [(45, 0), (50, -2), (175, -6), (500, -20)])
def test_each_full_range_increment_costs_two(feet, penalty):
    game = table(user_of("blast", 5), feet=feet)
    strike(game, 1)
    assert bonus(game.rolls[0]) == 10 + penalty


@pytest.mark.parametrize(
    ("hero", "feet"), [(user_of("blast", 5), 505), (user_of(), 10), (user_of(size="large"), 15)]
)
def test_out_of_range_or_reach_needs_the_gms_leave(hero, feet):
    game = table(hero, feet=feet)
    strike(game, answers=["no"])
    assert headlines(game) == ["Called off"]
    strike(game, 1, distance=feet - 5)
    assert headlines(game) == ["Miss"]


def test_a_knife_is_thrown_at_someone_out_of_reach():
    game = table(someone(gear("Knife"), attack=6, feats=[feat("Attack Focus", 2, "melee")]), feet=25)
    game.do("hero", "Knife", "foe", dice=[1])
    assert bonus(game.rolls[0]) == 2


@pytest.mark.parametrize(
    ("effect", "options", "attack", "defense"),
    [
        ("blast", {"cover": "cover"}, 10, 24),
        ("blast", {"cover": "good"}, 10, 28),
        ("blast", {"into_melee": True}, 6, 20),
        ("blast", {"unseen": True}, 12, 15),
        ("strike", {"higher_ground": True}, 11, 20),
        ("strike", {"charge": True}, 12, 20),
        ("strike", {"stance": "aggressive"}, 12, 20),
        ("strike", {"stance": "defensive"}, 6, 20),
    ],
)
def test_the_situation(effect, options, attack, defense):
    game = table(user_of(effect))
    strike(game, 1, **options)
    assert (bonus(game.rolls[0]), game.rolls[0].against.value) == (attack, defense)


def test_higher_ground_is_read_from_the_map():
    game = table(feet=5)
    game.terrain.elevations = {"hero": 5}
    strike(game, 1)
    assert bonus(game.rolls[0]) == 11


@pytest.mark.parametrize(("concealment", "lowest_miss"), [("partial", 17), ("total", 11)])
def test_concealment_can_undo_a_hit(concealment, lowest_miss):
    assert strike(table(), 15, lowest_miss, concealment=concealment) == "miss"
    assert strike(table(), 15, lowest_miss - 1, 20, concealment=concealment) == "no_effect"


@pytest.mark.parametrize(
    ("condition", "attack", "defense"),
    [
        *[("blinded", 10, 13), ("entangled", 8, 18), ("fatigued", 9, 19), ("exhausted", 7, 17)],
        *[("flat_footed", 10, 15), ("grappled", 10, 15), ("pinned", 10, 11), ("helpless", 10, 5)],
        *[("sickened", 8, 20), ("slowed", 9, 19), ("stunned", 10, 13), ("shaken", 8, 20), ("dazed", 10, 20)],
    ],
)
def test_conditions_move_attack_and_defense(condition, attack, defense):
    game = table(user_of(defense=10))
    mark(game, "hero", condition)
    assert (stat(game, "hero", "Attack"), stat(game, "hero", "Defense")) == (attack, defense)


@pytest.mark.parametrize(("effect", "defense"), [("strike", 16), ("blast", 24)])
def test_the_prone_are_easier_to_strike_and_harder_to_shoot(effect, defense):
    game = table(user_of(effect))
    mark(game, "foe", "prone")
    strike(game, 1)
    assert game.rolls[0].against.value == defense


@pytest.mark.parametrize(("feats", "defense", "toughness"), [([], 15, 10), ([feat("Uncanny Dodge")], 19, 12)])
def test_the_flat_footed_lose_dodge_and_defensive_roll(feats, defense, toughness):
    game = table(foe=victim(defense=9, feats=[*feats, feat("Defensive Roll", 2)]))
    game.start_fight("hero", "foe")
    strike(game, 15, 20)
    assert (game.rolls[0].against.value, bonus(game.rolls[1])) == (defense, toughness)


def test_sneak_attack_needs_a_target_without_dodge():
    game = table(user_of(rank=5, feats=[feat("Sneak Attack", 2)]))
    strike(game, 15, 20)
    assert game.rolls[1].against.value == 20
    strike(game, 15, 20, unseen=True)
    assert game.rolls[1].against.value == 23


@pytest.mark.parametrize(
    ("name", "attack", "dc", "defense"),
    [
        ("Power Attack", 7, 28, 20),
        ("Accurate Attack", 13, 22, 20),
        ("All-Out Attack", 13, 25, 17),
        ("Defensive Attack", 7, 25, 23),
    ],
)
def test_a_shifting_feat_lasts_until_the_next_turn(name, attack, dc, defense):
    game = fight(user_of(defense=10, feats=[feat(name)]))
    strike(game, 15, 20, **{name.lower().replace(" ", "_").replace("-", "_"): 3})
    assert (bonus(game.rolls[0]), game.rolls[1].against.value, stat(game, "hero", "Defense")) == (
        attack,
        dc,
        defense,
    )
    next_round(game)
    assert stat(game, "hero", "Defense") == 20


def test_a_shift_cannot_take_a_bonus_below_zero():
    game = table(user_of(attack=3, defense=6, feats=[feat("Power Attack"), feat("Defensive Attack")]))
    with pytest.raises(Refusal, match="from 0 to 3"):
        strike(game, power_attack=4)
    with pytest.raises(Refusal, match="below 0"):
        strike(game, power_attack=2, defensive_attack=2)


def test_minions_can_be_hit_by_taking_ten_and_score_no_criticals():
    game = table(victim(), user_of(role="minion"))
    game.do("foe", "Power", "hero", dice=[20, 20])
    assert headlines(game)[0] == "Hit"
    assert strike(table(foe=victim(role="minion")), 14, take_ten=True) == "unconscious"
    assert strike(table(), 2, take_ten=True) == "miss"


def test_takedown_attack_gives_a_free_attack_for_each_foe_dropped():
    minion = victim(role="minion")
    game = fight(user_of(feats=[feat("Takedown Attack")]), minion, others={"next": minion})
    strike(game, 20)
    strike(game, 2, at="next")
    assert game.world.spent("hero") == ("standard",)
    strike(game, at="next", answers=["no"])
    assert "no standard action left" in game.text


def test_a_finishing_blow_is_an_automatic_critical():
    game = table()
    mark(game, "foe", "helpless")
    strike(game, 20, finishing_blow=True)
    assert game.rolls[0].against.value == 30


@pytest.mark.parametrize(("rank", "die", "dc"), [(8, 11, 23), (8, 15, 25), (3, 19, 20)])
def test_autofire_adds_one_for_each_two_over_defense(rank, die, dc):
    game = table(user_of("blast", rank, extras={"autofire": True}))
    strike(game, die, 20)
    assert game.rolls[1].against.value == dc


def test_a_spray_is_one_roll_at_minus_one_a_square_and_a_full_action():
    game = fight(user_of("blast", 5, extras={"autofire": True}), others={"next": victim(defense=12)})
    result = game.do("hero", "Power", "foe", "next", squares=3, dice=[14, 10])
    assert result.outcomes == {"foe": "no_effect", "next": "miss"}
    assert (game.rolls[1].against.value, game.world.spent("hero")) == (20, ("full",))


def test_an_area_allows_a_reflex_save_for_half_and_evasion_for_none():
    others = {
        "quick": victim(),
        "nimble": victim(feats=[feat("Evasion")]),
        "ghost": victim(feats=[feat("Evasion", 2)]),
    }
    game = table(user_of("blast", 9, extras={"area": "burst"}), others=others)
    assert game.offer("hero", "Power").area == ("burst", 45)
    game.do("hero", "Power", "foe", *others, dice=[18, 20, 19, 20, 19, 18, 20])
    saves = {line.by: line.against.value for line in game.rolls if line.label == "Toughness save"}
    assert saves == {"foe": 24, "quick": 19, "ghost": 19}


def test_a_targeted_area_compares_one_roll_with_each_defense():
    blaster = user_of("blast", extras={"area": "cone", "targeted": True})
    game = table(blaster, victim(feats=[feat("Evasion")]), others={"next": victim(defense=12)})
    assert game.do("hero", "Power", "foe", "next", dice=[11, 14]).outcomes == {
        "foe": "bruised",
        "next": "miss",
    }


def test_an_explosion_fades_from_its_centre():
    game = table(user_of("blast", extras={"area": "explosion"}), others={"next": victim()}, feet=50)
    game.terrain.positions = {"hero": 0, "foe": 50, "next": 85}
    game.do("hero", "Power", "foe", "next", dice=[2, 20, 2, 20])
    assert [line.against.value for line in game.rolls] == [20, 25, 20, 22]


def test_using_an_alternate_power_switches_its_array_once_a_round():
    array = [power("force_field", 8, name="Shield", array="Energy"), power("blast", 8, array="Energy")]
    game = fight(someone(powers=array))
    assert stat(game, "hero", "Toughness") == 8
    strike(game, 1)
    assert stat(game, "hero", "Toughness") == 0
    game.do("hero", "switch_power", power="power-0", answers=["no"])
    next_round(game)
    game.do("hero", "switch_power", power="power-0")
    assert stat(game, "hero", "Toughness") == 8


def test_an_alternate_power_gets_nothing_from_the_one_that_it_replaces():
    array = [
        power("enhanced_trait", 10, name="Might", array="Body"),
        power("strike", 4, mighty=True, array="Body"),
    ]
    game = table(user_of(powers=array))
    strike(game, 15, 20)
    assert game.rolls[1].against.value == 19


def test_odds_for_one_of_many_targets_leave_the_others_out():
    crowd = {f"extra{n}": victim() for n in range(8)}
    game = table(
        user_of("blast", extras={"area": "burst", "targeted": True}), others=crowd, defense_roll="attack"
    )
    assert game.odds("hero", "Power", "foe", *crowd).outcomes == game.odds("hero", "Power", "foe").outcomes
