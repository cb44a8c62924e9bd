"""How long a forecast takes."""

import re
import time

import httpx

from tests.load import campaigns
from tests.load.markup import elements

GAMES = ("mutants", "mass", "quantum")
PLAYED = re.compile(r"([\d,]+) of ([\d,]+) fights played")


def forecasts(server, games, *, to_the_end):
    """Asks for batches as the page does."""
    firsts, wholes = {}, {}
    for game in GAMES[:games]:
        session, path = campaigns.four_against_six(game)
        with httpx.Client(
            base_url=server.url, cookies={"sessionid": session}, trust_env=False, timeout=90
        ) as gm:
            start = time.perf_counter()
            page = gm.get(path).raise_for_status().text
            firsts[f"forecast_{game}_first_s"] = round(time.perf_counter() - start, 2)
            while to_the_end and (more := [one for one in elements(page, "<progress ") if "hx-get" in one]):
                page = gm.get(more[0]["hx-get"]).raise_for_status().text
            if to_the_end:
                wholes[f"forecast_{game}_whole_s"] = round(time.perf_counter() - start, 1)
                assert {count.replace(",", "") for count in PLAYED.search(page).groups()} == {"1000"}
    figures = firsts | wholes | {"forecast_first_s": max(firsts.values())}
    return figures | ({"forecast_whole_s": round(sum(wholes.values()), 1)} if wholes else {})
