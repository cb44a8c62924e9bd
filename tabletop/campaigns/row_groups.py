"""Says which rows a cached query selects, both to the database and to a change that it must follow."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import reduce
from operator import itemgetter, or_
from typing import Any
from uuid import UUID

from django.db.models import Model, Q

Values = Mapping[str, Any]  # A row's columns. Threads share them, so none is ever changed in place.
Rows = Mapping[UUID, Values]
Groups = Mapping[Hashable, Rows]  # Those that have been read, by their value of `per`, or else under None.


class Selection:
    """The rows of one model whose columns equal those of any of `where`, or all of them if it is empty.

    With `per`, they are read in groups, one for each value of that column. `order_by` is also applied in
    Python, so it must name no text, which databases sort in their own ways.
    """

    def __init__(
        self,
        model: type[Model],
        *where: Values,
        per: str | None = None,
        order_by: Sequence[str] = (),
        only: Collection[str] = (),
    ) -> None:
        self.where, self.per, self.order_by = where or ({},), per, order_by
        self.condition = reduce(or_, (Q(**one) for one in self.where))
        self.deciding = {*(name for one in where for name in one), *order_by, *([per] if per else [])}
        self.is_whole = not only
        wanted = {"id", *only, *self.deciding}
        self.columns = [one.attname for one in model._meta.fields if not only or one.attname in wanted]
        self.parents = {one.related_model for one in model._meta.fields if one.is_relation}

    def group_of(self, row: Values) -> Hashable:
        return row[self.per] if self.per else None

    def with_row(self, groups: Groups, value: Callable[[str], Any]) -> Groups:
        """With the row whose columns `value` gives, if it belongs to one of them."""
        key = value(self.per) if self.per else None
        if key not in groups or not any(all(value(name) == one[name] for name in one) for one in self.where):
            return groups
        row = {name: value(name) for name in self.columns}
        rows = {**groups[key], row["id"]: row}
        if self.order_by:
            rows = {one["id"]: one for one in sorted(rows.values(), key=itemgetter(*self.order_by))}
        return {**groups, key: rows}

    def without_row(self, groups: Groups, row_id: UUID) -> Groups:
        if (row := find(groups, row_id)) is None:
            return groups
        rows = dict(groups[key := self.group_of(row)])
        del rows[row_id]
        return {**groups, key: rows}

    def with_change(self, groups: Groups, old: Values, changed: Values) -> Groups:
        """`old` has all of `columns`. It need not be in any of the groups, if a deciding column changed."""
        new = {**old, **changed}
        if self.deciding.isdisjoint(changed):
            key = self.group_of(new)
            return {**groups, key: {**groups[key], new["id"]: new}}
        return self.with_row(self.without_row(groups, new["id"]), new.__getitem__)


def find(groups: Groups, row_id: UUID) -> Values | None:
    return next((row for rows in groups.values() if (row := rows.get(row_id))), None)
