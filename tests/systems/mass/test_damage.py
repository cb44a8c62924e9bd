import pytest

from tabletop.systems.mass.sheet.health import Wound, Wounds
from tests.systems.mass.cast import (
    gear,
    mercenary,
    meter,
    misses,
    person,
    soldier,
    stat,
    state,
    successes,
    table,
    track,
)

B, L, A = Wound


def long_burst(game, hits=3):
    game.do("hero", "Assault rifle", "foe", mode="long", dice=successes(hits, of=9))


@pytest.mark.parametrize(
    ("shields", "armour", "shields_after", "wounds", "headline"),
    [
        (0, 0, 0, "XXXXX", "Hit"),
        (0, 3, 0, "XX", "Hit"),
        (6, 3, 1, "", "Shields hold"),
        (3, 3, 0, "", "Shields down"),
    ],
)
def test_the_four_worked_cases_of_the_text(shields, armour, shields_after, wounds, headline):
    game = table(foe=mercenary(shields=shields, armour=armour))
    long_burst(game)
    assert (meter(game, "foe", "Shields"), track(game, "foe")) == (shields_after, wounds)
    assert game.text.endswith(headline)


def test_weapon_damage_needs_a_success():
    game = table()
    long_burst(game, hits=0)
    assert (track(game, "foe"), game.result.outcomes) == ("", {"foe": "miss"})


def test_armour_stops_at_nothing_and_never_heals():
    game = table(foe=mercenary(armour=9, wounds={"lethal": 1}))
    long_burst(game)
    assert track(game, "foe") == "X"
    assert game.text.endswith("Armour holds")


@pytest.mark.parametrize("kind", Wound)
def test_shields_do_not_tell_damage_types_apart(kind):
    game = table(foe=mercenary(shields=3))
    game.do("foe", "take_damage", amount=4, kind=kind.value)
    assert (meter(game, "foe", "Shields"), track(game, "foe")) == (0, kind.mark)


def test_direct_damage_passes_shields_and_armour():
    game = table(foe=mercenary(shields=3, armour=3))
    game.do("foe", "take_damage", amount=2, direct=True)
    assert (meter(game, "foe", "Shields"), track(game, "foe")) == (3, "XX")


def test_an_item_marked_as_the_exception_puts_armour_first_and_only_once():
    game = table(foe=person(gear("Plated", "armour", armour=3, shields=1, armoured_shields=True)))
    long_burst(game)
    assert track(game, "foe") == "X"
    game = table(foe=person(gear("Plated", "armour", armour=3, shields=6, armoured_shields=True)))
    long_burst(game)
    assert meter(game, "foe", "Shields") == 4


@pytest.mark.parametrize(("passes", "shields", "wounds"), [(False, 1, ""), (True, 3, "X")])
def test_piercing_lowers_armour_and_meets_shields_only_by_a_setting(passes, shields, wounds):
    hero = person(gear("Drill", "firearm", pool=3, damage=2, piercing=2))
    game = table(hero, mercenary(armour=3, shields=6), piercing_passes_shields=passes)
    game.do("hero", "Drill", "foe", dice=successes(3, of=3))
    assert (meter(game, "foe", "Shields"), track(game, "foe")) == (shields, wounds)


def test_piercing_beyond_the_armour_adds_nothing():
    game = table(person(gear("Drill", "firearm", pool=1, damage=2, piercing=5)), mercenary(armour=1))
    game.do("hero", "Drill", "foe", dice=[8])
    assert track(game, "foe") == "XXX"


def test_core_damage_adds_weapon_dice_and_removes_armour_dice():
    game = table(foe=mercenary(armour=3), core_damage=True)
    game.do("hero", "Assault rifle", "foe", mode="long", dice=successes(3, of=9 + 2 - 3))
    assert track(game, "foe") == "XXX"


@pytest.mark.parametrize("kind", ["firearm", "melee", "thrown", "power"])
def test_every_kind_of_attack_adds_its_damage(kind):
    weapon = gear("It", kind, pool=1, damage=3, effect="damage")
    game = table(person(weapon), person(adjustments={"defense": -2}))
    game.do("hero", "It", "foe", dice=[8])
    assert track(game, "foe") == "XXXX"


def test_suit_and_generator_shields_refill_when_the_fight_ends():
    game = table(soldier("Personal shield generator", shields_lost=2), mercenary(shields=6))
    game.start_fight("hero", "foe")
    long_burst(game)
    game.end_fight()
    assert (meter(game, "hero", "Shields"), meter(game, "foe", "Shields")) == (3, 6)


def test_protection_does_not_stack_and_a_second_suit_replaces_the_first():
    game = table(person("Medium armour", "Personal shield generator", "Recon armour"))
    assert (stat(game, "hero", "Armour"), stat(game, "hero", "Shields")) == (3, 6)
    game.equip("hero", "Recon armour", "worn")
    assert (stat(game, "hero", "Armour"), stat(game, "hero", "Shields")) == (1, 3)


def marks(wounds):
    return "".join(wound.mark for wound in wounds.in_order)


def test_the_health_chain():
    wounds = Wounds(aggravated=1, lethal=1, bashing=5)
    for kind, points, expected in [
        (L, 1, "*XX////"),
        (B, 4, "*XXXXXX"),
        (B, 1, "**XXXXX"),
        (L, 1, "***XXXX"),
        (L, 4, "*******"),
        (A, 3, "*******"),
    ]:
        wounds = wounds.wounded(kind, points, 7)
        assert marks(wounds) == expected


@pytest.mark.parametrize(
    ("before", "kind", "points", "after"),
    [(7, L, 1, "X//////"), (7, A, 1, "*//////"), (0, B, 14, "XXXXXXX"), (0, B, 21, "*******")],
)
def test_a_track_full_of_bashing(before, kind, points, after):
    assert marks(Wounds(bashing=before).wounded(kind, points, 7)) == after


def test_a_long_track_is_used_to_its_end():
    game = table(foe=person(stamina=5))
    long_burst(game, hits=7)
    assert (track(game, "foe"), state(game, "foe")) == ("X" * 9, "Badly hurt")


@pytest.mark.parametrize(("filled", "penalty"), [(4, 0), (5, 1), (6, 2), (7, 3)])
def test_wound_penalties_hit_pools_and_speed_but_not_defense(filled, penalty):
    game = table(soldier(wounds={"bashing": filled}))
    game.do("hero", "Assault rifle", "foe", dice=misses(6 - penalty))
    assert (stat(game, "hero", "Speed"), stat(game, "hero", "Defense")) == (10 - penalty, 2)


@pytest.mark.parametrize(("adds", "wounds"), [(True, "XXXXX"), (False, "XXX")])
def test_a_helpless_target_takes_the_whole_pool(adds, wounds):
    game = table(foe=mercenary(armour=3, wounds={"bashing": 7}), helpless_adds_damage=adds)
    game.do("foe", "stay_awake", dice=misses(2))
    game.do("hero", "Assault rifle", "foe")
    assert track(game, "foe").rstrip("/") == wounds
