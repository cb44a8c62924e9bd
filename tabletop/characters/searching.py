"""Search and paging for long lists of named rows."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from tabletop.rules import ReadyNpc

PAGE_SIZE = 40


def _words(request: HttpRequest) -> list[str]:
    return request.GET.get("q", "").casefold().split()[:10]


def search_ready(request: HttpRequest, npcs: Iterable[ReadyNpc]) -> list[ReadyNpc]:
    """Those whose name, group, strength and notes hold every word of `q` between them."""
    words = _words(request)
    texts = ((npc, f"{npc.blueprint.name} {npc.group} {npc.strength} {npc.blueprint.notes}") for npc in npcs)
    return [npc for npc, text in texts if all(word in text.casefold() for word in words)]


def search(
    request: HttpRequest, rows: QuerySet[Any], describe: Callable[[Any], str] | None = None
) -> "Page[Any]":
    """The asked-for page of the rows whose names hold every word of `q`, then of those described by them.

    Names are compared here because SQLite folds only ASCII, and neither database puts 9 before 10.
    """
    words = _words(request)
    named = [(name.casefold(), pk) for name, pk in rows.values_list("name", "pk")]
    found = sorted((_natural(name), pk) for name, pk in named if all(word in name for word in words))
    if describe and words:
        by_name = {pk for _, pk in found}
        texts = ((f"{row.name} {describe(row)}".casefold(), row.pk) for row in rows if row.pk not in by_name)
        found += sorted((_natural(text), pk) for text, pk in texts if all(word in text for word in words))
    page: Page[Any] = Paginator([pk for _, pk in found], PAGE_SIZE).get_page(request.GET.get("page"))
    fetched = rows.in_bulk(page.object_list)
    page.object_list = [fetched[pk] for pk in page.object_list if pk in fetched]
    return page


def _natural(name: str) -> str:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), name)
