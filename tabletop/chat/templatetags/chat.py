"""Lets any page include the chat box and the roster with only `viewer` in its context."""

from typing import Any

from django import template

from tabletop.campaigns.access import Viewer
from tabletop.chat import presence, present
from tabletop.journal import secrecy

register = template.Library()
register.inclusion_tag("chat/speakers.html", name="chat_speakers")(present.speakers)
register.inclusion_tag("chat/saved_buttons.html", name="chat_saved_rolls")(present.saved_rolls)


@register.inclusion_tag("chat/roster.html")
def chat_roster(viewer: Viewer) -> dict[str, Any]:
    data = presence.panel_data(viewer.campaign, present=None if viewer.previewing else viewer.member.pk)
    return {"online": secrecy.reveal(viewer, data)}
