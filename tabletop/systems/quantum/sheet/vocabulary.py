"""The game's fixed names: attributes, abilities, damage types, slots and statistics."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cache
from typing import Any

MASTERY = 10
MAX_LEVEL = 40


class Term(StrEnum):
    @property
    def label(self) -> str:
        return _titled(self)


@cache
def _titled(term: Term) -> str:
    return _WORDS.get(term) or term.replace("_", " ").title()


class Attribute(Term):
    POWER = "power"
    SKILL = "skill"
    GRIT = "grit"
    FOCUS = "focus"
    WILL = "will"
    CHARM = "charm"


class Ability(Term):
    ACROBATICS = "acrobatics"
    APOTHICINE = "apothicine"
    ARCANA = "arcana"
    ATHLETICS = "athletics"
    CULTURE = "culture"
    DECEPTION = "deception"
    DRIVE = "drive"
    ELECTRONICS = "electronics"
    ENGINEERING = "engineering"
    INTIMIDATION = "intimidation"
    INVESTIGATION = "investigation"
    NATURE = "nature"
    PERCEPTION = "perception"
    STEALTH = "stealth"
    TACT = "tact"


class DamageType(Term):
    PIERCE = "pierce"
    SLASH = "slash"
    CRUSH = "crush"
    FORCE = "force"
    BIOTIC = "biotic"
    CRYONIC = "cryonic"
    ELECTRIC = "electric"
    PYROTIC = "pyrotic"


class Category(Term):
    MELEE = "melee"
    RANGED = "ranged"
    CAST = "cast"
    ARMOR = "armor"
    SHIELD = "shield"
    ELEMENT = "element"
    GEAR = "gear"

    @property
    def is_weapon(self) -> bool:
        return self in (Category.MELEE, Category.RANGED, Category.CAST)


class Slot(Term):
    MAIN = "main"
    OFF = "off"
    RESERVE = "reserve"
    ARMOR = "armor"
    GEAR = "gear"


class Cost(Term):
    STANDARD = "standard"
    MOVE = "move"
    RAPID = "rapid"
    FULL = "full"
    REACTION = "reaction"
    FREE = "free"


class Affects(Term):
    ANYONE = "anyone"
    MACHINES = "machines"
    NON_MACHINES = "non_machines"


class Stat(Term):
    """Whatever a rank, a perk or a piece of gear can raise."""

    MELEE_TRAINING = "melee_training"
    RANGED_TRAINING = "ranged_training"
    CAST_TRAINING = "cast_training"
    ATTACK = "attack"
    DAMAGE = "damage"
    SCALE = "scale"
    MELEE_SCALE = "melee_scale"
    CRITICAL_DAMAGE = "critical_damage"
    ARMOR_PENETRATION = "armor_penetration"
    RANGE = "range"
    AMMO = "ammo"
    BANDWIDTH = "bandwidth"
    OWN_ELEMENT = "own_element"
    OWN_HEROICS = "own_heroics"
    OWN_RESISTANCE = "own_resistance"

    HIT_POINTS = "hit_points"
    ACTION_POINTS = "action_points"
    ESSENCE = "essence"
    PHYSICAL_ARMOR = "physical_armor"
    FORCE_ARMOR = "force_armor"
    PHYSICAL_SAVE = "physical_save"
    FORCE_SAVE = "force_save"
    PHYSICAL_IMPACT = "physical_impact"
    FORCE_IMPACT = "force_impact"
    INITIATIVE = "initiative"
    SPEED = "speed"
    MANEUVERS = "maneuvers"
    INVENTORY_SPACE = "inventory_space"
    HEROIC_SLOTS = "heroic_slots"
    ACTION_SLOTS = "action_slots"

    PIERCE_RESISTANCE = "pierce_resistance"
    SLASH_RESISTANCE = "slash_resistance"
    CRUSH_RESISTANCE = "crush_resistance"
    FORCE_RESISTANCE = "force_resistance"
    BIOTIC_RESISTANCE = "biotic_resistance"
    CRYONIC_RESISTANCE = "cryonic_resistance"
    ELECTRIC_RESISTANCE = "electric_resistance"
    PYROTIC_RESISTANCE = "pyrotic_resistance"

    # Every ability is one too.
    _ignore_ = "ability"
    for ability in Ability:
        vars()[ability.name] = ability.value


_WORDS = {
    "main": "Main hand",
    "off": "Off hand",
    "non_machines": "Non-Machines",
    "melee_training": "Melee attack and damage",
    "ranged_training": "Ranged attack and damage",
    "cast_training": "Cast attack and damage",
    "attack": "All attack rolls",
    "damage": "All weapon damage",
    "own_element": "Attack and damage with this element",
    "own_heroics": "Impact of its own heroics",
    "own_resistance": "Resistance to this element",
}


def labels(terms: Iterable[Term] | Mapping[str, str]) -> dict[str, Any]:
    """Words for a field's values, for forms and spreadsheets."""
    return {"labels": dict(terms) if isinstance(terms, Mapping) else {t.value: t.label for t in terms}}


def names_from(table: str) -> dict[str, Any]:
    """Marks a text field whose values are the names in one of the campaign's tables."""
    return {"names_from": table}
