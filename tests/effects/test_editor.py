"""Writing a rule through the form."""

import re

import pytest

from tabletop.rules import Effect
from tests.effects.support import form_of, now, sword, total, written
from tests.support.pages import text_of

pytestmark = pytest.mark.usefixtures("remembered_routes", "remembered_sign_ins")

BURN = {"do": "damage", "what": "wounds", "amount": "rank * 2", "dice": "1d6"}
SAVE = {"lasts": "save", "check": "reflex", "difficulty": "rank + 10"}
FIT_THE_DROP_DOWNS = [
    {"change": "bright_light", "add": "20", "carrier": "item", "key": "Lost blade"},
    {"change": "attack", "add": "2", "when": "flanking"},
    {"change": "attack", "add": "-(rank // 2)", "at_least": "-1", "roll_twice": "worse", "public": True},
    {"change": "damage", "multiply": "0.5", "when": "not critical or self.wounds >= 3", "secret": True},
    {"change": "defense", "add": "-self.wounds", "covers": "tag", "tag": "undead", "situation": "Cover"},
    {
        "change": "defense",
        "at_most": "9",
        "carrier": "feat",
        "key": "Grit",
        "aura": 7.5,
        "reaches": "enemies",
    },
    {
        "change": "attack",
        "add": "1",
        "carrier": "item",
        "key": "Lost blade",
        "covers": "npcs",
        "text": "A\nB",
    },
    {
        "carrier": "condition",
        "key": "Burning",
        "trigger": "turn_start",
        "when": "self.is_burning and round > 1",
        "steps": [
            {
                "do": "check",
                "what": "reflex",
                "amount": "15",
                "branches": {"success": [{"do": "end_condition", "what": "Burning"}], "failure": [BURN]},
            },
            {"do": "say", "text": "Ouch"},
        ],
    },
    {
        "action": {
            "cost": "action",
            "targets": "many",
            "range": 30,
            "area": "cone",
            "size": 15,
            "uses": 2,
            "per": "night",
        },
        "steps": [
            {"do": "add_condition", "who": "other", "what": "prone", "duration": SAVE},
            {"do": "add_condition", "what": "Smug", "amount": "3", "duration": {"fades": True}},
            {
                "do": "add_condition",
                "what": "Slow",
                "duration": {"lasts": "rounds", "count": 2, "whose": "source"},
            },
            {"do": "ask", "what": "gm", "text": "Far?", "branches": {"yes": [{"do": "push", "amount": "5"}]}},
            {"do": "resource", "what": "luck", "amount": "-1"},
            {"do": "summon", "what": "Wolf"},
        ],
    },
    {"text": "No table talk."},
]
NEEDS_FORMULAS = {"change": "attack", "add": "max(1, rank)", "when": "round > 1 and (dim or dark)"}


def beside(response):
    return dict(re.findall(r'data-beside="([^"]*)">([^<]*)', response.text))


def preview(night, **effect):
    row = written(night.gm, **effect)
    return text_of(night.gm.post("effects:preview", **form_of(night.gm.get("effects:edit", row.pk))).text)


@pytest.mark.parametrize("effect", [*FIT_THE_DROP_DOWNS, NEEDS_FORMULAS])
def test_a_stored_rule_reopens_in_the_form_and_is_saved_as_it_was(night, effect):
    row = written(night.gm, **effect)
    form = form_of(night.gm.get("effects:edit", row.pk))
    uses_formulas = "when_typed" in form or any(values == ["="] for values in form.values())
    assert uses_formulas == (effect is NEEDS_FORMULAS)

    assert night.gm.post("effects:new", **form).status_code == 200
    assert night.campaign.written_rules.exclude(pk=row.pk).get().effect == row.effect


def test_the_blank_form_needs_only_a_name(night):
    form = form_of(night.gm.get("effects:new"))
    assert beside(night.gm.post("effects:new", **form)) == {"name": "Give the rule a name."}
    night.gm.post("effects:new", **form | {"name": "Keen"})
    assert total(night, night.ada, "attack") == 1


