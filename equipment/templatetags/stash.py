"""The party's stash: {% load stash %}."""

from typing import Any

from django import template
from django.template import Context
from django.utils.safestring import SafeString

from equipment import present
from tabletop.ui.tags import draw

register = template.Library()


@register.simple_tag(takes_context=True)
def stash_rows(context: Context, items: list[dict[str, Any]]) -> SafeString:
    viewer = context["viewer"]
    seat = {"campaign_id": viewer.campaign.pk, "gm": viewer.is_gm, "spectator": viewer.is_spectator}
    rows = {"items": items, "taker": context["taker"], "fold": present.fold}
    return draw("equipment/stash_rows.html", seat | rows)
