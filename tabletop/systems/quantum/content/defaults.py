"""The default rows of a campaign's tables. What no source gave is blank, or marked assumed."""

import json
from importlib.resources import files
from typing import Any

from tabletop.rules import Source
from tabletop.systems.quantum.content.tables import (
    CharacterClass,
    ConditionEffect,
    Heroic,
    Modification,
    NamedRow,
    Perk,
    Proficiency,
    RowT,
    ScaleDice,
    find,
)
from tabletop.systems.quantum.sheet.vocabulary import Category, DamageType

BOOK, ASSUMED = Source.BOOK, Source.ASSUMED


def _proficiency(name: str, source: Source, category: str, **fields: Any) -> Proficiency:
    """Lists are written as words with spaces between them."""
    for key in {"damage_types", "resists", "odd_ranks", "even_ranks"} & set(fields):
        fields[key] = fields[key].split()
    return Proficiency(name=name, source=source, category=Category(category), **fields)


def _weapon(
    name: str, kind: str, hands: int, scale: int, types: str, reach: int, odd: str, even: str, **more: Any
) -> Proficiency:
    ranks = {"odd_ranks": odd, "even_ranks": f"{kind}_training {even}"}
    return _proficiency(
        name, BOOK, kind, hands=hands, scale=scale, damage_types=types, range=reach, **ranks, **more
    )


def _named_weapon(name: str, kind: str, hands: int, **more: Any) -> Proficiency:
    return _proficiency(name, ASSUMED, kind, hands=hands, even_ranks=f"{kind}_training", **more)


def _suit(name: str, physical: int, force: int, odd: str, even: str, **more: Any) -> Proficiency:
    ranks = {
        "odd_ranks": f"hit_points action_points {odd}",
        "even_ranks": f"hit_points action_points physical_armor force_armor {even}",
    }
    return _proficiency(name, BOOK, "armor", physical_armor=physical, force_armor=force, **ranks, **more)


def _element(name: str, even: str) -> Proficiency:
    ranks = {"odd_ranks": "own_heroics own_resistance", "even_ranks": f"own_element {even}"}
    return _proficiency(name, BOOK, "element", damage_types=name.lower(), **ranks)


PROFICIENCIES = (
    _weapon("Light Melee", "melee", 1, 0, "pierce slash", 1, "initiative stealth", "critical_damage"),
    _weapon("Unarmed", "melee", 0, 0, "crush", 1, "speed athletics", "maneuvers"),
    _weapon(
        *("Warhammer", "melee", 2, 3, "crush", 1, "physical_save intimidation", "armor_penetration"),
        trait="penetrating",
    ),
    _named_weapon("Hammer", "melee", 1, scale=2, damage_types="crush", range=1),
    _named_weapon("Blade", "melee", 1, range=1),
    _named_weapon("Greatblade", "melee", 2, range=1),
    _named_weapon("Polearm", "melee", 2, range=1),
    _weapon("Sidearm", "ranged", 1, 1, "pierce", 4, "initiative stealth", "critical_damage", ammo=4),
    _weapon("Handcannon", "ranged", 1, 2, "pierce", 6, "range nature", "ammo", ammo=3),
    _weapon("Longarm", "ranged", 2, 3, "pierce", 10, "range perception", "armor_penetration", ammo=2),
    _weapon(
        "Thrown", "ranged", 1, 1, "pierce", 4, "range inventory_space", "critical_damage", trait="thrown"
    ),
    _weapon("Æthercite Catalyst", "cast", 1, 1, "force", 6, "force_impact arcana", "heroic_slots"),
    _weapon(
        *("Matrix Controller", "cast", 2, 3, " ".join(DamageType), 5, "range drive", "bandwidth"),
        trait="machine",
    ),
    _named_weapon("Lumen Driver", "cast", 1, scale=2, damage_types="electric", range=5, affects="machines"),
    _named_weapon("Staff", "cast", 2),
    _named_weapon("Compound Lance", "cast", 2),
    _suit("Cloth", 0, 2, "force_impact arcana", "heroic_slots"),
    _suit("Light Armor", 1, 1, "physical_impact acrobatics", "speed"),
    _suit(
        "Heavy Armor",
        1,
        1,
        "action_slots athletics",
        "maneuvers",
        encumbrance=1,
        resists="force",
        trait="slow",
    ),
    _proficiency("Plate", ASSUMED, "armor", encumbrance=2, trait="slow"),
    _proficiency(
        *("Energy Shield", BOOK, "shield"),
        damage_types="force",
        range=1,
        physical_armor=0,
        force_armor=2,
        resists="force",
        trait="charged",
        odd_ranks="force_save force_impact",
        even_ranks="cast_training force_armor",
    ),
    _proficiency("Light Shield", ASSUMED, "shield"),
    _element("Biotic", "armor_penetration"),
    _element("Cryonic", "pierce_resistance slash_resistance"),
    _element("Electric", "speed"),
    _element("Pyrotic", "critical_damage"),
)

