"""Brings a page that has fallen behind up to date."""

import json

from django.db.models import Q

from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Campaign
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import live
from tabletop.maps import shown

MOST_CARDS = 200
RELOAD = json.dumps({"reload": True})


def up_to_date(seq: int) -> str:
    return json.dumps({"seq": seq, "caught_up": True})


def since(viewer: Viewer, cursor: int) -> str:
    """One frame: the cards after `cursor`, and every panel as it is now."""
    seq = viewer.campaign.seq
    if cursor == seq:
        _load_the_fight(viewer.campaign)
        return up_to_date(seq)
    if cursor > seq:  # The server was restored from a backup.
        return RELOAD
    cards = viewer.campaign.entries.filter(~Q(kind="") | Q(reverses__isnull=False)).defer("changes")
    entries = list(cards.filter(seq__gt=cursor, seq__lte=seq).order_by("seq")[: MOST_CARDS + 1])
    return RELOAD if len(entries) > MOST_CARDS else live.whole_frame(viewer, entries)


def _load_the_fight(campaign: Campaign) -> None:
    """Pages connect again after a restart. That fills the caches, so that the next blow need not."""
    if campaign.fight:
        WorldLoader(campaign).world_with_secrets  # noqa: B018
        shown.tokens(campaign)
