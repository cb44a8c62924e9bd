"""Secrets and markup are planted and played with, and then everyone reads all that they can ask for.

Nothing that anyone else receives holds a secret, and the GM sees them all. What people typed stays text.
Each page admits just the roles in the table of routes.
"""

import re
from html import escape

import pytest

from tests.broadcast.support import news_of
from tests.guards import planted
from tests.guards.evening import play
from tests.guards.planted import GAMES, planted_night
from tests.guards.requests import refuses
from tests.guards.routes import GM, ROLES, ROUTES
from tests.guards.sockets import with_sockets
from tests.guards.test_markup import MARK, marked, raw_in
from tests.guards.trials import seq_of
from tests.guards.walks import JUDGED_ON_THE_WALK, WALKED_WHOLE, pages, received, repeats_the_whole_walk
from tests.guards.watcher import Watcher

# A total that a card may show could match a planted number by chance, but not with seeded dice.
CARD_PAGES = {
    "broadcast:overlay",
    "combat:table",
    "combat:log",
    "combat:recap",
    "combat:prompts",
    "chat:history",
    "archive:log",
}

# Asked for first, since the GM's walk ends once every secret has been seen.
TELLING_PAGES = {
    *("characters:sheet", "characters:npcs", "characters:deleted", "characters:sheet_panel"),
    *("campaigns:members", "campaigns:rules", "campaigns:history", "handouts:detail", "search:results"),
    *("maps:state", "maps:panels", "equipment:stash", "equipment:add", "music:playlists", "music:playlist"),
    *("random_tables:detail", "clocks:list"),
}
SHOW_THE_MARK = {
    *("a live frame", "broadcast:overlay", "combat:table", "characters:sheet"),
    *("archive:log", "handouts:detail", "offline:campaign"),
}


class Reader(Watcher):
    """Also notes where the mark came as text, and where as markup, and which pages let its reader in."""

    def __init__(self, night):
        super().__init__(night)
        self.escaped, self.raw, self.admitted = set(), {}, {}

    def read_markup(self, where, markup):
        if "&lt;script&gt;x" in markup:
            self.escaped.add(where)
        if raw := raw_in(markup):
            self.raw[where] = raw

    def read_frames(self, where, frames):
        super().read_frames(where, frames)
        self.read_markup(where, "".join(frame.get("content", "") for frame in frames))

    def note_admission(self, name, response):
        """By the first answer, which is to the request in the table of routes."""
        if name in JUDGED_ON_THE_WALK and name not in self.admitted:
            self.admitted[name] = not refuses(response)
            assert response.status_code < 400 or refuses(response), name

    def read_page(self, name, arguments, response, *, has_numbers):
        text = received(response)
        self.read(name, text, arguments.values())
        body = text.partition("}")[2]
        if has_numbers:
            self.read_numbers(name, body)
        if response.get("Content-Type", "").startswith("text/html"):
            self.read_markup(name, body)
        elif name == "offline:campaign" and response.status_code == 200:
            self.read_markup(name, "".join(document["html"] for document in response.json()["documents"]))


def marked_night(game):
    night = planted_night(game, MARK)
    for hero in (night.own, night.ally):
        night.update(hero, sheet=marked(night.ruleset.sheet_schema, hero.sheet))
        for item in hero.items.all():
            night.update(item, name=item.name + MARK, data=marked(night.ruleset.item_schema, item.data))
    return night


def evening(night):
    """Plays, and returns each role's frames."""

    def scene(sockets):
        def send(message):
            assert "error" not in sockets["gm"].ask(message)

        sockets["gm"].ask({"type": "presence", "id": 1, "page": MARK, "here": True})
        play(night, send)
        return {role: socket.drain() if socket.open else None for role, socket in sockets.items()}

    return with_sockets(night, night.clients, scene)


def is_refused_in_any_game(role, name, arguments, watcher):
    """Before a game is asked anything. But a game's senses may decide who is seen, so sheets are tried."""
    about_a_secret = any(str(value) in watcher.marks for value in arguments.values())
    unseated = role in ("stranger", "outsider")
    return unseated or ROUTES[name].get == GM or (about_a_secret and name != "characters:sheet")


