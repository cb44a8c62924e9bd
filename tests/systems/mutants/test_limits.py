"""Limits hold on every route to a result, and the GM's questions say what is at stake."""

import pytest

from tabletop.systems.mutants import RULESET
from tests.systems.mutants.builders import (
    feat,
    fight,
    kinds,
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


def warnings(*powers, **fields):
    return RULESET.warnings(table(foe=someone(powers=powers, **fields)).world, "foe")


def test_power_level_limits_count_an_inactive_alternate():
    found = warnings(power("blast", 10, array="A"), power("force_field", 20, array="A"), defense=10)
    assert found == ["Defense + Toughness is 30; power level 10 allows 20."]


def test_power_level_limits_add_separate_arrays_but_not_alternates():
    fields = [power("force_field", rank, array=array, active=False) for rank, array in ((6, "A"), (7, "A"))]
    assert warnings(*fields, defense=10) == []
    found = warnings(*fields, power("protection", 4, array="B", active=False), defense=10)
    assert found == ["Defense + Toughness is 21; power level 10 allows 20."]


@pytest.mark.parametrize(
    ("off", "warning"),
    [
        (power("force_field", 21), "Defense + Toughness is 21"),
        (power("blast", 21), "Power: attack + effect is 21"),
        (power("enhanced_trait", 16, trait="will", array="A"), "Will is 16"),
        (power("enhanced_trait", 32, trait="charisma"), "Charisma modifier is 16"),
    ],
)
def test_power_level_limits_count_a_power_that_is_switched_off(off, warning):
    assert [found.split(";")[0] for found in warnings({**off, "active": False})] == [warning]


def test_an_attack_is_not_held_to_a_boost_from_its_own_array():
    array = [power("strike", 10, mighty=True, array="A"), *[power("enhanced_trait", 10, array="A")] * 2]
    assert warnings(*array, attack=10) == []


def test_switching_an_array_power_off_leaves_the_array_off():
    game = table(someone(powers=[power("blast", 8, array="A"), power("force_field", 8, array="A")]))
    game.do("hero", "switch_power", power="power-0")
    assert stat(game, "hero", "Toughness") == 0


@pytest.mark.parametrize(
    ("offer", "script"), [("Covering fire", {}), ("counter", {"power": "power-1", "dice": [20, 1]})]
)
def test_every_use_of_an_alternate_switches_its_array(offer, script):
    array = [power("force_field", 8, array="A"), power("blast", 8, array="A", autofire=True, active=False)]
    game = fight(someone(powers=array, hero_points=1))
    game.do("hero", offer, "foe", **script)
    assert stat(game, "hero", "Toughness") == 0


def brawl(role="standard", ranks=1, **more):
    foe = victim(0, role=role)
    return fight(
        user_of(feats=[feat("Takedown Attack", ranks)]),
        foe,
        others={"b": foe, "c": foe},
        knockback=False,
        **more,
    )


@pytest.mark.parametrize(("role", "free"), [("standard", False), ("minion", True)])
def test_takedown_attack_works_once_a_round_except_on_minions(role, free):
    game = brawl(role)
    strike(game, 15, 1)
    strike(game, 15, 1, at="b")
    assert game.offer("hero", "Power").detail.endswith("free") is free
    strike(game, 1, at="c", answers=[] if free else ["yes"])


@pytest.mark.parametrize(("ranks", "answers"), [(1, ["yes"]), (2, [])])
def test_a_second_rank_of_takedown_attack_allows_a_step(ranks, answers):
    game = brawl(ranks=ranks, feet=10)
    strike(game, 15, 1, at="b")
    strike(game, 1, answers=answers)
    assert [push.distance for push in game.result.pushes] == [-5] * (ranks - 1)


@pytest.mark.parametrize(("rank", "most"), [(3, 2), (5, 3), (8, 4), (12, 5)])
def test_autofire_adds_at_most_half_the_damage_bonus(rank, most):
    game = table(user_of("blast", rank, extras={"autofire": True}, attack=20), victim(30))
    strike(game, 19, 20)
    assert game.rolls[1].against.value == 15 + rank + most


def test_a_spray_wider_than_the_attack_bonus_asks_the_gm():
    game = table(user_of("blast", extras={"autofire": True}, attack=3), others={"next": victim()})
    game.do("hero", "Power", "foe", "next", squares=4, answers=["no"])
    assert "4 squares, and the attack bonus is +3" in game.questions[0].prompt


@pytest.mark.parametrize(("die", "dying"), [(3, True), (4, False)])
def test_healing_stabilises_on_dc_10(die, dying):
    game = table(user_of("healing", 6))
    mark(game, "foe", "dying")
    game.do("hero", "Power", "foe", dice=[die])
    assert ("dying" in kinds(game)) is dying


def test_healing_out_of_reach_asks_the_gm_and_gives_the_distance():
    game = table(user_of("healing", 6), feet=30)
    game.do("hero", "Power", "foe", answers=["no"])
    assert "30 ft away, and the limit is 5 ft" in game.questions[0].prompt
    assert "30 ft" not in game.text


def test_concealment_stops_a_sneak_attack():
    game = table(user_of(feats=[feat("Sneak Attack")]))
    strike(game, 15, 1, 20, unseen=True, concealment="partial")
    assert game.rolls[-1].against.value == 25


def test_each_demoralize_is_resisted_one_better():
    game = fight()
    game.do("hero", "Demoralize", "foe", dice=[1, 10])
    next_round(game)
    game.do("hero", "Demoralize", "foe", dice=[1, 10])
    assert game.rolls[-1].against.value == 11


def test_someone_pinned_needs_leave_for_any_action_but_escape():
    game = fight()
    mark(game, "hero", "pinned")
    game.do("hero", "Total defense", answers=["no"])
    assert "can only try to escape" in game.text


def test_retrying_mind_control_is_an_extra_effort_of_its_own():
    game = fight(user_of("mind_control"))
    strike(game, 1, 20)
    next_round(game)
    strike(game, 1, 20)
    game.do("hero", "Extra effort", benefit="speed", answers=["yes"])
    next_round(game)
    assert kinds(game, "hero") == {"exhausted"}


def test_the_gm_is_told_the_rank_and_dc_of_a_traded_critical():
    game = table(variable_criticals="on")
    strike(game, 20, 20, 20, answers=["stun", "yes"])
    assert "with Power to add Stun 5 (Fortitude DC 15)" in game.questions[1].prompt


def test_the_gm_is_told_what_a_requisition_is_for():
    game = table(requisition="diplomacy", requisition_veto=True)
    pistol = next(item.ref for item in game.world.catalogue() if item.name == "Heavy pistol")
    game.do("hero", "Requisition", item=pistol, answers=["no"])
    assert "Damage +4, 40 ft, 8 ep. The DC is 18." in game.questions[0].prompt
