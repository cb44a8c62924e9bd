"""Durations. Their rules are in `play.upkeep` and `play.concentration`, which every power shares."""

from tabletop.systems.mutants.play import concentration
from tabletop.systems.mutants.play.powers.procedure import Procedure

PROCEDURES = (
    Procedure(
        modifiers=("Permanent", "Duration"),
        actions={"concentrate": concentration.keep_concentrating, "stop_power": concentration.stop_power},
    ),
)
