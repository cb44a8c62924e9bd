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
    "Someone who fails the Reflex save cannot act or be harmed until a Will save gets them out.",
)
SIDE_EFFECT = BOOK.assumed(
    "side-effect-harm",
    "What a side effect does",
    "It is non-lethal damage of the power's rank, unless its Detail names another attack. A power fails when "
    "it does not work, its check is failed, or none of its targets is affected.",
)
WAKING = BOOK.assumed(
    "waking",
    "Waking a sleeper",
    "A sleeper recovers as from being unconscious. First aid wakes them with no check, and so does damage "
    "that does not put them out.",
)
NOTICING = BOOK.assumed(
    "noticing-a-power",
    "Noticing a power",
    "Its targets on the other side roll Notice in secret, and so does the keenest of the rest, at −1 for "
    "each 10 ft.",
)
IN_RESERVE = BOOK.assumed(
    "in-reserve",
    "A power in reserve",
    "It is used once, at any moment and for no action. One that a critical hit has bought, and whatever it "
    "leaves, lasts until the end of its user's next turn.",
)
GESTALT = BOOK.assumed(
    "gestalt-parts",
    "A gestalt's parts",
    "There are two, or more with Progression. While any is about, the whole cannot act or be harmed. A part "
    "that is downed leaves, and joining up takes no action.",
)
ABSORBING = BOOK.assumed(
    "absorbing",
    "What Absorption feeds",
    "Each point that it takes off a damage bonus is worth 2 power points of Boost, or a rank of Healing, "
    "once the blow has been resolved.",
)
LEFT_BEHIND = BOOK.assumed(
    "downed-while-apart",
    "Downed while apart",
    "When an astral form is downed, or the last part of a gestalt, its owner is left unconscious.",
)
CONFUSED_TURN = BOOK.assumed(
    "confused-turn",
    "A confused turn",
    "Someone who flees goes one move straight away from whoever confused them, and may then only move. "
    "Someone who must attack picks the attack, and may move first. Anything else needs the GM's leave.",
)
MERGED = BOOK.assumed(
    "merged",
    "Inside a host",
    "A possessor cannot be harmed, and has only a move action, for orders. They come out beside their host.",
)
TRADED_BODIES = BOOK.assumed(
    "traded-bodies",
    "Traded bodies",
    "Each has the other's own Strength, Dexterity and Constitution, unless one of them lacks that ability.",
)
TOO_HEAVY = BOOK.assumed(
    "too-heavy",
    "Too heavy for a power",
    "A Medium target weighs 200 lb, and each size eight times the one below. The GM is asked about one that "
    "seems too heavy.",
)
FRIENDS_POINT = BOOK.assumed(
    "friends-point",
    "A hero point for a friend",
    "It pays for the next thing that the friend buys, and is lost if their next turn ends first.",
)
SWITCHING_ON = BOOK.assumed(
    "switching-on",
    "Switching on is a use",
    "A power with no action of its own meets its flaws, such as Tiring, each time it is switched on.",
)
DETACHED = BOOK.assumed(
    "detached-parts",
    "Separated parts",
    "A part is Tiny, and has its owner's traits but no gear. One that is downed rejoins its owner.",
)
