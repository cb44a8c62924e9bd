import pytest

from tabletop.rules import Kind, Refusal
from tabletop.systems.mass import RULESET
from tests.systems.mass.cast import (
    gear,
    mercenary,
    meter,
    misses,
    next_round,
    offered,
    person,
    soldier,
    stat,
    state,
    successes,
    table,
    track,
)

TALENTS = {"integration": 1, "kinetics": 1, "distortion": 1, "esoterics": 1}
ONE, TWO = successes(1, of=5), successes(2, of=5)


def biotic(*items, **fields):
    """Rolls five dice for each power."""
    return person(*items, resolve=4, talents=TALENTS, **fields)


def shields(game, ref="hero"):
    return meter(game, ref, "Shields")


def test_barrier_sets_shields_to_resolve_and_costs_bashing_past_armour_and_shields():
    game = table(biotic("Barrier", "Recon armour"))
    game.do("hero", "Barrier", dice=ONE)
    assert (shields(game), track(game, "hero")) == (4, "/")
    game.do("hero", "Barrier", dice=ONE)
    assert (shields(game), track(game, "hero")) == (4, "//")


def test_barrier_never_lowers_or_stacks_with_a_suit():
    game = table(biotic("Barrier", "Light armour"))
    game.do("hero", "Barrier", dice=ONE)
    game.do("hero", "take_damage", amount=8)
    assert (shields(game), track(game, "hero")) == (0, "X/")


def test_a_failed_barrier_is_still_paid_for():
    game = table(biotic("Barrier"))
    game.do("hero", "Barrier", dice=misses(5))
    assert (shields(game), track(game, "hero")) == (0, "/")


def test_shields_can_soak_the_cost_by_a_setting():
    game = table(biotic("Barrier", "Recon armour"), shields_soak_costs=True)
    game.do("hero", "Barrier", dice=ONE)
    assert (shields(game), track(game, "hero")) == (4, "")


@pytest.mark.parametrize(
    ("suit", "outlasts", "after"), [((), False, 0), ((), True, 1), (("Recon armour",), False, 3)]
)
def test_biotic_shields_never_refill_but_the_suit_under_them_does(suit, outlasts, after):
    game = table(biotic("Barrier", *suit), barrier_outlasts_fight=outlasts)
    game.start_fight("hero", "foe")
    game.do("hero", "Barrier", dice=ONE)
    game.do("hero", "take_damage", amount=3)
    assert shields(game) == 1
    game.end_fight()
    assert shields(game) == after


def test_a_boosted_barrier_is_reflexive():
    game = table(biotic("Barrier"))
    game.start_fight("foe", "hero")
    game.do("hero", "Barrier", boost=True, dice=ONE)
    assert (shields(game), meter(game, "hero", "Willpower"), game.world.spent("hero")) == (4, 5, ())


def test_a_power_can_be_marked_as_armoured():
    power = gear("Shell", "power", effect="shields", pool=1, shields=4, armoured_shields=True)
    game = table(mercenary(power, armour=2))
    game.do("hero", "Shell", dice=[8])
    game.do("hero", "take_damage", amount=3)
    assert shields(game) == 3


def test_an_adept_has_9_again_and_one_free_power_a_night():
    game = table(biotic("Barrier", archetype="adept"))
    game.do("hero", "Barrier", free=True, dice=[9, 2, 2, 2, 2, 2])
    assert track(game, "hero") == ""
    with pytest.raises(LookupError):
        game.do("hero", "Barrier", free=True)
    game.new_chapter("night")
    game.do("hero", "Barrier", free=True, dice=ONE)


def test_two_willpower_for_one_power_warns_or_is_refused_and_none_left_is_refused():
    game = table(biotic("Charge"))
    game.do("hero", "Charge", boost=True, dice=ONE)
    assert "double-willpower" in game.cited
    with pytest.raises(Refusal, match="Only one point"):
        table(biotic("Charge"), double_willpower="refuse").do("hero", "Charge", boost=True)
    with pytest.raises(Refusal, match="not enough Willpower"):
        table(biotic("Charge", willpower_spent=6)).do("hero", "Charge")


