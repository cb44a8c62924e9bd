"""Writing a new campaign in short transactions, so that no table waits, and clearing one that broke off."""

import pickle
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from graphlib import TopologicalSorter
from uuid import UUID

from django.db import models
from django.utils import timezone

from tabletop.archive.bundles import rows
from tabletop.archive.bundles.rows import Model, Row
from tabletop.archive.models import UnfinishedImport
from tabletop.campaigns import quota
from tabletop.campaigns.models import Campaign, Entry
from tabletop.db.transactions import shares_one_lock, writing
from tabletop.journal import parts
from tabletop.journal.changes import row_json
from tabletop.rules import Refusal

ROWS_A_STEP = 100
BYTES_A_STEP = 300_000
LEASE = timedelta(hours=1)


def claim(campaign_id: UUID) -> UnfinishedImport | None:
    """None if a campaign, or another import, has this id."""
    with writing():
        mark, new = UnfinishedImport.objects.get_or_create(
            campaign_id=campaign_id, defaults={"expires": timezone.now() + LEASE}
        )
        if new and Campaign.objects.filter(pk=campaign_id).exists():
            mark.delete()
            return None
    return mark if new else None


@contextmanager
def step(mark: UnfinishedImport) -> Iterator[None]:
    with writing():
        now = timezone.now()
        if not UnfinishedImport.objects.filter(pk=mark.pk, expires__gt=now).update(expires=now + LEASE):
            raise Refusal("The import was interrupted, and nothing was added. Send the archive again.")
        yield


def parents_first() -> list[Model]:
    """Each step is committed, so a row cannot wait for the one that it refers to."""
    own = rows.campaign_models()
    parents = {
        model: [parent for parent in own if any(f.related_model is parent for f in model._meta.fields)]
        for model in own
    }
    return list(TopologicalSorter(parents).static_order())


def insert(mark: UnfinishedImport, model: Model, found: Iterable[Row]) -> None:
    write(mark, model, (_with_parts_apart(mark, rows.instance(model, row)) for row in found))


def _with_parts_apart(mark: UnfinishedImport, row: models.Model) -> models.Model:
    if isinstance(row, Entry) and len(row.changes) > ROWS_A_STEP and shares_one_lock():
        row.changes = parts.set_apart(row, partial(step, mark))
    return row


def write(mark: UnfinishedImport, model: Model, found: Iterable[models.Model]) -> None:
    for some in _steps(found):
        with step(mark):
            model._base_manager.bulk_create(some)


def _steps(found: Iterable[models.Model]) -> Iterator[list[models.Model]]:
    some, size = [], 0
    for row in found:
        some.append(row)
        # Not JSON, which holds the interpreter for many times as long over a large map's numbers.
        size += len(pickle.dumps(row_json(row)))
        if len(some) == ROWS_A_STEP or size > BYTES_A_STEP:
            yield some
            some, size = [], 0
    if some:
        yield some


def discard(mark: UnfinishedImport) -> None:
    """Remove what an import has written, unless it has finished."""
    unfinished = UnfinishedImport.objects.filter(pk=mark.pk)
    with writing():
        if not unfinished.update(expires=timezone.now()):
            return
    for model in reversed(parents_first()):
        left = model._base_manager.filter(**{rows.campaign_field(model): mark.campaign_id})
        while some := list(left.values_list("pk", flat=True)[:ROWS_A_STEP]):
            with writing():
                # Someone else may have cleared it, and a new import have taken its ids.
                if not unfinished.select_for_update().exists():
                    return
                model._base_manager.filter(pk__in=some).delete()
    quota.remove_all(mark.campaign_id)
    with writing():
        unfinished.delete()


def clear_leftovers(*, starting: bool = False) -> None:
    """Discard the imports that a crash cut short. When a server is `starting`, that is all of them."""
    marks = UnfinishedImport.objects.all()
    for mark in marks if starting else marks.filter(expires__lte=timezone.now()):
        discard(mark)
    if starting:
        # `roundkeeper import` may have begun another since.
        parts.clear_unused(~models.Q(campaign__in=UnfinishedImport.objects.values("campaign_id")))
