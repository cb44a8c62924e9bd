"""Teleport: short and long jumps, passengers, jumping back, and portals."""

from collections.abc import Iterator

from tabletop.rules import (
    Arrival,
    Command,
    Kind,
    Moment,
    Offer,
    Option,
    Ref,
    Refusal,
    Targets,
    Toggle,
    Tone,
)
from tabletop.systems.mutants.content.citations import scenery
from tabletop.systems.mutants.content.library import acting_as
from tabletop.systems.mutants.play.common import for_a_round, say
from tabletop.systems.mutants.play.creations import Made, made_as, made_by, send_off, tie_to
from tabletop.systems.mutants.play.holds import BODY, GRIP, let_go
from tabletop.systems.mutants.play.powers.placing import (
    PLACE,
    can_use,
    chosen_power,
    dismissal,
    pay_for,
    progressed,
)
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.rolls import saving_throw
from tabletop.systems.mutants.play.sight import TRAPPED
from tabletop.systems.mutants.play.turn import spend
from tabletop.systems.mutants.sheet import made_sheets, traits
from tabletop.systems.mutants.sheet.conditions import is_down, is_helpless
from tabletop.systems.mutants.sheet.modifiers import difficulty
from tabletop.systems.mutants.sheet.powers import Held, rank, rank_terms
from tabletop.systems.mutants.sheet.senses import same_side
from tabletop.systems.mutants.sheet.size import weight
from tabletop.systems.mutants.sheet.vocabulary import Action, Effect, Size, Trait
from tabletop.systems.mutants.sheet.world import Play, World

_WAY_BACK = "way back"  # A memo: where this turn's jump began, or nothing with no map.
_FIRST_LONG_RANK, _HUNDRED_POUNDS = 3, 7  # The second is a step of the game's scale.
_MILES = (1, 5, 20, 200, 2_000, 20_000, 200_000)  # From rank 4.
_MILE = 5280
_LONG = Toggle("long", "Long jump", hint="A full action. Pick no place to leave the map.", prominent=True)


def _short_range(world: World, ref: Ref, held: Held) -> int:
    return 0 if held.power.has("Long-Range") else 100 * rank(world, ref, held)


def _long_range(world: World, ref: Ref, held: Held) -> int:
    ranks = rank(world, ref, held)
    if ranks < _FIRST_LONG_RANK or held.power.has("Short-Range"):
        return 0
    return 1000 if ranks == _FIRST_LONG_RANK else _MILE * _MILES[min(ranks - 4, len(_MILES) - 1)]


def _length(feet: int) -> str:
    return f"{feet:,} ft" if feet % _MILE else f"{feet // _MILE:,} mi"


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    power, short, long = held.power, _short_range(world, ref, held), _long_range(world, ref, held)
    yield from dismissal(world, ref, held.key, f"{power.title}'s portal", singly=False)
    if not can_use(world, ref, held) or not (short or long):
        return
    options: tuple[Option, ...] = (PLACE, _LONG) if short and long else (PLACE,)
    detail = ", or ".join(_length(feet) for feet in (short, long) if feet)
    yield Offer("teleport", power.title, Kind.POWER, subject=held.key, detail=detail, options=options)
    if power.has("Progression"):
        yield Offer(
            "teleport_with",
            f"{power.title} with others",
            Kind.POWER,
            subject=held.key,
            detail=f"{progressed(held, _HUNDRED_POUNDS):,} lb",
            targets=Targets.MANY,
            options=options,
            helpful=True,
        )
    if power.has("Portal"):
        label = f"{power.title}: open a portal"
        yield Offer("open_portal", label, Kind.POWER, subject=held.key, detail=detail, options=options)
    if power.has("Turnabout") and world.recall(ref, _WAY_BACK) is not None:
        yield Offer("teleport_back", "Jump back", Kind.POWER, subject=held.key, detail="Free", urgent=True)


def _plan(play: Play, held: Held) -> tuple[Ref, float, bool]:
    """The place, how far it is, and whether that takes a long jump."""
    world, command, ref = play.world, play.command, play.command.actor
    place, short, long = (
        command.choice("place"),
        _short_range(world, ref, held),
        _long_range(world, ref, held),
    )
    feet = (play.distance(ref, place) if place else None) or 0
    is_long = bool(long) and (command.flag("long") or not short or feet > short)
    if not place and not is_long and play.place_of(ref):
        raise Refusal("Pick a place on the map first.")
    if feet > (limit := long if is_long else short):
        detail = f"That is {feet:,.0f} ft away, and the limit is {limit:,} ft."
        play.ask_permission(ref, "teleports further than the power goes.", detail=detail)
    if place and play.walled(ref, place) and not held.power.has("Accurate Teleport"):
        detail = "Without the Accurate extra, they must see the place or know it well."
        play.ask_permission(ref, "teleports to the far side of a wall.", detail=detail)
    pay_for(play, held, Action.FULL if is_long else None, despite=("pinned",))
    return place, feet, is_long


