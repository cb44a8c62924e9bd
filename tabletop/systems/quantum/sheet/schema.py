"""The schema of a character sheet: what is stored. Every other number is derived from it."""

from pydantic import Field

from tabletop.rules import Schema
from tabletop.systems.quantum.content.tables import Name
from tabletop.systems.quantum.sheet.vocabulary import MASTERY, Stat, labels, names_from


def _score(title: str, default: int = 0) -> int:
    return Field(default, title=title, ge=-20, le=100)


class Attributes(Schema):
    power: int = _score("Power", 2)
    skill: int = _score("Skill", 2)
    grit: int = _score("Grit", 2)
    focus: int = _score("Focus", 2)
    will: int = _score("Will", 2)
    charm: int = _score("Charm", 2)


class BaseValues(Schema):
    """The book's formulas for these were not found, so they are typed in."""

    hit_points: int = Field(20, title="Hit Points", ge=1, le=9999)
    action_points: int = Field(10, title="Action Points", ge=0, le=9999)
    essence: int = Field(0, title="Essence", ge=0, le=9999)
    speed: int = Field(6, title="Speed", ge=0, le=100)
    initiative: int = _score("Initiative")
    maneuvers: int = _score("Maneuvers")
    physical_save: int = _score("Physical Save")
    force_save: int = _score("Force Save")
    physical_impact: int = _score("Physical Impact")
    force_impact: int = _score("Force Impact")
    inventory_space: int = Field(10, title="Inventory Space", ge=0, le=999)
    action_slots: int = Field(0, title="Action Slots", ge=0, le=100)


class Abilities(Schema):
    acrobatics: int = _score("Acrobatics")
    apothicine: int = _score("Apothicine")
    arcana: int = _score("Arcana")
    athletics: int = _score("Athletics")
    culture: int = _score("Culture")
    deception: int = _score("Deception")
    drive: int = _score("Drive")
    electronics: int = _score("Electronics")
    engineering: int = _score("Engineering")
    intimidation: int = _score("Intimidation")
    investigation: int = _score("Investigation")
    nature: int = _score("Nature")
    perception: int = _score("Perception")
    stealth: int = _score("Stealth")
    tact: int = _score("Tact")


class Training(Schema):
    """Levels in one class whose points went to one proficiency."""

    character_class: Name = Field("Tenderfoot", title="Class", json_schema_extra=names_from("classes"))
    proficiency: Name = Field("", title="Proficiency", json_schema_extra=names_from("proficiencies"))
    levels: int = Field(1, title="Levels", ge=0, le=MASTERY)


class Adjustment(Schema):
    label: Name = Field("", title="From")
    stat: Stat = Field(Stat.ATTACK, title="Changes", json_schema_extra=labels(Stat))
    amount: int = Field(0, title="By", ge=-200, le=200)


class Sheet(Schema):
    birthrite: Name = Field("", title="Birthrite")
    machine: bool = Field(False, title="Machine", description="Some weapons affect only Machines.")
    reacts: bool = Field(
        True, title="Offer reactions", description="Pause to offer a parry or an Attack of Opportunity."
    )
    damage: int = Field(0, title="Damage taken", ge=0, le=1_000_000)
    action_points_spent: int = Field(0, title="Action Points spent", ge=0, le=1_000_000)
    bound_machines: int = Field(
        0, title="Bound machines", description="For a Matrix Controller.", ge=0, le=99
    )
    levels_to_spend: int = Field(0, title="Levels to spend", ge=0, le=99)
    attributes: Attributes = Field(Attributes(), title="Attributes")
    base: BaseValues = Field(BaseValues(), title="Base values")
    abilities: Abilities = Field(Abilities(), title="Abilities")
    training: tuple[Training, ...] = Field((), title="Levels", max_length=100)
    knack: tuple[Name, ...] = Field(
        (), title="Knack", max_length=32, json_schema_extra=names_from("proficiencies")
    )
    perks: tuple[Name, ...] = Field((), title="Perks", max_length=100, json_schema_extra=names_from("perks"))
    heroics: tuple[Name, ...] = Field(
        (), title="Heroic Actions", max_length=100, json_schema_extra=names_from("heroics")
    )
    adjustments: tuple[Adjustment, ...] = Field((), title="Other bonuses", max_length=100)
