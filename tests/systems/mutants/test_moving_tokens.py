"""Manoeuvres and feats that move tokens on a real map."""

import pytest

from tests.maps.dungeon import Dungeon
from tests.maps.files import uvtt
from tests.support.pages import text_of
from tests.systems.mutants.builders import feat


def yard(night, *places):
    made = Dungeon(night, uvtt(size=(12, 6)))
    for row, x in places:
        made.place(row, x, 2.5)
    night.gm.post("maps:show", made.id)
    night.start_fight(*(row for row, _ in places))
    return made


def answer(night, reply):
    night.gm.post("combat:answer", night.campaign.resolutions.get().pk, answer=reply)


@pytest.mark.parametrize(("reply", "dice", "x"), [("yes", [], 6.5), ("no", [1, 20, 1, 20], 4.5)])
def test_an_overrun_ends_past_the_foe_or_in_front_of_them(game_night, load_dice, reply, dice, x):
    night = game_night("mutants")
    hero, foe = night.hero("Ada", hero_points=0), night.npc("Thug")
    on_map = yard(night, (hero, 1.5), (foe, 5.5))
    night.player.post("combat:act", hero.pk, offer="overrun", target=foe.pk)
    load_dice(*dice)
    answer(night, reply)
    assert on_map.at(hero) == (x, 2.5)
    assert sorted(night.world().spent(str(hero.pk))) == ["move", "standard"]


def test_someone_who_interposes_trades_places(game_night, load_dice):
    night = game_night("mutants")
    ward, guard, foe = night.hero("Ada"), night.hero("Bo", feats=[feat("Interpose")]), night.hero("Cy")
    night.update(foe, hero=False, owner=None)
    on_map = yard(night, (foe, 3.5), (ward, 4.5), (guard, 5.5))
    night.gm.post("combat:act", foe.pk, offer="attack:unarmed", target=ward.pk)
    load_dice(1)
    answer(night, "yes")
    assert (on_map.at(guard), on_map.at(ward)) == ((4.5, 2.5), (5.5, 2.5))
    assert "Bo Miss" in text_of(night.player.get("combat:table").text)
