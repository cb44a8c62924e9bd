"""Rows that others name by id, as a page names its pictures. Undo removes none that is still named."""

import re

from django.apps import apps

from tabletop.campaigns.models import CampaignRow
from tabletop.journal.rows import Rows
from tabletop.journal.tx import Tx

_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def remove_unless_named(tx: Tx, rows: Rows) -> None:
    """One that stays is archived if it can be, and keeps in turn whatever it names."""
    going = {str(row.pk): row for row in rows.unwanted}
    named = _named_by_others(tx, set(going))
    with tx.in_bulk():
        while named:
            if row := going.pop(named.pop(), None):
                named += _ID.findall(str(getattr(row, row.names_rows_in))) if row.names_rows_in else []
                if hasattr(row, "archived"):
                    rows.update(row, **row.taken_back)
        for row in going.values():
            rows.delete(row)


def _named_by_others(tx: Tx, going: set[str]) -> list[str]:
    named: list[str] = []
    for model in apps.get_models():
        if issubclass(model, CampaignRow) and (column := model.names_rows_in):
            values = model._default_manager.filter(campaign=tx.campaign).values_list("pk", column)
            staying = (value for pk, value in values if str(pk) not in going)
            named += (ref for value in staying for ref in _ID.findall(str(value)))
    return named
