"""Whatever is sent, the answer is never a crash, and the table still opens afterwards."""

import re
from functools import partial
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from tabletop.campaigns.models import Entry
from tabletop.journal import hooks
from tests.guards.planted import planted_night
from tests.guards.requests import filled, url_for
from tests.guards.routes import APPS, routes_of
from tests.guards.sockets import with_sockets
from tests.guards.trials import rolled_back, seq_of, trial
from tests.support.tables import htmx_post

MISSING = object()
UNKNOWN_ID = "12345678-1234-4234-8234-123456789012"
BAD_TEXT = [MISSING, "a\0b", "x" * 5000, "9" * 30, "-1", "NaN", "1e999", UNKNOWN_ID]
BAD_JSON = [
    MISSING,
    None,
    "a\0b",
    "\ud800",
    10**30,
    -1,
    float("nan"),
    [],
    {},
    UNKNOWN_ID,
    [UNKNOWN_ID],
    [[1e308, 0]] * 2,
]
BAD_JSON += [[[1, 1]], [[1, 1]] * 2, [float("nan")] * 2, 1e-320]
BAD_FILES = [b"", b"\0" * 64, b"\x89PNG\r\n\x1a\n", b"PK\x03\x04", b'{"format": NaN}', b"[" * 5000]
# PostgreSQL refuses or stores these otherwise than SQLite. The rest meet the same Python on both.
HARD_ON_POSTGRESQL = ["a\0b", "x" * 5000, "9" * 30, "\ud800", 10**30, 1e-320, [[1e308, 0]] * 2]
TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:]{8}\.\d{6}")
# Read beside the fields that the table of routes fills in.
ALSO_READ = {"path": ("old", "operation", "landmarks"), "q": ("page",)}


def spoilt(data, *, as_json=False):
    """The data as it is, and then with each field in turn made bad in each way."""
    if data:
        yield data
    for key in [*data, *(other for name in data for other in ALSO_READ.get(name, ()))]:
        values = BAD_JSON if as_json else BAD_TEXT
        if isinstance(data.get(key), SimpleUploadedFile):
            values = [MISSING, "text", *(SimpleUploadedFile("bad.png", content) for content in BAD_FILES)]
        for value in values:
            if connection.vendor == "postgresql" and value not in HARD_ON_POSTGRESQL:
                continue
            if value is MISSING and key not in data:
                continue
            yield {name: kept for name, kept in (data | {key: value}).items() if kept is not MISSING}


def written_since(night, seq):
    """What the newer entries did, less the times and the ids of new rows."""
    entries = Entry.objects.filter(campaign=night.id, seq__gt=seq).order_by("seq")
    done = list(entries.values_list("changes", "kind", "card", "audience", "summary", "step", "replaces"))
    text = TIME.sub("", ascii(done))
    for change in (change for changes, *_ in done for change in changes):
        if not change["path"] and "before" not in change:
            text = text.replace(change["id"], "")
    return text


def crash_from(night, client, request, seq, shown):
    """`shown` holds the results that have already been drawn, since many bad values come to the same."""
    with trial(night, client):
        try:
            if request().status_code >= 500:
                return "a server error"
            if seq_of(night) != seq and (result := written_since(night, seq)) not in shown:
                shown.add(result)
                night.gm.catch_up(seq)
        except Exception as error:
            return repr(error)[:200]
    return None


@pytest.mark.parametrize("app", APPS)
def test_no_bad_field_crashes_any_route(db, remembered_sign_ins, app):
    night, crashes = planted_night(), {}
    for name, route in routes_of(app):
        if not route.takes_input:
            continue
        client, shown = night.clients[(route.post or route.get or ["gm"])[-1]], set()
        with rolled_back(night):
            url = url_for(night, name, **route.prepare(night))
            fields, seq = filled(night, route.data), seq_of(night)
            for data in spoilt(fields, as_json=route.json):
                request = partial(htmx_post, client, url, data, as_json=route.json)
                if crash := crash_from(night, client, request, seq, shown):
                    crashes[name, crash] = ascii(data)[:200]
            for query in spoilt(filled(night, route.query)) if name != "lab:forecast_batch" else ():
                if crash := crash_from(night, client, partial(client.get, url, query), seq, shown):
                    crashes[name, crash] = ascii(query)[:200]
    assert crashes == {}, connection.vendor


@pytest.mark.parametrize("route", ["combat:rule", "chat:reveal_roll", "maps:tile", "campaigns:join"])
def test_no_bad_address_crashes(night, route):
    values = {"combat:rule": ["a\0b"], "chat:reveal_roll": [10**30], "maps:tile": [uuid4(), *[10**30] * 3]}
    url = night.gm.url(route, *values[route]) if route in values else f"/join/{'x' * 5000}/"
    assert {night.gm.client.get(url).status_code, night.gm.client.post(url).status_code} <= {404, 405}


def test_no_bad_message_crashes_a_handler_or_closes_the_socket(transactional_db, caplog):
    night = planted_night()
    scene, hero = str(night.hall.pk), str(night.own.pk)
    messages = {
        "map.move": {"scene": scene, "paths": {hero: [[2.5, 4.5]]}},
        "map.ping": {"scene": scene, "at": [1, 1]},
        "presence": {"page": "a", "here": True},
    }
    assert messages.keys() == hooks.socket_handlers().keys(), "Add an example of the new kind of message."

    def send_them(sockets):
        socket = sockets["owner"]
        for kind, fields in messages.items():
            for data in spoilt(fields, as_json=True):
                assert socket.ask({"type": kind, "id": uuid4(), **data}), data
        for path in spoilt({hero: None}, as_json=True):
            assert socket.ask({"type": "map.move", "id": uuid4(), "scene": scene, "paths": path}), path
        for hello in spoilt({"cursor": 0}, as_json=True):
            assert socket.ask({"type": "hello", **hello}), hello

    with_sockets(night, {"owner": night.player.client}, send_them)
    assert [record.getMessage() for record in caplog.records if record.levelname == "ERROR"] == []


@pytest.mark.parametrize("bad", [r"\u0000", r"\ud800"])
def test_a_character_file_with_an_unstorable_character_in_any_text_is_no_crash(game_night, bad):
    night = game_night("mass")
    hero = night.add(night.game.demo.heroes[0], hero=True)
    text = night.gm.get("archive:character", hero.pk).getvalue().decode()
    for key in ("name", "notes", "gm_notes", "concept", "description"):
        assert f'"{key}": "' in text
        spoilt_file = text.replace(f'"{key}": "', f'"{key}": "a{bad}')
        assert night.gm.post("archive:apply", text=spoilt_file).status_code in (200, 422)


def test_a_spreadsheet_with_a_nul_is_no_crash(night):
    upload = SimpleUploadedFile("items.csv", b"Name,Flair\nFan\0dango,1\n")
    assert night.gm.post("archive:apply", file=upload, table="items").status_code in (200, 422)
