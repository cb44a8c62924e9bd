"""The options of the Mastermind's Manual, and our readings where their text is silent."""

from tabletop.systems.mutants.content.citations.book import BOOK

DEFENSE_ROLL = BOOK.book(
    "defense-roll",
    "Defense roll",
    "The defender rolls a d20 in place of the 10 in Defense: for each attack, once a round or once a combat.",
    switch="defense_roll",
)
KEPT_DEFENSE = BOOK.assumed(
    "kept-defense",
    "Kept defense die",
    "A die kept for the round or the combat takes whatever modifiers apply at each attack, unless the GM "
    "keeps the whole total. The helpless do not roll.",
    switch="defense_roll",
)
TOUGHER_MINIONS = BOOK.book(
    "tougher-minions",
    "Tougher minions",
    "A minion who fails a Toughness save is only stunned, unless it fails by 5 or more.",
    switch="tougher_minions",
)
TOUGH_AGAINST_CRITICALS = BOOK.assumed(
    "tough-against-criticals",
    "Tougher minions and criticals",
    "A tougher minion still saves against a critical hit, at its +5.",
    switch="tougher_minions",
)
SAVE_VS_STUN = BOOK.book(
    "save-vs-stun",
    "Save against stun",
    "Damage stuns only if a Fortitude save against 10 + its damage bonus fails.",
    switch="save_vs_stun",
)
VARIABLE_CRITICAL = BOOK.book(
    "variable-critical",
    "Variable critical hit",
    "With the GM's consent, the attacker trades a critical's +5 for an added effect worth up to 10 power "
    "points. It may cost a hero point.",
    switch="variable_criticals",
)
PIN_FOR_EFFECT = BOOK.book(
    "pin-for-effect",
    "Mental grappling for effect",
    "Any mental power with a save can start a mental grapple, and works only once its target is pinned. "
    "The save takes no −4.",
    switch="mental_grapple",
)
FIRST_WIN_PINS = BOOK.assumed(
    "first-win-pins",
    "Pinning for effect",
    "One won check takes hold and pins, unless the GM asks for two. The power follows on the next turn.",
    switch="mental_grapple",
)
PROFICIENCY = BOOK.book(
    "proficiency",
    "Not proficient",
    "An unfamiliar weapon, vehicle or tool gives −4 on attacks and skill checks made with it.",
    switch="proficiency",
)
UNFAMILIAR_ARMOUR = BOOK.book(
    "unfamiliar-armour",
    "Unfamiliar armour",
    "Without Armor Proficiency, armour's Toughness bonus comes off attack and dodge. Devices are exempt.",
    switch="proficiency",
)
ARMOUR_PENALTY = BOOK.book(
    "armour-penalty",
    "Armour penalty",
    "Armour's Toughness bonus comes off Acrobatics, Climb, Escape Artist, Stealth and Swim. Devices are "
    "exempt.",
    switch="armour_penalties",
)
REDUCED_PENALTY = BOOK.book(
    "reduced-penalty",
    "Reduced armour penalty",
    "Armour penalties are a half or a quarter of the Toughness bonus.",
    switch="armour_fraction",
)
PROFICIENT_ARMOUR = BOOK.book(
    "proficient-armour",
    "Used to armour",
    "Armor Proficiency halves or removes the penalty on skills.",
    switch="proficient_armour",
)
REASSIGN = BOOK.book(
    "reassign",
    "Reassigning equipment",
    "Equipment points are spent afresh for each mission, and what survives it is handed back.",
    switch="reassign_equipment",
)
REQUISITION = BOOK.book(
    "requisition",
    "Requisition",
    "Diplomacy against 10 + an item's cost has it issued, with no roll if taking 10 would do. Reputation "
    "may stand in.",
    switch="requisition",
)
REQUISITION_LIMITS = BOOK.assumed(
    "requisition-limits",
    "Limits on requisition",
    "One try for each item in a mission. The GM may set a limit on points, or ask to approve each one.",
    switch="requisition",
)
REPUTATION = BOOK.assumed(
    "reputation",
    "Reputation",
    "The Reputation bonus is the power level, unless the sheet gives another.",
    switch="requisition",
)
MIXED_EQUIPMENT = BOOK.book(
    "mixed-equipment",
    "Mixed equipment",
    "Personal gear is always carried, the remaining points are reassigned, and restricted gear must be "
    "requisitioned.",
    switch="mixed_equipment",
)
