"""Naming whom a loader is mainly about changes what is fetched when, and nothing that a rule reads."""

from uuid import uuid4

import pytest

from tabletop.characters.world_loader import WorldLoader


@pytest.fixture
def cast(game_night):
    night = game_night("mass")
    return night, [str(night.add(hero, hero=True).pk) for hero in night.game.demo.heroes]


def read(loader, refs):
    return [(loader.world.sheet(ref), loader.world.items(ref)) for ref in refs]


def test_the_named_come_with_the_stage_and_the_rest_in_two_queries(cast, django_assert_num_queries):
    night, refs = cast
    campaign = night.campaign
    expected = read(WorldLoader(campaign), refs)
    assert len(refs) > 3 and all(items for _, items in expected)
    with django_assert_num_queries(2):
        loader = WorldLoader(campaign, mainly=refs[:2])
        assert read(loader, refs[:2]) == expected[:2]
    with django_assert_num_queries(2):
        assert read(loader, refs) == expected


def test_naming_strangers_changes_nothing(cast, game_night):
    night, refs = cast
    elsewhere = game_night("mass")
    stranger = str(elsewhere.add(elsewhere.game.demo.heroes[0], hero=True).pk)
    expected = read(WorldLoader(night.campaign), refs)
    for mainly in ([refs[0], stranger], [refs[0], "nonsense"], [str(uuid4())], [refs[0].upper()], refs):
        loader = WorldLoader(night.campaign, mainly=mainly)
        assert list(loader.characters) == refs
        assert read(loader, refs) == expected
