"""Points that were boosted or drained, going back as time passes."""

from collections.abc import Mapping
from typing import Any

from tabletop.systems.mutants.sheet.schema import Power

# The game's steps of time, in rounds: a round; 1, 5 and 20 minutes; 1 and 5 hours; a day, a week, a month;
# 3 months and a year.
TIME_STEPS = (1, 10, 50, 200, 600, 3_000, 14_400, 100_800, 432_000, 1_296_000, 5_256_000)


def fade_of(power: Power) -> dict[str, Any]:
    """Data for the condition that holds the points. It is empty at the usual pace."""
    pace = TIME_STEPS[min(power.ranks_of("Slow Fade"), len(TIME_STEPS) - 1)]
    return ({"pace": pace} if pace > 1 else {}) | ({"total": True} if power.has("Total Fade") else {})


def faded(data: Mapping[str, Any], rounds: int) -> dict[str, Any]:
    """The condition's data so many rounds later. With no points left, it is over."""
    points, pace = data["points"], data.get("pace", 1)
    waited = data.get("waited", 0) + rounds
    if data.get("total"):
        return {**data, "points": points if waited < points * pace else 0, "waited": waited}
    lost, waited = divmod(waited, pace)
    return {**data, "points": max(0, points - lost), **({"waited": waited} if pace > 1 else {})}
