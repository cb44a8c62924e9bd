"""Reversible and Contagious, on the attacks that leave a condition. `play.infections` spreads them."""

from collections.abc import Iterator

from tabletop.rules import Command, Kind, Offer, Ref, Refusal
from tabletop.systems.mutants.content.library import MODIFIERS, acting_as
from tabletop.systems.mutants.play.afflictions import REVERSIBLE
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.turn import spend_on
from tabletop.systems.mutants.sheet.conditions import is_down
from tabletop.systems.mutants.sheet.held import Held
from tabletop.systems.mutants.sheet.vocabulary import Action, Effect
from tabletop.systems.mutants.sheet.world import Play, World

_LINGERING = acting_as(
    *(Effect.CONFUSE, Effect.DAZZLE, Effect.EMOTION_CONTROL, Effect.NAUSEATE, Effect.PARALYZE),
    *(Effect.SNARE, Effect.STUN, Effect.TRANSFORM),
)


def _left_by(world: World, ref: Ref, power_key: str) -> list[tuple[Ref, str]]:
    return [
        (victim, key) for victim, key, each in world.caused_by(ref) if each.data.get(REVERSIBLE) == power_key
    ]


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    if held.power.has("Reversible") and not is_down(world, ref):
        for victim in dict.fromkeys(victim for victim, _ in _left_by(world, ref, held.key)):
            label = f"{held.power.title}: lift from {world.name(victim)}"
            yield Offer("reverse", label, Kind.POWER, f"{held.key}/{victim}", "Free")


def reverse(play: Play, command: Command) -> None:
    power_key, _, victim = command.subject.partition("/")
    keys = [key for other, key in _left_by(play.world, command.actor, power_key) if other == victim]
    if not keys:
        raise Refusal("That has already worn off.")
    spend_on(play, command.actor, Action.FREE)
    for key in keys:
        play.remove_condition(victim, key, rule=MODIFIERS["Reversible"].rule)


PROCEDURES = (Procedure(_LINGERING, ("Reversible", "Contagious"), {"reverse": reverse}, offers=_offers),)
