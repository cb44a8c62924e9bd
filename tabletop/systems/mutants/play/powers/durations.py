"""Durations. Their rules are in `play.upkeep` and `play.concentration`, which every power shares."""

from tabletop.systems.mutants.content.library import POWERS, acting_as
from tabletop.systems.mutants.play import concentration
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.powers.registry import is_automated
from tabletop.systems.mutants.sheet.vocabulary import Duration, Effect

_LINGERING = acting_as(
    Effect.DAZZLE, Effect.NAUSEATE, Effect.PARALYZE, Effect.SNARE, Effect.STUN, Effect.NULLIFY
)


def _can_last(effect: Effect) -> bool:
    """What a longer duration does to damage and other instant effects is left to the GM."""
    return effect in _LINGERING or (is_automated(effect) and POWERS[effect].duration is not Duration.INSTANT)


PROCEDURES = (
    Procedure(
        modifiers=("Permanent", "Duration"),
        suits=_can_last,
        actions={"concentrate": concentration.keep_concentrating, "stop_power": concentration.stop_power},
    ),
)
