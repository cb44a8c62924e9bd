"""The schemas of the tables that a Docent edits for a campaign. Rows refer to each other by name."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, Field

from tabletop.rules import Die, Schema, Source, parse_die
from tabletop.systems.quantum.sheet.vocabulary import (
    MASTERY,
    Ability,
    Affects,
    Category,
    Cost,
    DamageType,
    Stat,
    labels,
    names_from,
)

MOST_DICE, MOST_SIDES = 20, 100

# When a form shows a field, and under which heading.
_HELD: dict[str, Any] = {"when": {"category": ["melee", "ranged", "cast", "shield"]}}
_WEAPON: dict[str, Any] = {"when": {"category": ["melee", "ranged", "cast"]}}
_PROTECTION: dict[str, Any] = {"when": {"category": ["armor", "shield"]}}
_HYBRID: dict[str, Any] = {"when": {"tier": ["hybrid"]}}
_CHANGES: dict[str, Any] = {"group": "Changes to the weapon"}
_ACTION: dict[str, Any] = {"group": "Action"}
_CRITICAL: dict[str, Any] = {"group": "Critical Effect"}


def read_dice(text: str) -> Die:
    """Plain dice within this game's limits. Anything else is a ValueError."""
    try:
        dice = parse_die(text)
    except ValueError:
        raise ValueError("Write dice such as 1d12 or 2d8.") from None
    if not (1 <= dice.count <= MOST_DICE and 2 <= dice.sides <= MOST_SIDES):
        raise ValueError(f"Use 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides.")
    return dice


def _dice_or_blank(text: str) -> str:
    if text:
        read_dice(text)
    return text


DiceText = Annotated[str, AfterValidator(_dice_or_blank)]
Name = Annotated[str, Field(max_length=80)]


class NamedRow(Schema):
    """A row of any of the tables: its name, and where its values came from."""

    name: Name = Field("", title="Name")
    source: Source = Field(
        Source.HOUSE,
        title="Source",
        description="A shipped value that you change shows as a house rule.",
        json_schema_extra=labels({"book": "Book", "assumed": "Assumed", "house": "House rule"}),
    )

    def __hash__(self) -> int:
        return hash(self.name)  # Rows are keys all the time, and hashing every field is slow.


RowT = TypeVar("RowT", bound=NamedRow)


def same(one: str, other: str) -> bool:
    return one.strip().casefold() == other.strip().casefold()


def listed(name: str, names: Iterable[str]) -> bool:
    return any(same(name, other) for other in names)


def find(rows: Iterable[RowT], name: str) -> RowT | None:
    wanted = name.strip().casefold()
    return next((row for row in rows if row.name.strip().casefold() == wanted), None) if wanted else None


class Proficiency(NamedRow):
    """A kind of equipment: its frame, and what ranks in it give. A blank is asked for when first needed."""

    category: Category = Field(Category.MELEE, title="Kind", json_schema_extra=labels(Category))
    hands: int = Field(
        1,
        title="Hands",
        description="0 for a weapon that needs no slot.",
        ge=0,
        le=2,
        json_schema_extra=_HELD,
    )
    scale: int | None = Field(None, title="Scale", ge=0, le=3, json_schema_extra=_HELD)
    damage_types: tuple[DamageType, ...] = Field(
        (),
        title="Damage types",
        description="With several, the attacker picks. A shield with one is also a cast weapon.",
        json_schema_extra=labels(DamageType),
    )
    range: int | None = Field(
        None, title="Range in spaces", description="1 is adjacent.", ge=1, le=200, json_schema_extra=_HELD
    )
    ammo: int = Field(
        0, title="Ammo", description="0 if it never reloads.", ge=0, le=200, json_schema_extra=_WEAPON
    )
    affects: Affects = Field(Affects.ANYONE, title="Affects", json_schema_extra=labels(Affects) | _WEAPON)
    encumbrance: int = Field(0, title="Encumbrance", ge=0, le=20)
    physical_armor: int | None = Field(
        None, title="Physical Armor", ge=0, le=20, json_schema_extra=_PROTECTION
    )
    force_armor: int | None = Field(None, title="Force Armor", ge=0, le=20, json_schema_extra=_PROTECTION)
    resists: tuple[DamageType, ...] = Field(
        (),
        title="Resists",
        description="By the wearer's rank.",
        json_schema_extra=labels(DamageType) | _PROTECTION,
    )
    trait: Literal["", "penetrating", "thrown", "machine", "charged", "slow"] = Field(
        "",
        title="Special",
        json_schema_extra=labels(
            {
                "": "Nothing",
                "penetrating": "Armor Penetration equals Power",
                "thrown": "Each attack throws one away",
                "machine": "Attacks through a bound machine",
                "charged": "A critical hit discharges it",
                "slow": "Takes an hour to put on",
            }
        ),
    )
    odd_ranks: tuple[Stat, ...] = Field((), title="Odd ranks raise", json_schema_extra=labels(Stat))
    even_ranks: tuple[Stat, ...] = Field((), title="Even ranks raise", json_schema_extra=labels(Stat))


