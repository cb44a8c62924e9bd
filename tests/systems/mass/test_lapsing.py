"""Every condition and memo ends with its cause, and a limit holds on every route."""

from dataclasses import replace

import pytest

from combat.actions import encounters, turns
from tabletop.rules import Command, Refusal
from tabletop.systems.mass import RULESET
from tests.support.tables import GameNight
from tests.systems.mass.cast import (
    gear,
    mercenary,
    meter,
    misses,
    next_round,
    offered,
    person,
    soldier,
    state,
    successes,
    table,
    track,
)

DRAMATIC = "Fail dramatically"


def fail(game, who="hero", dice=2):
    game.do(who, "check", attribute="wits", dice=misses(dice))


def remove(game, ref):
    game.run(Command(action="table.leave", targets=(ref,)))


def test_time_passing_renews_suit_shields_and_ends_a_barrier():
    game = table(mercenary(shields=6, shields_lost=6, barrier=3))
    game.do("hero", "take_cover")
    game.do("hero", "rest", amount=2, unit="weeks")
    assert (meter(game, "hero", "Shields"), game.sheet("hero").barrier) == (6, 0)
    assert not game.world.conditions("hero")


def test_a_new_story_is_a_new_scene():
    game = table(mercenary(shields=6, shields_lost=6, barrier=3))
    game.new_chapter("story")
    assert (meter(game, "hero", "Shields"), game.sheet("hero").barrier) == (6, 0)


def test_reave_does_not_outlast_the_time_that_passes():
    game = table(person("Reave"), person(wounds={"bashing": 1}))
    game.do("hero", "Reave", "foe", boost=True, dice=[8, 2, 2, 2])
    game.do("foe", "rest")
    assert (track(game, "foe"), game.world.has("foe", "reaved")) == ("", False)


def test_someone_removed_from_a_fight_gets_shields_back_at_its_end():
    game = table(mercenary(shields=6, shields_lost=4))
    game.start_fight("foe", "hero")
    remove(game, "hero")
    assert meter(game, "hero", "Shields") == 2
    game.end_fight()
    assert meter(game, "hero", "Shields") == 6


def test_so_does_a_foe_who_is_on_no_map(db):
    night = GameNight("mass")
    hero, foe = night.add(person(), hero=True), night.add(mercenary(shields=6, shields_lost=4))
    night.start_fight(hero, foe)
    turns.remove(night.gm.viewer, None, foe.pk)
    encounters.finish(night.gm.viewer, None)
    assert night.sheet(foe).shields_lost == 0


@pytest.mark.parametrize(("answer", "left"), [("no", "XX"), ("yes", "")])
def test_time_passes_in_a_fight_only_if_the_gm_allows_it(answer, left):
    game = table(person(wounds={"lethal": 2}))
    game.start_fight("foe", "hero")
    game.do("hero", "rest", amount=2, unit="weeks", answers=[answer])
    assert (game.questions[0].who, track(game, "hero")) == (None, left)
    assert "let 2 weeks pass" in game.questions[0].prompt


def test_long_work_in_a_fight_is_put_to_the_gm():
    game = table(foe=person(wounds={"lethal": 7}))
    game.start_fight("hero", "foe")
    game.do("hero", "extended", interval="a week", answers=["no"])
    game.do("hero", "first_aid", "foe", hospital=True, answers=["no"])
    assert "did not allow" in game.text


def test_a_field_burns_once_a_turn():
    game = table(person("Annihilation Field"))
    game.start_fight("hero", "foe")
    game.do("hero", "Annihilation Field", dice=[8, 2])
    next_round(game)
    game.do("hero", "Burn with Annihilation Field", "foe", dice=misses(2))
    game.do("hero", "Burn with Annihilation Field", "foe", answers=["no"])
    assert "did not allow" in game.text


def test_two_dramatic_failures_asked_for_at_once_pay_once():
    game = table(person(willpower_spent=2), heroes={"second": person(willpower_spent=2)})
    actors = game.world.actors
    game.world = replace(game.world, actors={**actors, "second": replace(actors["second"], player="hero")})
    fail(game)
    fail(game, "second")
    for command in [game.command(who, DRAMATIC) for who in ("hero", "second")]:
        game.run(command, answers=None)
    assert [meter(game, who, "Willpower") for who in ("hero", "second")] == [3, 2]


def test_command_dice_that_went_while_a_roll_waited_are_not_drawn_again():
    leader = person(gear("Command", "power", effect="command"), talents={"command": 2})
    game = table(leader, heroes={"second": person()})
    first, second = (game.command(who, "perceive", command=2) for who in ("hero", "second"))
    game.run(first, dice=misses(6))
    game.run(second)
    assert "no longer that many Command dice" in game.text


@pytest.mark.parametrize(
    "then",
    [
        lambda game: game.do("hero", DRAMATIC, answers=["no"]),
        lambda game: game.do("hero", "rest"),
        lambda game: game.do("hero", "end_scene"),
        lambda game: game.start_fight("hero", "foe"),
    ],
    ids=["refused", "time", "scene", "turn"],
)
def test_the_offer_of_a_dramatic_failure_lapses(then):
    game = table()
    fail(game)
    then(game)
    assert DRAMATIC not in offered(game, "hero")


@pytest.mark.parametrize(("private", "is_offered"), [(False, True), (True, False)])
def test_a_defender_who_saw_their_contested_roll_fail_may_make_it_dramatic(private, is_offered):
    game = table(person())
    command = game.command("foe", "contest", "hero").model_copy(update={"private": private})
    game.run(command, dice=[8, 2, *misses(2)])
    assert (DRAMATIC in offered(game, "hero")) is is_offered


