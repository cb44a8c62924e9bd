"""Turns, attacks and manoeuvres."""

from tabletop.systems.mutants.content.citations.book import BOOK

INITIATIVE = BOOK.book(
    "initiative",
    "Initiative",
    "d20 + the Dexterity modifier + feats.",
)
INITIATIVE_TIES = BOOK.assumed(
    "initiative-ties", "Initiative ties", "The higher Dexterity wins a tie. The order then holds all fight."
)
ACTIONS = BOOK.book(
    "actions",
    "Actions",
    "A turn holds a standard and a move action, two moves, or one full action. A surprise round holds one "
    "standard or move action.",
)
ATTACK = BOOK.book(
    "attack",
    "Attack roll",
    "d20 + the attack bonus hits if it reaches Defense. A natural 1 always misses and a natural 20 always "
    "hits.",
)
DEFENSE = BOOK.book("defense", "Defense", "10 + the bought bonus + size + feats.")
DODGE = BOOK.book(
    "dodge",
    "Dodge bonus",
    "Half the bought defense, rounded down, plus dodge feats and shields. It is lost when its owner "
    "cannot react.",
)
CRITICAL = BOOK.book(
    "critical",
    "Critical hit",
    "A natural roll in the threat range whose total also reaches Defense adds 5 to the damage bonus.",
)
CRITICAL_EFFECT = BOOK.assumed(
    "critical-effect",
    "Critical with an effect",
    "A critical hit also adds 5 to the DC of an effect that is not damage.",
)
RANGE = BOOK.assumed(
    "range",
    "Range",
    "Each full increment costs −2, up to ten of them, or five when thrown. A power's increment is 10 ft a "
    "rank.",
)
REACH = BOOK.assumed(
    "reach",
    "Reach",
    "Melee reaches 5 ft: 10 if Large or Huge, 15 if Gargantuan or Colossal, and 20 if Awesome.",
)
PERCEPTION = BOOK.assumed(
    "perception",
    "Perception range",
    "The power needs no attack roll, only a target that its user can perceive.",
)
INTO_MELEE = BOOK.assumed(
    "into-melee",
    "Shooting into melee",
    "A shot at someone in close combat takes −4. Precise Shot removes that.",
)
COVER = BOOK.assumed(
    "cover",
    "Cover",
    "Cover gives +4 Defense and +2 Reflex against areas, and very good cover twice that. Total cover "
    "blocks the attack.",
)
CONCEALMENT = BOOK.assumed(
    "concealment",
    "Concealment",
    "A hit is lost on a d20 of 17 or more against partial concealment, or 11 or more against total.",
)
HIGHER_GROUND = BOOK.book("higher-ground", "Higher ground", "A melee attack from above gets +1.")
UNSEEN = BOOK.assumed(
    "unseen", "Unseen attacker", "An attacker who is not seen gets +2, and the target loses dodge."
)
FINISHING_BLOW = BOOK.assumed(
    "finishing-blow",
    "Helpless targets",
    "Melee attacks get +4 against the helpless. As a full action, one is an automatic critical hit.",
)
SNEAK_ATTACK = BOOK.assumed(
    "sneak-attack",
    "Sneak Attack",
    "Damage against someone who cannot dodge rises by 2, and by 1 more for each further rank up to 5. "
    "Concealment and immunity to critical hits stop it.",
)
TAKEDOWN = BOOK.book(
    "takedown",
    "Takedown Attack",
    "Dropping a foe in melee earns a free melee attack on another within reach: once a round, or "
    "without limit for minions. Rank 2 allows a 5 ft step first.",
)
MINION = BOOK.book(
    "minion",
    "Minions",
    "Any failed Toughness save, or a critical hit, takes a minion out, unless the attacker goes easy. "
    "Others may take 10 to hit them, and suffer no criticals from them.",
)
MINION_EFFECTS = BOOK.assumed(
    "minion-effects", "Minions against effects", "A minion who fails any other save suffers its worst result."
)
SHIFT = BOOK.assumed(
    "shift",
    "Shifting feats",
    "Power, Accurate, All-Out and Defensive Attack each move up to 5 points between two bonuses. None may "
    "fall below 0 or more than double. Only Accurate Attack and the limit of 5 are confirmed.",
)
STANCE = BOOK.assumed(
    "stance",
    "Stances",
    "Aggressive is +2 attack and −4 Defense; defensive is −4 attack and +2 dodge. Total defense takes a "
    "standard action for +4 dodge.",
)
CHARGE = BOOK.book(
    "charge",
    "Charge",
    "A full action: run from 10 ft to twice your speed, for +2 to a melee attack and −2 Defense for a round.",
)
AID = BOOK.assumed(
    "aid",
    "Aid",
    "An attack roll against 10 gives an ally +2 on their next attack, or +2 Defense for a round.",
)
AIM = BOOK.assumed(
    "aim",
    "Aim",
    "A full action without dodge gives the next attack +5 up close or +2 further off. Improved Aim "
    "doubles it.",
)
FEINT = BOOK.assumed(
    "feint",
    "Feint",
    "Win a Bluff check and the target cannot dodge your next attack. They resist with Sense Motive or "
    "Bluff, whichever is higher. As a move action it takes −5.",
)
DEMORALIZE = BOOK.assumed(
    "demoralize",
    "Demoralize",
    "Win an Intimidate check and the target is shaken for a round. They resist with their highest of "
    "Will, Sense Motive and Intimidate, and +1 for each earlier try in the fight.",
)
GRAPPLE_BONUS = BOOK.book(
    "grapple-bonus",
    "Grapple bonus",
    "The melee attack bonus + the Strength modifier + Super-Strength + size.",
)
GRAPPLE = BOOK.assumed(
    "grapple",
    "Grappling",
    "Hit in melee and win an opposed grapple check to take hold. Each later win hurts, pins, throws, "
    "breaks a pin or escapes. "
    "A throw goes 5 ft for each point of Strength modifier. Someone pinned can only try to escape.",
)
MENTAL_GRAPPLE = BOOK.assumed(
    "mental-grapple",
    "Mental grapple",
    "Telepaths lock minds with an opposed check of Will or mental power rank. Later wins hurt, pin or "
    "escape. A pinned mind saves at −4.",
)
AREA = BOOK.book(
    "area",
    "Area effects",
    "A general area needs no attack roll, and a Reflex save lessens it. A targeted one rolls once to hit "
    "everyone in it.",
)
AREA_SAVE = BOOK.assumed(
    "area-save", "Reflex against an area", "The DC is 10 + rank, and making it halves the rank."
)
EXPLOSION = BOOK.assumed(
    "explosion",
    "Explosions",
    "An explosion loses a rank for each 10 ft from its centre, taken to be the first target.",
)
EVASION = BOOK.assumed(
    "evasion",
    "Evasion",
    "A made Reflex save avoids an area altogether. At rank 2, a failed one still halves it.",
)
AUTOFIRE = BOOK.assumed(
    "autofire",
    "Autofire",
    "The save DC rises by 1 for each 2 that the attack beats Defense by, up to 5 or half the damage "
    "bonus. A spray is a full action at −1 a square, over no more squares than the attack bonus. Covering "
    "fire gives an ally +4 dodge.",
)
