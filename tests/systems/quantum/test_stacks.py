"""Throwing from a stack, picking up, and the space that a stack takes."""

import pytest

from tabletop.systems.quantum import RULESET
from tabletop.systems.quantum.gear.loadout import space_used
from tests.systems.quantum.kit import character, item, strike, table


def stacks(at):
    return sorted((each.slot, each.quantity) for each in at.world.items("hero") if not each.data.lost)


def test_a_weapon_that_is_picked_up_does_not_join_its_twin_in_the_off_hand():
    at = table(character(item("Hammer", "main"), item("Hammer", "off")))
    strike(at, 1, throw=True)
    at.do("hero", "Pick up Hammer")
    assert stacks(at) == [("", 1), ("off", 1)]


def test_spikes_are_held_as_a_stack_and_picked_up_into_the_inventory():
    at = table(character(item("Thrown", quantity=3)))
    at.equip("hero", "Thrown", "main")
    strike(at, 1)
    at.do("hero", "Pick up Thrown")
    assert stacks(at) == [("", 1), ("main", 2)]


def test_an_empty_stack_cannot_be_thrown():
    at = table(character(item("Thrown", "main", quantity=0)))
    assert "attack:main" not in [offer.id for offer in RULESET.offers(at.world, "hero")]


@pytest.mark.parametrize(("shared", "credits"), [(True, 1), (False, 40)])
def test_a_stack_of_plain_goods_takes_its_space_once(shared, credits):
    pack = item("", name="Credits", quantity=40), item("Sidearm", quantity=2), item("", quantity=3, heals=8)
    at = table(character(*pack), goods_share_space=shared)
    assert space_used(at.world, "hero") == credits + 2 + 3


def test_one_hit_point_is_singular():
    at = table(character(item("", name="Plaster", heals=1)))
    assert RULESET.describe_item(at.world.items("hero")[0], at.world.variants) == "Restores 1 Hit Point"
    assert at.offer("hero", "Use Plaster").detail.startswith("Restores 1 Hit Point,")
