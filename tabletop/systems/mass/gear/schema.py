"""The schema of an item: a weapon, a suit, a power or anything else that a character can be given."""

import re
from enum import StrEnum
from typing import Any, Literal

from pydantic import Field, model_validator

from tabletop.rules import Schema
from tabletop.systems.mass.sheet.health import Wound
from tabletop.systems.mass.sheet.schema import Attribute, Talent

ItemKind = Literal["firearm", "melee", "thrown", "armour", "generator", "clip", "power", "gear"]
Category = Literal["sidearm", "rifle", "shotgun", "heavy"]
FireModes = Literal["S", "BF", "A", "S/BF", "S/A", "BF/A", "S/BF/A"]
Resistance = Literal["none", "defense", "stamina", "resolve", "composure", "shields"]

WEAPONS = ("firearm", "melee", "thrown")
PROTECTION = ("armour", "generator")
_HARMFUL = (*WEAPONS, "power")
_RANGED = ("firearm", "thrown")
_WORN = (*PROTECTION, "power", "gear")
_DAMAGE_CODE = re.compile(r"\+?(\d{1,3}) ?\(?([BLA])\)?", re.IGNORECASE)


class Effect(StrEnum):
    """What a power does. The first four serve any power; the rest are the game's own."""

    ROLL = "roll"
    DAMAGE = "damage"
    SHIELDS = "shields"
    PASSIVE = "passive"
    BARRIER = "barrier"
    CHARGE = "charge"
    HAZE = "haze"
    REAVE = "reave"
    GLIDE = "glide"
    LIFT = "lift"
    ANNIHILATION = "annihilation"
    AMBUSH = "ambush"
    CARNAGE = "carnage"
    CLOSE_QUARTERS = "close_quarters"
    COMMAND = "command"
    BASTION = "bastion"
    BERSERKER = "berserker"
    BODYGUARD = "bodyguard"


_EFFECT_LABELS = {effect.value: f"Works as {effect.replace('_', ' ').title()}" for effect in Effect} | {
    "roll": "A roll that the GM reads",
    "damage": "Deals damage",
    "shields": "Gives shields",
    "passive": "Always on",
}


def _for(kinds: tuple[str, ...], default: Any, title: str, hint: str | None = None, /, **more: Any) -> Any:
    """A field that only some kinds of item use."""
    extra: dict[str, Any] = {"when": {"kind": list(kinds)}, "labels": more.pop("labels", {})}
    return Field(default, title=title, description=hint, json_schema_extra=extra, **more)


def split_damage_code(data: Any) -> Any:
    """Reads a damage of "2L" as 2 and lethal."""
    if isinstance(data, dict) and (code := _DAMAGE_CODE.fullmatch(str(data.get("damage")).strip())):
        kind = next(kind for kind in Wound if kind.letter == code[2].upper())
        return {**data, "damage": code[1], "damage_type": kind}
    return data


