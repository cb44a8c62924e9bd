"""A scene's walls and doors, prepared for sight and movement and kept until they change."""

import secrets
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal

import shapely
from django.utils.functional import cached_property

from tabletop.maps.geometry.collision import Obstacles
from tabletop.maps.geometry.grids import Grid
from tabletop.maps.geometry.known import Stretches
from tabletop.maps.geometry.segments import Point, Segment
from tabletop.maps.geometry.sight import Sightlines
from tabletop.maps.geometry.walls import Plan, fit
from tabletop.maps.models import Scene
from tabletop.rules.caching import Same

DoorKind = Literal["door", "window", "secret"]
Segments = tuple[Segment, ...]


class Barriers:
    """The one source of what a wall is. `shut` has the kind of each of the plan's doors, or None if open."""

    def __init__(
        self, size: tuple[float, float], plan: Plan, keys: tuple[str, ...], shut: tuple[DoorKind | None, ...]
    ) -> None:
        self._size, self._plan, self._shut = size, plan, shut
        self.doors = dict(zip(keys, plan.doors, strict=True))

    @cached_property
    def sightlines(self) -> Sightlines:
        return Sightlines(self._walls_and("secret", "door"), *self._size)

    def sightlines_with(self, more: Segments) -> Sightlines:
        return (
            _sightlines((*self._walls_and("secret", "door"), *more), *self._size) if more else self.sightlines
        )

    @cached_property
    def obstacles(self) -> Obstacles:
        return Obstacles(self._walls_and("secret", "door", "window"), *self._size)

    def reach_from(self, point: Point) -> shapely.Polygon:
        """The ground that nothing solid separates from a point. Unlike sight, it stops at windows."""
        return _sightlines(self._walls_and("secret", "door", "window"), *self._size).seen_from(point, None)

    @cached_property
    def apparent_walls(self) -> Stretches:
        return Stretches.merged(self._walls_and("secret"))

    @property
    def walls(self) -> Segments:
        return self._plan.walls

    def _walls_and(self, *kinds: DoorKind) -> Segments:
        shut = (line for line, kind in zip(self._plan.doors, self._shut, strict=True) if kind in kinds)
        return (*self.walls, *shut)


# Keyed by content, so they cannot go stale after an undo or a change in another process.
_plan = lru_cache(maxsize=64)(fit)
_sightlines = lru_cache(maxsize=16)(Sightlines)
_barriers = lru_cache(maxsize=64)(Barriers)


def barriers_of(scene: Scene) -> Barriers:
    # The row cache hands out the same walls and doors for a scene in play, and they never change in place.
    find = _barriers_of_the_same if scene.shown else _barriers_of
    return find(Same(scene.walls), Same(scene.doors), scene.grid, scene.size)


def _barriers_of(drawn: Same[Any], hung: Same[Any], grid: Grid, size: tuple[float, float]) -> Barriers:
    # Sorted, since the databases keep JSON keys in different orders.
    keys = tuple(sorted(hung.value))
    doors = [hung.value[key] for key in keys]
    walls, lines = tuple(map(tuple, drawn.value.values())), tuple(tuple(door["line"]) for door in doors)
    shut = tuple(None if door["open"] else door["kind"] for door in doors)
    return _barriers(size, _plan(walls, lines, grid, size), keys, shut)


_barriers_of_the_same = lru_cache(maxsize=16)(_barriers_of)


def keyed(values: Iterable[Any]) -> dict[str, Any]:
    """Keys are random: numbers in order would tell players how many doors they have not found."""
    return {secrets.token_urlsafe(6): value for value in values}


def new_door(line: Segment, kind: DoorKind) -> dict[str, Any]:
    return {"line": list(line), "kind": kind, "open": False, "locked": False}
