"""A character's vehicles, headquarters and Wealth."""

from dataclasses import replace
from typing import Any

from tabletop.rules import Ref
from tabletop.systems.mutants.gear.features import TRICKS
from tabletop.systems.mutants.gear.pricing import price_sum
from tabletop.systems.mutants.gear.schema import GearKind, Supply
from tabletop.systems.mutants.gear.summary import figures
from tabletop.systems.mutants.play.vehicles import on_the_table
from tabletop.systems.mutants.play.wealth import wealth
from tabletop.systems.mutants.sheet.point_totals import equipment_budget, equipment_held
from tabletop.systems.mutants.sheet.world import Item, World


def holdings(world: World, ref: Ref) -> dict[str, Any] | None:
    owned = [item for item in world.items(ref) if item.data.kind in (GearKind.VEHICLE, GearKind.HEADQUARTERS)]
    if not (owned or world.variants.wealth or world.variants.tech_levels):
        return None
    return {
        "owned": [_row(world, ref, item) for item in owned],
        "used": equipment_held(world, ref, Supply.PERSONAL, Supply.MISSION),
        "budget": equipment_budget(world, ref),
        "wealth": wealth(world, ref).total if world.variants.wealth else None,
        "tech_level": world.variants.tech_level if world.variants.tech_levels else None,
    }


def _row(world: World, ref: Ref, item: Item) -> dict[str, Any]:
    gear, out = item.data, item.ref in on_the_table(world, ref)
    unplayed = [feature.label for feature in (*gear.fittings, *gear.rooms) if feature not in TRICKS]
    if gear.kind is GearKind.HEADQUARTERS:
        unplayed += [f"{power.title} {power.rank}" for power in gear.powers]
    return {
        "name": item.name,
        "figures": ", ".join(figures(gear)),
        "price": None
        if gear.is_device
        else replace(price_sum(gear), label=f"Price of {item.name}", about=ref),
        "bought": gear.bought,
        "unplayed": unplayed,
        "offer": f"{'put_away' if out else 'bring_vehicle'}:{item.ref}",
        "verb": "Put away" if out else "Bring in",
    }
