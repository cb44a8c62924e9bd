"""Powers from the library, at the highest rank that some points buy."""

from bisect import bisect_right
from functools import lru_cache

from tabletop.systems.mutants.content.library import POWERS
from tabletop.systems.mutants.sheet.power_costs import power_cost
from tabletop.systems.mutants.sheet.power_sets import SET_HOLDERS
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import Effect

MOST_RANKS = 99
# These only pay for other powers.
_CONTAINERS = (*SET_HOLDERS, Effect.DEVICE, Effect.MAGIC, Effect.OTHER)
SINGLE_POWERS = tuple(
    Power(effect=entry.effect)
    for entry in sorted(POWERS.values(), key=lambda entry: entry.name)
    if entry.effect not in _CONTAINERS
)


@lru_cache(maxsize=1024)
def bought_with(power: Power, points: int, most: int = MOST_RANKS) -> Power | None:
    """None if even one rank costs more."""
    if power.entry.flat or power.effect is Effect.INSUBSTANTIAL:
        most = min(most, 1 if power.entry.flat else 4)
    ranks = range(1, min(most, MOST_RANKS) + 1)
    rank = bisect_right(ranks, points, key=lambda rank: power_cost(power.model_copy(update={"rank": rank})))
    return power.model_copy(update={"rank": rank}) if rank else None
