"""Line of sight: the exact polygon that can be seen from a point."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from tabletop.maps.geometry.segments import Point, Segment, outline

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

# An eye that lies exactly on a wall has no side to look from, so every eye is moved this far.
NUDGE = (1.3e-7, 0.7e-7)


def straight_pieces(geometry: shapely.Geometry | NDArray[np.object_]) -> Floats:
    """Every straight piece of some lines, as an array of shape (n, 2, 2)."""
    points, line = shapely.get_coordinates(shapely.get_parts(geometry), return_index=True)
    pieces: Floats = np.stack([points[:-1], points[1:]], axis=1)[line[:-1] == line[1:]]
    return pieces


def ranges(starts: Indices, counts: Indices) -> tuple[Indices, Indices]:
    """`[(i, n) for i in ... for n in range(starts[i], starts[i] + counts[i])]`, as two arrays."""
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) - np.repeat(np.cumsum(counts) - counts - starts, counts)


class Sightlines:
    """Everything that blocks sight on one map, prepared so that each look costs little."""

    def __init__(self, segments: Sequence[Segment], width: float, height: float) -> None:
        self._size = (width, height)
        lines = np.array([*segments, *outline(0, 0, width, height)], dtype=np.float64).reshape(-1, 2, 2)
        # Split where walls cross, so that the nearest wall can change only at a wall's end.
        self._walls = straight_pieces(shapely.node(shapely.multilinestrings(lines)))
        # One token moves at a time; the rest of the party still sees what it saw.
        self.seen_from = lru_cache(maxsize=64)(self._seen_from)

    def _seen_from(self, eye: Point, reach: float | None = None) -> shapely.Polygon:
        origin = np.clip(eye, 0.001, np.subtract(self._size, 0.001)) + NUDGE
        view = shapely.Polygon(_sweep(self._walls - origin) + origin)
        if reach:
            parts = shapely.get_parts(shapely.make_valid(view) & shapely.Point(origin).buffer(reach))
            view = max(parts, key=lambda part: part.area)
        return view


def _cross(one: Floats, other: Floats) -> Floats:
    return one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]


def _rays(angles: Floats) -> Floats:
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


def _sweep(walls: Floats) -> Floats:
    """The corners of what the origin sees among walls that surround it and do not cross.

    The walls' ends cut the circle into wedges, and in each wedge one wall is the nearest throughout.
    A wall is tried only against the wedges that it spans, which keeps the work far below n squared.
    """
    turn = _cross(walls[:, 0], walls[:, 1])
    walls = np.where((turn < 0)[:, None, None], walls[:, ::-1], walls)[np.abs(turn) > 1e-13]
    along = walls[:, 1] - walls[:, 0]
    moment = _cross(walls[:, 0], along)

    edges, ends = np.unique(np.arctan2(walls[..., 1], walls[..., 0]).ravel(), return_inverse=True)
    first, last = ends[0::2], ends[1::2]
    wall, wedge = ranges(first, (last - first) % len(edges))
    wedge %= len(edges)
    middles = (edges + np.append(edges[1:], edges[0] + 2 * np.pi)) / 2
    slant = np.cos(middles)[wedge] * along[:, 1][wall] - np.sin(middles)[wedge] * along[:, 0][wall]
    # Nearness is one over the distance, which needs no division by a slant that may be zero.
    nearness = slant / moment[wall]

    greatest = np.full(len(edges), -np.inf)
    np.maximum.at(greatest, wedge, nearness)
    wins = nearness == greatest[wedge]
    nearest = np.zeros(len(edges), dtype=np.intp)
    nearest[wedge[wins]] = wall[wins]

    changes = np.flatnonzero(nearest != np.roll(nearest, 1))
    either_side = np.stack([nearest[changes - 1], nearest[changes]], axis=1)
    rays = _rays(edges[changes])[:, None]
    distances = moment[either_side] / _cross(rays, along[either_side])
    corners = (rays * distances[..., None]).reshape(-1, 2)
    distinct: Floats = corners[np.abs(corners - np.roll(corners, 1, axis=0)).max(axis=1) > 1e-6]
    return distinct
