"""The few templates that every push draws are Jinja, which is much quicker than Django's language."""

from collections.abc import MutableMapping
from functools import cache, lru_cache
from typing import Any

import jinja2
from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString

from tabletop.ui import tags

register = template.Library()


class _Environment(jinja2.Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Keys before attributes, as in Django. The other way round raises an exception at each dot."""
        if type(obj) is dict:
            return obj.get(attribute, _MISSING)
        return super().getattr(obj, attribute)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """They are copied for every drawing, and Jinja's chain of maps is slow to copy."""
        return {**self.globals, **(d or {})}


def _citing(text: list[str], rule: list[str] | None, campaign_id: object) -> str:
    """Revealed text, linked to its rule if it has one. Jinja calls a filter more quickly than a function."""
    words = tags.joined(text)
    return _rule_link(campaign_id, rule[0], words, rule[1]) if rule else words


_rule_link = lru_cache(128)(tags.rule_link)  # Each view of a card cites the same rules.
_MISSING = jinja2.ChainableUndefined()
_environment = _Environment(
    loader=jinja2.FileSystemLoader(settings.ASSETS_DIR / "templates"),
    autoescape=True,
    auto_reload=settings.DEBUG,
    undefined=jinja2.ChainableUndefined,
    trim_blocks=True,
)
_environment.globals = {"icon": tags.icon, "rule_link": tags.rule_link, "reverse": reverse}
_environment.filters |= {"joined": tags.joined, "signed": tags.signed, "citing": _citing}
if not settings.DEBUG:
    _environment.get_template = cache(_environment.get_template)  # type: ignore[method-assign]


def draw(name: str, **context: Any) -> SafeString:
    return SafeString(_environment.get_template(name).render(context))


@cache
def names() -> frozenset[str]:
    return frozenset(_environment.list_templates(["jinja"]))


@register.simple_tag(takes_context=True)
def jinja(context: template.Context, name: str, **given: Any) -> SafeString:
    """Like `{% include ... only %}`, except that `campaign_id` and `gm` are passed on."""
    return draw(name, **{"campaign_id": context.get("campaign_id"), "gm": context.get("gm"), **given})
