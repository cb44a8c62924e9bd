"""Transactions that behave alike on SQLite and PostgreSQL."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Self

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

_writers: deque["Turn"] = deque()  # The first has SQLite's write lock, and the rest wait for it.
_next_writer = threading.Condition()


def shares_one_lock() -> bool:
    """Whether a command in one campaign makes those of every other wait."""
    return connection.vendor == "sqlite"


def queues_to_write() -> bool:
    """Whether `writing` would take SQLite's write lock, which a block around it has already."""
    return shares_one_lock() and not connection.in_atomic_block


def someone_waits_to_write() -> bool:
    return len(_writers) > 1


class Turn:
    """A thread's place in the queue for SQLite's write lock."""

    def __enter__(self) -> Self:
        """A plain lock could go straight back to a job that writes in steps."""
        self._connection = connections[DEFAULT_DB_ALIAS]
        try:
            with _next_writer:
                _writers.append(self)
                _next_writer.wait_for(lambda: _writers[0] is self)
        except BaseException:
            self._leave()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self._leave()

    def cut_short(self) -> None:
        """Roll back from another thread, while the turn's own is starting no query.

        Django still counts that thread as in its atomic block, which it must leave before it writes again.
        """
        self._connection.connection.rollback()
        self._leave()

    def _leave(self) -> None:
        with _next_writer, suppress(ValueError):
            _writers.remove(self)
            _next_writer.notify_all()


@contextmanager
def writing() -> Iterator[Turn | None]:
    """An atomic block. SQLite makes a second writer sleep for ever longer, so here they queue instead."""
    with Turn() if queues_to_write() else nullcontext() as turn, transaction.atomic():
        yield turn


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
