"""What a power is made of, such as fire or magic, and what opposes it."""

import re
from collections.abc import Set
from functools import lru_cache

from tabletop.rules import per_value
from tabletop.systems.mutants.content.attack_facts import DESCRIPTORS
from tabletop.systems.mutants.content.power_effects import is_mental
from tabletop.systems.mutants.sheet.schema import Power

PHYSICAL, ENERGY, MENTAL = "physical", "energy", "mental"

_WORDS = {
    **DESCRIPTORS,
    "light": ("laser", "lasers"),  # A light pistol is no light.
    "darkness": ("darkness", "shadow", "shadows"),
    "water": ("water",),
    "air": ("air", "wind"),
    "earth": ("earth",),
    "plasma": ("plasma",),
    "cosmic": ("cosmic",),
    "vibration": ("vibration",),
    "disease": ("disease", "plague"),
    "fear": ("fear",),
    MENTAL: ("psychic", "psionic"),
    ENERGY: ("energy", "beam", "ray", "blaster", "taser"),
}
_MEANINGS = {word: descriptor for descriptor, words in _WORDS.items() for word in words}
_ENERGIES = frozenset(
    (
        "fire",
        "cold",
        "electric",
        "magic",
        "radiation",
        "sonic",
        "light",
        "darkness",
        "plasma",
        "cosmic",
        "vibration",
    )
)
KNOWN = frozenset((*_WORDS, PHYSICAL))
_OPPOSED = (
    *(("fire", "cold"), ("fire", "water"), ("light", "darkness"), ("air", "earth"), ("good", "evil")),
    *(("magic", "magic"), (MENTAL, MENTAL)),
)


def meaning(word: str) -> str:
    """One spelling for each descriptor: "electric" for lightning."""
    word = word.strip().casefold()
    return _MEANINGS.get(word, word)


def phrases(text: str) -> list[str]:
    """The items of a typed list."""
    return [" ".join(part.split()) for part in re.split(r"[,;]", text.casefold()) if part.strip()]


def declared(power: Power) -> frozenset[str]:
    """Those that the power is given outright, and not by its name."""
    return frozenset(map(meaning, power.all_descriptors))


@per_value
def descriptors_of(power: Power, *more_words: str) -> frozenset[str]:
    """Its own, those that its name and notes suggest, and one of mental, energy and physical."""
    return _found(" ".join((power.name, power.notes, *more_words)), declared(power), is_mental(power))


@lru_cache(maxsize=256)
def _found(text: str, own: frozenset[str], mental: bool) -> frozenset[str]:
    found = own | {_MEANINGS[word] for word in re.findall(r"\w+", text.casefold()) if word in _MEANINGS}
    if mental or MENTAL in own:
        return found - {ENERGY} | {MENTAL}
    energy = PHYSICAL not in own and (ENERGY in found or not found.isdisjoint(_ENERGIES))
    return found - {MENTAL, ENERGY} | {ENERGY if energy else PHYSICAL}


def are_opposed(mine: Set[str], theirs: Set[str]) -> bool:
    return any(
        (one in mine and other in theirs) or (other in mine and one in theirs) for one, other in _OPPOSED
    )


def is_called(power: Power, phrase: str, descriptors: Set[str] | None = None) -> bool:
    """Whether a typed phrase is this power's name, its effect or one of its descriptors."""
    names = (power.title, power.effect.label, power.does.label, power.entry.name)
    if phrase.casefold() in (name.casefold() for name in names):
        return True
    return meaning(phrase) in (descriptors_of(power) if descriptors is None else descriptors)


def is_descriptor(word: str) -> bool:
    return word.casefold() in _MEANINGS or word.casefold() in _WORDS
