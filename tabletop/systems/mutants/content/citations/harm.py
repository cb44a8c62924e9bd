"""Damage, lasting effects and recovery."""

from tabletop.systems.mutants.content.citations.book import BOOK

DAMAGE = BOOK.book(
    "damage",
    "Damage",
    "Save against 15 + the damage bonus. Failing bruises; by 5 it also stuns; by 10 it staggers and "
    "stuns; by 15 it knocks out.",
)
LETHAL = BOOK.book(
    "lethal",
    "Lethal damage",
    "Lethal damage adds an injury to each bruise, disables when it staggers, and leaves the unconscious "
    "dying.",
)
STUN_LENGTH = BOOK.assumed(
    "stun-length", "How long a blow stuns", "Its round ends as the attacker's next turn begins."
)
BRUISES = BOOK.book("bruises", "Bruises", "Each bruise is −1 on saves against non-lethal damage.")
INJURIES = BOOK.assumed("injuries", "Injuries", "Each injury is −1 on saves against lethal damage.")
SECOND_STAGGER = BOOK.book(
    "second-stagger", "Staggered twice", "A second staggered result knocks a character out."
)
WORSENING = BOOK.assumed(
    "worsening",
    "Worsening wounds",
    "Disabled twice is dying. Damage to the unconscious is lethal, and damage to the dying kills.",
)
NATURAL_TWENTY = BOOK.book(
    "natural-twenty",
    "Natural 20 against damage",
    "A natural 20 that still fails only bruises. Minions get no such luck.",
)
NATURAL_SAVES = BOOK.assumed(
    "natural-saves",
    "Natural 1 and 20 on saves",
    "A 1 always fails a save and a 20 always makes it.",
    switch="natural_saves",
)
IMPERVIOUS = BOOK.book(
    "impervious",
    "Impervious",
    "A damage bonus below the Impervious rank does nothing. Any other is saved against as usual.",
)
PENETRATING = BOOK.book(
    "penetrating",
    "Penetrating",
    "When Impervious would stop the attack, its Penetrating ranks get through as damage.",
)
OBJECTS = BOOK.assumed(
    "objects", "Objects", "An object is never stunned. Failing by 10 breaks it, and by 15 destroys it."
)
KNOCKBACK = BOOK.book(
    "knockback",
    "Knockback",
    "A stunning blow throws its target by its damage bonus less resistance, on a scale of 1, 2, 5, 10, 25 "
    "ft and up, and leaves them prone.",
)
KNOCKBACK_RESISTANCE = BOOK.book(
    "knockback-resistance",
    "Knockback resistance",
    "Toughness counts half, or in full where it is Impervious. Immovable and size add to it.",
)
COLLISION = BOOK.assumed(
    "collision",
    "Hitting a wall",
    "A wall stops knockback and does damage equal to its steps, up to the wall's Toughness.",
)
CONCENTRATION = BOOK.assumed(
    "concentration",
    "Concentration",
    "Someone stunned keeps sustained powers going only with a Concentration check against 10 + rank. They "
    "also lapse while their owner is unconscious. Those on the owner return when the owner can act.",
)
DYING_SAVE = BOOK.book(
    "dying-save",
    "Staying alive",
    "The dying make a Fortitude save against 10 at once, then hourly at 1 higher. Failing is death. "
    "Making it by 10, a natural 20 or Medicine against 15 stabilises.",
)
RECOVERY = BOOK.assumed(
    "recovery",
    "Recovery",
    "A bruise fades each minute. The rest take Constitution checks against 10, at +1 for each failure: "
    "each minute if unconscious, each day if disabled, else each hour.",
)
HEALING = BOOK.assumed(
    "healing",
    "Healing",
    "As a full action, Healing stabilises the dying on a DC 10 power check, or gives "
    "a recovery check with its rank as a bonus.",
)
EFFECT = BOOK.book(
    "effect", "Effect saves", "An effect that is not damage is resisted against 10 + its rank."
)
STUN = BOOK.book("stun", "Stun", "A failed Fortitude save dazes; by 5 it stuns; by 10 it knocks out.")
NAUSEATE = BOOK.book(
    "nauseate",
    "Nauseate",
    "A failed Fortitude save sickens; by 5 it nauseates; by 10 it leaves the victim helpless. Each "
    "further failure is a step worse.",
)
FATIGUE = BOOK.book(
    "fatigue",
    "Fatigue",
    "A failed Fortitude save fatigues; by 5 it exhausts; by 10 it knocks out. Each further failure is a "
    "step worse.",
)
PARALYZE = BOOK.book(
    "paralyze", "Paralyze", "A failed Will save slows. Failing by 5, or a second time, paralyzes."
)
SNARE = BOOK.book(
    "snare",
    "Snare",
    "A failed Reflex save entangles. Failing by 5, or a second time, binds. Get out with Escape Artist "
    "against 20 + rank, or by breaking its Toughness.",
)
DAZZLE = BOOK.book(
    "dazzle",
    "Dazzle",
    "A failed Reflex save takes a sense away until a Fortitude save is made. It is at −1 for one round more.",
)
DRAIN = BOOK.book(
    "drain",
    "Drain",
    "A failed Fortitude save loses a power point of the trait for each point it failed by, up to the "
    "rank. One returns each round.",
)
DEBILITATED = BOOK.book(
    "debilitated",
    "Debilitated",
    "At Strength 0 a character is helpless, at Dexterity 0 paralyzed, at Constitution 0 dying, and at 0 "
    "in a mental ability unconscious.",
)
MIND_CONTROL = BOOK.book(
    "mind-control",
    "Mind Control",
    "A power check against a Will save takes control. The victim tries again after 1, 5 and 20 minutes, "
    "or when an order goes against their nature. A second attempt in one fight takes extra effort. "
    "Control ends when the power is switched off or its user falls.",
)
MENTAL_BLAST = BOOK.assumed(
    "mental-blast",
    "Mental Blast",
    "It needs no attack roll. A Will save against 15 + rank is read on the damage ladder.",
)
REPEAT_SAVE = BOOK.assumed(
    "repeat-save",
    "Repeat saves",
    "From the round after the hit, the victim saves again each turn, at +1 for each earlier save.",
)
