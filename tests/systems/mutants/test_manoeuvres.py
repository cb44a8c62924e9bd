"""Turns, manoeuvres, grappling and checks."""

import pytest

from tabletop.systems.mutants import RULESET
from tests.systems.mutants.builders import (
    bonus,
    feat,
    fight,
    headlines,
    kinds,
    mark,
    next_round,
    offered,
    power,
    skill,
    someone,
    stat,
    strike,
    table,
    user_of,
    victim,
)


@pytest.mark.parametrize(
    ("condition", "spent", "over"),
    [
        *[(None, ("move", "standard"), False), (None, ("move", "move"), False), (None, ("full",), False)],
        *[(None, ("standard", "standard"), True), (None, ("move", "full"), True), ("dazed", ("move",), True)],
        *[
            ("staggered", ("move",), False),
            ("staggered", ("move", "standard"), True),
            ("staggered", ("full",), True),
        ],
        *[("nauseated", ("move",), False), ("nauseated", ("standard",), True)],
    ],
)
def test_what_a_turn_holds(condition, spent, over):
    game = fight()
    mark(game, "hero", *filter(None, [condition]))
    assert RULESET.allowance(game.world, "hero", spent).over is over


def test_a_surprise_round_holds_one_action():
    game = table()
    game.start_fight("hero", "foe", surprised=["foe"])
    assert RULESET.allowance(game.world, "hero", ()).left == ("Standard",)


def test_initiative_is_dexterity_and_feats():
    assert (
        stat(
            table(someone(abilities={"dexterity": 16}, feats=[feat("Improved Initiative", 2)])),
            "hero",
            "Initiative",
        )
        == 11
    )


@pytest.mark.parametrize(
    ("powers", "condition", "feet"),
    [([], "sickened", 30), ([], "slowed", 15), ([power("flight", 3)], "sickened", 500)],
)
def test_speed(powers, condition, feet):
    game = table(someone(powers=powers))
    mark(game, "hero", condition)
    assert RULESET.speed(game.world, "hero") == feet


def test_total_defense_and_moving_all_out_last_a_round():
    game = fight(victim())
    game.do("hero", "Total defense")
    assert stat(game, "hero", "Defense") == 24
    next_round(game)
    game.do("hero", "Move", all_out=True)
    assert stat(game, "hero", "Defense") == 15


@pytest.mark.parametrize(
    ("effect", "feats", "gain"), [("strike", [], 5), ("blast", [], 2), ("blast", [feat("Improved Aim")], 4)]
)
def test_aim_helps_one_attack(effect, feats, gain):
    game = fight(user_of(effect, defense=10, feats=feats))
    game.do("hero", "Aim")
    assert stat(game, "hero", "Defense") == 15
    next_round(game)
    strike(game, 1)
    assert (bonus(game.rolls[0]), kinds(game, "hero")) == (10 + gain, set())


def test_aid_and_covering_fire_help_an_ally():
    game = fight(user_of("blast", extras={"autofire": True}))
    game.do("hero", "Aid an ally", "foe", dice=[2])
    assert stat(game, "foe", "Attack") == 2
    next_round(game)
    game.do("hero", "Covering fire", "foe")
    assert (stat(game, "foe", "Attack"), stat(game, "foe", "Defense")) == (0, 24)


def test_a_feint_denies_dodge_for_one_attack():
    game = fight(user_of(skills=[skill("bluff", 9)]), victim(skills=[skill("sense_motive", 3)]))
    game.do("hero", "Feint", "foe", quickly=True, dice=[10, 10])
    strike(game, 1)
    assert game.rolls[0].against.value == 15
    next_round(game)
    strike(game, 1)
    assert game.rolls[0].against.value == 20


def test_demoralize_shakes_for_a_round():
    game = fight(someone(skills=[skill("intimidate", 6)]), victim(will=5))
    game.do("hero", "Demoralize", "foe", dice=[10, 10])
    assert (game.rolls[0].total, kinds(game)) == (15, {"shaken"})
    next_round(game)
    assert kinds(game) == set()


def grappling(**more):
    wrestler = someone(
        attack=8, size="large", abilities={"strength": 20}, powers=[power("super_strength", 2)]
    )
    game = table(wrestler, victim(skills=[skill("escape_artist", 12)]), **more)
    game.do("hero", "Grapple", "foe", dice=[15, 5, 20])
    return game