def is_worth_asking_again(game, role, name, arguments, watcher):
    """Other games repeat only the pages that draw on the game; starters, as the player who may know least."""
    if is_refused_in_any_game(role, name, arguments, watcher):
        return False
    if role == "owner" and not watcher.found.keys() >= planted.OWNERS_WORDS:
        return True
    if game in GAMES:
        return not repeats_the_whole_walk(game, name)
    return role == "player" and name.startswith(
        ("characters:", "combat:", "equipment:", "effects:", "lab:", "archive:")
    )


def is_asked(game, role, name, arguments, watcher):
    if role == "gm":
        # The archive holds everything, so it would prove nothing about the pages.
        seeks_secrets = name != "archive:download" and not watcher.found.keys() >= watcher.all
        return seeks_secrets or (game in GAMES and not repeats_the_whole_walk(game, name))
    if arguments and role in ("stranger", "outsider"):
        return False  # They are turned away before any row is fetched.
    return game == WALKED_WHOLE or is_worth_asking_again(game, role, name, arguments, watcher)


def check_roles(readers):
    admitted = {
        name: tuple(role for role in ROLES if readers[role].admitted[name]) for name in JUDGED_ON_THE_WALK
    }
    assert {name: roles for name, roles in admitted.items() if roles != ROUTES[name].get} == {}


def check_discord(night):
    channel, posted = Watcher(night), "\n".join(news_of(night))
    channel.read("Discord", posted)
    channel.read_numbers("Discord", escape(re.sub(r"<t:\d+:.>", "", posted)))
    assert channel.found == {}
    assert all(words in posted for words in ("**Ada", "Brute", "Night one", "Pub", "🎲"))
    assert not night.mark or "\\<script\\>x" in posted
    assert not re.search(r"(?<!\\)<script", posted)


@pytest.mark.parametrize("game", [*GAMES, "d20", "heist"])
@pytest.mark.any_database
def test_no_page_export_search_or_frame_holds_a_secret_or_typed_markup(
    transactional_db, remembered_sign_ins, game
):
    night = marked_night(game) if game in GAMES else planted_night(game)
    frames = evening(night)
    assert (frames.pop("stranger"), frames.pop("outsider")) == (None, None)
    late = with_sockets(night, night.clients, lambda sockets: {role: sockets[role].frames for role in frames})
    check_discord(night)

    readers, seq = {role: Reader(night) for role in night.clients}, seq_of(night)
    everything = sorted(pages(night), key=lambda page: page[0] not in TELLING_PAGES)
    for role, reader in readers.items():
        reader.read_frames("a live frame", frames.get(role, ()))
        reader.read_frames("a catch-up frame", late.get(role, ()))
        for name, arguments, url, query in everything:
            if is_asked(game, role, name, arguments, reader):
                response = night.clients[role].get(url, query)
                if game == WALKED_WHOLE:
                    reader.note_admission(name, response)
                has_numbers = name in CARD_PAGES or arguments.get("character_id") == night.foe.pk
                if name != "archive:download" or role != "gm":
                    reader.read_page(name, arguments, response, has_numbers=has_numbers)

    assert seq_of(night) == seq, "Asking for a page changed the campaign."
    if game == WALKED_WHOLE:
        check_roles(readers)
    assert {role: reader.raw for role, reader in readers.items() if reader.raw} == {}
    if night.mark:
        assert SHOW_THE_MARK - readers["owner"].escaped - readers["gm"].escaped == set()
    found = {role: reader.found for role, reader in readers.items()}
    assert readers["gm"].all - found.pop("gm").keys() == set()
    assert planted.OWNERS_WORDS - found["owner"].keys() == set()
    found["owner"] = {word: at for word, at in found["owner"].items() if word not in planted.OWNERS_WORDS}
    assert {role: leaks for role, leaks in found.items() if leaks} == {}
