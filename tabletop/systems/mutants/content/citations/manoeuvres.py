"""The rarer manoeuvres, and hazards."""

from tabletop.systems.mutants.content.citations.book import BOOK

TRIP = BOOK.assumed(
    "trip",
    "Trip",
    "Hit in melee, then win with Strength or Dexterity against the foe's best of those and Acrobatics. "
    "Each size above Medium is worth 4, and so is each rank of Immovable. A foe who wins tries to trip you. "
    "At range there is no Acrobatics and no try in return.",
)
DISARM = BOOK.assumed(
    "disarm",
    "Disarm",
    "Hit, at −4 if from range, then win with your damage bonus against the foe's Strength. A foe who wins "
    "against a melee weapon tries to disarm you.",
)
BLOCK = BOOK.assumed(
    "block",
    "Block",
    "After a standard action, answer each melee hit for a round with a melee attack roll that must match "
    "it. Each block takes 2 from the next, and the first failure ends it. Someone who cannot dodge "
    "cannot block.",
)
OVERRUN = BOOK.assumed(
    "overrun",
    "Overrun",
    "A standard action during a move, against a foe at most one size larger. They step aside, or you try to "
    "trip them with no attack roll, and get past only if they fall.",
)
SLAM = BOOK.book(
    "slam",
    "Slam",
    "A charge without its +2 to hit. Damage rises by 2, or 4 at double speed, and by the rank of a movement "
    "power. The attacker saves against half. Immovable turns its rank back on them, up to half.",
)
THROWING = BOOK.assumed(
    "throwing",
    "Throwing objects",
    "A heavy load flies 5 ft, and one step further along 10, 25, 50, 100 ft for each 5 Strength to spare. "
    "It is a ranged attack with the Strength modifier as damage.",
)
LIFTING = BOOK.book(
    "lifting",
    "Lifting",
    "A heavy load is 100 lb at Strength 10, and doubles with each 5 more. A rank of Super-Strength counts "
    "as 5.",
)
FALLING = BOOK.book(
    "falling",
    "Falling",
    "Damage is +1 for each 10 ft, up to +20. Each point of an Acrobatics check over 5 takes off a foot. A "
    "catch needs a Dexterity check of 5; both then take the damage, less the catcher's Strength bonus.",
)
SUFFOCATION = BOOK.book(
    "suffocation",
    "Suffocation",
    "With no air, make a Constitution check each round against 10, then 11 and so on. Whoever fails is "
    "unconscious, then dying a round later, and dead a round after that.",
)
BREATH = BOOK.assumed("breath", "Holding your breath", "It lasts a round for each point of Constitution.")
EXPOSURE = BOOK.book(
    "exposure",
    "Heat and cold",
    "Each hour, or 10 minutes if intense and each minute if extreme, make a Fortitude save against 10, "
    "then 11 and so on. A failure costs a point of Constitution and brings fatigue.",
)
HARDSHIP = BOOK.assumed(
    "hardship",
    "Hunger and long swims",
    "These wear a character down as heat does, as often as the GM says. Ten hours of rest bring back the "
    "Constitution lost to any of them.",
)
FIRE = BOOK.assumed(
    "fire",
    "Catching fire",
    "A Reflex save against 15 avoids the flames, or puts them out. Otherwise they do lethal damage each "
    "round, at a bonus that the GM sets.",
)
OFF_HAND = BOOK.book("off-hand", "Off hand", "An attack with the weaker hand takes −4.")
NO_TOOLS = BOOK.book("no-tools", "Without tools", "A skill that needs tools takes −4 without them.")
SUNDER = BOOK.assumed(
    "sunder",
    "Sunder",
    "Hit the holder's Defense, and their weapon saves against your damage. Its Toughness is 5 + its own "
    "damage, or 10 + a device's rank. Failing by 10 breaks it.",
)
LASTING_FEAR = BOOK.assumed(
    "lasting-fear",
    "How long fear lasts",
    "The fear of a Fearsome Presence lasts the fight, or else the scene.",
)
