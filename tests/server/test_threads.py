import asyncio
import threading
import time
from functools import partial
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.urls import reverse

from tabletop.server.handler import PooledHandler
from tabletop.transport import threads

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 20


@pytest.fixture(autouse=True)
def no_time_limits(monkeypatch):
    monkeypatch.setattr(threads, "LONGEST_TURN", 3600)
    monkeypatch.setattr(threads, "LONGEST_WAIT", 3600)


async def test_jobs_run_one_at_a_time_in_order_even_after_one_fails():
    events = []

    def job(name):
        events.append(f"{name} starts")
        time.sleep(0.01)
        events.append(f"{name} ends")
        raise ValueError(name)

    errors = await asyncio.gather(*(threads.in_thread(job, name) for name in "abc"), return_exceptions=True)
    assert list(map(str, errors)) == ["a", "b", "c"]
    assert events == ["a starts", "a ends", "b starts", "b ends", "c starts", "c ends"]


@pytest.mark.parametrize("limit", ["LONGEST_TURN", "LONGEST_WAIT"])
async def test_a_slow_job_does_not_hold_up_the_next(monkeypatch, limit):
    monkeypatch.setattr(threads, limit, 0.01)
    overtaken = threading.Event()
    slow, quick = threads.in_thread(overtaken.wait, PATIENCE), threads.in_thread(overtaken.set)
    assert await asyncio.gather(slow, quick) == [True, None]
    assert await asyncio.wait_for(threads.in_thread(str, "and the queue goes on"), PATIENCE)


async def test_a_job_that_raises_stop_iteration_is_still_answered():
    with pytest.raises(RuntimeError, match="StopIteration"):
        await asyncio.wait_for(threads.in_thread(next, iter(())), PATIENCE)


async def test_commands_that_wait_for_one_campaign_leave_threads_for_the_others(monkeypatch):
    monkeypatch.setattr(threads, "LONGEST_TURN", 0)
    free, campaigns = threading.Event(), [uuid4(), uuid4()]
    monkeypatch.setattr(PooledHandler, "page", lambda handler, request: request.job())

    def ask(method, path, job):
        request = SimpleNamespace(method=method, path_info=path, job=job)
        return asyncio.create_task(handler.page_from_the_queue(request))

    handler, wait = PooledHandler(), partial(free.wait, PATIENCE)
    slow, other = (reverse("chat:send", args=[campaign]) for campaign in campaigns)
    waiting = [ask("POST", slow, wait) for _ in range(30)]
    waiting += [asyncio.create_task(threads.in_campaigns_thread("slow", wait)) for _ in range(30)]
    served = [ask("POST", other, list), ask("GET", slow, list), threads.in_campaigns_thread("other", list)]
    await asyncio.gather(*served)
    free.set()
    assert all(await asyncio.gather(*waiting))
