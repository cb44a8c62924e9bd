"""A release's data folder opens whole in today's `serve`, and plays on as it would have in the release."""

import shutil
from uuid import uuid4

import pytest

from tests.release import observe, saved
from tests.release.client import Install, Person, destination, last_id, people
from tests.release.evening import GAMES, Evening
from tests.release.saved import assert_same_journey


@pytest.fixture(scope="module")
def upgraded(release, tmp_path_factory):
    """Today's server on a copy of the release's data folder."""
    folder = tmp_path_factory.mktemp("upgraded")
    shutil.unpack_archive(release / "data.zip", folder)
    with Install(folder, release) as server:
        yield server


@pytest.mark.parametrize("game", GAMES)
def test_a_data_folder_opens_whole_answers_its_questions_and_undoes_its_play(upgraded, seen, game):
    gm, player = people(upgraded, seen, game)
    assert saved.differences(seen["forms"][game], observe.forms(gm)) == []
    assert_same_journey(seen["journeys"][game], observe.journey(gm, player))


def test_the_owner_signs_in_with_the_same_password(upgraded, seen):
    owner = Person(upgraded)
    owner.post("/signin/", username="Gwen", password=saved.PASSWORD)
    seen["sessions"]["gm"] = owner.session  # A newer Django hashes it anew, which ends her other sessions.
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
