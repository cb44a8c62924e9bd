"""Wren stands on stairs from the crypt to a cellar, where a rat waits. Pike stays behind."""

import math

import pytest

from combat.actions.turns import turn_token
from tabletop.campaigns.models import Role
from tabletop.journal import secrecy, undo
from tabletop.maps import measure, seating
from tabletop.maps.actions import scenes
from tabletop.maps.models import Scene
from tabletop.rules import riding
from tabletop.rules.play import Push
from tests.archive.support import exported, imported
from tests.maps.dungeon import Dungeon
from tests.maps.screens import Screens
from tests.maps.test_walls_and_targets import first_attack, questions
from tests.support.copies import made_once
from tests.support.written import write


class Cellar(Dungeon):
    def __init__(self, night):
        self.night, scene = night, Scene(name="Zyxcellar", width=8, height=8)
        scenes.create(night.gm.viewer, None, scene)
        self.id = scene.pk


@pytest.fixture
@made_once
def crypt(night):
    dungeon = Dungeon.ambush(night)
    dungeon.cellar, dungeon.pike, dungeon.rat = (
        Cellar(night),
        night.hero("Pike", night.other),
        night.npc("Rat"),
    )
    dungeon.place(dungeon.pike, 1.5, 1.5)
    dungeon.cellar.place(dungeon.rat, 4.5, 6.5)
    dungeon.gm("stairs", at=[5.4, 2.6], to_scene=dungeon.cellar.id, to=[1.5, 6.5])
    dungeon.stairs = dungeon.scene.stairs.get().pk
    return dungeon


def take(crypt, seat, character, *, back=False):
    start = crypt.cellar if back else crypt
    return start.order(seat, "take_stairs", stairs=crypt.stairs, characters=[character.pk], back=back)


def in_play(night):
    return set(night.campaign.scenes.filter(shown=True).values_list("pk", flat=True))


def test_the_party_splits_and_each_player_has_only_their_own_scene(night, crypt, monkeypatch):
    wren, pike, gm, cellar = night.player, night.other, night.gm, crypt.cellar
    watcher = night.seat("Sam", Role.SPECTATOR)
    screens = Screens(monkeypatch, [wren, pike, gm, watcher])
    assert take(crypt, wren, crypt.hero).json()["result"] == {"scene": str(cellar.id), "at": [1.5, 6.5]}
    screens.check()
    assert (screens.names(wren), screens.names(pike)) == ({"Wren", "Rat"}, {"Pike"})
    assert [len(screens.states[seat]["places"]) for seat in (wren, pike, gm, watcher)] == [1, 1, 2, 2]
    assert pike.get("maps:scene_state", cellar.id).status_code == 404
    assert wren.get("maps:tile", crypt.id, 0, 0, 0).status_code == 404
    assert pike.get("maps:state", scene=cellar.id).json()["scene"]["id"] == str(crypt.id)

    cellar.move(gm, crypt.rat, (5.5, 6.5))
    cellar.move(wren, crypt.hero, (2.5, 6.5))
    assert screens.check()[pike] == []
    cellar.order(wren, "draw", points=[[1, 1], [2, 2]])
    crypt.move(pike, crypt.pike, (2.5, 1.5))
    night.start_fight(crypt.hero, crypt.pike, crypt.rat)
    screens.check()
    heard = screens.heard[pike] + pike.get("combat:table").text + str(pike.catch_up())
    assert not [secret for secret in (str(crypt.rat.pk), str(cellar.id), "Zyxcellar") if secret in heard]
    assert "Zyxcellar" not in screens.heard[wren] + screens.heard[watcher]

    turns = ""
    for _ in range(3):
        gm.post("combat:end_turn", turn=turn_token(night.campaign))
        turns += "".join(screens.check()[gm])
    assert all(f'"turn_on":"{pk}"' in turns for pk in (crypt.id, cellar.id))

    copy = imported(exported(night.id))
    there = copy.scenes.get(name="Zyxcellar")
    seat = str(copy.characters.get(name="Wren").owner_id)
    assert (copy.stairs.get().to_scene, there.pk != cellar.id) == (there, True)
    assert seat in seating.audience(copy, there.pk)
    watching = secrecy.widest(seating.audience(copy, there.pk), secrecy.SPECTATOR)
    assert copy.characters.get(name="Rat").seen_by == watching

    gm.post("maps:show", crypt.id)
    screens.check()
    assert (in_play(night), screens.names(wren)) == ({crypt.id}, {"Wren", "Pike"})
    undo.undo(gm.viewer, None)
    screens.check()
    assert (screens.names(wren), cellar.at(crypt.hero)) == ({"Wren", "Rat"}, (2.5, 6.5))


def test_a_scene_is_in_play_while_someone_is_there_and_undo_walks_back(night, crypt):
    cellar = crypt.cellar
    cellar.place(crypt.pike, 7.5, 7.5)  # Left from an earlier visit.
    take(crypt, night.player, crypt.hero)
    assert (crypt.at(crypt.pike), crypt.pike.tokens.count()) == ((1.5, 1.5), 1)
    assert "Move Pike onto Stairs first" in take(crypt, night.other, crypt.pike).text
    crypt.gm("send", characters=[crypt.pike.pk], to_scene=cellar.id, to=[1.5, 6.5])
    assert (in_play(night), cellar.at(crypt.pike) != cellar.at(crypt.hero)) == ({cellar.id}, True)
    assert take(crypt, night.player, crypt.hero, back=True).status_code == 200
    assert (in_play(night), crypt.at(crypt.hero)) == ({crypt.id, cellar.id}, (5.5, 2.5))
    for _ in range(3):
        undo.undo(night.gm.viewer, None)
    assert (in_play(night), crypt.names(night.player)) == ({crypt.id}, {"Wren", "Pike"})
    assert cellar.at(crypt.pike) == (7.5, 7.5)


