"""Commits a long job's rows and values in short steps, where nobody sees them until its last.

New rows wait in an unfinished campaign, and new values in a table of their own. A few statements then move
them all inside the database. Deleted rows go the other way, to be cleared afterwards, like whatever a crash
leaves.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any
from uuid import UUID, uuid4

from django.db import DatabaseError, models
from django.db.models import OuterRef, Subquery

from tabletop.archive.bundles import staging
from tabletop.archive.models import HeldValue, UnfinishedImport
from tabletop.campaigns.models import Campaign, CampaignRow, Journalled
from tabletop.journal.batch import Batch, Model, by_model
from tabletop.journal.changes import columns

logger = logging.getLogger(__name__)

Own = type[CampaignRow]

# The column of `HeldValue` for each kind of field. The others seldom differ from row to row.
_HELD_IN = {models.JSONField: "data", models.TextField: "text", models.CharField: "text"}
MANY_ITEMS = 50  # A list that is longer takes more time to encode than to copy inside the database.
_GOING = ""  # The `HeldValue.column` of a row that is to be deleted.


@contextmanager
def hold(campaign: Campaign, batch: Batch) -> Iterator[Callable[[], None]]:
    """Take what can wait out of the batch. Call the result under the lock, to write all of it."""
    staging.clear_leftovers()  # A redo needs the ids of the rows that its undo failed to clear.
    mark = staging.claim(uuid4())
    assert mark
    try:
        with staging.step(mark):
            holder = Campaign.objects.create(
                pk=mark.campaign_id, name="Unfinished import", game=campaign.game
            )
        new, changed = _hold_rows(mark, batch, holder, campaign), _hold_values(mark, batch)
        going, filled = _hold_deletions(mark, batch), _hold_long_lists(mark, batch)

        def release() -> None:
            with staging.step(mark):
                for model in new:
                    model._default_manager.filter(campaign=mark.campaign_id).update(campaign=campaign.pk)
                ids = HeldValue.objects.filter(job=mark, column=_GOING).values("row")
                for model in going:
                    model._default_manager.filter(pk__in=ids).update(campaign=mark.campaign_id)
                batch.write()
                for kind, column in {*changed, *filled}:
                    _release_values(mark, kind, column)

        yield release
    finally:
        try:
            staging.discard(mark)
        except DatabaseError:  # The job may be done, and must not seem to have failed.
            logger.exception("What a long job staged is left for the next job or start to clear")


def _hold_rows(mark: UnfinishedImport, batch: Batch, holder: Campaign, campaign: Campaign) -> list[Own]:
    found = _apart(batch.created)
    for model, rows in found.items():
        for row in rows:
            row.campaign = holder
        staging.write(mark, model, rows)
        for row in rows:
            row.campaign = campaign
            del batch.created[row]
    return list(found)


def _hold_deletions(mark: UnfinishedImport, batch: Batch) -> list[Own]:
    found = _apart(batch.deleted)
    going = set(chain.from_iterable(found.values()))
    staging.write(mark, HeldValue, (HeldValue(job=mark, column=_GOING, row=row.pk) for row in going))
    batch.deleted = [row for row in batch.deleted if row not in going]
    return list(found)


def _apart(rows: Iterable[CampaignRow]) -> dict[Own, list[CampaignRow]]:
    """Parents first, and without any row whose parent is in play: it would be seen through that parent."""
    listed: dict[Any, list[CampaignRow]] = by_model(rows)
    found: dict[Own, list[CampaignRow]] = {}
    ids: set[UUID | None] = {None}
    for model in (model for model in staging.parents_first() if model in listed):
        parents = {name for name, field in columns(model).items() if field.is_relation} - {"campaign_id"}
        if apart := [row for row in listed[model] if all(getattr(row, name) in ids for name in parents)]:
            found[type(apart[0])] = apart
            ids.update(row.pk for row in apart)
    return found


def _hold_values(mark: UnfinishedImport, batch: Batch) -> list[tuple[Model, str]]:
    by_column: defaultdict[tuple[Model, str], list[Journalled]] = defaultdict(list)
    for row, changed in batch.updated.items():
        for column in changed:
            if type(columns(type(row))[column]) in _HELD_IN:
                by_column[type(row), column].append(row)
    for (_, column), rows in by_column.items():
        _hold_column(mark, rows, column)
        for row in rows:
            batch.updated[row].remove(column)
            if not batch.updated[row]:
                del batch.updated[row]
    return list(by_column)


def _hold_long_lists(mark: UnfinishedImport, batch: Batch) -> list[tuple[Model, str]]:
    """A new row that cannot wait elsewhere, such as a drawing on a scene in play, is filled in afterwards."""
    by_column: defaultdict[tuple[Model, str], list[Journalled]] = defaultdict(list)
    for row in batch.created:
        for column in columns(type(row)):
            if isinstance(value := getattr(row, column), list) and len(value) > MANY_ITEMS:
                by_column[type(row), column].append(row)
    for (_, column), rows in by_column.items():
        _hold_column(mark, rows, column)
        for emptied in rows:
            setattr(emptied, column, [])
    return list(by_column)


def _hold_column(mark: UnfinishedImport, rows: list[Journalled], column: str) -> None:
    place = _HELD_IN[type(columns(type(rows[0]))[column])]
    values = (HeldValue(job=mark, column=column, row=row.pk, **{place: getattr(row, column)}) for row in rows)
    staging.write(mark, HeldValue, values)


def _release_values(mark: UnfinishedImport, model: Model, column: str) -> None:
    held = HeldValue.objects.filter(job=mark, column=column)
    value = held.filter(row=OuterRef("pk")).values(_HELD_IN[type(columns(model)[column])])
    model._default_manager.filter(pk__in=held.values("row")).update(**{column: Subquery(value)})
