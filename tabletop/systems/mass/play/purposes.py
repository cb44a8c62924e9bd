"""What a pool is rolled for, in the terms that effects use: its selectors and its facts."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tabletop.rules import Ref, slug
from tabletop.systems.mass.gear.schema import Effect
from tabletop.systems.mass.sheet.schema import BIOTIC, TECH
from tabletop.systems.mass.sheet.world import Item, World

# What follows from the weapon or power alone, so that a sheet knows it too.
ITEM_FACTS = {
    "melee": "it is a melee attack",
    "ranged": "it is a shot or a throw",
    "unarmed": "the attack is unarmed",
    "firearm": "the weapon is a firearm",
    "sidearm": "the weapon is a sidearm",
    "rifle": "the weapon is a rifle",
    "shotgun": "the weapon is a shotgun",
    "heavy": "the weapon is a heavy firearm",
    "thrown": "the weapon is thrown",
    "blast": "it is a blast",
    "power": "it is a power",
    "biotic": "it is a biotic power",
    "tech": "it is a tech power",
}
NO_ITEM = dict.fromkeys(ITEM_FACTS, False)
UNARMED_REF = "unarmed"


class Purpose(NamedTuple):
    selectors: tuple[str, ...]
    using: tuple[Ref, ...] = ()
    facts: Mapping[str, Any] = NO_ITEM

    def knowing(self, **facts: bool | int) -> "Purpose":
        return Purpose(self.selectors, self.using, {**self.facts, **facts})

    def also(self, selector: str) -> "Purpose":
        return self._replace(selectors=(*self.selectors, selector))


def skill_selector(name: str) -> str:
    return f"skill.{slug(name)}"


def _of_skill(world: World, name: str) -> tuple[str, ...]:
    groups = [skill.group for skill in world.variants.skills if skill.name == name]
    return (skill_selector(name), *groups) if name else ()


def check(world: World, skill: str, tool: Item | None) -> Purpose:
    return Purpose(("pool", "check", *_of_skill(world, skill)), (tool.ref,) if tool else ())


def weapon(world: World, item: Item, skill: str) -> Purpose:
    gear = item.data
    facts = {gear.kind: True, "ranged": gear.kind != "melee", "unarmed": item.ref == UNARMED_REF}
    facts |= {gear.category: gear.kind == "firearm", "blast": bool(gear.radius)}
    return Purpose(("pool", "attack", *_of_skill(world, skill)), (item.ref,), NO_ITEM | facts)


def power(item: Item) -> Purpose:
    gear = item.data
    facts = {
        "power": True,
        "biotic": gear.talent in BIOTIC,
        "tech": gear.talent in TECH,
        "blast": bool(gear.radius),
    }
    purpose = Purpose(("pool", "power"), (item.ref,), NO_ITEM | facts)
    return purpose.also("attack") if gear.effect is Effect.DAMAGE else purpose
