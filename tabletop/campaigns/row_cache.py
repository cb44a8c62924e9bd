"""Remembers the rows that nearly every command and page reads, for the campaigns in play.

What is remembered belongs to one `Campaign.revision`. A command gives the campaign a new revision, and
carries the rows over with each change. A revision is never used twice, unlike `seq`, so the cache stays true
in every process, and after a rollback or a restore. It is a digest of the one before and of the entry, so
another process can tell that the journal leads from its own rows to these, and follow it.
"""

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache, lru_cache, partial, reduce
from typing import Any, Generic, TypeVar, cast
from uuid import UUID, uuid4, uuid5

from django.apps import apps
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, models

from tabletop.campaigns.interning import interned, interned_columns
from tabletop.campaigns.json_paths import ABSENT, with_value
from tabletop.campaigns.models import Campaign, CampaignRow, Entry, Journalled, Step
from tabletop.campaigns.row_groups import Groups, Rows, Selection, find
from tabletop.campaigns.row_groups import Values as Values
from tabletop.db import selections

Found = TypeVar("Found")
Row = TypeVar("Row", bound=CampaignRow)

MOST_FOLLOWED = 30  # Entries. Further behind, it is quicker to read the rows again.
SPARE_GROUPS = 8  # How many of a query's groups are kept beside those that were last asked for.
_FOLLOWED_STEPS = (Step.PLAY, Step.RECORD)  # The others include imports, which can be many megabytes.
_CAMPAIGN_COLUMNS = tuple(column.attname for column in Campaign._meta.fields)


@dataclass(frozen=True)
class _Revision:
    id: UUID | None = None
    seq: int | None = None  # None in the middle of a command.
    state: object = field(default_factory=object)  # See `state_of`.
    rows: dict["CachedQuery[Any]", Groups] = field(default_factory=dict)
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


class CachedQuery(Selection, Generic[Row]):
    """A query on one model, whose answer is kept up to date by the commands that change its rows."""

    def __init__(self, model: type[Row], *where: Values, **options: Any) -> None:
        super().__init__(model, *where, **options)
        self.model = model

    def values(self, campaign: Campaign, key: Hashable = None) -> Rows:
        """The columns of the campaign's rows, by id. A query with `per` gives the group of this `key`."""
        found = _current(campaign).rows.get(self, {}).get(key)
        return self.values_in(campaign, [key]) if found is None else found

    def values_in(self, campaign: Campaign, keys: Collection[Hashable], *, keep: bool = True) -> Rows:
        """Several groups, one after another. Those that are not cached are read with one query."""
        known = _current(campaign).rows
        groups = known.get(self, {})
        if missing := [key for key in keys if key not in groups]:
            asked = set(keys)
            old = set([key for key in groups if key not in asked][:-SPARE_GROUPS])
            groups = {key: rows for key, rows in groups.items() if key not in old}
            groups |= self._read(campaign, missing)
            if keep:
                known[self] = groups
        found: dict[UUID, Values] = {}
        for key in keys:
            found.update(groups[key])
        return found

    def _read(self, campaign: Campaign, keys: list[Hashable]) -> Groups:
        among = {f"{self.per}__in": keys} if self.per else {}
        rows = self.model._default_manager.filter(self.condition, campaign=campaign.pk, **among)
        groups: dict[Hashable, dict[UUID, Values]] = {key: {} for key in keys}
        for row in rows.order_by(*self.order_by).values(*(() if self.is_whole else self.columns)):
            groups[self.group_of(row)][row["id"]] = interned_columns(row)
        return groups

    def rows(self, campaign: Campaign, key: Hashable = None) -> list[Row]:
        """The caller's own instances."""
        return [self.instance(campaign, values) for values in self.values(campaign, key).values()]

    def by_id(self, campaign: Campaign, ids: Collection[UUID]) -> list[Row]:
        """These rows of the campaign. Only those that the query does not select are fetched."""
        known = self.values(campaign) if ids else {}
        rows = [known[pk] for pk in ids if pk in known]
        if others := [pk for pk in ids if pk not in known]:
            rows += self.model._default_manager.filter(campaign=campaign.pk, pk__in=others).values()
        return [self.instance(campaign, values) for values in rows]

    def instance(self, campaign: Campaign, values: Values) -> Row:
        return _instance(campaign, self.model, values)


