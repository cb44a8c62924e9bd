"""The connections in PostgreSQL's pool."""

from typing import Any

import psycopg
from django.db import connection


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
