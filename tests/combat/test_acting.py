import re
from uuid import uuid4

import pytest
from django.test import Client

from combat.models import Resolution
from tabletop.campaigns.models import Role
from tests.load.markup import form_fields
from tests.support.pages import text_of


def quip(seat, actor, target, **more):
    return seat.post("combat:act", actor.pk, offer="quip", target=target.pk, **more)


@pytest.fixture
def stung(night, duel, load_dice):
    """The rival's quip has landed, and Ada's player is being asked about it."""
    night.player.post("combat:end_turn")
    load_dice(6, 5)
    quip(night.gm, duel.rival, duel.ada)
    return Resolution.objects.get()


def test_an_attack_is_resolved_and_explained(night, duel, load_dice):
    load_dice(6, 3)
    assert quip(night.player, duel.ada, duel.rival).status_code == 204
    assert night.sheet(duel.rival).blushes == 1
    assert "Ada → Rival · Quip Flustered 6 3 Quip 9 vs 7" in text_of(night.gm.get("combat:table"))
    assert "Ada → Rival · Quip Flustered 6 3 Quip 9 vs ?" in text_of(night.other.get("combat:table"))


def test_an_opened_npc_shows_its_numbers(night, duel, load_dice):
    night.gm.post("combat:adjust", duel.rival.pk, do="open", on="yes")
    load_dice(6, 3)
    quip(night.player, duel.ada, duel.rival)
    assert "9 vs 7" in text_of(night.other.get("combat:table"))


def test_a_card_names_the_option_that_changed_it(game_night):
    night = game_night(encore=True)
    quip(night.player, night.hero("Ada"), night.hero("Bo", night.other))
    assert "Option: Encore" in text_of(night.player.get("combat:table"))


def test_a_resent_attack_counts_once(night, duel, load_dice):
    load_dice(6, 6, 6, 6)
    sent = uuid4()
    assert [quip(night.player, duel.ada, duel.rival, command_id=sent).status_code for _ in range(2)] == [
        204,
        204,
    ]
    assert (night.sheet(duel.rival).blushes, Resolution.objects.count()) == (1, 0)


def test_nobody_acts_with_anothers_character(night, duel):
    seq = night.campaign.seq
    assert quip(night.other, duel.ada, duel.rival).status_code == 404
    assert quip(night.player, duel.rival, duel.ada).status_code == 404
    assert night.other.post("combat:end_turn").content == b"It is not your turn."
    assert night.campaign.seq == seq


def test_a_spectator_does_not_act_even_with_a_character(night, duel):
    night.update(night.player.member, role=Role.SPECTATOR)
    assert quip(night.player, duel.ada, duel.rival).status_code == 404


def test_a_missing_csrf_token_is_refused(night, duel):
    client = Client(enforce_csrf_checks=True)
    client.force_login(night.player.user)
    assert client.post(night.player.url("combat:end_turn")).status_code == 403


def test_only_the_gm_makes_rulings(night, duel):
    refused = quip(night.player, duel.ada, duel.rival, force="hit")
    assert (refused.status_code, refused.content) == (422, b"Only the GM can make a ruling.")
    quip(night.gm, duel.ada, duel.rival, force="hit")
    shown = text_of(night.player.get("combat:table"))
    assert "the GM rules a hit" in shown
    assert "The GM acts for Ada." in shown
    assert "Ruling" in shown


def test_two_clicks_on_end_turn_end_one_turn(night, duel):
    turn = dict(form_fields(night.gm.get("combat:bar").text, "act"))["turn"]
    night.player.post("combat:end_turn", turn=turn)
    assert night.gm.post("combat:end_turn", turn=turn).status_code == 422
    assert night.campaign.fight["turn"] == str(duel.rival.pk)


def test_a_question_is_put_to_its_player_while_others_see_who_is_waited_for(night, stung):
    assert "Have the last word?" in text_of(night.player.get("combat:prompts"))
    assert text_of(night.other.get("combat:prompts")) == "Waiting for Pat to answer a question."
    assert night.other.post("combat:answer", stung.pk, answer="no").status_code == 422


