"""The conditions that rules look for. The GM can set any of them by hand."""

from tabletop.rules import ConditionKind
from tabletop.systems.mass.content import citations as cite

PRONE = "prone"
BARELY_CONCEALED, PARTLY_CONCEALED, MOSTLY_CONCEALED = (
    "barely_concealed",
    "partly_concealed",
    "mostly_concealed",
)
FULL_COVER = "full_cover"
UNAWARE = "unaware"
BOUND = "bound"
HELPLESS = "helpless"
UNCONSCIOUS = "unconscious"
STABILISED = "stabilised"
AIMING = "aiming"
RUSHING = "rushing"
HAZED = "hazed"
REAVED = "reaved"
GLIDING = "gliding"
LIFTED = "lifted"
ANNIHILATING = "annihilating"
BRACED = "braced"
BERSERK = "berserk"
GUARDED = "guarded"

# The data of a condition that one of the game's own rules gave, and that ends with its cause.
LAPSING = {"lapses": True}

CONCEALMENT = {BARELY_CONCEALED: 1, PARTLY_CONCEALED: 2, MOSTLY_CONCEALED: 3}
COVER = (*CONCEALMENT, FULL_COVER)
FOR_A_SCENE = (
    *COVER,
    AIMING,
    RUSHING,
    HAZED,
    REAVED,
    GLIDING,
    LIFTED,
    ANNIHILATING,
    BRACED,
    BERSERK,
    GUARDED,
)

CONDITIONS = (
    ConditionKind(PRONE, "Prone", cite.PRONE),
    ConditionKind(BARELY_CONCEALED, "Barely concealed", cite.CONCEALMENT),
    ConditionKind(PARTLY_CONCEALED, "Partly concealed", cite.CONCEALMENT),
    ConditionKind(MOSTLY_CONCEALED, "Mostly concealed", cite.CONCEALMENT),
    ConditionKind(FULL_COVER, "Full cover", cite.FULL_COVER),
    ConditionKind(UNAWARE, "Unaware", cite.DEFENSE),
    ConditionKind(BOUND, "Bound", cite.DEFENSE),
    ConditionKind(HELPLESS, "Helpless", cite.HELPLESS),
    ConditionKind(UNCONSCIOUS, "Unconscious", cite.UNCONSCIOUS),
    ConditionKind(STABILISED, "Stabilised", cite.FIRST_AID),
    ConditionKind(AIMING, "Aiming", cite.AIM),
    ConditionKind(RUSHING, "Biotic charge", cite.BIOTIC_CHARGE),
    ConditionKind(HAZED, "In haze", cite.HAZE),
    ConditionKind(REAVED, "Reaved", cite.REAVE),
    ConditionKind(GLIDING, "Gliding", cite.GLIDE),
    ConditionKind(LIFTED, "Lifted", cite.LIFT),
    ConditionKind(ANNIHILATING, "Annihilation Field", cite.ANNIHILATION),
    ConditionKind(BRACED, "Bastion", cite.BASTION),
    ConditionKind(BERSERK, "Berserk", cite.BERSERKER),
    ConditionKind(GUARDED, "Guarded", cite.BODYGUARD),
)
