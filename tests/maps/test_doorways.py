"""An open door lets through whatever the eye says that it should, and a shut one nothing."""

import math
import random

import pytest
import shapely

from tabletop.maps import measure
from tabletop.maps.barriers import barriers_of, keyed, new_door
from tabletop.maps.geometry.grids import Body, GridKind
from tabletop.maps.geometry.segments import chain, outline
from tabletop.maps.models import Scene
from tests.maps.dungeon import Dungeon
from tests.maps.files import uvtt


def scene_with(walls, *doors, shut=False, kind="door", **grid):
    hung = keyed(new_door(door, kind) | {"open": not shut} for door in doors)
    return Scene(width=20, height=20, scale=5, walls=keyed(map(list, walls)), doors=hung, **grid)


def passes(scene, one, other):
    """Whether a token can walk, see and strike from one point to the other, and back."""
    barriers, answers = barriers_of(scene), set()
    for start, end in ((one, other), (other, one)):
        answers.add(not barriers.obstacles.blocks([start, end]))
        answers.add(not barriers.obstacles.separates(start, end))
        answers.add(bool(shapely.contains_xy([barriers.sightlines.seen_from(start)], *end)[0]))
    assert len(answers) == 1, "Walking, seeing and striking disagree."
    return answers.pop()


def wall_with_a_door(dice, middle, heading):
    """As map editors write it: ending at the door, a hair short of it or into it, or running under it."""

    def at(along):
        return middle[0] + along * math.cos(heading), middle[1] + along * math.sin(heading)

    half = dice.choice([0.25, 0.377, 0.5, 0.5098, 0.75, 1])
    jamb = half + dice.choice([0, 0, 0.01, -0.01, -half])
    [door] = chain([at(-half), at(half)][:: dice.choice([1, -1])])
    return chain([at(-30), at(-jamb)]) + chain([at(jamb), at(30)]), door


@pytest.mark.parametrize("seed", range(60))
def test_a_token_walks_and_sees_straight_through_every_open_door(seed):
    dice = random.Random(seed)
    row = 10 + dice.choice([0, 0, 0.5, dice.random()])
    line = 10 + dice.choice([0, 0, 0.2, -0.3])
    turn = (lambda x, y: (y, x)) if seed % 2 else (lambda x, y: (x, y))
    walls, door = wall_with_a_door(dice, turn(line, row), 0 if seed % 2 else math.pi / 2)
    opened, shut = scene_with(walls, door), scene_with(walls, door, shut=True)
    for y in (y for y in (9.5, 10.5, 11.5) if abs(y - row) <= 0.5):
        assert passes(opened, turn(9.5, y), turn(10.5, y))
        assert passes(opened, turn(6.5, y), turn(13.5, y))
        assert barriers_of(opened).obstacles.clearance(opened.grid, Body(turn(9.5, y)), turn(8.5, y)) is None
        assert not passes(shut, turn(9.5, y), turn(10.5, y))
    assert not passes(opened, turn(9.5, 7.5), turn(10.5, 7.5))


@pytest.mark.parametrize("seed", range(30))
def test_a_door_at_any_angle_on_any_grid_joins_the_cells_that_face_it(seed):
    dice = random.Random(seed)
    middle, heading = (dice.uniform(9, 11), dice.uniform(9, 11)), dice.uniform(0, math.pi)
    walls, door = wall_with_a_door(dice, middle, heading)
    grid = {"grid_kind": dice.choice(list(GridKind)), "cell": dice.uniform(0.7, 1.5)}
    opened, shut = scene_with(walls, door, **grid), scene_with(walls, door, shut=True, **grid)
    across = (-math.sin(heading) * opened.cell, math.cos(heading) * opened.cell)
    one, other = (
        opened.grid.snap((middle[0] + across[0] * side, middle[1] + across[1] * side))
        for side in (-0.75, 0.75)
    )
    assert passes(opened, one, other)
    assert not passes(shut, one, other)


def test_a_doorway_is_never_widened_into_the_next_room():
    walls = [(5, 0, 5, 9.7), (5, 10.3, 5, 20), (5, 10.4, 20, 10.4)]
    view = barriers_of(scene_with(walls, (5, 9.7, 5, 10.3))).sightlines.seen_from((4.5, 10.5))
    assert view.intersection(shapely.box(5.01, 10.41, 20, 20)).is_empty


def test_a_door_set_back_from_a_wall_that_runs_under_it_leaves_no_crack():
    walls, door = outline(5, 5, 15, 15), (5.08, 9, 5.08, 10)
    assert passes(scene_with(walls, door), (4.5, 9.5), (5.5, 9.5))
    inside = barriers_of(scene_with(walls, door, shut=True)).sightlines.seen_from((5.04, 12))
    assert inside.bounds[0] == pytest.approx(5)


def test_a_window_between_two_rows_is_seen_through_but_not_walked_through():
    barriers = barriers_of(
        scene_with([(5, 0, 5, 9.6), (5, 10.4, 5, 20)], (5, 9.6, 5, 10.4), shut=True, kind="window")
    )
    assert shapely.contains_xy([barriers.sightlines.seen_from((4.5, 9.5))], 5.5, 9.5)
    assert barriers.obstacles.blocks([(4.5, 9.5), (5.5, 9.5)])


def test_a_wall_ends_where_it_is_drawn():
    assert passes(scene_with([(5, 0, 5, 10.49)]), (4.5, 10.5), (5.5, 10.5))


def test_a_secret_door_that_is_widened_still_shows_no_seam():
    scene = scene_with([(5, 0, 5, 9.6), (5, 10.4, 5, 20)], (5, 9.6, 5, 10.4), shut=True, kind="secret")
    assert barriers_of(scene).apparent_walls.seen(None) == [[5, 0, 5, 20]]


def test_moves_sight_templates_and_knockback_pass_an_open_door_on_a_grid_line(night):
    walls = [[(6, 0), (6, 2.4902)], [(6, 3.5098), (6, 6)]]
    tomb = Dungeon(night, uvtt(size=(12, 6), walls=walls, doors=[[(6, 2.4902), (6, 3.5098)]]))
    hero, foes = night.hero("Wren"), [night.npc("Near"), night.npc("Far")]
    for character, x in zip([hero, *foes], (5.5, 6.5, 7.5), strict=True):
        tomb.place(character, x, 2.5)
    night.gm.post("maps:show", tomb.id)
    tomb.order(night.player, "door", key=next(iter(tomb.scene.doors)), open=True)
    assert tomb.names(night.player) == {"Wren", "Near", "Far"}
    cone = {"shape": "cone", "origin": [5.5, 2.5], "towards": [9, 2.5], "size": 4 * tomb.scene.scale}
    assert tomb.order(night.player, "aim", **cone).json()["result"] == [str(foe.pk) for foe in foes]
    assert measure.terrain(night.campaign).clearance(str(foes[0].pk), str(foes[1].pk)) is None
    tomb.move(night.player, hero, (8.5, 2.5))
    assert tomb.at(hero) == (8.5, 2.5)
