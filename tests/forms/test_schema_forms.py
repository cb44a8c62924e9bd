from enum import StrEnum
from typing import Annotated, Literal

import pytest
from django.test import RequestFactory
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import Field, model_validator

from tabletop.forms import Conflict, Edit, Invalid, LiveForm, SchemaForm, tree
from tabletop.rules import Schema


class Size(StrEnum):
    SMALL = "small"
    VERY_BIG = "very_big"


class Power(Schema):
    name: str = Field("", max_length=40)
    rank: int = Field(1, ge=1, le=20)
    alternates: tuple["Power", ...] = ()


class Purse(Schema):
    coins: int = 0


class Hero(Schema):
    might: int = Field(2, title="Raw might", ge=0, le=5)
    height: float = 1.5
    brave: bool = False
    size: Size = Size.SMALL
    again: Literal[8, 9, 10] = Field(10, json_schema_extra={"labels": {"9": "Nine-again"}})
    luck: int | None = None
    senses: tuple[Literal["sight", "smell"], ...] = ()
    titles: tuple[str, ...] = ()
    powers: tuple[Power, ...] = ()
    ranks: dict[str, Annotated[int, Field(ge=0, le=10)]] = {}
    purse: Purse | None = None

    @model_validator(mode="after")
    def giants_are_mighty(self):
        if self.size is Size.VERY_BIG and not self.might:
            raise ValueError("A giant needs some might.")
        return self


THREE_POWERS = Hero(powers=tuple(Power(name=name) for name in ("Blast", "Flight", "Snare")))


def edited(path, *typed, start=None, **more):
    return Edit(path, typed, **more).apply(Hero, start or Hero())


@pytest.mark.parametrize(
    ("path", "typed", "stored", "summary"),
    [
        ("might", ["4"], 4, "Raw might: 2 → 4"),
        ("height", ["2"], 2.0, "Height: 1.5 → 2"),
        ("brave", ["on"], True, "Brave: No → Yes"),
        ("size", ["very_big"], "very_big", "Size: Small → Very big"),
        ("again", ["9"], 9, "Again: 10 → Nine-again"),
        ("luck", ["−3"], -3, "Luck: nothing → -3"),
        ("luck", [""], None, ""),
        ("senses", ["sight", "smell"], ["sight", "smell"], "Senses: nothing → Sight, Smell"),
    ],
)
def test_each_kind_of_field_is_read_and_summed_up_in_words(path, typed, stored, summary):
    applied = edited(path, *typed)
    assert (applied.data[path], applied.summary) == (stored, summary)


