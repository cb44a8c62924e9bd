"""Row writes that are held back, and then made with a few statements for each model."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from django.db.models import QuerySet

from tabletop.campaigns import row_cache
from tabletop.campaigns.models import Campaign, CampaignRow, Journalled

Model = type[Journalled]

NAMED_AT_ONCE = 500
MOST_CARRIED_OVER = 50  # With more changes than this, it is quicker to read the cached rows again.


class Batch:
    """Foreign keys are checked at commit, so the order of the writes matters only to other constraints."""

    def __init__(self) -> None:
        self.created: dict[CampaignRow, None] = {}
        self.updated: defaultdict[Journalled, set[str]] = defaultdict(set)
        self.deleted: list[CampaignRow] = []

    @staticmethod
    def takes(row: Journalled) -> bool:
        return not row._meta.constraints

    def create(self, row: CampaignRow) -> None:
        self.updated.pop(row, None)  # It was deleted, and is made again with other values.
        self.created[row] = None

    def update(self, row: Journalled, columns: Iterable[str]) -> None:
        if row not in self.created:
            self.updated[row].update(columns)

    def delete(self, row: CampaignRow) -> None:
        if row in self.created:
            del self.created[row]
        else:
            self.deleted.append(row)

    def write(self) -> None:
        # Updates come first, or a deletion would cascade to a row that has moved to another parent.
        for (model, fields), rows in self._alike().items():
            _update(model, fields, rows)
        for model, gone in by_model(self.deleted).items():
            for some in _selections(model, gone):
                some.only("pk").delete()
        for model, new in by_model(self.created).items():
            model._default_manager.bulk_create(new)

    def carry_over(self, campaign: Campaign) -> None:
        """The cache follows only at the end: a query that it kept while the writes waited lacks them."""
        for (_, fields), rows in self._alike().items():
            if len(rows) > MOST_CARRIED_OVER:
                row_cache.carry_over(campaign, rows[0])  # Drops all that is kept of this model.
                continue
            for row in rows:
                row_cache.carry_over(campaign, row, fields)
        for follow, came_or_went in (
            (row_cache.carry_over_deleted, self.deleted),
            (row_cache.carry_over_created, list(self.created)),
        ):
            for alike in by_model(came_or_went).values():
                if len(alike) > MOST_CARRIED_OVER:
                    row_cache.carry_over(campaign, alike[0])
                    continue
                for one in alike:
                    follow(campaign, one)

    def _alike(self) -> dict[tuple[Model, tuple[str, ...]], list[Journalled]]:
        alike = defaultdict(list)
        for row, columns in self.updated.items():
            alike[type(row), tuple(sorted(columns))].append(row)
        return alike


def _update(model: Model, fields: tuple[str, ...], rows: list[Journalled]) -> None:
    values = {field: getattr(rows[0], field) for field in fields}
    if all(getattr(row, field) == value for row in rows for field, value in values.items()):
        for some in _selections(model, rows):
            some.update(**values)
    else:
        # An upsert, since `bulk_update` builds a CASE for each column and is ten times slower.
        model._default_manager.bulk_create(
            rows, update_conflicts=True, update_fields=fields, unique_fields=["id"]
        )


def _selections(model: Model, rows: Sequence[Journalled]) -> Iterator[QuerySet[Journalled]]:
    for start in range(0, len(rows), NAMED_AT_ONCE):
        yield model._default_manager.filter(pk__in=[row.pk for row in rows[start : start + NAMED_AT_ONCE]])


def by_model(rows: Iterable[CampaignRow]) -> dict[Model, list[CampaignRow]]:
    found: dict[Model, list[CampaignRow]] = defaultdict(list)
    for row in rows:
        found[type(row)].append(row)
    return found
