"""What all writes share: a command id from `Idempotency-Key`, and one kind of answer."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID, uuid4

from django.http import JsonResponse
from pydantic import Field

from tabletop.api.v1 import errors
from tabletop.api.v1.auth import Request
from tabletop.api.v1.cards import Card, card_for
from tabletop.api.v1.shapes import Output
from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import CampaignRow, Entry

View = Callable[..., Any]


class Done(Output):
    """The answer to every write."""

    seq: int | None = Field(None, description="Of the journal's new entry. Null if nothing changed.")
    card: Card | None = Field(None, description="What it added to the log, if this seat may read that.")
    id: UUID | None = Field(None, description="Of the thing that it was asked to make.")
    asked: str | None = Field(None, description="Why the GM has been asked, if the change needs their leave.")


class Write(Request):
    given: tuple[Viewer, UUID]  # The first arguments of every command.


def write(makes: type[CampaignRow] | None = None) -> Callable[[View], View]:
    """For a route that calls one command with `*request.given`, and may return what that returned."""

    def decorate(view: View) -> View:
        @wraps(view)
        def run(request: Write, **arguments: Any) -> JsonResponse:
            viewer, key = request.given = request.auth, _key(request)
            entries = viewer.campaign.entries.filter(command_id=key, member=viewer.member)
            # Asked first, since what the route reads on its way to the command may be gone by now.
            if earlier := entries.first():
                return _answer(_done(viewer, earlier, earlier.result, makes), {"Idempotent-Replayed": "true"})
            result = view(request, **arguments)
            entry = entries.first()
            return _answer(_done(viewer, entry, result, makes) if entry else Done(), {})

        return run

    return decorate


def _key(request: Request) -> UUID:
    sent = request.headers.get("Idempotency-Key")
    try:
        return uuid4() if sent is None else UUID(sent.strip('"'))
    except ValueError:
        raise errors.invalid(("Idempotency-Key", "It must be a UUID.")) from None


def _done(viewer: Viewer, entry: Entry, result: object, makes: type[CampaignRow] | None) -> Done:
    model = makes and makes._meta.label_lower
    made = (change["id"] for change in entry.changes if change["model"] == model and not change["path"])
    return Done(
        seq=entry.seq,
        card=card_for(viewer, entry) if entry.kind else None,
        id=next(made, None),
        asked=result.get("asked") if isinstance(result, dict) else None,
    )


def _answer(done: Done, headers: dict[str, str]) -> JsonResponse:
    return JsonResponse(done.model_dump(mode="json"), headers=headers)
