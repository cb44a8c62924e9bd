"""What a rule used up, threw or took back is not a deleted item."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps

from tabletop.rules import Item
from tabletop.systems.quantum.gear.schema import Equipment
from tests.archive.support import exported, imported
from tests.support.gear import carrying, held


@pytest.fixture
def used(game_night):
    """Ada has used her only Salve, and deleted her Rope."""
    night = game_night("quantum")
    ada = carrying(night, Item("Salve", Equipment(heals=8)), Item("Rope", Equipment()))
    salve, rope = (ada.items.get(name=name) for name in ("Salve", "Rope"))
    night.player.post("equipment:delete", rope.pk)
    assert night.player.post("combat:act", ada.pk, offer=f"use:{salve.pk}").status_code == 204
    return SimpleNamespace(night=night, ada=ada, salve=salve)


def restorable(night, hero):
    page = night.gm.get("characters:sheet", hero.pk).text
    return [name for name in ("Rope", "Salve") if f"Restore {name}" in page]


def test_a_used_item_cannot_be_restored(used):
    assert restorable(used.night, used.ada) == ["Rope"]
    assert "was used up" in used.night.gm.post("equipment:restore", used.salve.pk).text
    assert held(used.night, used.ada) == []


def test_undo_brings_a_used_item_back_as_an_ordinary_one(used):
    used.night.gm.post("combat:undo")
    assert held(used.night, used.ada) == [("Salve", 1, "")]
    used.night.player.post("equipment:delete", used.salve.pk)
    assert restorable(used.night, used.ada) == ["Rope", "Salve"]


def test_the_journal_tells_which_archived_items_of_an_older_campaign_were_used(used):
    used.ada.items.update(spent=False)
    import_module("equipment.migrations.0003_mark_spent_items").mark_in_every_campaign(apps, None)
    assert restorable(used.night, used.ada) == ["Rope"]


def test_an_older_archive_is_sorted_out_as_it_is_imported(used):
    used.ada.items.update(spent=False)
    copy = imported(exported(used.night.id))
    assert dict(copy.items.values_list("name", "spent")) == {"Salve": True, "Rope": False}