def _move(play: Play, ref: Ref, to: Ref) -> None:
    if play.world.has(ref, BODY.locked, BODY.pinned, TRAPPED):
        let_go(play, ref, BODY)
        for key in (GRIP, TRAPPED):
            play.remove_condition(ref, key, rule=scenery.TELEPORT_DETAILS, quiet=True)
        say(play, scenery.TELEPORT_DETAILS, ref, "slips free.")
    if to:
        play.teleport(ref, to)


def _check_load(play: Play, held: Held, passengers: list[Ref]) -> None:
    world, ref = play.world, play.command.actor
    if any((play.distance(ref, other) or 0) > traits.reach(world, ref) for other in passengers):
        play.ask_permission(ref, "takes along someone who is out of reach.")
    load, limit = sum(weight(world, other) for other in passengers), progressed(held, _HUNDRED_POUNDS)
    if load > limit:
        detail = f"They weigh about {load:,} lb, and the limit is {limit:,} lb."
        play.ask_permission(ref, "teleports with too heavy a load.", detail=detail)


def _comes_along(play: Play, held: Held, other: Ref) -> bool:
    world, ref = play.world, play.command.actor
    if same_side(world, ref, other) or is_helpless(world, other) or world.sheet(other).role == "object":
        return True
    dc = difficulty(10, scenery.TELEPORT, ref, *rank_terms(world, ref, held))
    reflex = traits.save(world, other, Trait.REFLEX).against(ref)
    if saving_throw(play, other, reflex, dc, scenery.TELEPORT, rival=ref):
        return True
    play.headline("Stays behind", about=other)
    return False


def teleport(play: Play, command: Command) -> None:
    ref, held = command.actor, chosen_power(play)
    passengers = [other for other in command.targets if other != ref]
    _check_load(play, held, passengers)
    place, feet, is_long = _plan(play, held)
    if held.power.has("Turnabout") and not is_long and 2 * feet <= _short_range(play.world, ref, held):
        play.remember(ref, _WAY_BACK, play.place_of(ref) or "", until=Moment.TURN_END)
    else:
        play.forget(ref, _WAY_BACK)
    say(play, scenery.TELEPORT, ref, "teleports far away." if is_long and not place else "teleports.")
    for traveller in (ref, *(other for other in passengers if _comes_along(play, held, other))):
        _move(play, traveller, place)
        play.headline("Teleported", about=traveller, tone=Tone.GOOD if traveller == ref else Tone.NEUTRAL)
        if is_long and not held.power.has("Easy"):
            for_a_round(play, traveller, "disoriented", scenery.TELEPORT, by=ref)
    if is_long and not place and play.place_of(ref):
        play.note(scenery.TELEPORT, "The jump leaves the map: take the token off, or move it.", about=ref)


def teleport_back(play: Play, command: Command) -> None:
    ref = command.actor
    _move(play, ref, play.world.recall(ref, _WAY_BACK, ""))
    play.forget(ref, _WAY_BACK)
    say(play, scenery.TELEPORT_DETAILS, ref, "jumps back.")


def open_portal(play: Play, command: Command) -> None:
    ref, held = command.actor, chosen_power(play)
    place, _, _ = _plan(play, held)
    send_off(play, made_by(play.world, ref, held.key))
    gate = Arrival("Portal", made_sheets.figment(Size.MEDIUM, alive=False), fights=False, sees=False)
    for at in (ref, place) if place else (ref,):
        play.bring_in(gate._replace(at=at, data=tie_to(play, held, Made.PORTAL)), by=ref)
    say(play, scenery.TELEPORT_DETAILS, ref, "opens a portal.")


def portal_offers(world: World, ref: Ref) -> Iterator[Offer]:
    for gate in made_as(world, Made.PORTAL):
        if not is_down(world, ref) and world.sheet(ref).role != "object":
            yield Offer("use_portal", f"Step into {world.name(gate)}", Kind.MANOEUVRE, gate, "Move action")


def use_portal(play: Play, command: Command) -> None:
    world, ref, gate = play.world, command.actor, command.subject
    if (link := made_as(world, Made.PORTAL).get(gate)) is None:
        raise Refusal("That portal has closed.")
    if (play.distance(ref, gate) or 0) > traits.reach(world, ref) or not traits.speed(world, ref):
        play.ask_permission(ref, "cannot reach the portal.")
    spend(play, ref, "move")
    _move(play, ref, next((end for end in made_by(world, link.maker, link.data["by"]) if end != gate), ""))
    say(play, scenery.TELEPORT_DETAILS, ref, "steps through the portal.")


PROCEDURES = (
    Procedure(
        acting_as(Effect.TELEPORT),
        ("Accurate Teleport", "Portal", "Short-Range", "Long-Range", "Easy", "Turnabout", "Progression"),
        {
            "teleport": teleport,
            "teleport_with": teleport,
            "teleport_back": teleport_back,
            "open_portal": open_portal,
            "use_portal": use_portal,
        },
        uses=("teleport", "teleport_with", "open_portal"),
        offers=_offers,
    ),
)
