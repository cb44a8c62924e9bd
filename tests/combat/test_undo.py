import pytest

from equipment.models import Item
from tabletop.journal import reversal, undo
from tests.guards.test_journal_is_complete import rows_of
from tests.support.pages import text_of


def test_an_ended_effect_returns_and_then_ends_once(night, duel):
    ada = str(duel.ada.pk)
    night.gm.post("combat:conditions", ada, kind="Tongue-tied", ends="turn_start", anchor=duel.rival.pk)
    night.gm.post("combat:end_turn")
    assert not night.world().conditions(ada)
    night.gm.post("combat:undo")
    assert (night.world().has(ada, "Tongue-tied"), night.campaign.fight["turn"]) == (True, ada)
    night.gm.post("combat:end_turn")
    assert not night.world().conditions(ada)
    assert night.campaign.entries.filter(undone=False, summary="End turn: Ada", step="play").count() == 1


def test_a_double_click_undoes_one_step(night, duel):
    for _ in range(2):
        night.gm.post("combat:end_turn")
    seq = night.campaign.seq
    for _ in range(2):
        assert night.gm.post("combat:undo", seq=seq).status_code == 204
    assert night.campaign.fight["turn"] == str(duel.rival.pk)


def test_a_deleted_combatant_returns_whole_and_in_its_place(night):
    first, second, third = (night.npc(name, blushes=1) for name in ("First", "Second", "Third"))
    night.edit(lambda tx: tx.create(Item(character=second, name="Fan", data={"flair": 1}, slot="equipped")))
    night.start_fight(first, second, third)
    night.gm.post("combat:end_turn")
    before = night.world()
    night.gm.post("characters:delete", second.pk)
    assert night.world().fight.order == (str(first.pk), str(third.pk))
    night.gm.post("combat:undo")
    assert (night.world().fight, night.world().actors) == (before.fight, before.actors)


def test_an_undone_card_is_struck_out_for_everyone(night, duel):
    night.player.post("combat:act", duel.ada.pk, offer="quip", target=duel.rival.pk)
    seq = night.campaign.seq
    night.gm.post("combat:undo")
    assert "Undone" in night.other.catch_up(seq)["content"]
    night.gm.post("combat:redo")
    assert "Undone" not in text_of(night.other.get("combat:log"))


def test_a_conflict_is_shown_in_words(night, duel, load_dice):
    load_dice(6, 6)
    night.player.post("combat:act", duel.ada.pk, offer="quip", target=duel.rival.pk)
    night.update(duel.rival, sheet=duel.rival.sheet | {"blushes": 2})
    asked = night.gm.post("combat:undo")
    assert asked.status_code == 409
    assert "Rival: Blushes The step changed it from 0 to 1. Keep it as it is now: 2" in text_of(asked)


def test_players_cannot_undo(night, duel):
    assert night.player.post("combat:undo").status_code == 404


def answer(night, reply):
    assert (
        night.gm.post("combat:answer", night.campaign.resolutions.get().pk, answer=reply).status_code == 204
    )


@pytest.fixture
def stung(night, duel, load_dice):
    """Out of turn, which the GM allows, Rival lands a quip. Ada is being asked whether to retort."""
    duel.before = rows_of(night.campaign)
    load_dice(6, 6)
    night.gm.post("combat:act", duel.rival.pk, offer="quip", target=duel.ada.pk)
    answer(night, "yes")
    return duel


def test_one_undo_takes_back_an_action_with_its_answers_and_one_redo_brings_it_back(night, stung):
    answer(night, "no")
    after, seq = rows_of(night.campaign), night.campaign.seq
    assert night.sheet(stung.ada).blushes == 1
    for _ in range(2):
        night.gm.post("combat:undo", seq=seq)
    assert rows_of(night.campaign) == stung.before
    assert undo.next_undo(night.campaign).summary == "Begin the fight"
    night.gm.post("combat:redo")
    assert rows_of(night.campaign) == after
    assert "Undone" not in text_of(night.other.get("combat:log"))
    night.gm.post("combat:undo")
    assert rows_of(night.campaign) == stung.before


def test_an_action_that_still_waits_is_undone_whole(night, stung):
    night.gm.post("combat:undo")
    assert rows_of(night.campaign) == stung.before


def test_a_conflict_holds_back_the_whole_action_until_it_is_settled(night, stung):
    answer(night, "no")
    night.update(stung.ada, sheet=stung.ada.sheet | {"blushes": 2})
    edited = rows_of(night.campaign)
    with pytest.raises(reversal.Conflicts) as found:
        undo.undo(night.gm.viewer, None)
    assert rows_of(night.campaign) == edited
    (conflict,) = found.value.conflicts
    night.gm.post("combat:undo", **{f"choice-{conflict.key}": "restore"})
    assert rows_of(night.campaign) == stung.before


def test_a_step_taken_while_the_question_waited_is_kept_and_is_the_next_to_go(night, stung):
    night.gm.post("combat:adjust", stung.rival.pk, do="open", on="yes")
    answer(night, "no")
    night.gm.post("combat:undo")
    stung.rival.refresh_from_db()
    assert (stung.rival.open, night.campaign.resolutions.count(), night.sheet(stung.ada).blushes) == (
        True,
        0,
        0,
    )
    night.gm.post("combat:undo")
    assert rows_of(night.campaign) == stung.before


def test_undo_stops_at_the_question_if_another_step_built_on_the_pause(night, duel):
    night.gm.post("combat:act", duel.rival.pk, offer="quip", target=duel.ada.pk)
    # As a fight's start is built on when it pauses and reinforcements then come.
    paused = night.campaign.entries.latest("seq")
    hidden = {"model": "characters.character", "id": str(duel.rival.pk), "path": ["hidden"]}
    paused.changes.append(hidden | {"before": True, "after": False})
    paused.save()
    night.gm.post("combat:adjust", duel.rival.pk, do="hidden", on="yes")
    answer(night, "no")
    assert night.gm.post("combat:undo").status_code == 204
    assert night.campaign.resolutions.count() == 1


@pytest.mark.parametrize("slip", ["a wrong answer", "a cancellation"])
def test_a_question_can_be_had_back_with_its_dice(night, stung, slip):
    asked = rows_of(night.campaign)
    if slip == "a wrong answer":
        answer(night, "no")
        night.gm.post("combat:undo", answer_only="yes")
    else:
        night.gm.post("combat:cancel", night.campaign.resolutions.get().pk)
        night.gm.post("combat:undo")
    assert rows_of(night.campaign) == asked
    answer(night, "yes")
    night.gm.post("combat:undo")
    assert rows_of(night.campaign) == stung.before
