"""The consumer, through the whole ASGI stack."""

import asyncio
import threading
from contextlib import asynccontextmanager
from dataclasses import replace
from types import SimpleNamespace
from uuid import uuid4

import pytest
from channels.db import database_sync_to_async
from channels.testing import WebsocketCommunicator
from django.conf import settings
from django.contrib import auth
from django.db import OperationalError
from django.templatetags.static import static
from django.test import Client
from django.urls import reverse

from combat import consumers
from tabletop.accounts import links, throttle
from tabletop.asgi import application
from tabletop.campaigns.models import Role
from tabletop.journal import hooks, live
from tabletop.lobby import seats
from tests.support.copies import made_once
from tests.support.pages import text_of
from tests.support.tables import GameNight

PATIENCE = 20


@pytest.fixture
def night(transactional_db):
    return in_a_fight(GameNight())


@made_once
def in_a_fight(night):
    night.ada, night.rival = night.hero("Ada"), night.npc("Rival")
    night.start_fight(night.ada, night.rival)
    night.seq = night.campaign.seq
    return night


def communicator(night, seat, origin="http://localhost", query=""):
    headers = [(b"origin", origin.encode()), (b"host", b"localhost")]
    if seat:
        cookie = seat.client.cookies[settings.SESSION_COOKIE_NAME]
        headers.append((b"cookie", f"{cookie.key}={cookie.value}".encode()))
    return WebsocketCommunicator(application, f"/ws/c/{night.id}/{query}", headers)


@asynccontextmanager
async def socket(night, seat, cursor=None):
    opened = communicator(night, seat)
    assert (await opened.connect(PATIENCE))[0]
    await opened.send_json_to({"type": "hello", "cursor": night.seq if cursor is None else cursor})
    opened.first = await opened.receive_json_from(PATIENCE)
    try:
        yield opened
    finally:
        await opened.disconnect(timeout=PATIENCE)


@database_sync_to_async
def quip(night):
    night.player.post("combat:act", night.ada.pk, offer="quip", target=night.rival.pk)


async def test_each_view_gets_its_own_card(night, load_dice):
    load_dice(6, 3)
    async with socket(night, night.gm) as gm, socket(night, night.other) as other:
        await quip(night)
        assert "9 vs 7" in text_of((await gm.receive_json_from(PATIENCE))["content"])
        assert "9 vs ?" in text_of((await other.receive_json_from(PATIENCE))["content"])


async def test_only_a_page_with_another_versions_scripts_is_told_of_the_upgrade(night):
    async with socket(night, night.player) as page:
        for script in (static("js/app.js"), "/v/0123456789/static/js/app.js"):
            await page.send_json_to({"type": "hello", "cursor": night.seq, "script": script})
            assert (await page.receive_json_from(PATIENCE))["caught_up"]
        assert await page.receive_json_from(PATIENCE) == {"upgraded": True}


async def test_a_stranger_and_a_foreign_origin_get_no_socket(night):
    stranger = (await database_sync_to_async(GameNight)()).gm
    for seat, origin in (
        (None, "http://localhost"),
        (stranger, "http://localhost"),
        (night.gm, "https://example.com"),
    ):
        refused = communicator(night, seat, origin)
        assert not (await refused.connect(PATIENCE))[0]
        await refused.disconnect(timeout=PATIENCE)


async def test_a_new_socket_catches_up_from_its_cursor(night):
    await quip(night)
    async with socket(night, night.other) as other:
        assert other.first["seq"] == night.seq + 1
        assert text_of(other.first["content"]).count("Ada → Rival") == 1


@pytest.mark.parametrize("woken_by", ["the next push", "a heartbeat"])
async def test_a_lost_push_is_made_good(night, monkeypatch, woken_by):
    async with socket(night, night.other) as other:
        with monkeypatch.context() as patch:
            patch.setattr(live, "publish", lambda *push: None)
            await quip(night)
        if woken_by == "a heartbeat":
            await other.send_json_to({"type": "beat"})
        else:
            await database_sync_to_async(night.gm.post)("combat:end_turn")
        assert "Ada → Rival" in text_of((await other.receive_json_from(PATIENCE))["content"])


