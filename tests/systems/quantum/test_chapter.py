"""A test for each of the Equipment chapter's rules."""

import pytest

from tabletop.rules import Refusal
from tabletop.systems.quantum import RULESET
from tabletop.systems.quantum.content.equipment_chapter import EQUIPMENT_CHAPTER
from tabletop.systems.quantum.variants import Variants
from tests.systems.quantum.kit import (
    character,
    choices,
    item,
    item_ref,
    offered,
    plus,
    slots,
    stat,
    strike,
    table,
    warnings,
)

KNIFE_MASTER = {"Light Melee": 10}
COVERED = []


def covers(number):
    """Declares which of the chapter's rules a test is for."""
    COVERED.append(number)
    return lambda test: test


def test_each_of_the_32_rules_is_listed_and_has_a_test():
    assert list(EQUIPMENT_CHAPTER) == COVERED == list(range(1, 33))


def test_the_rules_name_only_settings_that_exist():
    assert {name for rule in EQUIPMENT_CHAPTER.values() for name in rule.switches} <= set(
        Variants.model_fields
    )


@covers(1)
def test_the_table_has_room_for_32_proficiencies_and_a_character_may_take_any_number():
    assert len(Variants().proficiencies) == 26
    filled = plus("proficiencies", *({"name": f"Found {n}", "scale": 1} for n in range(6)))
    at = table(**filled)
    names = choices(at, "level_up:Tenderfoot")
    for name in names[-12:]:
        at.do("hero", "level_up:Tenderfoot", proficiency=name)
    assert (len(names), len(at.sheet("hero").training), warnings(at)) == (32, 12, "")


@covers(2)
def test_each_level_buys_one_rank_in_a_new_or_a_known_proficiency():
    at = table(character(levels_to_spend=2))
    for name in ("Sidearm", "Cloth", "Sidearm"):
        at.do("hero", "level_up:Apothic", proficiency=name)
    assert [(t.proficiency, t.levels) for t in at.sheet("hero").training] == [("Sidearm", 2), ("Cloth", 1)]
    assert "Level 3: Sidearm rank 1 → 2" in at.text
    assert at.sheet("hero").levels_to_spend == 0


@covers(3)
def test_ranks_unlock_statistics_perks_and_heroics():
    perk = {"name": "Long Eye", "proficiency": "Longarm", "rank": 3}
    at = table(character(item("Longarm", "main"), ranks={"Longarm": 2}), **plus("perks", perk))
    assert (stat(at, "Perception"), stat(at, "Main hand attack"), stat(at, "Main hand range")) == (1, 1, 11)
    assert "Long Eye" not in choices(at, "take_perk")
    assert "Prepare a heroic" not in offered(at)

    at.do("hero", "level_up:Tenderfoot", proficiency="Longarm")

    assert (stat(at, "Perception"), stat(at, "Main hand attack"), stat(at, "Main hand range")) == (2, 1, 12)
    assert "Long Eye" in choices(at, "take_perk")
    assert choices(at, "prepare") == ["Pinning Shot"]


@covers(4)
def test_a_class_limits_equipment_and_may_gain_more_from_some():
    at = table(
        character(item("Longarm", "main")), **plus("classes", {"name": "Sniper", "favours": ["Longarm"]})
    )
    with pytest.raises(Refusal, match="not one of the choices"):
        at.do("hero", "level_up:Adept", proficiency="Longarm")
    at.do("hero", "level_up:Tenderfoot", proficiency="Longarm")
    assert stat(at, "Main hand attack") == 0
    at.do("hero", "level_up:Sniper", proficiency="Cloth")
    assert (stat(at, "Main hand attack"), stat(at, "Main hand damage")) == (1, 1)


@covers(5)
def test_tenderfoot_levels_buy_anything_and_the_knack_widens_other_classes():
    at = table()
    assert len(choices(at, "level_up:Tenderfoot")) == 26
    assert "Warhammer" not in choices(at, "level_up:Adept")
    at.do("hero", "knack", pick="Warhammer")
    at.do("hero", "level_up:Adept", proficiency="Warhammer")
    assert "knack" in at.cited
    assert warnings(at) == ""
    assert "Pick a Knack" not in offered(at)


@covers(6)
def test_the_hand_matters_and_not_the_item():
    def attack(name, ranks):
        at = table(character(item("Handcannon", "main", name=name), ranks=ranks))
        return stat(at, "Main hand attack"), stat(at, "Main hand damage")

    assert attack("Masterwork", {}) == attack("Rusty", {}) == (0, 0)
    assert attack("Masterwork", {"Handcannon": 4}) == attack("Rusty", {"Handcannon": 4}) == (2, 2)


