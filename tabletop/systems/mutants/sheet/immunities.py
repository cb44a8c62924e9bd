"""What the words of an Immunity mean, and what its ranks pay for."""

import re
from collections.abc import Iterator, Set
from functools import lru_cache
from typing import NamedTuple

from tabletop.rules import Ref
from tabletop.systems.mutants.content.library import power_named
from tabletop.systems.mutants.sheet.descriptors import ENERGY, KNOWN, MENTAL, PHYSICAL, meaning, phrases
from tabletop.systems.mutants.sheet.held import Held
from tabletop.systems.mutants.sheet.powers import rank, working
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import World

CRITICALS, SUFFOCATION, DAMAGE, LETHAL, NONLETHAL = (
    "criticals",
    "suffocation",
    "damage",
    "lethal",
    "nonlethal",
)
_SAVES = ("fortitude", "reflex", "will")
# One rank covers the weather, and five the damage.
_CLIMATES = ("cold", "heat", "radiation")
_LIFE_SUPPORT = (*(f"{each} climate" for each in _CLIMATES), "disease", "poison", SUFFOCATION)
_FILLERS = re.compile(r"\b(all|effects?|attacks?|saves?|hits?|environmental|intense|extreme|\d+)\b|[()\[\]]")
_SPELLINGS = {"critical": CRITICALS, "starvation": "hunger", "starvation and thirst": "hunger"}


class Immunity(NamedTuple):
    phrase: str
    ranks: int
    stops: tuple[frozenset[str], ...]  # It covers whatever has all the words of one of these.


def _immunity(phrase: str, ranks: int, *stops: str | tuple[str, ...]) -> Immunity:
    return Immunity(phrase, ranks, tuple(frozenset((s,) if isinstance(s, str) else s) for s in stops))


def _read(phrase: str) -> Immunity:
    words = _FILLERS.sub(" ", re.sub(r"non[- ]lethal", NONLETHAL, phrase)).split()
    text = " ".join(word for word in words if word != DAMAGE)
    text = _SPELLINGS.get(text, text)
    if text == "life support":
        return _immunity(phrase, 9, *_LIFE_SUPPORT)
    if text in (CRITICALS, SUFFOCATION):
        return _immunity(phrase, 2, text)
    if text in _SAVES:
        return _immunity(phrase, 30, text)
    if words and set(words) <= {DAMAGE, LETHAL, NONLETHAL, PHYSICAL, ENERGY}:
        halves = ({LETHAL, NONLETHAL} & set(words), {PHYSICAL, ENERGY} & set(words))
        lethalities, kinds = halves[0] or {LETHAL, NONLETHAL}, halves[1] or {PHYSICAL, ENERGY}
        stops = [(DAMAGE, lethality, kind) for lethality in sorted(lethalities) for kind in sorted(kinds)]
        return _immunity(phrase, 20 * len(stops), *stops)
    if meaning(text) == MENTAL:
        return _immunity(phrase, 10, MENTAL)
    climate = (f"{text} climate",) if text in _CLIMATES else ()
    if DAMAGE in words:
        return _immunity(phrase, 5, (DAMAGE, meaning(text)), *climate)
    if climate and "effect" not in phrase:
        return _immunity(phrase, 1, *climate)
    if entry := power_named(text):
        return _immunity(phrase, 5, entry.does.value)
    common = meaning(text) in KNOWN - {"poison", "disease", "fear"}
    return _immunity(phrase, 5 if common else 1, meaning(text), *climate)


@lru_cache(maxsize=256)
def paid_immunities(detail: str, ranks: int) -> tuple[tuple[Immunity, ...], tuple[Immunity, ...]]:
    """Those that the ranks pay for, in the order typed, and those that they do not."""
    paid, unpaid = [], []
    for immunity in map(_read, phrases(detail)):
        if immunity.ranks <= ranks:
            ranks -= immunity.ranks
            paid.append(immunity)
        else:
            unpaid.append(immunity)
    for place, immunity in enumerate(paid):
        if immunity.phrase in _CLIMATES and ranks >= 4:
            ranks -= 4
            paid[place] = _read(f"{immunity.phrase} {DAMAGE}")
    return tuple(paid), tuple(unpaid)


def immunities_to(world: World, ref: Ref, words: Set[str]) -> Iterator[tuple[Held, Immunity]]:
    """Whatever covers something that these words describe."""
    for held in working(world, ref, Effect.IMMUNITY):
        for immunity in paid_immunities(held.power.detail, rank(world, ref, held))[0]:
            if any(stop <= words for stop in immunity.stops):
                yield held, immunity


def is_immune(world: World, ref: Ref, hazard: str) -> bool:
    """To something that has no rank to halve, such as "criticals", "cold" or "fear"."""
    words = {f"{hazard} climate", meaning(hazard)} if hazard in _CLIMATES else {meaning(hazard)}
    if hazard in (*_CLIMATES, "poison", "disease", "hunger"):
        words.add("fortitude")
    return any(not held.power.has("Half Effect") for held, _ in immunities_to(world, ref, words))
