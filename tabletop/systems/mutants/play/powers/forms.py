"""Alternate Form, the variable powers and Metamorph: changing from one saved set to another."""

from collections.abc import Iterator, Sequence

from tabletop.rules import Choice, Command, Kind, Offer, Ref, Select, Tone, counted
from tabletop.systems.mutants.content.citations import upkeep
from tabletop.systems.mutants.play.common import say, tell_owner
from tabletop.systems.mutants.play.powers.placing import pay_for
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.turn import set_field, switch_off
from tabletop.systems.mutants.sheet.held import NOT_LISTED, Held
from tabletop.systems.mutants.sheet.power_sets import POINTS_A_RANK, SET_HOLDERS, set_in_use, sets_of
from tabletop.systems.mutants.sheet.powers import held_power
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play, World

_OWN = Choice("", "None: back to normal")


def _beside(world: World, ref: Ref, held: Held) -> Sequence[Power]:
    return held.item.data.powers if held.item else world.sheet(ref).powers


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    if held.nullified or held.place == NOT_LISTED:
        return
    powers, title = _beside(world, ref, held), held.power.title
    sets = sets_of(powers, held.place)
    if not sets:
        if held.power.effect is not Effect.MORPH:
            yield Offer("change_form", title, Kind.POWER, held.key, "No saved sets: left to the GM")
        return
    now = set_in_use(powers, held.place) if held.working else ""
    choices = [Choice(name, name) for name in sets if name != now]
    choices += [_OWN] if now and not held.power.has("Permanent") else []
    if choices:
        pick = Select("set", "Change to", choices, prominent=True)
        yield Offer("change_form", title, Kind.POWER, held.key, f"Now: {now or 'normal'}", options=(pick,))


def change_form(play: Play, command: Command) -> None:
    ref, name = command.actor, command.choice("set")
    held = held_power(play.world, ref, command.subject)
    power, powers = held.power, _beside(play.world, ref, held)
    rule = upkeep.METAMORPH if power.effect is Effect.MORPH else upkeep.FORM
    if "set" not in command.options:
        pay_for(play, held)
        say(play, rule, ref, f"uses {power.title}. The GM says what it gives.")
        points = counted(POINTS_A_RANK * power.rank, "point")
        tell_owner(
            play, rule, ref, f'can save sets of {points}: put "{power.title}" under a power\'s "Part of".'
        )
        return
    set_field(play, ref, held, "form", name)
    if name:
        pay_for(play, held)
        members = (powers[place] for place in sets_of(powers, held.place).get(name, ()))
        say(play, rule, ref, "changes form.")
        tell_owner(play, rule, ref, f"is now {name}: {', '.join(f'{p.title} {p.rank}' for p in members)}.")
    elif power.effect is Effect.ALTERNATE_FORM:
        switch_off(play, ref, held)
    else:
        say(play, rule, ref, "changes back.")
    play.headline("Changes form" if name else "Back to normal", about=ref, tone=Tone.NEUTRAL)


PROCEDURES = (
    Procedure(SET_HOLDERS, actions={"change_form": change_form}, uses=("change_form",), offers=_offers),
    Procedure(modifiers=("Metamorph",), offers=_offers),
)
