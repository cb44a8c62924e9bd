"""Undo asks before it takes away an item that has been edited since the step."""

import re

import pytest

from tests.support.gear import add, give, held
from tests.support.pages import text_of


def undo(night, choice):
    asked = night.gm.post("combat:undo")
    assert asked.status_code == 409
    answers = dict.fromkeys(re.findall(r'name="(choice-\d+)"', asked.text), choice)
    assert night.gm.post("combat:undo", **answers).status_code == 204
    return text_of(asked)


@pytest.mark.parametrize(
    ("had", "choice", "ada_has", "bo_has"),
    [
        (100, "keep", [100], [500]),
        (100, "restore", [100], []),
        (40, "keep", [], [500]),
        (40, "restore", [500], []),
    ],
)
def test_undoing_a_gift_that_was_edited_since_asks_first(night, ada, bo, had, choice, ada_has, bo_has):
    give(night.player, add(night, ada, "Coins", quantity=had), bo, quantity=40)
    night.other.post("equipment:item", bo.items.get().pk, path="quantity", value=500)
    assert "quantity from 40 to 500" in undo(night, choice)
    assert [[count for _, count, _ in held(night, who)] for who in (ada, bo)] == [ada_has, bo_has]
    assert "Restore Coins" not in night.other.get("characters:sheet", bo.pk).text


def test_redo_brings_back_the_edited_stack(night, ada, bo):
    give(night.player, add(night, ada, "Coins", quantity=100), bo, quantity=40)
    night.other.post("equipment:item", bo.items.get().pk, path="quantity", value=500)
    undo(night, "restore")
    assert night.gm.post("combat:redo").status_code == 204
    assert (held(night, ada), held(night, bo)) == ([("Coins", 60, "")], [("Coins", 500, "")])


def test_an_item_kept_by_its_new_holder_does_not_take_its_old_slot(night, ada, bo):
    fan = add(night, ada)
    night.player.post("equipment:equip", fan.pk, slot="equipped")
    give(night.player, fan, bo)
    night.other.post("equipment:item", fan.pk, path="name", value="Bo's fan")
    undo(night, "keep")
    assert held(night, bo) == [("Bo's fan", 1, "")]


def test_a_column_that_is_newer_than_the_step_is_no_edit(night, ada):
    add(night, ada)
    entry = night.campaign.entries.latest("seq")
    del entry.changes[0]["after"]["spent"]
    entry.save()
    assert night.gm.post("combat:undo").status_code == 204
    assert not ada.items.exists()
