from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from combat.models import Encounter
from tests.support.pages import text_of


def order(night):
    names = {str(row.pk): row.name for row in night.campaign.characters.all()}
    return [names[combatant["ref"]] for combatant in night.campaign.fight["combatants"]]


def test_a_prepared_encounter_is_unseen_until_it_starts(night):
    ada, thugs = night.hero("Ada", wit=2), [night.npc(f"Thug {n}", wit=5) for n in (1, 2)]
    who = [row.pk for row in (ada, *thugs)]
    night.gm.post("combat:new_encounter", do="save", name="Alley ambush", who=who, together="on")
    encounter = Encounter.objects.get()
    assert "Alley ambush" not in text_of(night.player.get("combat:encounters"))
    assert night.player.get("combat:recap", encounter.pk).status_code == 404
    assert "Thug" not in text_of(night.player.get("combat:table"))

    night.gm.post("combat:start", encounter.pk)
    assert order(night) == ["Thug 1", "Thug 2", "Ada"]
    assert night.world().fight.acting == tuple(str(thug.pk) for thug in thugs)
    assert "Thug 2" in text_of(night.player.get("combat:table"))


def test_a_second_fight_cannot_start_beside_the_first(night, duel):
    assert b"already running" in night.gm.post("combat:new_encounter", do="roll", who=duel.ada.pk).content


def test_hidden_reinforcements_arrive_without_a_word(night, duel):
    lurker, seq = night.npc("Lurker"), night.campaign.seq
    night.gm.post("combat:new_encounter", do="reinforce", who=lurker.pk, hidden=lurker.pk)
    assert "Lurker" in order(night)
    assert "entry" not in night.player.catch_up(seq)["content"]
    night.gm.post("combat:adjust", lurker.pk, do="hidden", on="no")
    assert "Lurker appears." in text_of(night.player.get("combat:table"))


def test_the_gm_reorders(night, duel):
    night.gm.post("combat:adjust", duel.rival.pk, do="earlier")
    assert order(night) == ["Rival", "Ada"]
    assert b"already first" in night.gm.post("combat:adjust", duel.rival.pk, do="earlier").content
    night.gm.post("combat:adjust", duel.rival.pk, do="later")
    assert order(night) == ["Ada", "Rival"]


def test_delay_and_act_now(night, duel):
    night.player.post("combat:delay", duel.ada.pk)
    assert "Act now" in text_of(night.player.get("combat:bar"))
    night.player.post("combat:act_now", duel.ada.pk)
    assert night.campaign.fight["turn"] == str(duel.ada.pk)


def test_a_finished_fight_leaves_a_recap_by_rounds(night, duel, load_dice):
    for faces in ((1, 1), (6, 6)):
        load_dice(*faces)
        night.player.post("combat:act", duel.ada.pk, offer="quip", target=duel.rival.pk)
        night.gm.post("combat:end_turn")
        night.gm.post("combat:end_turn")
    night.gm.post("combat:finish")
    recap = text_of(night.other.get("combat:recap", Encounter.objects.get(state="finished").pk))
    recap = recap[recap.index("Round 1") :]
    assert (
        recap.index("Round 1") < recap.index("Falls flat") < recap.index("Round 2") < recap.index("Flustered")
    )
    assert night.campaign.fight is None


def summary_for(seat):
    page = text_of(seat.get("combat:recap", Encounter.objects.get(state="finished").pk))
    return page[page.index("All encounters") + 15 : page.index(" Round 1")]


def test_a_recap_says_who_fought_and_who_went_down_as_far_as_its_reader_knew(night):
    ada, rival, heckler = night.hero("Ada"), night.npc("Rival"), night.npc("Heckler", blushes=2)
    lurker = night.npc("Lurker", hidden=True, blushes=2)
    night.start_fight(ada, rival, heckler, lurker)
    night.gm.post("characters:delete", heckler.pk)
    for _ in range(2):
        night.gm.post("combat:end_turn")
    night.update(rival, sheet=rival.sheet | {"blushes": 1})
    night.gm.post("combat:finish")
    night.update(rival, sheet=rival.sheet | {"blushes": 2}, name="Rival, unmasked")
    known = "Heroes Ada Composed Others Heckler Down: Stormed off left in round 1 Rival Flustered"
    assert summary_for(night.other) == f"Ended in round 1. 1 went down. {known}"
    assert summary_for(night.gm) == f"Ended in round 1. 2 went down. {known} Lurker Down: Stormed off"


