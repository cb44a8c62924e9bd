"""Cached rows follow those that come, go and change, with no query, and agree with the database."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from equipment.models import Item
from tabletop.campaigns import row_cache
from tabletop.characters.models import Character
from tabletop.characters.world_loader import NAMED, WorldLoader
from tabletop.maps import shown
from tabletop.maps.models import Scene, Token
from tabletop.rules import Blueprint
from tests.support import gear
from tests.support.cached import assert_cache_is_true


def seen(night):
    """Who is present with which items, and who is on the map."""
    campaign = night.campaign
    assert_cache_is_true(campaign)
    loader = WorldLoader(campaign)
    held = {
        row.name: [item.name for item in loader.world.items(ref)] for ref, row in loader.characters.items()
    }
    return list(held.items()), sorted(who["name"] for _, who in shown.placed(campaign))


def tables_read(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    reads = (query["sql"] for query in queries if query["sql"].startswith("SELECT"))
    return {sql.partition(" FROM ")[2].split()[0].strip('"') for sql in reads} - {"campaigns_campaign"}


def test_rows_come_go_and_change_groups(night):
    foe, ada, bo = night.npc("Foe"), night.hero("Ada"), night.hero("Bo", night.other)
    scene = Scene(name="Hall", width=9, height=9, scale=1, shown=True)
    night.edit(lambda tx: tx.create(scene))
    assert seen(night) == ([("Ada", []), ("Bo", [])], [])

    night.edit(lambda tx: tx.create(Token(scene=scene, character=foe, x=1, y=1)))
    assert seen(night) == ([("Foe", []), ("Ada", []), ("Bo", [])], ["Foe"])
    fan, rope = gear.add(night, ada), gear.add(night, bo, "Rope")
    assert seen(night)[0][1:] == [("Ada", ["Lace fan"]), ("Bo", ["Rope"])]

    def change(row, **columns):
        night.edit(lambda tx: tx.update(tx.get(type(row), row.pk), **columns))

    assert "equipment_item" not in tables_read(lambda: change(fan, character_id=bo.pk))
    assert seen(night)[0][1:] == [("Ada", []), ("Bo", ["Lace fan", "Rope"])]
    assert tables_read(lambda: change(ada, hidden=True)) == set()
    change(ada, name="Adah")
    change(fan, archived=True)
    assert seen(night)[0][1:] == [("Adah", []), ("Bo", ["Rope"])]
    change(fan, archived=False)
    night.edit(lambda tx: tx.delete(tx.get(Item, rope.pk)))
    assert seen(night)[0][2] == ("Bo", ["Lace fan"])

    change(foe, archived=True)
    assert seen(night) == ([("Adah", []), ("Bo", ["Lace fan"])], [])
    change(foe, archived=False)
    assert seen(night)[1] == ["Foe"]
    night.edit(lambda tx: tx.delete(tx.get(Character, foe.pk), alone=True))  # Its token goes by cascade.
    assert seen(night) == ([("Adah", []), ("Bo", ["Lace fan"])], [])
    assert not shown.tokens(night.campaign)


def test_browsing_the_library_keeps_only_the_last_few(night):
    plan = Blueprint("Extra", night.game.sheet_schema())
    extras = [night.add(plan).pk for _ in range(row_cache.SPARE_GROUPS + 3)]
    campaign = night.campaign
    for pk in extras:
        assert list(NAMED.values(campaign, pk)) == [pk]
    kept = [pk for pk in extras if row_cache.known_row(campaign, Character, pk)]
    assert kept == extras[-row_cache.SPARE_GROUPS - 1 :]
