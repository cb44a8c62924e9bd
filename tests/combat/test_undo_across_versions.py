"""Reversing an edit after the game has gained an upgrade. Here every number doubles in version 2."""

import pytest
from pydantic import Field

from equipment.models import Item
from tabletop import rules
from tabletop.journal import undo


class Doubled(rules.Schema):
    wit: int = Field(0, title="Wit")
    poise: int = Field(0, title="Poise")


class Subject:
    """Something with two numbers, both 3 in version 1."""

    def __init__(self, night, what):
        self.night, self.what = night, what
        self.row, self.column = night.campaign, {"item": "data"}.get(what, what)
        self.route, self.prefix = ["campaigns:edit_rule"], ""
        if what == "sheet":
            self.row = night.hero("Ada")
            self.route = ["characters:fields", self.row.pk]
        elif what == "item":
            self.row = Item(name="Fan", data={})
            night.edit(lambda tx: tx.create(self.row))
            self.route, self.prefix = ["equipment:item", self.row.pk], "data."
        night.overwrite(self.row, **{self.column: {"wit": 3, "poise": 3}})

    def edit(self, field, value):
        assert (
            self.night.gm.post(*self.route, path=self.prefix + field, value=value).json()["result"] == "saved"
        )
        return self.night.campaign.seq

    def take_back(self, seq):
        undo.undo(self.night.gm.viewer, None, seq)

    @property
    def numbers(self):
        self.row.refresh_from_db()
        loaded = self.night.game.load(self.what, getattr(self.row, self.column), self.row.version)
        return loaded.wit, loaded.poise


@pytest.fixture(params=["sheet", "item", "variants"])
def subject(request, night, monkeypatch):
    monkeypatch.setattr(night.game, f"{request.param}_schema", Doubled)
    return Subject(night, request.param)


@pytest.fixture
def upgrade(subject, monkeypatch):
    def double(what, data):
        return {name: 2 * number for name, number in data.items()} if what == subject.what else data

    game = subject.night.game
    return lambda: monkeypatch.setattr(game, "upgrades", (*game.upgrades, double))


def test_reversing_the_edit_that_carried_an_upgrade_does_not_run_it_again(subject, upgrade):
    upgrade()
    first = subject.edit("wit", 7)
    subject.edit("poise", 3)
    subject.take_back(first)
    assert subject.numbers == (6, 3)
    undo.redo(subject.night.gm.viewer, None)
    assert subject.numbers == (7, 3)


def test_an_edit_from_before_an_upgrade_goes_back_to_its_upgraded_value(subject, upgrade):
    old = subject.edit("wit", 4)
    upgrade()
    subject.edit("poise", 1)
    upgrade()
    assert subject.numbers == (16, 2)
    subject.take_back(old)
    assert subject.numbers == (12, 2)
    undo.redo(subject.night.gm.viewer, None)
    assert subject.numbers == (16, 2)


def test_an_edit_to_a_row_that_is_still_in_its_old_version_is_reversed_in_that_version(subject, upgrade):
    old = subject.edit("wit", 4)
    upgrade()
    subject.take_back(old)
    assert subject.numbers == (6, 6)
