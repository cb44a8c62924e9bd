"""Classes, levels, and what an illegal build is told."""

import random
from contextlib import suppress

import pytest

from tabletop.rules import Refusal
from tabletop.rules.testing import Table
from tabletop.systems.quantum import RULESET
from tabletop.systems.quantum.sheet.quick_npc import QuickNumbers
from tests.systems.quantum.kit import HIT_POINTS, character, item, offered, plus, stat, table, warnings


def classes(at):
    return {label.removeprefix("Level up as ") for label in offered(at) if label.startswith("Level up")}


def test_a_character_has_tenderfoot_two_base_classes_and_their_hybrid():
    hybrids = (
        {"name": "Alchemist", "tier": "hybrid", "parents": ["Adept", "Apothic"]},
        {"name": "Spellshot", "tier": "hybrid", "parents": ["Adept", "Sniper"]},
    )
    at = table(**plus("classes", *hybrids))
    at.do("hero", "level_up:Adept", proficiency="Staff")
    assert classes(at) == {"Tenderfoot", "Adept", "Apothic", "Armsman", "Mechanic", "Sniper"}
    at.do("hero", "level_up:Apothic", proficiency="Sidearm")
    assert classes(at) == {"Tenderfoot", "Adept", "Apothic", "Alchemist"}


def test_classes_and_suits_of_armor_add_hit_points_and_action_points():
    at = table(character(item("Cloth", "armor")))
    at.do("hero", "level_up:Adept", proficiency="Cloth", levels=3)
    at.do("hero", "level_up:Apothic", proficiency="Biotic")
    assert stat(at, "Hit Points") == HIT_POINTS + 3 * 5 + 6 + 3
    assert stat(at, "Action Points") == 10 + 4 * 4 + 3


def test_level_forty_is_the_last():
    at = table(character(ranks={"Blade": 10, "Staff": 10, "Cloth": 10, "Biotic": 9}))
    with pytest.raises(Refusal, match="Level 40 is the highest"):
        at.do("hero", "level_up:Tenderfoot", proficiency="Hammer", levels=2)
    at.do("hero", "level_up:Tenderfoot", proficiency="Hammer")
    assert classes(at) == set()


def test_each_even_level_gives_one_perk():
    at = table(character(ranks={"Blade": 1}))
    assert "Take a Perk" not in offered(at)
    at.do("hero", "level_up:Tenderfoot", proficiency="Blade", levels=2)
    at.do("hero", "Take a Perk", pick="Heavy Blow")
    assert "Take a Perk" not in offered(at)


def test_heroic_slots_are_four_and_half_focus():
    assert stat(table(character(focus=5)), "Heroic Slots") == 6


@pytest.mark.parametrize(
    ("hero", "warning"),
    [
        (character(training=[{"character_class": "Adept", "proficiency": "Longarm"}]), "Adept cannot train"),
        (character(training=[{"proficiency": "Blade", "levels": 6}] * 2), "more than 10 levels"),
        (character(perks=["Heavy Blow"]), "Too many Perks"),
        (character(perks=["Master's Edge"]), "Too many Mastery Perks"),
        (character(heroics=["Pinning Shot"]), "needs Longarm at rank 3"),
        (character(item("Hammer", "", "Axe Blade")), "no Modification slot"),
        (character(item("Sidearm", "", "Axe Blade"), ranks={"Sidearm": 1}), "until its own kind"),
        (character(item("Longarm", "main"), item("Sidearm", "off")), "Sidearm does not fit where it is"),
        (character(item("Sidearm", quantity=11)), "take 11 Inventory Space, of 10"),
    ],
)
def test_an_illegal_build_is_named(hero, warning):
    assert warning in warnings(table(hero))


def test_the_demo_is_legal_and_every_offer_in_it_runs():
    def seated():
        heroes, foes = (
            {plan.name: plan for plan in side} for side in (RULESET.demo.heroes, RULESET.demo.foes)
        )
        return Table(RULESET, heroes=heroes, npcs=foes)

    world, ran = seated().world, set()
    for ref in world.actors:
        assert RULESET.warnings(world, ref) == []
    for plan in RULESET.demo.heroes:
        for offer in RULESET.offers(world, plan.name):
            with suppress(Refusal):
                seated().run(offer.command(plan.name, ["Shrine Warden"]), dice=random.Random(1), answers=None)
                ran.add(offer.action)
    assert set(RULESET.actions) - ran == {
        "reload",
        "don",
        "pick_up",
        "recharge",
        "bind",
        "recover",
        "mark",
        "prepare",
    }


def test_a_quick_npc_gives_back_its_own_numbers():
    numbers = QuickNumbers(
        attack=7, armor=3, scale=2, bonus=-1, hit_points=9, resistance=2, range=8, off_hand=True
    )
    assert RULESET.quick_numbers(table(RULESET.quick_npc("", numbers)).world, "hero") == numbers
