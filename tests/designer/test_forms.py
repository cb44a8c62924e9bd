"""Every form of the designer: what it can say, and what it does with anything else."""

import json

import pytest
from django.http import QueryDict

from tabletop.designer import patterns, things
from tabletop.designer.editor.table import ShortEditor
from tabletop.designer.present import TABS
from tabletop.designer.views.editor import EDITORS
from tests.designer.support import Form, removed, saved, words
from tests.guards.test_markup import MARK, leaves, raw_in, with_leaf

pytestmark = pytest.mark.usefixtures("remembered_routes", "remembered_sign_ins")


def a_cover(nights):
    """A few things that between them use every part of the format that these games do."""

    def parts(thing):
        for path, value in leaves(thing.own):
            steps = tuple(step for step in path if isinstance(step, str))
            if "values" not in steps:
                yield thing.kind.key, steps, steps[-1] in ("kind", "read", "do", "lasts") and value

    left = [
        ((night, thing), set(parts(thing)))
        for night in nights
        for kind in things.KINDS.values()
        for thing in things.listed(night.game.definition, kind)
    ]
    while left:
        thing, covered = max(left, key=lambda pair: len(pair[1]))
        left = [(other, rest) for other, used in left if (rest := used - covered)]
        yield thing


@pytest.mark.any_database
def test_the_forms_can_say_all_that_the_starters_do(game_night):
    for night, thing in a_cover([game_night("heist"), game_night("d20")]):
        sent = QueryDict(mutable=True)
        for name, values in Form(night.gm, thing.kind.key, at=thing.address).values.items():
            sent.setlist(name, values)
        editor = EDITORS.get(thing.kind.key, ShortEditor)(
            night.gm.viewer, thing.kind, thing.own, thing.address, thing.parent
        )
        draft, reader = editor.read(sent)
        assert reader.problems == [], thing.title
        assert (draft.mine, draft.details, draft.within) == (thing.own, "", "")


@pytest.mark.any_database
def test_each_pattern_is_a_sound_roll_with_the_odds_that_its_dice_give(game_night):
    gm = game_night("own").gm
    for read in patterns.PATTERNS:
        assert "In plain words" in Form(gm, "roll", pattern=read, attack="").preview({}).text
    saved(gm, "field", {"label": "Might", "default.number": "3"})
    saved(gm, "field", {"label": "Health", "kind": "meter"})
    # 7 or more on a d20; 1 − (4/6)³; one six of three, 3 × 5² / 6³; 3 or less on a d20.
    chances = {"total": "70.00%", "successes": "70.37%", "highest": "34.72%", "under": "15.00%"}
    for read, chance in chances.items():
        assert f"Success {chance}" in words(Form(gm, "roll", pattern=read).preview({}))
        shown = words(Form(gm, "roll", pattern=read, attack="").preview({"label": "Strike"}))
        assert f"Hit {chance}" in shown and "Sample hero → Sample foe · Strike" in shown


def test_a_rule_is_previewed_with_and_without_and_a_roll_can_be_opposed(game_night):
    gm = game_night("d20").gm
    # +4 against 12 misses on 7 faces of 20, and twice over on 49 of 400.
    assert "Miss 35.00% 12.25%" in words(Form(gm, "rule", at="Advantage").preview({}))
    shown = words(Form(gm, "roll", at="unarmed").preview({"opposed": "1d4", "reroll": "Try again"}))
    assert "against an opposing roll of 1d4 + " in shown and "A failure can be rolled again." in shown


def test_a_problem_is_named_beside_its_control_and_nothing_is_saved(game_night):
    night = game_night("heist")
    forms = {part: Form(night.gm, part) for part in ("field", "roll", "turns")}
    for part, typed, control, message in [
        ("field", {"label": ""}, "label", "Give it a name."),
        ("field", {"label": "brawl"}, "label", "There is already the field Brawl."),
        ("field", {"label": "A", "kind": "derived", "formula": "Brwl"}, "formula", "Nothing here is called"),
        (
            "field",
            {"label": "A", "kind": "derived", "formula": "Brawl > 1"},
            "formula",
            "Brawl &gt; 1 is yes",
        ),
        (
            "field",
            {"label": "A", "kind": "derived", "formula": "2 +"},
            "formula",
            "That is not a formula. Join",
        ),
        ("field", {"label": "A", "default.number": "1.5"}, "default.number", "Enter a whole number."),
        ("field", {"label": "A", "least": "3", "most.number": "2"}, "least", "The least cannot"),
        ("roll", {"label": "A", "dice": "d"}, "dice", "Write dice"),
        ("turns", {"ordered": "on", "dice": "many"}, "dice", "Write dice"),
    ]:
        response = forms[part].save(typed)
        assert response.status_code == 422
        assert f'data-beside="{control}">{message}' in response.text
    assert night.campaign.definition is None


@pytest.mark.any_database
def test_no_bad_value_in_any_control_is_a_crash(game_night):
    gm = game_night("heist").gm
    for part, at in [
        ("roll", "luck"),
        ("field", "stress"),
        ("quick", "dice"),
        ("npc", "Inspector"),
        ("rule", "Hurt"),
    ]:
        form = Form(gm, part, at=at)
        for n, name in enumerate(form.values):
            bad = ["a\0b", "x" * 5000, "9" * 30, "", json.dumps({"label": "A", "key": "a", "within": 1})][
                n % 5
            ]
            if n % (15 if name.startswith("r") else 2) == 0:  # Each preview plays the game, so not all.
                assert form.preview({name: bad}).status_code in (200, 422), name


@pytest.mark.any_database
def test_markup_in_a_games_words_stays_text(game_night):
    night = game_night("heist")
    game = night.game.definition
    for path, value in list(leaves(game)):
        if path[-1] in ("label", "name", "text", "help", "unit", "notes", "group") and "values" not in path:
            game = with_leaf(game, path, value + MARK)
    night.edit(lambda tx: tx.update(tx.campaign, definition=game))
    night.gm.post("designer:arrange", "roll", at="fight", how="up")
    pages = [night.gm.get("designer:page", tab=tab) for tab in TABS]
    pages += [
        night.gm.get("designer:remove", "field", at="harm"),
        night.gm.post("designer:replace", starter="own"),
    ]
    for part, at in [("roll", "fight"), ("field", "brawl"), ("rule", f"Hurt{MARK}"), ("health", "")]:
        form = Form(night.gm, part, at=at)
        pages += [form.page, form.preview({})]
    for page in pages:
        assert "&lt;script&gt;x" in page.text and raw_in(page.text) == []


def test_a_chase_is_set_up_with_its_odds_in_view_and_outlives_its_check(game_night):
    night = game_night("heist")
    form, typed = Form(night.gm, "chase"), {"on_foot": "action_tinker", "step": "2", "escape": "4"}
    # Three dice in Tinker all show under 4 one time in eight, and one die half the time.
    assert "Push hard 87.50% Take a shortcut 50.00%" in words(form.preview(typed))
    assert form.save({"escape": "1"}).status_code == 422
    sides = {f"side-{night.hero('Ada').pk}": "flees", f"side-{night.npc('Guard').pk}": "pursues"}
    night.gm.post("combat:chase", **sides)
    before = night.campaign.seq
    assert "HX-Redirect" in form.save(typed)
    assert "away at 4" in night.player.catch_up(before)["content"]
    assert "Chase › On foot" in removed(night.gm, "field", "tinker")
    assert night.campaign.ruleset.definition["chase"] == {"step": 2, "escape": 4}