@pytest.mark.parametrize(("acted", "last_round"), [(False, 1), (True, 2)])
def test_a_recap_counts_its_last_round_only_if_it_was_played(night, duel, load_dice, acted, last_round):
    for _ in range(2):
        night.gm.post("combat:end_turn")
    if acted:
        load_dice(1, 1)
        night.player.post("combat:act", duel.ada.pk, offer="quip", target=duel.rival.pk)
    night.gm.post("combat:finish")
    page = text_of(night.player.get("combat:recap", Encounter.objects.get().pk))
    assert f"Ended in round {last_round}." in page
    assert ("Round 2" in page) == acted


@pytest.mark.django_db(transaction=True)
def test_five_players_roll_initiative_at_once_with_a_tie(night):
    seats = [night.seat(f"Player {n}") for n in range(5)]
    heroes = [
        night.hero(f"Hero {n}", seat, wit=wit)
        for n, (seat, wit) in enumerate(zip(seats, (1, 4, 4, 2, 9), strict=True))
    ]
    night.gm.post("combat:new_encounter", do="ask", who=[hero.pk for hero in heroes])

    def roll(seat, hero):
        try:
            return seat.post("combat:roll_initiative", hero.pk).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(5) as pool:
        assert list(pool.map(roll, seats, heroes)) == [204] * 5
    names = order(night)
    assert (names[0], set(names[1:3]), names[3:]) == ("Hero 4", {"Hero 1", "Hero 2"}, ["Hero 3", "Hero 0"])
    for seat in seats:
        assert [who["name"] for who in seat.get("combat:table").context["roster"]["combatants"]] == names


def test_a_new_story_refreshes_what_lasts_a_story(night, duel, load_dice):
    night.update(duel.ada, memory={"last word": {"value": True, "until": "story"}})
    night.gm.post("combat:new_chapter", chapter="night")
    assert night.world().recall(str(duel.ada.pk), "last word")
    night.gm.post("combat:new_chapter", chapter="story")
    assert not night.world().recall(str(duel.ada.pk), "last word")
    assert "A new story begins" in text_of(night.player.get("combat:log"))


def test_the_gm_awards_points(game_night):
    night = game_night("mass")
    hero, [(path, name), *_] = night.hero("Ada"), night.game.awards
    before = getattr(night.sheet(hero), path)
    night.gm.post("combat:awards", who=hero.pk, award=path, amount=3, reason="daring")
    assert getattr(night.sheet(hero), path) == before + 3
    assert f"{name} +3 for Ada (daring)." in text_of(night.player.get("combat:log"))


@pytest.mark.parametrize("game", ["mutants", "mass", "quantum"])
def test_a_called_check_is_answered_in_one_click(game_night, game):
    night = game_night(game)
    hero = night.hero("Ada")
    check = night.gm.get("combat:call").context["chosen"]
    night.gm.post("combat:call", offer=check.id, who=hero.pk)
    call = night.campaign.check_calls.get()
    assert text_of(night.other.get("combat:prompts")) == ""
    assert night.other.post("combat:answer_call", call.pk).status_code == 404
    assert night.player.post("combat:answer_call", call.pk).status_code == 204
    assert f"Ada · {check.label}" in text_of(night.other.get("combat:log"))
    assert not night.campaign.check_calls.exists()


def test_the_log_does_not_call_plain_bookkeeping_assumed_or_a_house_rule(night, duel):
    night.player.post("combat:delay", duel.ada.pk)
    log = night.other.get("combat:log")
    assert ("Ada delays." in text_of(log), 'class="source' in log.text) == (True, False)


def test_the_picker_comes_back_as_it_was_left_with_new_npcs_ticked(night):
    ada, _, rival = night.hero("Ada"), night.hero("Bo", night.other), night.npc("Rival")
    night.npc("Bystander")
    newest = night.gm.get("combat:new_encounter").context["newest"]
    night.npc("Heckler")
    left = {"newest": newest, "name": "Tea", "who": [ada.pk, rival.pk], "hidden": rival.pk}
    picker = night.gm.get("combat:new_encounter", **left).context
    assert (picker["name"], picker["together"]) == ("Tea", False)
    assert [row["name"] for row in picker["candidates"] if row["chosen"]] == ["Ada", "Rival", "Heckler"]
    assert [row["name"] for row in picker["candidates"] if row["hidden"]] == ["Rival"]


def test_a_deleted_plan_can_be_restored_after_play_has_moved_on(night):
    night.gm.post("combat:new_encounter", do="save", name="Alley ambush", who=night.npc("Thug").pk)
    encounter = Encounter.objects.get()
    night.gm.post("combat:discard", encounter.pk)
    night.gm.post("combat:new_chapter", chapter="night")
    assert "Deleted (1) Alley ambush Restore" in text_of(night.gm.get("combat:encounters"))
    assert "Alley ambush" not in text_of(night.player.get("combat:encounters"))
    night.gm.post("combat:restore_encounter", encounter.pk)
    night.gm.post("combat:start", encounter.pk)
    assert order(night) == ["Thug"]