@pytest.mark.parametrize(
    ("typed", "control", "message"),
    [
        ({"when_typed": "on", "when": "self.wound > 0"}, "when", "Did you mean self.wounds?"),
        ({"when_typed": "on", "when": "round"}, "when", "where yes or no is needed"),
        ({"when_typed": "on", "when": "dim or " * 40 + "dark"}, "when", "200 characters at most"),
        ({"r1.amount.number": "two"}, "r1.amount.number", "Give a number."),
        ({"r1.amount.number": "5000"}, "r1.amount.number", "1,000 at most"),
        ({"r1.amount.source": "=", "r1.amount.formula": "dim"}, "r1.amount.formula", "a number is needed"),
        ({"r1.how": "better", "change": "damage"}, "r1.how", "No dice are rolled"),
        ({"changes": ["r1", "n1"], "n1.how": "subtract"}, "n1.how", "can do that once"),
        ({"clauses": "n1", "n1.fact": ""}, "n1.fact", "Pick what must be so"),
        ({"carrier": "condition", "key.condition": "+new"}, "key.condition.new", "Say which one"),
        ({"kind": "trigger", "r2.dice": "lots"}, "r2.dice", "plain dice"),
        ({"kind": "action", "action.range": "-5"}, "action.range", "more than 0"),
        ({"kind": "text"}, "text", "Write what the rule says."),
    ],
)
@pytest.mark.any_database
def test_a_problem_names_its_control_and_saves_nothing(night, typed, control, message):
    refused = night.gm.post("effects:new", **form_of(night.gm.get("effects:new")) | {"name": "Bad"} | typed)
    assert (refused.status_code, list(beside(refused))) == (422, [control])
    assert message in beside(refused)[control]
    assert not night.campaign.written_rules.exists()


def test_a_step_that_is_its_own_branch_is_read_once(night):
    loop = {"name": "Loop", "kind": "trigger", "r2.do": "check", "r2.on.success": "r2"}
    night.gm.post("effects:new", **form_of(night.gm.get("effects:new")) | loop)
    assert night.campaign.written_rules.get().effect["steps"] == [
        {"do": "check", "what": "reflex", "amount": "1"}
    ]


def test_the_preview_gives_the_sentence_and_the_odds_without_and_with_the_rule(night):
    # d20 against 11 misses on 1 to 10, and with +2 on 1 to 8.
    shown = preview(
        night, change="attack", add="2", when="flanking", situation="Dusk", carrier="feat", key="Grit"
    )
    assert "add 2 to attack when the character is flanking" in shown
    assert "Miss 50.00% 40.00%" in shown
    assert (
        "both have the feat, at rank 1; “Dusk” is ticked; it counts as true that the character is flanking"
        in shown
    )


def test_the_sample_leaves_a_critical_to_the_dice(night):
    # Ten faces deal 3, and one of them deals 3 more.
    assert "Mean damage 1.50 1.65" in preview(night, change="damage", multiply="2", when="critical and dark")


def test_the_sample_has_the_other_rules_but_a_players_has_no_secret_ones(night):
    written(night.gm, change="attack", add="4", secret=True)
    form = form_of(night.player.get("effects:new", carrier="character", key=night.ada.pk))
    assert "Miss 30.00% 25.00%" in text_of(night.gm.post("effects:preview", **form).text)
    assert "Miss 50.00% 45.00%" in text_of(night.player.post("effects:preview", **form).text)


def test_two_people_who_edit_different_parts_keep_both_changes(night):
    row = written(night.gm, change="attack", add="1")
    form = form_of(night.gm.get("effects:edit", row.pk))
    night.gm.post("effects:edit", row.pk, **form | {"name": "Keen"})
    night.gm.post("effects:switch", row.pk, on="no")
    night.gm.post("effects:edit", row.pk, **form | {"r1.amount.number": "3"})
    assert now(row).effect == {"name": "Keen", "active": False, "change": "attack", "add": "3"}


