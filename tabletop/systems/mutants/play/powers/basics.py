"""The powers and modifiers that the sheet's totals, attacks and recovery read for themselves."""

from tabletop.systems.mutants.content.library import POWERS
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.sheet.vocabulary import Effect

ATTACKS = tuple(effect for effect, entry in POWERS.items() if entry.attack)

PROCEDURES = (
    Procedure(
        ATTACKS,
        (
            *("Area", "Explosion", "Autofire", "Penetrating", "Range", "Alternate Save"),
            *("Accurate", "Improved Critical", "Mighty"),
        ),
        uses=("attack",),
    ),
    Procedure((Effect.PROTECTION, Effect.FORCE_FIELD, Effect.ENHANCED_TRAIT)),
    Procedure((Effect.IMPERVIOUS_TOUGHNESS, Effect.SUPER_STRENGTH, Effect.IMMOVABLE)),
    Procedure((Effect.FLIGHT, Effect.SPEED, Effect.TELEPATHY)),
    Procedure((Effect.HEALING,), ("Range",), uses=("heal",)),
    Procedure(modifiers=("Alternate Power", "Impervious"), suits=lambda effect: True),
)