def test_the_answer_finishes_the_action_on_the_same_dice_and_one_card(night, duel, stung):
    assert night.sheet(duel.ada).blushes == 0
    night.player.post("combat:answer", stung.pk, answer="no")
    assert night.sheet(duel.ada).blushes == 1
    shown = text_of(night.player.get("combat:table"))
    assert shown.count("Rival → Ada") == 1
    assert "Flustered 6 5" in shown


def test_a_bad_answer_leaves_the_question_standing(night, stung):
    assert night.player.post("combat:answer", stung.pk, answer="perhaps").status_code == 422
    assert Resolution.objects.get() == stung


def test_a_waiting_action_reserves_its_participants(night, duel, stung):
    assert b"waiting for an answer" in quip(night.player, duel.ada, duel.rival).content
    assert b"waiting for an answer" in night.gm.post("combat:end_turn").content


def test_the_gm_answers_for_an_absent_player(night, stung):
    night.gm.post("combat:answer", stung.pk, answer="yes")
    assert "The GM answers for Ada." in text_of(night.player.get("combat:table"))


def test_cancelling_keeps_the_dice_and_frees_everyone(night, duel, stung):
    night.gm.post("combat:cancel", stung.pk)
    shown = text_of(night.player.get("combat:table"))
    assert "6 5" in shown
    assert "The GM cancels this." in shown
    assert night.gm.post("combat:end_turn").status_code == 204


def test_a_tape_that_no_longer_fits_is_marked_stale(night, duel, stung):
    night.update(duel.ada, sheet=duel.ada.sheet | {"poise": 20})
    night.player.post("combat:answer", stung.pk, answer="no")
    assert "Stale:" in text_of(night.player.get("combat:table"))
    assert (night.sheet(duel.ada).blushes, Resolution.objects.count()) == (0, 0)


def test_an_edit_made_during_a_question_is_kept(night, duel, stung):
    night.update(duel.ada, sheet=duel.ada.sheet | {"blushes": 1})
    night.player.post("combat:answer", stung.pk, answer="no")
    assert night.sheet(duel.ada).blushes == 2


def test_a_blind_roll_in_combat_shows_its_roller_nothing_and_a_bystander_less(night, duel, load_dice):
    load_dice(6, 3)
    quip(night.player, duel.ada, duel.rival, visibility="blind")
    for shown in (text_of(night.player.get("combat:log")), text_of(night.player.catch_up()["content"])):
        assert "Blind: only the GM sees the result" in shown
        assert "6 3" not in shown
    assert "Quip" not in text_of(night.other.get("combat:log"))
    assert "6 3 Quip 9 vs 7" in text_of(night.gm.get("combat:log"))


def test_the_gm_views_the_table_as_a_player_and_cannot_act_meanwhile(night, duel):
    night.update(duel.rival, hidden=True)
    night.gm.post("combat:view_as", member=night.player.member.pk)
    assert "Rival" not in text_of(night.gm.get("combat:table"))
    assert night.gm.post("combat:end_turn").status_code == 422
    night.gm.post("combat:view_as")
    assert "Rival" in text_of(night.gm.get("combat:table"))


def test_each_line_opens_its_rule(night):
    assert "Someone flustered twice storms off." in text_of(night.player.get("combat:rule", "blush"))


def test_the_log_is_paged_with_no_line_lost_or_repeated(night):
    for number in range(35):
        night.edit(lambda tx, number=number: tx.say(f"Line {number}.", audience="*"))
    for _visit in ("first", "remembered"):
        newest = night.player.get("combat:table")
        older = night.player.get("combat:log", seq=newest.context["older"])
        assert re.findall(r"Line (\d+)\.", older.text + newest.text) == list(map(str, range(35)))
        assert (newest.text.count("Line "), older.context["older"]) == (30, None)
