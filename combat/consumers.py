"""One socket for each open page. It is lossy: a gap in the sequence is filled from the database."""

import asyncio
import json
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar
from urllib.parse import parse_qs

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import Http404
from django.templatetags.static import static

from combat import feed, heartbeat
from tabletop.accounts.sign_ins import Ending, SignIn
from tabletop.campaigns import access
from tabletop.campaigns.access import Viewer
from tabletop.campaigns.interning import interned
from tabletop.journal import hooks, live
from tabletop.lobby import seats
from tabletop.rules import Refusal
from tabletop.transport.consumer import Consumer, Ended
from tabletop.transport.threads import in_campaigns_thread, in_thread

logger = logging.getLogger(__name__)

Found = TypeVar("Found")

SEAT_GONE, TRY_AGAIN = 4403, 1011
RECHECK_SECONDS = 60  # A heartbeat checks the sign-in again after this long,
TRUSTED_SECONDS = 180  # and anything else does after this long.
IN_FLIGHT_SECONDS = 0.5
NO_SEAT = "This campaign does not exist, or you have no seat in it."


class Unseated(Exception):
    """The seat or the sign-in has gone. The reason is for the page to show, in at most 123 bytes."""

    def __init__(self, reason: str, code: int = SEAT_GONE) -> None:
        self.reason, self.code = reason, code


