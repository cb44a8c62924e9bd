"""The game's fixed names (traits, skills, effects, sizes), and helpers that declare form fields."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar

from pydantic import Field

T = TypeVar("T")


class Term(StrEnum):
    @property
    def label(self) -> str:
        return _titled(self)


@cache
def _titled(name: str) -> str:
    if name == "esp":
        return "ESP"
    return " ".join(word if word == "of" else word.capitalize() for word in name.split("_"))


class Trait(Term):
    """A number that a power can raise or drain, or an adjustment can move."""

    STRENGTH = "strength"
    DEXTERITY = "dexterity"
    CONSTITUTION = "constitution"
    INTELLIGENCE = "intelligence"
    WISDOM = "wisdom"
    CHARISMA = "charisma"
    ATTACK = "attack"
    MELEE_ATTACK = "melee_attack"
    RANGED_ATTACK = "ranged_attack"
    DAMAGE = "damage"
    UNARMED_DAMAGE = "unarmed_damage"
    DEFENSE = "defense"
    DODGE = "dodge"
    TOUGHNESS = "toughness"
    FORTITUDE = "fortitude"
    REFLEX = "reflex"
    WILL = "will"
    INITIATIVE = "initiative"
    GRAPPLE = "grapple"
    KNOCKBACK = "knockback"
    POWERS = "powers"


ABILITIES = tuple(Trait)[:6]
SAVES = (Trait.TOUGHNESS, Trait.FORTITUDE, Trait.REFLEX, Trait.WILL)


class Size(Term):
    MINUSCULE = "minuscule"
    FINE = "fine"
    DIMINUTIVE = "diminutive"
    TINY = "tiny"
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    HUGE = "huge"
    GARGANTUAN = "gargantuan"
    COLOSSAL = "colossal"
    AWESOME = "awesome"

    @property
    def steps(self) -> int:
        """How many sizes above Medium."""
        return _SIZE_STEPS[self]

    @property
    def combat(self) -> int:
        """The modifier to attack and Defense."""
        amount = (0, 1, 2, 4, 8, 12)[abs(self.steps)]
        return -amount if self.steps > 0 else amount


_SIZE_STEPS = {size: index - 5 for index, size in enumerate(Size)}


class SkillName(Term):
    ACROBATICS = "acrobatics"
    BLUFF = "bluff"
    CLIMB = "climb"
    COMPUTERS = "computers"
    CONCENTRATION = "concentration"
    CRAFT = "craft"
    DIPLOMACY = "diplomacy"
    DISABLE_DEVICE = "disable_device"
    DISGUISE = "disguise"
    DRIVE = "drive"
    ESCAPE_ARTIST = "escape_artist"
    GATHER_INFORMATION = "gather_information"
    HANDLE_ANIMAL = "handle_animal"
    INTIMIDATE = "intimidate"
    INVESTIGATE = "investigate"
    KNOWLEDGE = "knowledge"
    LANGUAGE = "language"
    MEDICINE = "medicine"
    NOTICE = "notice"
    PERFORM = "perform"
    PILOT = "pilot"
    PROFESSION = "profession"
    RIDE = "ride"
    SEARCH = "search"
    SENSE_MOTIVE = "sense_motive"
    SLEIGHT_OF_HAND = "sleight_of_hand"
    STEALTH = "stealth"
    SURVIVAL = "survival"
    SWIM = "swim"
    OTHER = "other"


class Effect(Term):
    STRIKE = "strike"
    BLAST = "blast"
    MENTAL_BLAST = "mental_blast"
    DAZZLE = "dazzle"
    DRAIN = "drain"
    FATIGUE = "fatigue"
    MIND_CONTROL = "mind_control"
    NAUSEATE = "nauseate"
    PARALYZE = "paralyze"
    SNARE = "snare"
    STUN = "stun"
    PROTECTION = "protection"
    FORCE_FIELD = "force_field"
    IMPERVIOUS_TOUGHNESS = "impervious_toughness"
    ENHANCED_TRAIT = "enhanced_trait"
    SUPER_STRENGTH = "super_strength"
    IMMOVABLE = "immovable"
    FLIGHT = "flight"
    SPEED = "speed"
    HEALING = "healing"
    TELEPATHY = "telepathy"
    ABSORPTION = "absorption"
    ADAPTATION = "adaptation"
    ADDITIONAL_LIMBS = "additional_limbs"
    AIR_CONTROL = "air_control"
    ALTERNATE_FORM = "alternate_form"
    ANATOMIC_SEPARATION = "anatomic_separation"
    ANIMAL_CONTROL = "animal_control"
    ANIMAL_MIMICRY = "animal_mimicry"
    ANIMATE_OBJECTS = "animate_objects"
    ASTRAL_FORM = "astral_form"
    BOOST = "boost"
    BURROWING = "burrowing"
    COLD_CONTROL = "cold_control"
    COMMUNICATION = "communication"
    COMPREHEND = "comprehend"
    CONCEALMENT = "concealment"
    CONFUSE = "confuse"
    CORROSION = "corrosion"
    COSMIC_ENERGY_CONTROL = "cosmic_energy_control"
    CREATE_OBJECT = "create_object"
    DARKNESS_CONTROL = "darkness_control"
    DATALINK = "datalink"
    DEFLECT = "deflect"
    DENSITY = "density"
    DEVICE = "device"
    DIMENSIONAL_POCKET = "dimensional_pocket"
    DISINTEGRATION = "disintegration"
    DUPLICATION = "duplication"
    EARTH_CONTROL = "earth_control"
    ELECTRICAL_CONTROL = "electrical_control"
    ELONGATION = "elongation"
    EMOTION_CONTROL = "emotion_control"
    ENVIRONMENTAL_CONTROL = "environmental_control"
    ESP = "esp"
    FIRE_CONTROL = "fire_control"
    FRICTION_CONTROL = "friction_control"
    GESTALT = "gestalt"
    GRAVITY_CONTROL = "gravity_control"
    GROWTH = "growth"
    HELLFIRE_CONTROL = "hellfire_control"
    ILLUSION = "illusion"
    IMMUNITY = "immunity"
    INSUBSTANTIAL = "insubstantial"
    INVISIBILITY = "invisibility"
    KINETIC_CONTROL = "kinetic_control"
    LEAPING = "leaping"
    LIFE_CONTROL = "life_control"
    LIGHT_CONTROL = "light_control"
    LUCK_CONTROL = "luck_control"
    MAGIC = "magic"
    MAGNETIC_CONTROL = "magnetic_control"
    MIMIC = "mimic"
    MIND_READING = "mind_reading"
    MIND_SHIELD = "mind_shield"
    MIND_SWITCH = "mind_switch"
    MORPH = "morph"
    NEMESIS = "nemesis"
    NULLIFY = "nullify"
    OBJECT_MIMICRY = "object_mimicry"
    OBSCURE = "obscure"
    PLANT_CONTROL = "plant_control"
    PLASMA_CONTROL = "plasma_control"
    POSSESSION = "possession"
    POWER_CONTROL = "power_control"
    QUICKNESS = "quickness"
    RADIATION_CONTROL = "radiation_control"
    REGENERATION = "regeneration"
    SENSORY_SHIELD = "sensory_shield"
    SHAPESHIFT = "shapeshift"
    SHIELD = "shield"
    SHRINKING = "shrinking"
    SONIC_CONTROL = "sonic_control"
    SPACE_TRAVEL = "space_travel"
    SPATIAL_CONTROL = "spatial_control"
    SPINNING = "spinning"
    SUFFOCATE = "suffocate"
    SUMMON = "summon"
    SUPER_MOVEMENT = "super_movement"
    SUPER_SENSES = "super_senses"
    SUPER_SPEED = "super_speed"
    SWIMMING = "swimming"
    TELEKINESIS = "telekinesis"
    TELEPORT = "teleport"
    TIME_CONTROL = "time_control"
    TRANSFER = "transfer"
    TRANSFORM = "transform"
    TRIP = "trip"
    VIBRATION_CONTROL = "vibration_control"
    WATER_CONTROL = "water_control"
    WEATHER_CONTROL = "weather_control"
    OTHER = "other"


class Action(Term):
    """What using a power takes, the slowest first."""

    FULL = "full"
    STANDARD = "standard"
    MOVE = "move"
    FREE = "free"
    REACTION = "reaction"
    NONE = "none"

    @property
    def phrase(self) -> str:
        return {"reaction": "Reaction", "none": "No action"}.get(self, f"{self.label} action")


class Duration(Term):
    INSTANT = "instant"
    CONCENTRATION = "concentration"
    SUSTAINED = "sustained"
    CONTINUOUS = "continuous"
    PERMANENT = "permanent"


class Range(Term):
    TOUCH = "touch"
    RANGED = "ranged"
    PERCEPTION = "perception"


class Shape(Term):
    BURST = "burst"
    CLOUD = "cloud"
    CONE = "cone"
    LINE = "line"
    EXPLOSION = "explosion"
    SHAPEABLE = "shapeable"


def number(default: T, title: str, low: int, high: int, hint: str = "") -> T:
    field: T = Field(default, title=title, ge=low, le=high, description=hint or None)
    return field


def text(title: str, hint: str = "", *, length: int = 120, suggestions: tuple[str, ...] = ()) -> str:
    extra: dict[str, Any] = {"suggestions": list(suggestions)} if suggestions else {}
    if length >= 1000:
        extra["multiline"] = True
    return Field("", title=title, max_length=length, description=hint or None, json_schema_extra=extra)


def flag(title: str, hint: str = "", *, default: bool = False) -> bool:
    return Field(default, title=title, description=hint or None)


def one_of(default: T, title: str, labels: type[Term] | Mapping[str, str], hint: str = "") -> T:
    words = labels if isinstance(labels, Mapping) else {term.value: term.label for term in labels}
    extra: dict[str, Any] = {"labels": dict(words)}
    field: T = Field(default, title=title, description=hint or None, json_schema_extra=extra)
    return field


def menu(choices: Mapping[str, str]) -> Any:
    """Annotates a field whose menu offers only these, in this order."""
    extra: dict[str, Any] = {"menu": {str(value): words for value, words in choices.items()}}
    return Field(json_schema_extra=extra)


def only_for(field: str, *values: str) -> Any:
    """Annotates a field that is shown, and counts, only while another field has one of these values."""
    when: dict[str, Any] = {"when": {field: [str(value) for value in values]}}
    return Field(json_schema_extra=when)