async def test_removing_a_member_closes_their_socket(night):
    async with socket(night, night.other) as other:
        await database_sync_to_async(night.update)(night.other.member, archived=True)
        assert (await other.receive_output(PATIENCE))["type"] == "websocket.close"


async def test_a_new_role_reloads_the_page(night):
    async with socket(night, night.other) as other:
        await database_sync_to_async(night.update)(night.other.member, role=Role.GM)
        assert await other.receive_json_from(PATIENCE) == {"reload": True}


@pytest.mark.parametrize(
    "message", ["", "[]", '{"type": 3}', '{"type": "nonsense"}', "[" * 5000], ids=range(5)
)
async def test_nonsense_is_answered_and_the_socket_stays_open(night, message):
    async with socket(night, night.other) as other:
        await other.send_input({"type": "websocket.receive", "text": message})
        assert "error" in await other.receive_json_from(PATIENCE)
        await other.send_json_to({"type": "beat"})
        assert (await other.receive_json_from(PATIENCE))["seq"] == night.seq


def change_password(seat):
    seat.user.set_password("another one entirely")
    seat.user.save()


@pytest.mark.parametrize("ending", [lambda seat: seat.client.logout(), change_password])
@pytest.mark.parametrize("woken_by", ["a heartbeat", "a command", "a push"])
async def test_a_socket_does_not_outlive_its_sign_in(night, monkeypatch, ending, woken_by):
    monkeypatch.setattr(live, "recheck_sign_in", lambda *_: None)  # The word of it is lost.
    async with socket(night, night.other) as other:
        monkeypatch.setattr(consumers, "RECHECK_SECONDS", 0)
        await other.send_json_to({"type": "beat"})
        assert (await other.receive_json_from(PATIENCE))["caught_up"]
        await database_sync_to_async(ending)(night.other)
        if woken_by == "a heartbeat":
            await other.send_json_to({"type": "beat"})
        else:
            monkeypatch.setattr(consumers, "TRUSTED_SECONDS", 0)
            await (quip(night) if woken_by == "a push" else other.send_json_to({"type": "presence"}))
        closed = await other.receive_output(PATIENCE)
        assert (closed["type"], closed["code"]) == ("websocket.close", consumers.SEAT_GONE)


def deactivate(seat):
    seat.user.is_active = False
    seat.user.save()


def remove(seat):
    seats.leave(seat.viewer, None)


def hand_over(seat):
    token = links.seat_token(seat.member.pk, "/")
    Client().post(reverse("campaigns:take_seat", args=[token]))


ENDINGS = pytest.mark.parametrize(
    ("ending", "reason"),
    [
        (lambda seat: copy_of(seat).post("/signout/"), "signed out on this device"),
        (change_password, "password was changed"),
        (deactivate, "deactivated"),
        (remove, "no longer have a seat"),
        (hand_over, "moved to another device"),
    ],
)


def copy_of(seat):
    """Another tab of the same browser, whose new cookies the first has not seen."""
    client = Client()
    client.cookies[settings.SESSION_COOKIE_NAME] = seat.client.session.session_key
    return client


async def closing(opened):
    """The code and the reason, which must be the next thing that the socket gets."""
    closed = await opened.receive_output(PATIENCE)
    assert len(closed["reason"].encode()) <= 123  # RFC 6455, section 5.5.
    return closed["code"], closed["reason"]


@ENDINGS
async def test_every_open_page_is_told_at_once_why_it_has_ended(night, ending, reason):
    async with socket(night, night.other) as first, socket(night, night.other) as second:
        await database_sync_to_async(ending)(night.other)
        for tab in (first, second):
            code, words = await closing(tab)
            assert (code, reason in words) == (4403, True)


@ENDINGS
async def test_a_page_that_was_offline_is_told_why_it_has_ended(night, ending, reason):
    await database_sync_to_async(ending)(night.other)
    page = communicator(night, night.other, query="?seat=old")
    assert (await page.connect(PATIENCE))[0]
    code, words = await closing(page)
    assert (code, reason in words) == (4403, True)
    await page.disconnect(timeout=PATIENCE)


