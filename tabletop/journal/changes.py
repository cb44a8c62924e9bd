"""A change is a row, a path into it, and the value before and after. A missing side means "not there"."""

import base64
import copy
import datetime
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NotRequired, TypedDict, TypeVar
from uuid import UUID

from django.db import models

from tabletop.campaigns.json_paths import ABSENT as ABSENT
from tabletop.campaigns.json_paths import with_value as with_value

Row = TypeVar("Row", bound=models.Model)

_PLAIN = frozenset({str, int, float, bool, dict, list, type(None)})


class Change(TypedDict):
    model: str
    id: str
    path: list[str]  # A column, then keys into its JSON. Empty when the whole row came or went.
    before: NotRequired[Any]
    after: NotRequired[Any]


@cache
def columns(model: type[models.Model]) -> dict[str, "models.Field[Any, Any]"]:
    return {field.attname: field for field in model._meta.fields if not field.primary_key}


def column_json(row: models.Model, column: str) -> Any:
    value = getattr(row, column)
    if type(value) in _PLAIN:
        return value
    if isinstance(value, UUID | models.fields.files.FieldFile):
        return str(value)
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value


def column_value(model: type[models.Model], column: str, stored: Any) -> Any:
    """The inverse of `column_json`."""
    return None if stored is None else columns(model)[column].to_python(stored)


def row_json(row: models.Model) -> dict[str, Any]:
    return {column: column_json(row, column) for column in columns(type(row))}


def change(row: models.Model, path: Sequence[str], before: Any, after: Any) -> Change:
    recorded = Change(model=row._meta.label_lower, id=str(row.pk), path=list(path))
    if before is not ABSENT:
        recorded["before"] = before
    if after is not ABSENT:
        recorded["after"] = after
    return recorded


def differences(before: Any, after: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any, Any]]:
    """Dicts are compared key by key, so that undo can keep an edit to a neighbouring value."""
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in {**before, **after}:
            yield from differences(before.get(key, ABSENT), after.get(key, ABSENT), (*path, key))
    else:
        yield path, before, after


def value_at(data: Any, keys: Sequence[str]) -> Any:
    for key in keys:
        data = data.get(key, ABSENT) if isinstance(data, dict) else ABSENT
    return data


def rewound(row: Row, changes: Sequence[Change]) -> Row:
    """A copy of a row, for reading, with the values that it had before these changes."""
    before, row_id = copy.copy(row), str(row.pk)
    for made in reversed(changes):
        if made["id"] == row_id and made["path"]:
            column, *keys = made["path"]
            stored = with_value(column_json(before, column), keys, made.get("before", ABSENT))
            setattr(before, column, column_value(type(row), column, stored))
    return before
