"""How soon a busy thread must hand the interpreter to one that waits."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# Seconds. Each query gives up the interpreter, and by default would wait 5 ms to have it back.
USUAL = 0.001
BESIDE_AN_IMPORT = 0.000005  # Making a row takes under 0.1 ms, and lets go once, to draw its id.

_lock = threading.Lock()
_imports = 0


def share() -> None:
    sys.setswitchinterval(BESIDE_AN_IMPORT if _imports else USUAL)


@contextmanager
def shared_finely() -> Iterator[None]:
    """For a loop that lets go of the interpreter for an instant many times a millisecond, as unzipping does.

    It has it back before another thread wakes, and each time that thread's wait begins again. So the wait
    must be shorter than one round of the loop. That costs more switches, so it lasts no longer than needed.
    """
    _count(1)
    try:
        yield
    finally:
        _count(-1)


def _count(change: int) -> None:
    global _imports
    with _lock:
        _imports += change
        share()