async def test_a_strangers_page_cannot_tell_whether_a_campaign_exists(night):
    stranger, told = (await database_sync_to_async(GameNight)()).gm, set()
    for campaign in (night, SimpleNamespace(id=uuid4())):
        page = communicator(campaign, stranger, query="?seat=guess")
        await page.connect(PATIENCE)
        told.add(await closing(page))
        await page.disconnect(timeout=PATIENCE)
    assert len(told) == 1


async def test_signing_out_on_one_device_leaves_the_others_at_the_table(night):
    phone = Client()
    await phone.aforce_login(night.other.user)
    async with socket(night, night.other) as laptop:
        await database_sync_to_async(phone.post)("/signout/")
        await quip(night)
        assert "content" in await laptop.receive_json_from(PATIENCE)


async def test_the_browser_that_sets_a_password_connects_again_with_its_new_cookie(night):
    async with socket(night, night.other) as tab:
        change = {"name": "Olu", "password": "lantern moss"}
        await database_sync_to_async(night.other.client.post)("/account/", change)
        assert (await closing(tab))[0] == consumers.TRY_AGAIN
    async with socket(night, night.other) as tab:
        assert tab.first["caught_up"]


async def test_a_page_whose_role_changed_while_it_was_offline_reloads(night):
    stamp = await database_sync_to_async(lambda: night.other.viewer.stamp)()
    await database_sync_to_async(night.update)(night.other.member, role=Role.SPECTATOR)
    page = communicator(night, night.other, query=f"?seat={stamp}")
    await page.connect(PATIENCE)
    await page.send_json_to({"type": "hello", "cursor": night.seq})
    assert await page.receive_json_from(PATIENCE) == {"reload": True}
    await page.disconnect(timeout=PATIENCE)


async def test_a_command_waits_for_a_check_of_the_sign_in_that_is_under_way(night, monkeypatch):
    loop, checking, checked = asyncio.get_running_loop(), asyncio.Event(), threading.Event()
    clock, get_user = SimpleNamespace(monotonic=lambda: 0), auth.get_user

    def slow_get_user(request):
        loop.call_soon_threadsafe(checking.set)
        checked.wait(PATIENCE)
        return get_user(request)

    monkeypatch.setattr(consumers, "time", clock)
    monkeypatch.setattr(live, "recheck_sign_in", lambda *_: None)
    monkeypatch.setitem(hooks.socket_handlers(), "map.move", lambda viewer, message: None)
    async with socket(night, night.player) as player:
        await database_sync_to_async(night.player.client.logout)()
        clock.monotonic = lambda: consumers.TRUSTED_SECONDS
        monkeypatch.setattr(auth, "get_user", slow_get_user)
        await player.send_json_to({"type": "beat"})
        await asyncio.wait_for(checking.wait(), PATIENCE)
        await player.send_json_to({"type": "map.move", "id": "late"})
        await player.receive_nothing(0.3)  # Time enough for it to be carried out, wrongly.
        checked.set()
        assert (await player.receive_output(PATIENCE)).get("code") == consumers.SEAT_GONE


async def test_a_hello_past_the_allowance_does_not_skip_a_change_of_seat(night, monkeypatch):
    await database_sync_to_async(night.update)(night.other.member, role=Role.GM)
    demoted = communicator(night, night.other)
    await demoted.connect(PATIENCE)
    await database_sync_to_async(night.update)(night.other.member, role=Role.PLAYER)
    spent = replace(throttle.commands(), limit=1, seconds=3600)
    spent.allows(f"{night.id}:{night.other.user.pk}")
    monkeypatch.setattr(throttle, "commands", lambda: spent)
    await demoted.send_json_to({"type": "hello", "cursor": night.seq + 2})
    assert "more than 1 commands" in (await demoted.receive_json_from(PATIENCE))["error"]
    await database_sync_to_async(night.gm.post)("combat:end_turn")
    assert (await demoted.receive_output(PATIENCE)).get("code") == consumers.TRY_AGAIN
    await demoted.disconnect(timeout=PATIENCE)