CLASSES = (
    CharacterClass(name="Tenderfoot", source=BOOK, tier="tenderfoot"),
    CharacterClass(
        name="Adept",
        source=BOOK,
        hit_points=5,
        action_points=4,
        equipment=(
            *("Æthercite Catalyst", "Staff", "Cloth", "Energy Shield"),
            *("Biotic", "Cryonic", "Electric", "Pyrotic"),
        ),
    ),
    CharacterClass(
        name="Apothic",
        source=BOOK,
        hit_points=6,
        action_points=4,
        equipment=(
            *("Compound Lance", "Light Melee", "Sidearm", "Cloth"),
            *("Light Armor", "Light Shield", "Biotic", "Cryonic"),
        ),
    ),
    CharacterClass(name="Armsman", source=ASSUMED),
    CharacterClass(name="Mechanic", source=ASSUMED),
    CharacterClass(name="Sniper", source=ASSUMED),
)

SCALE_DICE = tuple(ScaleDice(scale=n, dice=dice) for n, dice in enumerate(("1d4", "1d6", "1d8", "1d10")))


def _packaged(row: type[RowT], name: str) -> tuple[RowT, ...]:
    return tuple(map(row.model_validate, json.loads(files(__package__).joinpath(name).read_bytes())))


# `row_effects` turns these three tables into effects.
MODIFICATIONS = _packaged(Modification, "modifications.json")
PERKS = _packaged(Perk, "perks.json")
CONDITIONS = _packaged(ConditionEffect, "conditions.json")

HEROICS = (
    Heroic(
        name="Cinder Lash",
        source=ASSUMED,
        summary="Our example of a harmful heroic: a whip of flame.",
        proficiency="Pyrotic",
        range=4,
        impact="force",
        damage="2d6",
        damage_type=DamageType.PYROTIC,
    ),
    Heroic(
        name="Knit Flesh",
        source=ASSUMED,
        summary="Our example of a helpful heroic: a touch that closes wounds.",
        proficiency="Biotic",
        healing="2d6",
    ),
    Heroic(
        name="Pinning Shot",
        source=ASSUMED,
        summary="Our example of a weapon's heroic: the target cannot move on its next turn.",
        proficiency="Longarm",
        rank=3,
        range=10,
        impact="physical",
        condition="Immobilized",
    ),
)

_SHIPPED: dict[type[NamedRow], tuple[NamedRow, ...]] = {
    type(rows[0]): rows for rows in (PROFICIENCIES, CLASSES, MODIFICATIONS, PERKS, HEROICS, CONDITIONS)
}


def source_of(row: NamedRow, *fields: str) -> Source:
    """Where these values of a row come from. A shipped value that the Docent changed is a house rule."""
    original = find(_SHIPPED[type(row)], row.name)
    if original and any(getattr(row, field) != getattr(original, field) for field in fields):
        return Source.HOUSE
    return row.source
