from uuid import uuid4

import pytest
from django.db import transaction

from tabletop.characters.models import Character
from tabletop.characters.world_loader import WorldLoader
from tabletop.rules import Refusal


@pytest.fixture
def cast(game_night):
    night = game_night("mass")
    return night, [str(night.add(hero, hero=True).pk) for hero in night.game.demo.heroes]


def test_a_whole_party_its_gear_and_the_written_rules_come_in_three_queries(cast, django_assert_num_queries):
    night, refs = cast
    campaign, heroes = night.campaign, night.game.demo.heroes
    assert len(heroes) > 3 and all(hero.items for hero in heroes)
    campaign.revision = None
    with django_assert_num_queries(3):
        world = WorldLoader(campaign).world
        assert [world.sheet(ref) for ref in refs] == [hero.sheet for hero in heroes]
        for ref, hero in zip(refs, heroes, strict=True):
            assert [item.data for item in world.items(ref)] == [item.data for item in hero.items]


def test_naming_strangers_changes_nothing(cast, game_night):
    night, refs = cast
    elsewhere = game_night("mass")
    stranger = str(elsewhere.add(elsewhere.game.demo.heroes[0], hero=True).pk)
    for also in ([refs[0], stranger], [uuid4()], [refs[0].upper()], refs):
        assert list(WorldLoader(night.campaign, also).characters) == refs


def test_rows_are_not_read_again_after_a_command_that_changed_them(night, django_assert_num_queries):
    ada = night.hero("Ada")

    def read(queries):
        campaign = night.campaign
        with django_assert_num_queries(queries):
            world = WorldLoader(campaign).world
            return world.sheet(str(ada.pk)).wit, world.items(str(ada.pk))

    read_elsewhere = WorldLoader(night.campaign)
    read_elsewhere.world.items(str(ada.pk))
    read_elsewhere.characters[str(ada.pk)].sheet = {"wit": 9}  # A reader's own copy.
    night.edit(lambda tx: tx.update(tx.campaign, name="Renamed"))
    assert read(0) == (0, ())
    night.update(ada, sheet=ada.sheet | {"wit": 3})
    assert read(0) == (3, ())


def test_a_world_is_kept_until_it_changes_and_then_its_unchanged_characters_are(night):
    ada, bo = (str(night.hero(name).pk) for name in ("Ada", "Bo"))
    first = night.world()
    night.edit(lambda tx: tx.update(tx.get(Character, ada), notes="No rule reads these."))
    assert night.world() is first
    night.edit(lambda tx: tx.update(tx.get(Character, ada), sheet={"wit": 3}))
    assert night.world().sheet(ada).wit == 3
    assert night.world().actors[bo] is first.actors[bo]


def test_a_restored_campaign_is_not_read_from_the_cache_though_its_seq_comes_round_again(night):
    ada = night.hero("Ada")
    with transaction.atomic():
        night.update(ada, sheet={"wit": 3})
        seq, _ = night.campaign.seq, night.world()
        transaction.set_rollback(True)
    assert night.world().sheet(str(ada.pk)).wit == 0
    night.update(ada, sheet={"wit": 2})
    assert (night.campaign.seq, night.world().sheet(str(ada.pk)).wit) == (seq, 2)


def test_a_command_reads_its_own_changes_and_a_refused_one_leaves_none(night):
    ada, seen = night.hero("Ada"), []

    def change(tx):
        WorldLoader(tx.campaign)
        tx.update(tx.get(Character, ada.pk), name="Adelaide")
        seen.append(WorldLoader(tx.campaign).characters[str(ada.pk)].name)
        raise Refusal("No.")

    with pytest.raises(Refusal):
        night.edit(change)
    assert (seen, WorldLoader(night.campaign).characters[str(ada.pk)].name) == (["Adelaide"], "Ada")
