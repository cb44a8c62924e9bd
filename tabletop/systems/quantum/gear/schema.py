"""The schema of an item. Its numbers are those of its frame (its kind), unless it gives its own."""

from typing import Any

from pydantic import Field

from tabletop.rules import Schema
from tabletop.systems.quantum.content.tables import Name
from tabletop.systems.quantum.sheet.vocabulary import Category, DamageType, Stat, labels, names_from

_OWN: dict[str, Any] = {"group": "Its own numbers (leave blank to use the frame's)"}
_GEAR: dict[str, Any] = {"group": "As gear"}
_STATE: dict[str, Any] = {"group": "Just now"}


class Equipment(Schema):
    frame: Name = Field(
        "",
        title="Frame",
        description="The proficiency that it belongs to, such as Longarm or Cloth. Blank for gear.",
        json_schema_extra=names_from("proficiencies"),
    )
    modifications: tuple[Name, ...] = Field(
        (), title="Modifications", max_length=12, json_schema_extra=names_from("modifications")
    )
    space: int = Field(1, title="Inventory Space", description="Taken while it is stowed.", ge=0, le=100)

    category: Category | None = Field(None, title="Kind", json_schema_extra=labels(Category) | _OWN)
    hands: int | None = Field(None, title="Hands", ge=1, le=2, json_schema_extra=_OWN)
    scale: int | None = Field(None, title="Scale", ge=0, le=20, json_schema_extra=_OWN)
    damage_type: DamageType | None = Field(
        None, title="Damage type", json_schema_extra=labels(DamageType) | _OWN
    )
    range: int | None = Field(None, title="Range in spaces", ge=1, le=200, json_schema_extra=_OWN)
    ammo: int | None = Field(None, title="Ammo", ge=0, le=200, json_schema_extra=_OWN)
    encumbrance: int | None = Field(None, title="Encumbrance", ge=0, le=20, json_schema_extra=_OWN)
    physical_armor: int | None = Field(None, title="Physical Armor", ge=0, le=20, json_schema_extra=_OWN)
    force_armor: int | None = Field(None, title="Force Armor", ge=0, le=20, json_schema_extra=_OWN)

    raises: Stat | None = Field(None, title="While equipped, raises", json_schema_extra=labels(Stat) | _GEAR)
    amount: int = Field(1, title="Raises it by", ge=-50, le=50, json_schema_extra=_GEAR)
    heals: int = Field(0, title="Hit Points restored by using one up", ge=0, le=999, json_schema_extra=_GEAR)

    shots_fired: int = Field(0, title="Shots fired since reloading", ge=0, le=9999, json_schema_extra=_STATE)
    discharged: bool = Field(False, title="Discharged", json_schema_extra=_STATE)
    lost: bool = Field(False, title="Thrown, and not picked up", json_schema_extra=_STATE)
