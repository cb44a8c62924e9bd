"""The sheet, the action bar and the die agree."""

from dataclasses import replace

import pytest

from tabletop.rules import Item, Kind
from tabletop.rules.lines import RollLine
from tabletop.rules.runner import drive
from tabletop.rules.tape import Tape, Unattended
from tabletop.systems.mutants import RULESET
from tabletop.systems.mutants.gear.schema import Gear
from tests.systems.mutants.builders import bonus, feat, fight, gear, mark, power, skill, someone, stat, table

STRICT = {"proficiency": True, "armour_penalties": True}
KIT = (gear("Climbing gear", slot=""), gear("Medical kit"), gear("Lock picks"), gear("Car", slot=""))


class Tens:
    def randint(self, low, high):
        return min(10, high)


def rolls_of(game, offer):
    command = offer.command("hero", ["foe"])
    lines = drive(game.world, command, Unattended(Tape(), Tens())).lines
    return [line for line in lines if isinstance(line, RollLine)]


@pytest.mark.parametrize("troubled", [False, True])
@pytest.mark.parametrize("plan", [*RULESET.demo.heroes, *RULESET.demo.foes], ids=lambda plan: plan.name)
def test_every_check_save_and_attack_rolls_what_is_shown(plan, troubled):
    game = fight(replace(plan, items=(*plan.items, *KIT)), someone(defense=-20), **STRICT)
    if troubled:
        game.do("hero", "Aim")
        mark(game, "hero", "prone", "shaken")
        if not plan.sheet.minion:
            game.do("hero", "Extra effort", benefit="check")
    sheet = RULESET.present(game.world, "hero")
    checks = [
        row for part in ("saves", "abilities", "trained_skills", "untrained_skills") for row in sheet[part]
    ]
    offers = {offer.id: offer for offer in RULESET.offers(game.world, "hero")}
    assert {row["offer"] for row in checks} == {
        key for key, each in offers.items() if each.kind is Kind.CHECK
    }
    for row in checks:
        offer = offers[row["offer"]]
        assert row["total"].value == int(offer.detail) == bonus(rolls_of(game, offer)[0]), offer.id
    for row in sheet["attacks"]:
        offer = offers[row["offer"]]
        rolls = rolls_of(game, offer)
        if row["bonus"]:
            assert row["bonus"].value == int(offer.detail.split(",")[0]) == bonus(rolls[0]), offer.id
        if "against Will" in offer.detail:
            assert row["dc"].value == int(offer.detail.split()[0]) == bonus(rolls[1]), offer.id
        else:
            save = next(line for line in rolls if line.label == f"{row['save']} save")
            earned = sum(term.value for term in save.against.modifiers if term.rule.id == "autofire")
            assert row["dc"].value == save.against.value - earned, offer.id
            assert f"DC {row['dc'].value}" in offer.detail


@pytest.mark.parametrize(("slot", "usual"), [("", 6), ("equipped", 4)])
def test_a_tool_counts_unasked_only_while_it_is_equipped(slot, usual):
    game = table(someone(gear("Climbing gear", slot=slot), skills=[skill("climb", 6)]), proficiency=True)
    game.do("hero", "Climb", dice=[10])
    assert int(game.offer("hero", "Climb").detail) == bonus(game.rolls[0]) == usual
    game.do("hero", "Opposed check", "foe", mine="climb", dice=[20, 1])
    assert bonus(game.rolls[1]) == usual
    for choice, total in zip(game.offer("hero", "Climb").options[-1].choices, (4, 6), strict=True):
        game.do("hero", "Climb", tool=choice.value, dice=[10])
        assert int(choice.label.split(": ")[1]) == bonus(game.rolls[0]) == total


def test_the_toughness_save_loses_defensive_roll_with_the_dodge_bonus():
    game = table(someone(feats=[feat("Defensive Roll", 3)]))
    assert game.offer("hero", "Toughness save").detail == "+3"
    mark(game, "hero", "stunned")
    assert game.offer("hero", "Toughness save").detail == "+0"


def test_armour_whose_toughness_is_a_power_has_its_penalties():
    suit = Item("Suit", Gear(kind="armour", powers=[power("protection", 4)]), slot="equipped")
    game = table(someone(suit, attack=8, defense=10), **STRICT)
    assert [stat(game, "hero", label) for label in ("Toughness", "Attack", "Dodge", "Climb")] == [4, 4, 1, -4]


@pytest.mark.parametrize(("feats", "marked"), [([], True), ([feat("Armor Proficiency")], False)])
def test_unfamiliar_armour_is_marked_on_the_shelf(feats, marked):
    game = table(someone(feats=feats), proficiency=True, reassign_equipment=True)
    shelves = RULESET.present(game.world, "hero")["loadout"]["shelves"]
    armour = next(shelf["stock"] for shelf in shelves if shelf["title"] == "Armour")
    assert {row["unfamiliar"] for row in armour} == {marked}