class CharacterClass(NamedRow):
    tier: Literal["tenderfoot", "base", "hybrid"] = Field(
        "base",
        title="Kind",
        json_schema_extra=labels({"tenderfoot": "Tenderfoot", "base": "Base Class", "hybrid": "Hybrid"}),
    )
    parents: tuple[Name, ...] = Field(
        (),
        title="Hybrid of",
        description="Its two Base Classes.",
        json_schema_extra=names_from("classes") | _HYBRID,
    )
    equipment: tuple[Name, ...] = Field(
        (),
        title="Can train in",
        description="While this is empty, the class can train in anything.",
        json_schema_extra=names_from("proficiencies"),
    )
    favours: tuple[Name, ...] = Field(
        (),
        title="Gains more from",
        description="Extra attack and damage with these.",
        json_schema_extra=names_from("proficiencies"),
    )
    hit_points: int = Field(0, title="Hit Points a level", ge=0, le=50)
    action_points: int = Field(0, title="Action Points a level", ge=0, le=50)


class ScaleDice(Schema):
    scale: int = Field(4, title="Scale", ge=0, le=99)
    dice: DiceText = Field("", title="Dice", description="Such as 2d8.")


class Modification(NamedRow):
    summary: str = Field("", title="What it does", max_length=400)
    fits: tuple[Name, ...] = Field(
        (), title="Fits", description="Any weapon, if empty.", json_schema_extra=names_from("proficiencies")
    )
    from_type: DamageType | None = Field(
        None,
        title="Changes damage from",
        description="Any, if blank.",
        json_schema_extra=labels(DamageType) | _CHANGES,
    )
    to_type: DamageType | None = Field(
        None, title="Changes damage to", json_schema_extra=labels(DamageType) | _CHANGES
    )
    affects: Affects | None = Field(None, title="Now affects", json_schema_extra=labels(Affects) | _CHANGES)
    range: int = Field(
        0,
        title="Range",
        description="Added for ranged and cast attacks.",
        ge=-50,
        le=50,
        json_schema_extra=_CHANGES,
    )
    reach: int = Field(
        0, title="Reach", description="Added for melee attacks.", ge=0, le=10, json_schema_extra=_CHANGES
    )
    ammo: int = Field(
        0,
        title="Ammo",
        description="Added to a weapon that reloads.",
        ge=-50,
        le=50,
        json_schema_extra=_CHANGES,
    )
    hands: int | None = Field(None, title="Now takes this many hands", ge=1, le=2, json_schema_extra=_CHANGES)
    encumbrance: int = Field(0, title="Encumbrance", ge=-10, le=10, json_schema_extra=_CHANGES)
    scale: int = Field(0, title="Scale", ge=-3, le=3, json_schema_extra=_CHANGES)
    action: Name = Field("", title="Grants an action called", json_schema_extra=_ACTION)
    action_cost: Cost = Field(Cost.MOVE, title="The action takes", json_schema_extra=labels(Cost) | _ACTION)
    action_check: Ability | None = Field(
        None, title="The action checks", json_schema_extra=labels(Ability) | _ACTION
    )
    action_target: int = Field(
        10, title="Usual target of that check", ge=0, le=100, json_schema_extra=_ACTION
    )
    action_draws: bool = Field(False, title="The action draws the weapon", json_schema_extra=_ACTION)
    critical_condition: Name = Field(
        "", title="Critical: condition", description="Such as Immobilized.", json_schema_extra=_CRITICAL
    )
    critical_turns: int = Field(
        1,
        title="Critical: turns it lasts",
        description="0: until ended.",
        ge=0,
        le=20,
        json_schema_extra=_CRITICAL,
    )
    critical_damage: int = Field(0, title="Critical: extra damage", ge=0, le=100, json_schema_extra=_CRITICAL)
    critical_push: int = Field(0, title="Critical: spaces pushed", ge=0, le=20, json_schema_extra=_CRITICAL)
    critical_act: str = Field(
        "",
        title="Critical: act",
        description="Said on the card.",
        max_length=200,
        json_schema_extra=_CRITICAL,
    )

    @property
    def has_critical_effect(self) -> bool:
        return any((self.critical_condition, self.critical_damage, self.critical_push, self.critical_act))


