"""Long jobs: how they hold up another table, and the memory that pictures take."""

import asyncio
import math
import random
import re
import time
from contextlib import asynccontextmanager
from dataclasses import replace
from itertools import cycle, islice
from uuid import uuid4

import httpx
from django.urls import reverse
from PIL import Image

from tests.load import notes, usage
from tests.load.clients import CSRF, Party, seated
from tests.load.play import in_turns, p50, ratio

PATIENCE = 180
PAUSE_SECONDS = 0.02
HEAVY_ROLL = "[[1000d10!>2]]"
MAP_PIXELS, PORTRAIT_PIXELS = 150_000_000, 7000 * 7000


def picture(folder, pixels):
    """A square PNG, made once for all installs. It is plain, so that decoding is all that it costs."""
    path, side = folder / f"{pixels}.png", math.isqrt(pixels)
    if not path.exists():
        Image.new("RGB", (side, side), "olive").save(path, compress_level=1)
    return path.name, path.read_bytes()


def spreadsheet(count):
    """A catalogue of this many new items, each a copy of one of the game's."""
    from tabletop.archive.tables import catalogues, files
    from tabletop.systems.mutants import RULESET

    items = zip(range(count), cycle(RULESET.catalogue))
    rows = catalogues.rows(RULESET, [(replace(item, name=f"Thing {n}"), False) for n, item in items])
    return "items.csv", files.as_csv([[column.title for column in catalogues.layout(RULESET).columns], *rows])


def vault(count):
    """Pages of 10 KB, so that 2,000 are nearly the 20 MB that one import may hold."""
    from tests.archive.support import zipped

    pages = islice(notes.vault().items(), count)
    return "vault.zip", zipped({path: text + "\n\nAnd so on, and so on." * 360 for path, text in pages})


def cave(walls):
    """A map file of 200 cells a side, with crooked walls of ten segments strewn over it."""
    from tests.maps.files import uvtt

    dice = random.Random(1)
    starts = ((dice.uniform(5, 185), dice.uniform(5, 195)) for _ in range(walls // 10))
    lines = [[(x + step, y + dice.uniform(-1, 1)) for step in range(11)] for x, y in starts]
    return "cave.dd2vtt", uvtt(size=(200, 200), walls=lines)


class Gm:
    """The GM of a table, who may wait long for an answer."""

    def __init__(self, http, table):
        self.http, self.table = http, table

    def url(self, route, *args):
        return reverse(route, args=[self.table.id, *args])

    async def post(self, path, files=None, *, may_refuse=False, **fields):
        headers = {"HX-Request": "true", "X-CSRFToken": CSRF, "X-Command-Id": uuid4().hex}
        response = await self.http.post(path, data=fields, files=files, headers=headers)
        refused = may_refuse and response.status_code in (400, 409, 422)
        assert response.is_success or refused, (path, response, response.text[:300])
        return response.is_success

    async def roll(self, most):
        """As many heavy rolls in one line as the install takes."""
        while most and not await self.post(
            self.url("chat:send"), may_refuse=True, message=" ".join([HEAVY_ROLL] * most)
        ):
            most //= 2
        return {"job_dice_rolls_taken": most}

    async def loot(self):
        await self.post(self.url("equipment:loot", self.table.heroes[0].id))

    async def export(self):
        return (await self.http.get(self.url("archive:download"))).raise_for_status().content

    async def import_(self, archive):
        await self.post(reverse("archive:import"), {"file": ("campaign.zip", archive)})

    async def import_items(self, file):
        await self.post(self.url("archive:apply"), {"file": file}, table="items")

    async def import_notes(self, file):
        await self.post(self.url("handouts:import"), {"file": file}, confirm="on")

    async def reverse_import(self, route, page="archive:import_into"):
        """Presses Undo or Put back, whichever the list of imports has."""
        listed = (await self.http.get(self.url(page))).raise_for_status().text
        await self.post(self.url(route), seq=re.search(r'"seq"(?: value="|: )(\d+)', listed)[1])

    async def upload_map(self, file):
        await self.post(self.url("maps:upload"), {"file": file})

    async def enter(self, file):
        """Uploads a map, and sends the party there."""
        headers = {"X-CSRFToken": CSRF}
        made = await self.http.post(self.url("maps:upload"), files={"file": file}, headers=headers)
        scene = made.raise_for_status().json()["url"].rstrip("/").rpartition("/")[2]
        order = {"characters": [hero.id for hero in self.table.heroes], "to_scene": scene, "to": [100, 100]}
        sent = await self.http.post(self.url("maps:send", self.table.scene), json=order, headers=headers)
        sent.raise_for_status()

    async def upload_portrait(self, hero, file):
        await self.post(self.url("handouts:change_portrait", hero.id), {"picture": file})


@asynccontextmanager
async def gm_of(server, table):
    cookies = {"sessionid": table.sessions[-1], "csrftoken": CSRF}
    async with httpx.AsyncClient(
        base_url=server.url, cookies=cookies, trust_env=False, verify=False, timeout=PATIENCE
    ) as http:
        yield Gm(http, table)


async def archive_of(server, table):
    async with gm_of(server, table) as gm:
        return await gm.export()


async def beside(server, neighbour, name, table, job, rounds):
    """The slowest move at the table `neighbour` while the GM of `table` waits for `job(gm)`."""
    async with seated(Party(server, neighbour, patience=PATIENCE)) as [party], gm_of(server, table) as gm:
        [usual] = await in_turns(rounds, party.move)
        start, work, moves = time.perf_counter(), asyncio.create_task(job(gm)), []
        while not work.done():
            await asyncio.sleep(PAUSE_SECONDS)
            moves.append(await party.move())
        return (work.result() or {}) | {
            f"job_{name}_s": round(time.perf_counter() - start, 2),
            f"job_{name}_move_ms": round(max(moves), 1),
            f"job_{name}_move_over_usual": ratio(max(moves), p50(usual)),
        }


async def pictures_at_once(server, table, portrait, map_file):
    """Memory is sampled too, since the system keeps no peak for several processes together."""
    async with gm_of(server, table) as gm:
        start, peak = time.perf_counter(), 0
        uploads = [gm.upload_portrait(hero, portrait) for hero in table.heroes]
        work = asyncio.gather(*uploads, gm.upload_map(map_file))
        while not work.done():
            peak = max(peak, usage.resident_bytes(server))
            await asyncio.sleep(PAUSE_SECONDS)
        work.result()
    return {
        "pictures_peak_mb": round(max(peak, usage.peak_bytes(server)) / 1e6),
        "pictures_s": round(time.perf_counter() - start, 1),
    }
