"""Querysets of one row, kept for the rows in play. Building one takes as long as running it."""

from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db import models


@lru_cache(maxsize=512)
def _selection(
    model: type[models.Model], pk: UUID, columns: tuple[str, ...], lock: bool
) -> models.QuerySet[Any, Any]:
    rows = model._default_manager.filter(pk=pk)
    rows = rows.select_for_update() if lock else rows
    return rows.values(*columns) if columns else rows


def read(
    model: type[models.Model], pk: UUID, columns: tuple[str, ...], *, lock: bool = False
) -> dict[str, Any] | None:
    """These columns of a row, from the database. None if it is not there."""
    return next(iter(_selection(model, pk, columns, lock).all()), None)


def write(row: models.Model, columns: list[str]) -> None:
    """As `save(update_fields=columns)`, but it sends no signals."""
    values = {column: getattr(row, column) for column in columns}
    if not _selection(type(row), row.pk, (), False).update(**values):
        row.save(update_fields=columns)  # The row has gone, so this raises Django's own error.
