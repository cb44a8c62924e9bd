"""The mission loadout: its budget, what is held, and what the patron has in stock."""

from typing import Any

from tabletop.rules import Ref
from tabletop.systems.mutants.gear.pricing import price
from tabletop.systems.mutants.gear.proficiency import would_be_unfamiliar
from tabletop.systems.mutants.gear.schema import GearKind
from tabletop.systems.mutants.gear.summary import describe_item
from tabletop.systems.mutants.play import missions
from tabletop.systems.mutants.play.checks import effort_terms
from tabletop.systems.mutants.sheet.point_totals import equipment_budget
from tabletop.systems.mutants.sheet.world import Item, World

_SHELVES = {
    GearKind.WEAPON: "Weapons",
    GearKind.ARMOUR: "Armour",
    GearKind.SHIELD: "Shields",
    GearKind.TOOL: "Tools",
    GearKind.VEHICLE: "Vehicles",
    GearKind.HEADQUARTERS: "Headquarters",
    GearKind.OTHER: "Other gear",
}


def loadout(world: World, ref: Ref) -> dict[str, Any] | None:
    variants = world.variants
    if not missions.has_patron(world):
        return None
    left, budget = missions.points_left(world, ref), equipment_budget(world, ref)
    ways = missions.ways_to_ask(world, ref) if variants.requisition_by != "off" else []
    influence = [missions.influence(world, ref, way).total for way in ways]
    drawable = {item.ref for item in missions.drawable(world)}
    restricted = {item.ref for item in missions.requisitionable(world)}
    returnable = {item.ref for item in missions.returnable(world, ref)}

    def in_stock(item: Item) -> dict[str, Any]:
        return {
            "item": item,
            "text": describe_item(item),
            "unfamiliar": would_be_unfamiliar(world, ref, item),
            "drawable": item.ref in drawable,
            "affordable": price(item.data) <= left,
            "request": _request(world, ref, item, ways[0]) if item.ref in restricted else None,
        }

    stock = [item for item in world.catalogue() if item.ref in drawable or item.ref in restricted]
    shelves = {title: [in_stock(i) for i in stock if i.data.kind is kind] for kind, title in _SHELVES.items()}
    return {
        "reassigning": variants.reassigning,
        "budget": budget,
        "used": budget - left,
        "left": max(0, left),
        "under_way": missions.under_way(world, ref),
        "influence": influence,
        "choose_way": len(ways) > 1,
        "held": [
            {"item": item, "supply": item.data.supply.label, "returnable": item.ref in returnable}
            for item in world.items(ref)
            if not item.data.is_device
        ],
        "shelves": [{"title": title, "stock": rows} for title, rows in shelves.items() if rows],
    }


def _request(world: World, ref: Ref, item: Item, way: str) -> dict[str, Any]:
    dc, bonus = (
        10 + price(item.data),
        missions.influence(world, ref, way).plus(*effort_terms(world, ref)).value,
    )
    automatic = bonus >= price(item.data) and missions.may_take_ten(world, way)
    chance = "automatic" if automatic else f"{5 * max(0, min(20, 21 - dc + bonus))}%"
    return {"dc": dc, "chance": chance, "asked": missions.has_asked_for(world, ref, item)}
