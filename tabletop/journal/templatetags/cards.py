from typing import Any

from django import template
from django.utils.safestring import SafeString

from tabletop.journal import log

register = template.Library()


@register.simple_tag(takes_context=True)
def log_card(context: template.Context, entry: dict[str, Any]) -> SafeString:
    """One of `log.cards_for`."""
    return log.card_html(entry, {"campaign_id": context["campaign_id"], "gm": context.get("gm")})
