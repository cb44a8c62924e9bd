"""Backup and restore, in this process and then through real commands on real databases."""

import json
import os
from pathlib import Path

import pytest
from django.core.files.storage import default_storage
from django.urls import reverse

from tabletop.accounts.models import User
from tabletop.archive import limits
from tabletop.archive.bundles import unpacking
from tabletop.rules import Refusal
from tabletop.server import data_folder
from tests import prepared
from tests.archive.support import (
    backed_up,
    empty_the_server,
    everything,
    members_of,
    picture,
    surveyed,
)
from tests.processes import Server
from tests.server.in_process import roundkeeper


def test_a_restored_empty_install_compares_equal_unseen_pictures_too(paused, monkeypatch):
    monkeypatch.setattr(limits, "ROW_BYTES", 10)  # One edit of many notes can pass the real limit.
    before, content = everything(), backed_up()
    empty_the_server()
    unpacking.restore(surveyed(content))
    assert everything() == before
    assert default_storage.open(paused.campaign.handouts.get().picture).read() == picture("red")
    assert paused.player.get("combat:table").status_code == 200  # Still signed in.


def test_a_picture_that_the_server_lost_is_a_warning_both_ways(paused):
    lost = paused.campaign.handouts.get().picture
    default_storage.delete(lost)
    before, found = everything(), surveyed(backed_up())
    assert found.warnings == [f"The picture {lost} is missing."]
    empty_the_server()
    unpacking.restore(found)
    assert everything() == before


def test_restoring_overwrites_nothing_unasked(paused):
    then, found = everything(), surveyed(backed_up())
    paused.npc("Latecomer")
    now = everything()
    with pytest.raises(Refusal, match="already has accounts or campaigns"):
        unpacking.restore(found)
    assert everything() == now
    unpacking.restore(found, replace=True)
    assert everything() == then


def test_only_the_owner_downloads_a_backup(paused):
    assert paused.gm.client.post(reverse("archive:backup")).status_code == 404
    User.objects.filter(pk=paused.gm.user.pk).update(is_superuser=True)
    assert (
        surveyed(paused.gm.client.post(reverse("archive:backup")).getvalue()).report.summary()["users"] == 3
    )


def run(command, *arguments):
    done = command(*map(str, arguments), "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def take_beside_a_running_server(folder):
    with Server(folder, "--demo").migrated() as laptop:
        (taken := folder / "taken").mkdir()
        assert run(laptop.command, "backup", taken / "backup.zip")["campaigns"] == 3
        run(laptop.command, "export", "mutants", taken / "archive.zip")


@pytest.fixture(scope="module")
def from_a_laptop(tmp_path_factory):
    """A backup and an archive from SQLite, which the runs on both databases share."""
    folder = tmp_path_factory.mktemp("laptop")
    prepared.copy("laptop", "**/*", take_beside_a_running_server, folder)
    backup, archive = folder / "taken" / "backup.zip", folder / "taken" / "archive.zip"
    assert os.name == "nt" or backup.stat().st_mode & 0o077 == 0
    return backup, archive


def test_a_running_server_moves_to_the_other_database(from_a_laptop, transactional_db, settings, tmp_path):
    """To PostgreSQL when DATABASE_URL is set, and to a second SQLite when it is not."""
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "pictures"
    (first, archive), second, again = from_a_laptop, tmp_path / "second.zip", tmp_path / "again.zip"
    run(roundkeeper, "restore", first)
    run(roundkeeper, "backup", second)
    run(roundkeeper, "export", "mutants", again)
    refused = roundkeeper("restore", first)
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
    earlier = Path(run(roundkeeper, "restore", first, "--replace")["earlier_data"])
    assert members_of(earlier.read_bytes()) == members_of(first.read_bytes())
    assert members_of(second.read_bytes()) == members_of(first.read_bytes())
    assert members_of(again.read_bytes()) == members_of(archive.read_bytes())


@pytest.mark.parametrize("shared", [False] if os.name == "nt" else [False, True])
def test_replacing_is_refused_while_a_server_holds_the_folder(settings, tmp_path, shared):
    settings.DATA_DIR = tmp_path
    with data_folder.held(tmp_path, "", shared=shared):
        refused = roundkeeper("restore", tmp_path / "any.zip", "--replace")
    assert refused.returncode == 2
    assert f"serving {tmp_path}. Stop it before `restore --replace`" in refused.stderr
    assert "any.zip" in roundkeeper("restore", tmp_path / "any.zip", "--replace").stderr


def test_its_archive_imports_where_there_is_no_database_yet_and_comes_out_the_same(from_a_laptop, tmp_path):
    (_, archive), again = from_a_laptop, tmp_path / "again.zip"
    elsewhere = Server(tmp_path / "elsewhere").command
    arrived = run(elsewhere, "import", archive)
    assert [seat["role"] for seat in arrived["seats"] if "/seat/" in seat["link"]] == ["gm", "player"]
    run(elsewhere, "export", arrived["name"], again)
    assert again.read_bytes() == archive.read_bytes()
