"""Reads everything that one person can ask for."""

import io
import json
import zipfile

from tabletop.search.kinds import kinds
from tests.guards import setups
from tests.guards.requests import REGISTERED, filled, url_for
from tests.guards.routes import ROUTES

# Its work is done in another process, and takes seconds.
SLOW = "lab:forecast_batch"
# The game in which everything is walked. The others leave out what no game has a hand in.
WALKED_WHOLE = "mutants"
ALIKE_IN_EVERY_GAME = (
    *(
        "admin/",
        "accounts:",
        "clocks:",
        "emblems:",
        "front:",
        "hosting:",
        "music:",
        "random_tables:",
        "tokens:",
    ),
    *("offline:manifest", "offline:reader", "offline:worker", "search:box", "campaigns:new"),
    *("broadcast:page", "broadcast:status", "campaigns:member", "campaigns:seat_requests"),
    *("campaigns:come_back", "campaigns:join", "campaigns:take_seat", "maps:picture", "maps:tile"),
    *("handouts:edit", "handouts:import", "handouts:list", "handouts:move_folder", "handouts:new"),
    *("handouts:picture", "handouts:portrait", "handouts:share", "handouts:text_picture"),
)
# The evening ends on a question, during which the owner's gear is not theirs to change.
SHUT_BY_THE_QUESTION = ("equipment:add", "equipment:equip", "equipment:give")
# Pages that need no setting up. The whole walk asks for each in every role, and so judges who is admitted.
JUDGED_ON_THE_WALK = {
    name for name, route in ROUTES.items() if route.get is not None and route.prepare is setups.nothing
} - {SLOW, *SHUT_BY_THE_QUESTION}


def repeats_the_whole_walk(game, name):
    """A route that is not listed above is walked in every game."""
    return game != WALKED_WHOLE and name.startswith(ALIKE_IN_EVERY_GAME)


def received(response):
    """The headers and the body, with a zip unpacked."""
    body = response.getvalue()
    if zipfile.is_zipfile(io.BytesIO(body)):
        with zipfile.ZipFile(io.BytesIO(body)) as packed:
            body = b"".join(map(packed.read, packed.namelist()))
    is_picture = response.get("Content-Type", "").startswith("image/")
    return json.dumps(dict(response.headers)) + ("" if is_picture else body.decode(errors="replace"))


def choices(night):
    """Other values for a URL's arguments than those in the table of routes."""
    rows = {
        "character_id": [night.foe, night.ally],
        "item_id": [night.coin, night.own.items.earliest("created")],
        "handout_id": [night.letter, night.diary],
        "encounter_id": [night.running],
        "resolution_id": night.campaign.resolutions.all(),
        "call_id": night.campaign.check_calls.all(),
    }
    for argument, secret in night.secret_rows.items():
        rows[argument] = [*rows.get(argument, ()), *secret]
    cited = {"written_hex": [row.pk.hex for row in (night.wish, *night.secret_rules)]}
    return cited | {argument: [row.pk for row in found] for argument, found in rows.items()}


def pages(night):
    """The route, arguments, URL and query of every page about every row, and of each page's other faces."""
    others = choices(night)
    for name, route in ROUTES.items():
        if route.get is None or name == SLOW:
            continue
        query, url = filled(night, route.query), url_for(night, name)
        yield name, {}, url, query
        for argument in REGISTERED[name]:
            for value in others.get(argument, ()):
                yield name, {argument: value}, url_for(night, name, **{argument: value}), query
        if night.mark and query.get("q") == "a":
            yield name, {}, url, query | {"q": night.mark}
        if name in SEARCHES:
            yield name, {}, url, query | {"q": "zyx", "fragment": "", "page": 1}
            yield name, {}, url, {"deleted": "", "archived": ""}
    yield "archive:log", {}, url_for(night, "archive:log", file_type="md"), {}
    yield (
        "archive:spreadsheet",
        {},
        url_for(night, "archive:spreadsheet", kind="roster", file_type="xlsx"),
        {},
    )
    for kind in kinds():
        yield "search:results", {}, url_for(night, "search:results"), {"q": "zyx", "kind": kind}
    yield "handouts:list", {}, url_for(night, "handouts:list"), {"newest": ""}
    for row in night.secret_rules:
        yield "effects:new", {"copy": row.pk}, url_for(night, "effects:new"), {"copy": row.pk}
    for seq in range(night.campaign.seq, 0, -30):
        yield "combat:log", {}, url_for(night, "combat:log"), {"seq": seq}


SEARCHES = {
    *("chat:history", "handouts:list", "equipment:catalogue", "equipment:add"),
    *("characters:npcs", "characters:deleted", "handouts:complete", "search:results"),
}
