import pytest

from tabletop.rules import Audience, Refusal
from tabletop.rules.offers import Command, Rulings
from tabletop.systems.mass import RULESET
from tabletop.systems.mass.content.catalogue import stock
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
    successes,
    table,
    track,
)

RIFLE = "Assault rifle"


def brawler(*items, **fields):
    return person(*items, strength=4, skills={"Assault": 4}, **fields)


def rounds(game):
    return game.world.items("hero")[0].data.rounds_left


def crowd(**more):
    return table(npcs={name: person() for name in "abc"}, **more)


@pytest.mark.parametrize(
    ("mode", "dice", "left"), [("single", 6, 39), ("short", 7, 37), ("medium", 8, 30), ("long", 9, 20)]
)
def test_bursts_add_dice_and_use_rounds(mode, dice, left):
    game = table()
    game.do("hero", RIFLE, "foe", mode=mode, dice=misses(dice))
    assert rounds(game) == left


def test_each_of_several_targets_gets_a_roll_at_minus_their_number():
    game = crowd()
    game.do("a", "drop_prone")
    game.do(
        "hero",
        "Spray",
        "foe",
        "a",
        "b",
        mode="medium",
        dice=successes(1, of=5) + misses(3) + successes(2, of=5),
    )
    assert [track(game, ref) for ref in ("foe", "a", "b")] == ["XXX", "", "XXXX"]
    assert rounds(game) == 30


def test_willpower_helps_one_roll_of_a_burst():
    crowd().do("hero", "Spray", "a", "b", mode="long", willpower=True, dice=misses(10 + 7))


def test_only_medium_and_long_bursts_spread_and_a_medium_one_over_three_at_most():
    with pytest.raises(Refusal, match="Fire mode"):
        crowd().do("hero", "Spray", *"ab", mode="short")
    with pytest.raises(Refusal, match="3 targets at most"):
        crowd().do("hero", "Spray", *"abc", "foe", mode="medium")
    assert "Spray" not in offered(table(person("Light pistol")), "hero")


def test_a_weapon_fires_only_in_its_modes():
    game = table(person("Heavy pistol", "Light machine gun"))
    with pytest.raises(Refusal, match="Fire mode"):
        game.do("hero", "Heavy pistol", "foe", mode="short")
    game.do("hero", "Light machine gun", "foe", dice=misses(2 + 2))


def test_too_few_rounds_refuse_a_burst_and_an_empty_gun_asks_for_a_clip():
    game = table(person(gear("Gun", "firearm", modes="S/BF", capacity=10, fired=9), "Sidearm thermal clip"))
    with pytest.raises(Refusal, match="Too few rounds"):
        game.do("hero", "Gun", "foe", mode="short")
    game.do("hero", "Gun", "foe", dice=misses(2))
    assert "Gun" not in offered(game, "hero")
    game.do("hero", "Reload Gun")
    assert (rounds(game), len(game.world.items("hero"))) == (10, 1)


def test_reloading_needs_a_clip_of_the_right_category_unless_clips_are_not_counted():
    hero = person(gear("Gun", "firearm", capacity=10, fired=9), "Rifle thermal clip")
    with pytest.raises(Refusal, match="no sidearm thermal clip"):
        table(hero).do("hero", "Reload Gun")
    game = table(hero, count_clips=False)
    game.do("hero", "Reload Gun")
    assert rounds(game) == 10


@pytest.mark.parametrize(
    ("yards", "dice"), [(2, 4), (2.83, 4), (4, 6), (150, 6), (151, 4), (300, 4), (600, 2)]
)
def test_range_bands_and_defense_at_point_blank(yards, dice):
    table(yards=yards).do("hero", RIFLE, "foe", dice=misses(dice))


def test_beyond_long_range_is_a_chance_die_and_then_nothing():
    game = table(yards=1200)
    game.do("hero", RIFLE, "foe", dice=[9])
    assert (game.rolls[0].dice, track(game, "foe")) == ("a chance die", "")
    with pytest.raises(Refusal, match="twice"):
        table(yards=1201).do("hero", RIFLE, "foe")


def test_a_chosen_band_or_a_typed_distance_overrules_the_map():
    table(yards=2).do("hero", RIFLE, "foe", range="long", dice=misses(2))
    table(yards=2).do("hero", RIFLE, "foe", distance=200, dice=misses(4))


@pytest.mark.parametrize(("yards", "dice", "wounds"), [(20, 6, 5), (40, 4, 3), (80, 2, 2)])
def test_a_shotgun_weakens_with_range(yards, dice, wounds):
    game = table(soldier("Assault shotgun"), yards=yards)
    game.do("hero", "Assault shotgun", "foe", dice=successes(1, of=dice))
    assert len(track(game, "foe")) == wounds


