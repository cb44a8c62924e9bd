"""Wren is in the hall. Pike, another's hero, is in the magenta room with Zygmunt, behind a shut door."""

import json

import pytest

from tabletop.broadcast.discord import webhooks
from tabletop.broadcast.overlay import present as overlay
from tabletop.campaigns.access import preview_key
from tabletop.campaigns.models import Role
from tabletop.journal import hooks, undo
from tabletop.maps.lights import new_light
from tests.api.support import Bot
from tests.broadcast.support import news_of
from tests.guards.planted import WEBHOOK
from tests.maps.dungeon import Dungeon
from tests.maps.screens import Screens
from tests.maps.test_fog import magenta_pixels
from tests.maps.test_walls_and_targets import first_attack
from tests.support.copies import made_once
from tests.support.pages import text_of

FOE = "Zygmunt the Lurker"
SETTINGS = {"name": "Crypt", "grid_kind": "square", "diagonals": "true", "scale": 5, "fog": "sight"}


def choose(night, dungeon, *, separate):
    settings = SETTINGS | {"lighting": dungeon.scene.lighting, "separate_sight": separate}
    assert night.gm.post("maps:settings", dungeon.id, **settings).status_code == 204


@pytest.fixture
@made_once
def apart(night):
    dungeon = Dungeon.ambush(night)
    choose(night, dungeon, separate=True)
    dungeon.pike = night.hero("Pike", night.other)
    dungeon.place(dungeon.pike, 11.5, 0.5)
    return dungeon


def test_a_player_gets_nothing_that_only_another_sees(night, apart, monkeypatch):
    wren, pike, gm = night.player, night.other, night.gm
    watcher, idle = night.seat("Sam"), night.seat("Ida")
    night.update(watcher.member, role=Role.SPECTATOR)
    screens = Screens(monkeypatch, [wren, pike, gm, watcher, idle])
    assert [screens.names(seat) for seat in (wren, pike, watcher, idle)] == [
        {"Wren"},
        {"Pike", FOE},
        {"Wren", "Pike", FOE},
        set(),
    ]
    assert "10.25" in screens.states[pike]["walls"]

    apart.move(pike, apart.pike, (11.5, 3.5), (11.5, 5.5))
    apart.move(gm, apart.foe, (11.5, 4.5))
    hooks.socket_handlers()["map.ping"](pike.viewer, {"scene": str(apart.id), "at": [8.125, 1]})
    got = screens.check()
    assert got[wren] == got[idle] == []
    assert all("8.125" in got[seat][-1] for seat in (pike, watcher, gm))

    apart.order(pike, "draw", points=[[8.37, 1], [9, 1]])
    apart.order(pike, "aim", shape="burst", origin=[8.5, 4.5], towards=[9, 4], size=5)
    apart.gm("build", kind="door", points=[[7.75, 5], [7.75, 6]])
    night.start_fight(apart.hero, apart.pike, apart.foe)
    gm.post(
        "combat:act", apart.foe.pk, offer=first_attack(night, apart.foe), target=apart.pike.pk, force="hit"
    )
    gm.post("chat:send", message="Boo", speaker=apart.foe.pk)
    screens.check()
    page = wren.get("combat:table").text
    received = screens.heard[wren] + page + json.dumps(wren.catch_up()) + wren.get("combat:bar").text
    for secret in ("Zygmunt", str(apart.foe.pk), "M10.25 4", "[8.37", "[7.75", "[11.5"):
        assert (secret in received, secret in screens.heard[pike]) == (False, True), secret
    assert "someone" in page.lower()
    assert "Pike" in page
    assert (
        wren.post(
            "combat:act", apart.hero.pk, offer=first_attack(night, apart.hero), target=apart.foe.pk
        ).status_code
        == 404
    )
    assert (magenta_pixels(apart, wren), magenta_pixels(apart, pike) > 0) == (0, True)

    session = gm.client.session
    session[preview_key(night.id)] = str(wren.member.pk)
    session.save()
    assert apart.state(gm) == apart.state(wren)
    assert magenta_pixels(apart, gm) == 0


