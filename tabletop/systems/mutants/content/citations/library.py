"""What the library's own entries do not say."""

from tabletop.systems.mutants.content.citations.book import BOOK

LEFT_TO_GM = BOOK.assumed(
    "left-to-gm",
    "Left to the GM",
    "The price is counted, and using it spends its action and rolls any power check or save. The GM says "
    "what comes of it.",
)
UPGRADE = BOOK.assumed(
    "library-upgrade",
    "Using the library's version",
    "A power or modifier that was kept as text becomes the library's entry of that name, with its price and "
    "its rules. Nothing changes until someone asks.",
)
RECHARGING = BOOK.assumed(
    "recharging",
    "Recharging",
    "Points that have faded or worn away, and uses that are spent, return with an hour's rest or a new game "
    "night.",
)
ENVIRONMENT = BOOK.assumed(
    "environment",
    "Controlled environments",
    "Intense heat or cold calls for a save every ten minutes, and extreme every minute. A distraction calls "
    "for Concentration as each turn starts, from anyone who keeps up a power.",
)
CORRODING = BOOK.assumed(
    "corroding",
    "Corroding",
    "Whatever has no Fortitude save loses the Toughness outright. It stops at −5, and a point comes back "
    "each round.",
)
POCKETED = BOOK.assumed(
    "pocketed",
    "In a dimensional pocket",
    "Someone who fails the Reflex save can do nothing until a Will save gets them out.",
)
