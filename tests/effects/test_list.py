"""Switching, deleting, approving and reading written rules."""

import pytest

from equipment.models import CatalogueEntry
from tabletop.campaigns.models import WrittenRule
from tabletop.effects import actions
from tabletop.effects.consequences import MOST_WAITING
from tabletop.rules import Refusal
from tabletop.rules.effects import limits
from tests.effects.support import form_of, now, sword, total, written
from tests.support.pages import text_of

KEEN = {"change": "attack", "add": "2"}


def approve(night, row):
    return night.gm.post("effects:approve", row.pk, seen=actions.stamp(now(row).load()))


def reads(seat, row):
    opens = seat.client.get(f"/c/{row.campaign_id}/rule/house.{row.pk.hex}/").status_code == 200
    assert opens == (row.pk.hex in seat.get("campaigns:rules").text)
    return opens


def test_a_rule_is_switched_off_deleted_and_restored_and_its_link_still_opens(night):
    row = written(night.gm, "Keen", **KEEN)
    for route, data, attack, mark in (
        ("switch", {"on": "no"}, 0, "Switched off"),
        ("switch", {"on": "yes"}, 2, "House rule"),
        ("delete", {}, 0, "Deleted"),
        ("restore", {}, 2, "House rule"),
    ):
        night.gm.post(f"effects:{route}", row.pk, **data)
        assert total(night, night.ada, "attack") == attack
        assert f"Keen {mark} Add 2 to attack." in text_of(night.player.get("effects:rule", row.pk.hex).text)


def test_the_history_takes_back_an_edit_and_then_the_rule_itself(night):
    row = written(night.gm, "Keen", **KEEN)
    made = night.campaign.seq
    night.gm.post(
        "effects:edit", row.pk, **form_of(night.gm.get("effects:edit", row.pk)) | {"r1.amount.number": 5}
    )
    history = night.gm.get("campaigns:history").text
    assert "Keen › Add: 2 → 5" in history
    assert f"take-back-{made}" in history

    night.gm.post("combat:undo", seq=made + 1)
    assert total(night, night.ada, "attack") == 2
    night.gm.post("combat:undo", seq=made)
    assert total(night, night.ada, "attack") == 0
    assert "Keen Deleted" in text_of(night.player.get("effects:rule", row.pk.hex).text)


def test_a_ready_rule_is_switched_on_once_with_all_its_parts(night):
    for _ in range(2):
        night.gm.post("effects:adopt", name="Dazed")
    first, second = night.campaign.written_rules.order_by("created")
    assert (first.effect["change"], second.effect["change"]) == ("attack", "defense")
    assert "Switch on Dazed" not in night.gm.get("campaigns:rules").text

    night.gm.post("effects:switch", first.pk, on="no")
    assert "Switch on Dazed" in night.gm.get("campaigns:rules").text
    night.gm.post("effects:adopt", name="Dazed")
    assert [row.load().active for row in night.campaign.written_rules.all()] == [True, True]


def test_a_players_effect_works_once_approved_and_an_edit_needs_approval_again(night):
    row = written(night.player, "Keen", carrier="character", key=str(night.ada.pk), **KEEN)
    assert "waits for the GM" in night.gm.catch_up()["content"]
    assert "Keen" not in night.other.catch_up().get("content", "")
    assert (total(night, night.ada, "attack"), reads(night.other, row)) == (0, False)

    approve(night, row)
    assert (total(night, night.ada, "attack"), reads(night.other, row)) == (2, True)

    form = form_of(night.player.get("effects:edit", row.pk))
    night.player.post("effects:edit", row.pk, **form)
    assert total(night, night.ada, "attack") == 2
    night.player.post("effects:edit", row.pk, **form | {"r1.amount.number": 20})
    assert (total(night, night.ada, "attack"), reads(night.other, row)) == (0, False)


def test_the_gm_approves_only_the_words_that_they_read(night):
    row = written(night.player, carrier="character", key=str(night.ada.pk), **KEEN)
    form = form_of(night.player.get("effects:edit", row.pk))
    night.player.post("effects:edit", row.pk, **form | {"r1.amount.number": 20})
    assert night.gm.post("effects:approve", row.pk, seen=actions.stamp(row.load())).status_code == 422
    assert not now(row).approved


def test_a_player_who_restores_a_deleted_effect_needs_approval_again(night):
    row = written(night.player, carrier="character", key=str(night.ada.pk), **KEEN)
    approve(night, row)
    night.gm.post("effects:delete", row.pk)
    night.player.post("effects:restore", row.pk)
    assert (now(row).archived, total(night, night.ada, "attack")) == (False, 0)


