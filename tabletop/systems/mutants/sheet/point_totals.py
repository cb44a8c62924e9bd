"""The power points and equipment points that a character has and has spent."""

from math import ceil

from tabletop.rules import Modifier, Ref, Total
from tabletop.systems.mutants.content.citations import character
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.gear.schema import Supply
from tabletop.systems.mutants.sheet.modifiers import nonzero
from tabletop.systems.mutants.sheet.power_costs import device_cost, paid_for, power_cost
from tabletop.systems.mutants.sheet.powers import feat_ranks
from tabletop.systems.mutants.sheet.schema import Sheet
from tabletop.systems.mutants.sheet.vocabulary import ABILITIES
from tabletop.systems.mutants.sheet.world import World

__all__ = ["budget", "equipment_budget", "equipment_held", "points", "power_cost"]


def budget(sheet: Sheet) -> int:
    return 15 * sheet.power_level + sheet.earned_points


def points(world: World, ref: Ref) -> Total:
    sheet = world.sheet(ref)
    scores = [getattr(sheet.abilities, ability) or 0 for ability in ABILITIES]
    devices = sum(device_cost(item.data) for item in world.items(ref) if item.data.is_device)
    terms = (
        Modifier(sum(score - 10 for score in scores), character.POINTS, "Abilities"),
        Modifier(2 * (sheet.attack + sheet.defense), character.POINTS, "Combat"),
        Modifier(sheet.fortitude + sheet.reflex + sheet.will, character.POINTS, "Saves"),
        Modifier(ceil(sum(skill.ranks for skill in sheet.skills) / 4), character.POINTS, "Skills"),
        Modifier(sum(feat.ranks for feat in sheet.feats), character.POINTS, "Feats"),
        Modifier(sum(paid_for(sheet.powers)), character.POWER_COST, "Powers"),
    )
    rest = nonzero(
        Modifier(devices, character.DEVICE, "Devices"),
        Modifier(-sum(drawback.points for drawback in sheet.drawbacks), character.POINTS, "Drawbacks"),
    )
    return Total("Power points", terms + rest, ref)


def equipment_budget(world: World, ref: Ref) -> int:
    return 5 * feat_ranks(world, ref, FeatName.EQUIPMENT)


def equipment_held(world: World, ref: Ref, *supplies: Supply) -> int:
    """Points of equipment held by these means. A stack of one thing is paid for once."""
    gear = (item.data for item in world.items(ref))
    return sum(data.cost for data in gear if not data.is_device and data.supply in supplies)
