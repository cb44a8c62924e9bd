"""Sets up each case and runs it. Django must already be using the server's database and data folder.

A case yields its figures as it gets them, so that a failure keeps the earlier ones. What only some cases
or some installs have is imported where it is used.
"""

import asyncio
import gc
import math
from importlib.util import find_spec
from pathlib import Path

from django.db import connection, connections
from django.utils.functional import cached_property
from uvicorn.loops.auto import auto_loop_factory

from tests.load import campaigns, evening, large, play
from tests.load.floor import Floor
from tests.load.sizes import Size

FIRST_PAGE_ENTRIES = 150  # Thirty cards.


class Cases:
    def __init__(self, server, stack, settings):
        self.server, self.stack, self.size = server, stack, Size(**settings["size"])
        self.workers, self.map_file = settings["workers"], settings["map"]
        self.uploads = Path(settings["uploads"])
        stack.callback(connection.close)
        if connection.vendor == "sqlite":
            connection.cursor().execute("PRAGMA cache_size=-200000")  # Only for setting up, in this process.
        self.original = campaigns.fight()

    def run(self, work):
        """With the clients' garbage collector off, so that its pauses are not charged to a server."""
        gc.disable()
        try:
            with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
                return runner.run(asyncio.wait_for(work, self.size.patience))
        finally:
            gc.enable()

    def tables(self, count):
        return campaigns.copies(self.original, count)

    def real_tables(self, count):
        return campaigns.one_at_a_time(self.tables(count))

    def samples(self, fraction):
        return math.ceil(self.size.rounds / fraction)

    def start_afresh(self):
        """Memory that earlier cases took is not given back."""
        self.server.restart()

    @cached_property
    def floor(self):
        return self.stack.enter_context(Floor(self.server))

    @cached_property
    def played(self):
        """A table with moves and attacks in its log. Playing them warms the server."""
        [table] = self.tables(1)
        self.run(play.warm_up(self.server, table))
        return table

    @cached_property
    def one_table(self):
        return self.run(play.one_table(self.server, self.floor, *self.tables(1), self.size.rounds))

    def table(self):
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA synchronous" if connection.vendor == "sqlite" else "SHOW fsync")
            yield {"fsync": cursor.fetchone()[0] in (2, "on")}
        yield self.one_table

    def turn(self):
        from tests.load import turn

        for tab in ("map", "sheet"):
            warming, *tables = self.real_tables(1 + math.ceil(self.size.turns / turn.TURNS_A_TABLE))
            self.run(evening.warm_up(self.server, warming))
            yield self.run(turn.turns(self.server, tables, tab, self.size.turns))

    def likeness(self):
        from tests.load import turn

        yield self.run(turn.likeness(self.server, *self.real_tables(1)))

    def busy(self):
        if self.size.tables > len(self.original.sessions):  # With fewer, memory is of no interest.
            self.start_afresh()
        yield self.run(evening.busy(self.server, self.real_tables(self.size.tables), self.size))

    def capacity(self):
        def made(count):
            try:
                return self.real_tables(count)
            finally:
                connections.close_all()

        yield self.run(
            evening.capacity(
                self.server, lambda count: asyncio.to_thread(made, count), self.size, self.workers
            )
        )

    def start(self):
        found = []
        for table in self.tables(self.size.starts):
            self.start_afresh()
            found.append(self.run(play.first_and_later_attack(self.server, table)))
        first, later = (play.p50(times) for times in zip(*found, strict=True))
        yield {
            "first_attack_ms": first,
            "later_attack_ms": later,
            "first_attack_over_later": play.ratio(first, later),
        }

    def jobs(self):
        from tests.load import jobs

        share = self.size.share
        table, old = self.tables(2)
        campaigns.fill_pack(table, share(500))
        self.run(play.warm_up(self.server, old))
        campaigns.fill_log(old, old, share(10_000))
        archive = self.run(jobs.archive_of(self.server, old))
        picture = jobs.picture(self.uploads, share(jobs.MAP_PIXELS))
        items, vault = jobs.spreadsheet(share(2000)), jobs.vault(share(2000))
        cave = jobs.cave(share(20_000))
        long_jobs = {
            "dice": lambda gm: gm.roll(share(20)),
            "loot": lambda gm: gm.loot(),
            "import": lambda gm: gm.import_(archive),
            "spreadsheet": lambda gm: gm.import_items(items),
            "spreadsheet_undo": lambda gm: gm.reverse_import("combat:undo"),
            "spreadsheet_redo": lambda gm: gm.reverse_import("combat:redo"),
            "notes": lambda gm: gm.import_notes(vault),
            "notes_undo": lambda gm: gm.reverse_import("combat:undo", "handouts:import"),
            "picture": lambda gm: gm.upload_map(picture),
            "walls": lambda gm: gm.enter(cave),
        }
        worst = 0
        for (name, job), neighbour in zip(long_jobs.items(), self.tables(len(long_jobs)), strict=True):
            yield (found := self.run(jobs.beside(self.server, neighbour, name, table, job, self.samples(5))))
            worst = max(worst, found[f"job_{name}_move_over_usual"])
        yield {"job_move_over_usual": worst}

    def pictures(self):
        from tests.load import jobs

        files = [
            jobs.picture(self.uploads, self.size.share(n)) for n in (jobs.PORTRAIT_PIXELS, jobs.MAP_PIXELS)
        ]
        self.start_afresh()
        yield self.run(jobs.pictures_at_once(self.server, *self.tables(1), *files))

    def lists(self):
        [table] = self.tables(1)
        campaigns.fill_pack(table, self.size.share(50))
        campaigns.fill_shelf(table, self.size.share(200))
        yield self.run(large.lists(self.server, table, self.size.repeats))

    def large(self):
        share = self.size.share
        self.run(evening.warm_up(self.server, *self.real_tables(1)))
        [table] = campaigns.one_at_a_time([campaigns.fight(foes=max(share(95), campaigns.PLAYERS))])
        campaigns.fill_pack(table, share(500))
        campaigns.fill_powers(table, share(100))
        yield self.run(large.slowest(self.server, table))

    def forecast(self):
        from tests.load.forecast import forecasts

        yield forecasts(self.server, self.size.games, to_the_end=self.size.whole_forecasts)

    def crowd(self):
        [table] = self.tables(1)
        campaigns.add_spectators(table, self.size.crowd - len(table.sessions))
        yield self.run(play.crowd(self.server, self.floor, table, self.samples(3)))

    def old(self):
        old, young, empty = self.tables(3)
        campaigns.fill_library(old, self.size.characters)
        campaigns.fill_log(old, self.played, self.size.entries)
        campaigns.fill_log(young, self.played, FIRST_PAGE_ENTRIES)
        if connection.vendor == "postgresql":
            connection.cursor().execute("ANALYZE")  # As autovacuum would have done long since.
        yield self.run(play.old_against_new(self.server, old, young, empty, self.samples(8)))

    def rules(self):
        if find_spec("tabletop.campaigns.written_rules"):
            from tests.load import rules

            ruled, plain = self.tables(2)
            rules.write_fifty(ruled)
            yield self.run(rules.with_against_without(self.server, ruled, plain, self.samples(2)))

    def weight(self):
        from tests.load.weight import transferred_kb

        [table] = self.tables(1)
        campaigns.fill_log(table, self.played, FIRST_PAGE_ENTRIES)
        gm = table.sessions[-1]  # Whose page is the heaviest.
        yield {"page_kb": transferred_kb(self.server, gm, table.id)}

    def odds(self):
        from tests.load import lab

        yield lab.odds(self.one_table["floor_p50_ms"], self.size.repeats)

    def sight(self):
        if self.map_file and find_spec("tabletop.maps.barriers"):
            from tests.load import maps

            floor_ms = self.one_table["floor_p50_ms"]
            for prefix, walls in (("sight", 1), ("sight_10x", 10)):
                found = maps.measure(self.server, Path(self.map_file), walls, self.samples(3), floor_ms)
                yield {f"{prefix}_{name}": figure for name, figure in found.items()}
            found = maps.measure_in_the_dark(self.server, Path(self.map_file), self.samples(3), floor_ms)
            yield {f"sight_dark_{name}": figure for name, figure in found.items()}
