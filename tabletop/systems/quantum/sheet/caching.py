"""Remembers a character's sums from one world to the next, while the character is unchanged."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from tabletop.rules import Ref
from tabletop.systems.quantum.sheet.world import World

Function = TypeVar("Function", bound=Callable[..., Any])


class _Build:
    """Equal only for the very same frozen objects. It holds them, so that their ids are never reused."""

    __slots__ = ("key", "parts")

    def __init__(self, world: World, ref: Ref) -> None:
        actor = world.actors[ref]
        self.parts = (world.variants, actor.sheet, actor.items, actor.conditions)
        self.key = (ref, *map(id, self.parts))

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Build) and self.key == other.key


@lru_cache(maxsize=64)
def _known(build: _Build) -> dict[Hashable, Any]:
    return {}


def per_build(function: Function) -> Function:
    """For `function(world, ref, ...)` that reads only the variants and that sheet, items and conditions.

    Every change makes a new world, so the kernel's `derived` would add everyone up again on every turn.
    """

    @wraps(function)
    def cached(world: World, ref: Ref, *args: Hashable) -> Any:
        known, key = _known(_Build(world, ref)), (function, args)
        if key not in known:
            known[key] = function(world, ref, *args)
        return known[key]

    return cast(Function, cached)
