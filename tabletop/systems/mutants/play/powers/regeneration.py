"""The uses of Regeneration that take an action. The rest are in `play.regeneration`."""

from collections.abc import Iterator

from tabletop.rules import Command, Kind, Offer, Ref, Tone
from tabletop.systems.mutants.content.citations import countering
from tabletop.systems.mutants.content.power_effects import DAMAGING
from tabletop.systems.mutants.play.dying import stabilise
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.recovery import recovery_bonus
from tabletop.systems.mutants.play.regeneration import regenerate, suffers
from tabletop.systems.mutants.play.rolls import check
from tabletop.systems.mutants.play.turn import PINS, spend
from tabletop.systems.mutants.sheet.conditions import Freedom, end, freedom, is_down
from tabletop.systems.mutants.sheet.held import Held
from tabletop.systems.mutants.sheet.modifiers import difficulty
from tabletop.systems.mutants.sheet.powers import working
from tabletop.systems.mutants.sheet.regeneration import FASTEST, RESURRECTION, regenerating
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play, World

_WAITS = (
    "a week",
    "a day",
    "5 hours",
    "an hour",
    "20 minutes",
    "5 minutes",
    "a minute",
    "a round",
    "an action",
)


def _cost(world: World, ref: Ref, kind: str) -> str | None:
    """The two ranks below the fastest take a standard action, and a whole round."""
    return {1: "standard", 2: "full"}.get(FASTEST[kind] - regenerating(world, ref).get(kind, 0))


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    if working(world, ref, Effect.REGENERATION)[:1] != [held]:
        return
    if world.has(ref, "dead") and regenerating(world, ref).get(RESURRECTION):
        yield Offer("resurrect", "Return from death", Kind.POWER, detail=held.power.title, urgent=True)
    for kind in () if is_down(world, ref) else FASTEST:
        if (cost := _cost(world, ref, kind)) and suffers(world, ref, kind):
            yield Offer("regenerate", f"Regenerate: {kind}", Kind.POWER, kind, f"{cost.capitalize()} action")


def take_time(play: Play, command: Command) -> None:
    ref, kind = command.actor, command.subject
    # One action is the whole round of someone staggered or disabled.
    whole = _cost(play.world, ref, kind) == "full" and freedom(play.world, ref) is Freedom.FULL
    spend(play, ref, "full" if whole else "standard", despite=("bound", *PINS))
    regenerate(play, ref, kind)


def resurrect(play: Play, command: Command) -> None:
    ref, rule = command.actor, countering.RESURRECTION
    if wait := _WAITS[regenerating(play.world, ref).get(RESURRECTION, 1) - 1 :][:1]:
        play.ask_permission(ref, "tries to return from death.", detail=f"Each try comes after {wait[0]}.")
    if check(play, ref, recovery_bonus(play.world, ref), difficulty(10, rule), rule, main=True):
        end(play, ref, "dead", rule=rule)
        stabilise(play, ref, rule)
    else:
        play.headline("Still dead", about=ref, tone=Tone.BAD)


PROCEDURES = (
    Procedure(
        (Effect.REGENERATION,),
        ("Persistent",),
        actions={"regenerate": take_time, "resurrect": resurrect},
        offers=_offers,
    ),
    Procedure((Effect.HEALING,), ("Persistent",)),
    Procedure(DAMAGING, ("Incurable",)),
)