@covers(7)
def test_there_are_three_weapon_slots():
    at = table(character(*(item("Sidearm", name=name) for name in "ABCD")))
    assert RULESET.slots_for(at.world, "hero", at.world.items("hero")[0]) == ["main", "off", "reserve"]
    for name, slot in zip("ABCD", ("main", "off", "reserve", "main"), strict=True):
        at.equip("hero", name, slot)
    assert slots(at) == {"A": "", "B": "off", "C": "reserve", "D": "main"}


@covers(8)
def test_one_set_of_armor_is_worn_of_four_types():
    suits = [row.name for row in Variants().proficiencies if row.category == "armor"]
    assert suits == ["Cloth", "Light Armor", "Heavy Armor", "Plate"]
    at = table(character(item("Cloth", "armor"), item("Light Armor")))
    at.equip("hero", "Light Armor", "armor")
    assert slots(at) == {"Cloth": "", "Light Armor": "armor"}
    assert (stat(at, "Physical Armor"), stat(at, "Force Armor")) == (6, 6)
    with pytest.raises(Refusal, match="cannot go there"):
        at.equip("hero", "Cloth", "main")


@covers(9)
def test_one_handed_weapons_fit_either_hand_and_can_be_dual_wielded():
    at = table(character(item("Sidearm", "main"), item("Light Melee", "off")))
    assert offered(at)[:2] == ["Sidearm", "Light Melee (off hand)"]
    at.equip("hero", "Sidearm", "off")
    assert offered(at)[:2] == ["Light Melee", "Sidearm (off hand)"]


@covers(10)
def test_an_off_hand_attack_is_a_move_action():
    at = table(character(item("Sidearm", "main"), item("Light Melee", "off")))
    at.start_fight("hero", "foe")
    strike(at, 1)
    strike(at, 1, offer="attack:off")
    assert at.world.spent("hero") == ("Standard", "Move")
    strike(at, 1, offer="attack:off", answers=["yes"])
    assert "has no Move action left" in at.text


@covers(11)
def test_off_hand_attack_rolls_are_at_minus_ten():
    at = table(character(item("Sidearm", "off"), skill=7))
    assert strike(at, 8, offer="attack:off") == 0  # 8 + 7 - 10 ties Armor 5.
    assert strike(at, 9, 4, offer="attack:off") == 4


@covers(12)
def test_a_two_handed_weapon_fills_both_hands():
    at = table(character(item("Sidearm", "main"), item("Light Melee", "off"), item("Longarm")))
    at.equip("hero", "Longarm", "main")
    assert slots(at) == {"Sidearm": "", "Light Melee": "reserve", "Longarm": "main"}
    with pytest.raises(Refusal, match="takes both hands"):
        at.equip("hero", "Longarm", "off")
    at.equip("hero", "Sidearm", "off")
    assert slots(at) == {"Sidearm": "off", "Light Melee": "reserve", "Longarm": ""}


@pytest.mark.parametrize("frame", ["Light Melee", "Warhammer", "Longarm", "Matrix Controller"])
@covers(13)
def test_the_reserve_holds_any_weapon_but_makes_no_attack(frame):
    at = table(character(item(frame)))
    at.equip("hero", frame, "reserve")
    assert slots(at) == {frame: "reserve"}
    assert frame not in offered(at)


@pytest.mark.parametrize(("action", "dice"), [("Climb", [5]), ("Drive", [5]), ("Use Salve", [])])
@covers(14)
def test_climbing_driving_and_using_an_item_need_a_free_hand(action, dice):
    at = table(character(item("Longarm", "main"), item("Sidearm"), item("", name="Salve", heals=5)))
    with pytest.raises(Refusal, match="needs a free hand"):
        at.do("hero", action)
    at.equip("hero", "Sidearm", "main")
    assert at.do("hero", action, dice=dice).lines


@covers(15)
def test_weapons_shields_and_armor_can_carry_encumbrance():
    load = (
        item("Hammer", "main", encumbrance=2),
        item("Energy Shield", "off", encumbrance=4),
        item("Heavy Armor", "armor"),
        item("Plate"),
    )
    assert stat(table(character(*load)), "Encumbrance") == 7


@covers(16)
def test_each_point_lowers_five_statistics_by_one():
    light, laden = (
        {total.label: total.value for total in RULESET.stats(at.world, "hero")}
        for at in (table(character(item("Hammer", "main", encumbrance=n), power=5)) for n in (0, 3))
    )
    lowered = {label for label in light if laden[label] == light[label] - 3}
    assert lowered == {"Physical Save", "Initiative", "Speed", "Maneuvers", "Inventory Space"}


