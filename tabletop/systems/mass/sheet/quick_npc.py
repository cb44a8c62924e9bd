"""Building an NPC from a handful of numbers, and reading those numbers off a character."""

from typing import Any, Literal

from pydantic import Field, model_validator

from tabletop.rules import Blueprint, Item, Ref, Schema
from tabletop.systems.mass.gear.schema import Gear, split_damage_code
from tabletop.systems.mass.play import attack
from tabletop.systems.mass.sheet import traits
from tabletop.systems.mass.sheet.health import Wound
from tabletop.systems.mass.sheet.schema import Adjustments, Attribute, Attributes, Sheet
from tabletop.systems.mass.sheet.world import World

AVERAGE = 2
AVERAGE_HEALTH = 7


class Quick(Schema):
    pool: int = Field(5, title="Attack pool", description="0 or less is a chance die.", ge=-10, le=50)
    damage: int = Field(2, title="Damage", ge=0, le=30)
    armour: int = Field(0, title="Armour", ge=0, le=20)
    shields: int = Field(0, title="Shields", ge=0, le=40)
    health: int = Field(AVERAGE_HEALTH, title="Health", ge=1, le=40)
    again: int = Field(10, title="Again", description="10, 9 or 8.", ge=8, le=10)
    rote: bool = Field(False, title="Rote")
    damage_type: Wound = Field(Wound.LETHAL, title="Damage type")
    piercing: int = Field(0, title="Armour piercing", ge=0, le=20)
    weapon: Literal["firearm", "melee"] = Field("firearm", title="Weapon")
    defense: int = Field(
        AVERAGE, title="Defense", description="Counts in melee and point-blank.", ge=0, le=20
    )

    @model_validator(mode="before")
    @classmethod
    def _read_damage_code(cls, data: Any) -> Any:
        return split_damage_code(data)


def quick_npc(name: str, numbers: Quick) -> Blueprint:
    sheet = Sheet(
        attributes=Attributes(**{attribute.value: AVERAGE for attribute in Attribute}),
        adjustments=Adjustments(
            health=numbers.health - AVERAGE_HEALTH,
            defense=numbers.defense - AVERAGE,
            armour=numbers.armour,
            shields=numbers.shields,
        ),
    )
    figures = numbers.model_dump(include={"pool", "damage", "damage_type", "again", "rote", "piercing"})
    weapon = Gear(kind=numbers.weapon, short_range=30, **figures)
    return Blueprint(
        name, sheet, (Item("Gun" if numbers.weapon == "firearm" else "Strike", weapon, slot="hand"),)
    )


def quick_numbers(world: World, ref: Ref) -> Quick:
    """The nearest quick NPC to any character, unwounded, with the first weapon in their hands."""
    world = World(world.ruleset, world.variants, world.actors)  # House rules would count twice.
    weapons = [item for item in world.equipped(ref) if item.data.kind in ("firearm", "melee")]
    item = weapons[0] if weapons else attack.UNARMED
    pool = attack.basic_pool(world, ref, item.ref)
    unwounded = pool.size - sum(term.value for term in traits.wound_penalty(world, ref))
    return Quick(
        **item.data.model_dump(include={"damage", "damage_type", "rote", "piercing"}),
        weapon="firearm" if item.data.kind == "firearm" else "melee",
        pool=max(-10, min(unwounded, 50)),
        again=pool.under_rules(world, ref).again,
        armour=min(traits.armour(world, ref).value, 20),
        shields=min(traits.shield_rating(world, ref).value, 40),
        health=min(traits.health(world, ref).value, 40),
        defense=min(traits.defense(world, ref).value, 20),
    )
