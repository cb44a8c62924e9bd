"""Odds as pages show them, in the lab and in the rule editor."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from tabletop.rules import Ruleset
from tabletop.rules.odds import Odds


def percent(chance: Fraction | float, places: int = 0) -> str:
    """Never rounds the possible to 0% or the uncertain to 100%."""
    step = 10**-places
    if 0 < chance * 100 < step:
        return f"<{step:.{places}f}%"
    if 100 - step < chance * 100 < 100:
        return f">{100 - step:.{places}f}%"
    return f"{float(chance) * 100:.{places}f}%"


def paired_bars(game: Ruleset, sides: Sequence[Odds]) -> list[dict[str, Any]]:
    """A row for each outcome that either side can reach."""
    largest = max((chance for odds in sides for chance in odds.outcomes.values()), default=Fraction(1))
    rows = []
    for key, label in game.outcomes:
        first, second = (odds.outcomes.get(key, Fraction()) for odds in sides)
        if first or second:
            rows.append(
                {
                    "label": label,
                    "widths": [f"{float(chance / largest) * 100:.2f}" for chance in (first, second)],
                    "percents": [percent(chance, places=2) for chance in (first, second)],
                    "change": f"{float(second - first) * 100:+.2f}".replace("-", "−")
                    if first != second
                    else "same",
                }
            )
    return rows
