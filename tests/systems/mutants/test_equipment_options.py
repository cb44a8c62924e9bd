"""Each rule of the Mastermind's Manual's equipment options."""

from dataclasses import replace

import pytest

from tabletop.rules import Refusal
from tabletop.rules.offers import Rulings
from tests.systems.mutants.builders import (
    bonus,
    feat,
    fight,
    gear,
    offered,
    skill,
    someone,
    stat,
    table,
)

HAMPERED = ["acrobatics", "climb", "escape_artist", "stealth", "swim"]
USED_TO_ARMOUR = [feat("Armor Proficiency")]


def check_bonus(game, name):
    game.do("hero", f"check:{name}", dice=[10])
    return bonus(game.rolls[0])


def stocked(game, name):
    return next(item.ref for item in game.world.catalogue() if item.name == name)


def carried(game):
    return [item.name for item in game.world.items("hero")]


def draw(game, name, **script):
    game.do("hero", "draw", item=stocked(game, name), **script)


def ask_for(game, name, *dice, **more):
    game.do("hero", "requisition", item=stocked(game, name), dice=dice, **more)


# Proficiency


@pytest.mark.parametrize(
    ("switch", "detail", "attack"),
    [(False, "", 5), (True, "", 1), (True, "Firearms", 5), (True, "Sword, shotgun", 5)],
)
def test_an_unfamiliar_weapon_attacks_at_minus_four(switch, detail, attack):
    game = table(
        someone(gear("Shotgun"), attack=5, feats=[feat("Proficiency", 1, detail)]), proficiency=switch
    )
    game.do("hero", "Shotgun", "foe", dice=[2])
    assert bonus(game.rolls[0]) == attack


@pytest.mark.parametrize(
    ("item", "name", "group", "usual"),
    [("Car", "drive", "Ground vehicles", 6), ("Lock picks", "disable_device", "Burglary tools", 8)],
)
def test_an_unfamiliar_vehicle_or_tool_gives_minus_four_on_the_skill(item, name, group, usual):
    novice = someone(gear(item), skills=[skill(name, 6)])
    expert = someone(gear(item), skills=[skill(name, 6)], feats=[feat("Proficiency", 1, group)])
    assert check_bonus(table(novice, proficiency=True), name) == usual - 4
    assert check_bonus(table(expert, proficiency=True), name) == usual


def numbers(game):
    return [stat(game, "hero", label) for label in ("Attack", "Dodge", "Defense")]


def test_unfamiliar_armour_takes_its_bonus_off_attack_and_dodge():
    armoured = {"attack": 8, "defense": 10}
    assert numbers(table(someone(gear("Chain mail"), **armoured))) == [8, 5, 20]
    assert numbers(table(someone(gear("Chain mail"), **armoured), proficiency=True)) == [5, 2, 17]
    assert numbers(table(someone(gear("Chain mail", slot=""), **armoured), proficiency=True)) == [8, 5, 20]
    proficient = someone(gear("Chain mail"), feats=USED_TO_ARMOUR, **armoured)
    assert numbers(table(proficient, proficiency=True)) == [8, 5, 20]


@pytest.mark.parametrize(("lowers", "defense"), [("dodge", 12), ("defense", 8)])
def test_unfamiliar_armour_stops_at_no_dodge_unless_it_lowers_the_whole_defense(lowers, defense):
    game = table(someone(gear("Full plate"), defense=4), proficiency=True, unfamiliar_armour=lowers)
    assert stat(game, "hero", "Defense") == defense


def test_unfamiliar_armour_stacks_with_an_unfamiliar_weapon():
    game = table(someone(gear("Chain mail"), gear("Sword"), attack=8), proficiency=True)
    assert stat(game, "hero", "Sword attack") == 1


# Armour penalties


@pytest.mark.parametrize("name", [*HAMPERED, "notice"])
def test_armour_takes_its_toughness_bonus_off_five_skills_even_for_the_proficient(name):
    wearer = someone(gear("Tactical vest"), skills=[skill(name, 6)], feats=USED_TO_ARMOUR)
    assert check_bonus(table(wearer, proficiency=True), name) == 6
    assert check_bonus(table(wearer, proficiency=True, armour_penalties=True), name) == (
        2 if name in HAMPERED else 6
    )


def test_an_armour_device_has_no_penalties():
    game = table(
        someone(gear("Full plate", device="hard"), attack=8, defense=10),
        proficiency=True,
        armour_penalties=True,
    )
    assert (numbers(game), check_bonus(game, "stealth"), stat(game, "hero", "Toughness")) == (
        [8, 5, 20],
        0,
        6,
    )


@pytest.mark.parametrize(("fraction", "penalty"), [("full", -5), ("half", -2), ("quarter", -1)])
def test_armour_penalties_can_be_a_fraction(fraction, penalty):
    game = table(
        someone(gear("Plate mail")), proficiency=True, armour_penalties=True, armour_fraction=fraction
    )
    assert (check_bonus(game, "climb"), stat(game, "hero", "Attack")) == (penalty, penalty)


@pytest.mark.parametrize(("setting", "penalty"), [("keep", -5), ("halve", -2), ("remove", 0)])
def test_proficiency_can_reduce_or_remove_the_skill_penalty(setting, penalty):
    variants = {"armour_penalties": True, "proficient_armour": setting}
    assert (
        check_bonus(table(someone(gear("Plate mail"), feats=USED_TO_ARMOUR), **variants), "swim") == penalty
    )
    assert check_bonus(table(someone(gear("Plate mail")), **variants), "swim") == -5


# Reassigning


