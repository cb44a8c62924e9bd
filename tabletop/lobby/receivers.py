"""Carries a change to an account over to its seats and their open pages."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from tabletop.accounts.actions import renamed
from tabletop.accounts.models import User
from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Member
from tabletop.journal import live
from tabletop.lobby import seats
from tabletop.rules import Refusal


@receiver(post_delete, sender=Session)
def session_ended(instance: Session, **_: Any) -> None:
    if user_id := instance.get_decoded().get(auth.SESSION_KEY):
        _recheck_pages(UUID(user_id))


@receiver(post_save, sender=User)
def account_saved(instance: User, created: bool, update_fields: frozenset[str] | None, **_: Any) -> None:
    if not created and (update_fields is None or update_fields & {"password", "is_active"}):
        _recheck_pages(instance.pk)


@receiver(renamed)
def account_renamed(user: User, old_name: str, **_: Any) -> None:
    """A seat that was given another name keeps it."""
    for member in user.seats.filter(archived=False, name=old_name).select_related("campaign"):
        with suppress(Refusal):  # The name is taken at that table, or the campaign is archived.
            seats.rename_own(Viewer(member.campaign, member), None, user.name)


def _recheck_pages(user_id: UUID) -> None:
    def send() -> None:
        for member in Member.objects.filter(user=user_id, archived=False):
            live.recheck_sign_in(member.campaign_id, user_id)

    # Robust: if the message is lost, each socket still checks its sign-in once a minute.
    transaction.on_commit(send, robust=True)