def test_melee_needs_reach_and_a_charge_adds_twice_speed():
    with pytest.raises(Refusal, match="out of reach"):
        table(brawler(), yards=4).do("hero", "Unarmed", "foe")
    table(brawler(), yards=24).do("hero", "Unarmed", "foe", style="charge", dice=misses(6))
    with pytest.raises(Refusal, match="charge falls short"):
        table(brawler(), yards=26).do("hero", "Unarmed", "foe", style="charge")


def test_thrown_weapons_meet_defense_but_a_blast_does_not():
    hero = person(gear("Knife", "thrown"), stock("Frag grenade", quantity=2), skills={"Fitness": 3})
    game = table(hero, npcs={"other": person()})
    game.do("hero", "Knife", "foe", dice=misses(3))
    assert game.offer("hero", "Frag grenade").area == ("burst", 4)
    game.do("hero", "Frag grenade", "foe", "other", dice=misses(10))
    assert game.world.items("hero")[1].quantity == 1


def gang_fight(hero):
    game = table(hero, brawler(), npcs={name: brawler() for name in "abcd"})
    game.start_fight(*"abcd", "hero", "foe")
    return game


def punch(game, who, defense, **more):
    game.do(who, "Unarmed", "hero", dice=misses(8 - defense), **more)
    game.end_turn()


def test_defense_declines_with_each_attack_and_returns_next_round():
    game = gang_fight(person(dexterity=3, wits=4))
    for who, defense in zip("abcd", (3, 2, 1, 0), strict=True):
        punch(game, who, defense)
    game.end_turn()
    punch(game, "foe", 0)
    punch(game, "a", 3)


def test_an_early_dodge_doubles_defense_and_uses_up_the_turn():
    game = gang_fight(person(dexterity=3, wits=3))
    game.do("hero", "dodge")
    for who, defense in zip("abcd", (6, 5, 4, 3), strict=True):
        punch(game, who, defense)
    game.do("hero", "Unarmed", "a", answers=["no"])
    assert "no instant action left" in game.text


def test_a_late_dodge_keeps_the_drops():
    game = gang_fight(person(dexterity=3, wits=3))
    punch(game, "a", 3)
    game.do("hero", "dodge")
    punch(game, "b", 5)


def test_someone_who_asks_may_save_defense_spend_willpower_or_dodge():
    game = gang_fight(person(dexterity=3, wits=3, choose_defense=True))
    punch(game, "a", 0, answers=["save"])
    punch(game, "b", 5, answers=["willpower"])
    punch(game, "c", 5, answers=["dodge"])
    assert [choice.value for choice in table_choices(game)] == ["defend", "save"]
    assert meter(game, "hero", "Willpower") == 3


def table_choices(game):
    game.do("d", "Unarmed", "hero", dice=misses(4), answers=["defend"])
    return game.questions[0].choices


@pytest.mark.parametrize(("style", "dice"), [("all_out", 8), ("charge", 6)])
def test_all_out_and_charge_give_up_a_defense_not_yet_used(style, dice):
    game = table(brawler(), brawler())
    game.start_fight("hero", "foe")
    game.do("hero", "Unarmed", "foe", style=style, dice=misses(dice))
    game.end_turn()
    with pytest.raises(Refusal, match="Defense has been used"):
        game.do("foe", "Unarmed", "hero", style=style)
    game.do("foe", "Unarmed", "hero", dice=misses(8))


def test_the_surprised_have_no_defense():
    game = table(brawler())
    game.start_fight("hero", "foe", surprised=["foe"])
    game.do("hero", "Unarmed", "foe", dice=misses(8))


def aiming(turns):
    game = table(npcs={"other": person()})
    for _ in range(turns):
        game.do("hero", "aim", "foe")
    return game


def test_aim_builds_to_three_and_is_spent_by_the_shot():
    game = aiming(4)
    game.do("hero", RIFLE, "foe", mode="short", dice=misses(10))
    game.do("hero", RIFLE, "foe", dice=misses(6))


def test_aim_is_lost_to_autofire_another_target_and_using_defense():
    aiming(2).do("hero", RIFLE, "foe", mode="medium", dice=misses(8))
    aiming(2).do("hero", RIFLE, "other", dice=misses(6))
    game = aiming(2)
    game.do("foe", "Unarmed", "hero", dice=[2])
    game.do("hero", RIFLE, "foe", dice=misses(6))


