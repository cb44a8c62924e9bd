"""A release's backup, archives and character files open whole, on either database."""

from itertools import takewhile

import pytest

from tests.processes import own_database
from tests.release import observe, saved
from tests.release.client import Install, Person, destination, people
from tests.release.evening import GAMES
from tests.release.saved import assert_same_journey


@pytest.fixture(scope="module")
def restored(release, tmp_path_factory):
    """Today's server, filled from the release's backup. It is on PostgreSQL if DATABASE_URL is set."""
    with own_database() as database:
        server = Install(tmp_path_factory.mktemp("restored"), release, database=database)
        assert server.printed("restore", release / "backup.zip")["warnings"] == []
        with server:
            yield server


def before_undo(journey):
    return takewhile(lambda step: step[0] != "undone", journey)


def for_the_gm(journey):
    """An archive holds no accounts, so the player has no seat in an imported copy."""
    for stage, parts in journey:
        yield stage, parts | {key: {"gm": parts[key]["gm"]} for key in ("logs", "views") if key in parts}


@pytest.mark.parametrize("game", GAMES)
def test_a_backup_restores_whole_and_answers_its_questions(restored, seen, game):
    today = observe.journey(*people(restored, seen, game))
    assert_same_journey(before_undo(seen["journeys"][game]), before_undo(today))


@pytest.mark.parametrize("game", GAMES)
def test_an_archive_imports_whole_beside_its_original(release, restored, seen, game):
    owner = Person(restored, seen["sessions"]["gm"])
    members = destination(owner.post("/import/", {"file": (release / f"{game}.zip").read_bytes()}))
    today = observe.journey(owner.at(members.removesuffix("members/")))
    today = list(before_undo(today))
    for log in (parts["logs"]["gm"] for _, parts in today if "logs" in parts):
        log.remove("- Gwen imported this campaign.")  # The release did not say so.
    assert_same_journey(for_the_gm(before_undo(seen["journeys"][game])), before_undo(today))


@pytest.mark.parametrize("game", GAMES)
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
