"""Commands: each one locks its campaign, changes rows through a `Tx` and is recorded as one entry."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Campaign, CampaignRow, Entry, Journalled, Step
from tabletop.db import prepared, statements
from tabletop.journal import live, secrecy
from tabletop.journal.changes import ABSENT, Change, change, column_json, differences, row_json
from tabletop.rules import Refusal

Row = TypeVar("Row", bound=Journalled)
OwnRow = TypeVar("OwnRow", bound=CampaignRow)
Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")
Consequence = Callable[["Tx"], None]

_consequences: list[tuple[type[Journalled], Consequence]] = []
_sqlite_writer = threading.Lock()


class Tx:
    """One command in progress. Fetch rows inside it: any read before the lock may be out of date."""

    def __init__(self, viewer: Viewer, command_id: UUID, step: Step, summary: str) -> None:
        self.viewer = viewer
        self.campaign = viewer.campaign
        self.entry = Entry(
            campaign=self.campaign,
            seq=self.campaign.seq + 1,
            command_id=command_id,
            member=viewer.member,
            step=step,
            summary=summary,
            changes=[],
        )
        self.touched: defaultdict[Journalled, set[str]] = defaultdict(set)  # Each row, with its columns.
        self.extra: dict[str, Any] = {}  # Not stored: for panels to draw the live push from.
        self._kept_until: dict[str, tuple[type[Journalled], ...]] = {}

    @property
    def changes(self) -> list[Change]:
        return cast(list[Change], self.entry.changes)

    def get(self, model: type[OwnRow], row_id: object) -> OwnRow:
        """This campaign's row, or 404."""
        try:
            row = model._default_manager.get(campaign=self.campaign, pk=row_id)
        except (model.DoesNotExist, ValidationError):
            raise Http404 from None
        row.campaign = self.campaign
        return row

    def create(self, row: OwnRow) -> OwnRow:
        row.campaign = self.campaign
        row.save(force_insert=True)
        self._record(row, (), ABSENT, row_json(row))
        return row

    def update(self, row: Row, **values: object) -> Row:
        changed = []
        for name, value in values.items():
            column = row._meta.get_field(name).attname  # type: ignore[union-attr]
            before = column_json(row, column)
            setattr(row, name, value)
            found = list(differences(before, column_json(row, column), (column,)))
            for path, old, new in found:
                self._record(row, path, old, new)
            if found:
                changed.append(column)
        if changed and row is not self.campaign:  # The campaign is saved once, with its new seq.
            prepared.update(row, changed, wait=False)
        return row

    def delete(self, row: CampaignRow) -> None:
        """Also deletes the rows that depend on it. What people made is archived instead."""
        for dependant in dependants(row):
            self.delete(dependant)
        self._record(row, (), row_json(row), ABSENT)
        type(row)._default_manager.filter(pk=row.pk).delete()

    def describe(self, summary: str, *, step: Step | None = None) -> None:
        """Name this command on the GM's Undo button."""
        self.entry.summary = summary
        self.entry.step = step or self.entry.step

    def card(self, kind: str, data: dict[str, Any], audience: str, *, replaces: int | None = None) -> None:
        """Add to the log. `data` is plain JSON, never HTML, and may hold narrower labels."""
        self.entry.kind, self.entry.audience, self.entry.replaces = kind, audience, replaces
        self.entry.card = secrecy.label({"by": self.viewer.member.name, **data}, audience)

    def say(self, *text: str | secrecy.Labelled, audience: str = secrecy.GM, ruling: bool = False) -> None:
        """Add one line to the log, which is also this command's summary."""
        self.describe("".join(secrecy.reveal(secrecy.View(is_gm=True), text)))
        self.card("note", {"text": list(text), "ruling": ruling}, audience)

    def keep(self, key: str, loaded: object, *, until: tuple[type[Journalled], ...]) -> None:
        """Put something in `extra` for as long as it is true: until a row of one of these models changes."""
        self.extra[key], self._kept_until[key] = loaded, until

    def _record(self, row: Journalled, path: tuple[str, ...], before: Any, after: Any) -> None:
        for key, models in self._kept_until.items():
            if isinstance(row, models):
                self.extra.pop(key, None)
        self.changes.append(change(row, path, before, after))
        # Entered afresh, so that the key is the newest copy of a row that was fetched twice.
        self.touched[row] = self.touched.pop(row, set()) | set(path[:1] or row_json(row))

    def _commit(self, result: object) -> live.Update | None:
        for model, follow_up in _consequences:
            if any(isinstance(row, model) for row in self.touched):
                follow_up(self)
        entry, campaign = self.entry, self.campaign
        if not entry.changes and not entry.kind and entry.reverses is None:
            return None
        entry.result = result
        entry.subjects = " ".join(sorted({str(row.subject_id) for row in self.touched if row.subject_id}))
        if entry.replaces:
            campaign.entries.filter(seq=entry.replaces).update(replaced=True)
        campaign.seq = entry.seq
        prepared.insert(entry, wait=False)
        prepared.update(campaign, ["seq", *self.touched.get(campaign, ())], wait=False)
        return live.Update(campaign, [entry], dict(self.touched), self.extra)


