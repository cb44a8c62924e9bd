"""The feats that Python code asks for by name. `feat_library` has them all."""

from enum import StrEnum


class FeatName(StrEnum):
    ACCURATE_ATTACK = "Accurate Attack"
    ALL_OUT_ATTACK = "All-Out Attack"
    ARMOUR_PROFICIENCY = "Armor Proficiency"
    ATTACK_FOCUS = "Attack Focus"
    ATTACK_SPECIALIZATION = "Attack Specialization"
    DEFENSIVE_ATTACK = "Defensive Attack"
    DEFENSIVE_ROLL = "Defensive Roll"
    DODGE_FOCUS = "Dodge Focus"
    EQUIPMENT = "Equipment"
    EVASION = "Evasion"
    FAST_OVERRUN = "Fast Overrun"
    IMPROVED_AIM = "Improved Aim"
    IMPROVED_CRITICAL = "Improved Critical"
    IMPROVED_DISARM = "Improved Disarm"
    IMPROVED_INITIATIVE = "Improved Initiative"
    IMPROVED_OVERRUN = "Improved Overrun"
    IMPROVED_THROW = "Improved Throw"
    IMPROVED_TRIP = "Improved Trip"
    LUCK = "Luck"
    POWER_ATTACK = "Power Attack"
    PRECISE_SHOT = "Precise Shot"
    PROFICIENCY = "Proficiency"
    SKILL_MASTERY = "Skill Mastery"
    SNEAK_ATTACK = "Sneak Attack"
    TAKEDOWN_ATTACK = "Takedown Attack"
    UNCANNY_DODGE = "Uncanny Dodge"


def names_in(detail: str) -> set[str]:
    """The things that a feat is for, from text such as "Firearms, Sword"."""
    return {part.strip().casefold() for part in detail.split(",")} - {""}
