"""Written rules in this game, and the rows of its tables that stand for effects."""

from fractions import Fraction

import pytest

from tabletop.rules import Audience, Command, Effect, Refusal
from tabletop.rules.automation.books import compile_book, language_for
from tabletop.rules.duel import stage_duel
from tabletop.rules.effects.problems import problems
from tabletop.rules.lines import Note, SumLine
from tabletop.rules.odds import exact_odds
from tabletop.rules.offers import Rulings
from tabletop.systems.quantum import RULESET
from tabletop.systems.quantum.sheet.vocabulary import Stat
from tests.systems.quantum.kit import character, item, plus, stat, strike, table

HAMMER = item("Hammer", "main")
BRUTAL = {"name": "Brutal", "change": "damage", "multiply": 2, "when": "critical"}


def rule(**fields):
    return {"name": "Rule", **fields}


def says(trigger, **fields):
    return rule(trigger=trigger, steps=[{"do": "say", "text": f"<{trigger}>"}], **fields)


def test_doubled_criticals_have_the_documented_odds():
    book = compile_book(RULESET, [Effect(**BRUTAL)])
    odds = exact_odds(*stage_duel(RULESET, {"attack": 4, "armor": 9, "scale": 2, "bonus": 3}, effects=book))
    assert odds.outcomes == {"miss": Fraction(1, 2), "hit": Fraction(2, 5), "critical": Fraction(1, 10)}
    assert odds.means["damage"] == Fraction(26, 5)


def test_a_multiplication_takes_in_the_dice_but_not_resistance_or_a_ruling():
    foe = character(adjustments=[{"stat": "crush_resistance", "amount": 1}])
    at = table(character(HAMMER, power=2), foe, effects=[rule(change="damage", add=1, multiply=2)])
    assert "(1d8+3)×2" in at.offer("hero", "attack:main").detail
    assert strike(at, 9, 4) == (4 + 2 + 1) * 2 - 1
    assert "Crush damage comes to 14." in at.text
    assert strike(at, 9, 4, rulings=Rulings(damage=5)) == (4 + 2 + 1) * 2 + 5 - 1


def test_a_ruling_on_damage_needs_no_written_rule():
    at = table(character(HAMMER, heroics=["Cinder Lash"], ranks={"Pyrotic": 1}))
    assert strike(at, 9, 4, rulings=Rulings(damage=5)) == 4 + 5
    assert strike(at, 10, rulings=Rulings(damage=5)) == 8 + 5
    assert strike(at, 9, 1, 2, offer="Cinder Lash", rulings=Rulings(damage=5)) == 1 + 2 + 5


def test_a_rule_on_a_modification_follows_its_weapon():
    sharp = rule(carrier="modification", key="Axe Blade", change="scale", add=1, when="using")
    gear = (item("Hammer", "main", "Axe Blade"), item("Hammer", "off"), item("Hammer", "", "Axe Blade"))
    at = table(character(*gear, ranks={"Hammer": 1}), effects=[sharp])
    lines = [RULESET.describe_carried(at.world, "hero", each) for each in at.world.items("hero")]
    assert [line.split(", ")[1] for line in lines] == ["Scale 3", "Scale 2", "Scale 3"]
    assert strike(at, 10) == 10


def test_rules_on_a_perk_and_a_proficiency_need_them_to_be_working():
    effects = [
        rule(carrier="perk", key="Dual Fang", change="speed", add=1),
        rule(carrier="proficiency", key="Light Melee", change="armor", add="rank"),
    ]
    for slot, numbers in (("main", [7, 8]), ("", [6, 5])):
        hero = character(item("Light Melee", slot), ranks={"Light Melee": 3}, perks=["Dual Fang"])
        at = table(hero, effects=effects)
        assert [stat(at, "Speed"), stat(at, "Force Armor")] == numbers


def test_a_parry_is_a_miss_and_takes_none_of_the_attackers_ticked_boxes():
    effects = [rule(change="attack", add=2, situation="High ground"), says("miss", when="parried")]
    at = table(character(HAMMER), character(HAMMER, reacts=True), effects=effects)
    assert strike(at, 6, 7, 3, situation_high_ground=True) == 3
    assert strike(at, 6, 8, situation_high_ground=True) == 0
    assert "<miss>" in at.text


def test_an_attack_of_opportunity_and_a_heroic_set_off_triggers():
    effects = [says("hit", when="reaction and dealt == 3"), says("struck", when="heroic"), says("miss")]
    hero = character(item("Sidearm", "main"), heroics=["Cinder Lash"], ranks={"Pyrotic": 1})
    at = table(hero, character(HAMMER, reacts=True), apart=1, effects=effects)
    strike(at, 9, 3, 1, answers=["yes"])
    assert at.text.index("<hit>") < at.text.index("<miss>")
    strike(at, 9, 1, 1, offer="Cinder Lash")
    assert "<struck>" in at.text
    strike(at, 1, offer="Cinder Lash")
    assert "<miss>" in at.text


def test_a_triggers_damage_is_resisted_and_counts_in_the_odds():
    burns = rule(trigger="hit", steps=[{"do": "damage", "who": "other", "what": "pyrotic", "amount": 3}])
    at = table(character(HAMMER), character(ranks={"Pyrotic": 1}), effects=[burns])
    mean = Fraction(4, 10) * (Fraction(9, 2) + 2) + Fraction(1, 10) * (8 + 2)
    assert at.odds("hero", "attack:main", "foe").means["damage"] == mean


