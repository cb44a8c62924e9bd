"""Commands, the only way to change a campaign: each takes its lock, checks the caller and makes one entry."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial, update_wrapper
from typing import Any, Concatenate, Final, Generic, Literal, ParamSpec, TypeVar, cast
from uuid import UUID, uuid4, uuid5

from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest

from tabletop.campaigns.access import SEATS, Viewer, campaign_or_404
from tabletop.campaigns.disk import refusing_when_full
from tabletop.campaigns.models import Entry, Role, Step
from tabletop.journal import hooks, live, locks
from tabletop.journal.tx import Tx
from tabletop.rules import Refusal

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

NEWCOMER: Final = "newcomer"  # Has no seat yet: a link or the founding of the campaign lets them in.
Allowed = Role | Literal["newcomer"]


class JournalCommand(Generic[Arguments, Returned]):
    """An `action(tx, ...)` that is called as `action(viewer, command_id, ...)`. Make one with `@command`."""

    def __init__(
        self,
        action: Callable[Concatenate[Tx, Arguments], Returned],
        step: Step,
        allowed: Allowed,
        *,
        when_archived: bool = False,
        stores_result: bool = True,
        optimistic: bool = False,
    ) -> None:
        self.action, self.step, self.allowed = action, step, allowed
        self.when_archived, self.stores_result = when_archived, stores_result
        self.optimistic = optimistic
        update_wrapper(self, action)
        self.summary = action.__name__.replace("_", " ").capitalize()  # Unless the action describes itself.

    def __call__(
        self, caller: Viewer, command_id: UUID | None, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Returned:
        if caller.previewing:
            raise Refusal(f"You are only looking as {caller.member.name}. Go back to being GM to act.")
        carry_out = partial(self._carry_out, caller, command_id, lambda tx: self.action(tx, *args, **kwargs))
        with suppress(locks.StartAgain):
            return carry_out(locks.lock_for(caller.campaign.pk))
        return carry_out(locks.Lock(caller.campaign.pk))

    def _carry_out(
        self, caller: Viewer, command_id: UUID | None, action: Callable[[Tx], Returned], lock: locks.Lock
    ) -> Returned:
        unchecked_id = None
        try:
            with refusing_when_full(), lock:
                viewer = self._lock(caller)
                if self.optimistic:
                    unchecked_id = command_id
                elif earlier := _earlier(viewer, command_id):
                    return cast(Returned, earlier[0])
                self.check(viewer)
                tx = Tx(viewer, command_id or uuid4(), self.step, self.summary, lock)
                result = action(tx)
                for consequence in hooks.consequences():
                    consequence(tx)
                saved = tx.save_entry(result if self.stores_result else None)
                update = live.Update(tx.campaign, [tx.entry], dict(tx.touched), tx.shared)
                lock.commit_early()
                # Under the campaign's lock, so that the panels show this command's state and no later one's.
                panels = live.build(update) if saved else None
        except (Refusal, Http404, IntegrityError):
            if earlier := _earlier(caller, unchecked_id):
                return cast(Returned, earlier[0])
            raise
        if not saved and (earlier := _earlier(caller, unchecked_id)):
            return cast(Returned, earlier[0])
        caller.campaign.revision = None  # What the caller reads next must include this command.
        for callback in tx.callbacks:
            transaction.on_commit(callback, robust=True)
        if panels is not None:
            # Robust: the command is safe by now, and a lost push is made good by the next heartbeat.
            transaction.on_commit(lambda: live.publish(update, panels), robust=True)
        return result

    def _lock(self, viewer: Viewer) -> Viewer:
        """Lock the campaign and read the seat again, since either may have changed during the wait."""
        campaign = campaign_or_404(viewer.campaign.pk, lock=True)
        if self.allowed == NEWCOMER:
            return Viewer(campaign, viewer.member)
        for member in SEATS.by_id(campaign, [viewer.member.pk]):
            if not member.archived and member.user_id == viewer.member.user_id:
                return Viewer(campaign, member)
        raise Http404

    def check(self, viewer: Viewer) -> None:
        if self.allowed == Role.GM:
            viewer.require_gm()
        elif self.allowed == Role.PLAYER:
            viewer.require_player()
        if viewer.campaign.archived and not self.when_archived:
            raise Refusal("This campaign is archived. The GM can reopen it from the admin panel.")


def command(
    step: Step, *, allowed: Allowed, when_archived: bool = False, optimistic: bool = False
) -> Callable[[Callable[Concatenate[Tx, Arguments], Returned]], JournalCommand[Arguments, Returned]]:
    """Declare a command. `allowed` is the lowest role that may call it: spectator, player or GM.

    The action returns JSON or None. A command id that is already in the journal gets that again and
    changes nothing. An `optimistic` command saves the query for that: a repeat is played until the journal
    refuses its id, and then rolled back. So its action must change nothing but the database.
    """
    return partial(
        JournalCommand[Any, Any],
        step=step,
        allowed=allowed,
        when_archived=when_archived,
        optimistic=optimistic,
    )


def field_command(
    *, allowed: Role
) -> Callable[[Callable[Concatenate[Tx, Arguments], Returned]], JournalCommand[Arguments, Returned | None]]:
    """Declare the edit of a field that saves itself. Its result is not stored, so a repeat returns None."""
    return partial(JournalCommand[Any, Any], step=Step.EDIT, allowed=allowed, stores_result=False)


def _earlier(viewer: Viewer, command_id: UUID | None) -> tuple[object] | None:
    """The result of this command, if it has been carried out before."""
    if command_id is None:
        return None
    entries = Entry.objects.filter(campaign=viewer.campaign.pk, command_id=command_id)
    for member_id, result in entries.values_list("member", "result"):
        if member_id != viewer.member.pk:
            raise Refusal("That command id belongs to someone else.")
        return (result,)
    return None


def command_id(request: HttpRequest) -> UUID | None:
    """The id that a page sends with a command, and sends again if it gets no answer."""
    sent = request.headers.get("X-Command-Id") or request.POST.get("command_id")
    try:
        return UUID(sent) if sent else None
    except ValueError:
        raise Refusal("The command id must be a UUID.") from None


def form_command_id(request: HttpRequest) -> UUID | None:
    """For a form with `{% command_id_input %}`. Back keeps its id, so other values make another command."""
    sent = command_id(request)
    values = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
    return uuid5(sent, json.dumps(values)) if sent else None
