"""What is under the fog stays on the server."""

import io
import json

import numpy as np
import pytest
import shapely
from django.core.files.storage import default_storage
from PIL import Image

from tabletop.journal import undo
from tabletop.maps.pictures import store
from tabletop.maps.pictures.tiles import Pyramid
from tabletop.maps.visibility import Visibility
from tabletop.rules import Refusal
from tests.maps.dungeon import HALL, Dungeon


def every_tile(dungeon, seat):
    scene = dungeon.scene
    pyramid = Pyramid(scene.picture_width, scene.picture_height)
    for level in range(pyramid.levels):
        for tile in pyramid.tiles(level):
            response = seat.get("maps:tile", scene.pk, tile.level, tile.column, tile.row)
            yield np.asarray(Image.open(io.BytesIO(response.content)).convert("RGB")).astype(int)


def magenta_pixels(dungeon, seat):
    """Counts even a tint: the hall is green and the fog is black."""
    return sum(
        int((np.minimum(tile[..., 0], tile[..., 2]) - tile[..., 1] > 12).sum())
        for tile in every_tile(dungeon, seat)
    )


def test_no_tile_that_a_player_can_fetch_holds_a_pixel_of_the_hidden_room(night, dungeon):
    assert magenta_pixels(dungeon, night.gm) >= 600 * 600
    assert magenta_pixels(dungeon, night.player) == 0
    assert tuple(next(every_tile(dungeon, night.player))[100, 100]) == pytest.approx(HALL, abs=6)
    for beyond in [(0, 3, 0), (0, 0, 2), (3, 0, 0), (10**9, 0, 0)]:
        assert night.player.get("maps:tile", dungeon.id, *beyond).status_code == 404

    dungeon.order(night.player, "door", key=dungeon.door, open=True)
    assert magenta_pixels(dungeon, night.player) > 0
    undo.undo(night.gm.viewer, None)
    assert magenta_pixels(dungeon, night.player) == 0


def test_a_cached_tile_is_good_only_until_its_fog_changes(night, dungeon):
    url = night.player.url("maps:tile", dungeon.id, 0, 1, 0)
    cached = {"If-None-Match": night.player.client.get(url)["ETag"]}
    assert night.player.client.get(url, headers=cached).status_code == 304
    dungeon.gm("door", key=dungeon.door, open=True)
    assert night.player.client.get(url, headers=cached).status_code == 200


def test_tiles_are_cut_again_after_a_restore_and_a_lost_picture_is_a_404(night, dungeon):
    picture = dungeon.scene.picture.name
    folder = f"maps/tiles/{store.fingerprint(picture)}"

    def lose_tiles():
        for name in default_storage.listdir(folder)[1]:
            default_storage.delete(f"{folder}/{name}")

    lose_tiles()
    assert night.gm.get("maps:tile", dungeon.id, 0, 0, 0).status_code == 200
    lose_tiles()
    default_storage.delete(picture)
    assert night.gm.get("maps:tile", dungeon.id, 0, 1, 1).status_code == 404


def test_a_scene_in_preparation_does_not_exist_for_players(night, pushed_to):
    foe = night.npc("Lurker")
    with pushed_to(night.player) as frames:
        dungeon = Dungeon(night)
        dungeon.place(foe, 2.5, 2.5)
        dungeon.gm("build", kind="wall", points=[[1, 1], [2, 1]])
    assert not any("map" in frame.get("events", {}) for frame in frames)
    assert dungeon.state(night.player)["scene"] is None
    assert night.player.get("maps:scene_state", dungeon.id).status_code == 404
    assert night.player.get("maps:tile", dungeon.id, 0, 0, 0).status_code == 404
    assert dungeon.order(night.player, "draw", points=[[1, 1], [2, 2]]).status_code == 404
    assert list(night.gm.get("maps:scene_state", dungeon.id).json()["tokens"]) == [str(foe.pk)]


@pytest.mark.parametrize("how", ["behind a door", "hidden in plain view"])
def test_a_concealed_token_is_in_nothing_that_a_player_receives(night, dungeon, pushed_to, how):
    x = 8.5
    if how == "hidden in plain view":
        dungeon.gm("adjust", characters=[dungeon.foe.pk], hidden=True)
        x = 1.5
    with pushed_to(night.player) as frames:
        dungeon.move(night.gm, dungeon.foe, (x, 4.5))
    assert frames == []
    with pushed_to(night.player) as frames:
        dungeon.gm("adjust", characters=[dungeon.foe.pk], elevation=35)
        dungeon.move(night.player, dungeon.hero, (4.5, 2.5))
    received = json.dumps([frames, dungeon.state(night.player), night.player.catch_up()])
    for secret in ("Zygmunt", str(dungeon.foe.pk), f"[{x}, 4.5]"):
        assert secret not in received
        assert secret in json.dumps(dungeon.state(night.gm))


