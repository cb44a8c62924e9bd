import json
from fractions import Fraction
from zipfile import ZipFile

import pytest

from tabletop.rules import Audience, Command, Effect, Item, Refusal
from tabletop.rules.automation.books import compile_book, language_for
from tabletop.rules.duel import stage_duel
from tabletop.rules.effects.problems import problems
from tabletop.rules.lines import Note
from tabletop.rules.odds import exact_odds
from tabletop.systems.mass import RULESET
from tests.release.saved import RELEASES
from tests.systems.mass.cast import (
    gear,
    mercenary,
    meter,
    misses,
    person,
    soldier,
    stat,
    successes,
    table,
    track,
)


def odds(*effects, **numbers):
    book = compile_book(RULESET, [Effect(name="Rule", **effect) for effect in effects])
    assert not book.broken
    return exact_odds(*stage_duel(RULESET, numbers, effects=book))


def action(*steps, **more):
    return {"name": "Do it", "action": {"targets": "one", **more}, "steps": steps}


def test_the_odds_with_armour_halved():
    found = odds({"change": "armour", "multiply": "0.5"}, pool=9, damage=2, armour=3, shields=3).outcomes
    expected = {"miss": 0.040354, "absorbed": 0.370224, "wounded": 0.587197, "down": 0.002226}
    assert {key: round(float(chance), 6) for key, chance in found.items()} == expected


@pytest.mark.parametrize(("pool", "miss"), [(2, Fraction(49, 100)), (0, Fraction(9, 10))])
def test_a_pool_or_a_chance_die_can_be_rolled_twice(pool, miss):
    better, worse = (
        {"change": "attack", "roll_twice": "better"},
        {"change": "incoming", "roll_twice": "worse"},
    )
    assert odds(better, pool=pool, damage=1).outcomes["miss"] == miss**2
    assert odds(worse, pool=pool, damage=1).outcomes["miss"] == 1 - (1 - miss) ** 2
    assert odds(better, worse, pool=pool, damage=1).outcomes["miss"] == miss


@pytest.mark.parametrize("selector", ["attack", "pool", "incoming", "skill.firearms"])
def test_no_rule_takes_a_pool_beyond_sixty_dice(selector):
    game = table(effects=[{"change": selector, "add": 1000, "multiply": 1000}])
    game.do("hero", "Assault rifle", "foe", dice=misses(60))
    assert "Miss" in game.text


def test_the_bar_and_the_sheet_show_what_is_rolled_and_dealt():
    changed = {
        "pool": 1,
        "physical": 1,
        "attack": 1,
        "dexterity": 1,
        "weapon_damage": 1,
        "damage": 2,
        "again": -1,
    }
    game = table(effects=[{"change": key, "add": amount} for key, amount in changed.items()])
    assert game.offer("hero", "Assault rifle").detail == "10 dice, 9-again · 3L +2 · 40/40"
    rifle = RULESET.present(game.world, "hero")["weapons"][0]
    assert (rifle["pool"].value, rifle["damage"]) == (10, "3L +2")
    game.do("hero", "Assault rifle", "foe", dice=[9, *misses(10)])
    assert track(game, "foe") == "X" * 6


def test_a_rule_can_take_away_ten_again():
    game = table(effects=[{"change": "again", "add": 1}])
    game.do("hero", "Assault rifle", "foe", dice=[10, *misses(5)])
    assert track(game, "foe") == "XXX"


@pytest.mark.parametrize(("hits", "wounds"), [(4, 3), (5, 7)])
def test_armour_can_depend_on_the_successes(hits, wounds):
    game = table(foe=mercenary(armour=3), effects=[{"change": "armour", "at_most": 0, "when": "critical"}])
    game.do("hero", "Assault rifle", "foe", dice=successes(hits, of=6))
    assert track(game, "foe") == "X" * wounds


@pytest.mark.parametrize("selector", ["damage", "wounds"])
def test_a_blow_brought_below_nothing_does_no_harm(selector):
    game = table(effects=[{"change": selector, "add": -9}])
    game.do("hero", "Assault rifle", "foe", dice=successes(1, of=6))
    assert (track(game, "foe"), game.result.outcomes) == ("", {"foe": "absorbed"})
    assert "Unharmed" in game.text


def test_a_fact_counts_the_shields_that_a_rule_gave():
    rules = [
        {"change": "shields", "add": 1},
        {"change": "damage", "multiply": 2, "when": "other.shields == 0"},
    ]
    game = table(effects=rules)
    game.do("hero", "Assault rifle", "foe", dice=successes(1, of=6))
    assert track(game, "foe") == "XX"
    game.do("hero", "Assault rifle", "foe", dice=successes(1, of=6))
    assert meter(game, "foe", "Health") == 0


