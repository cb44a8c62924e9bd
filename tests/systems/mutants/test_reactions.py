"""Powers and modifiers that act around a use: before it, after it, later on or for someone else."""

import pytest

from tabletop.rules import Refusal
from tabletop.rules.testing import Table
from tabletop.systems.mutants import RULESET
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.powers import held_powers
from tabletop.systems.mutants.sheet.vocabulary import Trait
from tests.systems.mutants.builders import (
    bonus,
    feat,
    fight,
    gear,
    having,
    headlines,
    kinds,
    next_round,
    offered,
    power,
    someone,
    strike,
    table,
    user_of,
    victim,
)


def bearer(effect, rank, *names, sheet=None, **more):
    """Attack +10, Defense 10 and +0 on every save."""
    return someone(attack=10, powers=[having(effect, rank, *names, **more)], **sheet or {})


def party(hero, ally, foe, fighting=True):
    game = Table(RULESET, heroes={"hero": hero, "ally": ally}, npcs={"foe": foe})
    if fighting:
        game.start_fight("hero", "ally", "foe")
        next_round(game)
    return game


@pytest.mark.parametrize(("selective", "dice"), [(True, [1, 1]), (False, [1, 1, 1, 1])])
def test_a_selective_attack_spares_its_users_side(selective, dice):
    game = party(bearer("stun", 4, "Selective Attack", area="burst"), someone(), someone())
    game.do("hero", "Power", "foe", "ally", selective=selective, dice=dice)
    assert ("unconscious" in kinds(game), "unconscious" in kinds(game, "ally")) == (True, not selective)


@pytest.mark.parametrize(
    ("ranks", "dice", "bruises"),
    [(1, [2, 18], 1), (1, [15, 20, 18], 1), (1, [15, 13], 0), (2, [15, 13, 18], 1)],
)
def test_a_side_effect_hurts_on_a_failure_or_with_two_ranks_always(ranks, dice, bruises):
    game = table(bearer("stun", 4, ("Side Effect", ranks)), someone(defense=10))
    strike(game, *dice)
    assert game.sheet("hero").bruises == bruises
    assert game.rolls[-1].against.value == (15 + 4 if bruises else 10 + 4)


def test_a_side_effect_can_be_another_attack():
    flaw = [{"name": "Side Effect", "detail": "Nauseate"}]
    game = table(user_of("blast", 4, extras={"options": flaw}))
    strike(game, 2, 13)
    assert kinds(game, "hero") == {"sickened"}


def put_under(*names):
    game = table(bearer("stun", 10, *names), someone())
    strike(game, 15, 3)
    return game


def test_a_sleeper_is_woken_by_first_aid_and_someone_knocked_out_is_not():
    game = put_under("Sleep")
    assert headlines(game)[-1] == game.world.conditions("foe")["unconscious"].label == "Asleep"
    game.do("hero", "First aid", "foe")
    assert kinds(game) == {"prone"}
    with pytest.raises(Refusal):
        put_under().do("hero", "First aid", "foe")


def test_a_sleeper_is_woken_by_damage():
    game = put_under("Sleep")
    game.do("hero", "Unarmed", "foe", dice=[10, 19])
    assert kinds(game) == {"prone"}


def test_sedation_keeps_its_victim_out_until_it_is_stopped():
    game = put_under("Sedation")
    game.do("foe", "rest", length="hour")
    assert "unconscious" in kinds(game)
    game.do("hero", "let_wake:foe")
    game.do("foe", "rest", length="hour")
    assert not kinds(game)


@pytest.mark.parametrize(
    ("names", "moves", "all_out", "footing"),
    [
        ((), 0, False, 16),
        ((), 2, False, 8),
        ((), 1, True, 0),
        (("Unstoppable",), 1, True, 16),
    ],
)
def test_immovable_is_halved_or_lost_at_speed_unless_it_is_unstoppable(names, moves, all_out, footing):
    game = fight(bearer("immovable", 4, *names), user_of())
    for _ in range(moves):
        game.do("hero", "move", all_out=all_out)
    game.end_turn()
    game.do("foe", "Trip", "hero", dice=[15, 20, 1])
    assert bonus(game.rolls[1]) == footing


def test_unstoppable_cancels_as_many_ranks_of_a_foes():
    game = fight(bearer("immovable", 3, "Unstoppable"), bearer("immovable", 4))
    game.do("hero", "Trip", "foe", dice=[15, 20, 1])
    assert bonus(game.rolls[1]) == 4 * (4 - 3)


def test_immovable_resists_being_thrown():
    game = fight(user_of(), someone(powers=[power("immovable", 2)]))
    game.do("hero", "Grapple", "foe", dice=[15, 20, 1])
    next_round(game)
    game.do("hero", "Throw", dice=[20, 1])
    assert bonus(game.rolls[0]) == 4 * 2


