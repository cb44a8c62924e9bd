"""Building a character, checks, and hero points."""

from tabletop.systems.mutants.content.citations.book import BOOK

ABILITY = BOOK.book(
    "ability", "Abilities", "A score starts at 10. Its modifier is half the score, rounded down, less 5."
)
ABSENT = BOOK.assumed(
    "absent",
    "Absent abilities",
    "An absent ability has no modifier and refunds 10 points. With no Constitution, Fortitude effects "
    "fail; with no Intelligence, mental ones do.",
)
POINTS = BOOK.book(
    "points",
    "Power points",
    "Each power level gives 15. One buys a point of ability or save, a feat rank or four skill ranks; "
    "attack and defense cost two.",
)
POWER_COST = BOOK.book(
    "power-cost",
    "Power costs",
    "Base cost with extras and flaws, times rank, then power feats and drawbacks. Below 1 a rank, a point "
    "buys several ranks.",
)
ARRAY = BOOK.book(
    "array", "Arrays", "One power of an array works at a time. Switching is a free action, once a round."
)
DEVICE = BOOK.book(
    "device", "Devices", "A rank holds 5 points of traits and costs 4, or 3 if the device is easy to lose."
)
CAPS = BOOK.book(
    "caps",
    "Power level limits",
    "Attack, defense, save DC modifier and Toughness stop at the power level, with trade-offs in pairs. "
    "Other saves, skill ranks and ability modifiers stop 5 higher.",
)
SIZE = BOOK.book(
    "size",
    "Size",
    "Bigger means easier to hit, less accurate and less stealthy, but better at grappling and intimidating.",
)
SAVE = BOOK.book(
    "save",
    "Saving throws",
    "d20 + the bought bonus + Constitution, Dexterity or Wisdom. Meeting the DC succeeds.",
)
TOUGHNESS = BOOK.book("toughness", "Toughness", "The Constitution modifier, plus powers, feats and armour.")
POWER = BOOK.assumed(
    "power",
    "Powers",
    "Strike and Blast deal their rank as damage. Protection and Force Field add theirs to Toughness, and "
    "Enhanced Trait to its trait.",
)
FEAT = BOOK.assumed(
    "feat",
    "Feats",
    "Attack Focus and Dodge Focus give +1 a rank, Attack Specialization +2 and Improved Initiative +4. "
    "Defensive Roll adds Toughness while its owner can dodge. Luck adds a hero point a rank.",
)
GEAR = BOOK.assumed(
    "gear",
    "Equipment",
    "Of several equipment bonuses, or one and a power, only the best counts. The starting catalogue's "
    "figures are unconfirmed.",
)
EQUIPMENT_POINTS = BOOK.book(
    "equipment-points", "Equipment points", "Each rank of the Equipment feat gives 5 points to spend on gear."
)
ADJUSTMENT = BOOK.assumed(
    "adjustment", "Adjustment", "A difference noted on the sheet, such as one that matches an imported total."
)
SKILL = BOOK.book("skill", "Skill checks", "d20 + ranks + the ability modifier + anything else that applies.")
CHECK = BOOK.assumed(
    "check",
    "Checks",
    "Meeting the DC succeeds, and a natural 1 or 20 means nothing. Some skills need at least one rank.",
)
OPPOSED = BOOK.assumed(
    "opposed",
    "Opposed checks",
    "The higher total wins. A tie goes to the higher bonus, and then to an even chance.",
)
TAKE_TEN = BOOK.assumed(
    "take-ten",
    "Taking 10 and 20",
    "Out of danger, or with Skill Mastery, count the die as 10. With ample time and nothing to lose, "
    "count it as 20.",
)
SPEED = BOOK.assumed(
    "speed",
    "Speed",
    "A move covers 30 ft. Flight or Speed covers 100 ft at rank 1, then 250, 500, 1,000 and so on. Moving "
    "all out is four times as far and gives up dodge.",
)
HERO_POINTS = BOOK.book(
    "hero-points",
    "Hero points",
    "A hero starts each game night with one. Each benefit can be bought once a round.",
)
IMPROVE_ROLL = BOOK.book(
    "improve-roll",
    "Improve roll",
    "Spend a hero point to roll again, adding 10 to a die of 10 or less, and keep the better result.",
)
HEROIC_FEAT = BOOK.book(
    "heroic-feat", "Heroic feat", "Spend a hero point for one rank of a feat for a round."
)
HEROIC_DODGE = BOOK.book(
    "heroic-dodge",
    "Heroic dodge",
    "Spend a hero point to double the dodge bonus for a round, or to keep it when caught off guard.",
)
HEROIC_RECOVERY = BOOK.book(
    "heroic-recovery",
    "Heroic recovery",
    "Spend a hero point to end a stun or fatigue, or to make a recovery check at once.",
)
ESCAPE_DEATH = BOOK.assumed(
    "escape-death", "Escape death", "Spend a hero point to stabilise someone who is dying."
)
COUNTER = BOOK.assumed(
    "counter",
    "Instant counter",
    "Spend a hero point to oppose another's power with your own as a reaction. A win stops it.",
)
INSPIRATION = BOOK.book(
    "inspiration",
    "Inspiration",
    "Once a game night, spend a hero point for a hint or a small change to the scene.",
)
FIAT = BOOK.assumed(
    "fiat",
    "GM fiat",
    "A villain gets what a hero point would buy, and the hero who suffers for it earns one.",
)
EXTRA_EFFORT = BOOK.book(
    "extra-effort",
    "Extra effort",
    "Once a round, push past a limit as a free action. It is tiring, unless a hero point pays.",
)
EFFORT_FATIGUE = BOOK.assumed(
    "effort-fatigue",
    "The price of extra effort",
    "As their next turn starts, the character goes a step along fatigued, exhausted, unconscious.",
)
