"""Powers that take over, carry off or share out a body or its actions."""

import pytest

from tabletop.rules import Command, movement
from tabletop.rules.play import Play
from tabletop.rules.testing import FlatTerrain, Table
from tabletop.systems.mutants import RULESET
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.vocabulary import Trait
from tests.systems.mutants.builders import (
    feat,
    fight,
    having,
    kinds,
    offered,
    someone,
    stat,
    strike,
    table,
    user_of,
)
from tests.systems.mutants.test_reactions import bearer, lucky, party


def confused(die):
    """The foe's turn. The thug is nearer to them than the hero is."""
    npcs = {"foe": user_of("blast"), "thug": someone()}
    terrain = FlatTerrain({"hero": 0, "foe": 20, "thug": 30})
    game = Table(RULESET, heroes={"hero": user_of("confuse")}, npcs=npcs, terrain=terrain)
    game.start_fight("hero", "foe", "thug")
    strike(game, 3)
    game.end_turn(dice=[die])
    return game


@pytest.mark.parametrize(("die", "due", "other"), [(2, "hero", "thug"), (15, "thug", "hero")])
def test_the_confused_must_attack_whom_the_die_says(die, due, other):
    game = confused(die)
    assert f"must attack {due}" in game.text
    game.do("foe", "Power", other, answers=["no"])
    assert "must attack someone else" in game.questions[0].prompt
    game.do("foe", "Power", due, dice=[1])
    assert not game.questions


def test_the_confused_flee():
    game = confused(11)
    assert ([tuple(push) for push in game.result.pushes], list(game.world.spent("foe"))) == (
        [("foe", "hero", 30)],
        ["move"],
    )
    game.do("foe", "Power", "hero", answers=["no"])
    assert "must flee" in game.questions[0].prompt


def test_mind_switch_trades_bodies_until_it_stops():
    game = fight(user_of("mind_switch"), someone(abilities={"strength": 30, "intelligence": 4}))

    def scores(trait):
        return [traits.score(game.world, ref, trait) for ref in ("hero", "foe")]

    strike(game, 10, 10)
    assert (scores(Trait.STRENGTH), scores(Trait.INTELLIGENCE)) == ([30, 10], [10, 4])
    game.do("hero", "Stop Power")
    assert (scores(Trait.STRENGTH), kinds(game, "hero")) == ([10, 30], set())


def test_a_possessor_is_out_of_reach_until_they_come_out():
    game = table(someone(), user_of("possession"))
    game.do("foe", "Power", "hero", dice=[15, 10, 10])
    assert list(game.world.out_of_sight()) == ["foe"]
    assert game.do("hero", "Unarmed", "foe", dice=[15]).outcomes["foe"] == "no_effect"
    game.do("foe", "release_minds")
    assert not (kinds(game) or kinds(game, "hero") or game.world.out_of_sight())
    assert [push[:2] for push in game.result.pushes] == [("foe", "hero")]


def test_a_pocket_holds_250_lb_at_rank_2():
    game = table(user_of("dimensional_pocket", 2), someone(), others={"thug": someone()})
    assert strike(game, 15, 3) == "overcome"
    assert list(game.world.out_of_sight()) == ["foe"]
    assert strike(game, 15, at="thug", answers=["no"]) == "no_effect"
    assert "can take 50 lb" in game.questions[0].prompt


def test_transform_is_limited_by_weight_and_keeps_a_creatures_points():
    game = table(user_of("transform", 7), someone(role="object"))
    assert strike(game, 15, answers=["no"]) == "no_effect"
    assert "can take 100 lb" in game.questions[0].prompt
    game = table(user_of("transform", 7), someone(attack=3))
    strike(game, 15, 3)
    assert "built on 6 power points" in game.text


@pytest.mark.parametrize(
    ("feats", "flag"), [([], "moves both before and after acting."), ([feat("Move-by Action")], "")]
)
def test_only_move_by_action_splits_a_move(feats, flag):
    game = fight(someone(feats=feats))
    play = Play(game.world, Command(action="move"), None)
    assert [movement.walk(play, "hero", feet) for feet in (5, 10)] == ["", ""]
    play.spend("hero", "standard")
    assert movement.walk(play, "hero", 30) == flag


def test_time_control_is_shared_while_it_is_kept_up():
    game = party(bearer("time_control", 2), someone(), someone())
    game.do("hero", "Share Power", "ally")
    assert (stat(game, "ally", "Initiative"), traits.speed(game.world, "ally")) == (8, 250)
    game.do("hero", "Stop Power")
    assert traits.speed(game.world, "ally") == 30


def test_luck_control_pays_for_a_friends_dodge():
    game = party(lucky(1), someone(), someone())
    game.do("hero", "Power: for a friend", "ally")
    game.do("ally", "Hero point: dodge")
    assert "heroic_dodge" in kinds(game, "ally") and "Hero point: feat" not in offered(game, "ally")
    assert (game.sheet("hero").hero_points, game.sheet("ally").hero_points) == (0, 0)


def test_cancelled_fiat_leaves_the_fatigue_of_extra_effort():
    game = table(lucky(1, "cancel fiat"), someone(role="villain"))
    game.do("foe", "Extra effort", benefit="check", hero_point=True, answers=["yes"])
    assert (kinds(game), game.sheet("hero").hero_points) == ({"fatigued"}, 0)


def test_separated_parts_are_one_a_rank_and_share_a_standard_action():
    game = fight(bearer("anatomic_separation", 1))
    game.do("hero", "Power", part="Hand")
    assert "Power" not in offered(game, "hero")
    game.do("hero", "Unarmed", "foe", dice=[1])
    while not game.world.is_acting("Hand"):
        game.end_turn()
    game.do("Hand", "Unarmed", "foe", answers=["no"])
    assert "shares a standard action" in game.questions[0].prompt


@pytest.mark.parametrize(
    ("effect", "options"), [("communication", {"listener": "foe"}), ("datalink", {"place": "@105,0"})]
)
def test_rank_2_reaches_100_ft(effect, options):
    game = table(bearer(effect, 2), feet=105)
    game.do("hero", "Power", answers=["no"], **options)
    assert "limit is 100 ft" in game.questions[0].prompt


def test_switching_a_tiring_power_on_tires():
    game = table(bearer("force_field", 5, "Tiring"))
    game.do("hero", "switch_power", power="power-0")
    assert not kinds(game, "hero")
    game.do("hero", "switch_power", power="power-0")
    assert kinds(game, "hero") == {"fatigued"}


def test_selective_hard_going_spares_its_makers_side():
    game = party(bearer("environmental_control", 3, "Selective", scope="hamper"), someone(), someone())
    game.do("hero", "Power", "ally", "foe")
    assert [traits.speed(game.world, ref) for ref in ("ally", "foe")] == [30, 15]


def test_linked_powers_of_any_kind_take_one_action():
    smoke = having("obscure", 2, "Linked", name="Smoke", scope="sight")
    game = fight(someone(powers=[having("blast", 5, "Linked"), smoke]))
    strike(game, 1)
    game.do("hero", "Smoke", "foe")
    assert (list(game.world.spent("hero")), kinds(game)) == (["standard"], {"obscured"})
    game.do("hero", "Smoke", "foe", answers=["no"])
    assert "no standard action left" in game.questions[0].prompt
