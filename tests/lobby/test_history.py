"""The GM's History page, and what can be had back from it."""

import re

import pytest

from tests.support.pages import text_of


@pytest.fixture
def night(game_night):
    return game_night("quantum")


def edit(night, path, value=None, **more):
    sent = {} if value is None else {"value": value}
    assert night.gm.post("campaigns:edit_rule", path=path, **sent, **more).json()["result"] == "saved"
    return night.campaign.seq


def write_modification(night, name):
    place = len(night.campaign.load_variants().modifications)
    edit(night, "modifications", operation="add")
    edit(night, f"modifications.{place}.name", name)
    return place


def press(night, button, seq, of="rules"):
    page = night.gm.get("campaigns:history", of=of).text
    url, sent = re.search(rf'id="{button}-{seq}"[^>]*hx-post="(.*?)" hx-vals=\'{{"seq": (\d+)', page).groups()
    return night.gm.client.post(url, {"seq": sent})


def history(night, of="rules"):
    return text_of(night.gm.get("campaigns:history", of=of))


def test_reset_asks_before_erasing_a_table_and_can_be_taken_back(night):
    write_modification(night, "Bayonet lug")
    edit(night, "rank_step", "2")
    written = night.campaign.variants
    (question,) = re.findall(r'hx-confirm="([^"]*)"', night.gm.get("campaigns:assumed").text)
    assert question.startswith("Reset Modifications?")
    assert "added Bayonet lug" in question
    night.gm.post("campaigns:reset_rule", key="modifications")
    assert "Modifications: removed Bayonet lug" in history(night)
    press(night, "take-back", night.campaign.seq)
    assert night.campaign.variants == written


def test_an_edit_to_a_table_is_taken_back_without_the_later_ones(night):
    shipped = night.campaign.load_variants().modifications
    first = edit(night, "modifications.0.reach", "7")
    edit(night, "modifications.0.summary", "Mine")
    removal = edit(night, "modifications.1", operation="remove")
    write_modification(night, "Bayonet lug")
    assert [press(night, "take-back", seq).status_code for seq in (first, removal)] == [204, 204]
    *rows, last = night.campaign.load_variants().modifications
    assert rows == [shipped[0].model_copy(update={"summary": "Mine"}), *shipped[1:]]
    assert last.name == "Bayonet lug"


def test_two_edits_to_one_value_of_a_table_are_put_to_the_gm_in_words(night):
    first = edit(night, "modifications.0.reach", "7")
    edit(night, "modifications.0.reach", "8")
    asked = press(night, "take-back", first)
    assert asked.status_code == 409
    assert re.search("which also undoes Modifications › .* › Reach: 7 → 8", text_of(asked))


def test_a_confirmation_is_listed_and_taken_back(night):
    night.gm.post("campaigns:confirm_assumed", key="rank_step")
    assert ": confirmed" in history(night)
    press(night, "take-back", night.campaign.seq)
    assert night.campaign.confirmed == {}


def test_what_was_taken_back_can_be_put_back_after_play_has_moved_on(night):
    seq = edit(night, "rank_step", "2")
    press(night, "take-back", seq)
    night.gm.post("combat:new_chapter", chapter="night")
    assert night.campaign.variants == {}
    press(night, "put-back", seq)
    assert night.campaign.variants == {"rank_step": 2}


def test_a_catalogue_edit_is_listed_and_taken_back(game_night):
    night = game_night()
    night.hero("Ada")
    fan = night.campaign.catalogue.get()
    night.gm.post("equipment:entry", fan.pk, path="data.flair", value=3)
    assert "Lace fan › Flair: 1 → 3" in history(night, "catalogue")
    assert "Lace fan" not in history(night, "rules")
    press(night, "take-back", night.campaign.seq, "catalogue")
    assert night.campaign.catalogue.get().data == {"flair": 1}


def test_a_handouts_overwritten_text_can_be_had_back(night):
    night.gm.post("handouts:new", title="Letter", text="An hour's work")
    letter, made = night.campaign.handouts.get(), night.campaign.seq
    night.gm.post("handouts:edit", letter.pk, title="Letter", text="Oops", revision=letter.revision)
    assert f"take-back-{made}" not in night.gm.get("campaigns:history", of="edits").text
    press(night, "take-back", night.campaign.seq, "edits")
    assert night.campaign.handouts.get().text == "An hour's work"
