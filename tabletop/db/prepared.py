"""Queries that are compiled once. On the hot path, writing the SQL costs ten times what running it does.

This leans on Django's SQL compiler, which is not public, so a test compares it with the ORM.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial, update_wrapper
from typing import Any, Generic, ParamSpec, TypeVar
from uuid import UUID, uuid4

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState

from tabletop.db import columns, statements

Row = TypeVar("Row")
Arguments = ParamSpec("Arguments")

_Shape = tuple[Any, ...]  # Each argument's type, or for a list of ids, its length.


class select(Generic[Arguments, Row]):
    """Makes a function that returns a queryset return its rows, as models or, for `values_list`, tuples.

    Arguments are positional: UUIDs, lists of UUIDs, or text for a text column.
    The function is run once, on stand-ins, so it must do nothing with them but filter.
    """

    def __init__(self, build: Callable[Arguments, "models.QuerySet[Any, Row]"]) -> None:
        self._compiled = lru_cache(maxsize=16)(lambda shape: _Select(build, shape))
        update_wrapper(self, build)

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> list[Row]:
        return self.soon(*args, **kwargs)()

    def soon(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Callable[[], list[Row]]:
        """Asks now, and gives the rows when called. The query shares a round trip with the next one."""
        if [] in args:
            return list
        shape: _Shape = tuple(len(arg) if type(arg) is list else type(arg) for arg in args)
        return self._compiled(shape).ask(args)


class _Select(Generic[Row]):
    def __init__(self, build: Callable[..., "models.QuerySet[Any, Row]"], shape: _Shape) -> None:
        stand_ins = [_stand_in(kind) for kind in shape]
        query = build(*stand_ins).query
        compiler: Any = query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, params = compiler.as_sql()
        self.params, sent = _flat(params), _flat(stand_ins)
        self.slots = {place: sent.index(param) for place, param in enumerate(self.params) if param in sent}
        if len(set(self.slots.values())) < len(sent):
            raise TypeError(f"An argument of {build.__name__} does not reach its query as it was given.")

        selected = [column for column, *_ in compiler.select]
        self.converters = [
            (place, columns.reader(column, functions, compiler.connection))
            for place, (functions, column) in compiler.get_converters(selected).items()
        ]
        self.make: Callable[[list[Any]], Any] = (
            tuple
            if query.values_select
            else _Maker(compiler.klass_info, selected, compiler.annotation_col_map.items())
        )

    def ask(self, args: Sequence[Any]) -> Callable[[], list[Row]]:
        sent, params = _flat(args), list(self.params)
        for place, argument in self.slots.items():
            params[place] = sent[argument]
        connection = connections[DEFAULT_DB_ALIAS]
        return partial(self._rows, connection, statements.start(connection, self.sql, params))

    def _rows(self, connection: Any, reply: statements.Reply) -> list[Row]:
        found = list(map(list, statements.finish(connection, reply)))
        for values in found:
            for place, convert in self.converters:
                if values[place] is not None:
                    values[place] = convert(values[place])
        return list(map(self.make, found))


class _Maker:
    """Builds a model, and those joined to it, as unpickling does: with no `__init__` and no signals."""

    def __init__(
        self, info: dict[str, Any], selected: Sequence[Any], annotations: Iterable[tuple[str, int]] = ()
    ) -> None:
        self.annotations = list(annotations)
        places = info["select_fields"]
        self.model, self.span = info["model"], slice(places[0], places[-1] + 1)
        self.names = [column.target.attname for column in selected[self.span]]
        self.key = places[0] + self.names.index(self.model._meta.pk.attname)
        self.joined = [
            (joined["local_setter"], _Maker(joined, selected))
            for joined in info.get("related_klass_infos", ())
        ]

    def __call__(self, values: Sequence[Any]) -> Any:
        if values[self.key] is None:
            return None
        row = self.model.__new__(self.model)
        row._state = state = ModelState()
        state.db, state.adding = DEFAULT_DB_ALIAS, False
        vars(row).update(zip(self.names, values[self.span], strict=True))
        for name, place in self.annotations:
            setattr(row, name, values[place])
        for attach, make in self.joined:
            attach(row, make(values))
        return row


def _stand_in(kind: type | int) -> object:
    if isinstance(kind, int):
        return [uuid4() for _ in range(kind)]
    return uuid4() if kind is UUID else f"stand-in {uuid4()}"


def _flat(args: Iterable[Any]) -> list[Any]:
    """Both databases take an id as its hex digits."""
    values = (value for arg in args for value in (arg if type(arg) is list else (arg,)))
    return [value.hex if type(value) is UUID else value for value in values]


def insert(row: models.Model, *, wait: bool = True) -> None:
    """Like `save(force_insert=True)`, with no signals, and an automatic key is not read back.

    Without `wait`, a failure may be raised by whatever its transaction does next, the commit at the latest.
    """
    _write(row, *_insertion(type(row)), wait=wait)


def update(row: models.Model, names: Iterable[str], *, wait: bool = True) -> None:
    """Like `save(update_fields=names)`, with no signals. For `wait`, see `insert`."""
    gone = f"This {row._meta.verbose_name} is no longer stored."
    _write(row, *_alteration(type(row), frozenset(names)), wait=wait, if_no_row=gone)


def _write(
    row: models.Model, sql: str, writers: Sequence[columns.Writer], *, wait: bool, if_no_row: str = ""
) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    reply = statements.start(connection, sql, [stored(row, connection) for stored in writers], if_no_row)
    if wait or not connection.in_atomic_block:
        statements.finish(connection, reply)


@cache
def _insertion(model: type[models.Model]) -> tuple[str, list[columns.Writer]]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    names, places = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{meta.db_table}" ({names}) VALUES ({places})', list(map(columns.writer, fields))


@lru_cache(maxsize=128)
def _alteration(model: type[models.Model], names: frozenset[str]) -> tuple[str, list[columns.Writer]]:
    meta = model._meta
    fields: list[Any] = [meta.get_field(name) for name in sorted(names)]
    settings = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{meta.db_table}" SET {settings} WHERE "{meta.pk.column}" = %s'
    return sql, list(map(columns.writer, [*fields, meta.pk]))
