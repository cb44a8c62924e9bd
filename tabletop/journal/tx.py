"""The changes that one command makes, written to their rows and recorded as one entry."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar, cast
from uuid import UUID

from django.db.models import Model

from tabletop.campaigns import row_cache
from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import CampaignRow, Entry, Journalled, Step
from tabletop.campaigns.rows import row_or_404
from tabletop.db import selections
from tabletop.journal import secrecy
from tabletop.journal.batch import Batch
from tabletop.journal.changes import (
    ABSENT,
    Change,
    change,
    column_json,
    columns,
    differences,
    rewound,
    row_json,
)
from tabletop.journal.locks import Lock
from tabletop.journal.shared import Shared

Row = TypeVar("Row", bound=Journalled)
OwnRow = TypeVar("OwnRow", bound=CampaignRow)


class Tx:
    """One command in progress. Fetch rows inside it: any read before the lock may be out of date."""

    def __init__(self, viewer: Viewer, command_id: UUID, step: Step, summary: str, lock: Lock) -> None:
        self.viewer, self._lock = viewer, lock
        self.campaign = viewer.campaign
        self.entry = Entry(
            campaign=self.campaign,
            seq=self.campaign.seq + 1,
            command_id=command_id,
            member=viewer.member,
            step=step,
            summary=summary,
            changes=[],
        )
        self.touched: defaultdict[Journalled, set[str]] = defaultdict(set)  # Each row, with its columns.
        self.shared = Shared(self.campaign)  # The panels get it next.
        self.callbacks: list[Callable[[], object]] = []
        self._batch: Batch | None = None
        self._began_at = self.campaign.revision
        lock.begin(self.campaign)

    @property
    def changes(self) -> list[Change]:
        return cast(list[Change], self.entry.changes)

    def changed(self, model: type[Row]) -> list[Row]:
        """The rows of this model that have been created, updated or deleted so far."""
        return [row for row in self.touched if isinstance(row, model)]

    def get(self, model: type[OwnRow], row_id: object) -> OwnRow:
        """This campaign's row, or 404."""
        return row_or_404(self.campaign, model, row_id)

    def original(self, row: Row) -> Row:
        """A copy of a row, for reading, with the values that it had before this command."""
        return rewound(row, self.changes)

    @contextmanager
    def in_bulk(self) -> Iterator[None]:
        """Write the block's changes together at its end. Queries miss them, so keep one copy of a row."""
        if self._batch:
            yield
            return
        self._batch = batch = Batch()
        try:
            yield
        finally:
            self._batch = None
        self._lock.write(batch)
        batch.carry_over(self.campaign)

    def create(self, row: OwnRow) -> OwnRow:
        row.campaign = self.campaign
        if self._batch and self._batch.takes(row):
            self._batch.create(row)
        else:
            self._lock.create(row)
            row_cache.carry_over_created(self.campaign, row)
        self._record(row, (), ABSENT, row_json(row))
        return row

    def update(self, row: Row, **values: object) -> Row:
        changed = []
        for name, value in values.items():
            column = row._meta.get_field(name).attname  # type: ignore[union-attr]
            before = column_json(row, column)
            setattr(row, name, value)
            found = list(differences(before, column_json(row, column), (column,)))
            for path, old, new in found:
                self._record(row, path, old, new)
            if found:
                changed.append(column)
        if changed and row is not self.campaign:  # The campaign is saved once, with its new seq.
            if self._batch and self._batch.takes(row):
                self._batch.update(row, changed)
            else:
                self._lock.update(row, changed)
                row_cache.carry_over(self.campaign, row, changed)
        return row

    def delete(self, row: CampaignRow, *, alone: bool = False) -> None:
        """Also deletes the rows that depend on it, unless it is known to be `alone`.

        What people made is archived instead.
        """
        for dependant in () if alone else dependants(row):
            self.delete(dependant)
        self._record(row, (), row_json(row), ABSENT)
        if self._batch and self._batch.takes(row):
            self._batch.delete(row)
        else:
            self._lock.delete(row)
            row_cache.carry_over_deleted(self.campaign, row)

    def write_unrecorded(self, model: type[Model], write: Callable[[], object]) -> None:
        """Write rows that the entry does not record. `write` must not depend on the command's changes."""
        self._lock.repeatable(model, write)

    def on_commit(self, callback: Callable[[], object]) -> None:
        """Call this once the command has been committed. An error in it is only logged."""
        self.callbacks.append(callback)

    def attempt(self) -> AbstractContextManager[None]:
        """A block around all of the command's changes so far, inside which it may `start_over`."""
        return self._lock.attempt()

    def start_over(self) -> None:
        """Take back all the changes so far, from inside the `attempt` that made them."""
        self.changes.clear()
        self._lock.roll_back()
        self.touched.clear()
        self.callbacks.clear()
        row_cache.forget(self.campaign)

    def mention(self, row: Journalled) -> None:
        """Put this entry in the history of a row that it concerns but does not change."""
        self.touched.setdefault(row, set())

    def describe(self, summary: str, *, step: Step | None = None) -> None:
        """Name this command on the GM's Undo button."""
        self.entry.summary = summary
        self.entry.step = step or self.entry.step

    def card(self, kind: str, data: dict[str, Any], audience: str, *, replaces: int | None = None) -> None:
        """Add to the log. `data` is plain JSON, never HTML, and may hold narrower labels."""
        self.entry.kind, self.entry.audience, self.entry.replaces = kind, audience, replaces
        self.entry.card = secrecy.label({"by": self.viewer.member.name, **data}, audience)

    def card_after(self, data: dict[str, Any], audience: str) -> None:
        """Add an action's card under any that this command has, for those who may read both."""
        if not self.entry.kind:
            self.card("resolution", data, audience)
            return
        first = secrecy.labelled_value(self.entry.card)
        later = [*first.get("later", ()), secrecy.label(data, audience)]
        self.card(
            self.entry.kind, first | {"later": later}, self.entry.audience, replaces=self.entry.replaces
        )

    def say(
        self,
        *text: str | secrecy.Labelled,
        audience: str = secrecy.GM,
        ruling: bool = False,
        news: bool = False,
    ) -> None:
        """Add one line to the log, which is also this command's summary. `news` is broadcast."""
        self.describe("".join(secrecy.reveal(secrecy.View(is_gm=True), text)))
        self.card("note", {"text": list(text), "ruling": ruling} | ({"news": True} if news else {}), audience)

    def save_entry(self, result: object) -> bool:
        """Store the entry and advance the campaign's `seq`, unless the command did nothing."""
        entry, campaign = self.entry, self.campaign
        if not entry.changes and not entry.kind and entry.reverses is None:
            return False
        entry.result = result
        entry.subjects = " ".join(sorted({str(row.subject_id) for row in self.touched if row.subject_id}))
        self._lock.store(entry)
        if entry.replaces:
            campaign.entries.filter(seq=entry.replaces).update(replaced=True)
        own = self.touched.get(campaign, set())
        row_cache.advance(campaign, entry, self._began_at, own)
        selections.write(campaign, ["seq", "revision", *own])
        return True

    def _record(self, row: Journalled, path: tuple[str, ...], before: Any, after: Any) -> None:
        self.changes.append(change(row, path, before, after))
        # Entered afresh, so that the key is the newest copy of a row that was fetched twice.
        self.touched[row] = self.touched.pop(row, set()) | set(path[:1] or columns(type(row)))


def dependants(row: Journalled) -> Iterator[CampaignRow]:
    """The journalled rows that have a foreign key to this one."""
    for field in dependant_fields(type(row)):
        yield from field.model._default_manager.filter(**{field.name: row})


def dependant_fields(model: type[Journalled]) -> Iterator[Any]:
    for relation in model._meta.related_objects:
        if isinstance(relation.related_model, type) and issubclass(relation.related_model, CampaignRow):
            yield relation.field
