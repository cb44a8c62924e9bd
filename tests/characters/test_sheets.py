import re
from uuid import uuid4

import pytest
from django.utils.html import escape

from tabletop.campaigns.models import Role
from tabletop.journal import log
from tabletop.rules import registry

# The pages make the same queries in every game, so PostgreSQL gets one written in Python and one designed.
EVERY_GAME = [
    pytest.param(game.key, marks=() if game.key in ("quantum", "heist") else pytest.mark.any_database)
    for game in registry.rulesets()
]


@pytest.mark.parametrize("game", EVERY_GAME)
@pytest.mark.slow
def test_every_page_opens_in_every_game(game_night, remembered_sign_ins, game):
    night = game_night(game)
    demo = night.game.demo
    made = [night.add(hero, hero=True, owner=night.player.member) for hero in (demo.heroes if demo else ())]
    for character in [night.hero("Blank"), *made]:
        for seat in (night.gm, night.player, night.other):
            assert escape(character.name) in seat.get("characters:sheet", character.pk).text
        assert "Created" in night.player.get("characters:history", character.pk).text
    assert "Thug" in night.gm.get("characters:sheet", night.npc("Thug").pk).text
    for route in ("characters:list", "characters:npcs", "characters:add_npc", "equipment:stash"):
        assert night.gm.get(route).status_code == 200
    first = night.game.catalogue[0].name if night.game.catalogue else ""  # A blank game has none.
    assert first in night.player.get("equipment:catalogue", q=first).text


def set_field(seat, character, path, value, route="characters:fields", **more):
    return seat.post(route, character.pk, path=path, value=value, **more)


def set_detail(seat, character, path, value):
    return set_field(seat, character, path, value, "characters:details")


def logged(seat):
    return log.render_cards(seat.viewer, log.entries_for(seat.viewer))


@pytest.mark.parametrize(
    ("game", "trait"),
    [("mutants", "abilities.strength"), ("mass", "attributes.wits"), ("quantum", "attributes.power")],
)
def test_play_changes_no_build_and_a_build_stays_out_of_the_log(game_night, game, trait):
    night = game_night(game)
    hero = night.add(night.game.demo.heroes[0], hero=True, owner=night.player.member)
    play, build = (night.player.get("characters:sheet_panel", hero.pk, view=v).text for v in ("", "build"))
    live = {path.partition(".")[0] for path in re.findall(r'data-path="([^"]+)"', play)}
    assert live <= {*night.game.counters, "notes", "standing", "choose_defense", "bound_machines"}
    assert not any(f"offer={a}" in play or f";{a}" in play for a in night.game.build_actions)
    assert f'data-path="{trait}"' in build and 'data-path="name"' in build

    set_field(night.gm, hero, trait, "1")
    assert not logged(night.player)
    assert "→ 1" in night.player.get("characters:history", hero.pk).text


def test_the_plain_sheet_is_edited_only_in_build(night):
    hero = night.hero("Ada")
    assert 'data-path="wit"' not in night.player.get("characters:sheet", hero.pk).text
    assert 'data-path="wit"' in night.player.get("characters:sheet", hero.pk, view="build").text


def test_edits_to_different_fields_both_stay(night):
    hero = night.hero("Ada")
    set_field(night.gm, hero, "blushes", "1", old="0")
    set_field(night.player, hero, "wit", "3", old="0")
    set_detail(night.player, hero, "notes", "Owes the duke")
    hero.refresh_from_db()
    assert (hero.sheet["blushes"], hero.sheet["wit"], hero.notes) == (1, 3, "Owes the duke")


def test_the_later_writer_of_one_field_is_shown_the_conflict_and_may_insist(night):
    hero = night.hero("Ada")
    set_field(night.gm, hero, "wit", "5", old="0")
    reply = set_field(night.player, hero, "wit", "3", old="0").json()
    assert (reply["result"], night.sheet(hero).wit) == ("conflict", 5)
    assert set_field(night.player, hero, "wit", "3", old=reply["old"]).json()["result"] == "saved"
    assert night.sheet(hero).wit == 3


def test_a_resent_edit_adds_one_row(game_night):
    night = game_night("mutants")
    hero, command_id = night.hero("Ada"), uuid4()
    for _ in range(2):
        reply = night.player.post(
            "characters:fields", hero.pk, command_id=command_id, operation="add", path="feats"
        )
        assert reply.json()["result"] == "saved"
    assert len(night.sheet(hero).feats) == 1


def test_saving_the_same_value_leaves_no_entry(night):
    hero = night.hero("Ada")
    seq = night.campaign.seq
    set_field(night.gm, hero, "wit", "0")
    assert night.campaign.seq == seq


