import math
from functools import cache
from typing import Any

from tabletop.campaigns.models import Campaign
from tabletop.clocks.models import MOST_SEGMENTS, Clock
from tabletop.journal import secrecy

_OUTER, _INNER, _GAP = 23, 11.5, 0.9


def on_the_table(campaign: Campaign) -> list[secrecy.Labelled]:
    if not campaign.has_clocks:
        return []
    clocks = Clock.objects.filter(campaign=campaign, archived=False).order_by("created", "id")
    return [secrecy.label(_shown(clock), clock.seen_by) for clock in clocks]


def _shown(clock: Clock) -> dict[str, Any]:
    ring = _ring(min(clock.segments, MOST_SEGMENTS))
    return {
        "id": str(clock.pk),
        "name": clock.name,
        "value": clock.value,
        "reading": clock.reading,
        "colour": clock.colour,
        "secret": clock.secret,
        "players_tick": clock.players_tick,
        "segments": [{"path": path, "filled": n < clock.value} for n, path in enumerate(ring)],
        "at_most": clock.within_bounds(clock.value + 1) == clock.value,
        "at_least": clock.within_bounds(clock.value - 1) == clock.value,
    }


@cache
def _ring(count: int) -> tuple[str, ...]:
    """Its segments as SVG paths, clockwise from the top, with gaps of an even width."""

    def point(radius: float, step: int, side: int) -> str:
        angle = math.tau * step / count + side * math.asin(_GAP / radius)
        return f"{radius * math.sin(angle):.2f} {-radius * math.cos(angle):.2f}"

    long_way = int(count == 1)
    return tuple(
        f"M{point(_OUTER, n, 1)}A{_OUTER} {_OUTER} 0 {long_way} 1 {point(_OUTER, n + 1, -1)}"
        f"L{point(_INNER, n + 1, -1)}A{_INNER} {_INNER} 0 {long_way} 0 {point(_INNER, n, 1)}Z"
        for n in range(count)
    )
