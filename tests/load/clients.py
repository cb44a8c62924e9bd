"""Signed-in clients, which time a command from its sending until the last of the table has its frame."""

import asyncio
import gzip
import json
import random
import re
import time
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlencode
from uuid import uuid4

from django.urls import reverse
from websockets.asyncio.client import connect

PATIENCE = 10  # Seconds, after which a frame counts as lost.
BEAT_SECONDS = 10
JOINING_AT_ONCE = 5
CSRF = "b" * 32
SEQ = re.compile(rb'\{"seq": ?(\d+)')


class Web:
    """One person's HTTP connection. A client library's own work would be a good part of the time measured."""

    def __init__(self, server, session):
        self.server, self.session = server, session
        self.reader = self.writer = None
        self.used = 0

    async def open(self):
        if time.monotonic() - self.used > 3:  # The server soon closes an idle connection.
            self.close()
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.server.port)
        self.used = time.monotonic()

    def close(self):
        if self.writer:
            self.writer.close()

    async def request(self, method, path, /, *, htmx=False, **fields):
        await self.open()
        body = urlencode(fields)
        headers = {
            "Host": f"127.0.0.1:{self.server.port}",
            "Origin": self.server.url,
            "Cookie": f"sessionid={self.session}; csrftoken={CSRF}",
            "Accept-Encoding": "gzip",
        }
        if htmx or method == "POST":
            headers["HX-Request"] = "true"
        if method == "POST":
            headers |= {"X-CSRFToken": CSRF, "X-Command-Id": uuid4().hex}
            headers |= {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": len(body)}
        lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
        self.writer.write("\r\n".join([*lines, "", body]).encode())
        head = await self.reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head, re.IGNORECASE)
        answer = await self.reader.readexactly(int(length[1])) if length else b""
        assert head.startswith(b"HTTP/1.1 20"), (path, head, answer)
        return head, answer


def text_of(head, answer):
    return (gzip.decompress(answer) if b"content-encoding: gzip" in head.lower() else answer).decode()


class Party:
    """Everyone at one table, each with a socket. It gives one command at a time."""

    def __init__(self, server, table, patience=PATIENCE):
        self.server, self.table, self.patience = server, table, patience
        self.seq = table.seq
        self.web = [Web(server, session) for session in table.sessions]
        self.sockets, self.tasks = [], []
        self.waiting, self.delivered, self.last_frame = set(), None, b""
        self.lost = self.moves = self.attacks = 0

    async def join(self):
        for seat, session in enumerate(self.table.sessions):
            socket = await connect(
                f"ws://127.0.0.1:{self.server.port}/ws/c/{self.table.id}/",
                origin=self.server.url,
                additional_headers={"Cookie": f"sessionid={session}"},
                proxy=None,
                ping_interval=None,
                open_timeout=60,
                max_size=None,
            )
            await socket.send(json.dumps({"type": "hello", "cursor": self.seq}))
            self.sockets.append(socket)
            self.heard(seat, await socket.recv())
            self.tasks.append(asyncio.create_task(self._listen(seat, socket)))

    def heard(self, seat, frame):
        """A bare socket does nothing about it."""

    def start_heartbeats(self):
        self.tasks += [asyncio.create_task(self._beat(socket)) for socket in self.sockets]

    async def leave(self):
        for task in self.tasks:
            task.cancel()
        for web in self.web:
            web.close()
        await asyncio.gather(*(socket.close() for socket in self.sockets))

    async def move(self):
        """The players take it in turns to step between two cells beside their foe."""
        lap, player = divmod(self.moves, len(self.table.heroes))
        self.moves += 1
        hero = self.table.heroes[player]
        x, y = hero.at
        paths = {hero.id: [[x, y + 1 - lap % 2]]}
        order = {"type": "map.move", "id": uuid4().hex, "scene": self.table.scene, "paths": paths}
        return await self._timed(self.sockets[player].send(json.dumps(order)), b'"moves"')

    async def attack(self):
        """The next player attacks. After five, the turn has no attack left in it."""
        player = self.attacks % len(self.table.heroes)
        self.attacks += 1
        hero, web = self.table.heroes[player], self.web[player]
        path = reverse("combat:act", args=[self.table.id, hero.id])
        await web.open()
        taken = await self._timed(
            web.request("POST", path, offer=hero.attack, target=hero.foe), b"card-result"
        )
        assert b"Waiting for an answer" not in self.last_frame, "The attack was not resolved whole."
        return taken

    async def attack_and_undo(self):
        """Only the attack is timed. The undo gives the turn and the foe back for the next one."""
        taken = await self.attack()
        gm = self.web[len(self.table.heroes)]
        await self._timed(gm.request("POST", reverse("combat:undo", args=[self.table.id])), b"undone")
        return taken

    async def odds(self):
        """Until the GM has the bar's odds for the next hero's attack."""
        hero = self.table.heroes[self.attacks % len(self.table.heroes)]
        self.attacks += 1
        query = urlencode({"offer": hero.attack, "target": hero.foe})
        return await self._fetched_by_the_gm(
            f"{reverse('lab:odds', args=[self.table.id, hero.id])}?{query}", "odds-bar"
        )

    async def page(self):
        """Until the GM has the whole of the table page's HTML."""
        return await self._fetched_by_the_gm(reverse("combat:table", args=[self.table.id]), "</html>")

    async def _fetched_by_the_gm(self, path, expected):
        gm = self.web[len(self.table.heroes)]
        await gm.open()
        sent = time.perf_counter()
        head, answer = await gm.request("GET", path)
        taken = (time.perf_counter() - sent) * 1000
        assert expected in text_of(head, answer)
        return taken

    async def _timed(self, sending, expected):
        """In milliseconds."""
        self.seq += 1
        self.waiting, self.delivered = set(self.sockets), asyncio.get_running_loop().create_future()
        sent = time.perf_counter()
        await sending
        with suppress(TimeoutError):
            received = await asyncio.wait_for(self.delivered, self.patience)
            assert expected in self.last_frame or b'"caught_up"' in self.last_frame, self.last_frame[:500]
            return (received - sent) * 1000
        self.lost += len(self.waiting)
        return self.patience * 1000

    async def _listen(self, seat, socket):
        while True:
            frame = await socket.recv(decode=False)
            seq = SEQ.match(frame)
            if b'"error"' in frame[:60]:
                self.delivered.set_exception(AssertionError(frame))
            elif seq and int(seq[1]) == self.seq and socket in self.waiting:
                self.waiting.remove(socket)
                if not self.waiting and not self.delivered.done():
                    self.last_frame = frame
                    self.delivered.set_result(time.perf_counter())
            self.heard(seat, frame)

    async def _beat(self, socket):
        """As an open page does."""
        await asyncio.sleep(random.uniform(0, BEAT_SECONDS))
        while True:
            await socket.send('{"type":"beat"}')
            await asyncio.sleep(BEAT_SECONDS)


class FloorParty(Party):
    """At the floor's server every command is the same one."""

    async def move(self):
        order = {"type": "save", "id": uuid4().hex, "seq": self.seq + 1}
        return await self._timed(self.sockets[0].send(json.dumps(order)), b"content")

    attack = move


@asynccontextmanager
async def seated(*parties):
    try:
        for first in range(0, len(parties), JOINING_AT_ONCE):
            await asyncio.gather(*(party.join() for party in parties[first : first + JOINING_AT_ONCE]))
        yield parties
    finally:
        for party in parties:
            await party.leave()
