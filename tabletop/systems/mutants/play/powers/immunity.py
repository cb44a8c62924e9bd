"""Immunity and Insubstantial. What they stop is in `play.immunity`, which every blow passes."""

from collections.abc import Iterator

from tabletop.rules import Choice, Command, Kind, Offer, Ref, Select, Tone
from tabletop.systems.mutants.content.citations import countering
from tabletop.systems.mutants.content.library import POWERS
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.holds import BODY, let_go
from tabletop.systems.mutants.play.immunity import INCORPOREAL, substance
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.powers.resizing import use_at
from tabletop.systems.mutants.play.turn import switch_off, switch_to
from tabletop.systems.mutants.sheet.held import Held
from tabletop.systems.mutants.sheet.powers import held_power, rank
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play, World

_FORMS = ("Solid", "Fluid", "Gas", "Energy", "Incorporeal")


def _can_slip_snare(world: World, ref: Ref) -> bool:
    snare = world.conditions(ref).get("snare")
    return snare is not None and not snare.data.get("affects_insubstantial")


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    if held.nullified or held.power.has("Affects Only Others"):
        return
    if BODY.locked in world.conditions(ref) or _can_slip_snare(world, ref):
        yield Offer("slip_through", "Slip free", Kind.POWER, held.key, held.power.title, urgent=True)
    if not held.power.has("Permanent"):
        label = "Turn solid" if held.working else "Turn insubstantial"
        options = () if held.working else _form_option(world, ref, held)
        yield Offer("change_substance", label, Kind.POWER, held.key, held.power.title, options=options)
        if held.working and (options := _form_option(world, ref, held)):
            detail = f"Now {_FORMS[substance(world, ref)].lower()}"
            yield Offer("pick_substance", "Change substance", Kind.POWER, held.key, detail, options=options)


def _form_option(world: World, ref: Ref, held: Held) -> tuple[Select, ...]:
    most = min(INCORPOREAL, rank(world, ref, held))
    if most < 2 or held.power.has("Full Power"):
        return ()
    forms = [Choice(str(ranks), f"{_FORMS[ranks]} (rank {ranks})") for ranks in range(1, most + 1)]
    return (Select("ranks", "Form", forms, str(most), prominent=True),)


def pick_substance(play: Play, command: Command) -> None:
    ref = command.actor
    held = held_power(play.world, ref, command.subject)
    use_at(play, held, int(command.choice("ranks") or rank(play.world, ref, held)))
    play.headline(_FORMS[substance(play.world, ref)], about=ref)


def change_substance(play: Play, command: Command) -> None:
    held = held_power(play.world, command.actor, command.subject)
    if held.working:
        switch_off(play, command.actor, held)
    else:
        pick_substance(play, command)


def slip_through(play: Play, command: Command) -> None:
    ref = command.actor
    switch_to(play, ref, held_power(play.world, ref, command.subject))
    say(play, countering.INSUBSTANTIAL, ref, "slips out of the hold.")
    let_go(play, ref, BODY)
    if _can_slip_snare(play.world, ref):
        play.remove_condition(ref, "snare", rule=countering.INSUBSTANTIAL, quiet=True)
    play.headline("Slips free", about=ref, tone=Tone.GOOD)


PROCEDURES = (
    Procedure((Effect.IMMUNITY,), ("Half Effect",)),
    Procedure(
        (Effect.INSUBSTANTIAL,),
        ("Full Power",),
        {
            "change_substance": change_substance,
            "pick_substance": pick_substance,
            "slip_through": slip_through,
        },
        offers=_offers,
    ),
    Procedure(
        modifiers=("Affects Insubstantial", "Affects Corporeal"), suits=lambda effect: POWERS[effect].attack
    ),
)
