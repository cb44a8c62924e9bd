"""What a release stored opens whole in today's `serve`, and plays on as it would have in the release."""

import shutil
from itertools import takewhile
from uuid import uuid4

import pytest

from tests.processes import own_database
from tests.release import observe, saved
from tests.release.client import Install, Person, destination, last_id
from tests.release.evening import GAMES, Evening

in_every_game = pytest.mark.parametrize("game", GAMES)


@pytest.fixture(scope="module", params=saved.RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def seen(release):
    return saved.read(release / "seen.json.gz")


@pytest.fixture(scope="module")
def upgraded(release, tmp_path_factory):
    """Today's server on a copy of the release's data folder."""
    folder = tmp_path_factory.mktemp("upgraded")
    shutil.unpack_archive(release / "data.zip", folder)
    with Install(folder, release) as server:
        yield server


@pytest.fixture(scope="module")
def restored(release, tmp_path_factory):
    """Today's server, filled from the release's backup. It is on PostgreSQL if DATABASE_URL is set."""
    with own_database() as database:
        server = Install(tmp_path_factory.mktemp("restored"), release, database=database)
        assert server.printed("restore", release / "backup.zip")["warnings"] == []
        with server:
            yield server


def people(server, seen, game):
    """The GM and the player, with the cookies that the release gave them."""
    return [Person(server, seen["sessions"][role], seen["homes"][game]) for role in ("gm", "player")]


def assert_same_journey(released, today):
    for (stage, was), (stage_today, now) in zip(released, today, strict=True):
        assert stage_today == stage
        assert saved.differences(was, now) == [], stage


def before_undo(journey):
    return takewhile(lambda step: step[0] != "undone", journey)


def for_the_gm(journey):
    """An archive holds no accounts, so the player has no seat in an imported copy."""
    for stage, parts in journey:
        yield stage, parts | {key: {"gm": parts[key]["gm"]} for key in ("logs", "views") if key in parts}


@in_every_game
def test_a_data_folder_opens_whole_answers_its_questions_and_undoes_its_play(upgraded, seen, game):
    gm, player = people(upgraded, seen, game)
    assert saved.differences(seen["forms"][game], observe.forms(gm)) == []
    assert_same_journey(seen["journeys"][game], observe.journey(gm, player))


@in_every_game
def test_a_backup_restores_whole_and_answers_its_questions(restored, seen, game):
    today = observe.journey(*people(restored, seen, game))
    assert_same_journey(before_undo(seen["journeys"][game]), before_undo(today))


@in_every_game
def test_an_archive_imports_whole_beside_its_original(release, restored, seen, game):
    owner = Person(restored, seen["sessions"]["gm"])
    members = destination(owner.post("/import/", {"file": (release / f"{game}.zip").read_bytes()}))
    today = observe.journey(owner.at(members.removesuffix("members/")))
    assert_same_journey(for_the_gm(before_undo(seen["journeys"][game])), before_undo(today))


@in_every_game
def test_a_character_file_imports_whole(release, restored, seen, game):
    owner = Person(restored, seen["sessions"]["gm"])
    gm, file = (
        owner.at(destination(owner.post("/new/", name="Elsewhere", game=game))),
        release / f"{game}.json",
    )
    gm.post("import/apply/", {"file": file.read_bytes()}, **{"as": "hero"})
    [(name, ref)] = observe.roster(gm).items()
    was, now = dict(seen["journeys"][game][0][1]["sheets"][name]), observe.character(gm, ref)
    del was["portrait"], now["portrait"]  # It is encoded anew.
    assert saved.differences(was, now) == []
    assert observe.colours(gm.get(f"portraits/{ref}/").content)[:3] == "100"  # Its left edge is red.


def test_the_owner_signs_in_with_the_same_password(upgraded, seen):
    owner = Person(upgraded)
    owner.post("/signin/", username="Gwen", password=saved.PASSWORD)
    assert all(home in owner.get("/").text for home in seen["homes"].values())
    assert owner.get("/admin/").status_code == 200


@pytest.mark.parametrize("game", ["wits", "tags"])
def test_the_same_requests_play_the_same_evening_in_an_unchanged_plug_in(upgraded, seen, game):
    evening = Evening(*people(upgraded, seen, game), game)
    _, opened = next(observe.journey(evening.gm, evening.player))
    was = seen["journeys"][game][0][1]
    for part in ("logs", "questions"):
        assert saved.differences(was[part], opened[part]) == []
    assert opened["views"]["player"]["tokens"] == was["views"]["player"]["tokens"]


def test_a_plug_ins_stylesheet_is_served(upgraded, seen):
    gm, _ = people(upgraded, seen, "tags")
    assert "/static/every_tag/sheet.css" in gm.get("table/").text
    assert ".every-tag" in gm.get("/static/every_tag/sheet.css").text


def test_the_socket_takes_every_message_that_it_did(release, upgraded, seen):
    owner = Person(upgraded, seen["sessions"]["gm"])
    members = destination(owner.post("/import/", {"file": (release / "wits.zip").read_bytes()}))
    gm = owner.at(members.removesuffix("members/"))
    state, lurker = gm.get("map/").json(), observe.roster(gm)["Lurker"]
    scene = last_id(state["scene"]["url"])
    with gm.socket() as ask:
        caught_up = ask({"type": "hello", "cursor": state["seq"] - 1}, until="seq")
        assert caught_up["seq"] == state["seq"]
        assert {"content", "events", "topics"} <= caught_up.keys()
        assert ask({"type": "beat"}, until="seq")["seq"] == state["seq"]
        for message in (
            {"type": "presence", "page": "table", "here": True},
            {"type": "map.ping", "scene": scene, "at": [1, 1]},
            {"type": "map.move", "scene": scene, "paths": {lurker: [[9.5, 9.5]]}},
        ):
            sent = message | {"id": str(uuid4())}
            assert ask(sent) == {"reply": sent["id"], "result": None}
    assert gm.get("map/").json()["tokens"][lurker]["at"] == [9.5, 9.5]
