"""What use has taken from a power: points that fade or wear away, and limited uses."""

from math import ceil

from tabletop.rules import Modifier, Ref
from tabletop.systems.mutants.content.library import MODIFIERS
from tabletop.systems.mutants.sheet.power_costs import cost_a_rank
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.world import World

# Memos of counts, by each power's title: its place in the list may change.
WORN, USES_SPENT = "points worn", "uses spent"
USES = 5
TOLLS = ("Distracting", "Fades", "Five Uses", "Tiring", "Unreliable")


def has_toll(power: Power) -> bool:
    """Whether a flaw tells on each use."""
    return any(option.name in TOLLS for option in power.options)


def count_of(world: World, ref: Ref, memo: str, power: Power) -> int:
    return int(world.recall(ref, memo, {}).get(power.title, 0))


def worn_terms(world: World, ref: Ref, power: Power) -> tuple[Modifier, ...]:
    flaw = next((name for name in ("Fades", "Ablative") if power.has(name)), None)
    if flaw is None or not (points := count_of(world, ref, WORN, power)):
        return ()
    ranks = min(power.rank, ceil(points / max(1, cost_a_rank(power))))
    return (Modifier(-ranks, MODIFIERS[flaw].rule),)
