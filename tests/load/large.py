"""Long pages, and a campaign of ten times the usual size: the cases `lists` and `large`."""

import time
from urllib.parse import urlencode

from django.urls import reverse

from tests.load.clients import Party, seated, text_of
from tests.load.play import p50

PATIENCE = 120
PLAYER, GM = 0, -1


async def timed(party, seat, method, route, *args, query="", expected="", **fields):
    web = party.web[seat]
    await web.open()
    start = time.perf_counter()
    answer = await web.request(method, f"{reverse(route, args=[party.table.id, *args])}?{query}", **fields)
    taken = (time.perf_counter() - start) * 1000
    assert expected in text_of(*answer), f"{route} does not show {expected}"
    return round(taken, 1)


async def lists(server, table, repeats):
    """A command comes before each request, so that none is answered from what was kept of the last."""
    pages = {
        "sheet": (PLAYER, ("characters:sheet_panel", table.heroes[0].id), "Item 1"),
        "handouts": (GM, ("handouts:list",), "Handout 1"),
        "handouts_unshared": (PLAYER, ("handouts:list",), ""),
    }
    figures = {}
    async with seated(Party(server, table)) as [party]:
        for name, (seat, route, expected) in pages.items():
            times, query = [], "open=" * (name == "sheet")  # As the Sheet tab asks: with no fold open.
            for _ in range(repeats + 1):
                await party.move()
                times.append(await timed(party, seat, "GET", *route, expected=expected, query=query))
            figures |= {f"{name}_first_ms": times[0], f"{name}_ms": p50(times[1:])}
    return figures


async def slowest(server, table):
    """Each page and command once. The first hero, whose turn it is, has the items and the powers."""
    hero = table.heroes[0]
    aim = urlencode({"offer": hero.attack, "target": hero.foe})
    async with seated(Party(server, table, patience=PATIENCE)) as [party]:
        pages = {
            "table_gm": await timed(party, GM, "GET", "combat:table"),
            "table": await timed(party, PLAYER, "GET", "combat:table"),
            "map": await timed(party, GM, "GET", "maps:state"),
            "bar": await timed(party, PLAYER, "GET", "combat:bar"),
            "offers": await timed(party, PLAYER, "GET", "combat:offers", hero.id),
            "odds": await timed(party, PLAYER, "GET", "lab:odds", hero.id, query=aim),
            "sheet": await timed(party, PLAYER, "GET", "characters:sheet", hero.id),
            "party": await timed(party, GM, "GET", "characters:list"),
            "npcs": await timed(party, GM, "GET", "characters:npcs"),
            "new_encounter": await timed(party, GM, "GET", "combat:new_encounter"),
        }
        commands = {
            "move": round(await party.move(), 1),
            "attack": round(await party.attack(), 1),
            "end_turn": await timed(party, PLAYER, "POST", "combat:end_turn"),
            "undo": await timed(party, GM, "POST", "combat:undo"),
            "edit": await timed(
                party,
                GM,
                "POST",
                "characters:fields",
                hero.id,
                expected="saved",
                path="speed",
                value=40,
            ),
            "loot": await timed(party, GM, "POST", "equipment:loot", hero.id),
        }
        pages["stash"] = await timed(party, GM, "GET", "equipment:stash")
        commands["undo_loot"] = await timed(party, GM, "POST", "combat:undo")
        commands["end_fight"] = await timed(party, GM, "POST", "combat:finish")
    figures = {}
    for kind, times in {"page": pages, "command": commands}.items():
        figures |= {f"large_{kind}_{name}_ms": taken for name, taken in times.items()}
        figures |= {f"large_{kind}_ms": max(times.values()), f"large_{kind}": max(times, key=times.get)}
    return figures