def test_a_dramatic_failure_at_full_willpower_warns_that_it_pays_nothing():
    game = table()
    fail(game)
    assert "pays nothing" in game.offer("hero", DRAMATIC).detail
    assert "pays nothing" in RULESET.present(game.world, "hero")["willpower"]["warning"]
    game.do("hero", DRAMATIC, answers=["yes"])
    assert "pays nothing" in game.questions[0].prompt


def test_help_is_in_the_pools_shown_until_the_scene_ends():
    game = table(heroes={"friend": person()})
    game.do("friend", "assist", "hero", dice=successes(2, of=2))
    assert game.offer("hero", "Assault rifle").detail.startswith("8 dice")
    assert RULESET.present(game.world, "hero")["weapons"][0]["pool"].value == 8
    game.do("hero", "rest")
    game.do("hero", "Assault rifle", "foe", dice=misses(6))


def test_blind_help_is_not_shown():
    game = table(heroes={"friend": person()})
    game.run(game.command("friend", "assist", "hero").model_copy(update={"blind": True}), dice=[8, 8])
    assert game.offer("hero", "Assault rifle").detail.startswith("6 dice")


def test_the_chance_to_go_berserk_passes_with_the_scene():
    game = table(person("Berserker"))
    game.do("hero", "take_damage")
    game.do("hero", "rest")
    assert "Go berserk" not in offered(game, "hero")


@pytest.mark.parametrize("how", ["down", "removed"])
def test_a_bodyguard_who_is_gone_guards_nobody(how):
    game = table(person("Bodyguard"), heroes={"ward": person()})
    game.start_fight("hero", "foe", "ward")
    game.do("hero", "Bodyguard", "ward")
    if how == "down":
        game.do("hero", "take_damage", amount=7)
    else:
        remove(game, "hero")
    assert not game.world.has("ward", "guarded")


def test_aim_and_bastion_end_when_their_holder_falls():
    game = table(soldier("Bastion"))
    game.do("hero", "Bastion")
    game.do("hero", "aim", "foe")
    game.do("hero", "take_damage", amount=7)
    assert not game.world.conditions("hero")


def test_aim_ends_when_the_gun_is_stowed():
    game = table()
    game.do("hero", "aim", "foe")
    game.equip("hero", "Assault rifle", "")
    assert not game.world.conditions("hero")


def test_erasing_the_last_wound_wakes_whoever_it_put_out():
    game = table(person(wounds={"bashing": 7}))
    game.do("hero", "stay_awake", dice=misses(2))
    game.do("hero", "erase_wound:bashing")
    assert state(game, "hero") == "Badly hurt"


def test_first_aid_is_not_carried_over_to_the_next_time():
    game = table(person(dexterity=6), person(wounds={"lethal": 7}))
    game.do("hero", "first_aid", "foe", dice=successes(6, of=6))
    game.do("foe", "erase_wound:lethal")
    game.do("foe", "take_damage")
    game.do("hero", "first_aid", "foe", dice=successes(1, of=6))
    assert state(game, "foe") == "Dying"


@pytest.mark.parametrize(
    ("kind", "after"), [("bashing", "X//////"), ("lethal", "X//////"), ("aggravated", "*//////")]
)
def test_marking_a_full_track_changes_one_box(kind, after):
    game = table(person(wounds={"bashing": 7}))
    game.do("hero", f"mark_wound:{kind}")
    assert track(game, "hero") == after


def test_taking_back_an_advance_takes_its_dot_and_the_latest_goes_first():
    game = table(soldier(experience=27))
    for _ in range(2):
        game.do("hero", "advance", trait="skills.Firearms")
    with pytest.raises(LookupError):
        game.offer("hero", "take_back:0")
    game.do("hero", "take_back:1")
    assert game.sheet("hero").skills["Firearms"] == 4
    assert RULESET.present(game.world, "hero")["experience_left"] == 15


def test_a_bought_specialty_must_go_before_its_experience_comes_back():
    bought = [{"kind": "specialty", "name": "A specialty", "cost": 3}]
    game = table(person(tier="recruit", experience=3, advances=bought, specialties=[{}] * 4))
    with pytest.raises(Refusal, match="Remove a specialty"):
        game.do("hero", "take_back:0")


def test_an_advance_whose_trait_is_gone_is_put_to_the_gm():
    game = table(person(experience=4, advances=[{"kind": "merit", "name": "Old name 2", "cost": 4}]))
    game.do("hero", "take_back:0", answers=["no"])
    assert len(game.sheet("hero").advances) == 1


@pytest.mark.parametrize(
    "edit",
    [
        {"path": "advances.0", "operation": "remove"},
        {"path": "advances.0.cost", "value": 0},
        {"path": "advances", "operation": "add"},
    ],
)
def test_the_record_of_advances_is_not_edited_as_a_field(db, edit):
    night = GameNight("mass")
    bought = {"kind": "skill", "name": "Stealth 1", "cost": 3}
    hero = night.hero("Ada", experience=3, skills={"Stealth": 1}, advances=[bought])
    assert "cannot be edited" in night.player.post("characters:fields", hero.pk, **edit).text
    assert [one.model_dump() for one in night.sheet(hero).advances] == [bought]


@pytest.mark.parametrize(
    ("amount", "unit", "answers", "regained"),
    [(1, "minutes", ["no"], 0), (5, "hours", ["yes"], 1), (6, "hours", [], 1), (3, "days", [], 3)],
)
def test_sleep_pays_by_the_night_and_a_nap_only_if_the_gm_allows_it(amount, unit, answers, regained):
    game = table(person(willpower_spent=4))
    game.do("hero", "rest", amount=amount, unit=unit, sleep=True, answers=answers)
    assert (meter(game, "hero", "Willpower"), len(game.questions)) == (regained, len(answers))
