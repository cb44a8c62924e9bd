"""The attack rules that the game's site gives, outside the Equipment chapter."""

import pytest

from tabletop.rules import Refusal
from tabletop.rules.offers import Rulings
from tabletop.systems.quantum import RULESET
from tests.systems.quantum.kit import (
    HIT_POINTS,
    character,
    item,
    item_ref,
    offered,
    plus,
    slots,
    stat,
    strike,
    table,
)

FENCER = character(item("Light Melee", "main"), power=3, reacts=True)


@pytest.mark.parametrize(
    ("frame", "attack", "damage"),
    [
        ("Hammer", 10 + 2, 10 + 2),
        ("Warhammer", 10 + 2, 15 + 2),
        ("Sidearm", 20 + 2, 2),
        ("Æthercite Catalyst", 32, 2),
    ],
)
def test_each_kind_of_attack_adds_its_own_attribute_and_training(frame, attack, damage):
    at = table(character(item(frame, "main"), ranks={frame: 4}, power=10, skill=20, focus=30))
    assert strike(at, 2, 3) == 3 + damage
    assert at.rolls[0].total == 2 + attack


def test_a_tie_misses_and_each_damage_type_meets_its_own_armor():
    foe = character(item("Cloth", "armor"), item("Energy Shield", "off"), skill=3, will=1)
    at = table(character(item("Sidearm", "main")), foe)
    assert (strike(at, 8), strike(at, 9, 2)) == (0, 2)
    at = table(character(item("Æthercite Catalyst", "main"), focus=2), foe)
    assert (strike(at, 8), strike(at, 9, 2)) == (0, 2)
    assert at.rolls[0].against.value == 5 + 1 + 2 + 2


def test_damage_stops_at_zero_hit_points_and_the_fallen_lose_their_turns():
    at = table(character(item("Warhammer", "main")), character(damage=HIT_POINTS - 3))
    at.start_fight("hero", "foe")
    assert strike(at, 6, 9) == 3
    assert RULESET.status(at.world, "foe").down
    at.end_turn()
    assert (at.world.fight.turn, at.world.fight.round) == ("hero", 2)


def test_armor_resists_by_the_wearers_rank_and_penetration_cancels_it():
    foe = character(item("Heavy Armor", "armor"), ranks={"Heavy Armor": 3}, power=1)
    assert strike(table(character(item("Æthercite Catalyst", "main")), foe), 9, 5) == 2
    assert strike(table(character(item("Sidearm", "main")), foe), 9, 5) == 5
    for power, expected in ((2, 5 + 3 - 1), (8, 5 + 12)):
        at = table(character(item("Warhammer", "main", damage_type="force"), power=power), foe)
        assert strike(at, 9, 5) == expected


def test_elements_train_attacks_and_give_resistance():
    pyromancer = character(
        item("Æthercite Catalyst", "main", damage_type="pyrotic"),
        ranks={"Pyrotic": 4, "Æthercite Catalyst": 1},
    )
    assert strike(table(pyromancer, character(ranks={"Pyrotic": 1})), 4, 6) == 6 + 2 - 1
    assert strike(table(pyromancer), 10) == 6 + 2 + 2
    assert strike(table(character(item("Sidearm", "main")), character(ranks={"Cryonic": 4})), 6, 6) == 4


@pytest.mark.parametrize(("die", "damage"), [(4, 5), (5, 0), (6, 0)])
def test_a_parry_pauses_the_attack_and_cancels_it_on_a_tie_or_better(die, damage):
    at = table(character(item("Hammer", "main")), FENCER, ask_npcs_to_parry=True)
    assert strike(at, 8, die, *([5] if damage else []), answers=["yes"]) == damage
    assert (at.questions[0].who, at.questions[0].key) == ("foe", "parry")
    assert not any(letter.isdigit() for letter in at.questions[0].prompt)


def test_a_parry_uses_the_reaction_until_the_defenders_next_turn():
    at = table(character(item("Hammer", "main")), FENCER, standard_actions=3, ask_npcs_to_parry=True)
    at.start_fight("hero", "foe")
    assert strike(at, 8, 2, answers=["no"]) == 2
    assert strike(at, 8, 9, answers=["yes"]) == 0
    assert strike(at, 8, 2) == 2
    at.end_turn()
    at.end_turn()
    assert strike(at, 8, 9, answers=["yes"]) == 0


def test_no_parry_is_offered_against_a_miss_or_a_shot_or_without_a_melee_weapon():
    assert strike(table(character(item("Hammer", "main")), FENCER), 2) == 0
    assert strike(table(character(item("Sidearm", "main")), FENCER), 8, 2) == 2
    gunner = character(item("Sidearm", "main"), reacts=True)
    assert strike(table(character(item("Hammer", "main")), gunner), 8, 2) == 2


def test_an_npc_parries_unasked_but_a_hero_is_asked():
    at = table(FENCER, FENCER)
    assert strike(at, 5, 5) == 0
    at.do("foe", "attack:main", "hero", dice=[5, 5], answers=["yes"])
    assert (at.questions[0].who, at.sheet("hero").damage) == ("hero", 0)


