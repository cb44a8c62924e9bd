"""The demo's GM and player on a real server, who keep playing through whatever happens to it."""

import io
import json
import re
import threading
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from uuid import UUID, uuid4

import httpx

from tests.faults.page import Page
from tests.processes import wait_until
from tests.server.visitors import Visitor

TRY_AGAIN = {429, 502, 503, 504}
COMMANDS_EITHER_SIDE = 16


def until_answered(request):
    """As the page's own script does."""
    answers = []

    def answered():
        with suppress(httpx.TransportError):
            answers.append(request())
        return answers and answers[-1].status_code not in TRY_AGAIN

    wait_until(answered, "an answer")
    return answers[-1]


class Evening(ExitStack):
    def __init__(self, server):
        super().__init__()
        self.server = server
        self.gm, self.player = (self.enter_context(Visitor(server.url)) for _ in range(2))
        for visitor, label in ((self.gm, "GM"), (self.player, "Player")):
            table = visitor.submit(server.link(label).removeprefix(server.url)).headers["location"]
        self.campaign = table.removesuffix("table/")

    @contextmanager
    def seated(self):
        """Both have the table open. Afterwards, all that was acknowledged is there once, on every screen."""
        self.acknowledged, self.lines, self.points = [], [], 0
        with (
            Page(self.gm, self.campaign) as self.gms_page,
            Page(self.player, self.campaign) as self.players_page,
        ):
            self.hero = next(ref for ref, token in self.gms_page.map["tokens"].items() if token["owner"])
            self.home, points = self.gms_page.tokens[self.hero], self.hero_points()
            self.wait_for_sockets()
            yield self
            self._assert_kept_once(points)
            for page in (self.gms_page, self.players_page):
                self._assert_converges(page)

    def wait_for_sockets(self):
        for page in (self.gms_page, self.players_page):
            wait_until(page.connected.is_set, "a socket")

    @contextmanager
    def playing(self):
        """The block runs in the midst of play, which goes on for a while after it."""
        over = threading.Event()
        turns = [(self._talk, self.player), (self._run_the_table,), (self._move,)]
        with ThreadPoolExecutor(len(turns)) as pool:
            players = [pool.submit(self._repeat, over, *turn) for turn in turns]

            def play_on():
                enough = len(self.acknowledged) + COMMANDS_EITHER_SIDE
                wait_until(
                    lambda: len(self.acknowledged) >= enough or any(one.done() for one in players), "play"
                )

            try:
                play_on()
                yield
                play_on()
            finally:
                over.set()
            for player in players:
                player.result()

    def post(self, visitor, path, command_id=None, **fields):
        command_id = command_id or uuid4()
        headers = {
            "X-CSRFToken": visitor.cookies["csrftoken"],
            "X-Command-Id": str(command_id),
            "HX-Request": "true",
        }
        answer = until_answered(lambda: visitor.post(self.campaign + path, data=fields, headers=headers))
        assert answer.status_code < 500, self.server.output
        if answer.status_code == 204:
            self.acknowledged.append(str(command_id))
        return answer

    def get(self, visitor, path):
        return until_answered(lambda: visitor.get(self.campaign + path)).raise_for_status()

    def say(self, visitor, padding=""):
        line = f"line-{uuid4().hex}"
        assert self.post(visitor, "chat/send/", message=f"{line} [[1d6]] {padding}").status_code == 204
        self.lines.append(line)

    def award(self, command_id=None):
        fields = {"who": self.hero, "award": "hero_points", "amount": 1}
        return self.post(self.gm, "awards/", command_id, **fields).status_code

    def hero_points(self):
        return self.get(self.gm, f"export/characters/{self.hero}.json").json()["sheet"]["hero_points"]

    def rows(self, model):
        with zipfile.ZipFile(io.BytesIO(self.get(self.gm, "export/archive.zip").content)) as archive:
            name = next(name for name in archive.namelist() if name.endswith(f"{model}.jsonl"))
            return [json.loads(line) for line in archive.read(name).splitlines()]

    def _repeat(self, over, turn, *arguments):
        for step in count():
            turn(step, *arguments)
            if over.wait(0.05):
                return

    def _talk(self, step, visitor):
        self.say(visitor)

    def _run_the_table(self, step):
        if step % 2:
            self.post(self.gm, "table/end-turn/")
        elif self.award() == 204:
            self.points += 1

    def _move(self, step):
        """Down a cell and back, over the socket."""
        page, key, (x, y) = self.gms_page, uuid4().hex, self.home
        paths = {self.hero: [[x, y + (step + 1) % 2]]}
        page.send({"type": "map.move", "id": key, "scene": page.map["scene"]["id"], "paths": paths})
        wait_until(lambda: key in page.replies, "an answer to a move")
        assert "error" not in page.replies[key], self.server.output
        self.acknowledged.append(str(UUID(key)))

    def _assert_kept_once(self, points_before):
        entries = self.rows("campaigns.entry")
        assert [entry["seq"] for entry in entries] == list(range(1, len(entries) + 1))
        assert set(self.acknowledged) <= {entry["command_id"] for entry in entries}
        said = Counter(re.findall(r"line-\w+", self.get(self.player, "export/log.md").text))
        assert [said[line] for line in self.lines] == [1] * len(self.lines)
        assert self.hero_points() == points_before + self.points

    def _assert_converges(self, page):
        fresh = Page(page.visitor, self.campaign)
        wait_until(lambda: page.cursor == fresh.cursor and not page.map_is_stale, "the page to catch up")
        assert (page.state, page.reloads) == (fresh.state, 0)
        shown = Counter(re.findall(r"line-[0-9a-f]{32}", " ".join(words for _, words in page.cards)))
        assert [shown[line] for line in self.lines] == [1] * len(self.lines)
