"""A condition or a memo ends with its cause, by whichever route the cause goes."""

from dataclasses import replace

import pytest

from tabletop.rules import Command, Condition, Refusal
from tabletop.systems.mutants import RULESET
from tests.systems.mutants.builders import (
    fight,
    headlines,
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

WIN, LOSE = (20, 1), (1, 20)
MINDLESS = [{"abilities": {"intelligence": None}}, {"role": "object"}]


def mentalist(array=""):
    blast = power("mental_blast", 10, name="Blast", array=array)
    return someone(powers=[power("mind_control", 10, array=array), blast])


def gm(game, action, *targets, **fields):
    game.run(Command(action=f"table.{action}", targets=targets, **fields))


def house_rules(game, **changes):
    game.world = replace(game.world, variants=game.world.variants.model_copy(update=changes))


def falls(game):
    gm(game, "add_condition", "hero", subject="unconscious")


def dies(game):
    mark(game, "hero", "dead")


def leaves(game):
    gm(game, "leave", "hero")


def switches_off(game):
    game.do("hero", "switch_power", power="power-0")


def test_mind_control_ends_the_pin_that_was_won_for_it():
    game = fight(mentalist(), mental_grapple="on")
    strike(game, *WIN)
    next_round(game)
    assert strike(game, *WIN) == "overcome"
    assert (kinds(game), kinds(game, "hero")) == ({"controlled"}, set())
    game.end_turn()
    game.do("foe", "Unarmed", "hero", dice=[1])
    assert not game.questions


def test_controlling_one_pinned_mind_leaves_the_other_pinned():
    area = user_of("mind_control", extras={"area": "burst", "targeted": True})
    game = fight(area, others={"next": victim()}, mental_grapple="on")
    game.do("hero", "Power", "foe", "next", dice=[*WIN, *WIN])
    with pytest.raises(Refusal, match="takes a round"):
        strike(game, answers=["yes"])
    next_round(game)
    strike(game, *WIN, at="next")
    assert (kinds(game), kinds(game, "next")) == ({"mind_locked", "mind_pinned"}, {"controlled"})


def test_a_stored_thrall_who_is_still_pinned_comes_free_of_the_pin():
    game = fight(mentalist(), mental_grapple="on")
    strike(game, *WIN)
    foe = game.world.actors["foe"]
    stored = {
        kind: Condition(kind=kind, label=kind, source="hero")
        for kind in ("controlled", "mind_locked", "mind_pinned")
    }
    game.world = replace(game.world, actors={**game.world.actors, "foe": replace(foe, conditions=stored)})
    game.end_turn()
    assert kinds(game) == {"controlled"}


def test_a_pin_won_for_one_power_lets_no_other_through():
    game = fight(mentalist(), mental_grapple="on")
    strike(game, *WIN)
    next_round(game)
    game.do("hero", "Blast", "foe", dice=LOSE)
    assert headlines(game) == ["Mind holds"]


@pytest.mark.parametrize("nothing", MINDLESS)
def test_the_mindless_cannot_be_pinned_or_grappled(nothing):
    both = someone(powers=[power("mind_control", 10), power("telepathy", 10, name="Telepathy")])
    game = table(both, victim(**nothing), mental_grapple="on")
    assert strike(game) == "no_effect"
    game.do("hero", "Mental grapple", "foe")
    assert kinds(game) | kinds(game, "hero") == set()


def option_goes_off(game):
    house_rules(game, mental_grapple="off")
    game.end_turn()


@pytest.mark.parametrize("cause_goes", [falls, dies, leaves, switches_off, option_goes_off])
def test_a_mental_pin_ends_with_its_cause(cause_goes):
    game = fight(user_of("mind_control"), mental_grapple="on")
    strike(game, *WIN)
    cause_goes(game)
    assert kinds(game) == set()
    assert "mind_locked" not in kinds(game, "hero")


def uses_an_alternate(game):
    next_round(game)
    game.do("hero", "Blast", "foe", dice=[20])


@pytest.mark.parametrize("cause_goes", [falls, dies, leaves, switches_off, uses_an_alternate])
def test_mind_control_ends_with_its_cause(cause_goes):
    game = fight(mentalist("Mind"))
    assert strike(game, *WIN) == "overcome"
    cause_goes(game)
    assert kinds(game) == set()
    assert "Controlled ends" in game.text


def test_mind_control_outlasts_the_fight():
    game = fight(mentalist())
    strike(game, *WIN)
    game.end_fight()
    assert kinds(game) == {"controlled"}


def is_paralyzed(game):
    mark(game, "hero", "paralyzed")


def is_freed_by_the_gm(game):
    gm(game, "remove_condition", actor="hero", subject="grappled")


@pytest.mark.parametrize("cause_goes", [falls, dies, leaves, is_paralyzed, is_freed_by_the_gm])
def test_a_pin_ends_with_the_grappler(cause_goes):
    game = fight()
    game.do("hero", "Grapple", "foe", dice=[15, *WIN])
    next_round(game)
    game.do("hero", "Pin", dice=WIN)
    cause_goes(game)
    assert kinds(game) == set()


@pytest.mark.parametrize("cause_goes", [falls, leaves])
def test_covering_fire_ends_with_the_one_who_gives_it(cause_goes):
    game = fight(user_of("blast", extras={"autofire": True}), others={"next": victim()})
    game.do("hero", "Covering fire", "next")
    assert stat(game, "next", "Dodge") == 5 + 4
    cause_goes(game)
    assert stat(game, "next", "Defense") == 20


def test_a_feint_ends_when_the_one_who_made_it_falls():
    game = fight()
    game.do("hero", "Feint", "foe", dice=WIN)
    falls(game)
    gm(game, "remove_condition", actor="hero", subject="unconscious")
    next_round(game)
    strike(game, 2)
    assert game.rolls[0].against.value == 20


@pytest.mark.parametrize(("first", "then"), [("combat", "round"), ("round", "combat")])
def test_a_kept_defense_die_ends_with_its_setting(first, then):
    game = fight(defense_roll=first)
    strike(game, 2, 19)
    house_rules(game, defense_roll=then)
    strike(game, 2, 12, answers=["yes"])
    assert game.rolls[-1].against.value == 12 + 10


def test_being_debilitated_ends_with_the_drain():
    game = table(user_of("drain"))
    strike(game, 15, 1)
    assert "helpless" in kinds(game)
    gm(game, "remove_condition", actor="foe", subject="drain.strength")
    assert kinds(game) == {"prone"}


def test_failed_recovery_checks_do_not_help_against_a_later_wound():
    game = table()
    mark(game, "hero", "staggered")
    game.do("hero", "Rest", length="hour", dice=[9])
    mark(game, "hero", "staggered", "staggered")
    game.do("hero", "Rest", length="hour", dice=[9])
    assert kinds(game, "hero") == {"staggered"}


def test_extra_effort_outside_a_fight_does_not_outlast_a_rest():
    game = table(user_of(hero_points=1))
    game.do("hero", "Extra effort", benefit="speed", hero_point=True)
    assert RULESET.speed(game.world, "hero") == 60
    game.do("hero", "Rest", length="minute")
    assert RULESET.speed(game.world, "hero") == 30


def test_someone_who_leaves_a_fight_pays_for_their_effort():
    game = fight()
    game.do("hero", "Extra effort", benefit="surge")
    leaves(game)
    assert kinds(game, "hero") == {"fatigued"}


@pytest.fixture
def thrall(game_night, load_dice):
    """A night on which a hero controls a foe, outside any fight."""
    night = game_night("mutants")
    hero, foe = night.add(mentalist(), hero=True), night.add(victim(), hero=True)
    load_dice(*WIN)
    night.gm.post("combat:act", hero.pk, offer="attack:power-0", target=foe.pk)
    assert night.world().has(str(foe.pk), "controlled")
    return night, hero, str(foe.pk)


def test_deleting_a_controller_frees_the_thrall(thrall):
    night, hero, foe = thrall
    night.gm.post("characters:delete", hero.pk)
    assert not night.world().conditions(foe)


def test_editing_the_power_away_frees_the_thrall_and_other_edits_do_not(thrall):
    night, hero, foe = thrall
    night.gm.post("characters:fields", hero.pk, path="powers.0.name", value="Calling")
    assert night.world().has(foe, "controlled")
    night.gm.post("characters:fields", hero.pk, path="powers.0.effect", value="flight")
    assert not night.world().conditions(foe)


def test_a_kept_defense_die_does_not_return_with_its_setting(game_night, load_dice):
    night = game_night("mutants", defense_roll="combat")
    hero, foe = night.add(user_of(), hero=True), night.add(victim())
    night.start_fight(hero, foe)
    load_dice(2, 19)
    night.gm.post("combat:act", hero.pk, offer="attack:power-0", target=foe.pk)
    assert night.world().recall(str(foe.pk), "defense die") == 19
    for setting in ("off", "combat"):
        night.gm.post("campaigns:edit_rule", path="defense_roll", value=setting)
    assert night.world().recall(str(foe.pk), "defense die") is None


@pytest.mark.parametrize("fate", ["falls", "is deleted", "is deleted in a fight"])
def test_a_thrall_who_is_off_the_scene_is_freed_too(thrall, fate):
    night, hero, foe = thrall
    away = night.campaign.characters.get(pk=foe)
    night.update(away, hero=False)
    if fate == "is deleted in a fight":
        night.start_fight(hero, night.npc("Brute"))
    assert night.world(away).has(foe, "controlled")
    if fate == "falls":
        night.gm.post("combat:conditions", hero.pk, kind="unconscious")
    else:
        night.gm.post("characters:delete", hero.pk)
    assert not night.world(away).conditions(foe)
    night.gm.post("combat:undo", seq=night.campaign.seq)
    assert night.world(away).has(foe, "controlled")


def test_the_log_tells_of_a_condition_that_an_edit_ends(thrall):
    night, hero, _ = thrall
    cursor = night.campaign.seq
    night.gm.post("characters:fields", hero.pk, path="powers.0.effect", value="flight")
    assert "Controlled ends" in night.player.catch_up(cursor)["content"]


@pytest.mark.parametrize(("extras", "toughness"), [([], 0), ([{"name": "Continuous"}], 10)])
def test_a_force_field_is_down_while_its_owner_is_unconscious_unless_it_is_continuous(extras, toughness):
    game = table(someone(powers=[power("force_field", 10, modifiers=extras)]))
    falls(game)
    assert stat(game, "hero", "Toughness") == toughness
    gm(game, "remove_condition", actor="hero", subject="unconscious")
    assert (stat(game, "hero", "Toughness"), kinds(game, "hero")) == (10, set())