@pytest.mark.parametrize(("ranks", "notice", "unseen"), [(1, [19], True), (1, [20], False), (2, [], True)])
def test_an_npcs_subtle_power_is_noticed_on_twenty_and_at_two_ranks_never(ranks, notice, unseen):
    game = table(someone(), bearer("stun", 4, ("Subtle", ranks)))
    assert game.do("foe", "Power", "hero", dice=[*notice, 15, 20]).unseen is unseen


def test_a_trigger_is_paid_for_when_set_and_fires_once_out_of_turn():
    game = fight(bearer("blast", 10, "Triggered"))
    game.do("hero", "Power: set a trigger", when="the door opens")
    assert list(game.world.spent("hero")) == ["standard"]
    game.end_turn()
    assert game.do("hero", "Power (the door opens)", "foe", dice=[15, 14]).outcomes["foe"] == "bruised"
    assert not kinds(game, "hero") and "Power (the door opens)" not in offered(game, "hero")


def test_a_critical_hit_buys_a_use_of_a_power_that_is_no_attack():
    game = fight(user_of(), variable_criticals="on", feet=5)
    strike(game, 20, 20, answers=["library", "teleport", "yes"])
    assert game.offer("hero", "Teleport (critical hit)").detail.startswith(
        "500 ft"
    )  # 10 points, at 2 a rank.
    game.do("hero", "Teleport (critical hit)", place="@400,0")
    assert (list(game.world.spent("hero")), kinds(game, "hero")) == (["standard"], set())


def test_what_a_critical_hit_has_made_lasts_until_the_end_of_the_next_turn():
    game = fight(user_of(), variable_criticals="on", feet=5)
    strike(game, 20, 20, answers=["library", "create_object", "yes"])
    game.do("hero", "Create Object (critical hit)")
    next_round(game)
    assert "Wall" in game.world.actors
    game.end_turn()
    assert "Wall" not in game.world.actors and len(held_powers(game.world, "hero")) == 1


def test_a_transparent_snare_cannot_be_broken_from_outside():
    game = table(bearer("snare", 1, "Transparent"), someone(), others={"thug": user_of(rank=20)})
    strike(game, 15, 9)
    game.do("thug", "Free someone from a snare", "foe")
    assert kinds(game) == {"entangled"}


@pytest.mark.parametrize(("ranks", "spent"), [(1, "move"), (2, "standard"), (4, "full")])
def test_slower_action_makes_switching_on_take_time(ranks, spent):
    game = fight(bearer("force_field", 5, ("Slower Action", ranks), active=False))
    game.do("hero", "switch_power", power="power-0")
    assert list(game.world.spent("hero")) == [spent]


def lucky(rank, detail=""):
    return bearer("luck_control", rank, detail=detail, sheet={"hero_points": 1})


@pytest.mark.parametrize("fighting", [True, False])
def test_luck_control_buys_a_friend_a_reroll(fighting):
    game = party(user_of(), lucky(1), victim(), fighting)
    assert strike(game, 2, 15, 14, answers=["yes"]) == "bruised"
    assert (game.questions[0].who, game.sheet("ally").hero_points) == ("ally", 0)


def test_luck_control_cancels_fiat_and_nobody_earns_a_point():
    game = party(user_of(), lucky(1, "cancel fiat"), victim(role="villain"))
    assert strike(game, 15, 9, answers=["yes", "yes"]) == "stunned"
    assert (game.sheet("hero").hero_points, game.sheet("ally").hero_points) == (0, 0)


def test_luck_control_makes_the_next_roll_the_worse_of_two():
    game = party(lucky(3), someone(), user_of())
    game.do("hero", "Power: worse roll", "foe")
    game.do("ally", "Unarmed", "foe", dice=[2], answers=["yes"])  # Defense is not a roll.
    game.end_turn()
    game.end_turn()
    assert game.odds("foe", "Power", "hero").outcomes["miss"] * 400 == 400 - 19 * 19
    assert game.do("foe", "Power", "hero", dice=[18, 1]).outcomes["hero"] == "miss"
    assert not kinds(game)
    assert "Power: worse roll" not in offered(party(lucky(2), someone(), someone()), "hero")


@pytest.mark.parametrize(("rank", "dice"), [(2, []), (1, [20])])
def test_slow_fall_needs_its_rank(rank, dice):
    game = table(bearer("super_movement", rank, detail="swinging, slow fall"))
    game.do("hero", "fall", feet=50, dice=dice)
    assert ("prone" in kinds(game, "hero")) is bool(dice)


