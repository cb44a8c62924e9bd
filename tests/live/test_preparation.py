"""What the GM prepares out of sight sends players no frame, until it is shown."""

import pytest

from equipment.models import CatalogueEntry, Item
from tabletop.journal import live
from tabletop.maps.models import Scene


@pytest.mark.parametrize(
    ("row", "showing"),
    [
        (lambda: Item(name="Crown", data={}, hidden=True), {"hidden": False}),
        (lambda: CatalogueEntry(name="Crown", data={}, hidden=True), {"hidden": False}),
        (lambda: Scene(name="Vault", width=9, height=9, scale=5), {"shown": True}),
    ],
    ids=["stash", "catalogue", "scene"],
)
def test_players_hear_of_it_only_while_it_is_shown(transactional_db, night, monkeypatch, row, showing):
    heard, row = [], row()
    monkeypatch.setattr(live, "_send", lambda campaign, push: heard.append(push["frames"][live.OTHERS_VIEW]))
    night.edit(lambda tx: tx.create(row))
    night.update(row, name="Renamed")
    night.update(row, **showing)
    night.update(row, **{column: not value for column, value in showing.items()})
    assert ["topics" in frame for frame in heard] == [False, False, True, True]
    assert heard[:2] == ["", ""]
