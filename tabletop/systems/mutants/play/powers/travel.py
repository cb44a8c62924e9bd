"""Swimming and Burrowing, whose speed counts only on a turn that they are used."""

from collections.abc import Iterator

from tabletop.rules import Choice, Command, Kind, Moment, Offer, Ref, Refusal, Select, declare_move
from tabletop.systems.mutants.content.power_effects import MOST_STEPS, progression
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.powers.placing import can_use, chosen_power, pay_for
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.sheet.powers import Held, rank
from tabletop.systems.mutants.sheet.traits import TRAVELLING
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play, World

_RANKS_LOST = {"soil": 0, "clay": 1, "rock": 2}
_GROUND = Select("ground", "Through", [Choice(key, key.capitalize()) for key in _RANKS_LOST], prominent=True)


def _feet(world: World, ref: Ref, held: Held, ground: str = "") -> int:
    """In one move."""
    ranks = min(MOST_STEPS, rank(world, ref, held)) - _RANKS_LOST.get(ground, 0)
    return progression(ranks + 4) if held.power.effect is Effect.SWIMMING else 10 * progression(ranks)


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    if can_use(world, ref, held):
        options = (_GROUND,) if held.power.effect is Effect.BURROWING else ()
        detail = f"{_feet(world, ref, held):,} ft"
        yield Offer("travel", held.power.title, Kind.POWER, held.key, detail, options=options)


def travel(play: Play, command: Command) -> None:
    ref, held = command.actor, chosen_power(play)
    if not (feet := _feet(play.world, ref, held, command.choice("ground"))):
        raise Refusal(f"{held.power.title} has too few ranks to get through {command.choice('ground')}.")
    declare_move(play, ref)
    pay_for(play, held)
    if play.world.in_fight(ref):
        play.remember(ref, TRAVELLING, {"by": held.power.title, "feet": feet}, until=Moment.TURN_END)
    verb = "swims" if held.power.effect is Effect.SWIMMING else "tunnels"
    say(play, held.power.entry.rule, ref, f"{verb} up to {feet:,} ft.")


PROCEDURES = (
    Procedure(
        (Effect.SWIMMING, Effect.BURROWING), actions={"travel": travel}, uses=("travel",), offers=_offers
    ),
)
