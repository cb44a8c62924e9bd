from functools import partial

import pytest
from pydantic import ValidationError

from tabletop.rules import Blueprint, Refusal
from tabletop.systems.mass import RULESET
from tabletop.systems.mass.gear.schema import Gear
from tabletop.systems.mass.sheet.advancement import budgets
from tabletop.systems.mass.sheet.quick_npc import Quick
from tabletop.systems.mass.sheet.schema import Sheet
from tabletop.systems.mass.variants import Variants
from tests.systems.mass.cast import offered, person, table


def warnings(game, ref="hero"):
    return RULESET.warnings(game.world, ref)


def test_derived_traits():
    game = table(person(stamina=3, resolve=4, composure=1, dexterity=4, wits=3, strength=2))
    stats = {total.label: total.value for total in RULESET.stats(game.world, "hero")}
    assert stats == {
        "Health": 8,
        "Willpower": 5,
        "Defense": 3,
        "Initiative": 5,
        "Speed": 11,
        "Armour": 0,
        "Shields": 0,
    }


def test_a_name_is_enough_to_start():
    game = table(Blueprint("New", Sheet()))
    assert not warnings(game)
    assert offered(game, "hero")[0] == "Unarmed"


@pytest.mark.parametrize("hero", RULESET.demo.heroes, ids=lambda hero: hero.name)
def test_the_demo_heroes_are_legal_veterans_with_every_dot_spent(hero):
    game = table(hero)
    assert not warnings(game)
    assert [budget.used for budget in budgets(game.world, "hero")] == [18, 30, 5, 12, 6]


def test_an_illegal_build_warns_and_npcs_are_free():
    build = person("Barrier", tier="recruit", strength=7, skills={"Firearms": 6})
    game = table(build, build)
    assert warnings(game) == [
        "Attribute dots: 14 used, and the tier allows 12.",
        "Strength is 7, and the most allowed is 6.",
        "Firearms is 6, and the most allowed is 5.",
        "Integration has more powers than dots: each dot gives one.",
    ]
    assert not warnings(game, "foe")


@pytest.mark.parametrize(
    ("trait", "cost"),
    [
        ("attributes.wits", 15),
        ("skills.Science", 3),
        ("talents.command", 5),
        ("merits.0.dots", 6),
        ("specialty", 3),
    ],
)
def test_experience_buys_dots_outside_the_tiers_budget(trait, cost):
    game = table(person(experience=15, merits=[{"name": "Allies", "dots": 2}]))
    before = budgets(game.world, "hero")
    game.do("hero", "advance", trait=trait)
    assert game.text.endswith(f"for {cost} experience, leaving {15 - cost}.\nImproves")
    assert budgets(game.world, "hero") == before or trait == "specialty"


def test_what_cannot_be_afforded_is_refused():
    with pytest.raises(Refusal):
        table(person(experience=14)).do("hero", "advance", trait="attributes.wits")


@pytest.mark.parametrize(
    ("typed", "kind"), [("2L", "lethal"), ("2 b", "bashing"), ("+2(A)", "aggravated"), ("2", "lethal")]
)
@pytest.mark.parametrize("schema", [partial(Gear, kind="melee"), Quick], ids=["item", "quick NPC"])
def test_damage_is_read_as_people_write_it(schema, typed, kind):
    read = schema(damage=typed)
    assert (read.damage, read.damage_type) == (2, kind)


@pytest.mark.parametrize(("names", "message"), [(["Guns", "guns"], "twice"), (["Mk. 2"], "full stop")])
def test_a_bad_skill_list_is_refused(names, message):
    with pytest.raises(ValidationError, match=message):
        Variants(skills=[{"name": name} for name in names])


def test_a_quick_npc_gives_back_its_numbers():
    numbers = Quick(pool=11, damage="3B", armour=2, shields=5, health=12, again=8, weapon="melee", defense=0)
    assert RULESET.quick_numbers(table(foe=RULESET.quick_npc("Brute", numbers)).world, "foe") == numbers


def test_draft_figures_are_labelled_assumed():
    from_the_book = [
        item.name for item in RULESET.catalogue if item.data.source == "book" and item.data.kind != "power"
    ]
    assert from_the_book == ["Medium armour"]
    assert RULESET.describe_item(RULESET.catalogue[0], RULESET.variants_schema()).endswith("(assumed)")
