"""A game's items, one to a row."""

from collections.abc import Iterable
from functools import lru_cache

from tabletop.archive.tables.columns import Column
from tabletop.archive.tables.files import Cell
from tabletop.archive.tables.layout import ColumnLayout
from tabletop.rules import Item, Ruleset

HIDDEN = Column(("hidden",), "Hidden from players", "boolean", aliases=("hidden", "secret"))
EXAMPLES = 3


@lru_cache(maxsize=16)
def layout(game: Ruleset) -> ColumnLayout:
    return ColumnLayout(game.item_schema, game.item_columns, after=(HIDDEN,))


def rows(game: Ruleset, entries: Iterable[tuple[Item, bool]]) -> list[list[Cell]]:
    """Each entry is an item, and whether it is hidden."""
    columns = layout(game)
    return [
        columns.cells({"name": item.name, "hidden": "yes" * hidden}, item.data) for item, hidden in entries
    ]


def examples(game: Ruleset) -> list[list[Cell]]:
    """A few of the game's own items, from across its catalogue."""
    spread = game.catalogue[:: max(1, len(game.catalogue) // EXAMPLES)][:EXAMPLES]
    return rows(game, [(item, False) for item in spread or [Item("Example", game.item_schema())]])