class Gear(Schema):
    kind: ItemKind = Field(
        "gear",
        title="Kind",
        json_schema_extra={
            "labels": {
                "melee": "Melee weapon",
                "thrown": "Thrown weapon",
                "generator": "Shield generator",
                "clip": "Thermal clip",
            }
        },
    )
    description: str = Field("", title="Description", max_length=2000)
    source: Literal["house", "book", "assumed"] = Field(
        "house", title="Source", description="Assumed figures come from a draft or are our own."
    )

    talent: Talent | None = _for(("power",), None, "Talent", "Its dots are added to the pool.")
    attribute: Attribute = _for(("power",), Attribute.RESOLVE, "Attribute")
    effect: Effect = _for(("power",), Effect.ROLL, "Effect", labels=_EFFECT_LABELS)
    cost_bashing: int = _for(("power",), 0, "Bashing cost", ge=0, le=10)
    cost_willpower: int = _for(("power",), 0, "Willpower cost", ge=0, le=5)
    resisted_by: Resistance = _for(
        ("power",), "none", "Resisted by", "The target's trait that is taken off the pool."
    )
    reach: int = _for(("power",), 0, "Power range", "In yards; 0 for line of sight.", ge=0, le=10_000)
    boost: str = _for(("power",), "", "Boost", "What paying more adds.", max_length=200)
    boost_bashing: int = _for(("power",), 0, "Boost bashing cost", ge=0, le=10)
    boost_willpower: int = _for(("power",), 0, "Boost Willpower cost", ge=0, le=5)

    damage: int = _for(_HARMFUL, 0, "Damage", "Added to the successes of a hit.", ge=0, le=30)
    damage_type: Wound = _for(_HARMFUL, Wound.LETHAL, "Damage type")
    piercing: int = _for(_HARMFUL, 0, "Armour piercing", ge=0, le=20)
    again: int = _for(_HARMFUL, 10, "Again", "Dice showing this or more are rolled again.", ge=8, le=10)
    rote: bool = _for(_HARMFUL, False, "Rote", "Failed dice are rerolled once.")
    bonus: int = _for((*_HARMFUL, "gear"), 0, "Bonus dice", ge=-10, le=10)
    pool: int | None = _for(_HARMFUL, None, "Fixed pool", "Replaces the user's own dots.", ge=-10, le=50)
    skill: str = _for(
        (*WEAPONS, "gear"), "", "Skill", "For a weapon, leave blank to use the usual one.", max_length=40
    )
    radius: int = _for((*_RANGED, "power"), 0, "Blast radius", "In yards; 0 for one target.", ge=0, le=200)
    strength: int = _for(WEAPONS, 0, "Strength needed", ge=0, le=10)

    category: Category = _for(("firearm", "clip"), "sidearm", "Category", "A category shares thermal clips.")
    modes: FireModes = _for(
        ("firearm",),
        "S",
        "Fire modes",
        "S is a single shot, BF a short burst, A medium and long bursts.",
        labels={modes: modes for modes in ("S", "BF", "A", "S/BF", "S/A", "BF/A", "S/BF/A")},
    )
    capacity: int = _for(("firearm",), 0, "Rounds in a clip", "0 leaves them uncounted.", ge=0, le=1000)
    fired: int = _for(("firearm",), 0, "Rounds fired", ge=0, le=1000)
    short_range: int = _for(_RANGED, 20, "Short range", "In yards.", ge=1, le=10_000)
    medium_range: int | None = _for(_RANGED, None, "Medium range", "Blank for twice short.", ge=1, le=20_000)
    long_range: int | None = _for(_RANGED, None, "Long range", "Blank for twice medium.", ge=1, le=40_000)
    medium_damage: int | None = _for(_RANGED, None, "Damage at medium range", ge=0, le=30)
    long_damage: int | None = _for(_RANGED, None, "Damage at long range", ge=0, le=30)

    armour: int = _for(("armour", "power"), 0, "Armour", ge=0, le=20)
    shields: int = _for((*PROTECTION, "power"), 0, "Shields", ge=0, le=40)
    shields_per_success: int = _for(("power",), 0, "Shields for each success", ge=0, le=5)
    armoured_shields: bool = _for(
        (*PROTECTION, "power"), False, "Armour protects these shields", "Armour then comes off first."
    )
    unhindering: bool = _for(("armour",), False, "Never hinders Defense or Speed")
    health_bonus: int = _for(_WORN, 0, "Health bonus", ge=-10, le=10)
    defense_bonus: int = _for(_WORN, 0, "Defense bonus", ge=-10, le=10)
    speed_bonus: int = _for(_WORN, 0, "Speed bonus", ge=-10, le=10)

    @model_validator(mode="before")
    @classmethod
    def _read_damage_code(cls, data: Any) -> Any:
        return split_damage_code(data)

    @property
    def rounds_left(self) -> int:
        return max(0, self.capacity - self.fired)

    @property
    def ranges(self) -> tuple[int, int, int]:
        medium = self.medium_range or 2 * self.short_range
        return self.short_range, medium, self.long_range or 2 * medium

    @property
    def damage_code(self) -> str:
        return f"{self.damage}{self.damage_type.letter}"
