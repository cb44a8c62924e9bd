"""Where one feature meets another: undo against imports and maps, and a fight against both."""

import json
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from equipment.models import Item
from tabletop.campaigns import quota
from tabletop.campaigns.models import Role
from tabletop.characters import creation
from tabletop.journal import undo
from tabletop.rules import Refusal
from tests.maps.dungeon import Dungeon, two_rooms, upload
from tests.support.pages import text_of


def import_a_foe(night):
    """The character, who carries a fan, and the import's place in the journal."""
    model = night.npc("Visitor")
    night.edit(lambda tx: tx.create(Item(character=model, name="Fan", data={"flair": 1})))
    saved = night.gm.get("archive:character", model.pk).getvalue()
    night.gm.post("archive:apply", file=SimpleUploadedFile("visitor.json", saved))
    return night.campaign.characters.filter(name="Visitor").exclude(pk=model.pk).get(), night.campaign.seq


def test_an_import_is_not_taken_back_from_under_a_fight(night):
    ada, (foe, imported) = night.hero("Ada"), import_a_foe(night)
    night.start_fight(ada, foe)
    refused = night.gm.post("combat:undo", seq=imported)
    assert "Visitor deleted while still in a fight" in text_of(refused)
    assert night.world().fight.order == (str(ada.pk), str(foe.pk))


def test_an_import_that_has_fought_is_kept_whole_among_the_deleted(night):
    ada, (foe, imported) = night.hero("Ada"), import_a_foe(night)
    night.start_fight(ada, foe)
    night.gm.post("combat:finish")
    assert night.gm.post("combat:undo", seq=imported).status_code == 204
    assert night.gm.post("combat:undo").status_code == 422
    assert night.gm.get("combat:table").status_code == 200

    night.gm.post("characters:restore", foe.pk)
    assert [item.name for item in night.world(foe).items(str(foe.pk))] == ["Fan"]


def test_an_import_counts_towards_the_limit_on_characters(night, monkeypatch):
    monkeypatch.setattr(creation, "MOST_CHARACTERS", 2)
    refused = night.gm.post("archive:apply", text="Name,Wit\nAnn,1\nBo,2\nCy,3")
    assert ("at most 2 characters" in refused.text, night.campaign.characters.count()) == (True, 0)


def import_file(night, **fields):
    saved = {"kind": "character", "format": 1, "game": "wits", "version": 1, "name": "Visitor", "sheet": {}}
    return night.gm.post("archive:apply", text=json.dumps(saved | fields))


def test_a_character_imported_with_long_notes_can_still_be_renamed(night):
    import_file(night, notes="Once upon a time. " * 1000)
    visitor = night.campaign.characters.get()
    assert (
        night.gm.post("characters:details", visitor.pk, path="name", value="Guest").json()["result"]
        == "saved"
    )


def test_an_import_holds_no_bigger_stack_than_a_sheet_can_show(night):
    refused = import_file(night, items=[{"name": "Coin", "quantity": 1_000_000, "data": {}}])
    assert (refused.status_code, "999999" in refused.text) == (422, True)


def test_undo_never_stores_a_sheet_that_would_not_open(night):
    ada = night.hero("Ada")
    night.overwrite(ada, sheet=ada.sheet | {"poise": 25})  # As an older version of the game allowed.
    night.update(ada, sheet=ada.sheet | {"poise": 9})
    with pytest.raises(Refusal, match="no longer fits"):
        undo.undo(night.gm.viewer, None, night.campaign.seq)
    assert night.sheet(ada).poise == 9


def test_undo_brings_the_party_back_to_a_scene_that_was_deleted_since(night):
    dungeon = Dungeon.ambush(night)
    night.gm.post("maps:put_away", dungeon.id)
    night.gm.post("maps:delete", dungeon.id)
    night.gm.post("combat:undo")
    assert dungeon.order(night.player, "door", key=dungeon.door, open=True).status_code == 200


def test_a_resent_or_refused_upload_leaves_no_picture_behind(night):
    data, once = two_rooms(), uuid4()
    for _ in range(2):
        night.gm.post("maps:upload", command_id=once, file=SimpleUploadedFile("crypt.dd2vtt", data))
    night.gm.post("campaigns:set_archived")
    assert upload(night.gm, data).status_code == 422
    assert quota.bytes_used(night.id) == night.campaign.scenes.get().picture_bytes


def test_putting_the_map_away_does_not_give_away_an_unseen_combatant(night):
    dungeon = Dungeon.ambush(night)
    night.start_fight(dungeon.hero, dungeon.foe)
    night.gm.post("maps:put_away", dungeon.id)
    assert "Zygmunt" not in text_of(night.player.get("combat:table"))
    night.gm.post("combat:undo")
    dungeon.gm("door", key=dungeon.door, open=True)
    assert "Zygmunt" in text_of(night.player.get("combat:table"))


