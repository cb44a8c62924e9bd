"""Decorators that cache what a rule works out. Odds rerun a rule hundreds of times."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Generic, TypeVar, cast

from tabletop.rules.explain import Ref
from tabletop.rules.schema import Cache, Schema, cache_on
from tabletop.rules.world import Until, World

Function = TypeVar("Function", bound=Callable[..., Any])
Frozen = TypeVar("Frozen")

MISSING: Any = object()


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
        key = (function, args, *named.items()) if named else (function, args)
        result = world._cache.get(key, MISSING)
        if result is MISSING:
            result = world._cache[key] = function(world, *args, **named)
        return result

    return cast(Function, cached)


def per_character(function: Function) -> Function:
    """Cache `function(world, ref, *hashable)` for every world in which that character is the same.

    It may read only the variants and that character's items, conditions and sheet, less its `counters`.
    """

    @wraps(function)
    def cached(world: World, ref: Ref, *args: Hashable, **named: Hashable) -> Any:
        results = world._results.get(ref) or _results_for(world, ref)
        key = (function, args, *named.items()) if named else (function, args) if args else function
        result = results.get(key, MISSING)
        if result is MISSING:
            result = results.keep(key, function(world, ref, *args, **named))
        return result

    return cast(Function, cached)


def per_cast(function: Function) -> Function:
    """Cache `function(world, *hashable)`, which reads of any character only what `per_character` may.

    It suits a list of the few who need looking at after every action.
    """

    @wraps(function)
    def cached(world: World, *args: Hashable) -> Any:
        key = (function, args) if args else function
        result = world._of_cast.get(key, MISSING)
        if result is MISSING:
            result = world._of_cast[key] = function(world, *args)
        return result

    return cast(Function, cached)


def per_value(function: Function) -> Function:
    """Cache `function(schema, *hashable)`, which reads nothing else, for as long as that value lives."""

    @wraps(function)
    def cached(data: Schema, *args: Hashable) -> Any:
        results, key = cache_on(data), (function, args) if args else function
        result = results.get(key, MISSING)
        return results.keep(key, function(data, *args)) if result is MISSING else result

    return cast(Function, cached)


def results_of(world: World, ref: Ref) -> Cache:
    """What is kept `per_character`, for the kernel's own caches."""
    return world._results.get(ref) or _results_for(world, ref)


def _results_for(world: World, ref: Ref) -> Cache:
    """They live with the sheet as it was loaded, for each state that play brings it to.

    A state is known by its values, since odds and forecasts come to the same ones again and again.
    """
    (sheet, items, changes), actor = world._origin(ref), world.actors[ref]
    conditions = tuple(
        [
            (key, each.kind, each.label, each.source, *_ending(each.until), repr(each.data))
            for key, each in actor.conditions.items()
        ]
    )
    states = cache_on(sheet).part((ref, actor.hero, actor.tags, Same(world.variants), Same(items)), most=32)
    results = world._results[ref] = states.part((frozenset(changes.items()), conditions))
    return results


def _ending(until: Until | None) -> tuple[Hashable, ...]:
    """A schema is slow to hash and to compare."""
    return () if until is None else (until.ref, until.edge, until.turns)
