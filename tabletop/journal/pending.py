"""What a command has written so far, kept so that it can be written again after a rollback."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, ExitStack
from copy import copy

from django.conf import settings
from django.db import models
from django.utils.module_loading import import_string

from tabletop.campaigns.models import Campaign, CampaignRow, Journalled
from tabletop.journal.batch import Batch

# Commits what it can of a batch where nobody sees it, and gives the function that writes the whole batch.
Staging = Callable[[Campaign, Batch], AbstractContextManager[Callable[[], None]]]

# The work of writing, in characters of text. Less than LARGE is short enough for one step.
LARGE, A_ROW, AN_ITEM = 300_000, 2_000, 40


class Pending:
    def __init__(self) -> None:
        self.staged = ExitStack()  # Closing it clears up after the staging.
        self._earlier: list[Callable[[], object]] = []
        self._tables: set[str] = set()
        self.was_large = False
        self._new_batch()

    def _new_batch(self) -> None:
        self._batch, self._size = Batch(), 0
        # One copy of each row gathers its changes, whichever of the command's copies they were made to.
        self._copies: dict[Journalled, Journalled] = {}

    @property
    def is_large(self) -> bool:
        return self._size >= LARGE

    @property
    def has_writes(self) -> bool:
        return bool(self._tables)

    def bears_on(self, sql: str) -> bool:
        """Whether this query's answer may depend on what was written."""
        return any(f'"{table}"' in sql for table in self._tables)

    def create(self, row: CampaignRow) -> None:
        self._copies[row] = kept = copy(row)
        self._batch.create(kept)
        self._count(row, vars(row).values())

    def update(self, row: Journalled, columns: Iterable[str]) -> None:
        if (kept := self._copies.get(row)) is None:
            self._copies[row] = kept = copy(row)
        values = {column: getattr(row, column) for column in columns}
        for column, value in values.items():
            setattr(kept, column, value)
        self._batch.update(kept, values)
        self._count(row, values.values())

    def delete(self, row: CampaignRow) -> None:
        self._batch.delete(copy(row))
        self._count(row, vars(row).values())

    def add(self, batch: Batch) -> None:
        for changed, columns in batch.updated.items():
            self.update(changed, columns)
        for add, rows in ((self.delete, batch.deleted), (self.create, batch.created)):
            for row in rows:
                add(row)

    def repeat(self, model: type[models.Model], write: Callable[[], object]) -> None:
        self._tables.add(model._meta.db_table)
        self._earlier.append(write)

    def _count(self, row: Journalled, values: Iterable[object]) -> None:
        self._tables.add(row._meta.db_table)
        self._size += A_ROW + sum(map(_size, values))
        self.was_large |= self.is_large

    def stage(self, campaign: Campaign) -> None:
        """Commit a large batch in short steps, unseen, so that `write` has little left to do."""
        if self.is_large:
            staging: Staging = import_string(settings.JOURNAL_STAGING)
            self._earlier.append(self.staged.enter_context(staging(campaign, self._batch)))
            self._new_batch()

    def write(self) -> None:
        for write in (*self._earlier, self._batch.write):
            write()

    def clear(self) -> None:
        self._earlier.clear()
        self._tables.clear()
        self._new_batch()


def _size(value: object) -> int:
    if isinstance(value, dict | list):
        return AN_ITEM * len(value)
    return len(value) if isinstance(value, str) else 0
