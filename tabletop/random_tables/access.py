"""Fetches tables for a viewer. Inside a command, pass `tx.viewer`."""

from difflib import get_close_matches
from functools import lru_cache
from uuid import UUID

from django.http import Http404

from tabletop.campaigns.access import Viewer
from tabletop.campaigns.rows import row_or_404
from tabletop.journal import secrecy
from tabletop.random_tables.models import RandomTable
from tabletop.rules import Refusal


def visible(viewer: Viewer, table_id: UUID | str) -> RandomTable:
    table = row_or_404(viewer.campaign, RandomTable, table_id)
    if not secrecy.may_read(viewer, table.seen_by):
        raise Http404
    return table


def listed(viewer: Viewer, *, deleted: bool = False) -> list[RandomTable]:
    """By name, and without their rows."""
    tables = RandomTable.objects.filter(campaign=viewer.campaign, archived=deleted).defer("rows", "drawn")
    known = (table for table in tables if secrecy.may_read(viewer, table.seen_by))
    return sorted(known, key=lambda table: (folded(table.name), table.created))


@lru_cache(maxsize=1024)
def folded(name: str) -> str:
    return " ".join(name.replace("’", "'").casefold().split())


def named(name: str, tables: list[RandomTable]) -> RandomTable | None:
    wanted = folded(name)
    return next((table for table in tables if folded(table.name) == wanted), None)


def unknown(name: str, tables: list[RandomTable]) -> Refusal:
    names, wanted = {folded(table.name): table.name for table in tables}, folded(name)
    near = [*(one for one in names if wanted in one), *get_close_matches(wanted[:100], names)]
    hint = " or ".join(names[one] for one in list(dict.fromkeys(near))[:3])
    return Refusal(f"There is no table called {name[:80]}." + (f" Did you mean {hint}?" if hint else ""))
