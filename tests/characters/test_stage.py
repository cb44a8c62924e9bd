"""Naming whom a stage is mainly about changes what is fetched when, and nothing that a rule reads."""

from uuid import uuid4

import pytest

from tabletop.characters.stage import Stage


@pytest.fixture
def cast(game_night):
    night = game_night("mass")
    return night, [str(night.add(hero, hero=True).pk) for hero in night.game.demo.heroes]


def read(stage, refs):
    return [(stage.world.sheet(ref), stage.world.items(ref)) for ref in refs]


def test_the_named_come_with_the_stage_and_the_rest_in_two_queries(cast, django_assert_num_queries):
    night, refs = cast
    campaign = night.campaign
    expected = read(Stage(campaign), refs)
    assert len(refs) > 3 and all(items for _, items in expected)
    with django_assert_num_queries(2):
        stage = Stage(campaign, mainly=refs[:2])
        assert read(stage, refs[:2]) == expected[:2]
    with django_assert_num_queries(2):
        assert read(stage, refs) == expected


def test_naming_strangers_changes_nothing(cast, game_night):
    night, refs = cast
    elsewhere = game_night("mass")
    stranger = str(elsewhere.add(elsewhere.game.demo.heroes[0], hero=True).pk)
    expected = read(Stage(night.campaign), refs)
    for mainly in ([refs[0], stranger], [refs[0], "nonsense"], [str(uuid4())], [refs[0].upper()], refs):
        stage = Stage(night.campaign, mainly=mainly)
        assert list(stage.characters) == refs
        assert read(stage, refs) == expected
