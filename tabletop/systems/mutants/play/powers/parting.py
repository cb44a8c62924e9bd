"""Astral Form, Gestalt and Anatomic Separation: leaving the body, and coming apart."""

from collections.abc import Iterator

from tabletop.rules import MOST_ARRIVALS, Arrival, Comes, Command, Kind, Offer, Ref, Refusal, Text
from tabletop.systems.mutants.content.citations import library
from tabletop.systems.mutants.content.power_effects import figure
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.creations import Made, made_by, tie_to
from tabletop.systems.mutants.play.powers.placing import (
    PLACE,
    can_use,
    chosen_power,
    dismissal,
    pay_for,
    progressed,
)
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.powers.remote import check_extended_range
from tabletop.systems.mutants.sheet import made_sheets
from tabletop.systems.mutants.sheet.held import Held
from tabletop.systems.mutants.sheet.point_totals import points
from tabletop.systems.mutants.sheet.powers import rank
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play, World


def _spirit_offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    title = held.power.title
    if made_by(world, ref, held.key):
        yield Offer("dismiss", f"{title}: return", Kind.POWER, held.key, "Free", urgent=True)
    elif can_use(world, ref, held):
        detail = figure(Effect.ASTRAL_FORM, rank(world, ref, held)).capitalize()
        yield Offer("leave_body", title, Kind.POWER, held.key, detail, options=(PLACE,))


def leave_body(play: Play, command: Command) -> None:
    ref, held, place = command.actor, chosen_power(play), command.choice("place")
    play.set_unseen(not play.world.actors[ref].hero)
    check_extended_range(play, held, place)
    pay_for(play, held)
    sheet, data = made_sheets.spirit(play.world.sheet(ref)), tie_to(play, held, Made.SPIRIT)
    play.bring_in(Arrival("Astral form", sheet, at=place, data=data), by=ref)
    say(play, held.power.entry.rule, ref, "leaves their body, which lies comatose.")


def _points_each(world: World, ref: Ref, held: Held) -> int:
    return max(0, min(15 * rank(world, ref, held), points(world, ref).value // 2))


def _gestalt_offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    title = held.power.title
    if made_by(world, ref, held.key):
        yield Offer("dismiss", f"{title}: join up", Kind.POWER, held.key, "Free", urgent=True)
    elif can_use(world, ref, held):
        yield Offer(
            "divide", title, Kind.POWER, held.key, f"Parts of {_points_each(world, ref, held)} points"
        )


def divide(play: Play, command: Command) -> None:
    world, ref, held = play.world, command.actor, chosen_power(play)
    budget, level = _points_each(world, ref, held), world.sheet(ref).power_level
    names = [name.strip()[:60] for name in held.power.detail.split(",") if name.strip()] or ["Part"]
    pay_for(play, held)
    data = tie_to(play, held, Made.PART, role="standard", points=budget, level=level)
    sheet = made_sheets.plain_helper(budget, level)
    for n in range(min(MOST_ARRIVALS, progressed(held, 2))):
        play.bring_in(Arrival(names[n % len(names)], sheet, comes=Comes.COPY, data=data), by=ref)
    say(play, library.GESTALT, ref, "comes apart.")


def _limb_offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    left = rank(world, ref, held) - len(made_by(world, ref, held.key))
    if left > 0 and can_use(world, ref, held):
        name = Text("part", "Which part", prominent=True)
        yield Offer("detach", held.power.title, Kind.POWER, held.key, f"{left} more", options=(name,))
    yield from dismissal(world, ref, held.key, held.power.title)


def detach(play: Play, command: Command) -> None:
    ref, held = command.actor, chosen_power(play)
    if len(made_by(play.world, ref, held.key)) >= rank(play.world, ref, held):
        raise Refusal(f"{held.power.title} has no more parts to separate.")
    pay_for(play, held)
    name, sheet = command.choice("part").strip()[:60] or "Hand", made_sheets.limb(play.world.sheet(ref))
    play.bring_in(Arrival(name, sheet, data=tie_to(play, held, Made.LIMB)), by=ref)
    say(play, library.DETACHED, ref, "separates a part of their body.")


PROCEDURES = (
    Procedure((Effect.ANATOMIC_SEPARATION,), (), {"detach": detach}, ("detach",), offers=_limb_offers),
    Procedure((Effect.ASTRAL_FORM,), (), {"leave_body": leave_body}, ("leave_body",), offers=_spirit_offers),
    Procedure((Effect.GESTALT,), ("Progression",), {"divide": divide}, ("divide",), offers=_gestalt_offers),
)
