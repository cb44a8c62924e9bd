"""The rules of holding powers: how long they last, and how they are shared, swapped and stretched."""

from tabletop.systems.mutants.content.citations.book import BOOK

CONCENTRATING = BOOK.book(
    "concentrating",
    "Concentration powers",
    "Each round takes a standard action, or a move action and a Concentration check against 10 + rank. "
    "Being hurt calls for a check against 10 + the damage bonus.",
)
LEFT_OVER = BOOK.assumed(
    "upkeep-left-over",
    "Concentrating with what is left",
    "As a turn ends, an unused standard or move action goes to a power that still needs it. One check, "
    "against the highest rank, covers them all.",
)
LASTING = BOOK.book(
    "lasting",
    "Lasting effects",
    "While its user keeps it up, the victim saves again after a minute and at each later step of time, "
    "with 1 more each time.",
)
LINKED = BOOK.book("linked", "Linked powers", "They go off together, with one action and one attack roll.")
AURA = BOOK.assumed(
    "aura",
    "Aura",
    "It strikes whoever hits or grabs its owner with their own body, whoever the owner hits unarmed, and "
    "whoever starts a turn in a grapple with them.",
)
LENDING = BOOK.book(
    "affects-others",
    "Affects Others",
    "A touch lends a personal power, for as long as its owner keeps it up.",
)
FORM = BOOK.book(
    "form",
    "Forms and variable powers",
    "Each rank holds 5 points of traits. With Alternate Form and Mimic, none may be above the power's rank.",
)
METAMORPH = BOOK.assumed(
    "metamorph",
    "Metamorph",
    "Each rank is a saved set that stands in for the character's other powers, and is worth no more "
    "than they are.",
)
DYNAMIC = BOOK.assumed(
    "dynamic-array",
    "Dynamic arrays",
    "Dynamic alternates can work at once, at ranks that together cost no more than the array's dearest "
    "power. Sharing the points out counts as switching.",
)
STUNT = BOOK.book(
    "power-stunt",
    "Power stunt",
    "Extra effort adds a power feat or an alternate power to a power that is not permanent. It lasts for "
    "the encounter, unless the power is dropped or its array is switched.",
)
