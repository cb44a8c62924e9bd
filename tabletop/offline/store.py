"""What a browser keeps for reading with no server: a reader's own sheets, and the notes shown to them."""

import hashlib
import html
import re
from functools import cache
from pathlib import Path
from posixpath import dirname, join, normpath
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.cache.backends.locmem import LocMemCache
from django.template.loader import render_to_string

from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import topic_of
from tabletop.characters.models import Character
from tabletop.characters.sheet import PLAY, Sheet
from tabletop.handouts import access, budget
from tabletop.handouts.directory import Directory
from tabletop.handouts.drawing import Drawing
from tabletop.handouts.models import Handout
from tabletop.handouts.source import Source
from tabletop.journal import secrecy
from tabletop.ui.addresses import url

MOST_SHEETS = 10
MOST_PAGES = 200
MOST_PICTURES = 200

# Only the service worker answers here, and only the saved copy asks. So no live page can get an old file.
KEPT = "/offline/kept"
STYLESHEETS = (
    *("css/tokens.css", "css/base.css", "css/components.css", "css/faces.css", "css/cards.css"),
    *("effects/list.css", "schema_forms/forms.css", "characters/sheet.css", "equipment/gear.css"),
    *("handouts/handouts.css", "handouts/notes.css", "offline/reader.css"),
)
SHELL = (*STYLESHEETS, "offline/reader.js", "js/early.js", "favicon.svg")

_TAGS = {
    *("input", "button", "label", "fieldset", "legend", "section", "progress", "meter", "output", "tfoot"),
    *("svg", "use", "path", "circle", "ellipse", "rect", "line", "polyline", "polygon", "g"),
}
_ATTRIBUTES = {
    *("class", "id", "title", "role", "hidden", "open", "href", "src", "alt", "width", "height", "start"),
    *("type", "checked", "value", "min", "max", "colspan", "rowspan", "scope", "popover", "popovertarget"),
    *("viewBox", "d", "cx", "cy", "r", "rx", "ry", "x", "y", "x1", "x2", "y1", "y2", "points"),
}
_IMPORT = re.compile(r"""@import (?:url\()?["']([\w./-]+)["']""")
_FILE = re.compile(f'(?:src|href)="{KEPT}(/[^"#]*)')
# Every player's browser asks again for all their pages when one is shown.
_drawn = LocMemCache("offline", {"timeout": 6 * 3600, "max_entries": 2_000})


def lasting_url(name: str) -> str:
    """A static file's address with no version in it, for what a device keeps through an upgrade."""
    return f"{settings.STATIC_URL}{name}"


@cache
def _static_files(*names: str) -> dict[str, str]:
    """The address and version of each, and of the stylesheets that they import."""
    files: dict[str, str] = {}
    for name in names:
        if not isinstance(path := finders.find(name), str):
            continue
        text = Path(path).read_text(encoding="utf-8")
        imported = (normpath(join(dirname(name), other)) for other in _IMPORT.findall(text))
        files |= {lasting_url(name): topic_of(text)} | _static_files(*imported)
    return files


def shell_files() -> dict[str, str]:
    return _static_files(*SHELL)


def version(viewer: Viewer) -> str:
    campaign = viewer.campaign
    return topic_of((campaign.seq, campaign.revision, viewer.stamp, shell_files()))


def contents(viewer: Viewer) -> dict[str, Any]:
    """`files` maps each address that the documents need to a version of it."""
    campaign, directory = viewer.campaign, Directory(viewer)
    owned = campaign.characters.filter(owner=viewer.member, archived=False).order_by("-hero", "name")
    sheets = [] if viewer.is_spectator else owned[:MOST_SHEETS]
    pages = access.readable(viewer)
    if viewer.is_gm:  # Their own preparation stays on the server.
        pages = pages.exclude(audience=secrecy.GM)
    labelled = [
        *(secrecy.label(_sheet(viewer, character), character.read_by) for character in sheets),
        *(
            secrecy.label(_page(directory, page), page.seen_by)
            for page in pages.order_by("-created")[:MOST_PAGES]
        ),
    ]
    documents = secrecy.reveal(viewer, secrecy.label(labelled, secrecy.TABLE))
    named = dict.fromkeys(html.unescape(found) for one in documents for found in _FILE.findall(one["html"]))
    files = dict.fromkeys(list(named)[:MOST_PICTURES], "")  # A picture's address changes when it does.
    if stylesheet := campaign.ruleset.stylesheet:
        files |= _static_files(stylesheet)
    return {
        "name": campaign.name,
        "version": version(viewer),
        "stylesheet": KEPT + lasting_url(stylesheet) if stylesheet else None,
        "documents": documents,
        "left_out": max(0, pages.count() - MOST_PAGES),
        "files": files,
    }


def _sheet(viewer: Viewer, character: Character) -> dict[str, str]:
    sheet = Sheet(viewer, character, view=PLAY)
    sheet.editable = False
    path = url("characters:sheet", viewer.campaign.pk, character.pk)
    return {"kind": "sheet", "title": character.name, "path": path, "html": _inert(sheet.render())}


def _page(directory: Directory, page: Handout) -> dict[str, str]:
    viewer, source = directory.viewer, Source(directory, page)
    drawn_from = (viewer.member_id, viewer.is_gm, page.pk, page.title, page.picture, page.text, source.text)
    key = hashlib.sha256(repr(drawn_from).encode()).hexdigest()
    if (markup := _drawn.get(key)) is None:
        drawing = Drawing(source, live=False)
        try:
            markup = _framed(viewer, page, drawing.formatted())
            _drawn.set(key, markup)
        except budget.OverBudget:  # Not kept, so that the next copy formats more.
            markup = _framed(viewer, page, drawing.unformatted())
    path = url("handouts:detail", viewer.campaign.pk, page.pk)
    return {"kind": "page", "title": page.title, "path": path, "html": markup}


def _framed(viewer: Viewer, page: Handout, text: str) -> str:
    picture = page.picture and topic_of(page.picture)
    shown = {"id": page.pk, "title": page.title, "picture": picture, "html": text}
    return _inert(render_to_string("offline/handout.html", {"viewer": viewer, "handout": shown}))


def _inert(markup: str) -> str:
    """With nothing that posts or fetches, and with its pictures' addresses moved to the store."""
    import nh3

    return nh3.clean(
        markup,
        tags=nh3.ALLOWED_TAGS | _TAGS,
        clean_content_tags={"script", "style", "template", "datalist", "select"},
        attributes={"*": _ATTRIBUTES},
        generic_attribute_prefixes={"aria-"},
        attribute_filter=_attribute,
        set_tag_attribute_values={"input": {"disabled": ""}},
    )


def _attribute(tag: str, name: str, value: str) -> str | None:
    if (tag, name) not in (("img", "src"), ("use", "href")):
        return value
    return KEPT + value if value.startswith("/") and not urlsplit(value).netloc else None
