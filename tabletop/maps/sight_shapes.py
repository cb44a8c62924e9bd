"""The shapes that a view is made of. Each is cached by all that it was cut from, and reads no row."""

import math
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import shapely

from tabletop.maps.geometry import shadows as shapes
from tabletop.maps.geometry.areas import Area
from tabletop.maps.geometry.mask import Mask, Packed
from tabletop.maps.geometry.segments import Point
from tabletop.maps.geometry.shadows import NOWHERE, Eye, Region, Shadows, Source, region, union
from tabletop.rules.light import Level

Size = tuple[float, float]
Zones = tuple[tuple[str, Area], ...]  # Each with its `ZoneLight`.


class Air(NamedTuple):
    """All that decides a view but the eye and the lights. It is the key of the caches below."""

    walls: Shadows
    fogged: Shadows  # The walls, and the edges of fog.
    ambient: Level
    zones: Zones
    painted: tuple[str, tuple[float, float]] | None  # Painted fog, which no sense gets past.


class Looker(NamedTuple):
    """An eye with its senses, in map units."""

    eye: Eye
    darkvision: float
    blindsight: float
    touch: float
    blind: bool


@lru_cache(maxsize=64)
def zone_of(air: Air, kind: str) -> Region:
    """The ground that zones of one kind cover. They stop at walls."""
    areas = (area for each, area in air.zones if each == kind)
    return union(
        region(area.polygon() & air.walls.in_line(Eye(area.origin, None)))
        if area.stops_at_walls
        else area.polygon()
        for area in areas
    )


def _uncovered(air: Air, shape: Region) -> Region:
    return region(shape & shapes.painted(*air.painted)) if air.painted else shape


def _less(shape: Region, air: Air, kind: str) -> Region:
    return region(shape - zone_of(air, kind)) if air.zones else shape


@lru_cache(maxsize=256)
def _in_sight(air: Air, eye: Eye) -> Region:
    """What eyes would see if all were lit."""
    return _uncovered(air, _less(air.fogged.in_line(eye), air, "fog"))


@lru_cache(maxsize=256)
def _bounds(air: Air, eye: Eye) -> tuple[float, float, float, float]:
    return air.fogged.in_line(eye).bounds


@lru_cache(maxsize=4096)
def seen_of(air: Air, eye: Eye | None, source: Source) -> Region:
    """The part of one light's ground that an eye sees. With no eye, all that is not under fog."""
    if eye is None:
        return _uncovered(air, _less(air.walls.lit_by(source), air, "dark"))
    (x, y), radius, (west, north, east, south) = source.at, source.dim, _bounds(air, eye)
    if not (west - radius < x < east + radius and north - radius < y < south + radius):
        return NOWHERE
    sight, lit = _in_sight(air, eye), air.walls.lit_by(source)
    if eye == (source.at, None) and not (air.zones or air.painted):
        return lit  # Whoever bears a light sees all of it.
    if not sight.intersects(lit):
        return NOWHERE
    seen = _less(region(sight & lit), air, "dark")
    return seen if seen.area > 1e-6 else NOWHERE  # The two sides of a wall touch.


def in_view(air: Air, eye: Eye, sources: tuple[Source, ...]) -> tuple[Source, ...]:
    return tuple(one for one in sources if seen_of(air, eye, one) is not NOWHERE)


def _dots(size: Size, shape: Region) -> Packed:
    return _no_dots(size) if shape.is_empty else Mask.of(shape, *size).packed()


@lru_cache(maxsize=4)
def _no_dots(size: Size) -> Packed:
    return Mask.blank(*size).packed()


@lru_cache(maxsize=16)
def lit_dots(air: Air, sources: tuple[Source, ...], size: Size) -> Packed:
    return _dots(size, union(seen_of(air, None, source) for source in sources))


@lru_cache(maxsize=16)
def dots_in_sight(air: Air, eye: Eye, size: Size) -> Packed:
    return _dots(size, _in_sight(air, eye))


@lru_cache(maxsize=16)
def unaided_dots(air: Air, looker: Looker, size: Size) -> Packed:
    return _dots(size, _unaided(air, looker))


@dataclass
class Sightings:
    """The points last looked for in one view. Threads share the dict, so it is replaced and never changed."""

    last: dict[Point, bool] = field(default_factory=dict)


@lru_cache(maxsize=64)
def sightings(air: Air, looker: Looker, sources: tuple[Source, ...]) -> Sightings:
    return Sightings()


@lru_cache(maxsize=256)
def _without_light(air: Air, looker: Looker) -> Region:
    """What darkvision and blindsight show."""
    sensed = _uncovered(air, air.walls.within(looker.eye, looker.blindsight))
    if looker.blind or not looker.darkvision:
        return sensed
    return union(
        [sensed, _uncovered(air, _less(air.fogged.within(looker.eye, looker.darkvision), air, "fog"))]
    )


@lru_cache(maxsize=256)
def _unaided(air: Air, looker: Looker) -> Region:
    """A view with no lamp or placed light in it."""
    sight = _in_sight(air, looker.eye)
    if air.ambient is not Level.DARK and not (air.zones or looker.blind):
        return sight
    parts = [_uncovered(air, air.walls.within(looker.eye, looker.touch)), _without_light(air, looker)]
    if air.ambient is not Level.DARK and not looker.blind:
        parts.append(_less(sight, air, "dark"))
    if air.zones and not looker.blind:
        parts += [region(sight & zone_of(air, kind)) for kind in ("dim", "bright")]
    return union(parts)


def pieces(air: Air, looker: Looker, sources: tuple[Source, ...]) -> list[Region]:
    return [_unaided(air, looker), *(seen_of(air, looker.eye, source) for source in sources)]


@lru_cache(maxsize=256)
def view(air: Air, looker: Looker, sources: tuple[Source, ...]) -> Region:
    return union(pieces(air, looker, sources))


@lru_cache(maxsize=256)
def unlit(air: Air, looker: Looker) -> dict[str, Any]:
    return {
        "seen": shapes.svg_path(_unaided(air, looker)),
        "sensed": shapes.svg_path(_without_light(air, looker)),
        "blind": looker.blind,
        "shades": shades(air, looker.eye) if air.zones and not looker.blind else {},
    }


def shades(air: Air, eye: Eye | None) -> dict[str, str]:
    zones = {kind: zone_of(air, kind) for kind in ("dark", "dim", "bright")}
    return {
        kind: shapes.svg_path(region(zone & _in_sight(air, eye)) if eye else _uncovered(air, zone))
        for kind, zone in zones.items()
        if not zone.is_empty
    }


_point = lru_cache(maxsize=512)(shapely.Point)


@lru_cache(maxsize=4096)
def glow(air: Air, eye: Eye | None, source: Source) -> dict[str, Any] | None:
    """A light as the browser draws it. One that is out of sight seems to come from its nearest lit point."""
    seen = seen_of(air, eye, source)
    if seen.is_empty:
        return None
    at, bright, dim = source.at, source.bright, source.dim
    x, y = shapely.get_coordinates(shapely.shortest_line(seen, _point(at)))[0].tolist()
    if math.dist(at, (x, y)) > 1e-3:
        at, bright = (x, y), max(0, bright - math.dist(at, (x, y)))
        dim = float(np.linalg.norm(shapely.get_coordinates(seen) - at, axis=1).max())
    return {
        "at": [round(at[0], 2), round(at[1], 2)],
        "bright": round(min(bright, dim), 2),
        "dim": round(dim, 2),
        "colour": None if source.baked else source.colour,
        "path": shapes.svg_path(seen),
    }
