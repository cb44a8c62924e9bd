"""Clamps, adjustments and the caches that sums are kept in."""

from dataclasses import replace

import pytest

from tabletop.rules import Actor, Condition, Item, Modifier, Total, World, derived, per_character
from tabletop.rules.schema import with_path
from tabletop.rules.world import Memo
from tests.fourth_system.tug_of_wits import BLUSH, QUIP, Prop, Sheet, TugOfWits, Variants

FIVE = Total("Wit", (Modifier(5, QUIP),), "ada", signed=True)


@pytest.mark.parametrize(
    ("changed", "difference", "title"),
    [
        (FIVE.at_least(7, BLUSH), 2, "Never below 7"),
        (FIVE.at_most(1, BLUSH), -4, "Never above 1"),
        (FIVE.at_most(1, BLUSH, "Shy"), -4, "Shy"),
        (FIVE.times(3, BLUSH), 10, "Blush"),
        (FIVE.times(0.5, BLUSH), -3, "Blush"),
        (FIVE.times(-0.5, BLUSH), -8, "Blush"),
        (FIVE.set_to(0, BLUSH, "Speechless"), -5, "Speechless"),
    ],
)
def test_a_change_is_a_term_for_the_difference_that_it_made(changed, difference, title):
    *before, term = changed.modifiers
    assert (term.value, term.rule, term.title) == (difference, BLUSH, title)
    assert replace(changed, modifiers=tuple(before)) == FIVE


def test_a_limit_that_does_not_bite_adds_no_term():
    assert FIVE.at_least(5, BLUSH).at_most(5, BLUSH) == FIVE


class Game(TugOfWits):
    def adjustments(self, world, ref):
        for item in world.items(ref):
            yield "wit", Modifier(item.data.flair, QUIP, item.name)
            yield "poise", Modifier(-1, QUIP, item.name)


@pytest.fixture
def world():
    props = (Item("Fan", Prop(flair=1)), Item("Cane", Prop(flair=2)))
    return World(Game(), Variants(), {"ada": Actor("ada", Sheet(), props), "rival": Actor("rival", Sheet())})


def test_adjustments_are_found_by_character_and_statistic(world):
    assert [(term.title, term.value) for term in world.adjustments("ada", "wit")] == [("Fan", 1), ("Cane", 2)]
    assert world.adjustments("ada", "charm") == world.adjustments("rival", "wit") == ()
    assert with_path(world, "actors.ada.items", ()).adjustments("ada", "wit") == ()


@pytest.mark.parametrize("cache", [derived, per_character])
def test_a_result_is_kept_for_the_same_function_and_arguments(world, cache):
    one, other = (cache(lambda world, ref, size=0: object()) for _ in range(2))
    first = one(world, "ada")
    assert one(world, "ada") is first
    assert first not in (other(world, "ada"), one(world, "rival"), one(world, "ada", size=1))


@pytest.mark.parametrize(
    ("path", "value", "kept"),
    [
        ("actors.ada.memory", {"seen": Memo(value=1)}, True),
        ("actors.rival.sheet.wit", 3, True),
        ("actors.ada.sheet.wit", 3, False),
        ("actors.ada.items.0.slot", "equipped", False),
        ("actors.ada.conditions", {"shy": Condition(kind="shy", label="Shy")}, False),
        ("variants.encore", True, False),
    ],
)
def test_only_a_result_per_character_outlives_a_change_elsewhere(world, path, value, kept):
    of_character, of_world = (cache(lambda world, ref: object()) for cache in (per_character, derived))
    before = of_character(world, "ada"), of_world(world, "ada")
    changed = with_path(world, path, value)
    assert (of_character(changed, "ada") is before[0], of_world(changed, "ada") is before[1]) == (kept, False)
