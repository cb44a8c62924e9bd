"""Decorators that cache what a rule works out. Odds rerun a rule hundreds of times."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, Generic, TypeVar, cast

from tabletop.rules.explain import Ref
from tabletop.rules.world import World

Function = TypeVar("Function", bound=Callable[..., Any])
Frozen = TypeVar("Frozen")


class Same(Generic[Frozen]):
    """A cache key for a frozen value that is dear to hash. It is equal only for the very same one."""

    __slots__ = ("value",)

    def __init__(self, value: Frozen) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and self.value is other.value


def derived(function: Function) -> Function:
    """Cache `function(world, *hashable)` for that world. Any change makes a new world."""

    @wraps(function)
    def cached(world: World, *args: Hashable, **named: Hashable) -> Any:
        key = (function, args, *named.items())
        if key not in world._cache:
            world._cache[key] = function(world, *args, **named)
        return world._cache[key]

    return cast(Function, cached)


def per_character(function: Function) -> Function:
    """Cache `function(world, ref, *hashable)` across worlds, for as long as that character is unchanged.

    It may read only the variants and that character's sheet, items and conditions.
    """

    @wraps(function)
    def cached(world: World, ref: Ref, *args: Hashable, **named: Hashable) -> Any:
        results, key = _character_cache(world, ref), (function, args, *named.items())
        if key not in results:
            results[key] = function(world, ref, *args, **named)
        return results[key]

    return cast(Function, cached)


class _Character:
    """A cache key, equal only for the very same frozen parts. It holds them, so no id is reused."""

    __slots__ = ("ids", "parts")

    def __init__(self, world: World, ref: Ref) -> None:
        actor = world.actors[ref]
        self.parts = (world.variants, actor.sheet, actor.items, actor.conditions)
        self.ids = (ref, *map(id, self.parts))

    def __hash__(self) -> int:
        return hash(self.ids)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Character) and self.ids == other.ids


@lru_cache(maxsize=256)
def _shared_cache(character: _Character) -> dict[Hashable, Any]:
    return {}


def _character_cache(world: World, ref: Ref) -> dict[Hashable, Any]:
    results: dict[Hashable, Any] | None = world._cache.get(ref)
    if results is None:
        results = world._cache[ref] = _shared_cache(_Character(world, ref))
    return results