def test_a_player_writes_only_on_their_own_and_cannot_touch_the_gms(night):
    ada, bo = str(night.ada.pk), str(night.bo.pk)
    for scope in (
        {},
        {"carrier": "feat", "key": "Grit"},
        {"carrier": "item", "key": "Sword"},
        {"carrier": "character", "key": bo},
        {"carrier": "character", "key": bo, "holder": ada},
        {"carrier": "item", "key": str(sword(night, night.bo).pk)},
        {"carrier": "character", "key": ada, "secret": True},
    ):
        with pytest.raises(Refusal):
            written(night.player, **KEEN, **scope)
    wound = written(night.gm, carrier="character", key=ada, change="attack", add="-2")
    assert night.player.post("effects:delete", wound.pk).status_code == 422


def test_a_rule_is_no_more_public_than_what_it_is_written_on(night):
    ogre = night.npc("Ogre")
    night.start_fight(night.ada, ogre)
    night.edit(lambda tx: tx.create(CatalogueEntry(name="Relic", data={}, hidden=True)))
    closed = [
        written(night.gm, carrier="character", key=str(ogre.pk), **KEEN),
        written(night.gm, holder=str(ogre.pk), **KEEN),
        written(night.gm, carrier="item", key=str(sword(night, ogre).pk), **KEEN),
        written(night.gm, carrier="item", key="sword", **KEEN),
    ]
    secret = [written(night.gm, secret=True, **KEEN), written(night.gm, carrier="item", key="Relic", **KEEN)]
    assert not any(reads(night.player, row) for row in closed + secret)
    night.update(ogre, open=True)
    assert [reads(night.player, row) for row in closed + secret] == [True] * 4 + [False] * 2
    assert all(reads(night.gm, row) for row in closed + secret)


def test_no_list_or_hint_of_a_players_names_a_secret_condition(night):
    written(night.gm, carrier="condition", key="Doomed", secret=True, **KEEN)
    page = night.player.get("effects:new", key=night.ada.pk)
    hint = night.player.post(
        "effects:preview", **form_of(page) | {"when_typed": "on", "when": "self.is_doome"}
    )
    assert "There is no fact called" in hint.text
    assert "doomed" not in (page.text + hint.text).lower()


def test_a_rule_that_no_longer_fits_is_marked_with_its_reason(night):
    condition = written(night.gm, carrier="condition", key="Wet", text="Dripping.")
    row = written(night.gm, **KEEN, when="self.is_wet")
    night.gm.post("effects:delete", condition.pk)
    assert "does nothing. There is no fact called self.is_wet." in night.gm.get("campaigns:rules").text
    assert form_of(night.gm.get("effects:edit", row.pk))["when"] == ["self.is_wet"]


def test_a_tag_brings_a_character_under_a_rule_and_onto_their_sheet(night):
    written(night.gm, "Grave chill", covers="tag", tag="Undead", **KEEN)
    for data, attack in (({"tag": " undead "}, 2), ({"remove": "undead"}, 0)):
        night.gm.post("effects:tag", night.ada.pk, **data)
        assert (total(night, night.ada, "attack"), total(night, night.bo, "attack")) == (attack, 0)
        assert ("Grave chill" in night.player.get("characters:sheet", night.ada.pk).text) == bool(attack)


def test_a_campaign_holds_only_so_many_rules_however_they_come(night):
    deleted = written(night.gm, **KEEN)
    night.gm.post("effects:delete", deleted.pk)
    deletion = night.campaign.seq
    WrittenRule.objects.bulk_create(
        WrittenRule(campaign_id=night.id, effect={"name": "Talk"}) for _ in range(limits.EFFECTS)
    )
    for refused in (
        night.gm.post("effects:adopt", name="Brutal"),
        night.gm.post("effects:restore", deleted.pk),
        night.gm.post("combat:undo", seq=deletion),
    ):
        assert "200 written rules at most" in refused.text


def test_only_so_many_of_a_players_effects_can_wait(night):
    waiting = {
        "campaign_id": night.id,
        "effect": {"name": "Talk"},
        "author": night.player.member,
        "approved": False,
    }
    WrittenRule.objects.bulk_create(WrittenRule(**waiting) for _ in range(MOST_WAITING))
    with pytest.raises(Refusal, match="can wait for the GM"):
        written(night.player, carrier="character", key=str(night.ada.pk), **KEEN)


def test_players_hear_nothing_of_a_secret_rule_or_a_tag_even_when_it_is_taken_back(night):
    row = written(night.gm, "Doom", secret=True, **KEEN)
    night.gm.post("effects:switch", row.pk, on="no")
    night.gm.post("effects:tag", night.ada.pk, tag="doomed")
    for seq in range(night.campaign.seq, night.campaign.seq - 3, -1):
        assert night.gm.post("combat:undo", seq=seq).status_code < 400
    heard = str(night.player.catch_up()) + night.player.get("characters:history", night.ada.pk).text
    assert "Doom" in str(night.gm.catch_up())
    assert "doom" not in heard.lower()
