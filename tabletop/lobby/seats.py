"""Who sits at a table: joining, roles, removal, and handing a seat over."""

import logging
from enum import StrEnum
from functools import partial
from itertools import chain
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from tabletop.accounts import links
from tabletop.accounts.models import OneTimeLink, User
from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Campaign, Entry, Member, Role, Step
from tabletop.journal import secrecy
from tabletop.journal.commands import NEWCOMER, command
from tabletop.journal.tx import Tx
from tabletop.rules import Refusal

logger = logging.getLogger(__name__)

MOST_SEATS = 250


class Loss(StrEnum):
    REMOVED = (
        "You no longer have a seat at this table. Your characters are kept, and the GM can seat you again."
    )
    HANDED_OVER = (
        "Your seat was moved to another device with a sign-in link. To play here, ask the GM for a new link."
    )


def seated(campaign: Campaign) -> QuerySet[Member]:
    return campaign.members.filter(archived=False)


def join(campaign: Campaign, user: User, name: str) -> None:
    _sit_down(Viewer(campaign, Member(user=user, name=name)), None)
    logger.info("%r joined campaign %s", name, campaign.pk)


@command(Step.RECORD, allowed=NEWCOMER)
def _sit_down(tx: Tx) -> None:
    newcomer = tx.viewer.member
    if earlier := tx.campaign.members.filter(user=newcomer.user).first():
        if earlier.archived:
            raise Refusal("You no longer have a seat here. The GM can give it back from the admin panel.")
        return
    _require_room(tx)
    if _name_is_taken(tx, newcomer, newcomer.name):
        raise Refusal(
            f"Someone here is already called {newcomer.name}. If that is you, pick your name above, sign in, "
            "or ask the GM for a sign-in link to your seat. If not, add to the name."
        )
    tx.create(newcomer)
    tx.say(f"{newcomer.name} joined the table.", audience=secrecy.TABLE)


@command(Step.RECORD, allowed=Role.GM)
def change_seat(tx: Tx, member_id: UUID, *, name: str, role: str) -> None:
    _change(tx, tx.get(Member, member_id), name, role)


@command(Step.RECORD, allowed=Role.SPECTATOR)
def rename_own(tx: Tx, name: str) -> None:
    _change(tx, tx.viewer.member, name, tx.viewer.member.role)


def _change(tx: Tx, member: Member, name: str, role: str) -> None:
    if name != member.name and _name_is_taken(tx, member, name):
        raise Refusal(f"Someone here is already called {name}.")
    news = []
    if name != member.name:
        news.append(f"{member.name} is now called {name}.")
    if role != member.role:
        _give_up_running(tx, member)
        news.append(f"{name} is now a {'GM' if role == Role.GM else role}.")
    if news:
        tx.update(member, name=name, role=role)
        tx.say(" ".join(news), audience=secrecy.TABLE)


@command(Step.RECORD, allowed=Role.GM, when_archived=True)
def remove(tx: Tx, member_id: UUID) -> None:
    """Their characters stay, and their open pages lose the table at once."""
    _unseat(tx, tx.get(Member, member_id))


@command(Step.RECORD, allowed=Role.SPECTATOR, when_archived=True)
def leave(tx: Tx) -> None:
    _unseat(tx, tx.viewer.member)


def _unseat(tx: Tx, member: Member) -> None:
    if not member.archived:
        _give_up_running(tx, member)
        tx.write_unrecorded(OneTimeLink, partial(links.revoke_seat_links, member.pk))
        tx.update(member, archived=True)
        tx.say(f"{member.name} left the table.", audience=secrecy.TABLE)


@command(Step.RECORD, allowed=Role.GM)
def restore(tx: Tx, member_id: UUID) -> None:
    member = tx.get(Member, member_id)
    if member.archived:
        _require_room(tx)
        if _name_is_taken(tx, member, member.name):
            raise Refusal(f"Someone here is now called {member.name}. Rename them first.")
        tx.update(member, archived=False)
        tx.say(f"{member.name} is back at the table.", audience=secrecy.TABLE)


@command(Step.RECORD, allowed=Role.GM, when_archived=True)
def issue_link(tx: Tx, member_id: UUID, destination: str) -> str:
    """The token of a one-time link to a seat. It is a credential, so this makes no entry."""
    member = get_object_or_404(seated(tx.campaign), pk=member_id)
    if member == tx.viewer.member:
        raise Refusal("To sign in on another device yourself, use your account page.")
    return links.seat_token(member.pk, destination)


def hand_over(member: Member, user: User, link: OneTimeLink) -> None:
    """The seat moves to `user`. Nobody is signed in as its last holder, so their account stays shut."""
    _take_seat(Viewer(member.campaign, member), None, user, link)
    logger.info("The seat of %r in campaign %s was taken by link", member.name, member.campaign_id)


@command(Step.RECORD, allowed=NEWCOMER, when_archived=True)
def _take_seat(tx: Tx, user: User, link: OneTimeLink) -> None:
    member = tx.get(Member, tx.viewer.member.pk)
    if member.archived or not links.spend(link, user):
        raise Refusal("That link has just been used or withdrawn. Ask the GM for another.")
    for left in tx.campaign.members.filter(user=user).exclude(pk=member.pk):
        if left.role == Role.GM and not left.archived:
            raise Refusal(f"You are a GM here, and this link is for {member.name}. Send it to them.")
        tx.update(left, user=None)
    tx.update(member, user=user)
    tx.say(f"{member.name} took their seat with a sign-in link.")


def how_lost(campaign_id: UUID, user_id: UUID | None) -> Loss | None:
    """Why this user no longer has a seat. None if they have one, or never had."""
    if user_id is None:
        return None
    if member := Member.objects.filter(campaign=campaign_id, user=user_id).first():
        return Loss.REMOVED if member.archived else None
    # A seat that was handed over names its last holder only in the journal.
    records = Entry.objects.filter(campaign=campaign_id, step=Step.RECORD, changes__icontains=str(user_id))
    changes = chain.from_iterable(records.values_list("changes", flat=True))
    held = any(made["path"] == ["user_id"] and made.get("before") == str(user_id) for made in changes)
    return Loss.HANDED_OVER if held else None


def _name_is_taken(tx: Tx, member: Member, name: str) -> bool:
    others = seated(tx.campaign).exclude(pk=member.pk).values_list("name", flat=True)
    return name.casefold() in {other.casefold() for other in others}


def _require_room(tx: Tx) -> None:
    if seated(tx.campaign).count() >= MOST_SEATS:
        raise Refusal(f"This table is full: it has {MOST_SEATS} seats.")


def _give_up_running(tx: Tx, member: Member) -> None:
    if member.role != Role.GM:
        return
    if not seated(tx.campaign).filter(role=Role.GM, user__is_active=True).exclude(pk=member.pk).exists():
        raise Refusal("A campaign needs a GM. Make someone else a GM first.")
    # They may have kept a link to someone else's seat.
    links.revoke_seat_links(*tx.campaign.members.values_list("pk", flat=True))
