"""Every rule that a card can cite, in our own words. The conditions declare theirs beside their effects."""

from tabletop.systems.mutants.content.citations import character, combat, harm, manoeuvres, options
from tabletop.systems.mutants.content.citations.book import BOOK

__all__ = ["BOOK", "character", "combat", "harm", "manoeuvres", "options"]
