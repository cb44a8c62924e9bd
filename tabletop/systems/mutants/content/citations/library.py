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
