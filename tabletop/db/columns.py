"""Converts a column's values as Django does, choosing the way once and not for each value."""

from collections.abc import Callable, Sequence
from datetime import UTC
from functools import lru_cache
from operator import methodcaller
from typing import Any
from uuid import UUID

from django.db import models
from pydantic_core import from_json

Reader = Callable[[Any], Any]
Writer = Callable[[models.Model, Any], Any]  # Given a row and a connection.

# Fields that store a value of this type as it is.
_PLAIN: dict[type, type] = {
    models.BooleanField: bool,
    models.CharField: str,
    models.FloatField: float,
    models.PositiveIntegerField: int,
    models.TextField: str,
}


def reader(column: Any, functions: Sequence[Any], connection: Any) -> Reader:
    """For any value but NULL. `functions` are Django's converters."""

    def convert(value: Any) -> Any:
        for function in functions:
            value = function(value, column, connection)
        return value

    def decode(text: str) -> Any:
        try:
            return from_json(text)
        except ValueError:  # It is twice as quick as Django's reader, but stricter.
            return convert(text)

    quicker: dict[str, Reader] = {"JSONField": decode, "BooleanField": bool, "UUIDField": _uuid}
    if connection.vendor == "sqlite" and isinstance(column, models.expressions.Col):
        quicker["DateTimeField"] = methodcaller("replace", tzinfo=UTC)
    field = getattr(column.output_field, "target_field", column.output_field)
    return quicker.get(field.get_internal_type()) or convert


@lru_cache(maxsize=256)  # The same few ids recur in every row.
def _uuid(stored: str | UUID) -> UUID:
    return stored if isinstance(stored, UUID) else UUID(stored)


def writer(field: Any) -> Writer:
    name, plain = field.attname, _PLAIN.get(type(field))
    holds_ids = isinstance(getattr(field, "target_field", field), models.UUIDField)

    def stored(row: models.Model, connection: Any) -> Any:
        value = getattr(row, name)
        if type(value) is plain:
            return value
        if holds_ids and type(value) is UUID:
            return value.hex
        return field.get_db_prep_save(field.pre_save(row, row._state.adding), connection)

    return stored
