"""Invented characters that are kept as JSON files, such as the NPCs in npcs/."""

from dataclasses import replace
from functools import cache
from importlib.resources import files

from pydantic import TypeAdapter

from tabletop.rules import Blueprint, Item, ReadyNpc, Schema
from tabletop.systems.mutants.content.catalogue import CATALOGUE
from tabletop.systems.mutants.gear.schema import Gear
from tabletop.systems.mutants.sheet.schema import Sheet

_GROUPS = {
    "bystanders": "Bystanders",
    "police": "Police and soldiers",
    "criminals": "Criminals",
    "animals": "Animals",
    "robots": "Robots",
    "monsters": "Monsters",
    "villains": "Villains",
}


class ReadyCharacter(Schema):
    name: str
    line: str  # Who they are, and how to play them.
    sheet: Sheet
    gear: tuple[str, ...] = ()  # Names in the catalogue.
    devices: dict[str, Gear] = {}  # Items of their own, by name.

    def blueprint(self) -> Blueprint:
        stock = {item.name: item for item in CATALOGUE}
        items = (*(stock[name] for name in self.gear), *(Item(*each) for each in self.devices.items()))
        return Blueprint(self.name, self.sheet, tuple(replace(i, slot="equipped") for i in items), self.line)


class ReadyHero(ReadyCharacter):
    """An archetype, for the builder to start from."""

    role: str
    icon: str


@cache
def ready_heroes() -> list[ReadyHero]:
    return TypeAdapter(list[ReadyHero]).validate_json(_read("archetypes.json"))


def _read(path: str) -> bytes:
    return files("tabletop.systems.mutants.content").joinpath(path).read_bytes()


def read_characters(path: str) -> list[ReadyCharacter]:
    """Those in one file of this folder."""
    return TypeAdapter(list[ReadyCharacter]).validate_json(_read(path))


def _as_npc(group: str, character: ReadyCharacter) -> ReadyNpc:
    sheet = character.sheet.model_copy(update={"hero_points": 0})
    strength = f"Power level {sheet.power_level}" + ", minion" * sheet.minion
    return ReadyNpc(replace(character.blueprint(), sheet=sheet), group, strength)


@cache
def ready_npcs() -> tuple[ReadyNpc, ...]:
    return tuple(
        _as_npc(group, each) for key, group in _GROUPS.items() for each in read_characters(f"npcs/{key}.json")
    )
