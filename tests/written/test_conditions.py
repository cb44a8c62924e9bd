"""The GM gives a condition for any duration, and it ends by itself."""

import html
import json
import re

import pytest

from tests.maps.dungeon import Dungeon
from tests.support.pages import text_of
from tests.support.written import log_of, write


def give(night, character, kind="Blessed", **fields):
    assert night.gm.post("combat:conditions", character.pk, kind=kind, **fields).status_code == 204


def labels(character):
    character.refresh_from_db()
    return sorted(condition["label"] for condition in character.conditions.values())


def end_turns(night, count):
    for _ in range(count):
        assert night.gm.post("combat:end_turn").status_code == 204


@pytest.mark.parametrize(
    ("fields", "turns"),
    [
        ({"ends": "rounds", "turns": 2}, 4),
        ({"ends": "turn_start"}, 2),
        ({"ends": "turn_end"}, 3),
        ({"rank": 2, "fades": "on"}, 3),
        ({"ends": "save", "check": "reflex", "difficulty": 15}, 3),
        ({"ends": "minutes", "turns": 1}, 20),  # Ten rounds of six seconds.
    ],
)
def test_a_condition_ends_after_so_many_turns_and_no_sooner(night, duel, load_dice, fields, turns):
    load_dice(14, 15)
    give(night, duel.ada, **fields)
    end_turns(night, turns - 1)
    assert labels(duel.ada)
    end_turns(night, 1)
    assert not labels(duel.ada)


def test_a_sustained_condition_ends_when_its_source_stops(night, duel):
    give(night, duel.foe, ends="sustained", anchor=duel.ada.pk)
    night.player.post("combat:act", duel.ada.pk, offer="table.stop_sustaining")
    assert not labels(duel.foe)


def test_another_map_ends_the_scene_but_not_the_fight(night):
    dungeon, elsewhere = Dungeon.ambush(night), Dungeon(night)
    night.start_fight(dungeon.hero, dungeon.foe)
    give(night, dungeon.hero, "Inspired", ends="scene")
    give(night, dungeon.hero, "Raging", ends="fight")
    night.gm.post("maps:show", elsewhere.id)
    assert labels(dungeon.hero) == ["Raging"]
    assert "Wren: Inspired ends." in text_of(log_of(night.player))
    night.gm.post("combat:undo")
    assert labels(dungeon.hero) == ["Inspired", "Raging"]
    night.gm.post("combat:finish")
    assert labels(dungeon.hero) == ["Inspired"]
    night.gm.post("combat:end_scene")
    assert not labels(dungeon.hero)


def test_time_passes_for_minutes_and_rounds_and_for_those_who_are_away(night):
    ada, away = night.hero("Ada"), night.npc("Zygmunt")
    for character in (ada, away):
        give(night, character, ends="minutes", turns=60)
    give(night, ada, "Hasted", ends="rounds", turns=10)
    night.gm.post("combat:pass_time", amount=59, unit="minute")
    assert labels(ada) == labels(away) == ["Blessed"]
    assert "Blessed for 1 minute" in text_of(night.player.get("characters:sheet", ada.pk))
    night.gm.post("combat:pass_time", amount=1, unit="minute")
    assert labels(ada) == labels(away) == []
    assert "1 minute passes" in log_of(night.player) and "Zygmunt" not in log_of(night.player)


def test_masss_own_passing_of_time_counts_for_whoever_rests(game_night):
    night = game_night("mass")
    resting, busy = (night.add(hero, hero=True) for hero in night.game.demo.heroes[:2])
    for character in (resting, busy):
        give(night, character, ends="minutes", turns=60)
        give(night, character, "Inspired", ends="scene")
    night.gm.post("combat:act", resting.pk, offer="rest", **{"opt-amount": 1, "opt-unit": "hours"})
    assert (labels(resting), labels(busy)) == ([], ["Blessed", "Inspired"])


def buttons(night, character):
    page = night.gm.get("combat:combatant", character.pk).text
    return [
        json.loads(html.unescape(values)) for values in re.findall(r'id="usual-.*hx-vals="([^"]*)"', page)
    ]


def test_a_buff_is_one_button_with_the_duration_that_it_last_had_or_that_a_rule_gives(night, duel):
    lasting = {"lasts": "rounds", "count": 3}
    write(night, trigger="hit", steps=[{"do": "add_condition", "what": "Burning", "duration": lasting}])
    [burning] = buttons(night, duel.foe)
    assert (burning["kind"], burning["ends"], burning["turns"]) == ("Burning", "rounds", 3)
    give(night, duel.ada, "burning", ends="minutes", turns=5, rank=2)
    [burning] = buttons(night, duel.foe)
    give(night, duel.foe, **burning)
    assert "Burning 2 for 5 minutes" in text_of(night.player.get("combat:held", duel.foe.pk))


def test_a_chip_opens_the_rules_that_its_reader_may_know(night, duel):
    write(night, "Scorched", carrier="condition", key="Burning", change="attack", add=-1)
    write(night, "Doomed", carrier="condition", key="Burning", change="defense", add=-1, secret=True)
    give(night, duel.foe, "Burning", ends="save", check="reflex", difficulty=17)
    give(night, duel.foe, "Lying down")
    player, gm = (text_of(seat.get("combat:held", duel.foe.pk)) for seat in (night.player, night.gm))
    assert "until a success on Reflex" in player and "Scorched" in player and "2 off attacks." in player
    assert "17" not in player and "Doomed" not in player
    assert "(DC 17)" in gm and "Doomed" in gm


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"ends": "save"}, "Pick the save"),
        ({"ends": "save", "check": "reflex"}, "how hard"),
        ({"fades": "on"}, "a rank"),
    ],
)
def test_a_duration_that_could_never_end_is_refused(night, duel, fields, why):
    assert why in night.gm.post("combat:conditions", duel.ada.pk, kind="Blessed", **fields).text
    assert not labels(duel.ada)
