"""The powers and modifiers that the sheet's totals and attacks read for themselves."""

from tabletop.systems.mutants.content.library import POWERS, acting_as
from tabletop.systems.mutants.content.power_effects import DAMAGING
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.sheet.vocabulary import Effect

ATTACKS = tuple(effect for effect, entry in POWERS.items() if entry.attack)

PROCEDURES = (
    Procedure(
        ATTACKS,
        (
            *("Area", "Explosion", "Autofire", "Penetrating", "Range", "Poison", "Disease"),
            *("Saving Throw", "Sense-Dependent", "Lesser Result", "Reduced Range"),
            *("Accurate", "Improved Critical", "Mighty", "Extended Reach", "Homing", "Improved Range"),
            *("Indirect", "Ricochet", "Progression", "Split Attack", "Thrown", "Selective Attack"),
        ),
        uses=("attack",),
    ),
    Procedure(tuple(effect for effect in ATTACKS if POWERS[effect].saves), ("Alternate Save",)),
    Procedure(DAMAGING, ("Vampiric",)),
    Procedure(acting_as(Effect.SNARE), ("Backlash", "Blocks Sense", "Regenerating", "Engulf", "Transparent")),
    Procedure(
        (Effect.PROTECTION, Effect.FORCE_FIELD),
        ("Ablative", "Physical Only", "Energy Only", "One Damage Type"),
    ),
    Procedure((Effect.SUPER_STRENGTH,), ("Groundstrike", "Super-Breath", "Shockwave", "Thunderclap")),
    Procedure((Effect.ENHANCED_TRAIT, Effect.IMPERVIOUS_TOUGHNESS, Effect.ABSORPTION)),
    Procedure((Effect.IMMOVABLE,), ("Unstoppable",)),
    Procedure(modifiers=("Slower Action",)),
    Procedure((Effect.FLIGHT, Effect.SPEED, Effect.QUICKNESS)),
    Procedure(modifiers=("Alternate Power", "Impervious"), suits=lambda effect: True),
)
