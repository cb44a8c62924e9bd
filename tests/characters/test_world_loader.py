from uuid import uuid4

import pytest

from tabletop.characters.world_loader import WorldLoader


@pytest.fixture
def cast(game_night):
    night = game_night("mass")
    return night, [str(night.add(hero, hero=True).pk) for hero in night.game.demo.heroes]


def test_a_whole_party_its_gear_and_the_written_rules_come_in_three_queries(cast, django_assert_num_queries):
    night, refs = cast
    campaign, heroes = night.campaign, night.game.demo.heroes
    assert len(heroes) > 3 and all(hero.items for hero in heroes)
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