@pytest.mark.parametrize(("detail", "feet"), [("sure-footed", 30), ("swinging", 15)])
def test_sure_footing_ignores_hard_going(detail, feet):
    game = table(
        bearer("environmental_control", 3, scope="hamper"), bearer("super_movement", 1, detail=detail)
    )
    game.do("hero", "Power", "foe")
    assert traits.speed(game.world, "foe") == feet


def test_a_place_leaves_a_zones_targets_out():
    game = table(bearer("obscure", 3), feet=5)
    assert game.command("hero", "Power", "foe", place="@50,0").targets == ()
    assert game.command("hero", "Power", "foe").targets == ("foe",)


def test_an_astral_form_is_incorporeal_and_its_body_comatose_until_it_returns():
    game = table(bearer("astral_form", 4), user_of())
    game.do("hero", "Power")
    assert kinds(game, "hero") == {"comatose"}
    assert game.do("foe", "Power", "Astral form", dice=[19, 1]).outcomes["Astral form"] == "no_effect"
    game.do("hero", "Power: return")
    assert (kinds(game, "hero"), list(game.world.actors)) == (set(), ["hero", "foe"])


@pytest.mark.parametrize(("rank", "points"), [(1, 15), (4, (60 + 20 + 4) // 2)])
def test_a_gestalts_parts_have_fifteen_points_a_rank_and_at_most_half_of_its_own(rank, points):
    game = table(bearer("gestalt", rank, detail="Left, Right", sheet={"defense": 30}), user_of())
    game.do("hero", "Power")
    sheet = game.sheet("Left")
    assert 15 * sheet.power_level + sheet.earned_points == points
    assert game.do("foe", "Power", "hero", dice=[20]).outcomes["hero"] == "no_effect"
    game.do("hero", "Power: join up")
    assert (kinds(game, "hero"), list(game.world.actors)) == (set(), ["hero", "foe"])


@pytest.mark.parametrize(("effect", "dc"), [("esp", 10 + 4), ("communication", 15 + 4)])
def test_distant_senses_and_words_may_be_noticed(effect, dc):
    game = table(someone(), bearer(effect, 4))
    assert game.do("foe", "Power", "hero", dice=[dc - 1]).unseen
    assert not game.do("foe", "Power", "hero", dice=[dc]).unseen


def test_esp_puts_an_eye_on_the_map_within_its_range():
    game = table(bearer("esp", 2, scope="sight"), feet=80)
    game.do("hero", "Power", place="@100,0", dice=[13])
    assert (game.rolls[0].total, game.rolls[0].against.value) == (13 - 2, 12) and "ESP" in game.world.actors
    game.do("hero", "Power", place="@150,0", answers=["no"])
    assert "limit is 100 ft" in game.questions[0].prompt
    game.do("hero", "Stop Power")
    assert "ESP" not in game.world.actors


@pytest.mark.parametrize(
    ("feats", "spent"),
    [([], ["move"]), ([feat("Quick Draw")], []), ([feat("Quick Draw", 1, "loading")], ["move"])],
)
def test_drawing_a_weapon_is_a_move_or_with_quick_draw_free(feats, spent):
    game = fight(someone(gear("Club", slot=""), feats=feats))
    game.do("hero", "Draw Club")
    assert list(game.world.spent("hero")) == spent and "Club" in offered(game, "hero")


def test_a_trance_holds_off_poison():
    game = table(bearer("stun", 4, "Poison"), someone(feats=[feat("Trance")]))
    strike(game, 15, 20)
    game.do("foe", "Trance", dice=[15])
    game.do("foe", "rest", length="hour")
    game.do("foe", "Trance")
    assert kinds(game) == {"poisoned"}


def test_absorption_feeds_two_points_of_boost_for_each_point_absorbed():
    game = table(user_of(rank=3), bearer("absorption", 5, detail="Strength"))
    strike(game, 15)
    assert traits.score(game.world, "foe", Trait.STRENGTH) == 10 + 2 * 3


def test_absorption_feeds_healing():
    game = table(user_of(rank=3), bearer("absorption", 5, detail="healing", sheet={"injuries": 1}))
    strike(game, 15, 10 - 3)
    assert game.sheet("foe").injuries == 0


def test_a_gestalt_is_knocked_out_with_its_last_part():
    game = table(bearer("gestalt", 1))
    game.do("hero", "Power")
    game.do("Part", "mark", condition="unconscious")
    assert kinds(game, "hero") == {"divided"}
    game.do("Part 2", "mark", condition="unconscious")
    assert kinds(game, "hero") == {"unconscious", "prone"}


def test_datalink_rolls_computers():
    game = table(bearer("datalink", 4, sheet={"skills": [{"name": "computers", "ranks": 6}]}))
    game.do("hero", "Power", dc=20, dice=[14])
    assert (game.rolls[0].total, headlines(game)) == (20, ["Success"])
