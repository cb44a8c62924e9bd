"""Caches a number that effects can change, for as long as they would change it alike."""

from collections.abc import Callable, Hashable, Sequence
from functools import wraps
from typing import Any, cast

from tabletop.rules.automation.books import load_of
from tabletop.rules.caching import MISSING, Function, derived, results_of
from tabletop.rules.explain import Ref
from tabletop.rules.world import World


def steady(*selectors: str, memos: Sequence[str] = ()) -> Callable[[Function], Function]:
    """Like `per_character`, for a function that also reads these memos, and `changes` for these selectors.

    It must give `changes` no play and no `other`. While the character has one of the memos, or such an
    effect reads the round or a fact about them, it is cached as if it were `derived`.
    """

    def decorate(function: Function) -> Function:
        for_this_world = derived(function)

        @wraps(function)
        def cached(world: World, ref: Ref, *args: Hashable, **named: Hashable) -> Any:
            load = load_of(world, ref)
            if (load.unsteady and not load.unsteady.isdisjoint(selectors)) or (
                memos and not world.actors[ref].memory.keys().isdisjoint(memos)
            ):
                return for_this_world(world, ref, *args, **named)
            results = results_of(world, ref)
            key = (function, load, args, *named.items()) if named else (function, load, args)
            if (result := results.get(key, MISSING)) is MISSING:
                result = results.keep(key, function(world, ref, *args, **named))
            return result

        return cast(Function, cached)

    return decorate
