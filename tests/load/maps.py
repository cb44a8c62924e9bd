"""A player's first view and a move with its new sight, on a real map with 50 tokens."""

import json
import math
import random
import statistics
import time
from contextlib import ExitStack
from uuid import uuid4

from websockets.sync.client import connect

from tabletop.maps.actions import scenes
from tabletop.maps.barriers import barriers_of
from tabletop.maps.geometry.segments import chain
from tabletop.maps.models import Token
from tabletop.maps.uvtt import read_map
from tests.load import usage
from tests.load.campaigns import session_of
from tests.load.weight import transferred_kb
from tests.support.tables import GameNight

PLAYERS, TOKENS = 5, 50


def roughened(walls, pieces):
    """Each wall as several, no two in line, as on a map of a cave."""

    dice = random.Random(1)

    def between(start, end, step):
        return start + (end - start) * step / pieces + (dice.uniform(-0.02, 0.02) if 0 < step < pieces else 0)

    return [
        piece
        for x1, y1, x2, y2 in walls
        for piece in chain((between(x1, x2, step), between(y1, y2, step)) for step in range(pieces + 1))
    ]


def tour(scene):
    """A walk, one cell a step, that sets out from the first door and goes everywhere it can."""

    obstacles = barriers_of(scene).obstacles
    start = scene.grid.snap(min(door["line"] for door in scene.doors.values())[:2])
    walk, trail, visited = [start], [start], {start}
    while trail:
        x, y = here = trail[-1]
        steps = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
        onward = next(
            (step for step in steps if step not in visited and not obstacles.blocks([here, step])), None
        )
        if onward:
            visited.add(onward)
            trail.append(onward)
        else:
            trail.pop()
        walk += trail[-1:]
    return walk


def set_table(path, wall_factor):
    """A GM and five players on the map with its doors open. Returns the seats, scene, walker and walk."""

    night = GameNight("mutants")
    players = [night.player, night.other, *(night.seat(f"Player {n}") for n in range(PLAYERS - 2))]
    found = read_map(path.read_bytes())
    found.walls = roughened(found.walls, wall_factor)
    scene = scenes.prepare(night.id, path.stem, found)
    for door in scene.doors.values():
        door["open"] = True
    scenes.create(night.gm.viewer, None, scene)
    walk = tour(scene)
    heroes = [night.hero(f"Hero {n}", seat) for n, seat in enumerate(players)]
    foes = [night.npc(f"Skeleton {n}") for n in range(TOKENS - PLAYERS)]
    spots = walk[:PLAYERS] + random.Random(1).sample(sorted(set(walk[PLAYERS:])), len(foes))
    placed = zip(heroes + foes, spots, strict=True)
    night.edit(lambda tx: [tx.create(Token(scene=scene, character=who, x=x, y=y)) for who, (x, y) in placed])
    scenes.show(night.gm.viewer, None, scene.pk)
    return night, [*players, night.gm], scene, heroes[0], walk[1:]


def timed_moves(server, night, seats, scene, walker, steps):
    """Milliseconds from sending each move until the last of the table has its frame."""
    url = f"ws://127.0.0.1:{server.port}/ws/c/{night.id}/"
    with ExitStack() as stack:
        sockets = []
        for seat in seats:
            cookie = {"Cookie": f"sessionid={session_of(seat)}"}
            sockets.append(
                stack.enter_context(connect(url, origin=server.url, additional_headers=cookie, proxy=None))
            )
            sockets[-1].send(json.dumps({"type": "hello", "cursor": night.campaign.seq}))
            sockets[-1].recv(60)
        times, cpu = [], usage.cpu_ms(server)
        for step in steps:
            order = {
                "type": "map.move",
                "id": uuid4().hex,
                "scene": str(scene.pk),
                "paths": {str(walker.pk): [step]},
            }
            sent = time.perf_counter()
            sockets[0].send(json.dumps(order))
            for socket in sockets:
                while '"moves"' not in (frame := socket.recv(60)):
                    assert '"error"' not in frame, frame
            times.append((time.perf_counter() - sent) * 1000)
        return sorted(times), (usage.cpu_ms(server) - cpu) / len(times)


def measure(server, path, wall_factor, moves, floor_ms):
    """This process must be using the server's database and data folder."""
    night, seats, scene, walker, walk = set_table(path, wall_factor)
    first_view = transferred_kb(server, session_of(seats[0]), night.id)
    times, cpu = timed_moves(server, night, seats, scene, walker, walk[:moves])
    night.update(scene, fog="off")
    return {
        "walls": len(scene.walls),
        "first_view_kb": first_view,
        "first_view_without_fog_kb": transferred_kb(server, session_of(seats[0]), night.id),
        "move_p50_ms": round(statistics.median(times), 1),
        "move_p95_ms": round(times[math.ceil(len(times) * 0.95) - 1], 1),
        "move_server_cpu_ms": round(cpu, 1),
        "move_over_floor": round(statistics.median(times) / floor_ms, 1),
    }
