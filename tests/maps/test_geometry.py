import math
import random

import numpy as np
import pytest
import shapely

from tabletop.maps.geometry.areas import Area, Shape
from tabletop.maps.geometry.collision import Obstacles
from tabletop.maps.geometry.grids import Body, Diagonals, Grid, GridKind
from tabletop.maps.geometry.known import Stretches
from tabletop.maps.geometry.mask import Mask
from tabletop.maps.geometry.segments import outline
from tabletop.maps.geometry.sight import Sightlines
from tabletop.maps.geometry.walls import as_lines, sealed

ROW = math.sqrt(3) / 2


@pytest.mark.parametrize(
    ("diagonals", "expected"),
    [
        (Diagonals.TRUE, [1, 3, 4, 6, 7, 8]),
        (Diagonals.ALTERNATE, [1, 3, 4, 6, 7, 9]),
        (Diagonals.EQUAL, [1, 2, 3, 4, 5, 6]),
    ],
)
def test_diagonals_count_as_the_scene_says(diagonals, expected):
    grid = Grid(diagonals=diagonals)
    assert [grid.distance(Body((0.5, 0.5)), Body((n + 0.5, n + 0.5))) for n in range(1, 7)] == expected


def test_distance_runs_between_the_nearest_cells_of_large_tokens():
    giant = Body((1.5, 1.5), size=3)
    assert Grid().distance(giant, Body((3.5, 0.5))) == 1
    assert Grid().distance(giant, Body((8, 2), size=2)) == 5
    assert Grid().distance(giant, Body((1.5, 1.5), elevation=3)) == 1


@pytest.mark.parametrize("kind", [GridKind.SQUARE, GridKind.HEX_ROWS, GridKind.NONE])
def test_elevation_is_the_third_side(kind):
    assert Grid(kind, cell=2).distance(Body((0, 0)), Body((6, 0), elevation=4)) == 5


def test_hex_distance_matches_cube_coordinates():
    for q in range(-4, 5):
        for r in range(-4, 5):
            steps = max(abs(q), abs(r), abs(q + r))
            assert Grid(GridKind.HEX_ROWS).distance(Body((0, 0)), Body((q + r / 2, r * ROW))) == steps
            assert Grid(GridKind.HEX_COLUMNS).distance(Body((0, 0)), Body((r * ROW, q + r / 2))) == steps


def test_tokens_snap_to_cells_corners_or_hexes():
    assert Grid().snap((2.1, 3.9)) == (2.5, 3.5)
    assert Grid().snap((2.1, 3.9), size=2) == (2, 4)
    assert Grid(cell=2, offset=(0.5, 0)).snap((3, 3.9)) == (3.5, 3)
    assert Grid(GridKind.HEX_ROWS).snap((1.4, 0.8)) == pytest.approx((1.5, ROW), abs=1e-4)
    assert Grid(GridKind.NONE).snap((2.1, 3.9)) == (2.1, 3.9)


@pytest.mark.parametrize("seed", range(12))
def test_sight_agrees_with_testing_each_line_against_each_wall(seed):
    dice = random.Random(seed)
    # Whole numbers make walls overlap, cross and line up with the eye.
    place = (lambda: dice.randint(0, 10)) if seed % 2 else (lambda: dice.uniform(0, 10))
    walls = [wall for _ in range(14) if (wall := (place(), place(), place(), place()))[:2] != wall[2:]]
    eye = (dice.randint(0, 9) + 0.5, dice.randint(0, 9) + 0.37)
    view = Sightlines(walls, 10, 10).seen_from(eye)
    solid = shapely.multilinestrings(as_lines(walls))
    for _ in range(300):
        target = (dice.uniform(0, 10), dice.uniform(0, 10))
        assert shapely.contains_xy(view, *target) != solid.intersects(shapely.LineString([eye, target]))


def test_an_empty_map_is_seen_whole_or_as_far_as_sight_reaches():
    assert Sightlines([], 8, 6).seen_from((1.5, 1.5)).area == pytest.approx(48)
    assert Sightlines([], 8, 6).seen_from((4, 3), 2).area == pytest.approx(math.pi * 4, rel=0.01)


def test_sight_does_not_slip_through_a_hairline_gap():
    view = Sightlines(sealed([(5, 0, 5, 4.99), (5, 5, 5, 10)], (10, 10)), 10, 10).seen_from((2.5, 4.995))
    assert view.bounds[2] == pytest.approx(5)


def test_an_eye_on_a_wall_sees_one_side():
    assert Sightlines([(5, 0, 5, 10)], 10, 10).seen_from((5, 5)).area == pytest.approx(50)


