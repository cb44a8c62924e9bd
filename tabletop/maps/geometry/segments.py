"""Points and line segments. The origin is the map's top left, and y grows downwards."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

Point = tuple[float, float]
Segment = tuple[float, float, float, float]

PLACES = 4
# Two lines this close together are the same line.
ALONGSIDE = 0.1


def rounded(segment: Sequence[float]) -> Segment:
    # Adding zero turns -0.0 into 0.0.
    x1, y1, x2, y2 = (round(float(value), PLACES) + 0.0 for value in segment)
    return x1, y1, x2, y2


def has_length(segment: Segment) -> bool:
    return segment[:2] != segment[2:]


def chain(points: Iterable[Point]) -> list[Segment]:
    """The segments that join the points in order, less those of no length."""
    joined = (rounded((*start, *end)) for start, end in pairwise(points))
    return [segment for segment in joined if has_length(segment)]


def outline(left: float, top: float, right: float, bottom: float) -> list[Segment]:
    return chain([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])


def clip(segment: Segment, width: float, height: float) -> Segment | None:
    """The part of a segment that lies on the map. Unlike `shapely.clip_by_rect`, it keeps the border."""
    x, y, end_x, end_y = segment
    dx, dy = end_x - x, end_y - y
    enters, leaves = 0.0, 1.0
    for outwards, room in ((-dx, x), (dx, width - x), (-dy, y), (dy, height - y)):
        if outwards < 0:
            enters = max(enters, room / outwards)
        elif outwards > 0:
            leaves = min(leaves, room / outwards)
        elif room < 0:
            return None
    if enters >= leaves:
        return None
    inside = rounded((x + enters * dx, y + enters * dy, x + leaves * dx, y + leaves * dy))
    return inside if has_length(inside) else None


class Ruler:
    """Measures points along a segment from its start, and to either side of it."""

    def __init__(self, segment: Segment) -> None:
        self._x, self._y, end_x, end_y = segment
        self.length = math.dist(segment[:2], segment[2:])
        self._dx, self._dy = (end_x - self._x) / self.length, (end_y - self._y) / self.length

    def along(self, point: Point) -> float:
        return (point[0] - self._x) * self._dx + (point[1] - self._y) * self._dy

    def aside(self, point: Point) -> float:
        return (point[1] - self._y) * self._dx - (point[0] - self._x) * self._dy

    def at(self, along: float, aside: float = 0) -> Point:
        return self._x + along * self._dx - aside * self._dy, self._y + along * self._dy + aside * self._dx

    def runs_along(self, other: Segment) -> bool:
        return max(abs(self.aside(other[:2])), abs(self.aside(other[2:]))) <= ALONGSIDE


def without(wall: Segment, gap: Segment) -> list[Segment]:
    """What is left of a wall when a gap is cut in it: all of it, unless the gap lies along it."""
    ruler = Ruler(wall)
    near, far = sorted((gap[:2], gap[2:]), key=ruler.along)
    if not ruler.runs_along(gap) or ruler.along(far) <= 0 or ruler.along(near) >= ruler.length:
        return [wall]
    before = chain([wall[:2], near]) if ruler.along(near) > 0 else []
    return before + (chain([far, wall[2:]]) if ruler.along(far) < ruler.length else [])
