"""Sends prepared statements to PostgreSQL without waiting for each one's answer.

psycopg's own pipeline spends in Python the time that it saves, so this drives libpq through its lower layer.
"""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

import psycopg
from psycopg import errors, generators, pq
from psycopg.abc import PQGen
from psycopg.adapt import AdaptersMap, PyFormat, Transformer

from tabletop.db.statements import Reply, RowGone

MOST_PLANS = 200
_TIMESTAMP = psycopg.adapters.types["timestamptz"].oid
_SUCCESS = (pq.ExecStatus.TUPLES_OK, pq.ExecStatus.COMMAND_OK)
_CONNECTED, _IDLE, _AS_TEXT = pq.ConnStatus.OK, pq.TransactionStatus.IDLE, [PyFormat.TEXT]


class Pipeline:
    def __init__(self, connection: psycopg.Connection[Any], wait: Callable[[PQGen[Any]], Any]) -> None:
        self._connection, self._pgconn, self._wait = connection, connection.pgconn, wait
        adapters = AdaptersMap(connection.adapters)
        # Django's loader gives the same times in UTC, but is written in Python.
        if in_c := psycopg.adapters.get_loader(_TIMESTAMP, pq.Format.TEXT):
            adapters.register_loader(_TIMESTAMP, in_c)
        self._adapter = Transformer(adapters)
        self._plans: dict[str, bytes] = {}
        self._plans_made = 0
        self._awaited: deque[Reply | None] = deque()  # None stands for the end of a batch.

    def add(self, sql: str, params: Sequence[Any], reply: Reply) -> None:
        """It leaves with the next `send`."""
        if reply.if_no_row:  # The server has to notice, since COMMIT may follow in the same batch.
            sql = f"WITH changed AS ({sql} RETURNING 1) SELECT 1 / count(*) FROM changed"
        values = self._adapter.dump_sequence(params, _AS_TEXT * len(params))
        name = self._plans.get(sql) or self._plan(sql, len(params))
        if not self._awaited:
            self._pgconn.enter_pipeline_mode()
            if self._pgconn.transaction_status == _IDLE and not self._connection.autocommit:
                self._pgconn.send_query_params(b"BEGIN", None)
                self._awaited.append(Reply())
        self._pgconn.send_query_prepared(name, values)
        self._awaited.append(reply)

    def send(self) -> None:
        if self._awaited and self._awaited[-1] is not None:
            self._pgconn.pipeline_sync()
            self._awaited.append(None)
            if self._pgconn.flush():
                self._wait(generators.send(self._pgconn))

    def settle(self) -> None:
        """Fills in every reply, and raises the first failure among them."""
        if not self._awaited:
            return
        try:
            self.send()
            failure = self._wait(self._answers())
            self._pgconn.exit_pipeline_mode()
        except BaseException as error:
            # Nobody knows any more which answer is whose. Hanging up rolls the transaction back.
            for reply in filter(None, self._awaited):
                reply.failure = error
            self._awaited.clear()
            self._pgconn.finish()
            raise
        if failure:
            raise failure

    def _answers(self) -> PQGen[Exception | None]:
        failure = None
        while self._awaited:
            results = yield from generators.fetch_many(self._pgconn)
            if not results or self._pgconn.status != _CONNECTED:
                raise psycopg.OperationalError(self._pgconn.get_error_message())
            reply, result = self._awaited.popleft(), results[0]
            if reply is None:
                continue
            if result.status in _SUCCESS:
                self._adapter.set_pgresult(result)
                reply.rows = self._adapter.load_rows(0, result.ntuples, tuple)
                reply.status = result.command_status
            else:  # What follows a failure is skipped, and shares its cause.
                reply.failure = failure = failure or self._cause(result, reply)
        return failure

    def _cause(self, result: pq.abc.PGresult, reply: Reply) -> Exception:
        error = errors.error_from_result(result)
        if isinstance(error, errors.FeatureNotSupported | errors.InvalidSqlStatementName):
            self._plans.clear()  # Another host's migration has outdated them.
        return (
            RowGone(reply.if_no_row)
            if reply.if_no_row and isinstance(error, errors.DivisionByZero)
            else error
        )

    def _plan(self, sql: str, places: int) -> bytes:
        self.settle()
        if self._plans_made >= MOST_PLANS:
            self._check(self._pgconn.exec_(b"DEALLOCATE ALL"))
            self._plans, self._plans_made = {}, 0
        self._plans_made += 1
        name = f"roundkeeper_{self._plans_made}".encode()
        numbered = sql % tuple(f"${place + 1}" for place in range(places))
        self._check(self._pgconn.prepare(name, numbered.encode()))
        self._plans[sql] = name
        return name

    def _check(self, result: pq.abc.PGresult) -> None:
        if self._pgconn.status != _CONNECTED:  # The error then has no code to be known by.
            raise psycopg.OperationalError(result.get_error_message())
        if result.status not in _SUCCESS:
            raise errors.error_from_result(result)
