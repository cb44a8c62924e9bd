"""A page and a command ask the database the same in an old campaign as in a new one."""

import gc
from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Member
from tabletop.characters.models import Character
from tabletop.journal import hooks
from tests.load import campaigns

MISS = 1


def client_for(session):
    client = Client()
    client.cookies["sessionid"] = session
    return client


def queries(action):
    with CaptureQueriesContext(connection) as captured:
        action()
    framing = ("BEGIN", "SET TRANSACTION", "COMMIT", "ROLLBACK")
    return sum(not query["sql"].startswith(framing) for query in captured)


def play(table, load_dice):
    """How many queries each step takes, its push included."""
    hero, player, gm = table.heroes[0], client_for(table.sessions[0]), client_for(table.sessions[-1])
    member = Member.objects.select_related("campaign").get(characters=hero.id)
    viewer = Viewer(member.campaign, member)

    def move(down):
        paths = {hero.id: [[hero.at[0], hero.at[1] + down]]}
        hooks.socket_handlers()["map.move"](viewer, {"id": uuid4().hex, "scene": table.scene, "paths": paths})

    def page(client):
        assert client.get(reverse("combat:table", args=[table.id])).status_code == 200

    def attack():
        load_dice(MISS)
        fields = {"offer": hero.attack, "target": hero.foe, "command_id": uuid4()}
        assert player.post(reverse("combat:act", args=[table.id, hero.id]), fields).status_code == 204

    return {
        "GM's page": queries(lambda: page(gm)),
        "player's page": queries(lambda: page(player)),
        "move that spends an action": queries(lambda: move(1)),
        "move": queries(lambda: move(0)),
        "attack": queries(attack),
    }


@pytest.mark.django_db(transaction=True)
def test_age_and_size_add_no_queries(load_dice, no_hurry):
    new, old = campaigns.copies(campaigns.fight(), 2)
    in_the_new = play(new, load_dice)
    campaigns.fill_library(old, characters=500)
    campaigns.fill_log(old, new, entries=2000)
    assert play(old, load_dice) == in_the_new
    assert in_the_new == {
        "GM's page": 18,
        "player's page": 10,
        "move that spends an action": 5,
        "move": 4,
        "attack": 7,
    }


@pytest.mark.django_db(transaction=True)
def test_an_attack_leaves_no_character_for_the_garbage_collector(load_dice):
    """Its pauses would be the slowest commands of a busy server."""
    table = campaigns.fight()
    hero = table.heroes[0]
    player = client_for(table.sessions[0])
    gc.collect()
    gc.disable()
    try:
        before = sum(type(one) is Character for one in gc.get_objects())
        load_dice(19, 1)
        fields = {"offer": hero.attack, "target": hero.foe}
        assert player.post(reverse("combat:act", args=[table.id, hero.id]), fields).status_code == 204
        assert sum(type(one) is Character for one in gc.get_objects()) == before
    finally:
        gc.enable()
