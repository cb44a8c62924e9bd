"""Real Chromium pages play turns: the cases `turn` and `likeness`."""

import asyncio
import statistics
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from django.urls import reverse
from playwright.async_api import async_playwright

from tests.browser.harness import DESKTOP
from tests.load import usage
from tests.load.browser import CHROMIUM
from tests.load.clients import seated
from tests.load.evening import TURN, RealParty
from tests.load.play import p50

PATIENCE_MS = 60_000
QUIET_SECONDS = 0.5  # Longer than any wait in the pages' scripts.
PAUSE = "(ms) => new Promise((done) => setTimeout(done, ms))"
TURNS_A_TABLE = 4  # The fifth hero is followed by a foe, and not by a player.
# What can be read in the parts that a page fetches. A closed menu shows only its chosen option.
OWN_VIEW = """() => [...document.querySelectorAll(":is(.action-area, #sheet-tab, #chat-speakers) *")]
  .filter((part) => part.checkVisibility() && !part.matches("option, optgroup"))
  .map((part) => {
    if (part.matches("select")) return part.selectedOptions[0]?.text;
    if (part.matches("input, textarea")) return [part.value, part.checked];
    return [...part.childNodes].filter((node) => node instanceof Text).map((node) => node.data.trim());
  }).join()"""
# Notes when the page is next pressed, and when it first has more of `selector` than it has now.
WATCH = """(selector) => {
  window.pressed = window.shown = null;
  for (const type of ["click", "keydown"]) {
    addEventListener(type, () => { window.pressed ??= Date.now(); }, { capture: true, once: true });
  }
  const count = () => document.querySelectorAll(selector).length;
  const before = count();
  new MutationObserver((_, observer) => {
    if (count() <= before) return;
    window.shown = Date.now();
    observer.disconnect();
  }).observe(document, { subtree: true, childList: true, attributes: true });
}"""


class Seat:
    """A page, and the requests that it has made since the last command began."""

    def __init__(self, page):
        self.page, self.asked, self.waiting, self.events = page, [], set(), 0
        page.on("request", self._began)
        page.on("requestfinished", self._ended)
        page.on("requestfailed", self._ended)

    @property
    def fetched(self):
        files = ("/v/", "/static/", "/emblems/")
        return [path for method, path in self.asked if method == "GET" and not path.startswith(files)]

    async def noted(self, name):
        """Playwright's own polling evaluates text, which the content security policy forbids."""
        async with asyncio.timeout(PATIENCE_MS / 1000):
            while not (moment := await self.page.evaluate(f"window.{name}")):
                await asyncio.sleep(0.1)
        return moment

    def _began(self, request):
        self.asked.append((request.method, urlsplit(request.url).path))
        self.waiting.add(request)
        self.events += 1

    def _ended(self, request):
        self.waiting.discard(request)


async def quiet(seats):
    """Timed by the pages' own clocks, so that on a slow machine their shorter waits still end first."""

    def events():
        return [one.events for one in seats]

    async with asyncio.timeout(PATIENCE_MS / 1000):
        before = None
        while before != events() or any(one.waiting for one in seats):
            while any(one.waiting for one in seats):
                await asyncio.sleep(0.05)
            before = events()
            await asyncio.gather(*(one.page.evaluate(PAUSE, QUIET_SECONDS * 1000) for one in seats))


async def idle(server):
    """A page that opens also saves its offline copy, by requests that only its service worker sees."""
    async with asyncio.timeout(PATIENCE_MS / 1000):
        before = None
        while before != (before := usage.cpu_ms(server)):
            await asyncio.sleep(QUIET_SECONDS)


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])


@asynccontextmanager
async def opened(browser, server, table, sessions, tab):
    async def sit(session):
        context = await browser.new_context(**DESKTOP, reduced_motion="reduce")
        context.set_default_timeout(PATIENCE_MS)
        await context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
        seat = Seat(await context.new_page())
        await seat.page.goto(server.url + reverse("combat:table", args=[table.id]))
        for ready in ("#live[data-connected]", '.map-stage[aria-busy="false"]'):
            await seat.page.wait_for_selector(ready, state="attached")
        if tab == "sheet":
            await seat.page.click('[data-show="sheet"]')
            await seat.page.wait_for_selector("#sheet-tab .sheet")
        return seat

    seats = await asyncio.gather(*map(sit, sessions[:-1]))
    for seat in seats:  # The GM comes last, since their bar depends on who is online.
        await seat.page.wait_for_selector(f"#online li:nth-child({len(seats)})", state="attached")
    seats.append(await sit(sessions[-1]))
    await quiet(seats)
    yield seats
    for seat in seats:
        await seat.page.context.close()


