"""The hall is west of x = 6 and the room east of it. The hero stands at (5.5, 2.5), beside the shut door."""

import json

import numpy as np
import pytest
import shapely

from tabletop.maps.lighting import Lighting
from tabletop.maps.measure import MapTerrain
from tabletop.maps.uvtt import inspect_map, read_map
from tabletop.rules import Kind, Level
from tabletop.rules.odds import exact_odds
from tests.maps.dungeon import Dungeon
from tests.maps.files import points, uvtt
from tests.maps.test_fog import magenta_pixels
from tests.support.copies import made_once
from tests.support.tables import GameNight

ODD = 6.63  # Just behind the wall.


def undo(night):
    assert night.gm.post("combat:undo", seq=night.campaign.entries.latest("seq").seq).status_code < 400


def sees_foe(dungeon):
    return dungeon.foe.name in dungeon.names(dungeon.night.player)


@pytest.fixture
@made_once
def dark(night):
    dungeon = Dungeon.ambush(night)
    dungeon.gm("ambient", lighting="dark")
    dungeon.gm("door", key=dungeon.door, open=True)
    return dungeon


def test_a_light_is_bright_then_dim_and_a_door_shades_it(dark, night):
    assert not sees_foe(dark)
    dark.gm("light", light={"at": [8.5, 2.5], "bright": 2, "dim": 4})
    level = Lighting(dark.scene).level_at
    assert [level((x, 2.5)) for x in (7, 5, 4)] == [Level.BRIGHT, Level.DIM, Level.DARK]
    assert level((5.5, 4)) is Level.DARK  # Behind the wall.
    assert sees_foe(dark)

    [(key, light)] = dark.scene.lights.items()
    for change in ({"on": False}, {"cone": 90, "facing": 180}):
        dark.gm("light", key=key, light=light | change)
        assert not sees_foe(dark)
        undo(night)
        assert sees_foe(dark)
    dark.gm("door", key=dark.door, open=False)
    assert Lighting(dark.scene).level_at((5, 2.5)) is Level.DARK
    for bad in ({"at": [20, 2]}, {"bright": 0, "dim": 0}, {"colour": "red"}):
        assert dark.order(night.gm, "light", light=light | bad).status_code == 422


@pytest.mark.parametrize("fog", ["off", "painted"])
def test_darkness_hides_the_unlit_whatever_the_fog(dark, night, fog):
    night.update(dark.scene, fog=fog)
    if fog == "painted":
        dark.gm("paint", reveal=True, shape="all")
    assert not sees_foe(dark)
    dark.gm("hand", character=dark.hero.pk, darkvision=15)  # The foe is 20 ft off.
    assert not sees_foe(dark)
    dark.gm("hand", character=dark.hero.pk, darkvision=25)
    assert sees_foe(dark)
    if fog == "painted":
        dark.gm("paint", reveal=False, shape="box", points=[[6, 0], [12, 6]])
        assert not sees_foe(dark)
        assert Lighting(dark.scene).view(dark.hero.pk).bounds[2] <= 6


def test_sight_follows_a_change_to_the_design_of_the_game(db):
    dungeon = Dungeon.ambush(night := GameNight("own"))
    dungeon.gm("ambient", lighting="dark")
    dungeon.gm("door", key=dungeon.door, open=True)
    assert not sees_foe(dungeon)
    night.edit(lambda tx: tx.update(tx.campaign, definition={**night.game.definition, "darkvision": "25"}))
    assert sees_foe(dungeon)
    undo(night)
    assert not sees_foe(dungeon)


def test_no_tile_holds_a_pixel_of_an_unlit_room(dark, night):
    assert magenta_pixels(dark, night.player) < 150 * 300  # Only what is within arm's length of the door.
    assert not dark.scene.load_mask().covers(np.array([[8.0, 2.5]])).any()
    dark.gm("hand", character=dark.hero.pk, bright=30)
    assert magenta_pixels(dark, night.player) > 400 * 400


def test_whoever_is_adjacent_is_known_in_the_dark(dark, night):
    dark.move(night.gm, dark.foe, [4.5, 3.5])
    assert sees_foe(dark)
    dark.move(night.gm, dark.foe, [3.5, 2.5])
    assert not sees_foe(dark)


