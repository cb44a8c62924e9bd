"""Many real tables at once: the cases `busy` and `capacity`."""

import asyncio
import json
import math
import random
import sys
import time
from contextlib import AsyncExitStack

from django.urls import reverse

from tests.load import usage
from tests.load.clients import Party, seated
from tests.load.page import Page
from tests.load.play import p50, p99, spread

TURN = ("move", "attack", "end_turn")
SLOW = 10  # Times a lone attack.
FIRST_LOAD = 0.35  # Of a processor, in the search's first step.


class RealParty(Party):
    """Six open pages. The heroes take their turns in order, so it has fifteen commands to give."""

    def __init__(self, server, table):
        super().__init__(server, table)
        self.pages = [Page(server, session) for session in table.sessions]
        self.given = 0

    @property
    def commands_left(self):
        return len(self.table.heroes) * len(TURN) - self.given

    async def join(self):
        for page in self.pages:
            await page.load(reverse("combat:table", args=[self.table.id]))
        await super().join()
        await self.settled()
        self.start_heartbeats()

    async def leave(self):
        for page in self.pages:
            page.close()
        await super().leave()

    async def settled(self):
        for page in self.pages:
            await page.settled()

    def heard(self, seat, frame):
        self.pages[seat].heard(self.sockets[seat], json.loads(frame))

    async def play(self):
        player, step = divmod(self.given, len(TURN))
        self.given += 1
        self.pages[player].acting = TURN[step] == "attack"
        taken = await getattr(self, TURN[step])()
        if TURN[step] == "attack":
            self.pages[player].acted()
        return taken

    async def end_turn(self):
        web = self.web[self.attacks - 1]
        await web.open()
        return await self._timed(
            web.request("POST", reverse("combat:end_turn", args=[self.table.id])), b"seq"
        )


async def evening(parties, size):
    """A table gives each command at a random moment of its period, so that they collide by chance."""
    dice, start = random.Random(len(parties)), time.monotonic()

    async def play(party, moments):
        times = []
        for moment in moments:
            await asyncio.sleep(start + moment - time.monotonic())
            times.append(await party.play())
            if party.lost:  # An overloaded server would make each later command wait as long.
                break
        await party.settled()
        return times

    def moments():
        drawn = [(period + dice.random()) * size.pace for period in range(periods(size))]
        return [moment for moment in drawn if moment < size.seconds]

    async with asyncio.TaskGroup() as group:
        tables = [group.create_task(play(party, moments())) for party in parties]
    return [taken for times in tables for taken in times.result()]


def periods(size):
    return math.ceil(size.seconds / size.pace)


async def warm_up(server, table):
    """One turn, so that the server has loaded what pages need."""
    async with seated(RealParty(server, table)) as [party]:
        for _ in TURN:
            await party.play()
            await party.settled()


async def stagger(parties):
    """Takes a third of the tables to their attack, and a third to the end of their turn."""
    for number, party in enumerate(parties):
        for _ in range(number % len(TURN)):
            await party.play()
    for party in parties:
        await party.settled()


async def busy(server, tables, size):
    async with seated(*(RealParty(server, table) for table in tables)) as parties:
        await stagger(parties)
        times = await evening(parties, size)
        memory = usage.resident_bytes(server)
    return {
        **spread("busy", times),
        "busy_commands": len(times),
        "busy_requests": sum(len(page.asked) for party in parties for page in party.pages),
        "rss_mib": round(memory / 2**20, 1),
        "lost": sum(party.lost for party in parties),
    }


async def alone(server, tables):
    """A lone attack's time, and the server's processor time for a command. The first turn warms it."""
    attacks, cpu, count = [], 0, 0
    for table in tables:
        async with seated(RealParty(server, table)) as [party]:
            for number in range(party.commands_left):
                before = usage.cpu_ms(server)
                taken = await party.play()
                await party.settled()
                if number >= len(TURN):
                    attacks += [taken] * (TURN[number % len(TURN)] == "attack")
                    cpu, count = cpu + usage.cpu_ms(server) - before, count + 1
    return p50(attacks), cpu / count


def next_count(held, failed):
    """Doubles or halves until the answer lies between two counts, and then takes their geometric mean."""
    if not held or not failed:
        return held * 2 or failed // 2
    return round(math.sqrt(held * failed))


async def capacity(server, new_tables, size, workers):
    """The most tables at which a step's p99 stayed under the limit. Tables stay seated between steps."""
    lone, cpu = await alone(server, await new_tables(2 if size.steps > 1 else 1))
    count = size.first or max(1, round(FIRST_LOAD * workers * size.pace * 1000 / cpu))
    held, failed, steps, parties = 0, 0, [], []
    async with AsyncExitStack() as stack:
        while len(steps) < size.steps and count not in (0, held, failed):
            kept = [one for one in parties if one.commands_left >= periods(size) and not one.lost][:count]
            for party in set(parties) - set(kept):
                await party.leave()
            fresh = [RealParty(server, table) for table in await new_tables(count - len(kept))]
            await stagger(await stack.enter_async_context(seated(*fresh)))
            parties = kept + fresh
            try:
                times = await evening(parties, size)
                slowest, outcome = p99(times), f"p99 {p99(times):.0f} ms of {len(times)} commands"
            except ExceptionGroup as errors:  # An overloaded server may refuse, or hang up.
                slowest, outcome = math.inf, repr(errors.exceptions[0])[:200]
                for party in parties:
                    party.lost += 1
            held, failed = (count, failed) if slowest < SLOW * lone else (held, count)
            steps.append(f"{count} tables: {outcome}")
            print(f"  {steps[-1]}; the limit is {SLOW * lone:.0f}", file=sys.stderr)
            count = next_count(held, failed)
    return {
        "capacity_tables": held,
        "capacity_too_many": failed or None,
        "capacity_lone_attack_ms": lone,
        "capacity_command_cpu_ms": round(cpu, 1),
        "capacity_steps": steps,
    }