class TableConsumer(Consumer):
    viewer: Viewer
    opened = False
    cursor: int | None = None  # Unknown until the page says hello.
    beat: asyncio.Task[None] | None = None  # It waits, so it runs beside the pushes.

    async def connect(self) -> None:
        self.in_step = asyncio.Lock()  # Held by whatever reads the cursor and then moves it.
        self.campaign_id = self.scope["url_route"]["kwargs"]["campaign_id"]
        # A page names the seat that it was drawn for. Other clients need not.
        self.drawn_for = parse_qs(self.scope.get("query_string", b"").decode("latin-1")).get("seat", [""])[0]
        self.groups = [live.group_name(self.campaign_id)]  # Left again by the base class.
        await self.channel_layer.group_add(self.groups[0], self.channel_name)  # First, to miss no recheck.
        self.viewer = await self._or_close(self._sit_down)
        self.drawn_for = self.drawn_for or self.viewer.stamp
        await self._open()

    async def _open(self) -> None:
        if not self.opened:
            self.opened = True
            await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        message = _parsed(text_data)
        kind = message.get("type")
        hello = kind == "hello" and type(message.get("cursor")) is int
        try:
            access.count_command(self.campaign_id, self.sign_in.user_id)
        except Refusal as refusal:
            await self._answer({"reply": message.get("id"), "error": str(refusal)})
            if hello:  # Its cursor may be past a change of seat, which only a catch-up would find.
                await self.end(TRY_AGAIN)
            return
        if not isinstance(kind, str):
            await self._answer({"error": "A message is a JSON object with a type."})
        elif hello:
            async with self.in_step:
                self.cursor = max(0, message["cursor"])
                await self._catch_up()
            # A page names one of its scripts, whose address changes when any of them does.
            if "script" in message and message["script"] != static("js/app.js"):
                await self._answer({"upgraded": True})
        elif kind == "beat":
            if self.beat is None or self.beat.done():
                self.beat = asyncio.create_task(self._beat())
        else:
            async with self.in_step:  # A page that reads nothing must not act: its seat may have changed.
                if self._checked_before(TRUSTED_SECONDS):
                    await self._catch_up()
            await self._handle(message)

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        if self.beat:  # First, or it might join the group again.
            self.beat.cancel()
        await super().websocket_disconnect(message)

    async def push(self, message: dict[str, Any]) -> None:
        async with self.in_step:
            await self._pass_on(message)

    async def recheck(self, message: dict[str, Any]) -> None:
        if message["user"] == str(self.sign_in.user_id):
            async with self.in_step:
                await self._or_close(self._check_sign_in)

    async def _pass_on(self, message: dict[str, Any]) -> None:
        seq = message.get("seq")
        if self.cursor is None or (seq is not None and seq <= self.cursor):
            return
        if self._checked_before(TRUSTED_SECONDS):
            await self._catch_up()
            return
        seat_changed = self.viewer.member_id in message.get("seats", ()) or self.viewer.previewing
        if seq is not None and (seq > self.cursor + 1 or seat_changed):
            await self._catch_up()
            return
        self.cursor = seq or self.cursor
        if frame := live.frame_for(self.viewer, message["frames"]):
            await self.say(frame)

    async def _handle(self, message: dict[str, Any]) -> None:
        answer: dict[str, Any] = {"reply": message.get("id")}
        try:
            if message["type"] not in hooks.socket_handlers():
                raise Refusal("The server does not know that kind of message.")
            if self.cursor is None:  # It would not be told if its seat were taken away.
                raise Refusal("Say hello first.")
            handler = hooks.socket_handlers()[message["type"]]
            answer["result"] = await in_campaigns_thread(str(self.campaign_id), handler, self.viewer, message)
        except Refusal as refusal:
            answer["error"] = str(refusal)
        except Http404:
            answer["error"] = "That is not there any more."
        except (OperationalError, InterfaceError) as error:
            # It may or may not have been saved. The page reconnects and sends it again under the same id.
            logger.warning("The database is away: %s", error)
            await self.end(TRY_AGAIN)
        except Exception:
            logger.exception("A %s message failed", message["type"])
            answer["error"] = "The server could not do that. Nothing was changed."
        if answer["reply"] is not None or "error" in answer:
            await self._answer(answer)

    async def _beat(self) -> None:
        with suppress(Ended):
            await self._answer_beat()

    async def _answer_beat(self) -> None:
        await self._rejoin()
        before = self.cursor or 0
        try:
            seq = await heartbeat.newest_seq(self.viewer.member.pk)
        except (OperationalError, InterfaceError) as error:
            logger.warning("The database is away: %s", error)
            await self.end(TRY_AGAIN)
        if seq is not None and seq > (self.cursor or 0):
            await self._wait_for_pushes()
        async with self.in_step:
            if seq is None or self.cursor is None or not before <= seq <= self.cursor:
                await self._catch_up()
                return
            if self._checked_before(RECHECK_SECONDS):
                await self._or_close(self._check_sign_in)
            await self.say(feed.up_to_date(self.cursor))

    async def _rejoin(self) -> None:
        try:
            await self.channel_layer.group_add(self.groups[0], self.channel_name)
        except Exception:
            logger.warning("The channel layer is away; heartbeats keep this table up to date.")

    async def _wait_for_pushes(self) -> None:
        """A heartbeat that finds the page behind has usually just overtaken a push.

        Redrawing the page at once would slow a busy server, so that ever more heartbeats did the same.
        """
        await asyncio.sleep(IN_FLIGHT_SECONDS)

    async def _catch_up(self) -> None:
        viewer, frame = await self._or_close(self._since)
        self.viewer, self.cursor, self.drawn_for = viewer, viewer.campaign.seq, viewer.stamp
        await self.say(frame)

    async def _or_close(self, check: Callable[[], Found]) -> Found:
        """Ends the socket if the seat or the sign-in has gone, or could not be checked."""
        if self.ended:  # By the task that had the lock before this one.
            raise Ended
        try:
            return await in_thread(check)
        except Unseated as gone:
            if self.drawn_for:  # A browser is told nothing about a socket that never opened.
                await self._open()
            await self.end(gone.code, str(gone.reason))
        except (OperationalError, InterfaceError) as error:
            logger.warning("The database is away: %s", error)
        except Exception:
            logger.exception("A page could not be brought up to date")
        await self.end(TRY_AGAIN)

    def _checked_before(self, seconds: float) -> bool:
        return time.monotonic() - self.signed_in_at >= seconds

    def _sit_down(self) -> Viewer:
        self.sign_in = SignIn(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        self._check_sign_in()
        return self._seat()

    def _check_sign_in(self) -> None:
        ending = self.sign_in.ending()
        if ending is Ending.NEW_PASSWORD and not self.sign_in.is_stored():
            # The browser that changed the password got a new cookie, and connects again with that.
            raise Unseated(ending, TRY_AGAIN)
        if ending:
            raise Unseated(ending)
        self.signed_in_at = time.monotonic()  # Only now, since a command may come during the check.

    def _seat(self) -> Viewer:
        try:
            viewer = access.seat(self.campaign_id, self.sign_in.user_id, self.sign_in.session)
        except Http404:
            self._check_sign_in()
            raise Unseated(seats.how_lost(self.campaign_id, self.sign_in.user_id) or NO_SEAT) from None
        campaign = viewer.campaign  # Each socket at the table keeps one.
        campaign.fight, campaign.definition = interned(campaign.fight), interned(campaign.definition)
        return viewer

    def _since(self) -> tuple[Viewer, str]:
        if self._checked_before(RECHECK_SECONDS):
            self._check_sign_in()
        viewer = self._seat()
        return viewer, feed.since(viewer, self.cursor or 0) if viewer.stamp == self.drawn_for else feed.RELOAD

    async def _answer(self, message: dict[str, Any]) -> None:
        await self.say(json.dumps(message))


def _parsed(text: str | None) -> dict[str, Any]:
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        return {}
    return message if isinstance(message, dict) else {}