def test_a_player_switches_and_aims_their_own_light_only(dark, night):
    dark.gm("hand", character=dark.hero.pk, bright=15, dim=30, cone=60)
    assert sees_foe(dark)
    for order, seen in (
        ({"facing": 180}, False),
        ({"facing": 10}, True),
        ({"key": "handed", "on": False}, False),
    ):
        assert dark.order(night.player, "lamp", character=dark.hero.pk, **order).status_code == 200
        assert sees_foe(dark) == seen
    assert dark.order(night.other, "lamp", character=dark.hero.pk, key="handed", on=True).status_code == 422
    assert "optics" not in dark.state(night.other)["tokens"][str(dark.hero.pk)]


def test_an_unseen_light_gives_away_no_position(dark, night, pushed_to):
    dark.gm("light", light={"at": [ODD, 0.5], "bright": 1, "dim": 4})
    state = dark.state(night.player)
    [glow] = state["sight"][str(dark.hero.pk)]["lights"]
    assert shapely.Point(glow["at"]).distance(shapely.Point(ODD, 0.5)) > 0.05
    assert not {"lights", "glow", "carried_glow"} & state.keys()
    dark.gm("remove_light", key=next(iter(dark.scene.lights)))

    dark.move(night.gm, dark.hero, [2.5, 2.5])
    dark.gm("hand", character=dark.foe.pk, dim=5)
    assert sees_foe(dark)
    with pushed_to(night.player) as frames:
        dark.move(night.gm, dark.foe, [11.5, 5.5])
    assert not frames[0]["events"]["map"]["fresh_sight"][str(dark.hero.pk)]["lights"]
    with pushed_to(night.player) as frames:
        dark.move(night.gm, dark.foe, [10.5, 5.5])
    assert '"map"' not in json.dumps(frames)

    dark.move(night.gm, dark.foe, [9.5, 2.5])
    dark.gm("adjust", characters=[dark.foe.pk], hidden=True)
    assert dark.state(night.player)["sight"][str(dark.hero.pk)]["lights"] == []


def test_what_a_forced_undo_leaves_of_a_deleted_light_or_zone_is_ignored(dark, night):
    night.update(dark.scene, lights={"gone": {"on": True}}, zones={"gone": {"light": "fog"}})
    assert (dark.state(night.gm)["lights"], sees_foe(dark)) == ({}, False)


def test_zones_darken_light_and_blind(dungeon, night):
    def zones(*kinds):
        area = {"shape": "burst", "origin": [9.5, 2.5], "towards": [9.5, 2.5], "length": 1.5, "width": 1}
        made = {kind: {"area": area, "condition": "Odd", "secret": False, "light": kind} for kind in kinds}
        night.update(dungeon.scene, zones=made)
        return sees_foe(dungeon)

    dungeon.gm("door", key=dungeon.door, open=True)
    assert [zones(), zones("dark"), zones("dark", "dim"), zones("fog")] == [True, False, True, False]
    dungeon.gm("hand", character=dungeon.hero.pk, darkvision=60)
    assert [zones("dark"), zones("fog")] == [True, False]


def test_the_map_s_darkness_reaches_the_card_and_powers_reach_the_map(db):
    night = GameNight("mutants")
    dungeon = Dungeon.ambush(night)
    dungeon.gm("ambient", lighting="dark")
    dungeon.move(night.gm, dungeon.foe, [4.5, 2.5])
    world, hero = night.world(), dungeon.hero
    offer = next(one.id for one in night.game.offers(world, str(hero.pk)) if one.kind is Kind.ATTACK)
    night.gm.post("combat:act", hero.pk, offer=offer, target=dungeon.foe.pk, force="hit")
    assert "has total concealment" in json.dumps(night.campaign.entries.latest("seq").card)

    def strikes_unseen():
        night.gm.post("combat:act", hero.pk, offer=offer, target=dungeon.foe.pk)
        card = json.dumps(night.campaign.entries.latest("seq").card)
        undo(night)
        return "Unseen attacker" in card

    assert strikes_unseen()
    dungeon.gm("hand", character=dungeon.foe.pk, darkvision=10)
    assert not strikes_unseen()

    powers = [{"effect": "super_senses", "rank": 2, "detail": "darkvision"}]
    owl = night.hero("Owl", night.other, powers=powers)
    dungeon.place(owl, 0.5, 0.5)
    assert Lighting(dungeon.scene).view(owl.pk).area == pytest.approx(36)
    night.update(owl, conditions={"blinded": {"kind": "blinded", "label": "Blinded"}})
    assert Lighting(dungeon.scene).view(owl.pk).area < 5


