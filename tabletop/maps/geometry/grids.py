"""Grids: where a token may stand, and how far apart two tokens are."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from tabletop.maps.geometry.segments import PLACES, Point

HEX_ROW_HEIGHT = math.sqrt(3) / 2


class GridKind(StrEnum):
    SQUARE = "square"
    HEX_ROWS = "hex_rows"
    HEX_COLUMNS = "hex_columns"
    NONE = "none"


class Diagonals(StrEnum):
    """What a diagonal step counts for on a square grid."""

    TRUE = "true"
    ALTERNATE = "alternate"
    EQUAL = "equal"


@dataclass(frozen=True)
class Body:
    """The space that a token takes up: its centre in map units, its width and its elevation in cells."""

    centre: Point
    size: float = 1
    elevation: float = 0

    @property
    def bulk(self) -> float:
        """How many cells it reaches beyond those of a one-cell token."""
        return max(0.0, self.size - 1)


@dataclass(frozen=True)
class Grid:
    """`cell` is the gap between neighbouring centres; `offset` is a square's corner or a hex's centre."""

    kind: GridKind = GridKind.SQUARE
    cell: float = 1
    offset: Point = (0, 0)
    diagonals: Diagonals = Diagonals.TRUE

    def snap(self, point: Point, size: float = 1) -> Point:
        """The nearest place for the centre of a token that is `size` cells wide."""
        x, y = ((value - origin) / self.cell for value, origin in zip(point, self.offset, strict=True))
        if self.kind is GridKind.SQUARE:
            # A token of even width is centred on a corner.
            shift = 0.5 if max(1, round(size)) % 2 else 0.0
            x, y = math.floor(x - shift + 0.5) + shift, math.floor(y - shift + 0.5) + shift
        elif self.kind is GridKind.HEX_ROWS:
            x, y = _nearest_hex(x, y)
        elif self.kind is GridKind.HEX_COLUMNS:
            y, x = _nearest_hex(y, x)
        return round(x * self.cell + self.offset[0], PLACES), round(y * self.cell + self.offset[1], PLACES)

    def length(self, path: Sequence[Point]) -> float:
        """The cells that it takes to walk a path, unrounded so that short moves add up."""
        return sum(self._across(*self._cells_between(start, end)) for start, end in pairwise(path))

    def distance(self, one: Body, other: Body) -> float:
        """Cells between the nearest parts of two bodies: 1 for neighbours, and whole if there is a grid."""
        dx, dy = self._cells_between(one.centre, other.centre)
        bulk = (one.bulk + other.bulk) / 2
        lower, upper = sorted((one, other), key=lambda body: body.elevation)
        rise = max(0.0, upper.elevation - lower.elevation - lower.bulk)
        if self.kind is GridKind.SQUARE:
            cells = self._across_squares(max(0.0, dx - bulk), max(0.0, dy - bulk), rise)
        else:
            cells = math.hypot(max(0.0, self._across(dx, dy) - bulk), rise)
        return self.counted(cells)

    def counted(self, cells: float) -> float:
        """Whole, if there is a grid. Halves round down, which makes alternating diagonals count 1, 2, 1."""
        return cells if self.kind is GridKind.NONE else math.floor(cells + 0.499)

    def overlap(self, one: Body, other: Body) -> bool:
        """Whether two bodies take up any of the same space."""
        lower, upper = sorted((one, other), key=lambda body: body.elevation)
        apart = self._cells_between(one.centre, other.centre)
        gap = max(apart) if self.kind is GridKind.SQUARE else math.hypot(*apart)
        return gap < (one.size + other.size) / 2 * 0.95 and upper.elevation - lower.elevation < lower.size

    def _cells_between(self, start: Point, end: Point) -> Point:
        return abs(end[0] - start[0]) / self.cell, abs(end[1] - start[1]) / self.cell

    def _across(self, dx: float, dy: float) -> float:
        if self.kind is GridKind.SQUARE:
            return self._across_squares(dx, dy)
        if self.kind is GridKind.NONE:
            return math.hypot(dx, dy)
        along, across = (dx, dy) if self.kind is GridKind.HEX_ROWS else (dy, dx)
        rows = across / HEX_ROW_HEIGHT
        return rows + max(0.0, along - rows / 2)

    def _across_squares(self, *sides: float) -> float:
        longest, second, *_ = sorted(sides, reverse=True)
        if self.diagonals is Diagonals.EQUAL:
            return longest
        if self.diagonals is Diagonals.ALTERNATE:
            return longest + second / 2
        return math.hypot(*sides)


def _nearest_hex(along: float, across: float) -> Point:
    """The nearest centre among rows of hexes, of which every other one is shifted by half a cell."""
    first = math.floor(across / HEX_ROW_HEIGHT)
    candidates = [
        (math.floor(along - row % 2 / 2 + 0.5) + row % 2 / 2, row * HEX_ROW_HEIGHT)
        for row in (first, first + 1)
    ]
    return min(candidates, key=lambda centre: math.dist(centre, (along, across)))