def test_charge_moves_far_raises_defense_for_a_round_and_leaves_the_attack():
    game = table(biotic("Charge"), person(strength=5))
    game.start_fight("hero", "foe")
    game.do("hero", "Charge", dice=TWO)
    assert (RULESET.speed(game.world, "hero"), game.world.spent("hero")) == (36, ())
    game.end_turn()
    game.do("foe", "Unarmed", "hero", dice=successes(1, of=1))
    assert track(game, "hero") == "/"
    game.end_turn()
    assert not game.world.conditions("hero")


def test_haze_costs_shooters_resolve_for_a_round_a_success():
    game = table(biotic("Haze"), soldier())
    assert game.offer("hero", "Haze").area == ("burst", 20)
    game.start_fight("hero", "foe")
    game.do("hero", "Haze", dice=ONE)
    game.end_turn()
    game.do("foe", "Assault rifle", "hero", dice=misses(2))
    next_round(game)
    game.do("foe", "Assault rifle", "hero", dice=misses(6))


def test_reave_must_beat_stamina_and_gives_the_full_penalty_once():
    game = table(biotic("Reave"), soldier(wounds={"bashing": 5}))
    game.do("hero", "Reave", "foe", dice=[*ONE, 8])
    assert not game.world.conditions("foe")
    game.do("hero", "Reave", "foe", boost=True, dice=[*TWO, 8])
    game.do("foe", "Assault rifle", "hero", dice=misses(3))
    game.start_fight("foe", "hero")
    game.do("foe", "rest", answers=["yes"])
    assert track(game, "foe") == "/////"
    with pytest.raises(Refusal, match="beyond"):
        table(biotic("Reave"), yards=201).do("hero", "Reave", "foe")


def test_lift_loses_the_targets_shields_and_barrier_successes():
    game = table(biotic("Lift"), biotic("Barrier"))
    game.do("foe", "Barrier", dice=TWO)
    game.do("hero", "Lift", "foe", modifier=4, dice=successes(2, of=5 + 4 - 4 - 2))
    lifted = game.world.conditions("foe")["lifted"]
    assert (lifted.label, lifted.until.turns) == ("Lifted 2 yd", 4)


def test_glide_lasts_a_round_a_success():
    game = table(biotic("Glide"))
    game.do("hero", "Glide", dice=TWO)
    assert game.world.conditions("hero")["gliding"].until.turns == 2


@pytest.mark.parametrize(("yards", "dice", "wounds"), [(10, successes(1, of=4), "XXX"), (12, [], "")])
def test_an_annihilation_field_burns_those_near_at_each_turns_start(yards, dice, wounds):
    game = table(biotic("Annihilation Field"), mercenary(armour=2), yards=yards)
    game.start_fight("hero", "foe")
    game.do("hero", "Annihilation Field", dice=ONE)
    game.end_turn()
    game.end_turn(dice=dice)
    assert track(game, "foe") == wounds


def test_a_wall_shelters_from_an_annihilation_field():
    game = table(biotic("Annihilation Field"), yards=4)
    game.terrain.wall = 3
    game.start_fight("hero", "foe")
    game.do("hero", "Annihilation Field", dice=ONE)
    game.end_turn()
    game.end_turn()
    assert (game.rolls, track(game, "foe")) == ([], "")


def test_with_no_map_the_fields_victims_are_picked():
    game = table(biotic("Annihilation Field"))
    game.do("hero", "Annihilation Field", dice=ONE)
    game.do("hero", "Burn with Annihilation Field", "foe", dice=successes(1, of=4))
    assert track(game, "foe") == "XXXX"


def test_a_gms_own_damage_power_is_an_attack_with_a_pool_and_a_cost():
    warp = gear(
        "Warp",
        "power",
        effect="damage",
        talent="distortion",
        damage="2A",
        cost_bashing=2,
        resisted_by="stamina",
    )
    game = table(biotic(warp), mercenary(shields=1, armour=1))
    assert game.offer("hero", "Warp").kind is Kind.ATTACK
    game.do("hero", "Warp", "foe", dice=successes(2, of=3))
    assert (track(game, "hero"), track(game, "foe")) == ("//", "**")


