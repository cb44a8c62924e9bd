"""The cases that time live play. Each returns its figures, with times in milliseconds."""

import asyncio
import math
import statistics

from tests.load.clients import FloorParty, Party, seated

WARM_UP = 5
PAUSE_SECONDS = 0.003  # Lets the server finish one command's tidying before the next is timed.


def p50(times):
    return round(statistics.median(times), 2)


def p99(times):
    return round(sorted(times)[math.ceil(len(times) * 0.99) - 1], 2)


def spread(name, times):
    return {f"{name}_p50_ms": p50(times), f"{name}_p99_ms": p99(times)}


def ratio(time, floor):
    return round(time / floor, 2)


async def in_turns(rounds, *commands):
    """The times of each command. They alternate, so that the machine's other work falls on all alike."""
    times = [[] for _ in commands]
    warm_up = min(WARM_UP, rounds - 1)
    for _ in range(warm_up + rounds):
        for command, taken in zip(commands, times, strict=True):
            taken.append(await command())
            await asyncio.sleep(PAUSE_SECONDS)
    return [taken[warm_up:] for taken in times]


async def one_table(server, floor, table, rounds):
    async with seated(FloorParty(floor, table), Party(server, table)) as (bare, party):
        floors, moves = await in_turns(rounds, bare.move, party.move)
        later_floors, attacks = await in_turns(math.ceil(rounds / 2), bare.move, party.attack_and_undo)
    return {
        **spread("floor", floors),
        **spread("move", moves),
        "move_over_floor": ratio(p50(moves), p50(floors)),
        **spread("attack_floor", later_floors),
        **spread("attack", attacks),
        "attack_over_floor": ratio(p50(attacks), p50(later_floors)),
        "lost": party.lost,
    }


async def crowd(server, floor, table, rounds):
    async with seated(FloorParty(floor, table), Party(server, table)) as (bare, party):
        floors, moves = await in_turns(rounds, bare.move, party.move)
    return {
        **spread("crowd_floor", floors),
        **spread("crowd", moves),
        "crowd_over_floor": ratio(p50(moves), p50(floors)),
        "lost": party.lost,
    }


async def warm_up(server, table):
    async with seated(Party(server, table)) as [party]:
        await party.move()
        for _ in table.heroes:
            await party.attack()
    table.seq = party.seq


async def first_and_later_attack(server, table):
    """The server has just started, and the table's pages have opened their sockets again."""
    async with seated(Party(server, table)) as [party]:
        first = await party.attack_and_undo()
        [later] = await in_turns(len(table.heroes), party.attack_and_undo)
    return first, p50(later)


async def old_against_new(server, old, young, empty, rounds):
    """`young` has just enough entries to fill the log's first page, and `empty` has none."""
    figures = {}
    async with seated(Party(server, old), Party(server, young), Party(server, empty)) as parties:
        pages = [p50(times) for times in await in_turns(rounds, *(party.page for party in parties))]
        figures |= dict(zip(("old_page_ms", "young_page_ms", "new_page_ms"), pages, strict=True))
        figures |= {
            "old_page_over_young": ratio(pages[0], pages[1]),
            "old_page_over_new": ratio(pages[0], pages[2]),
        }
        aged, _, new = parties
        for name, commands in {
            "move": (aged.move, new.move),
            "attack": (aged.attack_and_undo, new.attack_and_undo),
        }.items():
            slow, quick = map(p50, await in_turns(rounds, *commands))
            figures |= {f"old_{name}_ms": slow, f"old_{name}_over_new": ratio(slow, quick)}
    return figures | {"lost": sum(party.lost for party in parties)}
