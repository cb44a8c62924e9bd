from uuid import uuid4

import pytest

from equipment.models import Item
from tabletop.campaigns.models import Role, Step
from tabletop.characters.models import Character
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import reversal, undo
from tabletop.journal.commands import command
from tabletop.rules import Refusal


@command(Step.PLAY, allowed=Role.SPECTATOR)
def play_step(tx, change):
    return change(tx)


def set_sheet(character, **values):
    def change(tx):
        row = tx.get(Character, character.pk)
        tx.update(row, sheet=row.sheet | values)

    return change


def test_a_change_records_only_the_values_that_differ(night):
    ada = night.hero("Ada")
    play_step(night.gm.viewer, None, set_sheet(ada, wit=3))
    assert night.campaign.entries.latest("seq").changes == [
        {
            "model": "characters.character",
            "id": str(ada.pk),
            "path": ["sheet", "wit"],
            "before": 0,
            "after": 3,
        }
    ]


def test_a_known_command_id_returns_its_earlier_result_and_changes_nothing(night):
    ada, command_id = night.hero("Ada"), uuid4()

    def blush(tx):
        row = tx.get(Character, ada.pk)
        tx.update(row, sheet=row.sheet | {"blushes": row.sheet["blushes"] + 1})
        return row.sheet["blushes"]

    assert [play_step(night.gm.viewer, command_id, blush) for _ in range(2)] == [1, 1]
    assert night.sheet(ada).blushes == 1
    with pytest.raises(Refusal, match="someone else"):
        play_step(night.player.viewer, command_id, blush)


def test_a_refused_command_leaves_no_trace(night):
    ada, seq = night.hero("Ada"), night.campaign.seq

    def half_done(tx):
        set_sheet(ada, wit=5)(tx)
        raise Refusal("No.")

    with pytest.raises(Refusal):
        play_step(night.gm.viewer, None, half_done)
    assert (night.sheet(ada).wit, night.campaign.seq) == (0, seq)


def test_undo_steps_over_an_unrelated_edit_and_redo_returns(night):
    ada = night.hero("Ada")
    play_step(night.gm.viewer, None, set_sheet(ada, blushes=1))
    night.edit(set_sheet(ada, wit=4))
    undo.undo(night.gm.viewer, None)
    assert (night.sheet(ada).blushes, night.sheet(ada).wit) == (0, 4)
    undo.redo(night.gm.viewer, None)
    assert (night.sheet(ada).blushes, night.sheet(ada).wit) == (1, 4)


def test_there_is_no_redo_once_play_has_moved_on(night):
    ada = night.hero("Ada")
    play_step(night.gm.viewer, None, set_sheet(ada, blushes=1))
    undo.undo(night.gm.viewer, None)
    play_step(night.gm.viewer, None, set_sheet(ada, wit=1))
    with pytest.raises(Refusal, match="nothing to redo"):
        undo.redo(night.gm.viewer, None)


@pytest.mark.parametrize(("choice", "wit"), [(reversal.KEEP, 9), (reversal.RESTORE, 0)])
def test_the_gm_chooses_when_a_value_was_edited_since(night, choice, wit):
    ada = night.hero("Ada")
    play_step(night.gm.viewer, None, set_sheet(ada, wit=3, blushes=1))
    night.edit(set_sheet(ada, wit=9))
    with pytest.raises(reversal.Conflicts) as raised:
        undo.undo(night.gm.viewer, None)
    [conflict] = raised.value.conflicts
    assert (conflict.before, conflict.after, conflict.now) == (0, 3, 9)
    assert night.sheet(ada).blushes == 1
    undo.undo(night.gm.viewer, None, None, {conflict.key: choice})
    assert (night.sheet(ada).wit, night.sheet(ada).blushes) == (wit, 0)


def test_undoing_a_deletion_brings_back_the_row_and_its_dependants(night):
    ada = night.hero("Ada")
    night.edit(lambda tx: tx.create(Item(character=ada, name="Fan", data={"flair": 1})))
    before = WorldLoader(night.campaign).world.actors
    play_step(night.gm.viewer, None, lambda tx: tx.delete(tx.get(Character, ada.pk)))
    assert not Item.objects.exists()
    undo.undo(night.gm.viewer, None)
    assert WorldLoader(night.campaign).world.actors == before


def test_undoing_a_creation_that_was_worked_on_archives_it(night):
    ada = night.hero("Ada")
    made = night.campaign.seq
    night.edit(set_sheet(ada, wit=4))
    undo.undo(night.gm.viewer, None, made)
    ada.refresh_from_db()
    assert (ada.archived, ada.sheet["wit"]) == (True, 4)
