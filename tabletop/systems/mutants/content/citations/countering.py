"""The rules of powers that stop, raise or lower other traits."""

from tabletop.systems.mutants.content.citations.book import BOOK

IMMUNITY = BOOK.book(
    "immunity",
    "Immunity",
    "Ranks: 1 for a hazard, 2 for criticals or suffocation, 5 for a type of damage, 9 for life support, "
    "10 for mental effects, 20 for lethal or non-lethal physical or energy damage, and 30 for all that one "
    "save resists. Half Effect halves the rank instead.",
)
INSUBSTANTIAL = BOOK.book(
    "insubstantial",
    "Insubstantial",
    "Rank 1 slips every hold. Ranks 2 and 3 have no Strength and ignore physical attacks, and rank 4 all "
    "but mental and sensory ones. Affects Insubstantial gets through at half rank, or in full with two.",
)
CORPOREAL = BOOK.assumed(
    "affects-corporeal",
    "Affects Corporeal",
    "What cannot touch someone insubstantial, they cannot use on the solid world without this extra. "
    "Two of the same rank are solid to each other.",
)
REGENERATION = BOOK.book(
    "regeneration",
    "Regeneration",
    "A rank adds 1 to recovery checks, or makes one kind come a step of time sooner. They come each round, "
    "with no action, at 3 ranks for bruised or unconscious, 6 for injured or staggered, and 8 for disabled.",
)
RESURRECTION = BOOK.book(
    "resurrection",
    "Resurrection",
    "With these ranks of Regeneration, a check against 10 undoes death: after a week at rank 1, a step of "
    "time sooner for each further rank, and at once at 10.",
)
INCURABLE = BOOK.assumed(
    "incurable",
    "Incurable",
    "Once such a power has done harm, Healing and Regeneration need Persistent until all harm has mended.",
)
BOOST = BOOK.book(
    "boost", "Boost", "It adds a power point a rank to a trait. Two boosts to one trait do not add up."
)
FADING = BOOK.book(
    "fading",
    "Fading",
    "Boosted and drained points go back one a round. Each rank of Slow Fade is a step of time slower, and "
    "with Total Fade they all go at the end.",
)
TRAIT_GROUPS = BOOK.assumed(
    "trait-groups",
    "Groups of traits",
    "The groups are the abilities, attack and defense, the saves, and powers. Each gets the full points.",
)
TRANSFER = BOOK.assumed("transfer", "Transfer", "It is a Drain whose user is boosted by the points lost.")
NULLIFY = BOOK.book(
    "nullify",
    "Nullify",
    "After a hit, a power check against the higher of the power's rank and Will turns the power off. "
    "Innate powers are safe. With a longer duration, it cannot be turned on again meanwhile.",
)
NULLIFIED = BOOK.assumed(
    "nullified",
    "Nullified powers",
    "One check, against the highest rank, covers every power caught. They return as their owner's turn "
    "starts, but what they had kept up is gone.",
)
POWER_RESISTANCE = BOOK.book(
    "power-resistance",
    "Power Resistance",
    "As a reaction, Nullify opposes a power that is used on its owner.",
)
DEFLECT = BOOK.book(
    "deflect",
    "Deflect",
    "A power check that meets the attack roll blocks it, at −2 for each earlier block, until one fails. "
    "It cannot stop an area, or without Automatic, a surprise.",
)
REFLECTION = BOOK.book(
    "reflection", "Reflection", "A blocked attack is aimed back for free, or with Redirection, at anyone."
)
COUNTERING = BOOK.assumed(
    "countering",
    "Countering",
    "Winning opposed power checks cancels a power whose descriptors yours oppose. Against an attack it "
    "takes a readied action or a hero point, and against an ongoing effect, a standard action.",
)