@covers(17)
def test_encumbrance_counts_double_on_skill_based_checks():
    at = table(character(item("Hammer", "main", encumbrance=3), power=5))
    totals = {}
    for name in ("Acrobatics", "Drive", "Stealth", "Athletics"):
        at.do("hero", name, dice=[9])
        totals[name] = at.rolls[0].total
    assert totals == {"Acrobatics": 3, "Drive": 3, "Stealth": 3, "Athletics": 9}


@covers(18)
def test_encumbrance_above_power_immobilizes_until_it_is_eased():
    at = table(character(item("Hammer", "main", encumbrance=2), item("Heavy Armor"), power=2))
    assert RULESET.speed(at.world, "hero") == 4
    at.equip("hero", "Heavy Armor", "armor")
    assert RULESET.speed(at.world, "hero") == 0
    assert "Immobilized by weight" in RULESET.status(at.world, "hero").chips
    with pytest.raises(Refusal, match="Immobilized"):
        at.do("hero", "Climb")
    at.equip("hero", "Hammer", "")
    assert RULESET.speed(at.world, "hero") == 5


@covers(19)
def test_equipment_is_limited_by_range_ammunition_and_target_type():
    with pytest.raises(Refusal, match="Out of range"):
        strike(table(character(item("Sidearm", "main")), apart=5))
    with pytest.raises(Refusal, match="is empty"):
        strike(table(character(item("Sidearm", "main", shots_fired=4))))
    with pytest.raises(Refusal, match="affects only Machines"):
        strike(table(character(item("Lumen Driver", "main"))))
    assert strike(table(character(item("Lumen Driver", "main")), character(machine=True)), 6, 3) == 3


@covers(20)
def test_axe_blade_changes_the_damage_type_and_laser_optics_the_target_type():
    padded = character(adjustments=[{"stat": "crush_resistance", "amount": 5}])
    at = table(character(item("Hammer", "main"), ranks={"Hammer": 1}), padded)
    assert strike(at, 6, 7) == 2
    at.do("hero", "Fit a Modification", pick="Axe Blade")
    assert strike(at, 6, 7) == 7
    assert "Axe Blade makes the damage Slash" in at.text

    at = table(character(item("Lumen Driver", "main", "Laser Optics"), ranks={"Lumen Driver": 1}))
    assert strike(at, 6, 3) == 3


@pytest.mark.parametrize(
    ("rank", "fitted"), [(0, 0), (1, 1), (3, 1), (4, 2), (6, 2), (7, 3), (9, 3), (10, 4)]
)
@covers(21)
def test_higher_ranks_allow_more_modifications(rank, fitted):
    scopes = plus("modifications", *({"name": f"Scope {n}", "range": 1} for n in range(6)))
    at = table(
        character(item("Sidearm", "main"), item("Cloth"), ranks={"Sidearm": rank, "Cloth": 9}), **scopes
    )
    while "Fit a Modification" in offered(at):
        at.do("hero", "Fit a Modification")
    assert [len(each.data.modifications) for each in at.world.items("hero")] == [fitted, 0]
    assert stat(at, "Main hand range") == 4 + fitted


@covers(22)
def test_rank_ten_is_mastery_and_the_last():
    at = table(character(ranks={"Blade": 9}))
    with pytest.raises(Refusal, match="stops at rank 10"):
        at.do("hero", "level_up:Tenderfoot", proficiency="Blade", levels=2)
    at.do("hero", "level_up:Tenderfoot", proficiency="Blade")
    assert "Blade is mastered" in at.text
    assert "Blade" not in choices(at, "level_up:Tenderfoot")


@pytest.mark.parametrize(("rank", "works"), [(9, False), (10, True)])
@covers(23)
def test_mastered_perks_heroics_and_modifications_work_without_the_equipment(rank, works):
    tables = {
        **plus("perks", {"name": "Riposte", "proficiency": "Blade", "raises": ["maneuvers"], "amount": 3}),
        **plus("heroics", {"name": "Flourish", "proficiency": "Blade"}),
    }
    ranks = {"Blade": rank, "Hammer": 1}
    at = table(
        character(item("Hammer", "main"), ranks=ranks, perks=["Riposte"], heroics=["Flourish"]), **tables
    )
    assert stat(at, "Maneuvers") == (3 if works else 0)
    assert ("Flourish" in offered(at)) is works
    assert ("Barbed Edge" in choices(at, "Fit a Modification")) is works


@covers(24)
def test_each_mastery_gives_one_mastery_perk():
    assert "Take a Mastery Perk" not in offered(table(character(ranks={"Blade": 9})))
    at = table(character(ranks={"Blade": 10}))
    assert choices(at, "take_perk:mastery") == ["Master's Edge", "Master's Guard"]
    assert "Master's Guard" not in choices(at, "take_perk")
    at.do("hero", "take_perk:mastery", pick="Master's Guard")
    assert stat(at, "Physical Armor") == 6
    assert "Take a Mastery Perk" not in offered(at)


