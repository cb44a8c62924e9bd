from dataclasses import replace
from fractions import Fraction

import icepool
import pytest

from tabletop.rules import Audience, Command, Die, Item, Schema
from tabletop.rules.dice import Twice
from tabletop.rules.lines import Note
from tabletop.rules.testing import FlatTerrain
from tests.rules.effects.brawl import number, table

PLUS_TWO = {"change": "attack", "add": 2}


def bonus(at, ref="ada", **options):
    at.do(ref, "Strike", "foe" if ref != "foe" else "ada", dice=[1], **options)
    return at.rolls[0].total - 1


def test_changes_apply_in_order_and_each_is_a_line_for_its_difference():
    at = table(
        {"name": "Cap", "change": "damage", "at_most": 6},
        {"name": "Half again", "change": "damage", "multiply": 1.5},
        {"name": "Floor", "change": "damage", "at_least": 2},
        {"name": "Extra", "change": "damage", "add": 2},
    )
    lines = [(term.title, term.value) for term in number(at.world, "ada", "damage").modifiers]
    assert lines == [("Base", 3), ("Extra", 2), ("Half again (×1.5)", 2), ("Cap (at most 6)", -1)]


def test_a_fact_of_the_action_reaches_the_odds_and_stays_off_the_sheet():
    at = table(
        {"change": "damage", "multiply": 2, "when": "critical"},
        {"change": "damage", "add": 1, "when": "not critical"},
    )
    assert at.odds("ada", "Strike", "foe").means["damage"] == Fraction(9 * 4 + 6, 20)
    assert number(at.world, "ada", "damage").value == 3


def test_a_rule_follows_the_sheet_as_it_changes():
    at = table({"change": "defense", "add": 1, "when": "self.wounds > 0"})
    assert number(at.world, "foe", "defense").value == 11
    at.do("ada", "Strike", "foe", dice=[11])
    assert number(at.world, "foe", "defense").value == 12


@pytest.mark.parametrize(
    ("scope", "expected"),
    [
        ({}, (2, 2, 2)),
        ({"covers": "heroes"}, (2, 2, 0)),
        ({"covers": "npcs"}, (0, 0, 2)),
        ({"covers": "tag", "tag": "undead"}, (0, 2, 0)),
        ({"carrier": "character", "key": "foe"}, (0, 0, 2)),
        ({"carrier": "feat", "key": "FOCUS", "add": "rank * 2"}, (6, 0, 0)),
        ({"carrier": "feat", "key": "Focus", "holder": "bo"}, (0, 0, 0)),
        ({"carrier": "item", "key": "Sword", "when": "using"}, (2, 0, 0)),
        ({"carrier": "item", "key": "Ring", "when": "using"}, (0, 0, 0)),
        ({"carrier": "item", "key": "ada-1"}, (2, 0, 0)),
        ({"carrier": "item", "key": "Stowed"}, (0, 0, 0)),
        ({"active": False}, (0, 0, 0)),
    ],
)
def test_a_rule_reaches_those_whom_it_covers(scope, expected):
    items = (*(Item(name, Schema(), slot="equipped") for name in ("Sword", "Ring")), Item("Stowed", Schema()))
    at = table(PLUS_TWO | scope, feats={"Focus": 3}, items=items)
    at.world = at.world.with_actors(
        {**at.world.actors, "bo": replace(at.world.actors["bo"], tags=("Undead",))}
    )
    assert tuple(bonus(at, ref) for ref in ("ada", "bo", "foe")) == expected


def test_a_written_rule_on_a_condition_joins_the_shipped_one():
    at = table({"carrier": "condition", "key": "lying DOWN", "change": "attack", "add": -1})
    at.run(Command(action="table.add_condition", subject="prone", targets=("ada",)))
    assert bonus(at) == -3
    assert at.cited == {"base", "prone", "house.1"}


def test_a_situation_is_a_tick_box():
    at = table(PLUS_TWO | {"situation": "High ground"})
    assert [option.label for option in at.offer("ada", "Strike").options] == ["High ground"]
    assert (bonus(at), bonus(at, situation_high_ground=True), bonus(at)) == (0, 2, 0)


@pytest.mark.parametrize(("ally", "wounds", "expected"), [(10, 0, 2), (15, 0, 0), (0, 0, 0), (10, 10, 0)])
def test_flanking_needs_a_standing_ally_close_on_the_far_side(ally, wounds, expected):
    terrain = FlatTerrain({"bo": 0, "foe": 5, "ada": ally})
    at = table(PLUS_TWO | {"when": "flanking"}, terrain=terrain, wounds=wounds)
    assert bonus(at, "bo") == expected


def test_with_no_map_flanking_is_ticked():
    at = table(PLUS_TWO | {"when": "flanking"})
    assert (bonus(at), bonus(at, situation_flanking=True)) == (0, 2)


@pytest.mark.parametrize(("place", "expected"), [(10, (2, 2, 0)), (11, (2, 0, 0))])
def test_an_aura_reaches_allies_in_range(place, expected):
    aura = PLUS_TWO | {"carrier": "character", "key": "ada", "aura": 10}
    at = table(aura, terrain=FlatTerrain({"ada": 0, "foe": 5, "bo": place}))
    assert tuple(bonus(at, ref) for ref in ("ada", "bo", "foe")) == expected


@pytest.mark.parametrize(
    ("keeps", "miss"), [(["better"], "1/4"), (["worse"], "3/4"), (["better", "worse"], "1/2")]
)
def test_rolling_twice(keeps, miss):
    at = table(*({"change": "attack", "roll_twice": keep} for keep in keeps))
    assert at.odds("ada", "Strike", "foe").outcomes["miss"] == Fraction(miss)


@pytest.mark.parametrize("better", [True, False])
def test_the_chances_of_two_throws_are_icepools(better):
    once = 2 @ icepool.d6
    expected = (icepool.highest if better else icepool.lowest)(once, once)
    assert Twice(Die(6, 2), better).weights() == dict(expected.items())


def test_a_formula_that_fails_is_skipped_with_a_note_to_the_gm():
    at = table({"change": "attack", "add": "6 // self.wounds"}, PLUS_TWO)
    assert bonus(at) == 2
    [note] = [line for line in at.result.lines if isinstance(line, Note)]
    assert (note.text, note.audience) == ("Rule was skipped. It divides by zero.", Audience.GM)


def test_rules_cannot_make_a_number_huge():
    at = table(*[{"change": "damage", "multiply": 1000}] * 50)
    total = number(at.world, "ada", "damage")
    assert total.value == 1000
    assert max(abs(term.value) for term in total.modifiers) <= 1000


@pytest.mark.parametrize("wounds", [0, 1])
def test_a_line_that_reads_the_opponents_sheet_is_theirs_whether_or_not_it_applies(wounds):
    at = table({"change": "attack", "add": 2, "when": "other.wounds > 0"}, foe={"wounds": wounds})
    assert bonus(at) == 2 * wounds
    assert at.rolls[0].modifiers[-1].reads == ("foe",)


def test_a_multiplication_is_as_secret_as_what_it_multiplies():
    at = table({"change": "damage", "add": 1, "secret": True}, {"change": "damage", "multiply": 2})
    assert [term.audience for term in number(at.world, "ada", "damage").modifiers[1:]] == [Audience.GM] * 2
    unaware = replace(at.world, effects=at.world.effects.without_secrets())
    assert number(unaware, "ada", "damage").value == 6
