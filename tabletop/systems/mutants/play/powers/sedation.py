"""Letting a sedated victim come round. `play.sleep` has the rest of Sleep and Sedation."""

from collections.abc import Iterator

from tabletop.rules import Command, Kind, Offer, Ref, Refusal
from tabletop.systems.mutants.content.library import MODIFIERS, acting_as
from tabletop.systems.mutants.content.power_effects import DAMAGING
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.sleep import SEDATED
from tabletop.systems.mutants.sheet.held import Held
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play, World


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    for victim, key, each in world.caused_by(ref) if held.power.has("Sedation") else ():
        if key == SEDATED and each.data.get("by") == held.key:
            yield Offer("let_wake", f"Stop sedating {world.name(victim)}", Kind.POWER, victim, "Free")


def let_wake(play: Play, command: Command) -> None:
    if not play.world.has(command.subject, SEDATED):
        raise Refusal("That has already worn off.")
    play.remove_condition(command.subject, SEDATED, rule=MODIFIERS["Sedation"].rule)


PROCEDURES = (
    Procedure(
        (*DAMAGING, *acting_as(Effect.STUN, Effect.FATIGUE)),
        ("Sleep", "Sedation"),
        {"let_wake": let_wake},
        offers=_offers,
    ),
)
