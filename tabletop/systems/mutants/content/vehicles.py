"""Ready vehicles and headquarters, of our own design. Each is priced from its parts."""

from typing import Any

from tabletop.rules import Item
from tabletop.systems.mutants.gear.pricing import price
from tabletop.systems.mutants.gear.schema import Gear

_USED_WITH = {
    "ground": {"skill": "drive", "proficiency": "Ground vehicles"},
    "air": {"skill": "pilot", "proficiency": "Aircraft"},
    "water": {"skill": "drive", "proficiency": "Watercraft"},
}


def _priced(name: str, fields: dict[str, Any]) -> Item[Gear]:
    """The typed price is what is left if it stops being priced from its parts."""
    gear = Gear.model_validate(fields)
    return Item(name, gear.model_copy(update={"cost": price(gear)}))


def _vehicle(
    name: str, size: str, strength: int, speed: int, toughness: int, travel: str = "ground", **more: Any
) -> Item[Gear]:
    figures = {"size": size, "strength": strength, "speed": speed, "toughness": toughness, "travel": travel}
    return _priced(name, {"kind": "vehicle", "built": True, **figures, **_USED_WITH[travel], **more})


def _base(name: str, size: str, toughness: int, rooms: str) -> Item[Gear]:
    fields = {"kind": "headquarters", "base_size": size, "toughness": toughness, "rooms": rooms.split()}
    return _priced(name, fields)


VEHICLES = (
    _vehicle("Motorcycle", "medium", 15, 5, 8),
    _vehicle("Car", "large", 25, 5, 8),
    _vehicle("Van", "huge", 35, 5, 9),
    _vehicle("Helicopter", "huge", 30, 5, 9, "air", restricted=True),
    _vehicle("Sports car", "large", 25, 6, 8, seats=2, fittings=["alarm", "navigation"]),
    _vehicle("Getaway car", "large", 25, 6, 10, fittings=["hidden_compartments", "oil_slick", "smokescreen"]),
    _vehicle("Armoured truck", "huge", 40, 4, 13, seats=4, fittings=["alarm"]),
    _vehicle("Bus", "gargantuan", 45, 4, 11, seats=40),
    _vehicle("Speedboat", "large", 25, 5, 7, "water"),
    _vehicle(
        "Team jet",
        "gargantuan",
        45,
        7,
        12,
        "air",
        seats=8,
        restricted=True,
        fittings=["navigation", "remote_control"],
        powers=[{"name": "Nose cannon", "effect": "blast", "rank": 8}],
    ),
)
HEADQUARTERS = (
    _base("Safe house", "small", 5, "concealment living_space security_system"),
    _base("Converted warehouse", "medium", 10, "communications computer garage gym living_space workshop"),
    _base(
        "Team tower",
        "large",
        15,
        "combat_simulator communications computer defense_system hangar holding_cells infirmary laboratory "
        "living_space power_system security_system",
    ),
)
