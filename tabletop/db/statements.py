"""Runs finished SQL on a thread's connection, past Django's cursors, which cost more than most queries.

While queries are being logged or wrapped, it uses those cursors after all.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, cast

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, transaction


class RowGone(DatabaseError, ObjectDoesNotExist):
    """A database error, so that a commit that meets it is rolled back."""


@dataclass(slots=True)
class Reply:
    if_no_row: str = ""  # The error for an UPDATE that finds nothing to change.
    rows: list[Any] | None = None  # None until the statement is known to have succeeded.
    status: bytes | None = None
    failure: BaseException | None = None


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
    """Its rows. This may raise the failure of any statement that was started before it."""
    if reply.rows is None:
        with connection.wrap_database_errors:
            if reply.failure:
                raise reply.failure
            connection.connection.ahead.settle()
    return cast(list[Any], reply.rows)


def hurry() -> None:
    """Sends what has been started, so that PostgreSQL works on it while Python does something else."""
    connection: Any = transaction.get_connection()
    if hasattr(connection.connection, "ahead"):
        with connection.wrap_database_errors:
            connection.connection.ahead.send()


def commit_beside(connection: Any, head_start: Callable[[], object]) -> None:
    """For the last line of an atomic block: if it can, commits now, and works while the disk syncs.

    The work must write nothing and tell nobody. If it is skipped or fails, the caller does it afterwards.
    """
    outermost = connection.commit_on_exit and not connection.savepoint_ids
    if not (outermost and hasattr(connection.connection, "ahead")) or connection.needs_rollback:
        return
    pipeline, reply = connection.connection.ahead, Reply()
    with connection.wrap_database_errors:
        pipeline.add("COMMIT", (), reply)
        pipeline.send()
    with suppress(Exception):  # If that was the commit's failure, the reply has it too.
        head_start()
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
