"""Fetches a character for a viewer. Inside a command, pass `tx.viewer`."""

from uuid import UUID

from django.http import Http404

from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Member, Role
from tabletop.campaigns.row_cache import known_row
from tabletop.campaigns.rows import row_or_404
from tabletop.characters.models import Character
from tabletop.journal import secrecy
from tabletop.rules import Refusal


def visible(viewer: Viewer, character_id: UUID | str) -> Character:
    campaign = viewer.campaign
    character = row_or_404(campaign, Character, character_id)
    if character.owner_id and (owner := known_row(campaign, Member, character.owner_id)):
        character.owner = owner
    if not secrecy.may_read(viewer, character.seen_by):
        raise Http404
    return character


def readable(viewer: Viewer, character_id: UUID | str) -> Character:
    character = visible(viewer, character_id)
    if not secrecy.may_read(viewer, character.read_by):
        raise Http404
    return character


def played(viewer: Viewer, character_id: UUID | str) -> Character:
    character = visible(viewer, character_id)
    if not plays(viewer, character):
        raise Refusal(f"{character.name} is not yours to change.")
    return character


def changeable(viewer: Viewer, character_id: UUID | str) -> Character:
    """A character whose sheet and items this viewer may change just now."""
    character = played(viewer, character_id)
    if character.archived:
        raise Refusal(f"{character.name} has been deleted. Restore them first.")
    if character.reserved and not viewer.is_gm:
        raise Refusal(f"{character.name} is part of an action that waits for an answer. Finish that first.")
    return character


def player_of(character: Character) -> Member | None:
    """Their owner, unless that member has left the table or only watches now."""
    owner = character.owner
    return owner if owner and not owner.archived and owner.role != Role.SPECTATOR else None


def plays(viewer: Viewer, character: Character) -> bool:
    return not viewer.is_spectator and secrecy.may_read(viewer, character.played_by)
