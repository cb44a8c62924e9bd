"""NPCs, one to a row: the game's quick numbers, and the whole character where those are not enough."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from tabletop.archive import character_files, limits
from tabletop.archive.character_files import CharacterFile
from tabletop.archive.tables.columns import Column
from tabletop.archive.tables.files import Cell
from tabletop.archive.tables.layout import NAME, ColumnLayout
from tabletop.archive.tables.reading import Fault, ParsedRow, Table
from tabletop.characters.models import NAME_LENGTH
from tabletop.forms.decoding import parse_json
from tabletop.rules import Blueprint, Refusal, Ruleset, World

COPIES = Column(
    ("copies",),
    "How many",
    "integer",
    "More than 1 makes numbered copies.",
    aliases=("count", "number", "quantity", "qty"),
)
NOTES = Column(("notes",), "Notes", aliases=("note", "description", "comments"), is_prose=True)
WHOLE = Column(
    ("whole",), "Whole sheet", description="Filled in by an export, for an NPC with more than these numbers."
)
LONGEST_CELL = 32_000  # A spreadsheet cuts a longer one short.


@lru_cache(maxsize=16)
def layout(game: Ruleset) -> ColumnLayout:
    return ColumnLayout(game.quick_schema, game.npc_columns, before=(NAME, COPIES), after=(NOTES, WHOLE))


def world_of(game: Ruleset, blueprint: Blueprint) -> World:
    """A world with only this character in it, as "it"."""
    return World(game, game.variants_schema(), {"it": blueprint.actor("it")})


def rows(game: Ruleset, npcs: Iterable[Blueprint]) -> list[list[Cell]]:
    columns, result = layout(game), []
    for npc in npcs:
        numbers = game.quick_numbers(world_of(game, npc), "it")
        whole = ""
        if numbers is None or _whole(game, game.quick_npc(npc.name, numbers)) != _whole(game, npc):
            whole = _whole(game, npc)
        if max(len(whole), len(npc.notes)) > LONGEST_CELL:
            raise Refusal(f"{npc.name} is too large for a spreadsheet's cell. Export them from their sheet.")
        result.append(
            columns.cells({"name": npc.name, "copies": 1, "notes": npc.notes, "whole": whole}, numbers)
        )
    return result


def examples(game: Ruleset) -> list[list[Cell]]:
    return [
        layout(game).cells({"name": "Guard", "copies": 3, "notes": "Watches the gate."}, game.quick_schema())
    ]


def _whole(game: Ruleset, npc: Blueprint) -> str:
    return CharacterFile.of(game, replace(npc, notes=""), brief=True).model_dump_json(exclude_defaults=True)


def blueprints(game: Ruleset, table: Table) -> list[Blueprint]:
    """The NPCs of a table that has been read. A row that makes none becomes one of its faults."""
    npcs: list[Blueprint] = []
    for row in list(table.rows):
        copies, name = row.own.get("copies", 1), row.own["name"]
        try:
            if not 1 <= copies <= limits.NPCS_AT_ONCE - len(npcs):
                raise Refusal(
                    f"How many must be 1 or more, and at most {limits.NPCS_AT_ONCE} in the whole file."
                )
            npc = _blueprint(game, table, row)
        except Refusal as refusal:
            table.faults.append(Fault(row.number, name, None, "", str(refusal).removesuffix(".")))
            table.rows.remove(row)
            continue
        names = [f"{name[: NAME_LENGTH - 4]} {n}" for n in range(1, copies + 1)] if copies > 1 else [name]
        npcs += [replace(npc, name=each, notes=row.own.get("notes", npc.notes)) for each in names]
    return npcs


def _blueprint(game: Ruleset, table: Table, row: ParsedRow) -> Blueprint:
    if "whole" in row.own:
        npc = character_files.parse(parse_json(row.own["whole"])).blueprint(game)
        if not row.stated or game.quick_numbers(world_of(game, npc), "it") == row.data:
            return npc
        table.warnings.append(
            f"Row {row.number} ({row.own['name']}): its numbers differ from its whole sheet, "
            "so it is built from the numbers alone."
        )
    return game.quick_npc(row.own["name"], row.data)