def test_only_the_gms_edit_of_anothers_sheet_is_a_ruling(night):
    hero = night.hero("Ada")
    set_field(night.player, hero, "wit", "1")
    assert not logged(night.player)
    set_field(night.gm, hero, "wit", "2")
    assert "Ruling" in logged(night.player) and "Wit: 1 → 2" in logged(night.player)


@pytest.mark.parametrize(
    ("game", "path"),
    [
        ("mutants", "power_level"),
        ("mutants", "earned_points"),
        ("mass", "experience"),
        ("quantum", "levels_to_spend"),
    ],
)
def test_the_gm_is_told_when_a_player_changes_what_the_gm_decides(game_night, game, path):
    night = game_night(game)
    hero = night.hero("Ada")
    set_field(night.player, hero, path, "17")
    assert getattr(night.sheet(hero), path) == 17
    assert f"{night.player.member.name} changed" in logged(night.gm) and "→ 17" in logged(night.gm)
    assert not logged(night.other)


def test_a_ruling_on_a_foe_keeps_its_numbers_from_players(night):
    foe = night.npc("Duke")
    night.update(foe, in_fight=True)
    set_field(night.gm, foe, "poise", "17")
    assert "Poise: 7 → 17" in logged(night.gm)
    assert not logged(night.player)


def test_onlookers_read_an_open_sheet_but_not_its_notes_and_change_nothing(night):
    hero = night.hero("Ada", poise=13)
    night.update(hero, notes="Secretly broke", gm_notes="Is the heir")
    for seat in (night.other, night.seat("Sam", Role.SPECTATOR)):
        panel = seat.get("characters:sheet_panel", hero.pk).text
        assert ">13<" in panel and "<input" not in panel
        assert "Secretly broke" not in panel and "Is the heir" not in panel
        assert "not yours" in set_field(seat, hero, "wit", "9").json()["message"]
        assert seat.post("characters:delete", hero.pk).status_code == 422
        assert seat.get("characters:history", hero.pk).status_code == 404
    assert night.sheet(hero).wit == 0


def test_gm_notes_never_reach_the_player(night):
    hero = night.hero("Ada")
    set_detail(night.gm, hero, "gm_notes", "Is the heir")
    for route in ("characters:sheet", "characters:history"):
        assert "Is the heir" in night.gm.get(route, hero.pk).text
        assert "Is the heir" not in night.player.get(route, hero.pk).text
    assert "Is the heir" not in str(night.player.catch_up())
    for path in ("gm_notes", "owner", "hero", "hidden"):
        reply = set_field(night.player, hero, path, "on", "characters:details", old="x").json()
        assert reply == {"result": "invalid", "message": "There is no such field."}


def test_history_keeps_what_the_gm_took_out_of_the_notes_from_a_new_player(night):
    ally = night.npc("Squire")
    set_detail(night.gm, ally, "notes", "A traitor")
    set_detail(night.gm, ally, "notes", "Loyal")
    set_detail(night.gm, ally, "owner", night.player.member.pk)
    page = night.player.get("characters:history", ally.pk).text
    assert "Notes changed" in page and "traitor" not in page


def test_an_npc_is_unknown_then_seen_then_open(night):
    foe = night.npc("Duke", poise=19)
    for route in ("characters:sheet", "characters:sheet_panel", "characters:fields", "characters:history"):
        assert night.player.get(route, foe.pk).status_code == 404
    assert set_field(night.player, foe, "wit", "1").status_code == 404

    night.update(foe, in_fight=True)
    panel = night.player.get("characters:sheet_panel", foe.pk).text
    assert "Duke" in panel and ">19<" not in panel
    assert night.player.get("characters:fields", foe.pk).status_code == 404

    set_detail(night.gm, foe, "open", "on")
    assert ">19<" in night.player.get("characters:sheet_panel", foe.pk).text

    set_detail(night.gm, foe, "hidden", "on")
    assert "Duke" not in night.player.get("characters:list").text


def test_a_waiting_action_locks_the_sheet_for_its_player_but_not_the_notes(night):
    hero = night.hero("Ada")
    night.update(hero, reserved=True)
    assert "waits for an answer" in set_field(night.player, hero, "wit", "2").json()["message"]
    assert set_detail(night.player, hero, "notes", "Hm").json()["result"] == "saved"
    assert set_field(night.gm, hero, "wit", "2").json()["result"] == "saved"


def test_history_says_who_changed_what_in_words(game_night):
    night = game_night("mutants")
    hero = night.hero("Ada")
    set_field(night.player, hero, "abilities.strength", "18")
    set_field(night.player, hero, "feats", '{"name": "Sneaky"}', operation="add")
    set_field(night.gm, hero, "feats.0.ranks", "3")
    page = night.player.get("characters:history", hero.pk).text
    for line in (
        "Abilities › Strength: 10 → 18",
        "Feats: added Sneaky",
        "Feats › Sneaky › Ranks: 1 → 3",
        "Gwen",
    ):
        assert line in page