def test_nobody_is_asked_for_a_parry_that_no_die_could_make():
    at = table(FENCER, character(item("Hammer", "main"), power=7))
    at.start_fight("foe", "hero")
    at.do("foe", "Hammer", "hero", dice=[7, 1])
    assert (at.sheet("hero").damage, at.world.spent("hero")) == (1 + 7, ())
    table(FENCER, character(item("Hammer", "main"), power=7)).do(
        "foe", "Hammer", "hero", dice=[6, 10], answers=["yes"]
    )


def test_a_mastered_melee_weapon_lets_a_rifle_parry():
    sniper = character(item("Longarm", "main"), ranks={"Light Melee": 10}, reacts=True)
    assert strike(table(character(item("Hammer", "main")), sniper), 8, 3) == 0


def test_a_thrown_melee_weapon_rolls_ranged_deals_melee_damage_and_is_lost():
    at = table(character(item("Hammer", "main"), power=4, skill=2), apart=3)
    assert strike(at, 4, 3, throw=True) == 3 + 4
    assert at.rolls[0].total == 4 + 2
    with pytest.raises(Refusal, match="Pick it up"):
        at.equip("hero", "Hammer", "main")
    at.do("hero", "Pick up Hammer")
    at.equip("hero", "Hammer", "main")
    assert slots(at) == {"Hammer": "main"}


def test_thrown_weapons_leave_their_stack_one_by_one_and_all_come_back():
    def piles():
        return [(each.quantity, each.slot, each.data.lost) for each in at.world.items("hero")]

    at = table(character(item("Thrown", "main", quantity=3)))
    strike(at, 1)
    strike(at, 1)
    assert piles() == [(1, "main", False), (2, "", True)]
    at.do("hero", "Pick up Thrown")
    assert piles() == [(1, "main", False), (2, "", False)]


@pytest.mark.parametrize(("frame", "shots", "cost"), [("Sidearm", 4, "Standard"), ("Longarm", 2, "Full")])
def test_each_shot_uses_ammo_and_reloading_costs_more_with_two_hands(frame, shots, cost):
    at = table(character(item(frame, "main")))
    for _ in range(shots):
        strike(at, 1)
    with pytest.raises(Refusal, match="Reload it first"):
        strike(at)
    assert at.offer("hero", f"Reload {frame}").urgent
    assert at.offer("hero", "Unarmed").kind != "attack"
    at.start_fight("hero", "foe")
    at.do("hero", f"Reload {frame}")
    assert at.world.spent("hero") == (cost,)
    assert f"{shots} of {shots} ammo" in at.offer("hero", frame).detail


def test_a_combined_weapon_has_its_own_ammunition():
    at = table(character(item("Longarm", "main"), ranks={"Sidearm": 10}))
    strike(at, 1, 1, offer="Longarm as Sidearm")
    assert "3 of 4 ammo" in at.offer("hero", "Longarm as Sidearm").detail
    assert "2 of 2 ammo" in at.offer("hero", "Longarm").detail
    at.do("hero", "Reload Longarm as Sidearm")
    assert "4 of 4 ammo" in at.offer("hero", "Longarm as Sidearm").detail


@pytest.mark.parametrize(("above", "farthest"), [(0, 4), (2, 6), (-1, 3)])
def test_height_adds_to_range_or_takes_from_it(above, farthest):
    gunner = character(item("Sidearm", "main"))
    at = table(gunner, apart=farthest, above=above)
    assert strike(at, 6, 2) == 2
    assert "range" in at.cited
    with pytest.raises(Refusal, match="Out of range"):
        strike(table(gunner, apart=farthest + 1, above=above))


def test_melee_reaches_neighbours_only_unless_the_gm_overrules_it():
    fighter = character(item("Hammer", "main"))
    assert strike(table(fighter, apart=1.42), 6, 2) == 2
    at = table(fighter, apart=2)
    with pytest.raises(Refusal, match="Out of reach"):
        strike(at)
    assert strike(at, 6, 2, distance=1) == 2
    assert strike(at, 3, rulings=Rulings(force="hit")) == 3


def test_shooting_an_adjacent_target_is_at_minus_five():
    gunner = character(item("Sidearm", "main"), skill=2)
    at = table(gunner, apart=1)
    assert (strike(at, 8), strike(at, 9, 2)) == (0, 2)
    assert strike(table(gunner, apart=2), 4, 2) == 2


def test_an_attack_of_opportunity_comes_first_and_can_stop_the_shot():
    at = table(character(item("Sidearm", "main"), skill=0), FENCER, apart=1)
    assert strike(at, 3, 2, 10, answers=["yes"]) == 6
    assert at.sheet("hero").damage == 2 + 3

    at = table(character(item("Sidearm", "main"), damage=HIT_POINTS - 1), FENCER, apart=1)
    assert strike(at, 3, 2, answers=["yes"]) == 0
    assert at.world.items("hero")[0].data.shots_fired == 0


