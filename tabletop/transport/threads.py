"""Runs requests and commands in threads, one at a time and in the order that they came.

Python runs one thread at a time anyway. Three attacks that share it all finish late, and pay for each
switch; in a queue, only the last does.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary, WeakValueDictionary

from channels.db import database_sync_to_async

Returned = TypeVar("Returned")

LONGEST_TURN = 0.05  # Seconds, after which a slow job runs on beside the next.
LONGEST_WAIT = 0.15  # For when the jobs ahead are all waiting for a slow disk or a distant database.

# Apart, so that slow pages cannot take every thread from the sockets. Each starts only when it is needed.
PAGES = ThreadPoolExecutor(24, thread_name_prefix="page")
SOCKETS = ThreadPoolExecutor(12, thread_name_prefix="socket")
# What one campaign's commands may take of each. They keep their threads while they wait for a slow one.
SHARES = {PAGES: 10, SOCKETS: 2}  # Ten leaves room beside eight uploads that wait to be decoded.

_queues: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()
_shares: WeakValueDictionary[tuple[object, ...], asyncio.Semaphore] = WeakValueDictionary()


async def in_thread(job: Callable[..., Returned], *args: Any, pool: ThreadPoolExecutor = SOCKETS) -> Returned:
    """Call a function that may use the database, once the jobs ahead of it have had their turn."""
    async with _turn():
        return cast(
            Returned, await database_sync_to_async(_call, thread_sensitive=False, executor=pool)(job, args)
        )


async def in_campaigns_thread(
    campaign: str, job: Callable[..., Returned], *args: Any, pool: ThreadPoolExecutor = SOCKETS
) -> Returned:
    """`in_thread`, for a job that may wait for its campaign's lock."""
    key = asyncio.get_running_loop(), pool, campaign
    async with _shares.setdefault(key, asyncio.Semaphore(SHARES[pool])):
        return await in_thread(job, *args, pool=pool)


def _call(job: Callable[..., Returned], args: tuple[Any, ...]) -> Returned:
    try:
        return job(*args)
    except StopIteration as error:  # Before Python 3.12 a future refuses this one, and waits for ever.
        raise RuntimeError(repr(error)) from error


@asynccontextmanager
async def _turn() -> AsyncIterator[None]:
    loop, holding = asyncio.get_running_loop(), False
    queue = _queues.setdefault(loop, asyncio.Lock())

    def give_way() -> None:
        nonlocal holding
        if holding:
            holding = False
            queue.release()

    with suppress(TimeoutError):
        async with asyncio.timeout(LONGEST_WAIT):
            holding = await queue.acquire()
    overdue = loop.call_later(LONGEST_TURN, give_way)
    try:
        yield
    finally:
        overdue.cancel()
        give_way()
