import asyncio
import os
import threading
import time

import psycopg
import pytest
from django.db import connection, connections

from tabletop.db import collector, queueing
from tests.processes import wait_until

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 20


@pytest.fixture
def workers(monkeypatch):
    monkeypatch.setattr(queueing, "LONGEST_TURN", 3600)
    monkeypatch.setattr(queueing, "LONGEST_WAIT", 3600)
    return queueing.Workers("test", spare=3)


async def test_jobs_run_one_at_a_time_in_order_even_after_one_fails(workers):
    events = []

    def job(name):
        events.append(f"{name} starts")
        time.sleep(0.01)
        events.append(f"{name} ends")
        raise ValueError(name)

    errors = await asyncio.gather(*(workers.run(job, name) for name in "abc"), return_exceptions=True)
    assert list(map(str, errors)) == ["a", "b", "c"]
    assert events == ["a starts", "a ends", "b starts", "b ends", "c starts", "c ends"]


@pytest.mark.parametrize("limit", ["LONGEST_TURN", "LONGEST_WAIT"])
async def test_a_slow_job_does_not_hold_up_the_next(workers, monkeypatch, limit):
    monkeypatch.setattr(queueing, limit, 0.01)
    overtaken = threading.Event()
    slow, quick = workers.run(overtaken.wait, PATIENCE), workers.run(overtaken.set)
    assert await asyncio.gather(slow, quick) == [True, None]
    assert await asyncio.wait_for(workers.run(str, "and the queue goes on"), PATIENCE)


async def test_a_job_that_raises_stop_iteration_is_still_answered(workers):
    with pytest.raises(RuntimeError, match="StopIteration"):
        await asyncio.wait_for(workers.run(next, iter(())), PATIENCE)


async def test_garbage_is_collected_in_a_pause(workers, monkeypatch):
    collected = threading.Event()
    monkeypatch.setattr(collector, "is_due", lambda: not collected.is_set())
    monkeypatch.setattr(collector, "collect", collected.set)
    await workers.run(str)
    assert collected.wait(PATIENCE)


def backend():
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        return cursor.fetchone()[0]


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no server to hang up.")
async def test_a_connection_is_kept_between_jobs_until_its_server_hangs_up(workers, monkeypatch):
    lull = queueing.LULL
    monkeypatch.setattr(queueing, "LULL", 3600)
    try:
        kept = await workers.run(backend)
        assert [await workers.run(backend) for _ in range(3)] == [kept] * 3
        with psycopg.connect(os.environ["DATABASE_URL"]) as other:
            other.execute("SELECT pg_terminate_backend(%s, 10000)", [kept])
        assert await workers.run(backend) != kept
    finally:
        monkeypatch.setattr(queueing, "LULL", lull)
        wrapper = await workers.run(lambda: backend() and connections["default"])
    wait_until(lambda: wrapper.connection is None, "the connection to go back to the pool")