def test_a_critical_discharges_an_energy_shield_until_a_move_action_recharges_it():
    foe = character(item("Energy Shield", "off"), ranks={"Energy Shield": 1})
    at = table(character(item("Æthercite Catalyst", "main")), foe)
    assert (strike(at, 10), strike(at, 9, 4)) == (5, 4)
    at.start_fight("foe", "hero")
    at.do("foe", "Recharge Energy Shield")
    assert at.world.spent("foe") == ("Move",)
    at.end_turn()
    assert strike(at, 9, 4) == 3


def test_a_matrix_controller_attacks_through_a_bound_machine_as_a_move_action():
    at = table(character(item("Matrix Controller", "main")))
    with pytest.raises(Refusal, match="Bind one first"):
        strike(at)
    at.do("hero", "Bind a machine")
    assert "Bind a machine" not in offered(at)
    at.start_fight("hero", "foe")
    assert strike(at, 6, 10, damage_type="electric") == 10
    assert (at.world.spent("hero"), at.rolls[0].against.label) == (("Move",), "Force Armor")


def test_heavy_blow_trades_attack_for_damage():
    at = table(character(item("Hammer", "main"), perks=["Heavy Blow"]))
    assert (strike(at, 8, heavy_blow=3), strike(at, 9, 1, heavy_blow=3)) == (0, 7)


def test_vice_grip_frees_a_hand_at_the_cost_of_the_two_handed_damage():
    at = table(character(item("Warhammer", "main"), item("Energy Shield"), power=4, perks=["Vice Grip"]))
    assert stat(at, "Main hand damage") == 6
    at.equip("hero", "Energy Shield", "off")
    assert (stat(at, "Main hand damage"), slots(at)["Warhammer"]) == (4, "main")
    at.do("hero", "give_up:perks", pick="Vice Grip")
    assert slots(at) == {"Warhammer": "main", "Energy Shield": "reserve"}


@pytest.mark.parametrize(("frame", "attack"), [("Light Melee", 0), ("Hammer", -10)])
def test_dual_fang_lifts_the_off_hand_penalty_from_light_weapons_only(frame, attack):
    gear = (item("Light Melee", "main"), item(frame, "off"))
    at = table(character(*gear, ranks={"Light Melee": 1}, perks=["Dual Fang"]))
    assert stat(at, "Off hand attack") == attack


def test_a_modification_written_as_data_changes_ammunition_handling_and_scale():
    carbine = {"name": "Carbine", "hands": 1, "ammo": 3, "scale": -1, "range": -4, "encumbrance": -5}
    gear = (item("Longarm", "main", "Carbine", encumbrance=2), item("Light Melee"))
    at = table(character(*gear, ranks={"Longarm": 1}), **plus("modifications", carbine))
    at.equip("hero", "Light Melee", "off")
    assert at.offer("hero", "Longarm").detail == "+0 to hit, 1d8 Pierce, range 7, 5 of 5 ammo"
    assert stat(at, "Encumbrance") == 0
    at.do("hero", "Remove a Modification")
    assert slots(at) == {"Longarm": "main", "Light Melee": "reserve"}


def test_a_heroic_costs_action_points_and_rolls_impact_against_a_save():
    hero = character(ranks={"Pyrotic": 1}, heroics=["Cinder Lash"])
    at = table(hero, character(base={"hit_points": 50, "force_save": 2}))
    assert (strike(at, 6, offer="Cinder Lash"), strike(at, 7, 3, 4, offer="Cinder Lash")) == (0, 7)
    with pytest.raises(Refusal, match="not enough Action Points"):
        strike(at, offer="Cinder Lash")


def test_healing_stops_at_full_hit_points_and_uses_the_item_up():
    at = table(
        character(item("", name="Salve", heals=8), ranks={"Biotic": 1}, heroics=["Knit Flesh"], damage=10)
    )
    at.do("hero", "Knit Flesh", "hero", dice=[2, 3])
    assert at.sheet("hero").damage == 5
    at.do("hero", "Use Salve")
    assert (at.sheet("hero").damage, at.world.items("hero")) == (0, ())


def test_light_armor_goes_on_in_a_full_action_and_heavy_armor_not_in_a_fight():
    at = table(character(item("Light Armor"), item("Heavy Armor"), power=1))
    at.start_fight("hero", "foe")
    with pytest.raises(Refusal, match="takes an hour"):
        at.do("hero", "Put on armor", item=item_ref(at, "Heavy Armor"))
    at.do("hero", "Put on armor", item=item_ref(at, "Light Armor"))
    assert RULESET.allowance(at.world, "hero", at.world.spent("hero")).left == ("Rapid", "Reaction")


def test_going_over_one_kind_of_action_leaves_the_others_free():
    at = table(character(item("Sidearm", "main"), item("Hammer", "reserve")))
    at.start_fight("hero", "foe")
    strike(at, 1)
    strike(at, 1, answers=["yes"])
    at.do("hero", "Draw a weapon")
    assert slots(at) == {"Sidearm": "reserve", "Hammer": "main"}
