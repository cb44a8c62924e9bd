"""Every acknowledged command is there exactly once, and every open page converges without a reload.

`Evening.seated` checks both as each test ends.
"""

import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import psycopg
import pytest
from websockets.exceptions import ConnectionClosedError

from tests.faults.cluster import Cluster
from tests.faults.evening import Evening
from tests.processes import PATIENCE, Redis, Server, own_database, wait_until
from tests.programs import program


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """One process, on the database that the suite runs on."""
    with own_database() as database:
        server = Server(tmp_path_factory.mktemp("faults"), "--demo", env={"DATABASE_URL": database})
        with server.migrated(), Evening(server) as evening:
            yield evening


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    """A server with a PostgreSQL and a Redis of its own."""
    program("redis-server")
    folder = tmp_path_factory.mktemp("hosted")
    with Cluster() as cluster, Redis(folder / "redis") as redis:
        env = {"DATABASE_URL": cluster.url, "REDIS_URL": redis.url, "TEST_DICE_SEED": "1"}
        env["TEST_ONLY_GAME"] = "mutants"  # The evening is played at the demo's first table.
        with Server(folder, "--demo", env=env).migrated() as server, Evening(server) as evening:
            evening.cluster, evening.redis = cluster, redis
            yield evening


@pytest.fixture(params=["evening", "hosted"])
def either(request):
    """For what rests on the database's own locks and commits, as CI runs these tests only on SQLite."""
    return request.getfixturevalue(request.param)


def at_once(*calls):
    together = threading.Barrier(len(calls))

    def on_the_mark(call):
        together.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(on_the_mark, calls))


def test_the_server_is_killed(either):
    with either.seated(), either.playing():
        either.server.kill()
        either.server.start()


def test_postgresql_crashes_and_recovers(hosted):
    with hosted.seated(), hosted.playing():
        hosted.cluster.crash()
        hosted.cluster.start()


def test_a_command_that_is_inside_its_transaction_when_postgresql_crashes(hosted):
    with hosted.seated(), ThreadPoolExecutor() as pool, psycopg.connect(hosted.cluster.url) as holder:
        holder.execute("LOCK TABLE campaigns_entry IN EXCLUSIVE MODE")
        award = pool.submit(hosted.award)
        waiting = "SELECT 1 FROM pg_locks WHERE NOT granted"
        wait_until(lambda: holder.execute(waiting).fetchone(), "the command to reach the journal")
        hosted.cluster.crash()
        holder.close()
        hosted.cluster.start()
        assert award.result() == 204
        hosted.points += 1


def test_redis_is_killed_and_comes_back_empty(hosted):
    with hosted.seated():
        with hosted.playing():
            hosted.redis.kill()
            hosted.say(hosted.gm)
            wait_until(
                lambda: hosted.lines[-1] in str(hosted.players_page.cards), "a heartbeat to bring the line"
            )
            hosted.redis.start()

        def a_line_is_pushed():
            hosted.say(hosted.gm)
            time.sleep(0.3)  # Hundreds of missed lines would rightly reload the page.
            return any(line in str(page.cards) for line in hosted.lines[first:])

        page, first = hosted.players_page, len(hosted.lines) + 3
        page.beating = False
        wait_until(a_line_is_pushed, "pushes to flow again with no heartbeat")
        page.beating = True


def test_one_command_is_sent_four_times_at_once_and_again_later(either):
    with either.seated():
        command_id = uuid4()
        assert at_once(*[lambda: either.award(command_id)] * 4) == [204] * 4
        assert either.award(command_id) == 204
        either.points += 1


def test_of_conflicting_commands_sent_at_once_one_wins(either):
    def race(*calls):
        return sorted(answer.status_code for answer in at_once(*calls))

    with either.seated():
        gm, player, post = either.gm, either.player, either.post
        for waiting in either.rows("combat.resolution"):  # An earlier turn may have ended on a question.
            post(gm, f"table/questions/{waiting['id']}/cancel/")
        turn = re.search(r'name="turn" value="(\w+)"', either.get(gm, "table/bar/").text)[1]
        assert race(*[lambda: post(gm, "table/end-turn/", turn=turn)] * 3) == [204, 422, 422]

        post(gm, "gear/add/", holder="stash", name="The only key")
        key = next(item["id"] for item in either.rows("equipment.item") if item["name"] == "The only key")
        # A hero, since what a foe has taken is hidden from the player, who would get a 404.
        heroes = {row["id"] for row in either.rows("characters.character") if row["hero"]}
        other = min(heroes - {either.hero})
        give = f"gear/items/{key}/give/"
        grabs = (
            lambda: post(player, give, source="stash", to=either.hero),
            lambda: post(gm, give, source="stash", to=other),
        )
        assert race(*grabs) == [204, 422]
        assert [
            item["quantity"] for item in either.rows("equipment.item") if item["name"] == "The only key"
        ] == [1]


def test_a_frame_over_the_limit_closes_only_its_own_socket(evening):
    with evening.seated():
        with evening.players_page.connect() as socket, pytest.raises(ConnectionClosedError, match="1009"):
            socket.send("x" * (64 * 1024 + 1))
            socket.recv(PATIENCE)
        evening.say(evening.player)


def test_a_stalled_client_holds_up_nobody_and_then_catches_up(evening):
    """Last, since every later page would have to load what it leaves in the log."""
    with evening.seated():
        evening.players_page.reading.clear()
        for _ in range(120):  # More than a channel holds, and megabytes once the quotes are escaped.
            evening.say(evening.gm, padding='"' * 3900)
        wait_until(lambda: evening.lines[-1] in str(evening.gms_page.cards[-1]), "the GM's page")
        assert evening.lines[-1] not in str(evening.players_page.cards[-1])
        evening.players_page.reading.set()
