"""What the host does for a rule that brings a character in, resizes one or lays a zone."""

import html

import pytest

from tabletop.maps.measure import MapTerrain, terrain
from tabletop.rules import Blueprint, Refusal
from tabletop.rules.play import Push
from tests.maps.dungeon import Dungeon
from tests.systems.mutants.builders import power, someone


@pytest.fixture
def night(game_night):
    return game_night("mutants")


def use(night, hero, offer, **options):
    fields = {f"opt-{key}": value for key, value in options.items()}
    return night.player.post("combat:act", hero.pk, offer=f"{offer}:power-0", **fields)


def on_the_map(night, **power):
    hero, dungeon = night.hero("Wren", powers=[power]), Dungeon(night)
    dungeon.place(hero, 2.5, 2.5)
    night.gm.post("maps:show", dungeon.id)
    return hero, dungeon


def test_a_player_summons_their_own_npc_and_never_the_gms_and_undo_takes_it_back(night):
    night.npc("Wolf", attack=19)
    hero = night.hero("Wren", powers=[{"effect": "summon", "rank": 2, "detail": "Wolf"}])
    night.start_fight(hero)
    use(night, hero, "summon")
    wolf = night.campaign.characters.get(summoned=True)
    assert (wolf.owner, wolf.in_fight, night.sheet(wolf).attack) == (night.player.member, True, 2)
    use(night, hero, "dismiss")
    assert len(night.world().fight.order) == 1
    night.gm.post("combat:undo")
    assert night.world().in_fight(str(wolf.pk))
    night.gm.post("combat:undo")
    assert list(night.world().actors) == [str(hero.pk)]


def test_a_created_object_lifts_no_fog(night):
    hero, dungeon = on_the_map(night, effect="create_object", rank=2)
    dungeon.place(night.npc("Lurker"), 9.5, 2.5)
    use(night, hero, "create_object", place="@4.5,2.5")
    dungeon.place(night.campaign.characters.get(name="Wall"), 8.5, 2.5)
    assert "Lurker" not in dungeon.names(night.player)


def test_a_summons_behind_the_fog_stays_secret_when_its_token_leaves_the_map(night):
    dungeon = Dungeon.ambush(night)
    witch = night.add(someone(powers=[power("summon", 2, detail="Grue")]))
    dungeon.place(witch, 9.5, 1.5)
    night.gm.post("combat:act", witch.pk, offer="summon:power-0")
    summoned = night.campaign.characters.filter(summoned=True)
    assert summoned.get().unseen and "Grue" not in night.player.get("combat:table").text
    dungeon.gm("remove", characters=[summoned.get().pk])
    assert not summoned.get().on_map and "Grue" not in night.player.get("combat:table").text


def test_a_token_grows_and_undo_shrinks_it(night):
    hero, dungeon = on_the_map(night, effect="growth", rank=8, active=False)
    use(night, hero, "resize")
    assert dungeon.scene.tokens.get().size == 3
    night.gm.post("combat:undo")
    assert dungeon.scene.tokens.get().size == 1


def test_a_zone_gives_its_condition_until_the_power_stops(night):
    hero, dungeon = on_the_map(night, effect="obscure", rank=1)
    assert "off the edge" in use(night, hero, "obscure", place="@99,2").content.decode()
    use(night, hero, "obscure", place="@2.5,2.5")
    assert night.world().has(str(hero.pk), "obscured")
    use(night, hero, "stop_power")
    assert not night.world().conditions(str(hero.pk)) and not dungeon.scene.zones


def test_a_created_object_stops_walking_and_sight_until_it_goes(night):
    hero, dungeon = on_the_map(night, effect="create_object", rank=2)
    dungeon.place(night.npc("Lurker"), 5.5, 2.5)
    use(night, hero, "create_object", place="@3.5,2.5")
    assert dungeon.names(night.player) == {"Wren", "Wall"}
    with pytest.raises(Refusal, match="Something solid"):
        dungeon.move(night.player, hero, [4.5, 2.5])
    dungeon.move(night.gm, night.campaign.characters.get(name="Wall"), [3.5, 4.5])
    assert "Lurker" in dungeon.names(night.player)
    use(night, hero, "create_object", place="@3.5,2.5", clear="on")
    assert "Lurker" in dungeon.names(night.player)
    dungeon.gm("adjust", characters=[hero.pk], elevation=5)
    dungeon.move(night.player, hero, [4.5, 2.5])
    assert dungeon.at(hero) == (4.5, 2.5)


def test_a_created_object_stops_knockback(night):
    hero, dungeon = on_the_map(night, effect="create_object", rank=2)
    thug = night.npc("Thug")
    dungeon.place(thug, 3.5, 2.5)
    use(night, hero, "create_object", place="@6.5,2.5")
    night.campaign.refresh_from_db()
    on_map, refs = terrain(night.campaign), (str(thug.pk), str(hero.pk))
    assert on_map.clearance(*refs) == 10
    assert on_map.landing(Push(*refs, 10)) == (5.5, 2.5)


def test_a_concealed_foe_is_off_the_partys_map_but_for_a_round_after_attacking(night, load_dice):
    hero, dungeon = on_the_map(night, effect="blast", rank=1)
    powers = [
        {"effect": "concealment", "rank": 4, "active": False},
        {"effect": "blast", "name": "Shade's bolt"},
        {"effect": "summon", "detail": "Imp", "action": "free"},
    ]
    foe = night.add(Blueprint("Shade", night.game.sheet_schema(powers=powers)))
    dungeon.place(foe, 4.5, 2.5)
    night.start_fight(foe, hero)
    night.gm.post("combat:act", foe.pk, offer="conceal:power-0")
    assert dungeon.names(night.player) == {"Wren"}
    seq = night.campaign.seq
    night.gm.post("combat:act", foe.pk, offer="summon:power-2")
    assert dungeon.names(night.player) == {"Wren", "Imp 1"}
    assert "Shade" not in str(night.player.catch_up(seq))
    load_dice(1)
    night.gm.post("combat:act", foe.pk, offer="attack:power-1", target=hero.pk)
    assert "Shade" in dungeon.names(night.player)
    assert "Shade's bolt" not in html.unescape(night.player.get("combat:table").content.decode())
    night.gm.post("combat:undo")
    assert "Shade" not in dungeon.names(night.player)


def test_an_attack_that_crosses_a_zone_is_measured_on_the_map(night):
    hero, dungeon = on_the_map(night, effect="obscure", rank=1)
    behind, aside = night.npc("Behind"), night.npc("Aside")
    for character, x, y in ((hero, 0.5, 2.5), (behind, 5.5, 2.5), (aside, 0.5, 5.5)):
        dungeon.place(character, x, y)
    use(night, hero, "obscure", place="@3.5,2.5")
    [zone], terrain = dungeon.scene.zones, MapTerrain(night.campaign)
    assert [terrain.crosses(zone, str(hero.pk), str(one.pk)) for one in (behind, aside)] == [True, False]
