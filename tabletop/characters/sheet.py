"""Draws one character's sheet for one viewer: the game's own layout inside a frame that all games share."""

import copy
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any
from urllib.parse import urlencode

from django.http import Http404
from django.template import Context
from django.template.loader import render_to_string
from django.utils.functional import cached_property
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tabletop.campaigns.access import SEATS, Viewer
from tabletop.campaigns.models import Role
from tabletop.characters import access, conditions, details, mentions, offers, present, topics
from tabletop.characters.models import Character
from tabletop.characters.reads import Reads
from tabletop.characters.world_loader import WorldLoader
from tabletop.forms import LiveForm
from tabletop.journal import secrecy
from tabletop.rules import Offer
from tabletop.ui import addresses
from tabletop.ui.tags import live

# Templates cannot read a name that begins with an underscore, so only tags reach the rows behind it.
CONTEXT_KEY = "_sheet"
EVERY_FOLD = "all"
PLAY, BUILD = "play", "build"


class Sheet:
    def __init__(
        self,
        viewer: Viewer,
        character: Character,
        opened: Collection[str] = (EVERY_FOLD,),
        view: str = BUILD,
        loader: WorldLoader | None = None,
    ) -> None:
        self.viewer = viewer
        self.building = view == BUILD
        self.opened = opened  # The folds whose contents are drawn.
        self.character = character
        self._ids = str(viewer.campaign.pk), str(character.pk)
        self.loader = loader or WorldLoader(viewer.campaign, [character.pk])
        self.reads = Reads(shared={"member", "catalogueentry"})
        self.reads.of(str(character.pk), topics.SHEET, topics.ITEMS, topics.CONDITIONS)
        self.world = self.reads.watch(self.loader.world_for(viewer))
        self.plays = access.plays(viewer, character)
        self.editable = self.plays and not character.archived and not viewer.campaign.archived
        self.drawn: Counter[str] = Counter()  # Which tags the game's template has used.
        self.shared: dict[str, Any] = {}  # For the tags of other apps to keep their work in.

    @classmethod
    def of(cls, context: Context) -> "Sheet":
        sheet: Sheet = context[CONTEXT_KEY]
        return sheet

    def url(self, route: str) -> str:
        return addresses.url(route, *self._ids)

    def is_open(self, fold: str) -> bool:
        return fold in self.opened or EVERY_FOLD in self.opened

    @cached_property
    def numbers(self) -> dict[str, Any] | None:
        """None for someone who can see this character but not read their sheet."""
        if not secrecy.may_read(self.viewer, self.character.read_by):
            return None  # Nor may the sheet's topics say what working them out would read.
        offered = offers.listed(self.loader.world_for(self.viewer), str(self.character.pk), self.reads)
        labelled = present.numbers(self.character, self.world, offered)
        revealed: dict[str, Any] | None = secrecy.reveal(self.viewer, labelled)
        return revealed

    @cached_property
    def offers(self) -> dict[str, Offer]:
        return {offer.id: offer for offer in self.numbers["offers"]} if self.numbers else {}

    @cached_property
    def form(self) -> LiveForm:
        sheet = self.world.sheet(str(self.character.pk))
        url = self.url("characters:fields")
        return LiveForm(type(sheet), sheet, url=url, editable=self.editable, variants=self.world.variants)

    def form_for(self, path: str, *, play: bool = False) -> LiveForm:
        """Play draws values in place of fields, but for the game's counters and those marked `play`."""
        if self.building or play or path.partition(".")[0] in self.world.ruleset.counters:
            return self.form
        shown = copy.copy(self.form)  # The two share their ids.
        shown.editable, shown.url = False, f"{shown.url}?view={PLAY}"
        return shown

    @cached_property
    def context(self) -> dict[str, Any]:
        summary = secrecy.reveal(self.viewer, present.summary(self.character, self.world))
        held = secrecy.label(conditions.chips(self.loader, str(self.character.pk)), self.character.seen_by)
        if any(one.until for one in self.world.conditions(str(self.character.pk)).values()):
            self.reads.shared.add("fight")  # How it is said to end depends on the whole order.
        return {
            "character": summary | {"held": secrecy.reveal(self.viewer, held)},
            "status": summary["status"],
            "campaign_id": self.viewer.campaign.pk,
            "editable": self.editable,
            "building": self.building,
            "may_build": self.building and self.editable,
            "gm": self.viewer.is_gm,
            **(self.numbers or {}),
            CONTEXT_KEY: self,
        }

    def render(self) -> SafeString:
        layout = ""
        if self.numbers:
            template = self.world.ruleset.sheet_template or "characters/plain_sheet.html"
            layout = render_to_string(template, self.context | self.numbers["present"])
        frame = {
            "layout": layout,
            "drawn": self.drawn,
            "plays": self.plays,
            "readable": bool(self.numbers),
            "spectator": self.viewer.is_spectator,
            "can_write_stat_block": bool(self.viewer.campaign.ruleset.stat_blocks),
            "has_builder": bool(self.viewer.campaign.ruleset.build_steps),
            "details": self._details() if self.plays else {},
        }
        body = render_to_string("characters/sheet.html", self.context | frame)
        query = urlencode({"open": self.opened, "view": [BUILD] if self.building else []}, doseq=True)
        return self.as_live(body, self.url("characters:sheet_panel") + (query and f"?{query}"))

    def as_live(self, html: str, url: str) -> SafeString:
        """What has been drawn, as a region that is fetched again from `url` when anything it read changes."""
        body = self.with_names(html)
        listening = live(url, self.reads.topics_for(self.viewer, self.loader.characters))
        article = '<article id="sheet-{}" class="sheet" data-seq="{}" {}>{}</article>'
        return format_html(article, self.character.pk, self.viewer.campaign.seq, listening, body)

    def render_part(self, name: str, query: Mapping[str, str]) -> SafeString:
        """One of the game's dialogs. The caller has checked that the viewer may read this sheet."""
        part = self.world.ruleset.present_part(self.world, str(self.character.pk), name, query)
        if part is None:
            raise Http404
        self.form.id_prefix = "part-"  # The sheet behind it may have drawn the same fields.
        context = {"character": {"id": self.character.pk}, "editable": self.editable, CONTEXT_KEY: self}
        return self.with_names(render_to_string(part[0], context | dict(part[1])))

    def with_names(self, html: str) -> SafeString:
        """Put a name, or "someone", wherever a rule has mentioned a character."""
        return mentions.in_html(self.viewer, html, self.loader.characters)

    @cached_property
    def details_form(self) -> LiveForm:
        data = details.details_for(self.viewer, self.character)
        schema = details.schema_for(self.viewer, self.character)
        return LiveForm(schema, data, url=self.url("characters:details"), editable=self.editable)

    def _details(self) -> dict[str, SafeString]:
        form, data = self.details_form, self.details_form.root.value
        names = [name for name in data if self.building or name in ("notes", "gm_notes")]
        fields = {name: form.field(name, bare=name == "name") for name in names if name != "owner"}
        if "owner" in names:
            seats = SEATS.values(self.viewer.campaign).values()
            playing = (one for one in seats if not one["archived"] and one["role"] != Role.SPECTATOR)
            seated = sorted(playing, key=lambda one: one["name"].casefold())
            choices = {"": "Nobody"} | {str(member["id"]): member["name"] for member in seated}
            if self.character.owner:
                choices.setdefault(data["owner"], f"{self.character.owner.name} (no longer playing)")
            fields["owner"] = form.field("owner", choices=choices.items()) if self.editable else SafeString()
        return fields
