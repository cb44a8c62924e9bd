"""Walls and doors as drawn, made into the ones that sight, movement and the browser all work from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from tabletop.maps.geometry.grids import Grid, GridKind
from tabletop.maps.geometry.segments import (
    ALONGSIDE,
    Point,
    Ruler,
    Segment,
    chain,
    outline,
    rounded,
    without,
)

# Map editors leave hairline gaps where a wall meets another or a door. An end at one grows by this much.
SEAL = 0.02
# The room that a token's centre has beside a door's jamb, in cells.
ELBOW_ROOM = 0.05
# A door whose middle is this near to halfway between two rows of cells serves them both, in cells.
BETWEEN_ROWS = 0.1


class Plan(NamedTuple):
    walls: tuple[Segment, ...]
    doors: tuple[Segment, ...]  # In the order given.


def fit(walls: Sequence[Segment], doors: Sequence[Segment], grid: Grid, size: tuple[float, float]) -> Plan:
    """Make each doorway wide enough to use, clear it of wall, and close the hairline gaps."""
    drawn = [*walls, *doors]
    index = shapely.STRtree(as_lines(drawn))
    pieces, fitted = [[wall] for wall in walls], []
    for place, door in enumerate(doors, start=len(walls)):
        near = index.query(index.geometries[place], predicate="dwithin", distance=grid.cell).tolist()
        in_line = [n for n in near if n < len(walls) and Ruler(walls[n]).runs_along(door)]
        others = [drawn[n] for n in near if n != place and n not in in_line]
        doorway = _widened(door, grid, [walls[n] for n in in_line], others)
        for n in in_line:
            pieces[n] = [part for piece in pieces[n] for part in _cleared(piece, doorway)]
        fitted.append(doorway)
    cleared = [piece for wall in pieces for piece in wall]
    closed = sealed([*cleared, *fitted], size)
    return Plan(closed[: len(cleared)], closed[len(cleared) :])


def sealed(segments: Sequence[Segment], size: tuple[float, float]) -> tuple[Segment, ...]:
    """The segments, with each end that falls just short of another, or of the map's edge, lengthened."""
    lines = np.array(segments, dtype=np.float64).reshape(-1, 2, 2)
    index = shapely.STRtree(as_lines([*segments, *outline(0, 0, *size)]))
    ends = shapely.points(lines.reshape(-1, 2))
    short = np.full(2 * len(lines), False)
    for reach, falls_short in ((2 * SEAL, True), (0, False)):
        end, other = index.query(ends, predicate="dwithin", distance=reach)
        short[end[end // 2 != other]] = falls_short
    outwards = lines - lines[:, ::-1]
    outwards /= np.linalg.norm(outwards, axis=2, keepdims=True)
    grown = lines + outwards * SEAL * short.reshape(-1, 2, 1)
    return tuple(map(rounded, grown.reshape(-1, 4).tolist()))


def as_lines(segments: Sequence[Segment]) -> list[shapely.Geometry]:
    return list(np.asarray(shapely.linestrings(np.array(segments, dtype=np.float64).reshape(-1, 2, 2))))


def _widened(door: Segment, grid: Grid, in_line: list[Segment], others: list[Segment]) -> Segment:
    """Tokens stand on the centres of cells, so a doorway has to span the step between the two that face it.

    It takes the room from the wall that it is set in, and never reaches a corner or another door.
    """
    ruler, room = Ruler(door), ELBOW_ROOM * grid.cell
    steps = _steps_across(ruler, grid)
    ends = [door[:2], door[2:]]
    wanted = min([0, *(step - room for step in steps)]), max([ruler.length, *(step + room for step in steps)])
    for side, reach in enumerate(wanted):
        end = ruler.at(reach)
        extension = shapely.LineString([ends[side], end])
        in_wall = shapely.dwithin(as_lines(in_line), shapely.Point(end), ALONGSIDE).any()
        if in_wall and not shapely.dwithin(as_lines(others), extension, 2 * SEAL).any():
            ends[side] = end
    return rounded((*ends[0], *ends[1]))


def _steps_across(door: Ruler, grid: Grid) -> list[float]:
    """How far along a door the steps between the cells on either side of its middle cross it."""
    crossings = []
    for shift in (-BETWEEN_ROWS, BETWEEN_ROWS) if grid.kind is not GridKind.NONE else ():
        along = door.length / 2 + shift * grid.cell
        # Further than the corner of a cell is from its centre, so that neither snaps to the wrong side.
        one, other = (grid.snap(door.at(along, side * 0.75 * grid.cell)) for side in (-1, 1))
        share = door.aside(one) / (door.aside(one) - door.aside(other))
        crossings.append(door.along(one) + share * (door.along(other) - door.along(one)))
    return crossings


def _cleared(wall: Segment, doorway: Segment) -> list[Segment]:
    """What is left of a wall beside a doorway. It keeps its line, and a jamb joins it to a door set back."""
    ruler = Ruler(wall)
    ends: list[Point] = [doorway[:2], doorway[2:]]
    reached = sorted(map(ruler.along, ends))
    if reached[1] <= SEAL or reached[0] >= ruler.length - SEAL:
        return [wall]
    feet = [ruler.at(ruler.along(end)) if abs(ruler.aside(end)) > SEAL / 2 else end for end in ends]
    left = without(wall, rounded((*feet[0], *feet[1])))
    for foot, end in zip(feet, ends, strict=True):
        if 0 <= ruler.along(end) <= ruler.length:
            left += chain([foot, end])
    return left