@pytest.mark.parametrize("seed", range(5))
def test_a_mask_reveals_exactly_the_dots_wholly_inside_a_shape(seed):
    dice = random.Random(seed)
    stroke = shapely.LineString([(dice.uniform(-1, 5), dice.uniform(-1, 4)) for _ in range(6)]).buffer(0.3)
    mask = Mask.decode("", 4, 3).revealing(stroke)
    y, x = np.indices(mask.dots.shape) / mask.scale
    dots = shapely.box(x, y, x + 1 / mask.scale, y + 1 / mask.scale)
    assert shapely.contains(stroke.buffer(1e-4), dots)[mask.dots].all()
    assert mask.dots[shapely.contains(stroke, dots)].all()
    assert not mask.hiding(stroke).dots.any()
    assert (Mask.decode(mask.encode(), 4, 3).dots == mask.dots).all()


def test_only_the_seen_stretch_of_a_wall_is_known_and_seams_do_not_show():
    mask = Mask.decode("", 10, 10).revealing(shapely.box(0, 0, 5, 4))
    walls = [(5, 0, 5, 2), (5, 2, 5, 3), (5, 3, 5, 10), (5, 1.5, 9, 1.5), *outline(7, 7, 9, 9)]
    assert Stretches.merged(walls).seen(mask) == [[5, 0, 5, 4]]
    assert Stretches.merged([]).seen(mask) == []


def test_walls_and_the_edge_block_a_path_but_a_way_round_is_free():
    obstacles = Obstacles([(5, 0, 5, 6)], 10, 10)
    assert obstacles.blocks([(4.5, 2.5), (5.5, 2.5)])
    assert obstacles.blocks([(4.5, 2.5), (5, 2.5)])
    assert obstacles.blocks([(0.5, 2.5), (-0.5, 2.5)])
    assert not obstacles.blocks([(4.5, 2.5), (4.5, 6.5), (5.5, 6.5), (5.5, 2.5)])


@pytest.mark.parametrize(("cells", "x"), [(2, 4.5), (20, 5.5), (0, 2.5)])
def test_a_push_goes_straight_back_and_stops_at_a_wall(cells, x):
    obstacles, body = Obstacles([(6, 0, 6, 10)], 10, 10), Body((2.5, 2.5))
    assert obstacles.clearance(Grid(), body, (1.5, 2.5)) == 3
    assert obstacles.push(Grid(), body, (1.5, 2.5), cells) == (x, 2.5)


def test_the_edge_stops_a_push_but_is_no_wall():
    obstacles, body = Obstacles([], 10, 10), Body((2.5, 2.5))
    assert obstacles.clearance(Grid(), body, (1.5, 2.5)) is None
    assert obstacles.push(Grid(), body, (1.5, 2.5), 1e9) == (9.5, 2.5)
    assert obstacles.push(Grid(), body, (3.5, 2.5), 1e9) == (0.5, 2.5)
    assert obstacles.push(Grid(), body, (1.5, 3.5), 7) == (4.5, 0.5)


def test_snapping_never_carries_a_pushed_token_through_a_wall():
    landing = Obstacles([(0, 2.4, 10, 2.4)], 10, 10).push(Grid(), Body((2.5, 1.5)), (0.5, 1.1), 3.5)
    assert landing[1] < 2.4


@pytest.mark.parametrize(
    ("shape", "caught", "spared"),
    [
        (Shape.BURST, [(0, 0), (-4, 0), (2, 3)], [(5, 0), (4, 4)]),
        (Shape.CONE, [(1, 0), (3, 1), (4, 0)], [(0, 0), (-1, 0), (1, 1), (5, 0)]),
        (Shape.LINE, [(1, 0), (4, 0)], [(0, 0), (2, 1), (5, 0)]),
    ],
)
def test_templates_catch_the_tokens_inside_them(shape, caught, spared):
    area = Area(shape, (0, 0), (9, 0), length=4)
    assert [centre for centre in caught + spared if area.catches(centre, 1)] == caught


@pytest.mark.parametrize("wall", [(9, 2.5, 6, 2.5), (6, 2.5, 9, 2.5), (6, 2.501, 6, 9)])
def test_a_push_stops_at_the_near_end_of_a_wall(wall):
    room = Obstacles([wall], 10, 10).clearance(Grid(), Body((2.5, 2.5)), (1.5, 2.5))
    assert room == pytest.approx(3)


def test_a_corner_that_is_only_grazed_is_no_wall_between_two_tokens():
    obstacles = Obstacles(outline(5, 5, 8, 8), 10, 10)
    assert not obstacles.separates((4.5, 5.5), (5.5, 4.5))
    assert obstacles.separates((4.5, 4.5), (5.5, 5.5))
