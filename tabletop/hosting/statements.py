"""Runs finished SQL on a thread's connection, past Django's cursors, which cost more than most queries.

While queries are being logged or wrapped, it uses those cursors after all.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, OperationalError


class RowGone(DatabaseError, ObjectDoesNotExist):
    """A database error, so that a commit that meets it is rolled back."""


@dataclass(slots=True)
class Reply:
    if_no_row: str = ""  # The error for an UPDATE that finds nothing to change.
    rows: list[Any] | None = None  # None until the statement is known to have succeeded.
    status: bytes | None = None


def start(connection: Any, sql: str, params: Sequence[Any], if_no_row: str = "") -> Reply:
    """PostgreSQL gets it along with whatever next needs an answer. Statements always run in order."""
    connection.ensure_connection()
    connection.validate_no_broken_transaction()
    reply, driver = Reply(if_no_row), connection.connection
    watched = connection.queries_logged or connection.execute_wrappers
    with connection.wrap_database_errors:
        if not watched and connection.vendor == "sqlite":
            _fill(reply, driver.execute(_with_question_marks(sql, len(params)), params))
        elif not watched and hasattr(driver, "ahead"):
            driver.ahead.add(sql, params, reply)
        else:
            with connection.cursor() as cursor:
                cursor.execute(sql, params)
                _fill(reply, cursor)
    return reply


def finish(connection: Any, reply: Reply) -> list[Any]:
    """Its rows. This raises the failure of any statement that was started and not finished."""
    if reply.rows is None:
        with connection.wrap_database_errors:
            connection.connection.ahead.settle()
    if reply.rows is None:
        problem = OperationalError if connection.connection.closed else DatabaseError
        raise problem("This statement got no answer, because of an earlier error.")
    return reply.rows


def commit_beside(connection: Any, optional_work: Callable[[], object]) -> None:
    """For the last line of an atomic block: if it can, commits now and works while the disk syncs.

    The work may be skipped, and its own failure is ignored. It must write nothing and tell nobody.
    """
    outermost = connection.commit_on_exit and not connection.savepoint_ids
    if not (outermost and hasattr(connection.connection, "ahead")) or connection.needs_rollback:
        return
    pipeline, reply = connection.connection.ahead, Reply()
    with connection.wrap_database_errors:
        pipeline.add("COMMIT", (), reply)
        pipeline.send()
    try:
        optional_work()
    except Exception:
        with connection.wrap_database_errors:
            pipeline.settle()
        if reply.status != b"COMMIT":  # A query of the work's was the first to hear of it.
            raise
    finish(connection, reply)
    if reply.status != b"COMMIT":
        raise DatabaseError("The transaction was rolled back, because of an earlier error.")


def _fill(reply: Reply, cursor: Any) -> None:
    if reply.if_no_row and not cursor.rowcount:
        raise RowGone(reply.if_no_row)
    reply.rows = cursor.fetchall() if cursor.description else []


@lru_cache(maxsize=256)
def _with_question_marks(sql: str, places: int) -> str:
    return sql % (("?",) * places)
