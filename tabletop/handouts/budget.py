"""How much Markdown and YAML one request may read, among all its texts."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.http import HttpRequest, HttpResponseBase

from tabletop.rules import Refusal

MOST_MARKS = 150_000  # A few seconds. A page of prose has some hundreds.
LIMIT = f"The limit is {MOST_MARKS:,} marks of formatting in one request."

_spent: ContextVar[int | None] = ContextVar("marks", default=None)


class OverBudget(Refusal):
    """The text is within its own limits, and would be read in another request."""


@contextmanager
def shared() -> Iterator[None]:
    token = _spent.set(0)
    try:
        yield
    finally:
        _spent.reset(token)


def spend(marks: int, *, one_text: bool = True) -> None:
    """The first text always fits, so that any page opens alone. A small one may fit after a refusal."""
    if (spent := _spent.get()) is None:
        return
    if (spent or not one_text) and spent + marks > MOST_MARKS:
        raise OverBudget(LIMIT)
    _spent.set(spent + marks)


def for_each_request(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        with shared():
            return get_response(request)

    return middleware