def test_a_grapple_is_a_hit_and_an_opposed_check_and_costs_dodge_against_outsiders():
    game = grappling()
    assert [bonus(line) for line in game.rolls] == [7, 0, 8 + 5 + 2 + 4]
    assert (kinds(game), kinds(game, "hero"), stat(game, "foe", "Defense")) == (
        {"grappled"},
        {"grappled"},
        15,
    )
    game.do("hero", "Unarmed", "foe", dice=[1])
    assert game.rolls[0].against.value == 20


def test_a_pin_takes_one_win_to_break_and_the_grapple_another():
    game = grappling()
    game.do("hero", "Pin", dice=[10, 10])
    assert "Squeeze" not in offered(game, "foe")
    game.do("foe", "Escape the grapple", dice=[18, 10])
    assert kinds(game) == {"grappled"}
    game.do("foe", "Escape the grapple", dice=[18, 10])
    assert kinds(game) | kinds(game, "hero") == set()


@pytest.mark.parametrize(("binds", "kind"), [(True, "bound"), (False, "pinned")])
def test_a_second_pin(binds, kind):
    game = grappling(second_pin_binds=binds)
    game.do("hero", "Pin", dice=[10, 10])
    game.do("hero", "Pin", dice=[10, 10])
    assert kinds(game) == {"grappled", kind}


def test_a_grappler_can_squeeze_or_throw_and_an_ally_can_break_the_pin():
    game = grappling(others={"ally": user_of()})
    game.do("hero", "Squeeze", dice=[10, 10, 9])
    assert game.sheet("foe").bruises == 1
    game.do("hero", "Pin", dice=[10, 10])
    game.do("ally", "Break someone's pin", "foe", dice=[20, 2])
    assert kinds(game) == {"grappled"}
    game.do("hero", "Throw", dice=[10, 10])
    assert (kinds(game), kinds(game, "hero"), game.result.pushes[0].distance) == ({"prone"}, set(), 25)


def test_a_knockout_ends_a_grapple():
    game = grappling()
    mark(game, "hero", "unconscious")
    assert kinds(game) == set()


@pytest.mark.parametrize(
    ("die", "dc", "word"), [(9, 15, "Success"), (8, 15, "Failure"), (20, 27, "Failure"), (1, 7, "Success")]
)
def test_a_check_meets_its_dc_and_natural_rolls_mean_nothing(die, dc, word):
    game = table(someone(abilities={"wisdom": 14}, skills=[skill("notice", 4)]))
    game.do("hero", "Notice", dc=dc, dice=[die])
    assert headlines(game) == [word]


def test_taking_ten_in_a_fight_needs_skill_mastery():
    game = fight(someone(feats=[feat("Skill Mastery", 1, "Stealth, Climb")]))
    game.do("hero", "Stealth", dc=10, take="10")
    assert headlines(game) == ["Success"]
    game.do("hero", "Notice", dc=10, take="10", answers=["no"])
    assert headlines(game) == ["Called off"]


def test_some_skills_need_training():
    assert not {"Acrobatics", "Drive"} & set(offered(table(), "hero"))
    assert "Drive" in offered(table(untrained_driving=True), "hero")


@pytest.mark.parametrize(
    ("ranks", "dice", "word"), [(2, [8, 10], "Wins"), (0, [10, 10, 2], "Wins"), (0, [10, 10, 1], "Loses")]
)
def test_a_tied_opposed_check_goes_to_the_higher_bonus_then_to_chance(ranks, dice, word):
    game = table(someone(skills=[skill("stealth", ranks)]))
    game.do("hero", "Opposed check", "foe", dice=dice)
    assert headlines(game) == [word]


def test_someone_pinned_attacks_only_with_the_gms_leave():
    game = grappling()
    game.do("hero", "Pin", dice=[10, 10])
    game.do("foe", "Unarmed", "hero", answers=["no"])
    assert "can only try to escape" in game.text


def test_a_grapple_with_nobody_left_in_it_is_simply_left():
    game = grappling()
    mark(game, "hero", "grappled")
    assert kinds(game) == set()
    mark(game, "foe", "grappled")
    game.do("foe", "Escape the grapple")
    assert kinds(game) == set()
