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
    choices = [(world, usual)]
    for command in _gear_commands(world, ref):
        with suppress(Refusal):
            after = drive(world, command, Unattended(Tape(), random.Random(0))).world
            # A grenade is gone after one throw.
            new = [o for o in attacks(after, ref) if (o.id, o.label) not in known and not o.area]
            choices += [(after, Tactic(offer, command)) for offer in new[:1]]
    if len(choices) == 1:
        return usual
    return max(choices, key=lambda choice: _worth(ref, *choice))[1]


def _gear_commands(world: World, ref: Ref) -> Iterator[Command]:
    """A game may have an offer for each weapon, or one offer whose first option picks the weapon."""
    for offer in world.ruleset.offers(world, ref):
        if offer.kind is Kind.GEAR and offer.targets is Targets.NONE:
            if offer.options and isinstance(pick := offer.options[0], Select):
                yield from (offer.command(ref, raw={pick.key: choice.value}) for choice in pick.choices)
            else:
                yield offer.command(ref)


def _worth(ref: Ref, world: World, plan: Tactic) -> tuple[float, ...]:
    """The mean damage where a game counts it, and then how bad the mean outcome is."""
    foe = next(other for other, actor in world.actors.items() if actor.hero != world.actors[ref].hero)
    share = SHARE_AFTER_DRAWING if plan.draw else 1
    if plan.attack:
        with suppress(Refusal):
            odds = exact_odds(world, plan.attack.command(ref, [foe]))
            ranked = enumerate(odds.outcomes.get(each.key, 0) for each in world.ruleset.outcomes)
            return share * float(odds.means.get("damage", 0)), share * sum(n * float(p) for n, p in ranked)
    return ()
