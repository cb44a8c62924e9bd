"""Fetches items and catalogue entries for a viewer. Inside a command, pass `tx.viewer`."""

from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from equipment.models import CatalogueEntry, GearRequest, Item
from tabletop.campaigns.access import Viewer
from tabletop.campaigns.row_cache import known_row
from tabletop.campaigns.rows import row_or_404
from tabletop.characters import access as characters
from tabletop.characters.models import Character
from tabletop.journal import secrecy
from tabletop.rules import Refusal

STASH = "stash"  # Stands for a character's id, wherever a holder is named.


def entries_for(viewer: Viewer) -> QuerySet[CatalogueEntry]:
    """Narrowed here so that a page count gives no hidden entry away."""
    entries = viewer.campaign.catalogue.filter(archived=False)
    return entries if viewer.is_gm else entries.filter(hidden=False)


def visible_entry(viewer: Viewer, entry_id: UUID) -> CatalogueEntry:
    entry = row_or_404(viewer.campaign, CatalogueEntry, entry_id)
    if not secrecy.may_read(viewer, entry.read_by):
        raise Http404
    return entry


def visible_item(viewer: Viewer, item_id: UUID) -> Item:
    campaign = viewer.campaign
    item = known_row(campaign, Item, item_id)
    if item and (holder := known_row(campaign, Character, item.character_id)):
        item.character = holder
    else:
        item = get_object_or_404(campaign.items.select_related("character"), pk=item_id)
    if not secrecy.may_read(viewer, item.read_by):
        raise Http404
    return item


def changeable_item(viewer: Viewer, item_id: UUID) -> Item:
    item = visible_item(viewer, item_id)
    changeable_holder(viewer, holder_id(item))
    if item.archived:
        raise Refusal(f"{item.name} is no longer there.")
    return item


def changeable_holder(viewer: Viewer, holder: str) -> Character | None:
    """None is the stash, which every player may use."""
    if holder != STASH:
        return characters.changeable(viewer, holder)
    viewer.require_player()
    return None


def may_edit(viewer: Viewer, item: Item) -> bool:
    """What lies in the stash is the GM's to rewrite."""
    if item.archived or viewer.campaign.archived:
        return False
    if item.character:
        return characters.plays(viewer, item.character) and not item.character.archived
    return viewer.is_gm


def visible_requests(viewer: Viewer) -> QuerySet[GearRequest]:
    requests = viewer.campaign.gear_requests.select_related("member").order_by("created", "id")
    return requests if viewer.is_gm else requests.filter(member=viewer.member)


def holder_id(item: Item) -> str:
    return str(item.character_id or STASH)
