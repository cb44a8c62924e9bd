"""Remembers the rows that nearly every command and page reads, for the campaigns in play.

What is remembered belongs to one `Campaign.revision`. A command that changes a row gives the campaign a new
revision, and carries the rows over with that change. A revision is random and never used twice, unlike
`seq`, so the cache stays true in every process, and after a rollback or a restore.
"""

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, TypeVar, cast
from uuid import UUID, uuid4

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, models

from tabletop.campaigns.interning import interned, interned_columns
from tabletop.campaigns.models import Campaign, CampaignRow, Journalled

Found = TypeVar("Found")
Row = TypeVar("Row", bound=CampaignRow)
Values = Mapping[str, Any]  # A row's columns. Threads share them, so none is ever changed in place.


@dataclass(frozen=True)
class _Revision:
    id: UUID | None = None
    rows: dict[tuple["CachedQuery[Any]", Hashable], dict[UUID, Values]] = field(default_factory=dict)
    results: dict[tuple[type[Journalled], Hashable], Any] = field(default_factory=dict)


@dataclass
class _Slot:
    revision: _Revision = field(default_factory=_Revision)


@lru_cache(maxsize=settings.CACHED_CAMPAIGNS)
def _slot(campaign_id: UUID) -> _Slot:
    return _Slot()


def _current(campaign: Campaign) -> _Revision:
    if campaign.revision is None:
        return _Revision()
    slot = _slot(campaign.pk)
    if (revision := slot.revision).id != campaign.revision:
        revision = slot.revision = _Revision(campaign.revision)
    return revision


class CachedQuery(Generic[Row]):
    """A query on one model, whose answer is kept up to date by the commands that change its rows.

    `selected_by` must name, for each model, every column that `narrow` filters, joins or orders by.
    """

    def __init__(
        self,
        model: type[Row],
        narrow: Callable[..., models.QuerySet[Row]],
        *,
        selected_by: Mapping[type[Journalled], set[str]],
        only: Collection[str] = (),
    ) -> None:
        self.model, self.narrow, self.selected_by, self.only = model, narrow, selected_by, only

    def values(self, campaign: Campaign, *args: Hashable) -> Mapping[UUID, Values]:
        """The columns of `narrow(this campaign's rows, *args)`, by id."""
        known = _current(campaign).rows
        if (found := known.get((self, args))) is None:
            rows = self.narrow(self.model._default_manager.filter(campaign=campaign.pk), *args)
            found = known[self, args] = {row["id"]: interned_columns(row) for row in rows.values(*self.only)}
        return found

    def rows(self, campaign: Campaign, *args: Hashable) -> list[Row]:
        """The caller's own instances."""
        return [self.instance(campaign, values) for values in self.values(campaign, *args).values()]

    def by_id(self, campaign: Campaign, ids: Collection[UUID]) -> list[Row]:
        """These rows of the campaign. Only those that the query does not select are fetched."""
        known = self.values(campaign) if ids else {}
        rows = [known[pk] for pk in ids if pk in known]
        if others := [pk for pk in ids if pk not in known]:
            rows += self.model._default_manager.filter(campaign=campaign.pk, pk__in=others).values(*self.only)
        return [self.instance(campaign, values) for values in rows]

    def instance(self, campaign: Campaign, values: Values) -> Row:
        row = self.model.from_db(DEFAULT_DB_ALIAS, list(values), list(values.values()))
        row.campaign = campaign
        return row

    def may_select_others(self, model: type[Journalled], columns: Collection[str] | None) -> bool:
        if columns is None:
            return model is self.model or model in self.selected_by
        return not self.selected_by.get(model, set()).isdisjoint(columns)


def cached(campaign: Campaign, model: type[Journalled], load: Callable[[Campaign], Found]) -> Found:
    """`load(campaign)`, until any row of `model` changes. It must read no other, and be frozen."""
    known = _current(campaign).results
    if (model, load) not in known:
        known[model, load] = load(campaign)
    return cast(Found, known[model, load])


def carry_over(campaign: Campaign, row: Journalled, columns: Collection[str] | None = None) -> None:
    """Give the campaign a new revision, in which these columns of a row have changed, or it came or went."""
    before, model = _current(campaign), type(row)
    after = _Revision(uuid4(), results={k: v for k, v in before.results.copy().items() if k[0] is not model})
    for (query, args), rows in before.rows.copy().items():  # A copy, since readers add to it.
        if query.may_select_others(model, columns):
            continue
        if columns and query.model is model and (old := rows.get(row.pk)):
            changed = {name: _as_read(row, name) for name in columns if name in old}
            rows = rows | {row.pk: {**old, **changed}}
        after.rows[query, args] = rows
    campaign.revision, _slot(campaign.pk).revision = after.id, after


def forget(campaign: Campaign) -> None:
    """For when changes have been rolled back, or were not made through `carry_over`."""
    campaign.revision, _slot(campaign.pk).revision = uuid4(), _Revision()


def _as_read(row: Journalled, column: str) -> Any:
    """A column as the database will give it back: with lists for tuples, say, and floats for ints."""
    kind, value = cast("models.Field[Any, Any]", row._meta.get_field(column)), getattr(row, column)
    if isinstance(kind, models.JSONField):
        return interned(value)
    return str(value) if isinstance(kind, models.FileField) else kind.to_python(value)
