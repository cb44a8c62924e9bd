"""The uses that a power buys one to a rank, as Super-Movement and Luck Control do."""

import re
from collections.abc import Iterator

from tabletop.rules import Ref
from tabletop.systems.mutants.sheet.powers import rank, working
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import World

# Each is a pattern for an item of the power's For field.
SLOW_FALL, SURE_FOOTED = "slow.?fall", "sure.?foot"
FOR_A_FRIEND, CANCEL_FIAT, WORSE_ROLL = "friend|ally|another|bestow", "fiat|cancel", "worse|force|jinx"
_UNNAMED = {Effect.LUCK_CONTROL: "for a friend, cancel fiat, worse roll"}


def _bought(world: World, ref: Ref, effect: Effect) -> Iterator[str]:
    for held in working(world, ref, effect):
        named = held.power.detail.strip() or _UNNAMED.get(effect, held.power.name)
        yield from re.split(r"[,;]|\band\b", named)[: max(0, rank(world, ref, held))]


def has_mode(world: World, ref: Ref, effect: Effect, mode: str) -> bool:
    """Ranks pay for the items in order."""
    return any(re.search(mode, item, re.IGNORECASE) for item in _bought(world, ref, effect))
