"""Modifications that overlap or come by Mastery, and what the sheet says of them."""

import pytest

from tabletop.systems.quantum import RULESET
from tests.support.tables import GameNight
from tests.systems.quantum.kit import character, item, plus, stat, strike, table, warnings

ROWS = plus(
    "modifications",
    {"name": "Torch", "to_type": "pyrotic"},
    {"name": "Hot Edge", "from_type": "slash", "to_type": "pyrotic"},
    {"name": "Ion Lens", "affects": "machines"},
    {"name": "Toxin", "affects": "non_machines"},
    {"name": "Padding", "scale": -1, "critical_condition": "Immobilized"},
    {"name": "Stock", "hands": 2, "encumbrance": 2, "ammo": -1},
    {"name": "Spike", "critical_damage": 3},
    {"name": "Carbine", "hands": 1, "scale": -1, "range": -2, "ammo": 3, "encumbrance": 1},
)


def armed(frame, *modifications, rank=4):
    return table(character(item(frame, "main", *modifications), ranks={frame: rank}, power=0), **ROWS)


def borrowing(held, *modifications):
    hammer = item("Hammer", "", *modifications)
    return table(character(item(held, "main"), hammer, ranks={"Hammer": 10}), **ROWS)


def types(at):
    picks = [o for o in at.offer("hero", "attack:main").options if o.key == "damage_type"]
    return [choice.value for pick in picks for choice in pick.choices]


def main_hand(at):
    return RULESET.present(at.world, "hero")["slots"][0]


@pytest.mark.parametrize("second", ["Torch", "Hot Edge"])
def test_each_of_two_damage_type_modifications_can_be_picked(second):
    at = armed("Hammer", "Axe Blade", second)
    assert types(at) == ["slash", "pyrotic"]
    strike(at, 9, 1, damage_type="pyrotic")
    assert f"{second} makes the damage Pyrotic" in at.text


def test_two_target_type_modifications_both_count():
    at = armed("Sidearm", "Ion Lens", "Toxin")
    assert strike(at, 9, 1) > 0


def test_a_modification_with_no_damage_to_change_says_so():
    at = armed("Sidearm", "Hot Edge")
    assert "Hot Edge changes no damage on Sidearm, which deals no Slash" in warnings(at)
    assert main_hand(at)["gear"]["sockets"][0]["problem"] == "no Slash damage to change"


def test_a_mastered_weapons_damage_type_is_a_choice():
    at = borrowing("Warhammer", "Axe Blade")
    assert types(at) == ["crush", "slash"]


def test_a_mastered_weapons_modification_never_limits_another():
    at = borrowing("Sidearm", "Ion Lens", "Stock")
    assert (stat(at, "Free hands"), stat(at, "Encumbrance")) == (1, 0)
    assert "4 of 4 ammo" in at.offer("hero", "attack:main").detail
    assert strike(at, 9, 1) == 1


def test_an_attack_can_leave_a_mastered_weapons_modification_out():
    at = borrowing("Sidearm", "Padding")  # Scale 1, and 2 for rank 10: a d10, or a d8 with Padding.
    assert strike(at, 10, **{"without Padding": True}) == 10
    assert not at.world.has("foe", "immobilized")
    assert strike(at, 10) == 8
    assert at.world.has("foe", "immobilized")


def test_the_sheets_critical_damage_is_what_a_critical_adds():
    at = armed("Hammer", "Spike", rank=1)
    assert main_hand(at)["attacks"][0]["critical"].value == 3
    assert strike(at, 10) == 8 + 3


def test_an_items_line_has_its_modifications_and_its_bearers_scale(db):
    night = GameNight("quantum")
    driver = item("Lumen Driver", "reserve", "Laser Optics", scale=1)
    hero = night.add(character(driver, ranks={"Lumen Driver": 5}), hero=True)
    page = night.gm.get("characters:sheet", hero.pk).text
    assert "Machines only" not in page
    assert "Scale 1" not in page
    assert "Scale 2" in page


@pytest.mark.parametrize(
    ("rank", "line"),
    [
        (0, "Longarm, two-handed, Scale 3, Pierce, range 10, 2 ammo, Carbine (not working)"),
        (1, "Longarm, Scale 2, Pierce, range 9, 5 ammo, Encumbrance 1, Carbine"),  # Rank 1 adds range.
    ],
)
def test_an_items_line_counts_only_the_modifications_that_work(rank, line):
    at = armed("Longarm", "Carbine", rank=rank)
    assert RULESET.describe_carried(at.world, "hero", at.world.items("hero")[0]) == line
