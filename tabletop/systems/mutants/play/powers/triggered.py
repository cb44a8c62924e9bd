"""Triggered: paying for a use now, and letting it off later."""

from collections.abc import Iterator

from tabletop.rules import Command, Kind, Offer, Ref, Text
from tabletop.systems.mutants.content.library import MODIFIERS, POWERS
from tabletop.systems.mutants.play.common import tell_owner
from tabletop.systems.mutants.play.powers.placing import can_use, chosen_power, pay_for
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.powers.use import is_used
from tabletop.systems.mutants.play.reserve import hold_in_reserve, reserve_key
from tabletop.systems.mutants.sheet.held import Held
from tabletop.systems.mutants.sheet.power_sets import SET_HOLDERS
from tabletop.systems.mutants.sheet.vocabulary import Duration, Effect
from tabletop.systems.mutants.sheet.world import Play, World

_WHEN = Text(
    "when", "Goes off when", "triggered", "You say when that has happened.", prominent=True, length=40
)


def _suits(effect: Effect) -> bool:
    """A power that stays on its user would work from the moment that it was set."""
    entry = POWERS[effect]
    on_self = entry.range == "personal" and entry.duration is not Duration.INSTANT
    return is_used(effect) and not on_self and effect not in SET_HOLDERS


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    power = held.power
    if (
        _suits(power.effect)
        and can_use(world, ref, held)
        and reserve_key(held.key) not in world.conditions(ref)
    ):
        label = f"{power.title}: set a trigger"
        yield Offer("set_trigger", label, Kind.POWER, held.key, power.takes.phrase, options=(_WHEN,))


def set_trigger(play: Play, command: Command) -> None:
    ref, held = command.actor, chosen_power(play)
    play.set_unseen(not play.world.actors[ref].hero)
    pay_for(play, held)
    power = held.power
    hold_in_reserve(play, ref, held.key, power, command.choice("when"))
    tell_owner(play, MODIFIERS["Triggered"].rule, ref, f"can let off {power.title} once, for no action.")
    play.headline("Trigger set", about=ref)


PROCEDURES = (
    Procedure(modifiers=("Triggered",), suits=_suits, actions={"set_trigger": set_trigger}, offers=_offers),
)
