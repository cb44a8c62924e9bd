"""Transactions that behave alike on SQLite and PostgreSQL."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection, transaction

_writers: deque[object] = deque()  # The first has SQLite's write lock, and the rest wait for it.
_next_writer = threading.Condition()


def shares_one_lock() -> bool:
    """Whether a command in one campaign makes those of every other wait."""
    return connection.vendor == "sqlite"


def queues_to_write() -> bool:
    """Whether `writing` would take SQLite's write lock, which a block around it has already."""
    return shares_one_lock() and not connection.in_atomic_block


def someone_waits_to_write() -> bool:
    return len(_writers) > 1


@contextmanager
def writing() -> Iterator[None]:
    """An atomic block. SQLite makes a second writer sleep for ever longer, so here they queue instead."""
    with _first_in_line() if queues_to_write() else nullcontext(), transaction.atomic():
        yield


@contextmanager
def _first_in_line() -> Iterator[None]:
    """A plain lock could go straight back to a job that writes in steps."""
    place = object()
    try:
        with _next_writer:
            _writers.append(place)
            _next_writer.wait_for(lambda: _writers[0] is place)
        yield
    finally:
        with _next_writer:
            _writers.remove(place)
            _next_writer.notify_all()


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as of one moment, without holding up anyone's game."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    elif connection.connection and connection.connection.in_transaction:  # Inside another snapshot.
        yield
    else:
        # Our SQLite transactions take the write lock as they begin; a deferred one only reads.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
