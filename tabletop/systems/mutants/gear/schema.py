"""The schema of an item: equipment, a vehicle, a headquarters or a device."""

from typing import Annotated, Any, Literal

from pydantic import Field

from tabletop.rules import Schema
from tabletop.systems.mutants.gear.features import BaseFeature, VehicleFeature
from tabletop.systems.mutants.sheet.schema import ATTACK_MENU, MOST_HARM, Power
from tabletop.systems.mutants.sheet.vocabulary import (
    Effect,
    Shape,
    Size,
    SkillName,
    Term,
    flag,
    number,
    one_of,
    only_for,
    text,
)


class GearKind(Term):
    WEAPON = "weapon"
    ARMOUR = "armour"
    SHIELD = "shield"
    TOOL = "tool"
    VEHICLE = "vehicle"
    HEADQUARTERS = "headquarters"
    OTHER = "other"


class Supply(Term):
    """How a character came by a piece of equipment."""

    PERSONAL = "personal"
    MISSION = "mission"
    REQUISITIONED = "requisitioned"


_WEAPON = only_for("kind", GearKind.WEAPON)
_SOLID = only_for("kind", GearKind.ARMOUR, GearKind.VEHICLE, GearKind.HEADQUARTERS)
_SHIELD = only_for("kind", GearKind.SHIELD)
_SKILLED = only_for("kind", GearKind.TOOL, GearKind.VEHICLE)
_VEHICLE = only_for("kind", GearKind.VEHICLE)
_BASE = only_for("kind", GearKind.HEADQUARTERS)
_PORTABLE = [kind.value for kind in GearKind if kind is not GearKind.HEADQUARTERS]
_CARRIED = only_for("kind", *_PORTABLE)


def _when(**values: Any) -> Any:
    return Field(json_schema_extra={"when": values})


_BUILDABLE = _when(kind=[GearKind.VEHICLE.value], device=["no"])
_TYPED_PRICE = _when(kind=_PORTABLE, built=[False])
_WHILE_OUT = "To mend a vehicle, put it away and then change this."


class Gear(Schema):
    kind: GearKind = one_of(GearKind.OTHER, "Kind", GearKind)
    built: Annotated[bool, _BUILDABLE] = flag(
        "Priced from its parts", "Its size, figures, features and powers decide its equipment points."
    )
    cost: Annotated[int, _TYPED_PRICE] = number(
        1, "Equipment points", 0, 999, "A device is paid for in power points instead."
    )
    device: Annotated[Literal["no", "hard", "easy"], _CARRIED] = one_of(
        "no", "Device", {"no": "No, equipment", "hard": "Hard to lose", "easy": "Easy to lose"}
    )
    proficiency: str = text(
        "Proficiency", "The Proficiency feat that covers it, such as Firearms. Empty if anyone can use it."
    )
    restricted: bool = flag("Restricted", "With mixed equipment, it can only be requisitioned.")
    supply: Supply = one_of(Supply.PERSONAL, "Supply", Supply, "Only personal gear outlasts a mission.")
    effect: Annotated[Effect, _WEAPON, ATTACK_MENU] = one_of(Effect.STRIKE, "Weapon effect", Effect)
    rank: Annotated[int, _WEAPON] = number(0, "Damage or rank", 0, 99)
    mighty: Annotated[bool, _WEAPON] = flag("Adds Strength")
    threat: Annotated[int, _WEAPON] = number(20, "Threat from", 2, 20)
    increment: Annotated[int, _WEAPON] = number(0, "Range increment (ft)", 0, 9999, "0 for melee only.")
    thrown: Annotated[bool, _WEAPON] = flag("Thrown")
    autofire: Annotated[bool, _WEAPON] = flag("Autofire")
    area: Annotated[Shape | None, _WEAPON] = one_of(None, "Area", Shape)
    single_use: Annotated[bool, _WEAPON] = flag("Used up by an attack")
    toughness: Annotated[int, _SOLID] = number(
        0, "Toughness", 0, 99, "What armour adds, or a vehicle's or building's own."
    )
    dodge: Annotated[int, _SHIELD] = number(0, "Dodge bonus", 0, 20)
    skill: Annotated[SkillName | None, _SKILLED] = one_of(
        None, "Used with", SkillName, "The skill of a tool or vehicle."
    )
    skill_bonus: Annotated[int, _SKILLED] = number(0, "Skill bonus", -20, 20)
    size: Annotated[Size | None, _VEHICLE] = one_of(None, "Vehicle size", Size)
    strength: Annotated[int, _VEHICLE] = number(0, "Vehicle Strength", 0, 200)
    speed: Annotated[int, _VEHICLE] = number(0, "Vehicle speed rank", 0, 20)
    travel: Annotated[Literal["ground", "air", "water"], _VEHICLE] = one_of(
        "ground", "Travels by", {"ground": "Ground", "air": "Air", "water": "Water"}
    )
    seats: Annotated[int, _VEHICLE] = number(0, "Seats", 0, 100, "0 for the usual number at its size.")
    fittings: Annotated[tuple[VehicleFeature, ...], _VEHICLE] = Field(
        (), title="Vehicle features", max_length=len(VehicleFeature)
    )
    state: Annotated[Literal["working", "broken", "destroyed"], _VEHICLE] = one_of(
        "working", "State", {"working": "Working", "broken": "Broken", "destroyed": "Destroyed"}, _WHILE_OUT
    )
    injuries: Annotated[int, _VEHICLE] = number(0, "Times damaged", 0, MOST_HARM, _WHILE_OUT)
    base_size: Annotated[Size, _BASE] = one_of(Size.SMALL, "Headquarters size", Size)
    rooms: Annotated[tuple[BaseFeature, ...], _BASE] = Field(
        (), title="Headquarters features", max_length=len(BaseFeature)
    )
    tech_level: int | None = number(None, "Technology level", 1, 12, "Leave empty for the setting's.")
    bought: bool = flag("Bought with Wealth", "It takes no equipment points.")
    powers: tuple[Power, ...] = Field((), title="Powers", max_length=30)
    notes: str = text("Notes", length=2000)

    @property
    def is_device(self) -> bool:
        return self.device != "no"

    @property
    def is_built(self) -> bool:
        """Its price is worked out, and not typed."""
        return self.built or self.kind is GearKind.HEADQUARTERS
