"""Getting ready to Deflect. What it does to an attack is in `play.deflection`."""

from collections.abc import Iterator

from tabletop.rules import Command, Kind, Offer, Ref, Refusal, Targets, Tone, Until
from tabletop.systems.mutants.content.citations import countering
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.deflection import ALWAYS_READY, DEFLECTING
from tabletop.systems.mutants.play.powers.placing import pay_for
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.sheet.held import Held
from tabletop.systems.mutants.sheet.powers import held_power, rank
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play, World


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    power = held.power
    redirects = power.has("Reflection") and power.has("Redirection")
    if held.usable and (power.takes not in ALWAYS_READY or redirects or not held.working):
        detail = f"{rank(world, ref, held):+} against attacks" + (", sent on at your target" * redirects)
        yield Offer(
            "deflect", power.title, Kind.POWER, held.key, detail, Targets.ANY if redirects else Targets.NONE
        )


def deflect(play: Play, command: Command) -> None:
    ref, rule = command.actor, countering.DEFLECT
    if len(command.targets) > 1 or ref in command.targets:
        raise Refusal("Pick one other character to send attacks at, or nobody.")
    held = held_power(play.world, ref, command.subject)
    pay_for(play, held)
    source, data = next(iter(command.targets), None), {"power": held.key}
    play.add_condition(ref, DEFLECTING, rule=rule, until=Until(ref=ref), source=source, data=data, quiet=True)
    say(play, rule, ref, "stands ready to deflect.")
    play.headline("Ready to deflect", about=ref, tone=Tone.GOOD)


PROCEDURES = (
    Procedure(
        (Effect.DEFLECT,),
        ("Automatic", "Reflection", "Redirection"),
        actions={"deflect": deflect},
        uses=("deflect",),
        offers=_offers,
    ),
)
