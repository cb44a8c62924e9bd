"""A command's lock on its campaign, and the writes that it makes under it.

SQLite has one write lock for all campaigns, so there a slow command gives way. It rolls back, and works on
under a lock of the campaign's own. When it next needs its changes in the database, it writes them again.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import partial
from typing import Any, Self, TypeVar
from uuid import UUID
from weakref import WeakValueDictionary

from django.db import DatabaseError, connection, transaction
from django.db.models import Model, Q

from tabletop.campaigns.models import Campaign, CampaignRow, Entry, Journalled
from tabletop.db import selections
from tabletop.db.transactions import queues_to_write, someone_waits_to_write, writing
from tabletop.journal import parts
from tabletop.journal.batch import Batch
from tabletop.journal.pending import Pending

logger = logging.getLogger(__name__)

Item = TypeVar("Item")

SLICE = 0.03  # Seconds of processor time for which a command may keep another campaign's waiting.
MANY_CHANGES = 1_000

_current: ContextVar["Lock | None"] = ContextVar("lock", default=None)
_campaign_locks: WeakValueDictionary[UUID, Any] = WeakValueDictionary()
_finding = threading.Lock()


class StartAgain(BaseException):
    """A command that gave way cannot go on. Not an `Exception`, which the code between may catch."""


def give_way(*, slow: bool = False) -> None:
    """Let any campaign write that has waited for this command. Before `slow` work, none need be waiting yet.

    Each query and each change does this too, so call it only where a command goes long without either.
    """
    if lock := _current.get():
        lock.give_way(slow=slow)


def pacing(items: Iterable[Item]) -> Iterator[Item]:
    """For a long loop that makes no query and no change."""
    for item in items:
        give_way()
        yield item


class Lock:
    """One transaction, from the command's first read to its commit."""

    def __init__(self, campaign_id: UUID) -> None:
        self.campaign_id = campaign_id
        self._transaction = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            if queues_to_write():
                with _finding:
                    own = _campaign_locks.setdefault(self.campaign_id, threading.RLock())
                stack.enter_context(own)
            self._prepare(stack)
            stack.enter_context(self._transaction).enter_context(writing())
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error: Any) -> None:
        self._stack.__exit__(*error)

    def _prepare(self, stack: ExitStack) -> None:
        """Add what must outlast the transaction."""

    def begin(self, campaign: Campaign) -> None:
        """The campaign has been read."""

    def give_way(self, *, slow: bool = False) -> None:
        """Only a `SharedLock` does."""

    def create(self, row: CampaignRow) -> None:
        row.save(force_insert=True)

    def update(self, row: Journalled, columns: list[str]) -> None:
        selections.write(row, columns)

    def delete(self, row: CampaignRow) -> None:
        type(row)._default_manager.filter(pk=row.pk).delete()

    def write(self, batch: Batch) -> None:
        batch.write()

    def repeatable(self, model: type[Model], write: Callable[[], object]) -> None:
        """Make a write to rows that are not journalled, which is safe to put off or to make again."""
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
    """It can write again only what went through its own methods. After any other write it holds on."""

    def __init__(self, campaign_id: UUID) -> None:
        super().__init__(campaign_id)
        self._pending = Pending()
        self._holding, self._may_give_way, self._watching = True, False, True

    def _prepare(self, stack: ExitStack) -> None:
        stack.enter_context(self._pending.staged)
        stack.enter_context(connection.execute_wrapper(self._watch))
        stack.callback(_current.reset, _current.set(self))

    def begin(self, campaign: Campaign) -> None:
        self._campaign, self._may_give_way, self._since = campaign, True, time.thread_time()

    def give_way(self, *, slow: bool = False) -> None:
        if not (self._holding and self._may_give_way):
            return
        if slow or (someone_waits_to_write() and time.thread_time() - self._since > SLICE):
            self._let_go()

    def _let_go(self) -> None:
        self._holding = False
        transaction.set_rollback(True)
        with self._unwatched():
            self._transaction.close()

    def _take_back(self) -> None:
        with self._unwatched():
            try:
                self._pending.stage(self._campaign)
                self._transaction.enter_context(writing())
                # Another process, or a command inside a transaction, does not wait for the campaign's lock.
                if not Campaign.objects.filter(pk=self.campaign_id, seq=self._campaign.seq).exists():
                    raise StartAgain
                self._pending.write()
            except Exception as error:
                # Some of the writes are lost, so the query that led here must not catch this and go on.
                # If the error comes again, it is raised where the write was asked for, which may expect it.
                logger.warning("A command that gave way starts again, after %r", error)
                raise StartAgain from None
        self._holding, self._since = True, time.thread_time()

    def _watch(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if self._watching and self._may_give_way:
            if sql.startswith("SELECT"):
                self.give_way()
                if not self._holding and self._pending.bears_on(sql):
                    self._take_back()
            elif self._holding:
                self._may_give_way = False
            else:
                raise StartAgain
        return execute(sql, *rest)

    @contextmanager
    def _unwatched(self) -> Iterator[None]:
        self._watching = False
        try:
            yield
        finally:
            self._watching = True

    def _now_if_holding(self, write: Callable[[], object]) -> None:
        self.give_way(slow=self._pending.is_large)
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
        for _ in self._pending.adding(batch):
            self.give_way(slow=self._pending.is_large)
        self._now_if_holding(batch.write)
        for row in batch.created:
            _as_saved(row)

    def repeatable(self, model: type[Model], write: Callable[[], object]) -> None:
        self._pending.repeat(model, write)
        self._now_if_holding(write)

    def attempt(self) -> AbstractContextManager[None]:
        return nullcontext()

    def roll_back(self) -> None:
        if self._holding:
            self._let_go()
        self._pending.clear()
        self._take_back()

    def store(self, entry: Entry) -> None:
        changes = stored = entry.changes
        self.give_way(slow=self._pending.was_large or len(changes) > MANY_CHANGES)
        if not self._holding:
            self._pending.staged.push(partial(_clear_parts, entry))
            with self._unwatched():
                stored = parts.set_apart(entry)
            self._take_back()
            self._may_give_way = False
            if not parts.are_whole(stored):
                raise StartAgain
        self._may_give_way, entry.changes = False, stored
        super().store(entry)
        entry.changes = changes

    def commit_early(self) -> None:
        self._transaction.close()


def _clear_parts(entry: Entry, failure: object, *_: object) -> None:
    if failure:
        with suppress(DatabaseError):  # The next start clears them.
            parts.clear_unused(Q(campaign=entry.campaign_id, command_id=entry.command_id))


def _as_saved(row: CampaignRow) -> None:
    """As `save` leaves a row."""
    row._state.adding, row._state.db = False, connection.alias


def lock_for(campaign_id: UUID) -> Lock:
    return SharedLock(campaign_id) if queues_to_write() else Lock(campaign_id)