def test_players_know_only_the_walls_and_doors_that_they_have_seen(night, dungeon):
    dungeon.gm("build", kind="door", points=[[11, 0], [11, 1]])
    dungeon.gm("build", kind="secret", points=[[6, 4], [6, 5]])
    state = dungeon.state(night.player)
    assert sorted(state["walls"].replace(" M", ";M").split(";")) == ["M6 0 6 2", "M6 3 6 6"]
    assert state["doors"] == [{"id": dungeon.door, "line": [6, 2, 6, 3], "kind": "door", "open": False}]
    assert "all_walls" not in state
    secret = next(key for key, door in dungeon.scene.doors.items() if door["kind"] == "secret")
    assert dungeon.order(night.player, "door", key=secret, open=True).status_code == 404
    dungeon.gm("door", key=secret, open=True)
    assert [door["kind"] for door in dungeon.state(night.player)["doors"]] == ["door", "door"]


def test_explored_ground_stays_shown_without_its_tokens(night, dungeon, pushed_to):
    with pushed_to(night.other) as frames:
        dungeon.order(night.player, "door", key=dungeon.door, open=True)
    assert frames[0]["events"]["map"]["tokens"][str(dungeon.foe.pk)]["at"] == [9.5, 2.5]
    with pushed_to(night.other) as frames:
        dungeon.order(night.player, "door", key=dungeon.door, open=False)
    assert frames[0]["events"]["map"]["present"] == [str(dungeon.hero.pk)]
    assert dungeon.names(night.player) == {"Wren"}
    assert magenta_pixels(dungeon, night.player) > 0


def test_a_window_lets_sight_through_but_not_tokens(night, dungeon):
    dungeon.gm("demolish", keys=[dungeon.door])
    dungeon.gm("build", kind="window", points=[[6, 2], [6, 3]])
    assert "Zygmunt the Lurker" in dungeon.names(night.player)
    with pytest.raises(Refusal, match="in the way"):
        dungeon.move(night.player, dungeon.hero, (6.5, 2.5))


def test_sight_range_hides_what_is_further(night, dungeon):
    night.update(dungeon.scene, sight_range=3 * dungeon.scene.scale)
    dungeon.gm("door", key=dungeon.door, open=True)
    assert dungeon.names(night.player) == {"Wren"}
    dungeon.move(night.player, dungeon.hero, (7.5, 2.5))
    assert len(dungeon.names(night.player)) == 2


def test_painted_fog_shows_the_tokens_on_revealed_ground(night, dungeon):
    night.update(dungeon.scene, fog="painted")
    dungeon.gm("paint", reveal=True, shape="brush", points=[[9.5, 2.5]], radius=1)
    assert len(dungeon.names(night.player)) == 2
    dungeon.gm("paint", reveal=False, shape="box", points=[[6, 0], [12, 6]])
    assert dungeon.names(night.player) == {"Wren"}
    assert magenta_pixels(dungeon, night.player) == 0
    dungeon.gm("paint", reveal=True, shape="room", points=[[8, 1]])
    assert len(dungeon.names(night.player)) == 2


def test_the_gms_drawings_lie_under_the_fog(night, dungeon):
    dungeon.gm("draw", points=[[4, 1], [5, 1], [8, 1]])
    dungeon.gm("draw", points=[[8, 4], [9, 4]])
    dungeon.gm("draw", points=[[1, 4], [2, 4]], private=True)
    assert [drawing["lines"] for drawing in dungeon.state(night.player)["drawings"]] == [[[[4, 1], [5, 1]]]]
    assert len(dungeon.state(night.gm)["drawings"]) == 3


def test_taking_an_unseen_combatant_off_the_map_does_not_give_it_away(night, dungeon):
    night.update(dungeon.foe, in_fight=True)
    dungeon.gm("remove", characters=[dungeon.foe.pk])
    dungeon.foe.refresh_from_db()
    assert dungeon.foe.seen_by == ""


def test_a_view_that_threads_share_is_never_prepared(night):
    """GEOS builds a prepared shape's index on first use, with no lock: two threads crash the process."""
    visibility = Visibility(Dungeon.ambush(night).scene)
    assert visibility.in_sight()
    assert not shapely.is_prepared(list(visibility.views.values())).any()
