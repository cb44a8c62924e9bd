"""Reading rows against a schema: finding the header, then each cell, with every problem named."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.functional import cached_property
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from tabletop.archive import limits
from tabletop.archive.tables.columns import BadCellError, Column, columns_of, plain
from tabletop.archive.tables.files import Cell, Grid, too_many_rows
from tabletop.characters.details import NOTES_LENGTH
from tabletop.characters.models import NAME_LENGTH
from tabletop.rules import complaints

HEADER_WITHIN = 30

NAME = Column(("name",), "Name", aliases=("item", "item name", "npc", "character", "title", "weapon", "gear"))
_UNITS = {"ft", "feet", "m", "yd", "yds", "yards", "kg", "lb", "lbs", "ep", "pp", "cr", "x", "rounds", "dots"}


@dataclass(frozen=True)
class ParsedRow:
    number: int
    own: dict[str, Any]  # The name, and whatever else is the host's and not the game's.
    data: Any
    filled: bool  # Whether any of the game's cells said anything.


@dataclass
class Table:
    rows: list[ParsedRow] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)  # The game's columns that the file has.
    own_columns: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Header:
    grid: Grid
    index: int
    columns: dict[int, Column]

    @property
    def score(self) -> int:
        return len({column.path for column in self.columns.values()})


@dataclass(frozen=True)
class ColumnLayout:
    """The host's own columns around those of a game's schema."""

    schema: type[BaseModel]
    before: tuple[Column, ...] = (NAME,)
    after: tuple[Column, ...] = ()

    @cached_property
    def game_columns(self) -> tuple[Column, ...]:
        return columns_of(self.schema)

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        taken = {plain(column.title) for column in self.game_columns}
        return (*self.before, *self.game_columns, *(c for c in self.after if plain(c.title) not in taken))

    @cached_property
    def _by_heading(self) -> dict[str, Column]:
        found: dict[str, list[Column]] = {}
        for column in self.columns:
            for alias in {_spelling(name) for name in (*column.aliases, _bare(column.title))}:
                found.setdefault(alias, []).append(column)
        by_alias = {alias: columns[0] for alias, columns in found.items() if len(columns) == 1}
        by_path = {_spelling("".join(column.path)): column for column in self.columns}
        return by_alias | by_path | {_spelling(column.title): column for column in self.columns}

    def header(self, grids: Iterable[Grid]) -> Header | None:
        """The row, in any reading of the file, that has a name column and the most others of ours."""
        headers = [
            Header(grid, index, columns)
            for grid in grids
            for index, row in [pair for pair in enumerate(grid) if any(pair[1])][:HEADER_WITHIN]
            if NAME in (columns := self._columns_in(row)).values()
        ]
        return max(headers, key=lambda header: header.score, default=None)

    def lacks_only_name(self, grids: Iterable[Grid]) -> bool:
        found = [self._columns_in(grid[0]).values() for grid in grids if grid]
        return any(len(columns) > 1 and NAME not in columns for columns in found)

    def _columns_in(self, row: Sequence[str]) -> dict[int, Column]:
        found = {
            position: column
            for position, cell in enumerate(row)
            if 0 < len(cell) < 100
            and (
                column := self._by_heading.get(_spelling(cell))
                or self._by_heading.get(_spelling(_bare(cell)))
            )
        }
        named = [position for position in found if plain(row[position]) == "name"]
        return {at: column for at, column in found.items() if column is not NAME or not named or at in named}

    def read(self, header: Header) -> Table:
        headings = header.grid[header.index]
        table = Table(columns=[column for column in self.game_columns if column in header.columns.values()])
        table.own_columns = {
            column.path[0] for column in header.columns.values() if column not in table.columns
        }
        for column in self.columns:
            if list(header.columns.values()).count(column) > 1:
                table.problems.append(f"Row {header.index + 1}: there are two columns for {column.title}.")
        for position, heading in enumerate(headings):
            if heading and position not in header.columns:
                table.warnings.append(
                    f"The column “{heading[:60]}” is not one of this game's, and is left out."
                )
        body = [(n, row) for n, row in enumerate(header.grid, 1) if n > header.index + 1 and any(row)]
        if len(body) > limits.TABLE_ROWS:
            raise too_many_rows()
        for number, cells in body:
            if cells == headings or all(re.fullmatch(r"[-=_:]*", cell) for cell in cells):
                continue
            if number == body[-1][0] and plain(next(filter(None, cells))) in ("total", "totals", "sum"):
                table.warnings.append(f"Row {number} is a total, and is left out.")
            elif any(cells[len(headings) :]):
                table.problems.append(
                    f"Row {number} has more cells than the header. Look for a stray separator."
                )
            else:
                self._read_row(table, number, {p: cells[p] for p in header.columns if p < len(cells)}, header)
        if not table.rows and not table.problems:
            table.problems.append("There are no rows under the header.")
        return table

    def _read_row(self, table: Table, number: int, cells: dict[int, str], header: Header) -> None:
        own: dict[str, Any] = {}
        values: dict[tuple[str, ...], Any] = {}
        suffixes: list[tuple[Column, str, str]] = []
        problems: list[str] = []
        for position, text in cells.items():
            column = header.columns[position]
            if column.is_blank(text):
                continue
            try:
                value, suffix = column.read(text)
            except BadCellError as error:
                problems.append(f"{column.title} “{text[:60]}” {error}")
                continue
            if column in self.game_columns:
                values[column.path] = value
            else:
                own[column.path[0]] = value
            if suffix:
                suffixes.append((column, text, suffix))
        for column, text, suffix in suffixes:
            if problem := self._apply_suffix(values, column, suffix):
                problems.append(f"{column.title} “{text}” {problem}")
        name = own["name"] = " ".join(own.get("name", "").split())
        if not name or len(name) > NAME_LENGTH:
            problems.append(f"the name is over {NAME_LENGTH} characters" if name else "there is no name")
        if len(own.get("notes", "")) > NOTES_LENGTH:
            problems.append(f"the notes are over {NOTES_LENGTH:,} characters")
        try:
            data = self.schema.model_validate(self._nested(values))
        except ValidationError as error:
            problems += [self._explain(detail) for detail in error.errors()]
        else:
            if not problems:
                table.rows.append(ParsedRow(number, own, data, bool(values)))
        where = f"Row {number} ({name[:40]})" if name else f"Row {number}"
        table.problems += [f"{where}: {problem}." for problem in problems]

    def _apply_suffix(self, values: dict[tuple[str, ...], Any], column: Column, suffix: str) -> str:
        """The L of `2L` belongs in the column for the type of damage. Returns what is wrong, if anything."""
        words = set(re.findall(r"[a-z]+", f"{column.title} {column.description}".casefold()))
        stem = column.path[-1].split("_")[0]
        for other in self.game_columns:
            related = stem in f"{other.path[-1]} {other.title}".casefold()
            if related and other.kind == "choice" and not other.many and other.path[:-1] == column.path[:-1]:
                try:
                    chosen = other.choice(suffix)
                except BadCellError:
                    continue
                return (
                    "" if values.setdefault(other.path, chosen) == chosen else f"disagrees with {other.title}"
                )
        stated = words & _UNITS
        unit = plain(suffix)
        return "" if unit in words or (unit in _UNITS and not stated) else "is not a plain number"

    def _nested(self, values: dict[tuple[str, ...], Any]) -> dict[str, Any]:
        nested: dict[str, Any] = {}
        for path, value in values.items():
            holder = nested
            for step in path[:-1]:
                holder = holder.setdefault(step, {})
            holder[path[-1]] = value
        return nested

    def _explain(self, error: ErrorDetails) -> str:
        column = next((c for c in self.game_columns if error["loc"][: len(c.path)] == c.path), None)
        return complaints.problem(error, column.title if column else "").removesuffix(".")

    def cells(self, own: dict[str, Any], data: BaseModel | None) -> list[Cell]:
        values = data.model_dump(mode="json") if data else None
        defaults = self.schema().model_dump(mode="json")
        return [
            _cell(column, values, defaults) if column in self.game_columns else own.get(column.path[0], "")
            for column in self.columns
        ]


def _cell(column: Column, values: Any, defaults: Any) -> Cell:
    for step in column.path:
        if values is None:
            return ""
        values, defaults = values[step], (defaults or {}).get(step)
    if defaults is None and values in ("", [], {}) and not column.nullable:
        return ""
    return column.write(values, defaults)


def _bare(heading: str) -> str:
    """A heading without its unit or remark: Range (ft)."""
    return re.split(r"[(\[（]", heading)[0]


def _spelling(heading: str) -> str:
    """British and American headings, and the usual short ones, are the same."""
    word = plain(heading).replace("armour", "armor").replace("defence", "defense")
    return {"dmg": "damage", "qty": "quantity", "atk": "attack", "def": "defense"}.get(word, word)
