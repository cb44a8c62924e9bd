"""Tokens that a rule has made solid, such as a conjured wall. They stop tokens, and perhaps sight."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple
from uuid import UUID

import shapely

from tabletop.maps.geometry.collision import Obstacles
from tabletop.maps.geometry.segments import Point, Segment
from tabletop.maps.models import Scene, Token
from tabletop.rules.world import SOLID


class Solid(NamedTuple):
    character_id: UUID
    x: float
    y: float
    size: float  # In cells.
    elevation: float
    opaque: bool

    def square(self, scene: Scene) -> shapely.Polygon:
        half = self.size * scene.cell / 2
        return shapely.box(self.x - half, self.y - half, self.x + half, self.y + half)

    def diagonals(self, scene: Scene) -> tuple[Segment, Segment]:
        """They hide as much as the square would, and leave its near side in view."""
        west, north, east, south = self.square(scene).bounds
        return (west, north, east, south), (west, south, east, north)


def solids_on(scene: Scene) -> list[Solid]:
    """A hidden one stops nothing, which would give it away."""
    tokens = scene.tokens.filter(
        character__summoned=True,
        character__archived=False,
        character__hidden=False,
        character__memory__has_key=SOLID,
    )
    rows = tokens.order_by("id").values_list(
        "character_id", "x", "y", "size", "elevation", "character__memory"
    )
    return [Solid(*row[:-1], bool(row[-1][SOLID]["value"])) for row in rows]


def _in_the_way(scene: Scene, token: Token, start: Point) -> Iterator[shapely.Polygon]:
    """The solids at its own height. It may leave one that it stands in."""
    for solid in solids_on(scene):
        height = token.elevation - solid.elevation
        level = -token.size * scene.scale < height < solid.size * scene.scale
        square = solid.square(scene)
        if level and not square.intersects(shapely.Point(start)):
            yield square


def is_stopped(scene: Scene, token: Token, path: Sequence[Point]) -> bool:
    """Whether its centre would enter a solid. Touching counts, or it could slip between two at a corner."""
    walk = shapely.LineString(path)
    return any(square.intersects(walk) for square in _in_the_way(scene, token, path[0]))


def clearance(scene: Scene, token: Token, away_from: Point) -> float | None:
    """The cells that it can be thrown straight back before it meets a solid, if it ever does."""
    rings = (square.exterior.coords for square in _in_the_way(scene, token, token.at))
    sides = [(a[0], a[1], b[0], b[1]) for ring in rings for a, b in pairwise(ring)]
    return Obstacles(sides, *scene.size).clearance(scene.grid, token.body(scene), away_from)
