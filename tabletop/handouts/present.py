"""Handouts as labelled data."""

import re
from functools import lru_cache
from typing import Any

from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Role, topic_of
from tabletop.handouts import markdown
from tabletop.handouts.models import Handout
from tabletop.journal import secrecy
from tabletop.ui.jinja import truncated

EXCERPT = 160  # Characters.
EXCERPT_SOURCE = 600
_BLANK_LINE = re.compile(r"\n\r?\n")


def players(viewer: Viewer) -> dict[str, str]:
    """Everyone a handout can be shown to, by member id."""
    members = viewer.campaign.members.filter(archived=False).exclude(role=Role.GM).order_by("name")
    return {str(member.pk): member.name for member in members}


def labelled(handout: Handout, names: dict[str, str], **more: object) -> secrecy.Labelled:
    chosen = [name for member_id, name in names.items() if member_id in handout.audience.split()]
    readers = "Everyone" if handout.audience == secrecy.TABLE else ", ".join(chosen)
    data = {
        "id": handout.pk,
        "title": handout.title,
        "picture": handout.picture and topic_of(handout.picture),
        "archived": handout.archived,
        "readers": secrecy.label(readers, secrecy.GM),
        **more,
    }
    return secrecy.label(data, handout.seen_by)


def one(viewer: Viewer, handout: Handout) -> Any:
    return secrecy.reveal(viewer, labelled(handout, players(viewer), html=markdown.render(handout.text)))


@lru_cache(maxsize=512)
def _excerpt(opening: str) -> str:
    """The first paragraphs are usually enough, and reading Markdown is most of a list's time."""
    if gap := _BLANK_LINE.search(opening, 3 * EXCERPT // 2):
        words = markdown.plain(opening[: gap.start()])
        if len(words) > EXCERPT:
            return words
    return markdown.plain(opening)


def shelf(viewer: Viewer, *, archived: bool, query: str) -> list[dict[str, Any]]:
    names = players(viewer)
    words = query.casefold().split()
    handouts = [
        labelled(handout, names, excerpt=truncated(_excerpt(handout.text[:EXCERPT_SOURCE]), EXCERPT))
        for handout in viewer.campaign.handouts.filter(archived=archived).order_by("-created")
        if secrecy.may_read(viewer, handout.seen_by)
        and all(word in f"{handout.title} {handout.text}".casefold() for word in words)
    ]
    return list(secrecy.reveal(viewer, secrecy.label(handouts, secrecy.TABLE)))
