"""Rows found by the values of their columns, for what nearly every request fetches.

Building a queryset and compiling its SQL is two thirds of the cost of such a query. Here the SQL is written
once for each shape, and run by `Manager.raw`. Any other test, NULL included, needs a queryset.
"""

from functools import lru_cache
from typing import Any, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connections, models

Row = TypeVar("Row", bound=models.Model)


def rows(
    model: type[Row],
    /,
    *,
    order_by: tuple[str, ...] = (),
    defer: tuple[str, ...] = (),
    limit: int | None = None,
    **equal: object,
) -> list[Row]:
    """As `filter(**equal).order_by(...).defer(...)[:limit]`. Give ids, not rows, and a set for `__in`."""
    wanted = {name: value if isinstance(value, set) else {value} for name, value in equal.items()}
    if not all(wanted.values()):
        return []
    connection = connections[DEFAULT_DB_ALIAS]
    sql = _select(
        model, tuple((name, len(any_of)) for name, any_of in wanted.items()), order_by, defer, limit
    )
    values = [
        _field(model, name).get_db_prep_value(value, connection)
        for name, any_of in wanted.items()
        for value in any_of
    ]
    return list(model._default_manager.raw(sql, values))


def first(model: type[Row], /, **wanted: Any) -> Row | None:
    return next(iter(rows(model, limit=1, **wanted)), None)


def _field(model: type[models.Model], name: str) -> "models.Field[Any, Any]":
    return cast("models.Field[Any, Any]", model._meta.get_field(name))


@lru_cache(maxsize=512)
def _select(
    model: type[models.Model],
    counts: tuple[tuple[str, int], ...],
    order_by: tuple[str, ...],
    defer: tuple[str, ...],
    limit: int | None,
) -> str:
    quote = connections[DEFAULT_DB_ALIAS].ops.quote_name

    def column(name: str) -> str:
        return quote(str(_field(model, name).column))

    columns = ", ".join(column(field.name) for field in model._meta.fields if field.name not in defer)
    tests = " AND ".join(f"{column(name)} IN ({', '.join(['%s'] * count)})" for name, count in counts)
    sql = f"SELECT {columns} FROM {quote(model._meta.db_table)} WHERE {tests}"
    if order_by:
        keys = (f"{column(name[1:])} DESC" if name[0] == "-" else column(name) for name in order_by)
        sql += f" ORDER BY {', '.join(keys)}"
    return sql if limit is None else f"{sql} LIMIT {limit:d}"
