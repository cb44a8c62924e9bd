"""The low-priority processes that play a forecast's fights. They stay between batches, and then end."""

import atexit
import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, cast

from tabletop.lab.simulation import Order, Series
from tabletop.rules import Refusal

logger = logging.getLogger(__name__)

MOST_WORKERS = 4  # Each takes some 45 MB.
IDLE_SECONDS, QUEUE_SECONDS, PATIENCE_SECONDS = 5, 10, 60

# Nearly all that a worker makes is either kept for good or freed without a collection.
_MAIN = "import gc; gc.set_threshold(100_000); from tabletop.lab.simulation import main; main()"

Tallies = list[Counter[str]]  # One for each set of rules.


class _Worker:
    """It ends when its input does, so it cannot outlive a server that is killed."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _MAIN],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        self._orders = cast(IO[bytes], self.process.stdin)
        self._answers = cast(IO[bytes], self.process.stdout)
        self._key = ""

    def play(self, key: str, series: Series, number: int) -> Tallies:
        self._orders.write(pickle.dumps(Order(number, None if key == self._key else series)))
        self._orders.flush()
        self._key = key
        return cast(Tallies, pickle.load(self._answers))

    def end(self) -> None:
        self.process.kill()
        with suppress(OSError), self.process:  # Closes the pipes, and waits for it.
            pass


class _Pool:
    """One forecast at a time has all the workers, for one batch."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._workers: list[_Worker] = []
        self._idle: threading.Timer | None = None

    def play(self, key: str, series: Series, numbers: range, seconds: float) -> Tallies:
        """The first of these fights, and as many after it as the time allows. `key` names the series."""
        if not self._turn.acquire(timeout=QUEUE_SECONDS):
            raise Refusal("The server is busy with other forecasts. Try again in a minute.")
        overdue = _after(PATIENCE_SECONDS, self._kill)
        try:
            if self._idle:
                self._idle.cancel()
            return self._share_out(key, series, numbers, seconds)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            logger.error("A forecast failed: %r", error)  # The worker has written its own traceback.
            self.end()
            raise Refusal(
                "The forecast could not be played to its end. The server's log has the reason."
            ) from None
        finally:
            overdue.cancel()
            self._idle = _after(IDLE_SECONDS, self._end_if_idle)
            self._turn.release()

    def warm_up(self) -> None:
        """Have a worker start while the caller lines up the fight."""
        if self._turn.acquire(blocking=False):
            try:
                if not self._workers:
                    self._workers.append(_Worker())
                    self._idle = _after(IDLE_SECONDS, self._end_if_idle)
            except OSError:
                pass  # `play` tries again, and reports it.
            finally:
                self._turn.release()

    def end(self) -> None:
        while self._workers:
            self._workers.pop().end()

    def _share_out(self, key: str, series: Series, numbers: range, seconds: float) -> Tallies:
        # The first estimate comes soonest from one process, with no others starting beside it.
        wanted = min(_cores(), MOST_WORKERS) if numbers.start else 1
        while len(self._workers) < wanted:
            self._workers.append(_Worker())
        queue, answered = iter(numbers), []

        def share(worker: _Worker) -> list[Tallies]:
            """Every number that is taken is played, so the workers' fights together have no gap."""
            fights = []
            for number in queue:
                fights.append(worker.play(key, series, number))
                answered.append(time.monotonic())
                if answered[-1] > answered[0] + seconds:  # Starting a process does not count.
                    break
            return fights

        with ThreadPoolExecutor(len(self._workers), thread_name_prefix="forecast") as threads:
            fights = [fight for some in threads.map(share, self._workers) for fight in some]
        return [_summed([fight[side] for fight in fights]) for side in range(len(series.worlds))]

    def _kill(self) -> None:
        for worker in self._workers.copy():
            worker.process.kill()

    def _end_if_idle(self) -> None:
        with self._turn:
            if self._idle is threading.current_thread():
                self.end()


def _summed(tallies: Sequence[Counter[str]]) -> Counter[str]:
    total: Counter[str] = Counter()
    for tally in tallies:
        total.update(tally)
    return total


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _after(seconds: float, action: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer


POOL = _Pool()
atexit.register(POOL.end)
