"""A command's lock on its campaign, and the writes that it makes under it.

SQLite has one write lock for all campaigns, so there a slow command gives way. It rolls back, and works on
under a lock of the campaign's own. When it next needs its changes in the database, it writes them again.
No command asks for this.
"""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from functools import partial
from typing import Any, Self
from uuid import UUID
from weakref import WeakKeyDictionary, WeakValueDictionary

from django.db import DatabaseError, connection, transaction
from django.db.models import Model, Q

from tabletop.campaigns.models import Campaign, CampaignRow, Entry, Journalled
from tabletop.db import selections
from tabletop.db.transactions import Turn, queues_to_write, shares_one_lock, someone_waits_to_write, writing
from tabletop.journal import parts
from tabletop.journal.batch import Batch
from tabletop.journal.pending import Pending

logger = logging.getLogger(__name__)

SLICE = 0.02  # Seconds for which a command may keep the write lock while another waits for it.
LONGEST_SLICE = 0.1  # Some writers do not join the queue, such as a sign-in or another process.
RETRY = 0.005
MANY_CHANGES = 1_000
THREADS_SHARE_CONNECTIONS = sqlite3.threadsafety == 3  # It depends on how SQLite was built.

_TIMER = ThreadPoolExecutor(1, thread_name_prefix="write-lock")  # One, since one command has the lock.
_campaign_locks: WeakValueDictionary[UUID, Any] = WeakValueDictionary()
_finding = threading.Lock()


class StartAgain(BaseException):
    """A command that gave way cannot go on. Not an `Exception`, which the code between may catch."""


class Lock:
    """One transaction, from the command's first read to its commit."""

    def __init__(self, campaign_id: UUID) -> None:
        self.campaign_id = campaign_id
        self._queues = queues_to_write()
        self._transaction = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            if self._queues:
                with _finding:
                    own = _campaign_locks.setdefault(self.campaign_id, threading.RLock())
                stack.enter_context(own)
            self._prepare(stack)
            self._turn = stack.enter_context(self._transaction).enter_context(writing())
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error: Any) -> None:
        self._stack.__exit__(*error)

    def _prepare(self, stack: ExitStack) -> None:
        """Add what must outlast the transaction."""

    def begin(self, campaign: Campaign) -> None:
        """The campaign has been read."""

    def create(self, row: CampaignRow) -> None:
        row.save(force_insert=True)

    def update(self, row: Journalled, columns: list[str]) -> None:
        selections.write(row, columns)

    def delete(self, row: CampaignRow) -> None:
        type(row)._default_manager.filter(pk=row.pk).delete()

    def write(self, batch: Batch) -> None:
        batch.write()

    def repeatable(self, model: type[Model], write: Callable[[], object]) -> None:
        """Make a write to rows that are not journalled."""
        write()

    def attempt(self) -> AbstractContextManager[None]:
        """A block around all of the command's writes so far, inside which `roll_back` may be called."""
        return transaction.atomic()

    def roll_back(self) -> None:
        transaction.set_rollback(True)

    def store(self, entry: Entry) -> None:
        """After this, all that was written is in the database, and the command gives way no more."""
        entry.save(force_insert=True)

    def commit_early(self) -> None:
        """Commit now, if that leaves the campaign locked."""