class Perk(NamedRow):
    summary: str = Field("", title="What it does", max_length=400)
    mastery: bool = Field(False, title="Mastery Perk")
    proficiency: Name = Field(
        "",
        title="Belongs to",
        description="It then works while that is equipped or mastered.",
        json_schema_extra=names_from("proficiencies"),
    )
    rank: int = Field(1, title="Unlocked at rank", ge=1, le=MASTERY)
    raises: tuple[Stat, ...] = Field((), title="Raises", json_schema_extra=labels(Stat))
    amount: int = Field(1, title="By", ge=-50, le=50)
    trait: Literal["", "heavy_blow", "vice_grip", "dual_wield"] = Field(
        "",
        title="Special",
        json_schema_extra=labels(
            {
                "": "Nothing",
                "heavy_blow": "Trade attack for melee damage",
                "vice_grip": "Two-handed melee weapons in one hand",
                "dual_wield": "No off-hand penalty with its weapons",
            }
        ),
    )


class Heroic(NamedRow):
    summary: str = Field("", title="What it does", max_length=400)
    proficiency: Name = Field(
        "",
        title="Belongs to",
        description="It then works while that is equipped or mastered.",
        json_schema_extra=names_from("proficiencies"),
    )
    rank: int = Field(1, title="Unlocked at rank", ge=1, le=MASTERY)
    action_points: int = Field(5, title="Action Points", ge=0, le=200)
    cost: Cost = Field(Cost.STANDARD, title="Takes", json_schema_extra=labels(Cost))
    range: int = Field(1, title="Range in spaces", description="0 for the user only.", ge=0, le=200)
    impact: Literal["", "physical", "force"] = Field(
        "",
        title="Roll",
        json_schema_extra=labels(
            {"": "None", "physical": "Physical Impact against Save", "force": "Force Impact against Save"}
        ),
    )
    damage: DiceText = Field("", title="Damage dice")
    damage_type: DamageType = Field(
        DamageType.FORCE, title="Damage type", json_schema_extra=labels(DamageType)
    )
    healing: DiceText = Field("", title="Healing dice")
    condition: Name = Field("", title="Condition")
    turns: int = Field(1, title="Turns it lasts", description="0: until ended.", ge=0, le=20)


class ConditionEffect(NamedRow):
    """What a condition does. One with no row is only a marker."""

    changes: tuple[Stat, ...] = Field((), title="Changes", json_schema_extra=labels(Stat))
    amount: int = Field(0, title="By", ge=-50, le=50)
    stops_moving: bool = Field(False, title="Sets Speed to 0")
    stops_acting: bool = Field(False, title="Leaves no actions or Reactions")
    damage: DiceText = Field("", title="Damage dice", description="Rolled as each of its turns starts.")
    damage_type: DamageType | None = Field(
        None,
        title="Damage type",
        description="If blank, nothing resists it.",
        json_schema_extra=labels(DamageType),
    )