@prepared.select
def _locked(campaign_id: UUID) -> QuerySet[Campaign]:
    return Campaign.objects.select_for_update().filter(pk=campaign_id)


@prepared.select
def _earlier(campaign_id: UUID, command_id: UUID) -> QuerySet[Entry]:
    return Entry.objects.filter(campaign=campaign_id, command_id=command_id).only("member", "result")


def _turn_to_write(connection: BaseDatabaseWrapper) -> AbstractContextManager[object]:
    """SQLite has one writer, and makes the others sleep for ever longer. At a lock they queue instead."""
    return (
        _sqlite_writer if connection.vendor == "sqlite" and not connection.in_atomic_block else nullcontext()
    )


def dependants(row: Journalled) -> Iterator[CampaignRow]:
    for relation in row._meta.related_objects:
        model = relation.related_model
        if isinstance(model, type) and issubclass(model, CampaignRow):
            yield from model._default_manager.filter(**{relation.field.name: row})


def command(
    step: Step, *, when_archived: bool = False
) -> Callable[
    [Callable[Concatenate[Tx, Arguments], Returned]],
    Callable[Concatenate[Viewer, UUID | None, Arguments], Returned],
]:
    """Turns `action(tx, ...)` into `action(viewer, command_id, ...)`.

    The action returns JSON or None. A command id that is already in the journal gets that again and
    changes nothing.
    """

    def decorate(action: Callable[Concatenate[Tx, Arguments], Returned]) -> Any:
        def run(
            viewer: Viewer, command_id: UUID | None, /, *args: Arguments.args, **kwargs: Arguments.kwargs
        ) -> Returned:
            if viewer.previewing:
                raise Refusal(f"You are only looking as {viewer.member.name}. Go back to being GM to act.")
            connection = transaction.get_connection()
            with _turn_to_write(connection), transaction.atomic():
                locking = _locked.soon(viewer.campaign.pk)
                repeats = _earlier(viewer.campaign.pk, command_id) if command_id else ()
                if not (locked := locking()):
                    raise Http404
                campaign = locked[0]
                for earlier in repeats:
                    if earlier.member_id != viewer.member.pk:
                        raise Refusal("That command id belongs to someone else.")
                    return cast(Returned, earlier.result)
                if campaign.archived and not when_archived:
                    raise Refusal("This campaign is archived. The GM can reopen it from the admin panel.")
                summary = action.__name__.replace("_", " ").capitalize()
                tx = Tx(replace(viewer, campaign=campaign), command_id or uuid4(), step, summary)
                result = action(tx, *args, **kwargs)
                if update := tx._commit(result):
                    statements.commit_beside(connection, partial(live.draw, update))
            if update:
                # Robust: the command is safe by now, and a lost push is made good by the next heartbeat.
                transaction.on_commit(lambda: live.publish(update), robust=True)
            return result

        return wraps(action)(run)

    return decorate


def consequence(model: type[Journalled]) -> Callable[[Consequence], Consequence]:
    """Lets an app keep its rows right when a lower app changes `model`, within the same entry."""

    def register(follow_up: Consequence) -> Consequence:
        _consequences.append((model, follow_up))
        return follow_up

    return register


def command_id(request: HttpRequest) -> UUID | None:
    sent = request.headers.get("X-Command-Id") or request.POST.get("command_id")
    try:
        return UUID(sent) if sent else None
    except ValueError:
        raise Refusal("The command id must be a UUID.") from None
