"""Addresses for long lists, in which reversing a route for every row would be most of the work."""

from functools import cache
from uuid import UUID

from django.urls import reverse


def url(route: str, *ids: UUID | str) -> str:
    """`reverse`, for a route whose arguments are all rows' ids."""
    return _pattern(route, len(ids)).format(*ids)


@cache
def _pattern(route: str, count: int) -> str:
    stand_in = UUID(int=0)
    return reverse(route, args=[stand_in] * count).replace(str(stand_in), "{}")
