"""Runs short jobs one at a time, in the order that they came, on one thread.

Python runs one thread at a time anyway. Three attacks that share it all finish late, and pay for each
switch; in a queue, only the last does. One thread also keeps one database connection warm.
"""

import asyncio
import atexit
import logging
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any, NoReturn, TypeVar
from weakref import WeakKeyDictionary

from django.db import close_old_connections, connection

from tabletop.db import collector

logger = logging.getLogger(__name__)

Returned = TypeVar("Returned")

LONGEST_TURN = 0.05  # Seconds, after which a slow job runs on beside the next.
LONGEST_WAIT = 0.15  # For when the jobs ahead are all waiting for a slow disk or a distant database.
LONGEST_EXIT = 60
PAUSE = 0.005  # With no job for this long, the last one's frames have gone out and garbage can be collected.
LULL = 0.5  # A connection that has been idle this long goes back to the pool, which checks it before use.

_queues: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()
_job = threading.local()


@dataclass(slots=True)
class _Job:
    work: Callable[..., Any]
    args: tuple[Any, ...]
    answer: asyncio.Future[Any]

    def do(self, tidy: Callable[[], None]) -> None:
        _job.loop = loop = self.answer.get_loop()
        settle: Callable[[Any], object] = self.answer.set_result
        try:
            try:
                outcome = None if self.answer.cancelled() else self.work(*self.args)
            finally:
                tidy()
        except StopIteration as error:  # A future refuses this one, and would wait for ever.
            settle, outcome = self.answer.set_exception, RuntimeError(repr(error))
        except BaseException as error:
            settle, outcome = self.answer.set_exception, error
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(lambda: self.answer.cancelled() or settle(outcome))


class _UsualThread:
    """Keeps its PostgreSQL connection from one job to the next, until there is a lull."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[_Job] = SimpleQueue()
        self._taken = threading.Lock()
        self._thread = threading.Thread(target=self._serve, name="usual", daemon=True)

    def take(self, job: _Job) -> bool:
        if not self._taken.acquire(blocking=False):
            return False
        if self._thread.ident is None:
            self._thread.start()
        self._jobs.put(job)
        return True

    def let_finish(self) -> None:
        """At exit, so that an interrupted upload still clears its files away."""
        self._taken.acquire(timeout=LONGEST_EXIT)

    def _serve(self) -> NoReturn:
        while True:
            self._next().do(self._finish)

    def _next(self) -> _Job:
        if collector.is_due():
            with suppress(Empty):
                return self._soon(PAUSE)
            collector.collect()
        with suppress(Empty):
            return self._soon(LULL)
        _give_up_connection(only_if_dead=False)
        return self._jobs.get()

    def _soon(self, seconds: float) -> _Job:
        job = self._jobs.get(timeout=seconds)
        _give_up_connection(only_if_dead=True)
        return job

    def _finish(self) -> None:
        try:
            connection.close_at = None  # With no age limit, Django closes it only if it is broken.
            close_old_connections()
        finally:
            self._taken.release()


def _give_up_connection(*, only_if_dead: bool) -> None:
    try:
        pooled = connection.connection if connection.vendor == "postgresql" else None
        if pooled and (not only_if_dead or pooled.hung_up):
            connection.close()
    except Exception:  # The thread has to outlive it.
        logger.exception("A database connection could not be given back")


_usual_thread = _UsualThread()
atexit.register(_usual_thread.let_finish)


class Workers:
    """The usual thread when it is free, and otherwise one of these spare ones."""

    def __init__(self, name: str, spare: int) -> None:
        self._spare = ThreadPoolExecutor(spare, thread_name_prefix=name)

    async def run(self, job: Callable[..., Returned], *args: Any) -> Returned:
        """Like `database_sync_to_async`, without the cost of carrying context variables there and back."""
        async with _turn():
            answer: asyncio.Future[Returned] = asyncio.get_running_loop().create_future()
            given = _Job(job, args, answer)
            if not _usual_thread.take(given):
                self._spare.submit(given.do, close_old_connections)
            return await answer


def waiting_loop() -> asyncio.AbstractEventLoop | None:
    """The loop that gave this thread its job, if it is a worker."""
    return getattr(_job, "loop", None)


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