async def give(command, seats, table, player):
    """Milliseconds from the press until every page shows the result. Seat n is hero n's."""
    hero, following = table.heroes[player : player + 2]
    x, y = hero.at
    result = {
        "move": f'[data-token="{hero.id}"][data-at="{x:g},{y + 1:g}"]',
        "attack": "#log .card-result",
        "end_turn": f"#row-{following.id}[aria-current]",
    }[command]
    for number, seat in enumerate(seats):
        seat.asked.clear()
        ready = command == "end_turn" and number == player + 1
        await seat.page.evaluate(WATCH, f"body:has({result}) #bar.my-turn #act .go" if ready else result)
    page = seats[player].page
    if command == "move":  # By its key, which reaches a map that a sheet covers.
        await page.dispatch_event(".map-stage", "keydown", {"key": "ArrowDown"})
    else:
        await page.click("#act .go" if command == "attack" else "#end-turn")
    shown = [await seat.noted("shown") for seat in seats]
    await quiet(seats)
    return max(shown) - await seats[player].noted("pressed")


async def measured(server, command, seats, table, player):
    views = [await seat.page.evaluate(OWN_VIEW) for seat in seats]
    cpu = usage.cpu_ms(server)
    shown = await give(command, seats, table, player)
    cpu = usage.cpu_ms(server) - cpu
    same = [
        seat for seat, view in zip(seats, views, strict=True) if await seat.page.evaluate(OWN_VIEW) == view
    ]
    return {
        "cpu_ms": cpu,
        "requests": sum(len(seat.asked) for seat in seats),
        "needless": sum(len(seat.fetched) for seat in same),
        "shown_ms": shown,
    }


async def turns(server, tables, tab, count):
    """Means for each command and for a whole turn, but the median of the time until it is shown."""
    samples = {command: [] for command in TURN}
    async with chromium() as browser:
        for number, table in enumerate(tables):
            async with opened(browser, server, table, table.sessions, tab) as seats:
                await idle(server)
                for player in range(min(TURNS_A_TABLE, count - number * TURNS_A_TABLE)):
                    for command, found in samples.items():
                        found.append(await measured(server, command, seats, table, player))
    figures = {}
    for name in ("cpu_ms", "requests", "needless", "shown_ms"):
        middle = p50 if name == "shown_ms" else statistics.fmean
        each = {command: middle([one[name] for one in found]) for command, found in samples.items()}
        figures[f"turn_{tab}_{name}"] = round(sum(each.values()), 1)
        figures |= {f"turn_{tab}_{command}_{name}": round(figure, 1) for command, figure in each.items()}
    return figures


async def likeness(server, table):
    """A turn passes from one player to the next in Chromium, while clients in the same seats look on.

    Gives the paths that one asked for and the other did not, by command and seat, and how many each made.
    """
    watched = {"player": 0, "next player": 1, "GM": -1}
    differences, real, copied = [], 0, 0
    async with (
        chromium() as browser,
        opened(browser, server, table, [table.sessions[n] for n in watched.values()], "map") as seats,
        seated(RealParty(server, table)) as [party],
    ):
        pages = [party.pages[n] for n in watched.values()]
        for command in ("opening", *TURN):
            had = [page.paths for page in pages]
            pages[0].acting = command == "attack"
            if command in TURN:
                await give(command, seats, table, 0)
            if command == "attack":
                pages[0].acted()
            await party.settled()
            for name, seat, page, before in zip(watched, seats, pages, had, strict=True):
                real, copied = real + len(seat.fetched), copied + len(page.asked)
                leaving = before - page.paths  # Chance decides if it is asked for once more before it goes.
                for path in (set(seat.fetched) ^ set(page.asked)) - leaving:
                    asker = "the client" if path in page.asked else "Chromium"
                    differences.append(f"{command}, {name}: only {asker} asked for {path}")
                page.asked.clear()
    return {
        "likeness_real_requests": real,
        "likeness_client_requests": copied,
        "likeness_differences": differences,
    }
