"""Frames for the socket. Each panel is built once, then revealed for each distinct view."""

import json
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError, connection
from django.template.loader import render_to_string
from django.utils.functional import cached_property
from django.utils.module_loading import import_string

from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Campaign, Entry, Journalled, Member
from tabletop.journal import secrecy
from tabletop.journal.shared import Shared
from tabletop.transport.layers import send_from_thread

logger = logging.getLogger(__name__)

GM_VIEW, OTHERS_VIEW = "gm", "others"
EVERY_TOPIC = "*"
TOPICS = "topics"  # The panel whose data is lists of stale topics, finer than a row can name.


class Update:
    """What a frame is about. On a page load or a catch-up, `touched` is None: anything may have changed."""

    def __init__(
        self,
        campaign: Campaign,
        entries: Sequence[Entry] = (),
        touched: Mapping[Journalled, set[str]] | None = None,
        shared: Shared | None = None,
    ) -> None:
        self.campaign, self.entries, self.touched = campaign, entries, touched
        self.shared = shared or Shared(campaign)

    @property
    def everything(self) -> bool:
        return self.touched is None

    def changed(self, model: type[Journalled], *columns: str) -> bool:
        return self.touched is None or any(
            issubclass(kind, model) and (not columns or not changed.isdisjoint(columns))
            for kind, changed in self._columns_by_model.items()
        )

    @cached_property
    def _columns_by_model(self) -> dict[type[Journalled], set[str]]:
        """Panels ask dozens of times, and an import touches thousands of rows."""
        found: dict[type[Journalled], set[str]] = {}
        for row, columns in (self.touched or {}).items():
            found.setdefault(type(row), set()).update(columns)
        return found


Build = Callable[[Update], secrecy.Labelled | None]
Render = Callable[[Any, dict[str, Any]], str]


@dataclass(frozen=True)
class Panel:
    """A part of the page that frames keep up to date."""

    name: str
    build: Build
    render: Render | None


Built = list[tuple[Panel, secrecy.Labelled]]


@cache
def _panels() -> dict[str, Panel]:
    return {shown.name: shown for shown in map(import_string, settings.JOURNAL_PANELS)}


def panel(name: str, template: str | Render | None = None) -> Callable[[Build], Panel]:
    """Make a panel, for `JOURNAL_PANELS`, of a function that returns labelled data, or None for no change.

    A template gets the revealed data under `name`, with `campaign_id`, `gm` and `oob`, and is swapped
    out of band. With no template, the data reaches the page as the JSON of an `rk:NAME` event.
    """

    def from_template(data: Any, context: dict[str, Any]) -> str:
        return render_to_string(str(template), {name: data, **context})

    return lambda build: Panel(name, build, from_template if isinstance(template, str) else template)


def group_name(campaign_id: UUID) -> str:
    return f"campaign.{campaign_id.hex}"


def build(update: Update) -> Built | None:
    """The panels that a command changed. A fault in one must not lose the command, so it gives None."""
    try:
        return _build(update)
    except Exception as error:
        if isinstance(error, DatabaseError) and connection.in_atomic_block:
            raise
        logger.exception("A frame could not be built")
        return None


def publish(update: Update, built: Built) -> None:
    """Send a committed command's panels to every open page of its campaign."""
    touched = update.touched or {}
    topics = [secrecy.label(row.topics(columns), row.noticed_by(columns)) for row, columns in touched.items()]
    if any(entry.reverses for entry in update.entries):
        topics.append(secrecy.label(["undo"], secrecy.GM))
    push = {
        "seq": update.campaign.seq,
        "frames": _frames(update.campaign, built, {"seq": update.campaign.seq}, topics),
        "seats": [str(row.pk) for row in touched if isinstance(row, Member)],
    }
    _send(update.campaign, push)


def signal(campaign: Campaign, name: str, data: secrecy.Labelled) -> None:
    """Send something passing, such as a ping: it is not stored, and nobody catches up on it."""
    shown = _panels().get(name) or Panel(name, lambda update: None, None)
    _send(campaign, {"frames": _frames(campaign, [(shown, data)], {}, [])})


def recheck_sign_in(campaign_id: UUID, user_id: UUID) -> None:
    """Have this user's sockets check at once that they are still signed in."""
    send_from_thread(group_name(campaign_id), {"type": "recheck", "user": str(user_id)})


def whole_frame(viewer: Viewer, entries: Sequence[Entry]) -> str:
    """These entries and every panel as it is now, for one viewer."""
    built = _build(Update(viewer.campaign, entries))
    head = {"seq": viewer.campaign.seq, "caught_up": True}
    return _frame(viewer.campaign, viewer, built, head, [secrecy.label([EVERY_TOPIC], secrecy.TABLE)], {})


def first_paint(viewer: Viewer, *names: str) -> dict[str, Any]:
    """Panels for a page to embed: HTML for those with a template, data for the rest."""
    update = Update(viewer.campaign)
    context = {"campaign_id": viewer.campaign.pk, "gm": viewer.is_gm, "oob": False}
    painted = {}
    for shown in (_panels()[name] for name in names):
        data = secrecy.reveal(viewer, shown.build(update))
        painted[shown.name] = shown.render(data, context) if shown.render and data is not None else data
    return painted


def frame_for(viewer: secrecy.Reader, frames: Mapping[str, str]) -> str:
    """Empty when this viewer has nothing to see."""
    return frames[GM_VIEW] if viewer.is_gm else frames.get(viewer.member_id, frames[OTHERS_VIEW])


def _build(update: Update) -> Built:
    return [(shown, data) for shown in _panels().values() if (data := shown.build(update)) is not None]


def _frames(
    campaign: Campaign,
    built: Built,
    head: dict[str, Any],
    topics: list[secrecy.Labelled],
) -> dict[str, str]:
    views = {GM_VIEW: secrecy.View(is_gm=True), OTHERS_VIEW: secrecy.View()}
    for member_id in secrecy.named_members([topics, *(data for _, data in built)]):
        views[member_id] = secrecy.View(member_id=member_id)
    drawn: dict[str, list[tuple[Any, str]]] = {}
    return {key: _frame(campaign, view, built, head, topics, drawn) for key, view in views.items()}


def _frame(
    campaign: Campaign,
    reader: secrecy.Reader,
    built: Iterable[tuple[Panel, secrecy.Labelled]],
    head: dict[str, Any],
    topics: list[secrecy.Labelled],
    drawn: dict[str, list[tuple[Any, str]]],
) -> str:
    """`drawn` carries HTML from one view to the next, for when both are shown the same data."""
    content, events = [], {}
    stale = {topic for some in topics for topic in secrecy.reveal(reader, some) or ()}
    for shown, labelled in built:
        data = secrecy.reveal(reader, labelled)
        if data is None:
            continue
        if shown.name == TOPICS:
            stale.update(*data)
            continue
        if shown.render is None:
            events[shown.name] = data
            continue
        earlier = drawn.setdefault(shown.name, [])
        html = next((html for seen, html in earlier if seen == (reader.is_gm, data)), None)
        if html is None:
            html = shown.render(data, {"campaign_id": campaign.pk, "gm": reader.is_gm, "oob": True})
            earlier.append(((reader.is_gm, data), html))
        content.append(html)
    parts = {"content": "".join(content), "events": events, "topics": sorted(stale)}
    filled = {key: part for key, part in parts.items() if part}
    return json.dumps(head | filled, separators=(",", ":")) if filled else ""


def _send(campaign: Campaign, message: dict[str, Any]) -> None:
    send_from_thread(group_name(campaign.pk), {"type": "push", **message})
