"""The feats that Python code asks for by name. `feat_library` has them all."""

from collections.abc import Mapping
from enum import StrEnum


class FeatName(StrEnum):
    ACCURATE_ATTACK = "Accurate Attack"
    ACROBATIC_BLUFF = "Acrobatic Bluff"
    ALL_OUT_ATTACK = "All-Out Attack"
    AMBIDEXTERITY = "Ambidexterity"
    ARMOUR_PROFICIENCY = "Armor Proficiency"
    ASSESSMENT = "Assessment"
    ATTACK_FOCUS = "Attack Focus"
    ATTACK_SPECIALIZATION = "Attack Specialization"
    ATTRACTIVE = "Attractive"
    BEGINNERS_LUCK = "Beginner's Luck"
    BENEFIT = "Benefit"
    BLIND_FIGHT = "Blind-Fight"
    CHOKEHOLD = "Chokehold"
    CRITICAL_STRIKE = "Critical Strike"
    DEFENSIVE_ATTACK = "Defensive Attack"
    DEFENSIVE_ROLL = "Defensive Roll"
    DIEHARD = "Diehard"
    DISTRACT = "Distract"
    DODGE_FOCUS = "Dodge Focus"
    EIDETIC_MEMORY = "Eidetic Memory"
    EQUIPMENT = "Equipment"
    EVASION = "Evasion"
    FASCINATE = "Fascinate"
    FAST_OVERRUN = "Fast Overrun"
    FAVORED_ENVIRONMENT = "Favored Environment"
    FAVORED_OPPONENT = "Favored Opponent"
    FEARLESS = "Fearless"
    FEARSOME_PRESENCE = "Fearsome Presence"
    GRAPPLING_FINESSE = "Grappling Finesse"
    IMPROVED_AIM = "Improved Aim"
    IMPROVED_CRITICAL = "Improved Critical"
    IMPROVED_DEFENSE = "Improved Defense"
    IMPROVED_DISARM = "Improved Disarm"
    IMPROVED_GRAB = "Improved Grab"
    IMPROVED_INITIATIVE = "Improved Initiative"
    IMPROVED_OVERRUN = "Improved Overrun"
    IMPROVED_PIN = "Improved Pin"
    IMPROVED_SUNDER = "Improved Sunder"
    IMPROVED_THROW = "Improved Throw"
    IMPROVED_TRIP = "Improved Trip"
    IMPROVISED_TOOLS = "Improvised Tools"
    INSPIRE = "Inspire"
    INSTANT_UP = "Instant Up"
    INTERPOSE = "Interpose"
    JACK_OF_ALL_TRADES = "Jack-of-All-Trades"
    LEADERSHIP = "Leadership"
    LUCK = "Luck"
    MASTER_PLAN = "Master Plan"
    MINIONS = "Minions"
    MOVE_BY_ACTION = "Move-by Action"
    POWER_ATTACK = "Power Attack"
    PRECISE_SHOT = "Precise Shot"
    PROFICIENCY = "Proficiency"
    QUICK_DRAW = "Quick Draw"
    RAGE = "Rage"
    RANGED_PIN = "Ranged Pin"
    REDIRECT = "Redirect"
    SEIZE_INITIATIVE = "Seize Initiative"
    SET_UP = "Set-Up"
    SIDEKICK = "Sidekick"
    SKILL_MASTERY = "Skill Mastery"
    SNEAK_ATTACK = "Sneak Attack"
    STARTLE = "Startle"
    STUNNING_ATTACK = "Stunning Attack"
    TAKEDOWN_ATTACK = "Takedown Attack"
    TRANCE = "Trance"
    TAUNT = "Taunt"
    TEAMWORK = "Teamwork"
    ULTIMATE_EFFORT = "Ultimate Effort"
    UNCANNY_DODGE = "Uncanny Dodge"
    WEAPON_BIND = "Weapon Bind"
    WEAPON_BREAK = "Weapon Break"


NOT_FAVORED = "-"
# Tick boxes of an action that put a feat to use.
_TICKED = {
    "admirer": FeatName.ATTRACTIVE,
    "no_tools": FeatName.IMPROVISED_TOOLS,
    "off_hand": FeatName.AMBIDEXTERITY,
    "recall": FeatName.EIDETIC_MEMORY,
}


def called_on(options: Mapping[str, object]) -> list[str]:
    """What an action's options say is in use: feats by their names, and a kind of favored opponent."""
    names = [feat.value for key, feat in _TICKED.items() if options.get(key)]
    return [*names, str(options["favored"])] if "favored" in options else names


def names_in(detail: str) -> set[str]:
    """The things that a feat is for, from text such as "Firearms, Sword"."""
    return {part.strip().casefold() for part in detail.split(",")} - {""}
