"""Conditions do what the campaign's table says. Every shipped effect is assumed."""

import pytest

from tabletop.rules import Command, Source
from tabletop.systems.quantum import RULESET
from tests.systems.quantum.kit import HIT_POINTS, character, item, offered, plus, stat, strike, table

HAMMER = item("Hammer", "main")


def mark(at, ref, kind):
    at.run(Command(action="table.add_condition", subject=kind, targets=(ref,)))
    return at


@pytest.mark.parametrize(
    ("kind", "attack", "armor", "speed"),
    [("immobilized", 0, 5, 0), ("prone", -2, 3, 6), ("blinded", -5, 5, 6), ("hidden", 2, 5, 6)],
)
def test_a_condition_changes_the_numbers(kind, attack, armor, speed):
    at = mark(table(character(HAMMER)), "hero", kind)
    assert [stat(at, label) for label in ("Main hand attack", "Physical Armor", "Speed")] == [
        attack,
        armor,
        speed,
    ]


def test_the_stunned_cannot_parry_and_need_the_docents_leave_to_act():
    at = table(character(HAMMER), character(HAMMER, reacts=True))
    at.start_fight("hero", "foe")
    assert strike(mark(at, "foe", "stunned"), 8, 3) == 3
    at.end_turn()
    assert RULESET.allowance(at.world, "foe", ()).left == ()
    at.do("foe", "Hammer", "hero", answers=["no"])
    assert at.questions[0].who is None


def test_bleeding_and_burning_hurt_as_each_turn_starts_and_only_burning_is_resisted():
    at = table(foe=character(ranks={"Pyrotic": 3}))
    at.start_fight("hero", "foe")
    mark(mark(at, "foe", "bleeding"), "foe", "burning").end_turn(dice=[4, 6])
    assert at.sheet("foe").damage == 4 + 6 - 2
    assert {roll.rule.source for roll in at.rolls} == {Source.ASSUMED}


def test_someone_who_bleeds_out_loses_the_turn_and_bleeds_no_more():
    at = mark(table(foe=character(damage=HIT_POINTS - 1)), "foe", "bleeding")
    at.start_fight("hero", "foe")
    at.end_turn(dice=[1])
    assert at.world.fight.turn == "hero"
    at.end_turn()


def test_the_docent_changes_removes_and_adds_conditions():
    at = mark(table(**plus("conditions", {"name": "Prone", "amount": -4})), "hero", "prone")
    armor = next(total for total in RULESET.stats(at.world, "hero") if total.label == "Physical Armor")
    assert (armor.value, armor.modifiers[-1].rule.source) == (1, Source.HOUSE)
    assert "Mark a house condition" not in offered(at)
    assert stat(mark(table(conditions=[]), "hero", "prone"), "Physical Armor") == 5
    at = table(**plus("conditions", {"name": "Slowed", "changes": ["speed"], "amount": -3}))
    at.do("hero", "Mark a house condition")
    assert stat(at, "Speed") == 3


def test_a_full_recovery_ends_what_lasts_only_turns():
    at = table(character(item("Light Melee", "main", "Barbed Edge"), ranks={"Light Melee": 1}))
    strike(at, 10)
    assert at.world.has("foe", "immobilized")
    at.do("foe", "recover")
    assert not at.world.has("foe", "immobilized")


def test_a_full_recovery_in_a_fight_is_put_to_the_docent():
    at = table(character(damage=5))
    at.start_fight("foe", "hero")
    at.do("hero", "recover", answers=["no"])
    assert at.sheet("hero").damage == 5
    at.do("hero", "recover", answers=["yes"])
    assert at.sheet("hero").damage == 0


def test_the_hours_ritual_in_a_fight_is_put_to_the_docent():
    at = table(character(ranks={"Pyrotic": 1}))
    at.start_fight("foe", "hero")
    at.do("hero", "prepare", answers=["no"])
    assert at.sheet("hero").heroics == ()
