"""A page, a fragment or a frame shows one state of its campaign, whatever is committed while it is drawn."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.db import connection

from combat.actions import encounters, turns
from tabletop.campaigns.models import Campaign
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import live
from tests.support.pages import text_of

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def fight(night):
    night.start_fight(night.hero("Ada"), night.npc("Rival"))


@pytest.fixture
def pushes(monkeypatch):
    sent = []
    monkeypatch.setattr(live, "send_from_thread", lambda group, message: sent.append(message))
    return sent


def end_elsewhere(night):
    def finish():
        try:
            encounters.finish(night.gm.viewer, None)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(finish).result()


@contextmanager
def ending_before_characters_are_read(night):
    Campaign.objects.update(revision=None)  # So that they are read, and not remembered.
    ended = []

    def intervene(execute, sql, params, many, context):
        if 'FROM "characters_character"' in sql and not ended:
            ended.append(True)
            end_elsewhere(night)
        return execute(sql, params, many, context)

    with connection.execute_wrapper(intervene):
        yield
    assert night.campaign.fight is None


@pytest.mark.parametrize("route", ["combat:table", "combat:bar"])
def test_a_page_shows_the_whole_fight_that_ends_while_it_is_drawn(night, fight, route):
    with ending_before_characters_are_read(night):
        page = text_of(night.player.get(route))
    assert "Your turn" in page
    assert "Rival" in page


def test_a_frame_shows_the_whole_fight_that_ends_before_it_is_sent(night, fight, pushes, monkeypatch):
    held = []
    with monkeypatch.context() as patch:
        patch.setattr(live, "publish", lambda *push: held.append(push))
        turns.end_turn(night.gm.viewer, None)
    end_elsewhere(night)
    live.publish(*held[0])
    assert [push["seq"] for push in pushes] == [night.campaign.seq, night.campaign.seq - 1]
    frame = pushes[1]["frames"][live.OTHERS_VIEW]
    assert "Round 1" in frame
    assert "Rival" in frame


def test_a_world_has_everyone_who_is_in_its_fight(night, fight):
    """As when a form is drawn again after its own command."""
    campaign = night.campaign
    end_elsewhere(night)
    world = WorldLoader(campaign).world
    assert set(world.fight.order) == set(world.actors)
