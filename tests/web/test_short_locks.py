"""Slow work is done before the lock is taken, and many rows are written with few statements."""

from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from equipment import actions as gear
from equipment import catalogue
from tabletop.archive import actions as imports
from tabletop.archive import import_preview
from tabletop.characters import actions as characters
from tabletop.characters.world_loader import WorldLoader
from tabletop.chat import actions as chat
from tabletop.journal import undo
from tabletop.rules import Item, Refusal, runner
from tests.support.gear import carrying, held

MANY = 120
FEW_QUERIES = 50


def in_bulk(command, viewer, *args):
    with CaptureQueriesContext(connection) as queries:
        result = command(viewer, None, *args)
    assert len(queries) < FEW_QUERIES
    return result


def table(night, kind, *lines):
    return import_preview.read("\n".join(lines).encode(), night.game, table=kind)


def test_no_die_is_rolled_under_the_lock(night, monkeypatch):
    outside, depths = len(connection.atomic_blocks), []
    monkeypatch.setattr(
        runner.SYSTEM_RANDOM, "randint", lambda a, b: depths.append(len(connection.atomic_blocks)) or a
    )
    for line in ("/r 1d6", "[[1d6]]", "/w Olu [[1d6]]"):
        chat.send(night.player.viewer, None, line)
    assert depths == [outside] * 3


@pytest.mark.parametrize(
    ("line", "limit", "most_rolled"),
    [
        ("[[1000d10]] " * 20, "1,000 dice in one message", 1000),
        ("[[1d10!>2]]" * 20, "10,000 extra dice in one message", 10_020),
    ],
)
def test_the_rolls_of_a_message_share_the_limits(night, monkeypatch, line, limit, most_rolled):
    rolled = []
    monkeypatch.setattr(
        runner.SYSTEM_RANDOM, "randint", lambda a, b: rolled.append(b) or (b if len(rolled) % 900 else a)
    )
    with pytest.raises(Refusal, match=limit):
        chat.send(night.player.viewer, None, line)
    assert len(rolled) <= most_rolled
    assert not night.campaign.entries.exists()


@pytest.mark.parametrize("count", [2, MANY])
def test_cached_rows_follow_a_bulk_write(night, count):
    ada = carrying(night, *(Item(f"Thing {n}", night.game.item_schema()) for n in range(count)))

    def carried(campaign):
        return {item.quantity for item in WorldLoader(campaign, [ada.pk]).world.items(str(ada.pk))}

    def double(tx):
        with tx.in_bulk():
            for item in ada.items.all():
                tx.update(item, quantity=2)
            assert carried(tx.campaign) == {1}
        assert carried(tx.campaign) == {2}

    night.edit(double)
    assert carried(night.campaign) == {2}


def test_a_repeat_is_answered_though_it_could_no_longer_be_prepared(night):
    sent = uuid4()
    chat.send(night.player.viewer, sent, "/w Olu hello")
    night.update(night.other.member, name="Zed")
    chat.send(night.player.viewer, sent, "/w Olu hello")
    assert night.campaign.entries.filter(kind="chat").count() == 1


def test_loot_and_its_undo_and_redo(night):
    blank = night.game.item_schema()
    things = [Item(f"Thing {n}", blank) for n in range(MANY)]
    ada = carrying(night, *things, Item("Arrow", blank, 5), Item("Arrow", blank, 7))
    carried, stash = held(night, ada), sorted([("Arrow", 12, ""), *((thing.name, 1, "") for thing in things)])
    in_bulk(gear.loot, night.gm.viewer, ada.pk)
    assert (held(night, ada), held(night, None)) == ([], stash)
    in_bulk(undo.undo, night.gm.viewer)
    assert (held(night, ada), held(night, None)) == (carried, [])
    in_bulk(undo.redo, night.gm.viewer)
    assert (held(night, ada), held(night, None)) == ([], stash)


@pytest.mark.parametrize(("kind", "rows"), [("items", "catalogue"), ("roster", "characters")])
def test_an_import_and_its_undo_and_redo(night, kind, rows):
    imported = getattr(night.campaign, rows).filter(name__startswith="Row")
    incoming = table(night, kind, "Name", *(f"Row {n}" for n in range(MANY)))
    seq = in_bulk(imports.apply, night.gm.viewer, incoming, {})["seq"]
    assert imported.count() == MANY
    in_bulk(undo.undo, night.gm.viewer, seq)
    assert imported.count() == 0
    in_bulk(undo.redo, night.gm.viewer, seq + 1)
    assert imported.count() == MANY


def test_an_import_meets_an_entry_that_was_added_while_it_was_prepared(night):
    stale = night.gm.viewer
    finish = imports.apply.prepare(stale, table(night, "items", "Name", "Rope"), {})
    catalogue.add_entry(night.gm.viewer, None, "rope")
    night.edit(finish)
    assert [entry.name for entry in night.campaign.catalogue.filter(name__iexact="rope")] == ["Rope"]


def test_copies_are_limited_by_their_items(night):
    ada = carrying(night, *(Item(f"Thing {n}", night.game.item_schema()) for n in range(21)))
    with pytest.raises(Refusal, match=r"1,000 copied items at a time\. Add at most 47 copies"):
        characters.add_copies(night.gm.viewer, None, ada.pk, 48)
