"""Making, finding and ending tokens. Only a digest is stored, so a token can be shown once."""

import hashlib
import secrets
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from tabletop.api.models import Token
from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Member, Role, Step
from tabletop.db.transactions import writing
from tabletop.journal import live
from tabletop.journal.commands import command
from tabletop.journal.tx import Tx
from tabletop.rules import Refusal

PREFIX = "rk_"
MOST_TOKENS = 20  # For each seat.
USE_NOTED_EVERY = timedelta(minutes=5)
_IN_FORCE = (
    Token.objects.filter(member__archived=False)
    .exclude(user__is_active=False)
    .select_related("member__campaign")
)


def digest_of(secret: str) -> str:
    """A token is 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def find(digest: str) -> Token | None:
    """With its seat and campaign as they are now. None once either the token or the seat has ended."""
    token = next(iter(_IN_FORCE.filter(digest=digest)), None)
    return token if token and token.user_id == token.member.user_id else None


def viewer_of(token: Token) -> Viewer:
    return Viewer(token.member.campaign, token.member)


def note_use(token: Token) -> None:
    now = timezone.now()
    if token.last_used is None or now - token.last_used > USE_NOTED_EVERY:
        with writing():
            Token.objects.filter(pk=token.pk).update(last_used=now)


def visible(viewer: Viewer) -> QuerySet[Token]:
    """The GM answers for what is connected to the table, and so sees everyone's."""
    tokens = Token.objects.filter(member__campaign=viewer.campaign).select_related("member")
    return tokens if viewer.is_gm else tokens.filter(member=viewer.member)


@command(Step.RECORD, allowed=Role.SPECTATOR, when_archived=True)
def issue(tx: Tx, name: str, *, read_only: bool = False) -> str:
    """A new token for the caller's own seat. It is a credential, so this makes no entry."""
    member = tx.viewer.member
    if member.api_tokens.count() >= MOST_TOKENS:
        raise Refusal(f"A seat can have {MOST_TOKENS} tokens. Revoke one first.")
    secret = PREFIX + secrets.token_urlsafe(32)
    member.api_tokens.create(
        user_id=member.user_id, name=name, digest=digest_of(secret), ending=secret[-4:], read_only=read_only
    )
    return secret


@command(Step.RECORD, allowed=Role.SPECTATOR, when_archived=True)
def revoke(tx: Tx, token_id: UUID) -> None:
    token = get_object_or_404(visible(tx.viewer), pk=token_id)
    token.delete()
    if user_id := token.user_id:
        # Its open streams end at once. If this is lost, they end at their next check.
        tx.on_commit(lambda: live.recheck_sign_in(tx.campaign.pk, user_id))


def end_with_the_seat(tx: Tx) -> None:
    """For good: a seat that is given back, or handed on, starts with no tokens."""
    for member in tx.changed(Member):
        columns = tx.touched[member]
        if columns & {"archived", "user_id"} and "created" not in columns:
            tx.write_unrecorded(member.api_tokens.model, member.api_tokens.all().delete)