def test_a_stream_shows_what_a_spectator_would_see_and_discord_only_if_the_gm_says(night, apart):
    night.start_fight(apart.foe, apart.hero, apart.pike)
    night.gm.post("chat:send", message="/r 1d6", speaker=apart.foe.pk)
    for seat in (night.player, night.other):
        bot = Bot(seat)
        given = json.dumps([bot.read("characters"), bot.read("fight"), bot.read("events", after=0)])
        assert (FOE in given, str(apart.foe.pk) in given) == (seat is night.other,) * 2
    shown = overlay.picture(night.campaign)
    assert ([place["name"] for place in shown.places], shown.card.who) == ([FOE, "Wren", "Pike"], FOE)
    for partly_seen in (False, True):
        webhooks.save(night.campaign, WEBHOOK, turns=True, partly_seen=partly_seen)
        assert (FOE in "".join(news_of(night))) == partly_seen
    apart.move(night.gm, apart.pike, (1.5, 0.5))
    assert FOE not in [place["name"] for place in overlay.picture(night.campaign).places]


def test_pages_follow_every_change_of_sight_and_nothing_explored_is_lost(night, apart, monkeypatch):
    wren, pike, gm = night.player, night.other, night.gm
    screens = Screens(monkeypatch, [wren, pike, gm])
    hall, room = (screens.states[seat]["revealed"] for seat in (wren, pike))

    apart.gm("door", key=apart.door, open=True)
    assert FOE in json.loads(screens.check()[wren][0])["content"]
    apart.move(wren, apart.hero, (5.5, 0.5))
    got = screens.check()
    assert (screens.names(wren), FOE in got[wren][0], "roster" in "".join(got[pike])) == (
        {"Wren"},
        False,
        False,
    )
    night.update(night.seat("Late").member, role=Role.SPECTATOR)  # It changes audiences, and is not undone.
    for _ in range(2):
        undo.undo(gm.viewer, None)
        screens.check()
    assert screens.states[wren]["revealed"] == hall

    night.update(apart.hero, owner=pike.member)
    night.update(apart.pike, owner=wren.member)
    screens.check()
    assert (screens.names(wren), screens.states[wren]["revealed"]) == ({"Pike", FOE}, room)

    choose(night, apart, separate=False)
    screens.check()
    everything = screens.states[pike]["revealed"]
    assert screens.names(pike) == {"Wren", "Pike", FOE}
    choose(night, apart, separate=True)
    screens.check()
    assert (screens.names(pike), screens.states[pike]["revealed"]) == ({"Wren"}, everything)
    apart.gm("paint", reveal=False, shape="all")
    screens.check()
    assert screens.states[pike]["revealed"] == hall


def test_a_hidden_hero_sees_for_their_own_player_alone(night, apart):
    watcher = night.seat("Sam")
    night.update(watcher.member, role=Role.SPECTATOR)
    apart.gm("adjust", characters=[apart.pike.pk], hidden=True)
    assert (apart.names(night.other), apart.names(watcher)) == ({"Pike", FOE}, {"Wren"})


def test_no_tile_holds_a_pixel_of_a_dark_room_until_it_is_lit(night, dungeon):
    dungeon.move(night.gm, dungeon.hero, (2.5, 2.5))
    night.update(dungeon.scene, lighting="dark", separate_sight=True)
    dungeon.gm("door", key=dungeon.door, open=True)
    assert (magenta_pixels(dungeon, night.player), dungeon.names(night.player)) == (0, {"Wren"})
    night.update(dungeon.scene, lights={"lamp": new_light((9.5, 2.5), 1, 2)})
    assert magenta_pixels(dungeon, night.player) > 0
    assert (magenta_pixels(dungeon, night.other), FOE in text_of(night.other.get("combat:table"))) == (
        0,
        False,
    )
