"""The names that stat blocks use, and the ways that people shorten and misspell them."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache

from tabletop.systems.mutants.content.library import POWERS

SHORTEST_MISSPELLING = 5
LONGEST_NAME = 30


def letters(text: str) -> str:
    return re.sub(r"[^a-z]", "", text.casefold())


def listed(names: str) -> list[str]:
    return [" ".join(name.split()) for name in names.split(",")]


class Vocabulary:
    """Finds the proper name for a spelling, ignoring case, spaces and hyphens."""

    def __init__(
        self, names: Iterable[str] = (), aliases: Mapping[str, str] | None = None, likeness: float = 0.88
    ) -> None:
        self.spellings = {name: name for name in names}
        for name, others in (aliases or {}).items():
            self.spellings.update(dict.fromkeys(listed(others), name))
        self._names = {letters(spelling): name for spelling, name in self.spellings.items()}
        self._likeness = likeness
        self._nearest = lru_cache(maxsize=2048)(self._search)

    def exact(self, text: str) -> str | None:
        return self._names.get(letters(text))

    def find(self, text: str) -> str | None:
        return self.exact(text) or self._nearest(letters(text))

    def pattern(self) -> str:
        """A regular expression for any spelling, longest first."""
        by_initial: dict[str, list[str]] = {}  # Trying hundreds at every word is most of a search.
        for name in sorted(self.spellings, key=len, reverse=True):
            spelled = "[ -]?".join(map(re.escape, re.split("[ -]", name)))
            by_initial.setdefault(name[0].lower(), []).append(spelled)
        groups = (f"(?=(?i:{re.escape(key)}))(?:{'|'.join(names)})" for key, names in by_initial.items())
        return "|".join(groups)

    def _search(self, key: str) -> str | None:
        if not SHORTEST_MISSPELLING <= len(key) <= LONGEST_NAME:
            return None
        alike = [name for name in self._names if name[0] == key[0] and abs(len(name) - len(key)) <= 2]
        # However long the name, a slip is two letters or so. More than that is another word.
        matches = get_close_matches(key, alike, n=1, cutoff=max(self._likeness, 1 - 2 / len(key)))
        return self._names[matches[0]] if matches else None


LABELS = Vocabulary(
    aliases={
        "power_level": "PL, Power Level, Power Lvl",
        "str": "St, Str, Strength",
        "dex": "Dex, Dexterity",
        "con": "Con, Constitution",
        "int": "Int, Intelligence, Intel",
        "wis": "Wis, Wisdom",
        "cha": "Cha, Chr, Char, Charisma",
        "toughness": "Tou, Tgh, Tough, Toughness, Toughness Save",
        "fortitude": "For, Frt, Fort, Fortitude, Fort Save, Fortitude Save",
        "reflex": "Ref, Refl, Reflex, Reflexes, Ref Save, Reflex Save",
        "will": "Wil, Will, Willpower, Will Save, Willpower Save",
        "attack": "AB, Att, Atk, Attk, Attack, Attack Bonus, Atk Bonus, Total Attack, Offense, To Hit",
        "base_attack": "BAB, Base Attack, Base Atk, Base Attack Bonus, Attack Base",
        "melee": "Melee, Melee Attack, Melee Atk, Melee Attack Bonus, Attack Melee",
        "ranged": "Ranged, Ranged Attack, Ranged Atk, Ranged Attack Bonus, Attack Ranged",
        "defense": "Def, Defense, Defence, Total Defense, Defense Total, Defense Score, Defense Class",
        "defense_bonus": "Defense Bonus, Defence Bonus, Def Bonus",
        "base_defense": "BDB, Base Defense, Base Defence, Base Def, Base Defense Bonus, Defense Base",
        "flat_footed": "Flat-footed, Flat-footed Defense, Defense Flat-footed",
        "initiative": "Ini, Init, Initiative, Initiative Bonus, Initiative Modifier, Init Mod, Init Bonus",
        "damage": "Dmg, Damage, Damage Bonus, Unarmed Damage",
        "grapple": "Grapple, Grp, Grapple Bonus, Grapple Check",
        "knockback": "Knockback, KB, Knockback Resistance, Knockback Modifier",
        "hero_points": "Hero Points",
        "points": "Power Points, Power Points Spent, PP",
        # Known only so that they end the value before them.
        "other": "Dodge Bonus, Unspent PP, Unspent Power Points",
    },
    likeness=0.82,
)

HEADINGS = Vocabulary(
    aliases={
        "numbers": """Abilities, Ability Scores, Attributes, Stats, Statistics, Characteristics, Saves,
            Savs, Saving Throws, Combat, Combat Stats, Combat Statistics, Combat Block, Defenses""",
        "skills": "Skills",
        "feats": "Feats, Feets",
        "powers": "Powers, Super Powers, Devices, Powers and Devices, Powers & Devices",
        "equipment": "Equipment, Gear, Weapons",
        "drawbacks": "Drawbacks, Weaknesses",
        "attacks": "Attacks, DC Block, DC Table, DCs, Attack Block, Save DCs, Offense",
        "prose": """Notes, Background, History, Description, Appearance, Personality, Complications, Tactics,
            Origin, Biography, Bio, Power Descriptions, Powers & Tactics,
            Powers and Tactics, Personality & Motivation, Physical Description""",
    },
    likeness=0.8,
)

SKILL_ABILITIES = {
    skill: ability
    for ability, skills in {
        "str": "Climb, Swim",
        "dex": "Acrobatics, Drive, Escape Artist, Pilot, Ride, Sleight of Hand, Stealth",
        "int": "Computers, Craft, Disable Device, Investigate, Knowledge, Search",
        "wis": "Concentration, Medicine, Notice, Profession, Sense Motive, Survival",
        "cha": "Bluff, Diplomacy, Disguise, Gather Information, Handle Animal, Intimidate, Perform",
        "": "Language",
    }.items()
    for skill in listed(skills)
}

SKILLS = Vocabulary(
    SKILL_ABILITIES,
    {
        "Gather Information": "Gather Info",
        "Knowledge": "Know, Kn, KN, Knowledges",
        "Language": "Languages, Speak Language",
        "Intimidate": "Intimidation",
        "Investigate": "Investigation",
        "Disable Device": "Disable",
        "Computers": "Computer Use",
        "Concentration": "Concentrate",
        "Profession": "Prof",
        "Perform": "Performance",
        "Drive": "Driving",
        "Pilot": "Piloting",
    },
    likeness=0.83,
)

FEATS = Vocabulary(
    listed("""Accurate Attack, Acrobatic Bluff, All-Out Attack, Ambidexterity, Animal Empathy, Artificer,
    Assessment, Attack Focus, Attack Specialization, Attractive, Beginner's Luck, Benefit, Blind-Fight,
    Challenge, Chokehold, Connected, Contacts, Critical Strike, Defensive Attack, Defensive Roll, Diehard,
    Distract, Dodge Focus, Eidetic Memory, Elusive Target, Endurance, Environmental Adaptation, Equipment,
    Evasion, Fascinate, Fast Overrun, Favored Environment, Favored Opponent, Fearless, Fearsome Presence,
    Grappling Finesse, Hide in Plain Sight, Improved Aim, Improved Block, Improved Critical,
    Improved Defense, Improved Disarm, Improved Grab, Improved Grapple, Improved Initiative,
    Improved Overrun, Improved Pin, Improved Sunder, Improved Throw, Improved Trip, Improvised Tools,
    Inspire, Instant Up, Interpose, Inventor, Jack-of-All-Trades, Leadership, Luck, Master Plan, Minions,
    Move-by Action, Power Attack, Precise Shot, Prone Fighting, Quick Change, Quick Draw, Rage, Ranged Pin,
    Redirect, Ritualist, Second Chance, Seize Initiative, Set-Up, Sidekick, Skill Mastery, Sneak Attack,
    Startle, Stunning Attack, Takedown Attack, Taunt, Teamwork, Throwing Mastery, Track, Trance,
    Ultimate Effort, Uncanny Dodge, Weapon Bind, Weapon Break, Well-Informed"""),
    {
        "Attack Specialization": "Attack Spec, Atk Spec, Attack Specialisation",
        "Attack Focus": "Atk Focus, Att Focus",
        "Defensive Roll": "Def Roll",
        "Equipment": "Equip",
        "Improved Critical": "Improved Crit",
        "Improved Initiative": "Improved Init",
        "Takedown Attack": "Takedown",
    },
    likeness=0.92,
)

NO_ITEM = "no item"  # Marks a Device that is only a line among the powers.
ARRAYS = ("Array", "Magic")
CONTAINERS = ("Device", "Container", "Alternate Form", "Gadgets")

EFFECTS = Vocabulary(
    [
        *CONTAINERS,
        *(entry.name for entry in POWERS.values()),
        *listed("""Array, Blending, Damage, Energy Aura, Enhanced Strength, Enhanced Dexterity,
        Enhanced Constitution, Enhanced Intelligence, Enhanced Wisdom, Enhanced Charisma, Enhanced Feats,
        Enhanced Skills, Enhanced Attack, Enhanced Defense, Enhanced Dodge, Enhanced Fortitude,
        Enhanced Reflex, Enhanced Will, Feature, Move Object, Variable Power"""),
    ],
    {
        "Super-Senses": "Super-Sense",
        "Enhanced Strength": "Enhanced Str",
        "Enhanced Dexterity": "Enhanced Dex",
        "Enhanced Constitution": "Enhanced Con",
        "Enhanced Intelligence": "Enhanced Int",
        "Enhanced Wisdom": "Enhanced Wis",
        "Enhanced Charisma": "Enhanced Cha",
        "Enhanced Trait": "Enhanced Traits, Enhanced Ability",
        "Enhanced Feats": "Enhanced Feat",
        "Teleport": "Teleportation",
        "Disintegration": "Disintegrate",
        "Paralyze": "Paralysis, Paralyse",
        "Immunity": "Immunities",
        "Feature": "Features",
        "Additional Limbs": "Extra Limbs, Additional Limb",
        "Animate Objects": "Animate Object",
        "Cold Control": "Ice Control",
        "Confuse": "Confusion",
        "Create Object": "Create Objects",
        "Datalink": "Data Link",
        "Deflect": "Deflection",
        "Electrical Control": "Electric Control, Electricity Control",
        "Enhanced Defense": "Enhanced Defence, Enhanced Defense Bonus, Enhanced Base Defense",
        "Enhanced Attack": "Enhanced Attack Bonus, Enhanced Base Attack",
        "Enhanced Dodge": "Enhanced Dodge Focus, Enhanced Dodge Bonus",
        "Enhanced Fortitude": "Enhanced Fort, Enhanced Fortitude Save",
        "Enhanced Reflex": "Enhanced Ref, Enhanced Reflex Save",
        "Enhanced Will": "Enhanced Will Save",
        "Environmental Control": "Environment Control",
        "ESP": "Extrasensory Perception",
        "Healing": "Heal",
        "Illusion": "Illusions",
        "Insubstantial": "Insubstantiality",
        "Leaping": "Leap",
        "Magnetic Control": "Magnetism Control",
        "Mental Blast": "Mind Blast",
        "Nauseate": "Nausea",
        "Nullify": "Nullification",
        "Regeneration": "Regen",
        "Shapeshift": "Shape Shift, Shapeshifting",
        "Suffocate": "Suffocation",
        "Summon": "Summon Minion, Summon Minions",
        "Super-Strength": "Super-Str",
        "Transform": "Transformation, Transmutation",
    },
)

EXTRAS = listed("""Affects Corporeal, Affects Objects, Affects Others, Alternate Save, Area, Aura, Autofire,
    Burst, Cloud, Cone, Contagious, Explosion, Impervious, Line, Linked, Penetrating, Perception, Poison,
    Ranged, Secondary Effect, Selective, Shapeable, Targeted, Vampiric""")
FLAWS = listed("""Distracting, Fades, Feedback, Full Action, Limited, Permanent, Sense-Dependent, Side Effect,
    Tiring, Touch, Uncontrolled, Unreliable""")
POWER_FEATS = listed("""Accurate, Affects Insubstantial, Dynamic, Extended Reach, Homing, Improved Critical,
    Improved Range, Incurable, Indirect, Innate, Knockback, Mighty, Precise, Progression, Restricted,
    Reversible, Ricochet, Sedation, Slow Fade, Split Attack, Subtle, Tether, Thrown, Triggered,
    Variable Descriptor""")
MODIFIERS = Vocabulary(
    [*EXTRAS, *FLAWS, *POWER_FEATS, "Easy to Lose", "Hard to Lose"],
    {"Improved Critical": "Improved Crit, Imp Crit"},
)

SIZES = listed("minuscule, fine, diminutive, tiny, small, medium, large, huge, gargantuan, colossal, awesome")
