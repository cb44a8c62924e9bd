"""Everything that a character could do just now."""

from collections.abc import Iterator

from tabletop.rules import Offer, Ref
from tabletop.systems.mutants.play import driving, vehicles, wealth
from tabletop.systems.mutants.play.arrays import sharing_offers
from tabletop.systems.mutants.play.concentration import upkeep_offers
from tabletop.systems.mutants.play.countering import counter_offers
from tabletop.systems.mutants.play.creations import is_figment
from tabletop.systems.mutants.play.offers.attacks import attack_offers
from tabletop.systems.mutants.play.offers.checks import check_offers
from tabletop.systems.mutants.play.offers.feats import feat_offers
from tabletop.systems.mutants.play.offers.hazards import hazard_offers
from tabletop.systems.mutants.play.offers.heroics import heroic_offers
from tabletop.systems.mutants.play.offers.manoeuvres import manoeuvre_offers
from tabletop.systems.mutants.play.offers.sheet_actions import sheet_offers
from tabletop.systems.mutants.play.powers.illusion import harmless, warning_offers
from tabletop.systems.mutants.play.powers.registry import power_offers
from tabletop.systems.mutants.play.powers.summoning import follower_offers
from tabletop.systems.mutants.play.powers.teleport import portal_offers
from tabletop.systems.mutants.play.reserve import with_reserves
from tabletop.systems.mutants.sheet.held_changes import RESERVE
from tabletop.systems.mutants.sheet.world import World


def offers(world: World, ref: Ref) -> Iterator[Offer]:
    found = harmless(_all(world, ref)) if is_figment(world, ref) else _all(world, ref)
    return with_reserves(world, ref, found) if world.has(ref, RESERVE) else found


def _all(world: World, ref: Ref) -> Iterator[Offer]:
    groups = (attack_offers, power_offers, manoeuvre_offers, hazard_offers, heroic_offers, check_offers)
    brought = (follower_offers, portal_offers, warning_offers)
    for group in (
        *groups,
        feat_offers,
        upkeep_offers,
        sharing_offers,
        counter_offers,
        *brought,
        sheet_offers,
        driving.offers,
        vehicles.offers,
        wealth.offers,
    ):
        yield from group(world, ref)