def test_a_gms_own_shield_power_reaches_an_ally():
    boost = gear(
        "Boost", "power", effect="shields", pool=5, shields=1, shields_per_success=2, cost_willpower=1
    )
    game = table(person(boost))
    game.do("hero", "Boost", "foe", dice=TWO)
    assert (shields(game, "foe"), shields(game), meter(game, "hero", "Willpower")) == (5, 0, 3)


def test_a_gms_own_power_can_be_just_a_roll():
    game = table(person(gear("Hack", "power", attribute="intelligence", description="Doors open.")))
    game.do("hero", "Hack", dice=[8, 8])
    assert game.text == "Doors open.\n2 successes"


def test_agility_and_fitness_change_a_number():
    game = table(person("Agility", "Fitness"))
    assert (stat(game, "hero", "Speed"), stat(game, "hero", "Health")) == (10, 9)


def test_ambush_adds_damage_and_an_infiltrator_makes_one_rote():
    game = table(soldier("Ambush", archetype="infiltrator"))
    with pytest.raises(Refusal, match="unaware"):
        game.do("hero", "Assault rifle", "foe", rote=True)
    game.do("hero", "Assault rifle", "foe", unaware=True, rote=True, dice=misses(6) + successes(1, of=6))
    assert track(game, "foe") == "XXXXX"


@pytest.mark.parametrize(
    ("weapon", "band", "again"),
    [
        ("Light pistol", "short", 9),
        ("Heavy pistol", "short", 8),
        ("Light pistol", "medium", 10),
        ("Assault rifle", "short", 10),
    ],
)
def test_carnage(weapon, band, again):
    game = table(soldier("Carnage", weapon))
    game.do("hero", weapon, "foe", range=band, dice=misses(6 if band == "short" else 4))
    assert f"{again}-again" in game.rolls[0].dice


def test_close_quarters_keeps_defense_and_kills_bare_handed():
    game = table(person("Close Quarters Combatant", strength=3), person(strength=5))
    game.start_fight("foe", "hero")
    game.do("foe", "Unarmed", "hero", dice=misses(3))
    game.do("foe", "Unarmed", "hero", dice=misses(3), answers=["yes"])
    game.end_turn()
    game.do("hero", "Unarmed", "foe", lethal=True, dice=[9, 8])
    assert track(game, "foe") == "XX"


def test_command_dice_are_shared_limited_by_wits_and_refill_each_scene():
    game = table(heroes={"leader": person("Command", talents={"command": 3})})
    game.start_fight("hero", "foe", "leader")
    with pytest.raises(Refusal, match="from 0 to 2"):
        game.do("hero", "check", command=3)
    game.do("hero", "check", command=2, dice=misses(4))
    with pytest.raises(Refusal, match="from 0 to 1"):
        game.do("leader", "check", command=2)
    with pytest.raises(LookupError):
        game.do("foe", "check", command=1)
    game.end_fight()
    game.do("leader", "check", command=2, dice=misses(4))


def test_bastion_and_bodyguard():
    game = table(foe=mercenary("Bastion", "Bodyguard", armour=1), npcs={"ward": person()})
    game.do("foe", "Bastion")
    game.do("hero", "Assault rifle", "foe", dice=successes(1, of=6))
    assert track(game, "foe") == "X"
    game.run(game.offer("foe", "guard").command("foe", ["ward"], {"dice": 3}))
    game.do("hero", "Assault rifle", "ward", dice=misses(3))


def test_a_berserkers_extra_boxes_end_with_the_fight_and_their_wounds_stay():
    game = table(person("Berserker"))
    game.start_fight("foe", "hero")
    assert "Go berserk" not in offered(game, "hero")
    game.do("hero", "take_damage", amount=7)
    game.do("hero", "Go berserk")
    assert (stat(game, "hero", "Health"), state(game, "hero")) == (9, "Badly hurt")
    game.do("hero", "take_damage", amount=1, kind="bashing")
    game.end_fight()
    assert (track(game, "hero"), state(game, "hero")) == ("*XXXXXX", "Dying")