@covers(25)
def test_the_snipers_longarm_makes_light_melee_attacks():
    at = table(character(item("Longarm", "main"), ranks=KNIFE_MASTER, power=4), apart=1)
    # Scale 0 + 2 is 1d8. Power 4, half again for the two hands on the rifle, and training 5.
    assert strike(at, 1, 8, offer="Longarm as Light Melee", damage_type="slash") == 8 + 4 + 2 + 5
    assert [(roll.label, roll.dice, roll.total) for roll in at.rolls] == [
        ("Melee attack", "d10", 1 + 4 + 5),
        ("Slash damage", "d8", 19),
    ]
    assert "combination" in at.cited
    assert at.world.items("hero")[0].data.shots_fired == 0
    nearly = table(character(item("Longarm", "main"), ranks={"Light Melee": 9}))
    assert "Longarm as Light Melee" not in offered(nearly)


@covers(26)
def test_the_springloader_on_a_mastered_knife_draws_the_longarm_unnoticed():
    gear = (item("Longarm", "reserve"), item("Light Melee", "", "Springloader"))
    at = table(character(*gear, ranks=KNIFE_MASTER))
    at.do("hero", "Draw unnoticed", item=item_ref(at, "Longarm"), target=10, dice=[6])
    assert (at.rolls[0].label, at.rolls[0].total) == ("Stealth", 11)
    assert "Drawn unnoticed" in at.text
    assert slots(at)["Longarm"] == "main"

    at = table(character(*gear, ranks={"Light Melee": 9}))
    assert choices(at, "Draw unnoticed") == [item_ref(at, "Light Melee")]
    at.do("hero", "Draw unnoticed", target=10, dice=[5])
    assert "Seen drawing" in at.text


@pytest.mark.parametrize(
    ("frame", "scale", "dice"),
    [("Light Melee", 0, "d4"), ("Sidearm", 1, "d6"), ("Handcannon", 2, "d8"), ("Warhammer", 3, "d10")],
)
@covers(27)
def test_each_frame_has_a_scale_that_sets_its_dice(frame, scale, dice):
    at = table(character(item(frame, "main")))
    strike(at, 6, 1)
    assert (stat(at, "Main hand Scale"), at.rolls[1].dice) == (scale, dice)


@pytest.mark.parametrize(("rank", "scale"), [(4, 1), (5, 2), (9, 2), (10, 3)])
@covers(28)
def test_ranks_five_and_ten_add_scale_with_every_weapon(rank, scale):
    assert (
        stat(table(character(item("Sidearm", "main"), ranks={"Warhammer": rank})), "Main hand Scale") == scale
    )


@covers(29)
def test_perks_and_gear_change_scale():
    band = item("", name="Band", raises="scale")
    at = table(
        character(item("Light Melee", "main"), item("Sidearm", "off"), band, perks=["Melee Ascendant"])
    )
    assert (stat(at, "Main hand Scale"), stat(at, "Off hand Scale")) == (1, 1)
    at.equip("hero", "Band", "gear")
    assert (stat(at, "Main hand Scale"), stat(at, "Off hand Scale")) == (2, 2)


@covers(30)
def test_only_a_natural_ten_is_a_critical_hit():
    at = table(character(item("Sidearm", "main"), skill=20))
    strike(at, 9, 1)
    assert at.result.outcomes == {"foe": "hit"}
    strike(at, 10)
    assert at.result.outcomes == {"foe": "critical"}


@covers(31)
def test_a_critical_sets_every_damage_die_to_its_maximum():
    at = table(character(item("Warhammer", "main"), power=10), scale_dice=[{"scale": 3, "dice": "3d6"}])
    assert strike(at, 10) == 18 + 15


@covers(32)
def test_a_modification_adds_a_critical_effect():
    effect = {
        "name": "Thunderhead",
        "critical_condition": "Deafened",
        "critical_damage": 4,
        "critical_push": 2,
        "critical_act": "The lamps go out.",
    }
    hero = character(item("Hammer", "main", "Thunderhead"), ranks={"Hammer": 1})
    at = table(hero, apart=1, **plus("modifications", effect))
    at.start_fight("hero", "foe")
    assert strike(at, 9, 8) == 8
    assert not at.world.conditions("foe")

    assert strike(at, 10, answers=["yes"]) == 12
    assert at.result.pushes == [("foe", "hero", 2)]
    assert "The lamps go out." in at.text
    at.end_turn()
    assert at.world.has("foe", "deafened")
    at.end_turn()
    assert not at.world.conditions("foe")