@pytest.mark.parametrize(
    ("path", "typed", "message"),
    [
        ("might", "6", "Enter 5 or less."),
        ("might", "two", "Enter a whole number."),
        ("luck", "9" * 30, "within 1,000,000,000"),
        ("height", "nan", "within 1,000,000,000"),
        ("size", "huge", "not one of the choices"),
        ("ranks.swords", "11", "Enter 10 or less."),
        ("ranks.a%00b", "1", "null character"),
        ("ranks." + "x" * 201, "1", "at most 200"),
        ("powers", "[]", "cannot be typed"),
        ("model_config", "1", "no such field"),
        ("powers.-1.name", "x", "no such field"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(path, typed, message):
    with pytest.raises(Invalid, match=message):
        edited(path, typed)


def test_a_schemas_own_complaint_is_passed_on():
    with pytest.raises(Invalid, match=r"^A giant needs some might\.$"):
        edited("might", "0", start=Hero(size="very_big"))


def test_the_later_writer_meets_a_conflict_unless_they_agree():
    with pytest.raises(Conflict, match="changed this to “5”"):
        edited("might", "3", old="2", start=Hero(might=5))
    assert edited("might", "5", old="2", start=Hero(might=5)).summary == ""


def test_rows_are_added_and_removed_at_any_depth():
    data = edited("powers.1.alternates", '{"name": "Glide"}', operation="add", start=THREE_POWERS).data
    assert data["powers"][1]["alternates"] == [{"name": "Glide", "rank": 1, "alternates": []}]
    applied = edited("powers.0", operation="remove", start=data)
    assert [power["name"] for power in applied.data["powers"]] == ["Flight", "Snare"]
    assert applied.summary == "Powers: removed Blast"


def test_an_edit_never_lands_on_the_row_that_slid_into_its_place():
    [(length, name)] = tree(Hero, THREE_POWERS).at("powers.1.rank").landmarks
    seen = {"old": "1", "landmarks": f"{length}:{name}"}
    without_first = edited("powers.0", operation="remove", start=THREE_POWERS).data
    without_last = edited("powers.2", operation="remove", start=THREE_POWERS).data
    with pytest.raises(Invalid, match="removed a row"):
        edited("powers.1.rank", "9", start=without_first, **seen)
    assert edited("powers.1.rank", "9", start=without_last, **seen).data["powers"][1]["rank"] == 9


def test_a_row_changed_since_it_was_drawn_is_not_removed():
    seen = tree(Hero, THREE_POWERS).at("powers.0").stamp
    changed = edited("powers.0.rank", "9", start=THREE_POWERS).data
    with pytest.raises(Invalid, match="it was kept"):
        edited("powers.0", operation="remove", old=seen, start=changed)


def test_a_table_key_may_hold_dots():
    data = edited("ranks", "Cal. 50%", operation="add").data
    [row] = tree(Hero, data).at("ranks").children
    assert edited(row.path, "3", start=data).data["ranks"] == {"Cal. 50%": 3}
    with pytest.raises(Invalid, match="already a row"):
        edited("ranks", "Cal. 50%", operation="add", start=data)


def test_an_optional_schema_comes_and_goes():
    data = edited("purse", operation="add").data
    assert data["purse"] == {"coins": 0}
    assert edited("purse", operation="remove", start=data).data["purse"] is None


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from([*Hero.model_fields, "0", "7", "name", "²", ""]), max_size=3),
    st.lists(st.text(max_size=6) | st.sampled_from(["3", "[1]", '{"rank": 3}', "null"]), max_size=2),
    st.sampled_from(["set", "add", "remove", "other"]),
)
def test_any_edit_gives_a_valid_document_or_a_refusal(steps, typed, operation):
    try:
        applied = edited(".".join(steps), *typed, operation=operation, start=THREE_POWERS)
    except Invalid:
        return
    assert Hero.model_validate(applied.data).model_dump(mode="json") == applied.data


def test_a_form_shows_words_and_escapes_what_people_typed():
    html = str(LiveForm(Hero, Hero(titles=('"><b>Sir',)), url="/save"))
    assert "Raw might" in html and "Nine-again" in html and "Very big" in html
    assert "<b>" not in html


def test_a_read_only_form_has_no_controls():
    html = str(LiveForm(Hero, THREE_POWERS, url="/save", editable=False))
    assert "Flight" in html
    assert "<input" not in html and "<button" not in html


def test_a_complex_row_is_fetched_when_it_is_opened():
    form = LiveForm(Hero, THREE_POWERS, url="/save")
    assert 'data-path="powers.1.rank"' not in str(form)
    opened = form.opened_row(RequestFactory().get("/save", {"path": "powers.1"}))
    assert 'data-path="powers.1.rank"' in opened.text


def test_a_whole_form_gives_an_instance_and_blank_numbers_keep_their_start():
    form = SchemaForm(
        Hero, {"might": "", "brave": "on", "again": "8", "senses": ["smell"]}, start=THREE_POWERS
    )
    assert form.is_valid()
    assert form.value == Hero(brave=True, again=8, senses=("smell",), powers=THREE_POWERS.powers)


def test_a_whole_form_puts_each_error_beside_its_field():
    form = SchemaForm(Hero, {"might": "9", "luck": "lots"})
    assert form.errors == {"might": ["Enter 5 or less."], "luck": ["Enter a whole number."]}
