"""Brings a page that has fallen behind up to date."""

import json

from django.db.models import Q

from tabletop.campaigns.access import Viewer
from tabletop.journal import live

MOST_CARDS = 200
RELOAD = json.dumps({"reload": True})


def up_to_date(seq: int) -> str:
    return json.dumps({"seq": seq, "caught_up": True})


def since(viewer: Viewer, cursor: int) -> str:
    """One frame: the cards after `cursor`, and every panel as it is now."""
    seq = viewer.campaign.seq
    if cursor == seq:
        return up_to_date(seq)
    if cursor > seq:  # The server was restored from a backup.
        return RELOAD
    shown = viewer.campaign.entries.filter(~Q(kind="") | Q(reverses__isnull=False)).defer("changes")
    entries = list(shown.filter(seq__gt=cursor, seq__lte=seq).order_by("seq")[: MOST_CARDS + 1])
    return RELOAD if len(entries) > MOST_CARDS else live.whole_frame(viewer, entries)
