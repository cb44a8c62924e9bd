"""Limits count what a person typed, and what breaks one is told in plain words."""

import json
import re
from pathlib import Path

import pytest
from pydantic import ValidationError

from tabletop.chat import lines
from tabletop.handouts.forms import MAX_TEXT
from tabletop.rules.complaints import explain
from tabletop.systems.mutants.sheet.schema import Sheet
from tests.support.pages import text_of

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ({"hero_points": -1}, "Hero points must be 0 or more."),
        ({"earned_points": "many"}, "Earned power points must be a whole number."),
        ({"skills": [{}, {"bonus": 100}]}, "Skills › row 2 › Other bonus must be 99 or less."),
        ({"standing": {"saves": 1}}, "Spend a hero point on › A failed save must be ask, always or never."),
        ({"abilities": 3}, "Abilities must be a set of named values."),
        ({"shoe_size": 9}, "Shoe size is not a field that belongs there."),
    ],
)
def test_an_error_names_its_field_as_the_form_does(sheet, words):
    with pytest.raises(ValidationError) as caught:
        Sheet.model_validate(sheet)
    assert explain(caught.value, Sheet) == words


def test_no_source_file_reads_pydantics_own_message():
    sources = (
        path for package in ("tabletop", "combat", "equipment") for path in (ROOT / package).rglob("*.py")
    )
    assert [path.name for path in sources if re.search(r"""\[["']msg["']\]""", path.read_text())] == []


def test_an_award_that_would_leave_a_hero_below_zero_names_them(game_night):
    night = game_night("mutants")
    rich, poor = night.hero("Ada", hero_points=5), night.hero("Bo", hero_points=1)
    refused = night.gm.post("combat:awards", who=[rich.pk, poor.pk], award="hero_points", amount=-2)
    assert "That cannot be done to Bo: Hero points must be 0 or more." in refused.text
    assert night.sheet(rich).hero_points == 5


def typed(length):
    """Text of this length in a textarea, as a browser sends it."""
    return "a\r\n" * (length // 2 - 1) + "aa"


def test_a_line_break_counts_once_in_chat(night):
    assert night.player.post("chat:send", message=typed(lines.MAX_LENGTH)).status_code < 400
    refused = night.player.post("chat:send", message=typed(lines.MAX_LENGTH) + "a")
    assert f"Message can have at most {lines.MAX_LENGTH} characters." in refused.text


def test_a_line_break_counts_once_in_a_handout(night):
    night.gm.post("handouts:new", title="Long", text=typed(MAX_TEXT))
    assert len(night.campaign.handouts.get().text) == MAX_TEXT


def test_the_longest_notes_that_an_import_takes_can_be_edited(night):
    file = {"kind": "character", "format": 1, "game": "wits", "version": 1, "name": "Ada", "sheet": {}}
    night.player.post("archive:apply", text=json.dumps(file | {"notes": typed(100_000)}))
    ada, edited = night.campaign.characters.get(), "b" + typed(100_000)[1:]
    assert (
        night.player.post("characters:details", ada.pk, path="notes", value=edited).json()["result"]
        == "saved"
    )
    ada.refresh_from_db()
    assert (ada.notes[:3], len(ada.notes)) == ("b\na", 100_000)
    too_long = night.player.post("characters:details", ada.pk, path="notes", value=edited + "a").json()
    assert too_long["message"] == "Use at most 100,000 characters; this has 100,001."


def test_a_roster_cannot_bring_notes_too_long_to_edit(night):
    shown = text_of(night.gm.post("archive:preview", text=f"Name,Wit,Notes\nBore,1,{'a' * 100_001}"))
    assert "Row 2 (Bore): the notes are over 100,000 characters." in shown


def test_stored_notes_over_the_limit_block_no_edit_and_can_be_cut_down(night):
    hero = night.hero("Ada")
    night.update(hero, notes="a" * 150_000)
    assert night.player.get("characters:sheet", hero.pk).status_code == 200
    for path, value in (("name", "Bo"), ("notes", "b" * 120_000), ("notes", "c" * 120_001)):
        night.player.post("characters:details", hero.pk, path=path, value=value)
    hero.refresh_from_db()
    assert (hero.name, hero.notes[0], len(hero.notes)) == ("Bo", "b", 120_000)
