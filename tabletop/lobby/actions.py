"""Founding a campaign, and changing its settings and invitation."""

from typing import Any
from uuid import UUID

from tabletop.accounts.models import NAME_LENGTH, User
from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Campaign, Invitation, Member, Role, Step, new_token
from tabletop.db.transactions import writing
from tabletop.journal import secrecy
from tabletop.journal.commands import NEWCOMER, command
from tabletop.journal.tx import Tx
from tabletop.lobby import founding
from tabletop.rules import Refusal, registry


def create_campaign(
    user: User, name: str, game: str, command_id: UUID | None = None, definition: Any = None
) -> Campaign:
    """With `user` as its GM, and an invitation ready to send."""
    played = registry.shaped(game, definition)  # Before the lock, since a large game is slow to check.
    with writing():
        founding.require_new(user, command_id)
        campaign = Campaign.objects.create(
            name=name, game=game, version=played.version, definition=played.definition
        )
        Invitation.objects.create(campaign=campaign)
        founder = Member(user=user, name=user.name[:NAME_LENGTH], role=Role.GM)
        _seat_founder(Viewer(campaign, founder), command_id)
    campaign.refresh_from_db()
    return campaign


@command(Step.RECORD, allowed=NEWCOMER)
def _seat_founder(tx: Tx) -> None:
    if tx.campaign.members.exists():
        raise Refusal("This campaign has already been started.")
    tx.create(tx.viewer.member)
    tx.describe("Start the campaign")


@command(Step.EDIT, allowed=Role.GM)
def change_settings(
    tx: Tx, *, name: str, players_see_odds: bool, free_movement: bool = False, dice_dialect: str = ""
) -> None:
    tx.update(
        tx.campaign,
        name=name,
        players_see_odds=players_see_odds,
        free_movement=free_movement,
        dice_dialect=dice_dialect,
    )
    tx.describe("Change the campaign's settings")


@command(Step.RECORD, allowed=Role.GM, when_archived=True)
def set_archived(tx: Tx, archived: bool) -> None:
    if tx.campaign.archived != archived:
        tx.update(tx.campaign, archived=archived)
        tx.say(f"The campaign was {'archived' if archived else 'reopened'}.", audience=secrecy.TABLE)


@command(Step.RECORD, allowed=Role.GM, when_archived=True)
def renew_invitation(tx: Tx) -> None:
    """Replace the invitation, so that the link before it stops working."""
    Invitation.objects.update_or_create(campaign=tx.campaign, defaults={"token": new_token()})
    _note_invitation(tx, "made a new invitation link")


@command(Step.RECORD, allowed=Role.GM, when_archived=True)
def revoke_invitation(tx: Tx) -> None:
    if Invitation.objects.filter(campaign=tx.campaign).delete()[0]:
        _note_invitation(tx, "turned the invitation link off")


def _note_invitation(tx: Tx, deed: str) -> None:
    """The link stays out of the journal. This entry makes the pages that list members fetch it again."""
    tx.mention(tx.viewer.member)
    tx.say(f"{tx.viewer.member.name} {deed}.")
