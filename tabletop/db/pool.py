"""The connections in PostgreSQL's pool."""

import selectors
from contextlib import suppress
from typing import Any

import psycopg
from django.db import connection
from django.utils.functional import cached_property

from tabletop.db.pipeline import Pipeline
from tabletop.db.statements import RowGone


class PooledConnection(psycopg.Connection[Any]):
    def execute(self, *args: Any, **kwargs: Any) -> Any:
        """When the pool's health check finds one connection dead, all the idle ones are replaced.

        A restart of PostgreSQL kills them all. The pool would find them one at a time, sleeping twice as
        long after each, and requests would time out for most of a minute.
        """
        try:
            return super().execute(*args, **kwargs)
        except psycopg.OperationalError:
            if self.broken:
                connection.pool.drain()  # type: ignore[attr-defined]
            raise

    @cached_property
    def ahead(self) -> Pipeline:
        return Pipeline(self, super().wait)

    def wait(self, *args: Any, **kwargs: Any) -> Any:
        """Whatever psycopg does with a connection comes through here, and so follows what was sent ahead."""
        self.ahead.settle()
        return super().wait(*args, **kwargs)

    def rollback(self) -> None:
        with suppress(psycopg.DatabaseError, RowGone):  # It is all being taken back anyway.
            self.ahead.settle()
        super().rollback()

    @property
    def hung_up(self) -> bool:
        """Without a round trip: a server says nothing to an idle connection but goodbye."""
        return self.closed or bool(self._listener.select(0))

    @cached_property
    def _listener(self) -> selectors.BaseSelector:
        # Neither holds a descriptor. The second, all that Windows has, fails on Linux past 1,024 sockets.
        listener: selectors.BaseSelector = getattr(selectors, "PollSelector", selectors.SelectSelector)()
        listener.register(self.fileno(), selectors.EVENT_READ)
        return listener
