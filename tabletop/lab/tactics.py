"""What each combatant of a forecast means to do, decided before the first fight."""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tabletop.rules import Command, Kind, Offer, Ref, Refusal, Select, Targets, World
from tabletop.rules.odds import exact_odds
from tabletop.rules.runner import drive
from tabletop.rules.tape import Tape, Unattended

SHARE_AFTER_DRAWING = 2 / 3  # Drawing may cost a turn, of a fight that may last three.


class Tactic(NamedTuple):
    """The attack to try first, and the action that readies it, if it needs one."""

    attack: Offer | None
    draw: Command | None = None


def attacks(world: World, ref: Ref) -> list[Offer]:
    return [offer for offer in world.ruleset.offers(world, ref) if offer.kind is Kind.ATTACK]


def tactic(world: World, ref: Ref) -> Tactic:
    """Their first attack, unless drawing a weapon gives one with far better odds against the first foe."""
    world = replace(world, fight=None)
    at_hand = attacks(world, ref)
    usual = Tactic(next(iter(at_hand), None))
    known = {(offer.id, offer.label) for offer in at_hand}
    drawn: list[tuple[Tactic, tuple[float, ...]]] = []
    for command, urgent in _gear_commands(world, ref):
        with suppress(Refusal):
            after = drive(world, command, Unattended(Tape(), random.Random(0))).world
            # A grenade is gone after one throw.
            new = [o for o in attacks(after, ref) if (o.id, o.label) not in known and not o.area]
            share = 1 if urgent else SHARE_AFTER_DRAWING
            drawn += [(Tactic(offer, command), _worth(after, ref, offer, share)) for offer in new[:1]]
    if not drawn:
        return usual
    return max((usual, _worth(world, ref, usual.attack)), *drawn, key=lambda choice: choice[1])[0]


def _gear_commands(world: World, ref: Ref) -> Iterator[tuple[Command, bool]]:
    """Each with whether it is urgent. A game has an offer for each weapon, or one whose option picks it."""
    for offer in world.ruleset.offers(world, ref):
        if offer.kind is Kind.GEAR and offer.targets is Targets.NONE:
            pick = next(iter(offer.options), None)
            picks = [{pick.key: one.value} for one in pick.choices] if isinstance(pick, Select) else [{}]
            yield from ((offer.command(ref, raw=raw), offer.urgent) for raw in picks)


def _worth(world: World, ref: Ref, attack: Offer | None, share: float = 1) -> tuple[float, ...]:
    """The mean damage where a game counts it, and then how bad the mean outcome is."""
    foe = next(other for other, actor in world.actors.items() if actor.hero != world.actors[ref].hero)
    if attack:
        with suppress(Refusal):
            odds = exact_odds(world, attack.command(ref, [foe]))
            ranked = enumerate(odds.outcomes.get(each.key, 0) for each in world.ruleset.outcomes)
            return share * float(odds.means.get("damage", 0)), share * sum(n * float(p) for n, p in ranked)
    return ()
