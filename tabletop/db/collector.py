"""Keeps Python's garbage collector out of commands. With 600 sockets, one collection takes 8 ms."""

import gc

DUE = 5000  # New objects. Python itself steps in at twice this.
THRESHOLDS = (2 * DUE, 10, 50)


def calm() -> None:
    """What start-up made lives for ever, and most of what a command makes is freed without a collection."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(*THRESHOLDS)


def is_due() -> bool:
    return gc.isenabled() and gc.get_count()[0] > DUE


def collect() -> None:
    """Older generations take their turns too, since Python's own collections may now never come."""
    _, middle, old = gc.get_count()
    gc.collect(2 if old > THRESHOLDS[2] else 1 if middle > THRESHOLDS[1] else 0)