def cached(campaign: Campaign, model: type[Journalled], load: Callable[[Campaign], Found]) -> Found:
    """`load(campaign)`, until any row of `model` changes. It must read no other, and be frozen."""
    known = _current(campaign).results
    if (model, load) not in known:
        known[model, load] = load(campaign)
    return cast(Found, known[model, load])


def known_row(campaign: Campaign, model: type[Row], row_id: object) -> Row | None:
    """The caller's own instance of a row, if any query has all of it. The database is not asked."""
    try:
        pk = row_id if isinstance(row_id, UUID) else UUID(str(row_id))
    except ValueError:
        return None
    values = _whole_row(_current(campaign), model, pk)
    return _instance(campaign, model, values) if values else None


def _instance(campaign: Campaign, model: type[Row], values: Values) -> Row:
    row = model.from_db(DEFAULT_DB_ALIAS, list(values), list(values.values()))
    row.campaign = campaign
    return row


def carry_over(campaign: Campaign, row: Journalled, columns: Collection[str] | None = None) -> None:
    """Give the campaign a new revision, in which these columns of a row have changed.

    With no `columns`, anything may have happened to any row of its model.
    """
    before, row_id = _current(campaign), _as_read(row, "id")
    _move_on(campaign, _changed(before, type(row), row_id, columns, lambda name, old: _as_read(row, name)))


def carry_over_created(campaign: Campaign, row: Journalled) -> None:
    value = cache(partial(_as_read, row))
    _move_on(campaign, _next(_current(campaign), type(row), lambda query, old: query.with_row(old, value)))


def carry_over_deleted(campaign: Campaign, row: Journalled) -> None:
    after = _next(_current(campaign), type(row), lambda query, old: query.without_row(old, row.pk))
    _move_on(campaign, _without_children(after, type(row)))


def _move_on(campaign: Campaign, after: _Revision) -> None:
    campaign.revision, _slot(campaign.pk).revision = after.id, after


def _next(
    before: _Revision, model: type[Journalled], follow: Callable[[CachedQuery[Any], Groups], Groups]
) -> _Revision:
    # Copies, since readers add to them.
    rows = {
        query: follow(query, old) if query.model is model else old
        for query, old in before.rows.copy().items()
    }
    results = {key: found for key, found in before.results.copy().items() if key[0] is not model}
    return _Revision(uuid4(), rows=rows, results=results)


def _without_children(revision: _Revision, model: type[Journalled]) -> _Revision:
    """A deletion can cascade to them."""
    return replace(
        revision, rows={query: old for query, old in revision.rows.items() if model not in query.parents}
    )


def _changed(
    before: _Revision,
    model: type[Journalled],
    row_id: UUID,
    columns: Collection[str] | None,
    new_value: Callable[[str, Any], Any],
) -> _Revision:
    if columns is None:
        return _without_children(_next(before, model, lambda query, old: {}), model)

    def follow(query: CachedQuery[Any], groups: Groups) -> Groups:
        if (old := find(groups, row_id)) is None:
            if query.deciding.isdisjoint(columns):
                return groups
            if (old := _whole_row(before, model, row_id)) is None:
                return {}  # It may have come into any of them.
        changed = {name: new_value(name, old[name]) for name in columns if name in old}
        return query.with_change(groups, old, changed)

    return _next(before, model, follow)


def _whole_row(revision: _Revision, model: type[Journalled], row_id: UUID) -> Values | None:
    whole = (
        groups for query, groups in revision.rows.copy().items() if query.model is model and query.is_whole
    )
    return next((row for groups in whole if (row := find(groups, row_id))), None)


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
