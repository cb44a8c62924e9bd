"""The actions that a character is offered just now."""

from collections.abc import Iterator

from tabletop.rules import Offer, Ref
from tabletop.systems.mass.gear import firearms
from tabletop.systems.mass.play import (
    checks,
    extended_actions,
    manoeuvres,
    moments,
    power_effects,
    powers,
    recovery,
    stances,
    weapon_offers,
    willpower,
)
from tabletop.systems.mass.sheet import advancement, traits
from tabletop.systems.mass.sheet.world import World

_WHILE_AWAKE = (
    weapon_offers.offers,
    powers.offers,
    power_effects.offers,
    stances.offers,
    willpower.offers,
    manoeuvres.offers,
    recovery.aid_offers,
    firearms.offers,
    checks.offers,
    extended_actions.offers,
)
_ALWAYS = (
    stances.berserk_offers,
    willpower.failure_offers,
    recovery.offers,
    moments.offers,
    advancement.offers,
)


def offers(world: World, ref: Ref) -> Iterator[Offer]:
    for source in _ALWAYS if traits.is_down(world, ref) else (*_WHILE_AWAKE, *_ALWAYS):
        yield from source(world, ref)
