"""Campaigns share the memory of what they have in common, and nothing else."""

from pydantic import model_validator

from tabletop.campaigns.interning import interned
from tabletop.rules.schema import cache_on


def test_a_value_comes_back_as_the_database_would_give_it():
    for length in (1, 200, 30_000):
        words = "é" * length
        assert interned({1: (2.0, None), "words": words}) == {"1": [2.0, None], "words": words}


def test_values_that_python_calls_equal_are_told_apart():
    kept = [interned({"padding": "x" * 200, "value": value})["value"] for value in (1, 1.0, True)]
    assert list(map(type, kept)) == [int, float, bool]


def test_copies_of_a_character_share_their_parts_until_one_changes(game_night):
    here, there = game_night("mutants"), game_night("mutants")
    blueprint = next(one for one in here.game.demo.heroes if one.items and one.sheet.skills)
    mine, theirs = (night.add(blueprint, hero=True) for night in (here, there))
    first, second = here.world().actors[str(mine.pk)], there.world().actors[str(theirs.pk)]
    assert first.sheet.skills is second.sheet.skills
    assert first.items[0].data is second.items[0].data
    assert cache_on(first.sheet) is not cache_on(second.sheet)

    here.update(mine, sheet=mine.sheet | {"skills": []})
    assert here.world().sheet(str(mine.pk)).skills == ()
    assert there.world().sheet(str(theirs.pk)) == blueprint.sheet


def test_a_rule_that_changes_what_it_recalls_reaches_no_other_campaign(game_night):
    recalled = []
    for night in (game_night(), game_night()):
        hero = night.hero("Ada")
        night.update(hero, memory={"heard": {"value": ["x" * 200], "until": None}})
        recalled.append(night.world().recall(str(hero.pk), "heard"))
    recalled[0].append("a secret")
    assert recalled[1] == ["x" * 200]


def test_a_validator_may_change_what_it_is_given(night, monkeypatch):
    class Sheet(night.game.sheet_schema):
        @model_validator(mode="before")
        @classmethod
        def drop_what_is_old(cls, data):
            data.pop("old")
            return data

    monkeypatch.setattr(night.game, "sheet_schema", Sheet)
    shared = interned({"old": "x" * 200})
    night.game.load("sheet", shared)
    assert shared == {"old": "x" * 200}
