"""Everything that a page can link to, by id and by the names that one reader knows."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple
from uuid import UUID

from django.utils.functional import cached_property

from tabletop.campaigns.access import SEATS, Viewer
from tabletop.campaigns.models import Member, Role, Step
from tabletop.handouts import markup
from tabletop.handouts.links import Link
from tabletop.handouts.secrets import EVERYONE, readable
from tabletop.journal import secrecy
from tabletop.search.kinds import Kind, Thing, kinds
from tabletop.search.words import folded

PAGE = "page"
_ANY_GM = UUID(int=0)
_UNSAFE = re.compile(r'[\[\]|#^\\/:*?"<>%\s\x00-\x1f]+')


class Target(NamedTuple):
    kind: Kind
    thing: Thing

    @property
    def ref(self) -> str:
        return f"{self.kind.key}:{self.thing.id}"


@lru_cache(maxsize=8192)  # Every page that has a link asks for all the names.
def safe_name(name: str) -> str:
    """Fit for a link and for a file on any system."""
    return _UNSAFE.sub(" ", name).strip(" .") or "Untitled"


@lru_cache(maxsize=1024)
def safe_path(path: str) -> str:
    return "/".join(safe_name(part) for part in path.split("/") if part.strip())


class Names:
    """Gives each target a name that finds it again. Pages have first claim on a bare name."""

    def __init__(self, targets: Iterable[Target]) -> None:
        self._targets = targets = list(targets)
        self._exact: dict[str, Target] = {}
        self._bare: dict[str, Target] = {}
        self._namesakes = Counter[str]()
        self._paths: dict[str, str] = {}
        aliases: dict[str, Target] = {}
        for target in targets:
            kind, thing = target
            name = safe_name(thing.name)
            folder = safe_path(thing.place) if kind.key == PAGE and thing.place else ""
            first = path = f"{folder}/{name}" if folder else name
            self._namesakes[folded(f"{kind.key}:{name}")] += 1
            number = 1
            while self._exact.setdefault(folded(f"{kind.key}:{path}"), target) is not target:
                number += 1
                path = f"{first} ({number})"
            self._paths[thing.id] = path
            self._bare.setdefault(folded(name), target)
            aliases |= {folded(safe_name(alias)): target for alias in thing.aliases}
        self._bare = aliases | self._bare

    def path(self, target: Target) -> str:
        """A page's file in an export, without its ending."""
        return self._paths[target.thing.id]

    def of(self, target: Target) -> str:
        kind, thing = target
        name = safe_name(thing.name)
        if thing.id not in self._paths:
            return f"{name} (deleted {thing.id[:4]})"
        if self._namesakes[folded(f"{kind.key}:{name}")] == 1 and self._bare[folded(name)] is target:
            return name
        return self.path(target) if kind.key == PAGE else f"{kind.key}:{self.path(target)}"

    def find(self, name: str, folder: str = "", kind: str = "") -> Target | None:
        """As Obsidian looks: the whole path, then beside the linking page, then anywhere."""
        prefix, colon, rest = name.partition(":")
        if colon and prefix.strip().lower() in kinds():
            kind, name = prefix.strip().lower(), rest
        name = name.strip().removesuffix(".md")
        beside = posixpath.normpath(posixpath.join(folder, name))
        for path in (beside,) if name.startswith(".") else (safe_name(name), name, beside):
            if found := self._exact.get(folded(f"{kind or PAGE}:{safe_path(path)}")):
                return found
        for bare in (name, name.rpartition("/")[2]):
            if (found := self._bare.get(folded(safe_name(bare)))) and kind in ("", found.kind.key):
                return found
        return None

    def typed_ahead(self, link: Link, folder: str) -> Target | None:
        """What a GM's link has come to name. A player's page must not show what name is behind it."""
        found = self.find(link.name, folder, link.kind)
        if not (found and found.thing.by_player):
            return found
        return self._not_by_players.find(link.name, folder, link.kind) or (
            None if link.masks_its_name else found
        )

    @cached_property
    def _not_by_players(self) -> "Names":
        return Names(each for each in self._targets if not each.thing.by_player)


class Directory:
    """Reads nothing until it is asked. `also` are pages that are about to be made."""

    def __init__(self, viewer: Viewer, also: Iterable[Thing] = ()) -> None:
        self.viewer, self._also = viewer, also
        self._secret_anchors: dict[str, set[str]] = {}

    @cached_property
    def targets(self) -> dict[str, Target]:
        found = []
        for kind in kinds().values():
            if kind.models and kind.things:
                things = [*kind.listed(self.viewer), *(self._also if kind.key == PAGE else ())]
                found += [Target(kind, thing) for thing in things]
        return {target.ref: target for target in found}

    @cached_property
    def taken_back(self) -> dict[str, Target]:
        """What undo has removed, so that a link to it still has a name for the GM."""
        by_model = {model: kind for kind in kinds().values() for model in kind.models}
        undos = self.viewer.campaign.entries.filter(step=Step.UNDO, undone=False)
        found = (
            Target(kind, Thing(change["id"], str(name), secrecy.GM, deleted=True))
            for changes in (undos.values_list("changes", flat=True) if self.viewer.is_gm else ())
            for change in changes
            if not change["path"] and (kind := by_model.get(change["model"]))
            if (row := change.get("before")) and (name := row.get("name") or row.get("title"))
        )
        return {target.ref: target for target in found}

    def knows(self, target: Target) -> bool:
        return secrecy.may_read(self.viewer, target.thing.audience)

    def is_secret_heading(self, page_id: str, heading: str) -> bool:
        """Whether it stands only in parts of that page which this reader may not read."""
        if self.viewer.is_gm or not heading:
            return False
        if page_id not in self._secret_anchors:
            text = (
                self.viewer.campaign.handouts.filter(pk=page_id).values_list("text", flat=True).first() or ""
            )
            every, read = (
                set(map(markup.anchor, markup.headings(each))) for each in (text, readable(text, self.viewer))
            )
            self._secret_anchors[page_id] = every - read
        return markup.anchor(heading) in self._secret_anchors[page_id]

    @cached_property
    def known(self) -> list[Target]:
        return [each for each in self.targets.values() if not each.thing.deleted and self.knows(each)]

    @cached_property
    def names(self) -> Names:
        return Names(self.known)

    @cached_property
    def all_names(self) -> Names:
        """As the GM knows them. Only for names that a GM typed, or a player could test a guess."""
        if self.viewer.is_gm:
            return self.names
        targets = Directory(Viewer(self.viewer.campaign, Member(id=_ANY_GM, role=Role.GM))).targets
        return Names(sorted(targets.values(), key=lambda each: each.thing.deleted))

    @cached_property
    def players(self) -> dict[str, str]:
        """By member id, a name for each that can stand in a secret's header."""
        seats = sorted(
            SEATS.values(self.viewer.campaign).values(), key=itemgetter("archived", "created", "id")
        )
        names: dict[str, str] = {}
        taken = {EVERYONE, "gm"}
        for pk, name, role in map(itemgetter("id", "name", "role"), seats):
            if role != Role.GM:
                first = name = safe_name(name.replace(",", " "))
                while folded(name) in taken:
                    name = f"{first} ({len(names) + 1})" if name == first else f"{name}+"
                taken.add(folded(name))
                names[str(pk)] = name
        return names