def test_six_ranks_of_equipment_draw_thirty_points_and_no_more():
    game = table(someone(feats=[feat("Equipment", 6)]), reassign_equipment=True)
    for name in ("Assault rifle", "Heavy pistol", "Full plate"):
        draw(game, name)
    with pytest.raises(Refusal, match="costs 1 ep, and the loadout has 0 left"):
        draw(game, "Commlink")
    game.do("hero", "hand_back", item=game.world.items("hero")[1].ref)
    draw(game, "Commlink")
    assert carried(game) == ["Assault rifle", "Full plate", "Commlink"]


def test_surviving_gear_goes_back_and_the_next_mission_draws_afresh():
    game = table(someone(feats=[feat("Equipment", 4)]), reassign_equipment=True)
    draw(game, "Fragmentation grenade")
    draw(game, "Sword")
    game.do("hero", "Fragmentation grenade", "foe", dice=[20, 20])
    game.new_chapter("mission")
    assert (carried(game), game.text) == ([], "hero hands back Sword.")
    draw(game, "Blaster rifle")
    assert carried(game) == ["Blaster rifle"]


def test_once_the_fighting_starts_the_loadout_changes_only_with_the_gms_leave():
    game = fight(someone(feats=[feat("Equipment", 4)]), reassign_equipment=True)
    game.end_fight()
    draw(game, "Sword", answers=["no"])
    assert carried(game) == []
    game.new_chapter("mission")
    draw(game, "Sword")
    assert carried(game) == ["Sword"]


def test_nothing_is_drawn_or_requisitioned_without_the_options():
    assert not {"Draw equipment", "Requisition"} & set(offered(table(), "hero"))


# Requisition

DIPLOMAT = someone(skills=[skill("diplomacy", 6)], abilities={"charisma": 14}, power_level=11)


@pytest.mark.parametrize(("die", "inventory"), [(13, ["Shotgun"]), (12, [])])
def test_requisition_is_diplomacy_against_ten_plus_cost(die, inventory):
    game = table(DIPLOMAT, requisition="diplomacy")
    ask_for(game, "Shotgun", die)
    assert (game.rolls[0].against.value, carried(game)) == (21, inventory)


def test_gear_that_costs_no_more_than_the_bonus_needs_no_roll():
    game = table(DIPLOMAT, requisition="diplomacy")
    ask_for(game, "Heavy pistol")
    assert (game.rolls, carried(game)) == ([], ["Heavy pistol"])


def test_reputation_can_stand_in_or_be_the_players_choice():
    game = table(DIPLOMAT, requisition="reputation")
    ask_for(game, "Shotgun")
    assert carried(game) == ["Shotgun"]
    game = table(DIPLOMAT, requisition="either")
    ask_for(game, "Blaster rifle", 15, by="reputation")
    ask_for(game, "Assault rifle", 15, by="diplomacy")
    assert carried(game) == ["Blaster rifle"]


def test_the_gm_can_make_reputation_roll():
    game = table(DIPLOMAT, requisition="reputation", reputation_takes_ten=False)
    ask_for(game, "Shotgun", 9)
    assert carried(game) == []


def test_one_try_for_an_item_each_mission_unless_the_gm_allows_more():
    game = table(DIPLOMAT, requisition="diplomacy")
    ask_for(game, "Shotgun", 2)
    with pytest.raises(Refusal, match="already been asked for"):
        ask_for(game, "Shotgun")
    game.new_chapter("mission")
    ask_for(game, "Shotgun", 20)
    game = table(DIPLOMAT, requisition="diplomacy", requisition_retries=True)
    ask_for(game, "Shotgun", 2)
    ask_for(game, "Shotgun", 20)
    assert carried(game) == ["Shotgun"]


def test_the_gm_can_cap_or_veto_requisitions():
    game = table(DIPLOMAT, requisition="diplomacy", requisition_cap=10, requisition_veto=True)
    ask_for(game, "Sword", answers=["no"])
    ask_for(game, "Heavy pistol", answers=["yes"])
    with pytest.raises(Refusal, match="limit of 10"):
        ask_for(game, "Sword")
    assert carried(game) == ["Heavy pistol"]


# The mix


def test_one_character_mixes_personal_reassigned_and_restricted_gear():
    game = table(someone(gear("Knife"), feats=[feat("Equipment", 2)]), mixed_equipment=True)
    with pytest.raises(Refusal, match="has 6 left"):
        draw(game, "Heavy pistol")
    draw(game, "Light pistol")
    with pytest.raises(Refusal, match="not one of the choices"):
        draw(game, "Sniper rifle")
    ask_for(game, "Sniper rifle", 20, rulings=Rulings(bonus=3))
    assert carried(game) == ["Knife", "Light pistol", "Sniper rifle"]
    assert len(game.offer("hero", "hand_back").options[0].choices) == 2
    game.new_chapter("mission")
    assert carried(game) == ["Knife"]


def test_each_pistol_in_a_stack_is_paid_for():
    pistols = replace(gear("Heavy pistol"), quantity=5)
    game = table(someone(pistols, feats=[feat("Equipment", 9)]), reassign_equipment=True)
    with pytest.raises(Refusal, match="has 5 left"):  # 45 - 5 x 8
        draw(game, "Light pistol")


@pytest.mark.parametrize("veto", [False, True])
@pytest.mark.parametrize(("answer", "issued"), [("yes", [("Tactical vest", "")]), ("no", [])])
def test_requisition_in_a_fight_needs_the_gm_and_arrives_stowed(veto, answer, issued):
    game = fight(DIPLOMAT, requisition="diplomacy", requisition_veto=veto)
    ask_for(game, "Tactical vest", answers=[answer])
    assert "in the middle of a fight" in game.questions[0].prompt
    assert [(item.name, item.slot) for item in game.world.items("hero")] == issued
