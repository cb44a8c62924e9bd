"""Splitting and joining stacks, and holding one of a stack."""

import pytest

from tabletop.systems.mass.content.catalogue import stock
from tests.support.gear import add, carrying, give, held
from tests.systems.quantum.kit import item


def test_a_stack_is_split_and_stacked_together_again(night, ada):
    darts = add(night, ada, "Dart", quantity=10)
    assert "Stack together" not in night.player.get("characters:sheet", ada.pk).text
    assert "must leave some" in night.player.post("equipment:split", darts.pk, quantity=10).text
    night.player.post("equipment:split", darts.pk, quantity=3)
    assert held(night, ada) == [("Dart", 3, ""), ("Dart", 7, "")]
    assert "Stack together" in night.player.get("characters:sheet", ada.pk).text
    night.player.post("equipment:join", darts.pk)
    assert held(night, ada) == [("Dart", 10, "")]


def test_nothing_is_stacked_into_or_out_of_a_hand(night, ada):
    in_hand, spare = add(night, ada, quantity=2), add(night, ada, quantity=3)
    night.player.post("equipment:equip", in_hand.pk, slot="equipped")
    assert [night.player.post("equipment:join", row.pk).status_code for row in (in_hand, spare)] == [422, 422]
    give(night.player, add(night, "stash", quantity=4), ada)
    assert held(night, ada) == [("Lace fan", 2, "equipped"), ("Lace fan", 7, "")]


def test_split_loot_stays_hidden(night, ada):
    night.gm.post("equipment:split", add(night, "stash", "Ruby", quantity=2, hidden="on").pk, quantity=1)
    assert len(held(night, None)) == 2
    assert "Ruby" not in night.player.get("equipment:stash").text + str(night.player.catch_up())


def test_a_stack_of_two_pistols_is_dual_wielded(game_night):
    night = game_night("quantum")
    ada = carrying(night, item("Sidearm", quantity=2))
    for hand in ("main", "off"):
        night.player.post("equipment:equip", ada.items.get(slot="").pk, slot=hand)
    assert held(night, ada) == [("Sidearm", 1, "main"), ("Sidearm", 1, "off")]


@pytest.mark.parametrize(
    ("name", "slot", "stacks"),
    [
        ("Combat knife", "hand", [(1, "hand"), (2, "")]),
        ("Light armour", "worn", [(1, "worn"), (2, "")]),
        ("Frag grenade", "hand", [(3, "hand")]),
    ],
)
def test_mass_readies_one_of_a_stack_unless_they_are_thrown(game_night, name, slot, stacks):
    night = game_night("mass")
    ada = carrying(night, stock(name, quantity=3))
    night.player.post("equipment:equip", ada.items.get().pk, slot=slot)
    assert [row[1:] for row in held(night, ada)] == stacks