def test_someone_restored_after_the_map_was_put_away_is_not_on_it(night):
    dungeon = Dungeon.ambush(night)
    dungeon.place(dungeon.foe, 3.5, 2.5)
    night.gm.post("characters:delete", dungeon.foe.pk)
    night.gm.post("maps:put_away", dungeon.id)
    night.gm.post("characters:restore", dungeon.foe.pk)
    assert night.player.get("characters:sheet", dungeon.foe.pk).status_code == 404


def test_someone_deleted_while_the_list_was_open_is_not_put_on_the_map(night):
    dungeon = Dungeon.ambush(night)
    night.gm.post("characters:delete", dungeon.foe.pk)
    refused = dungeon.order(night.gm, "place", characters=[dungeon.foe.pk], at=[3.5, 2.5])
    assert "has been deleted" in refused.text


@pytest.mark.parametrize("hidden_when_planned", [True, False])
def test_a_prepared_encounter_reveals_only_those_it_was_meant_to(night, hidden_when_planned):
    ada, lurker = night.hero("Ada"), night.npc("Lurker", hidden=hidden_when_planned)
    night.gm.post("combat:new_encounter", do="save", who=[ada.pk, lurker.pk])
    night.update(lurker, hidden=True)
    night.gm.post("combat:start", night.campaign.encounters.get().pk, do="ask")
    assert ("Lurker" in text_of(night.player.get("combat:table"))) == hidden_when_planned


def test_a_readied_action_does_not_give_the_interrupted_their_movement_back(night):
    dungeon = Dungeon.ambush(night)
    night.start_fight(dungeon.foe, dungeon.hero)
    night.gm.post("combat:ready", dungeon.foe.pk)
    dungeon.move(night.player, dungeon.hero, [2.5, 2.5])
    night.gm.post("combat:act_now", dungeon.foe.pk)
    night.gm.post("combat:end_turn")
    assert dungeon.scene.tokens.get(character=dungeon.hero).moved == 3
    night.gm.post("combat:end_turn")
    assert dungeon.scene.tokens.get(character=dungeon.hero).moved == 0


def test_a_new_story_reaches_a_villain_who_is_off_stage(night):
    villain = night.npc("Villain")
    night.update(villain, memory={"last word": {"value": True, "until": "story"}})
    night.gm.post("combat:new_chapter", chapter="story")
    assert not night.world(villain).recall(str(villain.pk), "last word")


def test_deleting_whoever_is_acting_shows_what_the_next_turn_brings(night, duel):
    night.gm.post("combat:end_turn")
    night.gm.post("combat:conditions", duel.ada.pk, kind="Hoarse", ends="turn_start")
    night.gm.post("characters:delete", duel.rival.pk)
    log = text_of(night.player.get("combat:log"))
    assert all(news in log for news in ("Rival was deleted.", "Round 2", "Ada: Hoarse ends."))


def test_deleting_someone_in_mid_question_leaves_no_card_waiting(night, duel, load_dice):
    night.gm.post("combat:end_turn")
    load_dice(6, 6)
    night.gm.post("combat:act", duel.rival.pk, offer="quip", target=duel.ada.pk)
    refused = night.gm.post("characters:delete", duel.rival.pk)
    assert "Answer or cancel it first" in text_of(refused)
    night.gm.post("combat:cancel", night.campaign.resolutions.get().pk)
    assert night.gm.post("characters:delete", duel.rival.pk).status_code == 204
    assert "Waiting for an answer" not in text_of(night.player.get("combat:log"))


@pytest.mark.parametrize(
    ("change", "ruling"),
    [
        ({"do": "group", "group": "Wits"}, "Rival now shares a turn."),
        ({"do": "surprised", "on": "yes"}, "Rival is surprised."),
    ],
)
def test_a_group_or_surprise_set_by_the_gm_is_a_ruling(night, duel, change, ruling):
    night.gm.post("combat:adjust", duel.rival.pk, **change)
    card = night.campaign.entries.latest("seq").card
    assert card["$value"]["ruling"]
    assert ruling in text_of(night.gm.get("combat:log"))


def test_equipping_in_a_fight_says_that_it_cost_nothing(night, duel):
    night.player.post("equipment:add", holder=duel.ada.pk, name="Fan")
    night.player.post("equipment:equip", duel.ada.items.get().pk, slot="equipped")
    assert "Ada equips Fan, spending no action." in text_of(night.gm.get("combat:log"))


def test_a_spectators_former_hero_can_be_claimed(night):
    ada = night.hero("Ada")
    night.gm.post("campaigns:member", night.player.member.pk, name="Pat", role=Role.SPECTATOR)
    assert night.other.post("characters:claim", ada.pk).status_code == 204


def test_a_seat_is_not_given_back_under_a_name_that_is_taken(night):
    night.gm.post("campaigns:remove_member", night.player.member.pk)
    night.seat("pat")
    refused = night.gm.post("campaigns:restore_member", night.player.member.pk)
    assert "Someone here is now called Pat" in text_of(refused)
