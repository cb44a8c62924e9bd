"""Remembers the rows that nearly every command and page reads, for the campaigns in play.

What is remembered belongs to one `Campaign.revision`. A command gives the campaign a new revision, and
carries the rows over with each change. A revision is never used twice, unlike `seq`, so the cache stays true
in every process, and after a rollback or a restore. It is a digest of the one before and of the entry, so
another process can tell that the journal leads from its own rows to these, and follow it.
"""

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache, partial, reduce
from typing import Any, Generic, TypeVar, cast
from uuid import UUID, uuid4, uuid5

from django.apps import apps
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, models

from tabletop.campaigns.interning import interned, interned_columns
from tabletop.campaigns.json_paths import ABSENT, with_value
from tabletop.campaigns.models import Campaign, CampaignRow, Entry, Journalled, Step
from tabletop.db import selections

Found = TypeVar("Found")
Row = TypeVar("Row", bound=CampaignRow)
Values = Mapping[str, Any]  # A row's columns. Threads share them, so none is ever changed in place.

MOST_FOLLOWED = 30  # Entries. Further behind, it is quicker to read the rows again.
_FOLLOWED_STEPS = (Step.PLAY, Step.RECORD)  # The others include imports, which can be many megabytes.
_CAMPAIGN_COLUMNS = tuple(column.attname for column in Campaign._meta.fields)


@dataclass(frozen=True)
class _Revision:
    id: UUID | None = None
    seq: int | None = None  # None in the middle of a command.
    state: object = field(default_factory=object)  # See `state_of`.
    rows: dict[tuple["CachedQuery[Any]", Hashable], dict[UUID, Values]] = field(default_factory=dict)
    results: dict[tuple[type[Journalled], Hashable], Any] = field(default_factory=dict)


@dataclass
class _Slot:
    revision: _Revision = field(default_factory=_Revision)
    campaign: Values | None = None  # Its own row, which names its revision.


@lru_cache(maxsize=settings.CACHED_CAMPAIGNS)
def _slot(campaign_id: UUID) -> _Slot:
    return _Slot()


def _current(campaign: Campaign) -> _Revision:
    if campaign.revision is None:
        return _Revision()
    slot = _slot(campaign.pk)
    if (revision := slot.revision).id != campaign.revision:
        revision = slot.revision = _followed(revision, campaign) or _Revision(campaign.revision, campaign.seq)
    return revision


def read_campaign(campaign_id: UUID, *, lock: bool = False) -> Campaign | None:
    """As the database has it now. While its revision is the same, the other columns are not read again."""
    slot = _slot(campaign_id)
    values, read = slot.campaign, partial(selections.read, Campaign, campaign_id, lock=lock)
    if not (values and values["revision"] and _marks(values) == read(("seq", "revision"))):
        values = slot.campaign = read(_CAMPAIGN_COLUMNS)
    return Campaign.from_db(DEFAULT_DB_ALIAS, list(values), list(values.values())) if values else None


def _marks(values: Values) -> Values:
    return {"seq": values["seq"], "revision": values["revision"]}


def state_of(campaign: Campaign) -> object:
    """Differs after a change to any row but the campaign's own."""
    return _current(campaign).state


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
    after = _changed(_current(campaign), type(row), row.pk, columns, lambda name, old: _as_read(row, name))
    campaign.revision, _slot(campaign.pk).revision = after.id, after


def _changed(
    before: _Revision,
    model: type[Journalled],
    row_id: UUID,
    columns: Collection[str] | None,
    new_value: Callable[[str, Any], Any],
) -> _Revision:
    after = _Revision(uuid4(), results={k: v for k, v in before.results.copy().items() if k[0] is not model})
    for (query, args), rows in before.rows.copy().items():  # A copy, since readers add to it.
        if query.may_select_others(model, columns):
            continue
        if columns and query.model is model and (old := rows.get(row_id)):
            changed = {name: new_value(name, old[name]) for name in columns if name in old}
            rows = rows | {row_id: {**old, **changed}}
        after.rows[query, args] = rows
    return after


def advance(campaign: Campaign, entry: Entry, began_at: UUID | None, columns: Collection[str]) -> None:
    """Give the campaign the `seq` and revision that end a command, which changed these `columns` of it."""
    rows, slot = _current(campaign), _slot(campaign.pk)
    campaign.seq, campaign.revision = entry.seq, _after(began_at or uuid4(), entry.created)
    slot.revision = replace(rows, id=campaign.revision, seq=campaign.seq)
    if began_at and (old := slot.campaign) and _marks(old) == {"seq": entry.seq - 1, "revision": began_at}:
        slot.campaign = {**old, **{name: _as_read(campaign, name) for name in ("seq", "revision", *columns)}}


def _after(revision: UUID, created: datetime) -> UUID:
    return uuid5(revision, created.isoformat())


def _followed(known: _Revision, campaign: Campaign) -> _Revision | None:
    """`known`, with the changes that other processes have made since. None if the journal does not tell."""
    if known.id is None or known.seq is None or not 0 < campaign.seq - known.seq <= MOST_FOLLOWED:
        return None
    since = campaign.entries.filter(seq__range=(known.seq + 1, campaign.seq), step__in=_FOLLOWED_STEPS)
    entries = list(since.order_by("seq").values_list("created", "changes"))
    if reduce(_after, (created for created, _ in entries), known.id) != campaign.revision:
        return None
    for made in (made for _, changes in entries for made in changes):
        if (model := apps.get_model(made["model"])) is not Campaign:
            columns = made["path"][:1] or None
            known = _changed(known, model, UUID(made["id"]), columns, partial(_as_journalled, model, made))
    return replace(known, id=campaign.revision, seq=campaign.seq)


def _as_journalled(model: type[Journalled], made: Mapping[str, Any], column: str, old: Any) -> Any:
    value = with_value(old, made["path"][1:], made.get("after", ABSENT))
    kind = cast("models.Field[Any, Any]", model._meta.get_field(column))
    return None if value is None else kind.to_python(value)


def forget(campaign: Campaign) -> None:
    """For when changes have been rolled back, or were not made through `carry_over`."""
    campaign.revision, _slot(campaign.pk).revision = uuid4(), _Revision()


def _as_read(row: Journalled, column: str) -> Any:
    """A column as the database will give it back: with lists for tuples, say, and floats for ints."""
    kind, value = cast("models.Field[Any, Any]", row._meta.get_field(column)), getattr(row, column)
    if isinstance(kind, models.JSONField):
        return interned(value)
    return str(value) if isinstance(kind, models.FileField) else kind.to_python(value)
