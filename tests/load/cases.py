"""Sets up each case and runs it. Django must already be using the server's database and data folder."""

import asyncio
import gc
from typing import NamedTuple

from django.db import connection
from django.utils.functional import cached_property
from uvicorn.loops.auto import auto_loop_factory

from tests.load import campaigns, lab, maps, play, rules
from tests.load.weight import transferred_kb


class Size(NamedTuple):
    rounds: int
    busy_commands: int  # At each table. A turn holds five attacks, so at most 25.
    odds_repeats: int
    whole_forecasts: bool
    tables: int = 100
    crowd: int = 200
    entries: int = 100_000
    characters: int = 500


SIZES = {
    "full": Size(rounds=300, busy_commands=10, odds_repeats=5, whole_forecasts=True),
    "quick": Size(rounds=50, busy_commands=2, odds_repeats=3, whole_forecasts=False),
    "tiny": Size(8, 1, 1, False, tables=5, crowd=8, entries=200, characters=40),
}
FIRST_PAGE_ENTRIES = 150  # Thirty cards.


class Cases:
    def __init__(self, server, floor, size, map_file=None):
        self.server, self.floor, self.size, self.map_file = server, floor, size, map_file
        if connection.vendor == "sqlite":
            connection.cursor().execute("PRAGMA cache_size=-200000")  # Only for setting up, in this process.
        self.original = campaigns.fight()
        [self.played] = self.tables(1)

    def tables(self, count):
        return campaigns.copies(self.original, count)

    @cached_property
    def one_table(self):
        """Other cases need its floor, or the entries that it leaves."""
        return run(play.one_table(self.server, self.floor, self.played, self.size.rounds))

    def table(self):
        return self.one_table

    def busy(self):
        self.table()  # A server's first attack loads the game, which takes a third of a second.
        tables = self.tables(self.size.tables)
        return run(play.busy(self.server, self.floor, tables, self.size.busy_commands))

    def crowd(self):
        [table] = self.tables(1)
        campaigns.add_spectators(table, self.size.crowd - len(table.sessions))
        return run(play.crowd(self.server, self.floor, table, self.size.rounds // 3))

    def old(self):
        self.table()
        old, young, empty = self.tables(3)
        campaigns.fill_library(old, self.size.characters)
        campaigns.fill_log(old, self.played, self.size.entries)
        campaigns.fill_log(young, self.played, FIRST_PAGE_ENTRIES)
        if connection.vendor == "postgresql":
            connection.cursor().execute("ANALYZE")  # As autovacuum would have done long since.
        return run(play.old_against_new(self.server, old, young, empty, self.size.rounds // 8))

    def rules(self):
        ruled, plain = self.tables(2)
        rules.write_fifty(ruled)
        return run(rules.with_against_without(self.server, ruled, plain, self.size.rounds // 2))

    def weight(self):
        self.table()
        [table] = self.tables(1)
        campaigns.fill_log(table, self.played, FIRST_PAGE_ENTRIES)
        gm = table.sessions[-1]  # Whose page is the heaviest.
        return {"page_kb": transferred_kb(self.server, gm, table.id)}

    def odds(self):
        return lab.odds(self.one_table["floor_p50_ms"], self.size.odds_repeats)

    def forecast(self):
        return lab.forecasts(self.server, to_the_end=self.size.whole_forecasts)

    def sight(self):
        if not self.map_file:
            return {}
        floor_ms, moves = self.one_table["floor_p50_ms"], self.size.rounds // 3
        return {
            f"{prefix}_{name}": figure
            for prefix, walls in (("sight", 1), ("sight_10x", 10))
            for name, figure in maps.measure(self.server, self.map_file, walls, moves, floor_ms).items()
        }


def run(case):
    """With the clients' garbage collector off, so that its pauses are not charged to a server."""
    gc.disable()
    try:
        with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
            return runner.run(case)
    finally:
        gc.enable()
