"""A process keeps its cached rows in step with commands that another has carried out."""

from contextlib import contextmanager
from dataclasses import replace
from uuid import uuid4

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from tabletop.campaigns import row_cache
from tabletop.campaigns.models import Campaign
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import hooks
from tabletop.maps import shown
from tests.live.test_fragments import Evening


@pytest.fixture
def evening(game_night, monkeypatch, django_capture_on_commit_callbacks):
    evening = Evening(game_night("mutants"), monkeypatch, django_capture_on_commit_callbacks)
    evening.pages = []
    return evening


@contextmanager
def in_another_process(night):
    slot = row_cache._slot(night.id)
    here = replace(slot)
    slot.revision, slot.campaign = row_cache._Revision(), None
    yield
    slot.revision, slot.campaign = here.revision, here.campaign


def state(campaign):
    world = WorldLoader(campaign).world
    return world.actors, world.fight, {token["id"]: token for token in shown.token_values(campaign)}


def tables_read_to_catch_up(night):
    with CaptureQueriesContext(connection) as queries:
        cached = state(row_cache.read_campaign(night.id))
    stored = night.campaign
    stored.revision = None
    assert cached == state(stored)
    return {query["sql"].partition(" FROM ")[2].split()[0].strip('"') for query in queries}


@pytest.mark.any_database
def test_play_is_followed_from_the_journal_and_all_else_is_read_again(evening):
    night = evening.night
    tables_read_to_catch_up(night)
    for steps in (["move"], ["attack", "end_turn"], ["condition"], ["end_turn", "move", "wait"]):
        with in_another_process(night):
            for step in steps:
                evening.do(step)
        assert tables_read_to_catch_up(night) == {"campaigns_campaign", "campaigns_entry"}, steps
    for step in ("undo", "stow"):
        with in_another_process(night):
            evening.do(step)
        assert "characters_character" in tables_read_to_catch_up(night), step
    with in_another_process(night):
        evening.do("finish_or_start")  # It changes who is present.
    assert tables_read_to_catch_up(night) == {"campaigns_campaign", "campaigns_entry"}


@pytest.mark.any_database
def test_rows_that_were_rolled_back_or_replaced_are_not_followed(evening):
    night, (ada, bo) = evening.night, evening.heroes
    with transaction.atomic():
        evening.do("move", ada)
        tables_read_to_catch_up(night)
        transaction.set_rollback(True)
    with in_another_process(night):
        evening.do("move", bo)
        evening.do("end_turn")
    assert "maps_token" in tables_read_to_catch_up(night)

    evening.scene.tokens.update(x=0.5)  # As a restore would.
    Campaign.objects.filter(pk=night.id).update(revision=None)
    with in_another_process(night):
        evening.do("end_turn")
    assert "maps_token" in tables_read_to_catch_up(night)


@pytest.mark.any_database
def test_a_repeated_move_changes_nothing_and_gets_its_first_answer(evening):
    """Whether the repeat would be played again, would change nothing, or would be refused."""
    night, waiting = evening.night, evening.heroes[1]

    def move(command_id, y):
        order = {"id": command_id.hex, "scene": str(evening.scene.pk), "paths": {str(waiting.pk): [[9.5, y]]}}
        return hooks.socket_handlers()["map.move"](night.other.viewer, order)

    first = uuid4()
    assert "out of turn" in (answer := move(first, 9.5))
    for meanwhile in (lambda: None, lambda: move(uuid4(), 2.5), lambda: night.update(waiting, reserved=True)):
        meanwhile()
        before = night.campaign.seq, state(night.campaign)
        assert move(first, 9.5) == answer
        assert (night.campaign.seq, state(night.campaign)) == before