def test_in_the_d20_game_who_sees_whom_decides_which_die_counts(db):
    night = GameNight("d20")
    dungeon = Dungeon.ambush(night)
    dungeon.gm("ambient", lighting="dark")
    dungeon.move(night.gm, dungeon.foe, [4.5, 2.5])
    foe, hero = str(dungeon.foe.pk), str(dungeon.hero.pk)

    def critical():
        world = night.world()
        offer = next(one for one in night.game.offers(world, foe) if one.kind is Kind.ATTACK)
        odds = exact_odds(world, offer.command(foe, [hero]), terrain=MapTerrain(night.campaign))
        return float(next(chance for key, chance in odds.outcomes.items() if "crit" in key))

    for seeing, chance in (([foe], 1 - 0.95**2), ([hero], 0.05**2), ([foe, hero], 0.05), ([], 0.05)):
        for ref in (foe, hero):
            dungeon.gm("hand", character=ref, darkvision=60 * (ref in seeing))
        assert critical() == pytest.approx(chance)


@pytest.mark.parametrize(
    ("effect", "lighting", "seen"), [("darkness_control", "bright", False), ("light_control", "dark", True)]
)
def test_a_power_darkens_or_lights_the_map(db, effect, lighting, seen):
    night = GameNight("mutants")
    dungeon = Dungeon.ambush(night)
    dungeon.gm("ambient", lighting=lighting)
    dungeon.gm("door", key=dungeon.door, open=True)
    caster = night.hero("Caster", night.other, powers=[{"effect": effect, "rank": 1, "name": "Spell"}])
    dungeon.place(caster, 7.5, 2.5)
    assert sees_foe(dungeon) != seen
    offer = next(one.id for one in night.game.offers(night.world(), str(caster.pk)) if one.label == "Spell")
    night.gm.post("combat:act", caster.pk, offer=offer, **{"opt-place": "@9.5,2.5"})
    assert sees_foe(dungeon) == seen


def light(x, **more):
    return {"position": {"x": x, "y": 2}, "range": 4, **more}


def test_a_file_s_lights_are_imported(night):
    lights = [light(5, color="80ff2010"), light(6, color="nonsense", intensity=0), light(40)]
    data = uvtt(
        origin=(2, 1), lights=lights, environment={"baked_lighting": True, "ambient_light": "ff101010"}
    )
    report, scene = inspect_map(data), Dungeon(night, data).scene
    assert (report["lighting"], report["baked_lighting"], len(report["warnings"])) == ("dark", True, 2)
    first, second = sorted(scene.lights.values(), key=lambda one: one["at"])
    assert (first["at"], first["bright"], first["dim"], first["colour"]) == ([3, 1], 2, 4, "#ff2010")
    assert (scene.lighting, first["baked"], first["on"], second["on"]) == ("dark", True, True, False)


def test_a_file_with_no_lights_is_never_black():
    assert read_map(uvtt(environment={"ambient_light": "ff000000"})).lighting == "dim"


@pytest.mark.parametrize(("version", "read_as"), [(0.3, "windows"), (1.0, "open doors")])
def test_an_opening_that_is_not_closed_is_read_with_a_warning(version, read_as):
    found = read_map(uvtt(format=version, portals=[{"bounds": points((1, 1), (1, 2)), "closed": False}]))
    [portal], [warning] = found.portals, found.warnings
    assert (portal.is_door, portal.open) == (version == 1, version == 1)
    assert f"read as {read_as} (1)" in warning