def test_a_restored_hero_whose_scene_has_left_play_rejoins_the_party(night, crypt):
    take(crypt, night.player, crypt.hero)
    night.gm.post("characters:delete", crypt.hero.pk)
    assert in_play(night) == {crypt.id}
    night.gm.post("characters:restore", crypt.hero.pk)
    assert crypt.names(night.player) == {"Wren", "Pike"}
    for _ in range(2):
        undo.undo(night.gm.viewer, None)
    assert (in_play(night), crypt.hero.tokens.get().scene_id) == (
        {crypt.id, crypt.cellar.id},
        crypt.cellar.id,
    )


def test_secret_locked_one_way_and_deleted(night, crypt):
    def change(**settings):
        crypt.gm("change_stairs", stairs=crypt.stairs, **settings)
        return take(crypt, night.player, crypt.hero), len(crypt.state(night.player)["stairs"])

    refused, shown = change(secret=True)
    assert (refused.status_code, shown) == (404, 0)
    refused, shown = change(secret=False, locked=True)
    assert ("locked" in refused.text, shown) == (True, 1)
    night.gm.post("maps:delete", crypt.cellar.id)
    refused, shown = change(locked=False, two_way=False)
    assert (refused.status_code, shown) == (404, 0)
    assert "has been deleted" in take(crypt, night.gm, crypt.hero).text
    night.gm.post("maps:restore", crypt.cellar.id)
    taken, shown = change(name="Chute")
    assert (taken.status_code, shown) == (200, 0)
    assert take(crypt, night.player, crypt.hero, back=True).status_code == 404


def test_riders_go_along_and_stairs_can_stay_on_one_scene(night, crypt):
    pony = night.npc("Pony")
    crypt.place(pony, 2.5, 4.5)
    night.gm.post("combat:riders", carrier=pony.pk, driver=crypt.hero.pk, passenger=crypt.pike.pk, seats=2)
    crypt.gm("stairs", at=[2.5, 4.5], to_scene=crypt.id, to=[5.5, 2.5])
    lift = crypt.scene.stairs.get(x=2.5).pk
    assert (
        "only a passenger"
        in crypt.order(night.other, "take_stairs", stairs=lift, characters=[crypt.pike.pk]).text
    )
    crypt.order(night.player, "take_stairs", stairs=lift, characters=[crypt.hero.pk])
    take(crypt, night.player, crypt.hero)
    assert {crypt.cellar.at(one) for one in (pony, crypt.hero, crypt.pike)} == {(1.5, 6.5)}
    assert len(riding.riders_of(night.world(), str(pony.pk))) == 2


def test_rules_measure_each_on_their_own_scene_and_ask_about_the_other(night, crypt):
    cellar = crypt.cellar
    cellar.gm("aim", shape="burst", origin=[1.5, 1.5], towards=[2, 2], size=cellar.scene.scale)
    cellar.gm("zone", condition="Damp")
    take(crypt, night.player, crypt.hero)
    cellar.move(night.player, crypt.hero, (1.5, 1.5))  # Pike has the same place, upstairs.
    hero, pike, rat = (str(one.pk) for one in (crypt.hero, crypt.pike, crypt.rat))
    assert [len(night.world().actors[ref].conditions) for ref in (hero, pike)] == [1, 0]
    cellar.move(night.player, crypt.hero, (1.5, 6.5))
    terrain = measure.terrain(night.campaign)
    assert (terrain.distance(hero, rat), terrain.distance(hero, pike)) == (3 * cellar.scene.scale, None)
    night.edit(lambda tx: measure.apply_pushes(tx, [Push(rat, hero, 2 * cellar.scene.scale)]))
    assert cellar.at(crypt.rat) == (6.5, 6.5)
    night.edit(lambda tx: measure.apply_pushes(tx, [Push(rat, pike, -math.inf)]))
    assert measure.terrain(night.campaign).distance(rat, pike) == crypt.scene.scale
    night.player.post(
        "combat:act", crypt.hero.pk, offer=first_attack(night, crypt.hero), target=crypt.pike.pk
    )
    assert questions(night) == ["table.elsewhere"]


def test_a_summons_arrives_on_the_summoners_scene(night, dungeon):
    cellar, pike = Cellar(night), night.hero("Pike", night.other)
    night.npc("Wolf")
    dungeon.place(pike, 1.5, 1.5)
    dungeon.gm("send", characters=[pike.pk], to_scene=cellar.id, to=[2.5, 2.5])
    rule = write(night, action={}, steps=[{"do": "summon", "what": "Wolf"}])
    night.other.post("combat:act", pike.pk, offer=f"table.use_effect:house.{rule.pk.hex}", target=pike.pk)
    assert (cellar.names(night.other), dungeon.names(night.player)) == ({"Pike", "Wolf 1"}, {"Wren"})