@pytest.mark.parametrize(
    ("cover", "shot_at", "shooting"),
    [("barely_concealed", 5, 6), ("partly_concealed", 4, 5), ("mostly_concealed", 3, 4)],
)
def test_concealment(cover, shot_at, shooting):
    game = table(foe=soldier())
    game.do("foe", "take_cover", cover=cover)
    game.do("hero", RIFLE, "foe", dice=misses(shot_at))
    game.do("foe", RIFLE, "hero", dice=misses(shooting))
    game.do("foe", "leave_cover")
    game.do("hero", RIFLE, "foe", dice=misses(6))


def test_full_cover_comes_off_before_shields_until_its_user_leans_out():
    game = table(foe=soldier("Light armour"))
    game.do("foe", "take_cover", cover="full_cover", durability=3)
    game.do("hero", RIFLE, "foe", dice=successes(3, of=6))
    assert meter(game, "foe", "Shields") == 4
    game.do("foe", RIFLE, "hero", dice=misses(4))
    game.do("hero", RIFLE, "foe", dice=successes(1, of=3))
    assert meter(game, "foe", "Shields") == 1


def test_full_cover_can_reroll_the_excess_instead():
    game = table(full_cover="reroll")
    game.do("hero", RIFLE, "foe", durability=2, dice=successes(2, of=6))
    assert game.text.endswith("Cover holds")
    game.do("hero", RIFLE, "foe", durability=2, dice=successes(5, of=6) + successes(1, of=3))
    assert track(game, "foe") == "XXX"


def test_prone_hinders_shots_and_helps_blows():
    game = table()
    game.do("foe", "drop_prone")
    game.do("hero", RIFLE, "foe", dice=misses(6 - 2))
    game.do("hero", RIFLE, "foe", range="point_blank", dice=misses(6 + 2 - 2))
    game.do("hero", "Unarmed", "foe", dice=misses(2 + 2 - 2))
    game.do("foe", "stand")
    game.do("hero", RIFLE, "foe", dice=misses(6))


@pytest.mark.parametrize(
    ("option", "dice"),
    [
        ({"called": "head"}, 3),
        ({"called": "eye"}, 1),
        ({"off_hand": True}, 4),
        ({"avoid": 2}, 2),
        ({"modifier": 2}, 8),
    ],
)
def test_other_modifiers(option, dice):
    table().do("hero", RIFLE, "foe", dice=misses(dice), **option)


def test_a_gun_too_heavy_costs_a_die():
    table(person(gear("Cannon", "firearm", pool=5, strength=4))).do("hero", "Cannon", "foe", dice=misses(4))


def test_drawing_and_running_take_the_action():
    game = table(RULESET.demo.heroes[0])
    game.start_fight("hero", "foe")
    game.do("hero", "Draw Heavy pistol")
    assert "Heavy pistol" in offered(game, "hero")
    assert game.world.spent("hero") == ("instant",)
    next_round(game)
    game.do("hero", "run")
    assert RULESET.speed(game.world, "hero") == 2 * stat(game, "hero", "Speed") == 24


def test_initiative_is_a_d10_with_dexterity_and_composure_and_the_bonus_breaks_ties():
    game = table(person(), person(dexterity=4))
    game.start_fight("hero", "foe")
    game.run(Command(action="table.leave", targets=("foe",)))
    game.run(Command(action="table.join", targets=("foe",)), dice=[7])
    assert game.world.fight.combatant("foe").initiative == (13, 6)


def test_the_gm_can_force_a_hit_or_add_dice():
    game = table()
    game.do("hero", RIFLE, "foe", rulings=Rulings(force="hit"))
    assert track(game, "foe") == "XXX"
    game.do("hero", RIFLE, "foe", rulings=Rulings(bonus=-6), dice=[9])
    assert "chance-die" in game.cited


def test_hindering_armour_is_a_setting_that_recon_armour_escapes():
    game = table(person("Light armour"), person("Recon armour"), armour_hinders=True)
    assert [stat(game, ref, label) for ref in ("hero", "foe") for label in ("Defense", "Speed")] == [
        1,
        8,
        2,
        9,
    ]
    game.do("foe", "check", skill="Science", modifier=2, dice=misses(3))


def test_a_players_dice_never_hang_on_a_secret_and_public_lines_hold_no_numbers():
    game = table(foe=mercenary(armour=1, shields=2), yards=2)
    game.do("hero", RIFLE, "foe", dice=successes(3, of=4))
    assert all(m.audience is Audience.TABLE for m in game.rolls[0].modifiers if m.about == "foe")
    for line in game.result.lines:
        if getattr(line, "audience", Audience.TABLE) is Audience.TABLE:
            assert not any(
                char.isdigit() for char in getattr(line, "text", "") + getattr(line, "verdict", "")
            )