async def test_a_member_has_one_allowance_for_http_and_the_socket(night, monkeypatch):
    strict = replace(throttle.commands(), limit=2, seconds=3600)
    monkeypatch.setattr(throttle, "commands", lambda: strict)
    async with socket(night, night.player) as player:  # Its hello is the first.
        await quip(night)
        assert "Ada → Rival" in text_of((await player.receive_json_from(PATIENCE))["content"])
        await player.send_json_to({"type": "map.ping", "id": "third"})
        refused = await player.receive_json_from(PATIENCE)
        assert refused["reply"] == "third"
        assert "more than 2 commands in 3600 seconds" in refused["error"]

        posted = await database_sync_to_async(night.player.post)("combat:end_turn")
        assert (posted.status_code, posted.text) == (429, refused["error"])
        assert await database_sync_to_async(lambda: night.campaign.seq)() == night.seq + 1
        assert (await database_sync_to_async(night.player.get)("combat:table")).status_code == 200
        assert (await database_sync_to_async(night.gm.post)("combat:end_turn")).status_code == 204


async def test_a_socket_that_has_not_said_hello_cannot_act(night):
    silent = communicator(night, night.player)
    await silent.connect(PATIENCE)
    await silent.send_json_to({"type": "presence", "id": "early"})
    assert await silent.receive_json_from(PATIENCE) == {"reply": "early", "error": "Say hello first."}
    await silent.disconnect(timeout=PATIENCE)


async def test_a_command_in_doubt_is_left_unanswered_to_be_sent_again(night, monkeypatch):
    def lose_the_database(viewer, message):
        raise OperationalError("server closed the connection unexpectedly")

    monkeypatch.setitem(hooks.socket_handlers(), "map.move", lose_the_database)
    async with socket(night, night.player) as player:
        await player.send_json_to({"type": "map.move", "id": "doubtful"})
        assert await player.receive_output(PATIENCE) == {
            "type": "websocket.close",
            "code": consumers.TRY_AGAIN,
        }


@pytest.mark.parametrize("error", [OperationalError("the database is restarting"), OSError("no such file")])
async def test_a_catch_up_that_fails_is_logged_and_tried_again(night, monkeypatch, caplog, error):
    def fail(viewer, cursor):
        raise error

    async with socket(night, night.player) as player:
        monkeypatch.setattr(consumers.feed, "since", fail)
        await player.send_json_to({"type": "hello", "cursor": 0})
        assert (await player.receive_output(PATIENCE)).get("code") == consumers.TRY_AGAIN
        assert str(error) in caplog.text


async def test_a_heartbeat_that_overtakes_a_push_redraws_nothing(night, monkeypatch):
    held, send, waiting, arrived = [], live._send, asyncio.Event(), asyncio.Event()
    wait_for_pushes = consumers.TableConsumer._wait_for_pushes

    async def wait_for_the_test(consumer):
        waiting.set()
        await arrived.wait()
        await wait_for_pushes(consumer)

    monkeypatch.setattr(consumers.TableConsumer, "_wait_for_pushes", wait_for_the_test)
    monkeypatch.setattr(live, "_send", lambda *push: held.append(push))
    async with socket(night, night.other) as other:
        await quip(night)
        await other.send_json_to({"type": "beat"})
        await asyncio.wait_for(waiting.wait(), PATIENCE)
        await database_sync_to_async(send)(*held[0])
        assert "caught_up" not in await other.receive_json_from(PATIENCE)
        arrived.set()
        assert await other.receive_json_from(PATIENCE) == {"seq": night.seq + 1, "caught_up": True}


async def test_a_command_waits_behind_a_push_that_the_page_has_not_read(night, monkeypatch):
    stalled, read, handled, say = asyncio.Event(), asyncio.Event(), [], consumers.TableConsumer.say

    async def say_slowly(consumer, text):
        stalled.set()
        await read.wait()
        await say(consumer, text)

    monkeypatch.setitem(
        hooks.socket_handlers(), "map.move", lambda viewer, message: handled.append(read.is_set())
    )
    async with socket(night, night.other) as other:
        monkeypatch.setattr(consumers.TableConsumer, "say", say_slowly)
        await quip(night)
        await asyncio.wait_for(stalled.wait(), PATIENCE)
        await other.send_json_to({"type": "map.move", "id": "eager"})
        assert await other.receive_nothing(0.3)
        read.set()
        assert "content" in await other.receive_json_from(PATIENCE)
        assert (await other.receive_json_from(PATIENCE))["reply"] == "eager"
        assert handled == [True]
