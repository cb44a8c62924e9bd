"""The schema of an item: equipment, a vehicle or a device."""

from typing import Annotated, Literal

from pydantic import Field

from tabletop.rules import Schema
from tabletop.systems.mutants.sheet.schema import ATTACK_MENU, Power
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
    OTHER = "other"


class Supply(Term):
    """How a character came by a piece of equipment."""

    PERSONAL = "personal"
    MISSION = "mission"
    REQUISITIONED = "requisitioned"


_WEAPON = only_for("kind", GearKind.WEAPON)
_SOLID = only_for("kind", GearKind.ARMOUR, GearKind.VEHICLE)
_SHIELD = only_for("kind", GearKind.SHIELD)
_SKILLED = only_for("kind", GearKind.TOOL, GearKind.VEHICLE)
_VEHICLE = only_for("kind", GearKind.VEHICLE)


class Gear(Schema):
    kind: GearKind = one_of(GearKind.OTHER, "Kind", GearKind)
    cost: int = number(1, "Equipment points", 0, 999, "A device is paid for in power points instead.")
    device: Literal["no", "hard", "easy"] = one_of(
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
    toughness: Annotated[int, _SOLID] = number(0, "Toughness", 0, 99, "What armour adds, or a vehicle's own.")
    dodge: Annotated[int, _SHIELD] = number(0, "Dodge bonus", 0, 20)
    skill: Annotated[SkillName | None, _SKILLED] = one_of(
        None, "Used with", SkillName, "The skill of a tool or vehicle."
    )
    skill_bonus: Annotated[int, _SKILLED] = number(0, "Skill bonus", -20, 20)
    size: Annotated[Size | None, _VEHICLE] = one_of(None, "Vehicle size", Size)
    strength: Annotated[int, _VEHICLE] = number(0, "Vehicle Strength", 0, 200)
    speed: Annotated[int, _VEHICLE] = number(0, "Vehicle speed rank", 0, 20)
    powers: tuple[Power, ...] = Field((), title="Powers", max_length=30)
    notes: str = text("Notes", length=2000)

    @property
    def is_device(self) -> bool:
        return self.device != "no"
