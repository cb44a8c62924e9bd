"""Has each of a campaign's pages and fragments read one state, whatever is committed while it is drawn."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponseBase

from tabletop.db.transactions import snapshot

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


def takes_own_snapshot(view: View) -> View:
    """For a view that waits for long after it has read, and must give up its connection meanwhile."""
    view.takes_own_snapshot = True  # type: ignore[attr-defined]
    return view


class SnapshotMiddleware:
    """Runs a GET of a campaign's view in a snapshot, so it cannot write. It goes last in `MIDDLEWARE`."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: Any) -> HttpResponseBase:
        with ExitStack() as request.until_answered:
            return self.get_response(request)

    def process_view(self, request: Any, view: object, args: object, kwargs: dict[str, object]) -> None:
        reads = request.method == "GET" and "campaign_id" in kwargs
        # The user is read before the snapshot, since that may delete an outdated session.
        if reads and not hasattr(view, "takes_own_snapshot") and request.user.is_authenticated:
            request.until_answered.enter_context(snapshot())