def test_a_forced_hit_does_not_force_the_save_that_it_calls_for():
    falls = {"failure": [{"do": "add_condition", "who": "other", "what": "prone"}]}
    save = {"do": "check", "who": "other", "what": "physical_save", "amount": 5, "branches": falls}
    at = table(character(HAMMER), effects=[rule(trigger="hit", steps=[save])])
    strike(at, 1, 5, rulings=Rulings(force="hit", bonus=9))
    assert at.world.has("foe", "prone")


def test_a_rule_gives_actions_and_one_that_costs_a_reaction_is_taken_out_of_turn():
    duck = rule(action={"cost": "Reaction", "targets": "self"}, steps=[{"do": "say", "text": "Down!"}])
    at = table(effects=[rule(change="standard_actions", add=1), duck])
    at.start_fight("foe", "hero")
    assert stat(at, "Standard Actions") == RULESET.action_budget(at.world, "hero").left(())["Standard"] == 2
    at.do("hero", "Rule")
    assert at.world.spent("hero") == ("Reaction",)


def test_whatever_stops_all_movement_stops_a_climb():
    with pytest.raises(Refusal, match="Immobilized"):
        table(effects=[rule(change="speed", multiply=0)]).do("hero", "Climb")


def test_a_secret_rule_stays_secret_as_part_of_another_total():
    secrets = [
        rule(change=key, add=1, secret=True) for key in ("resistance", "critical_damage", "encumbrance")
    ]
    at = table(character(HAMMER), effects=secrets)
    assert strike(at, 10) == 8 + 1 - 1
    totals = [line.total for line in at.result.lines if isinstance(line, SumLine)]
    totals += [total for total in RULESET.stats(at.world, "hero") if total.label == "Initiative"]
    hidden = {total.label for total in totals if any(t.audience is Audience.GM for t in total.modifiers)}
    assert hidden == {"Damage", "Damage taken", "Initiative"}


def test_a_total_that_holds_a_secret_is_not_told_again_by_a_parry_or_a_note():
    curses = [rule(change=key, add=-1, secret=True) for key in ("attack", "damage")]
    at = table(character(HAMMER), character(HAMMER, reacts=True), effects=curses)
    assert strike(at, 10, 1) == 8 - 1
    assert [term.audience for term in at.rolls[1].against.modifiers] == [Audience.GM]
    notes = [line for line in at.result.lines if isinstance(line, Note) and "Maximum" in line.text]
    assert [note.audience for note in notes] == [Audience.GM]


def test_hit_points_left_count_a_perk_so_its_bearer_goes_on_bleeding():
    tough = plus("perks", {"name": "Tough", "raises": ["hit_points"], "amount": 5})
    at = table(character(base={"hit_points": 10}, damage=12, perks=["Tough"]), **tough)
    at.run(Command(action="table.add_condition", subject="Bleeding", targets=("hero",)))
    at.start_fight("hero", "foe", dice=[2])
    assert at.sheet("hero").damage == 14
    assert at.result.tape.steps[-1][:2] == ("condition", "d4")  # As a paused turn of the release has it.


def test_whatever_a_row_can_say_is_a_sound_effect():
    numbers = dict.fromkeys(("scale", "range", "reach", "ammo", "encumbrance", "critical_damage"), 1)
    critical = {"critical_condition": "Dazed", "critical_push": 2, "critical_act": "Bang\ue000"}
    rows = {
        **plus("perks", {"name": "All", "raises": list(Stat), "amount": -2}),
        **plus("modifications", {"name": "All\ue001", **numbers, **critical}, {"name": " ", "scale": 1}),
        **plus("conditions", {"name": "All", "damage": "2d6", "damage_type": "biotic"}),
    }
    effects = RULESET.effects_under(table(**rows).world.variants)
    assert {effect.carrier for effect in effects if effect.name == "All"} == {
        "perk",
        "modification",
        "condition",
    }
    language = language_for(RULESET, effects)
    assert [found for effect in effects for found in problems(effect, language)] == []


def test_rows_as_the_first_release_stored_them_give_the_numbers_that_it_gave():
    axe = {"name": "Axe Blade", "source": "book", "from_type": "crush", "to_type": "slash", "scale": 1}
    axe |= {"critical_damage": 3, "critical_condition": "Rattled", "critical_turns": 2, "critical_push": 1}
    stored = {
        "modifications": [axe],
        "perks": [
            {"name": "Melee Ascendant", "source": "book", "raises": ["melee_scale"], "amount": -2},
            {"name": "Drill", "raises": ["melee_training", "force_armor"], "amount": 2},
        ],
        "conditions": [{"name": "Rattled", "changes": ["physical_armor"], "amount": -3, "damage": "12d2"}],
    }
    hero = character(
        item("Hammer", "main", "Axe Blade"), ranks={"Hammer": 1}, perks=["Melee Ascendant", "Drill"]
    )
    at = table(hero, apart=1, **RULESET.load("variants", stored, 1).model_dump())
    at.start_fight("hero", "foe")
    assert strike(at, 10) == 6 + 2 + 3
    assert [stat(at, "Force Armor"), stat(at, "Physical Armor", "foe")] == [5 + 2, 5 - 3]
    at.end_turn(dice=[1] * 12)
    assert at.sheet("foe").damage == 11 + 12
    assert at.result.tape.steps[0][:2] == ("condition", "12d2")