def test_no_two_rules_can_read_each_others_number():
    vocabulary = RULESET.effect_vocabulary
    candidates = (
        Effect(name="Rule", change=selector.key, add=1, when=f"self.{fact.key}" + " > 0" * (fact.type is int))
        for selector in vocabulary.selectors
        if selector.standing or selector.key in ("armour", "defense")
        for fact in vocabulary.character_facts
    )
    language = language_for(RULESET)
    game = table(person(wounds={"lethal": 3}), effects=[e for e in candidates if not problems(e, language)])
    assert stat(game, "hero", "Health") > 7


@pytest.mark.parametrize(
    "rule", [{"add": 1, "secret": True}, {"add": "other.shields"}], ids=["secret", "another's sheet"]
)
def test_the_note_of_the_damage_gives_no_secret_term_away(rule):
    game = table(foe=mercenary(shields=1), effects=[{"change": "damage", **rule}])
    game.do("hero", "Assault rifle", "foe", dice=successes(1, of=6))
    (note,) = (
        line for line in game.result.lines if isinstance(line, Note) and line.text == "4 lethal damage."
    )
    assert note.audience is Audience.GM


def test_a_secret_rule_on_a_hero_stays_secret_in_an_npcs_pool():
    game = table(foe=soldier(), effects=[{"id": "curse", "change": "incoming", "add": 1, "secret": True}])
    game.do("foe", "Assault rifle", "hero", dice=misses(7))
    assert [t.audience for t in game.rolls[0].modifiers if t.rule.id == "house.curse"] == [Audience.GM]


def test_a_rule_on_aiming_counts_for_the_shot_that_ends_the_aim():
    game = table(effects=[{"carrier": "condition", "key": "Aiming", "change": "damage", "add": 2}])
    game.do("hero", "aim", "foe")
    game.do("hero", "Assault rifle", "foe", dice=successes(1, of=7))
    assert track(game, "foe") == "X" * 5


@pytest.mark.parametrize(
    ("foe", "options", "dice", "moment"),
    [
        (person(), {}, misses(6), "miss"),
        (person(wounds={"lethal": 7}), {}, [], "hit"),
        (person(), {"durability": 3}, successes(2, of=6), "hit"),
    ],
    ids=["missed", "helpless", "stopped by cover"],
)
def test_every_way_that_an_attack_ends_sets_off_its_trigger(foe, options, dice, moment):
    rules = [{"id": key, "trigger": key, "steps": [{"do": "say", "text": key}]} for key in ("hit", "miss")]
    game = table(foe=foe, effects=rules, full_cover="reroll")
    game.do("hero", "Assault rifle", "foe", dice=dice, **options)
    assert game.cited & {"house.hit", "house.miss"} == {f"house.{moment}"}


def test_damage_to_the_attacker_is_not_counted_as_the_attacks():
    thorns = {"trigger": "struck", "steps": [{"do": "damage", "who": "other", "what": "lethal", "amount": 2}]}
    assert odds(thorns, pool=3, damage=1).means["damage"] == odds(pool=3, damage=1).means["damage"]


@pytest.mark.parametrize(("rolled", "said"), [(1, "failure"), (2, "success"), (5, "success_exceptional")])
def test_a_check_needs_its_successes(rolled, said):
    branches = {d.value: [{"do": "say", "text": d.value}] for d in RULESET.effect_vocabulary.degrees}
    check = {"do": "check", "what": "skill.firearms", "amount": 2, "branches": branches}
    game = table(effects=[action(check)])
    game.do("hero", "Do it", "foe", dice=successes(rolled, of=6))
    assert game.result.lines[-1].text == said


@pytest.mark.parametrize(
    ("kind", "wounds", "shields"), [("lethal", "XX", 0), ("direct_bashing", "/////", 2), ("shields", "", 0)]
)
def test_each_kind_of_damage_meets_its_own_defences(kind, wounds, shields):
    step = {"do": "damage", "who": "other", "what": kind, "amount": 5}
    game = table(foe=mercenary(armour=1, shields=2), effects=[action(step)])
    game.do("hero", "Do it", "foe")
    assert (track(game, "foe"), meter(game, "foe", "Shields")) == (wounds, shields)


def test_healing_does_not_raise_the_dead():
    step = {"do": "heal", "who": "other", "what": "aggravated", "amount": 5}
    game = table(foe=person(wounds={"aggravated": 7}), effects=[action(step)])
    game.do("hero", "Do it", "foe")
    assert track(game, "foe") == "*" * 7