class SharedLock(Lock):
    """It can write again only what went through its own methods. After any other write it holds on.

    Once its slice is over, the command gives way at its next query or write. If it is busy with neither,
    the timer's thread rolls back for it.
    """

    def __init__(self, campaign_id: UUID) -> None:
        super().__init__(campaign_id)
        self._pending = Pending()
        self._holding, self._may_give_way, self._watching = True, False, True
        self._in_use = threading.RLock()  # Held by whichever thread uses the connection.
        # Whether a rollback would spoil each query that is still being read. Django drops a finished cursor.
        self._cursors: WeakKeyDictionary[Any, bool] = WeakKeyDictionary()
        self._slice_ended = threading.Event()
        self._was_cut_short = False

    def _prepare(self, stack: ExitStack) -> None:
        stack.enter_context(self._pending.staged)
        stack.enter_context(connection.execute_wrapper(self._watch))
        stack.callback(self._close_cursors)

    def __exit__(self, *error: Any) -> None:
        self._hold_on()
        super().__exit__(*error)

    def _close_cursors(self) -> None:
        """One left open would keep this thread reading an old state."""
        for cursor in list(self._cursors):
            cursor.close()

    def begin(self, campaign: Campaign) -> None:
        # Inside a larger transaction, the write lock is not this command's to give up.
        self._campaign, self._may_give_way = campaign, self._queues
        self._begin_slice()

    def _begin_slice(self) -> None:
        self._holding, self._since = True, time.monotonic()
        self._slice_ended = threading.Event()
        if self._turn and self._may_give_way:
            with suppress(RuntimeError):  # Python is exiting, so the command finishes with no timer.
                _TIMER.submit(self._time_slice, self._turn, self._slice_ended)

    def _time_slice(self, turn: Turn, ended: threading.Event) -> None:
        ended.wait(SLICE)
        while not ended.wait(RETRY):
            if self._is_due() and self._in_use.acquire(blocking=False):
                try:
                    if not ended.is_set() and not any(self._cursors.values()):
                        self._was_cut_short = True
                        turn.cut_short()
                        return
                finally:
                    self._in_use.release()

    def _is_due(self) -> bool:
        return time.monotonic() - self._since > (SLICE if someone_waits_to_write() else LONGEST_SLICE)

    def _hold_on(self) -> None:
        with self._in_use:
            self._may_give_way = False
            self._slice_ended.set()

    def _give_way_if_due(self, *, at_once: bool = False) -> None:
        """Call it under `_in_use`, before trusting `_holding`."""
        if self._holding and self._may_give_way:
            is_due = at_once or self._is_due()
            if self._was_cut_short or (is_due and not any(self._cursors.values())):
                self._let_go()

    def _let_go(self) -> None:
        self._slice_ended.set()
        self._holding = self._was_cut_short = False
        transaction.set_rollback(True)
        with self._unwatched():
            self._transaction.close()

    def _take_back(self) -> None:
        with self._unwatched():
            try:
                self._pending.stage(self._campaign)
                self._turn = self._transaction.enter_context(writing())
                # Another process, or a command inside a transaction, does not wait for the campaign's lock.
                if not Campaign.objects.filter(pk=self.campaign_id, seq=self._campaign.seq).exists():
                    raise StartAgain
                self._pending.write()
            except Exception as error:
                # Some of the writes are lost, so the query that led here must not catch this and go on.
                # If the error comes again, it is raised where the write was asked for, which may expect it.
                logger.warning("A command that gave way starts again, after %r", error)
                raise StartAgain from None
        self._begin_slice()

    def _watch(self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
        with self._in_use:
            if self._watching and self._may_give_way:
                if sql.startswith("SELECT"):
                    self._give_way_if_due()
                    reads_own_writes = self._pending.bears_on(sql)
                    if reads_own_writes and not self._holding:
                        self._take_back()
                    self._cursors[context["cursor"]] = reads_own_writes or not THREADS_SHARE_CONNECTIONS
                elif self._holding and not self._was_cut_short:
                    self._hold_on()
                else:
                    raise StartAgain
            return execute(sql, params, many, context)

    @contextmanager
    def _unwatched(self) -> Iterator[None]:
        self._watching = False
        try:
            yield
        finally:
            self._watching = True

    def _now_if_holding(self, write: Callable[[], object]) -> None:
        with self._in_use:
            self._give_way_if_due(at_once=self._pending.is_large)
            if self._holding:
                with self._unwatched():
                    write()

    def create(self, row: CampaignRow) -> None:
        self._pending.create(row)
        self._now_if_holding(partial(super().create, row))
        _as_saved(row)

    def update(self, row: Journalled, columns: list[str]) -> None:
        self._pending.update(row, columns)
        self._now_if_holding(partial(super().update, row, columns))

    def delete(self, row: CampaignRow) -> None:
        self._pending.delete(row)
        self._now_if_holding(partial(super().delete, row))

    def write(self, batch: Batch) -> None:
        self._pending.add(batch)
        self._now_if_holding(batch.write)
        for row in batch.created:
            _as_saved(row)

    def repeatable(self, model: type[Model], write: Callable[[], object]) -> None:
        self._pending.repeat(model, write)
        self._now_if_holding(write)

    def attempt(self) -> AbstractContextManager[None]:
        return nullcontext()

    def roll_back(self) -> None:
        with self._in_use:
            if self._holding:
                self._let_go()
            self._pending.clear()
            self._take_back()

    def store(self, entry: Entry) -> None:
        changes = stored = entry.changes
        with self._in_use:
            self._give_way_if_due(at_once=self._pending.was_large or len(changes) > MANY_CHANGES)
            if not self._holding:
                self._pending.staged.push(partial(_clear_parts, entry))
                with self._unwatched():
                    stored = parts.set_apart(entry)
                self._take_back()
            self._hold_on()
        if not parts.are_whole(stored):
            raise StartAgain
        entry.changes = stored
        super().store(entry)
        entry.changes = changes

    def commit_early(self) -> None:
        with self._in_use:
            if self._may_give_way and self._pending.has_writes and (self._was_cut_short or not self._holding):
                raise StartAgain  # No entry was stored, which would have made them again.
            self._hold_on()
        self._transaction.close()


def _clear_parts(entry: Entry, failure: object, *_: object) -> None:
    if failure:
        with suppress(DatabaseError):  # The next start clears them.
            parts.clear_unused(Q(campaign=entry.campaign_id, command_id=entry.command_id))


def _as_saved(row: CampaignRow) -> None:
    """As `save` leaves a row."""
    row._state.adding, row._state.db = False, connection.alias


def lock_for(campaign_id: UUID) -> Lock:
    return SharedLock(campaign_id) if shares_one_lock() else Lock(campaign_id)
