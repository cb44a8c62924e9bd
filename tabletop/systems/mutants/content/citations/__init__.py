"""Every rule that a card can cite, in our own words. The conditions declare theirs beside their effects."""

from tabletop.systems.mutants.content.citations import (
    character,
    combat,
    countering,
    equipment,
    harm,
    library,
    manoeuvres,
    options,
    scenery,
    upkeep,
)
from tabletop.systems.mutants.content.citations.book import BOOK

__all__ = [
    "BOOK",
    "character",
    "combat",
    "countering",
    "equipment",
    "harm",
    "library",
    "manoeuvres",
    "options",
    "scenery",
    "upkeep",
]
