"""Row writes that are held back, and then made with a few statements for each model."""

from collections import defaultdict
from collections.abc import Iterable

from tabletop.campaigns import row_cache
from tabletop.campaigns.models import Campaign, Journalled

Model = type[Journalled]

DELETED_AT_ONCE = 500
MOST_CARRIED_OVER = 50  # With more changes than this, it is quicker to read the cached rows again.


class Batch:
    """Foreign keys are checked at commit, so the order of the writes matters only to other constraints."""

    def __init__(self) -> None:
        self._created: dict[Journalled, None] = {}
        self._updated: defaultdict[Journalled, set[str]] = defaultdict(set)
        self._deleted: list[Journalled] = []

    @staticmethod
    def takes(row: Journalled) -> bool:
        return not row._meta.constraints

    def create(self, row: Journalled) -> None:
        self._created[row] = None

    def update(self, row: Journalled, columns: Iterable[str]) -> None:
        if row not in self._created:
            self._updated[row].update(columns)

    def delete(self, row: Journalled) -> None:
        if row in self._created:
            del self._created[row]
        else:
            self._deleted.append(row)

    def write(self, campaign: Campaign) -> None:
        # Updates come first, or a deletion would cascade to a row that has moved to another parent.
        alike: defaultdict[tuple[Model, tuple[str, ...]], list[Journalled]] = defaultdict(list)
        for row, columns in self._updated.items():
            alike[type(row), tuple(sorted(columns))].append(row)
        for (model, fields), rows in alike.items():
            # An upsert, since `bulk_update` builds a CASE for each column and is ten times slower.
            model._default_manager.bulk_create(
                rows, update_conflicts=True, update_fields=fields, unique_fields=["id"]
            )
        for model, rows in _by_model(self._deleted).items():
            for start in range(0, len(rows), DELETED_AT_ONCE):
                some = [row.pk for row in rows[start : start + DELETED_AT_ONCE]]
                model._default_manager.filter(pk__in=some).delete()
        for model, rows in _by_model(self._created).items():
            model._default_manager.bulk_create(rows)
        # Only now: a query that was cached while the writes waited does not have them.
        changes = [*self._updated.items(), *((row, None) for row in (*self._deleted, *self._created))]
        if len(changes) > MOST_CARRIED_OVER:
            row_cache.forget(campaign)
            return
        for row, changed in changes:
            row_cache.carry_over(campaign, row, changed)


def _by_model(rows: Iterable[Journalled]) -> dict[Model, list[Journalled]]:
    found = defaultdict(list)
    for row in rows:
        found[type(row)].append(row)
    return found
