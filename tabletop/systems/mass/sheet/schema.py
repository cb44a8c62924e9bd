"""The schema of a character sheet: what is stored. Every other number is derived from it."""

from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import Field

from tabletop.rules import Schema
from tabletop.systems.mass.sheet.health import Wounds

MOST_DOTS = 10
SPECIES = ("Asari", "Batarian", "Drell", "Human", "Krogan", "Quarian", "Salarian", "Turian", "Vorcha")


class Attribute(StrEnum):
    INTELLIGENCE = "intelligence"
    WITS = "wits"
    RESOLVE = "resolve"
    STRENGTH = "strength"
    DEXTERITY = "dexterity"
    STAMINA = "stamina"
    PRESENCE = "presence"
    MANIPULATION = "manipulation"
    COMPOSURE = "composure"


class Talent(StrEnum):
    DISTORTION = "distortion"
    ESOTERICS = "esoterics"
    INTEGRATION = "integration"
    KINETICS = "kinetics"
    ASSAULT = "assault"
    COMMAND = "command"
    GUARDIAN = "guardian"
    TACTICAL = "tactical"
    ENGINEERING = "engineering"
    INTERFACING = "interfacing"
    MEDICINE = "medicine"
    SCIENCE = "science"


ATTRIBUTE_GROUPS = dict(
    zip(("mental", "physical", "social"), (tuple(Attribute)[n : n + 3] for n in (0, 3, 6)), strict=True)
)
BIOTIC, COMBAT, TECH = (tuple(Talent)[n : n + 4] for n in (0, 4, 8))

Archetype = Literal["none", "adept", "engineer", "infiltrator", "sentinel", "soldier", "vanguard"]
Tier = Literal["recruit", "seasoned", "veteran", "grizzled", "top"]
Purchase = Literal["attribute", "skill", "talent", "merit", "specialty"]


def _dots(title: str, least: int = 0) -> Any:
    return Field(least, title=title, ge=least, le=MOST_DOTS)


def _adjustment(title: str, limit: int = 20) -> Any:
    return Field(0, title=title, ge=-limit, le=limit)


class Attributes(Schema):
    intelligence: int = _dots("Intelligence", 1)
    wits: int = _dots("Wits", 1)
    resolve: int = _dots("Resolve", 1)
    strength: int = _dots("Strength", 1)
    dexterity: int = _dots("Dexterity", 1)
    stamina: int = _dots("Stamina", 1)
    presence: int = _dots("Presence", 1)
    manipulation: int = _dots("Manipulation", 1)
    composure: int = _dots("Composure", 1)


class Talents(Schema):
    distortion: int = _dots("Distortion")
    esoterics: int = _dots("Esoterics")
    integration: int = _dots("Integration")
    kinetics: int = _dots("Kinetics")
    assault: int = _dots("Assault")
    command: int = _dots("Command")
    guardian: int = _dots("Guardian")
    tactical: int = _dots("Tactical")
    engineering: int = _dots("Engineering")
    interfacing: int = _dots("Interfacing")
    medicine: int = _dots("Medicine")
    science: int = _dots("Science")


class Specialty(Schema):
    skill: str = Field("", title="Skill", max_length=40)
    name: str = Field("", title="Specialty", max_length=60)


class Merit(Schema):
    name: str = Field("", title="Merit", max_length=60)
    dots: int = Field(1, title="Dots", ge=0, le=5)


class Advance(Schema):
    """One dot or specialty that was bought with experience."""

    kind: Purchase = Field("skill", title="Kind")
    name: str = Field("", title="Bought", max_length=120)
    cost: int = Field(0, title="Cost", ge=0, le=100)


class Adjustments(Schema):
    """Added to derived traits, for merits, species and anything else that the rules do not work out."""

    health: int = _adjustment("Health", 40)
    willpower: int = _adjustment("Willpower")
    defense: int = _adjustment("Defense")
    initiative: int = _adjustment("Initiative")
    speed: int = _adjustment("Speed")
    armour: int = _adjustment("Armour")
    shields: int = _adjustment("Shields", 40)


class Sheet(Schema):
    concept: str = Field("", title="Concept", max_length=120)
    species: str = Field("", title="Species", max_length=60)
    archetype: Archetype = Field("none", title="Archetype")
    virtue: str = Field("", title="Virtue", max_length=60)
    vice: str = Field("", title="Vice", max_length=60)
    tier: Tier = Field("veteran", title="Creation tier", json_schema_extra={"labels": {"top": "Top tier"}})
    size: int = Field(5, title="Size", ge=1, le=30)

    attributes: Attributes = Field(default_factory=Attributes, title="Attributes")
    # By name, because the list of skills belongs to the campaign.
    skills: dict[str, Annotated[int, Field(ge=0, le=MOST_DOTS)]] = Field({}, title="Skills", max_length=200)
    specialties: tuple[Specialty, ...] = Field((), title="Specialties", max_length=60)
    merits: tuple[Merit, ...] = Field((), title="Merits", max_length=60)
    talents: Talents = Field(default_factory=Talents, title="Talents")
    adjustments: Adjustments = Field(default_factory=Adjustments, title="Adjustments")

    wounds: Wounds = Field(default_factory=Wounds, title="Wounds")
    shields_lost: int = Field(0, title="Suit shields lost", ge=0, le=99)
    barrier: int = Field(0, title="Biotic shields", ge=0, le=99)
    willpower_spent: int = Field(0, title="Willpower spent", ge=0, le=99)
    choose_defense: bool = Field(
        False,
        title="Ask me how to defend",
        description="Pause when attacked, to spend Willpower, dodge or save Defense for later.",
    )

    experience: int = Field(0, title="Experience earned", ge=0, le=9999)
    advances: tuple[Advance, ...] = Field(
        (), title="Bought with experience", max_length=400, json_schema_extra={"locked": True}
    )