def test_an_actions_cost_is_paid_as_the_games_own_are():
    game = table(effects=[action({"do": "say", "text": "Done."}, cost="instant_willpower")])
    game.start_fight("hero", "foe")
    game.do("hero", "Do it", "foe")
    assert (meter(game, "hero", "Willpower"), game.world.spent("hero")) == (3, ("instant",))
    with pytest.raises(Refusal, match="one point of Willpower"):
        game.do("hero", "Do it", "foe")


@pytest.mark.parametrize("condition", ["Marked", "Unconscious", "Guarded"])
def test_a_condition_from_a_rule_outlasts_whoever_gave_it(condition):
    game = table(effects=[action({"do": "add_condition", "who": "other", "what": condition})])
    game.do("hero", "Do it", "foe")
    game.do("hero", "take_damage", amount=7)
    assert [held.label for held in game.world.conditions("foe").values()] == [condition]


def test_letting_time_pass_ends_the_scene_and_counts_minutes():
    lasting = {"Tired": {"lasts": "scene"}, "Dosed": {"lasts": "minutes", "count": 90}}
    steps = ({"do": "add_condition", "what": name, "duration": lasts} for name, lasts in lasting.items())
    game = table(effects=[action(*steps)])
    game.do("hero", "Do it", "foe")
    game.do("hero", "rest", amount=1, unit="hours")
    assert list(game.world.conditions("hero")) == ["Dosed"]
    game.do("hero", "rest", amount=30, unit="minutes")
    assert not game.world.conditions("hero")


@pytest.mark.parametrize("carrier", ["power", "item"])
def test_a_rule_says_what_a_house_power_does(carrier):
    drain = {"do": "damage", "who": "other", "what": "shields", "amount": "2 * successes"}
    rule = {
        "carrier": carrier,
        "key": "Overload",
        "trigger": "power_works",
        "when": "using",
        "steps": [drain],
    }
    hero = person(gear("Overload", "power", pool=3), gear("Scan", "power", pool=3))
    game = table(hero, mercenary(shields=6), effects=[rule])
    game.do("hero", "Scan", "foe", dice=successes(2, of=3))
    game.do("hero", "Overload", "foe", dice=misses(3))
    game.do("hero", "Overload", "foe", dice=successes(2, of=3))
    assert meter(game, "foe", "Shields") == 2


def test_a_house_power_that_is_only_named_after_one_of_the_games_does_not_work_as_it():
    game = table(soldier(gear("Ambush", "power")))
    game.do("hero", "Assault rifle", "foe", unaware=True, dice=successes(1, of=6))
    assert track(game, "foe") == "XXX"


def test_a_rule_changes_what_a_power_costs_on_the_bar_and_in_play():
    game = table(person("Barrier"), effects=[{"change": "strain", "add": 1, "when": "biotic"}])
    assert game.offer("hero", "Barrier").detail.endswith("costs 2 bashing")
    game.do("hero", "Barrier", dice=misses(2))
    assert track(game, "hero") == "//"


def test_concealment_picked_for_a_shot_replaces_the_marked_one():
    game = table()
    game.run(Command(action="table.add_condition", subject="mostly_concealed", targets=("foe",)))
    game.do("hero", "Assault rifle", "foe", concealment="1", dice=misses(5))
    assert [term.value for term in game.rolls[0].modifiers if term.rule.id == "concealment"] == [-1]


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_powers_that_a_release_stored_work_as_they_did_and_take_rules(release):
    with ZipFile(release / "mass.zip") as archive:
        rows = {row["name"]: row for row in map(json.loads, archive.open("rows/equipment.item.jsonl"))}
    agility, shockwave = (
        Item(name, RULESET.load("item", rows[name]["data"], rows[name]["version"]))
        for name in ("Agility", "Shockwave")
    )
    rule = {"carrier": "power", "key": "Shockwave", "change": "damage", "add": 1, "when": "using"}
    game = table(person(agility, shockwave), effects=[rule])
    assert stat(game, "hero", "Speed") == 2 + 2 + 5 + 1
    game.do("hero", "Shockwave", "foe", dice=successes(1, of=2))
    assert (track(game, "hero"), track(game, "foe")) == ("/", "/" * (1 + 2 + 1))


def test_the_bar_shows_what_multiplies_or_limits_a_hits_damage():
    rules = [{"at_most": 9}, {"multiply": 2}, {"add": 1}, {"multiply": 3, "when": "critical"}]
    game = table(effects=[{"change": "damage", **rule} for rule in rules])
    assert " · 2L +1 ×2 at most 9 · " in game.offer("hero", "Assault rifle").detail