@pytest.mark.parametrize(
    ("choice", "expected"), [("over", [("Keen", "3")]), ("as_new", [("Keen", "2"), ("Rule", "3")])]
)
def test_two_people_who_edit_the_same_part_are_asked(night, choice, expected):
    row = written(night.gm, change="attack", add="1")
    form = form_of(night.gm.get("effects:edit", row.pk))
    night.gm.post("effects:edit", row.pk, **form | {"name": "Keen", "r1.amount.number": "2"})
    mine = form | {"r1.amount.number": "3"}
    asked = night.gm.post("effects:edit", row.pk, **mine)
    assert (asked.status_code, now(row).effect["add"]) == (409, "2")
    assert "Add 2 to attack." in asked.text

    answer = re.search(f'name="{choice}" value="(\\w+)"', asked.text)[1]
    night.gm.post("effects:edit", row.pk, **mine | {choice: answer})
    rows = night.campaign.written_rules.order_by("created")
    assert [(str(one), one.effect["add"]) for one in rows] == expected


def test_a_sheet_offers_an_effect_on_all_that_its_character_has(night):
    blade = sword(night, night.ada)
    sheet = night.player.get("characters:sheet", night.ada.pk, view="build").text
    links = dict(map(reversed, re.findall(r'href="([^"]*written/new/[^"]*)">On ([^<]*)', sheet)))
    assert list(links) == ["Ada", "Grit", "Sword"]
    for name, link in links.items():
        form = form_of(night.player.client.get(link.replace("&amp;", "&")))
        assert night.player.post("effects:new", **form | {"name": name}).status_code == 200
    ada, bonus = str(night.ada.pk), {"change": "attack", "add": "1"}
    assert [Effect(**row.effect) for row in night.campaign.written_rules.order_by("created")] == [
        Effect(name="Ada", carrier="character", key=ada, **bonus),
        Effect(name="Grit", carrier="feat", key="Grit", holder=ada, **bonus),
        Effect(name="Sword", carrier="item", key=str(blade.pk), **bonus),
    ]


@pytest.mark.parametrize(
    ("source", "selector", "expected"),
    [("shipped", "attack", {"add": "-2"}), ("ready", "damage", {"multiply": "2"})],
)
def test_the_games_own_and_ready_rules_can_be_copied(night, source, selector, expected):
    assert "subtract 2 from attack" in night.gm.get("effects:shipped").text
    night.gm.post("effects:new", **form_of(night.gm.get("effects:new", **{source: 0})))
    copy = night.campaign.written_rules.get().effect
    assert copy.items() >= ({"change": selector} | expected).items()
    assert "cites" not in copy


@pytest.mark.parametrize("game", ["mutants", "mass", "quantum"])
@pytest.mark.any_database
def test_every_ready_rule_previews_and_survives_the_form(game_night, game):
    night = game_night(game)
    assert night.gm.get("effects:shipped").status_code == 200
    for ready in {effect.name for effect in night.game.ready_rules}:
        night.gm.post("effects:adopt", name=ready)
    assert "no longer fits" not in night.gm.get("campaigns:rules").text
    assert night.campaign.written_rules.count() == len(night.game.ready_rules)
    for row in night.campaign.written_rules.all():
        form = form_of(night.gm.get("effects:edit", row.pk))
        assert "plain-words" in night.gm.post("effects:preview", **form).text, row
        night.gm.post("effects:edit", row.pk, **form)
        assert now(row).effect == row.effect


def test_the_rows_that_a_gm_adds_to_the_games_tables_can_be_named_by_rules(game_night):
    night = game_night("quantum", perks=[{"name": "Tide Born"}], conditions=[{"name": "Soaked"}])
    page = night.gm.get("effects:new").text
    assert 'value="Tide Born"' in page and 'value="other.is_soaked"' in page
    row = written(night.gm, change="attack", add="2", when="other.is_soaked")
    words = "Add 2 to attack rolls when the opponent has the condition Soaked."
    assert [one.rule.summary for one in night.world().effects.compiled] == [words]

    form = form_of(night.gm.get("effects:edit", row.pk))
    assert words in text_of(night.gm.post("effects:preview", **form).text)
    exported = night.gm.get("archive:effects").getvalue().decode()
    assert f"Unchanged {words}" in text_of(night.gm.post("archive:preview", text=exported).text)
