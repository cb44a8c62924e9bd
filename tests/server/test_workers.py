import os
import re

import pytest

from tests.processes import Redis, Server, own_database
from tests.programs import program
from tests.server.visitors import Visitor


@pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="Several processes need PostgreSQL.")
def test_a_gm_and_a_player_on_different_servers_share_one_table(tmp_path):
    program("redis-server")
    with own_database() as database, Redis(tmp_path / "redis") as redis:
        env = {"DATABASE_URL": database, "REDIS_URL": redis.url, "ROUNDKEEPER_SECRET_KEY": "shared " * 10}
        first, second = Server(tmp_path / "a", "--workers", "2", env=env), Server(tmp_path / "b", env=env)
        with first, second, Visitor(first.url) as gm, Visitor(second.url) as player:
            gm.submit(second.link("Owner").removeprefix(second.url), name="Ada", password="lantern moss")
            campaign = gm.submit("/new/", name="Salt", game="mass").headers["location"]
            player.submit(re.search(r"/join/[\w-]+/", gm.get(campaign).text)[0], name="Pat")
            with player.socket(campaign) as next_frame:
                gm.submit(f"{campaign}settings/", name="Pepper")
                assert "campaign" in next_frame()["topics"]

            redis.kill()
            health = player.get("/health")
            assert (health.status_code, health.json()) == (
                503,
                {"ok": False, "database": True, "redis": False},
            )
            assert gm.submit(f"{campaign}settings/", name="Sage").status_code == 302
            assert "Sage" in player.get(campaign).text
