"""Stored data outlives the code that wrote it. `python -m tests.archive.save` writes these files."""

import json
from pathlib import Path

import pytest
from django.test import Client
from django.urls import reverse

from combat.actions import turns
from tabletop.accounts.models import User
from tabletop.archive.bundles import container, rows
from tabletop.campaigns import access
from tabletop.journal import undo
from tabletop.rules.fight import Fight
from tests.archive import schemas
from tests.archive.support import imported

SAVED = Path(__file__).parent / "saved"


@pytest.mark.parametrize("file", sorted(SAVED.glob("*.zip")), ids=lambda file: file.stem)
@pytest.mark.slow
def test_every_saved_archive_still_opens_and_plays(db, file):
    user, client = User.objects.create(username="gm"), Client()
    client.force_login(user)
    campaign = imported(file.read_bytes(), user)
    pages = [reverse("combat:table", args=[campaign.pk]), reverse("archive:log", args=[campaign.pk, "html"])]
    pages += [reverse("characters:sheet", args=[campaign.pk, each.pk]) for each in campaign.characters.all()]
    assert {client.get(page).status_code for page in pages} == {200}
    fight = campaign.fight
    turns.end_turn(access.seat(campaign.pk, user.pk), None)
    assert access.seat(campaign.pk, user.pk).campaign.fight != fight
    undo.undo(access.seat(campaign.pk, user.pk), None)
    assert Fight(**access.seat(campaign.pk, user.pk).campaign.fight) == Fight(**fight)


def test_every_format_has_saved_archives_and_an_upgrade():
    assert len(rows.UPGRADES) == container.FORMAT - 1
    for version in range(1, container.FORMAT + 1):
        assert all((SAVED / f"format-{version}-{game}.zip").exists() for game in schemas.GAMES)


@pytest.mark.parametrize("part", ["host", *schemas.GAMES])
def test_no_stored_field_changes_without_an_upgrade(part):
    saved, now = json.loads((SAVED / "schemas.json").read_text())[part], schemas.describe()[part]
    assert saved["version"] == now["version"], "The version went up: run python -m tests.archive.save"
    assert schemas.breaks(saved["fields"], now["fields"]) == [], "Add an upgrade: see docs/formats.md"


@pytest.mark.parametrize(
    ("change", "broken"),
    [
        ({"sheet.wit": None}, True),
        ({"sheet.wit": {"type": ["string"]}}, True),
        ({"sheet.wit": {"maximum": 5}}, True),
        ({"sheet.mood": {"enum": ["calm"]}}, True),
        ({"sheet.charm": {"type": ["integer"], "required": True}}, True),
        ({"sheet.charm": {"type": ["integer"], "required": False}}, False),
        ({"sheet.wit": {"maximum": 20}}, False),
    ],
)
def test_the_guard_tells_a_breaking_change_from_a_harmless_one(change, broken):
    saved = {
        "sheet.wit": {"type": ["integer"], "required": False, "maximum": 10},
        "sheet.mood": {"type": ["string"], "required": False, "enum": ["calm", "cross"]},
    }
    now = {path: saved.get(path, {}) | facts for path, facts in (saved | change).items() if facts}
    assert bool(schemas.breaks(saved, now)) == broken
