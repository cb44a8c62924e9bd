"""How the ranks of Regeneration are shared among its benefits."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from tabletop.rules import Ref, derived
from tabletop.systems.mutants.sheet.descriptors import phrases
from tabletop.systems.mutants.sheet.powers import rank, working
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import World

BONUS, RESURRECTION = "bonus", "resurrection"
INCURABLE = "incurable"  # A memo, on whoever has taken such harm.
# The ranks at which each kind of recovery comes every round, with no action.
FASTEST = {"bruised": 3, "unconscious": 3, "injured": 6, "staggered": 6, "disabled": 8}
_MOST = {**FASTEST, RESURRECTION: 10}
_STEMS = {
    **{kind[:5]: kind for kind in _MOST},
    BONUS: BONUS,
    "check": BONUS,
}


class Shares(NamedTuple):
    ranks: Mapping[str, int]
    unread: tuple[str, ...]  # Phrases that name no benefit, or that no ranks were left for.


@lru_cache(maxsize=128)
def shares(detail: str, ranks: int) -> Shares:
    """From text such as "bruised 3, injured 6, bonus 2". Ranks left over are a bonus to recovery checks."""
    given: Counter[str] = Counter()
    unread = []
    for phrase in phrases(detail) or FASTEST:
        kind = next((kind for stem, kind in _STEMS.items() if stem in phrase), None)
        number = re.search(r"[0-9]{1,3}", phrase)
        wanted = int(number[0]) if number else _MOST.get(kind or "", 0)
        if detail.strip() and (kind is None or (number and wanted > ranks - given.total())):
            unread.append(phrase)
        if kind:
            given[kind] += min(wanted, _MOST.get(kind, ranks) - given[kind], ranks - given.total())
    given[BONUS] += ranks - given.total()
    return Shares(+given, tuple(unread))


@derived
def regenerating(world: World, ref: Ref) -> Mapping[str, int]:
    """The ranks in force for each benefit."""
    ranks: Counter[str] = Counter()
    for held in working(world, ref, Effect.REGENERATION):
        if can_mend(world, ref, held.power):
            ranks.update(shares(held.power.detail, rank(world, ref, held)).ranks)
    return ranks


def can_mend(world: World, patient: Ref, power: Power) -> bool:
    return not world.recall(patient, INCURABLE) or power.has("Persistent")
