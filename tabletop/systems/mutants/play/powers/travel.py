"""Ways of moving that count only on a turn that they are used, such as Swimming or a Tiring Flight."""

from collections.abc import Iterator

from tabletop.rules import Choice, Command, Kind, Moment, Offer, Ref, Refusal, Select, declare_move
from tabletop.systems.mutants.content.citations import scenery
from tabletop.systems.mutants.content.power_effects import MOST_STEPS, progression
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.powers.placing import can_use, chosen_power, pay_for
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.sheet.powers import Held, rank
from tabletop.systems.mutants.sheet.traits import SWIFT, TRAVELLING, ability_modifier, swift_feet
from tabletop.systems.mutants.sheet.vocabulary import Effect, Trait
from tabletop.systems.mutants.sheet.wear import TOLLS
from tabletop.systems.mutants.sheet.world import Play, World

_RANKS_LOST = {"soil": 0, "clay": 1, "rock": 2}
_GROUND = Select("ground", "Through", [Choice(key, key.capitalize()) for key in _RANKS_LOST], prominent=True)
_SHARES = {"running": 1, "standing": 2, "high": 4}  # Each jump is one in so many parts of a running one.
_JUMP = Select("ground", "Jump", [Choice(key, f"{key.capitalize()} jump") for key in _SHARES], prominent=True)
_OPTIONS = {Effect.BURROWING: (_GROUND,), Effect.LEAPING: (_JUMP,)}
_VERBS = {Effect.SWIMMING: "swims", Effect.BURROWING: "tunnels", Effect.LEAPING: "jumps"}


def _feet(world: World, ref: Ref, held: Held, ground: str = "") -> int:
    """In one move."""
    if held.power.effect in SWIFT:
        return swift_feet(rank(world, ref, held))
    ranks = min(MOST_STEPS, rank(world, ref, held)) - _RANKS_LOST.get(ground, 0)
    if held.power.effect is Effect.LEAPING:
        unaided = max(1, world.variants.long_jump + ability_modifier(world, ref, Trait.STRENGTH).value)
        return max(1, unaided * progression(ranks + 1) // _SHARES.get(ground, 1))
    return progression(ranks + 4) if held.power.effect is Effect.SWIMMING else 10 * progression(ranks)


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    if can_use(world, ref, held):
        options = _OPTIONS.get(held.power.effect, ())
        detail = f"{_feet(world, ref, held):,} ft"
        yield Offer("travel", held.power.title, Kind.POWER, held.key, detail, options=options)


def _swift_offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    if held.power.effect in SWIFT and not held.power.has("Affects Only Others"):
        yield from _offers(world, ref, held)


def travel(play: Play, command: Command) -> None:
    ref, held = command.actor, chosen_power(play)
    if not (feet := _feet(play.world, ref, held, command.choice("ground"))):
        raise Refusal(f"{held.power.title} has too few ranks to get through {command.choice('ground')}.")
    declare_move(play, ref)
    pay_for(play, held)
    if play.world.in_fight(ref):
        play.remember(ref, TRAVELLING, {"by": held.power.title, "feet": feet}, until=Moment.TURN_END)
    rule = scenery.JUMPING if held.power.effect is Effect.LEAPING else held.power.entry.rule
    say(play, rule, ref, f"{_VERBS.get(held.power.effect, 'moves')} up to {feet:,} ft.")


PROCEDURES = (
    Procedure(tuple(_VERBS), actions={"travel": travel}, uses=("travel",), offers=_offers),
    Procedure(modifiers=TOLLS, suits=lambda effect: effect in SWIFT, offers=_swift_offers),
)
