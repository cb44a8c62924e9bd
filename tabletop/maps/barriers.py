"""A scene's walls and doors, prepared for sight and movement and kept until they change."""

import secrets
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal

from django.utils.functional import cached_property

from tabletop.maps.geometry.collision import Obstacles
from tabletop.maps.geometry.known import Stretches
from tabletop.maps.geometry.segments import Segment
from tabletop.maps.geometry.sight import Sightlines
from tabletop.maps.models import Scene

DoorKind = Literal["door", "window", "secret"]
Segments = tuple[Segment, ...]


class Barriers:
    """`solid` is the walls and the shut secret doors; `doors` and `windows` are the shut ones."""

    def __init__(
        self, size: tuple[float, float], solid: Segments, doors: Segments, windows: Segments
    ) -> None:
        self._size, self._solid, self._doors, self._windows = size, solid, doors, windows

    @cached_property
    def sightlines(self) -> Sightlines:
        return Sightlines(self._solid + self._doors, *self._size)

    @cached_property
    def obstacles(self) -> Obstacles:
        return Obstacles(self._solid + self._doors + self._windows, *self._size)

    @cached_property
    def apparent_walls(self) -> Stretches:
        return Stretches.merged(self._solid)


# Keyed by content, so it cannot go stale after an undo or a change in another process.
_barriers = lru_cache(maxsize=64)(Barriers)


def barriers_of(scene: Scene) -> Barriers:
    def shut(kind: DoorKind) -> Segments:
        return tuple(
            tuple(door["line"]) for door in scene.doors.values() if door["kind"] == kind and not door["open"]
        )

    walls = tuple(map(tuple, scene.walls.values()))
    return _barriers(scene.size, walls + shut("secret"), shut("door"), shut("window"))


def keyed(values: Iterable[Any]) -> dict[str, Any]:
    """Keys are random: numbers in order would tell players how many doors they have not found."""
    return {secrets.token_urlsafe(6): value for value in values}


def new_door(line: Segment, kind: DoorKind) -> dict[str, Any]:
    return {"line": list(line), "kind": kind, "open": False, "locked": False}
