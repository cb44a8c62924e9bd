"""What importing a vault would make, worked out with nothing written, and then making it."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import unquote
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile

from tabletop.campaigns.access import Viewer
from tabletop.handouts import budget, limits, pictures, secrets
from tabletop.handouts.directory import PAGE, Directory, safe_name, safe_path
from tabletop.handouts.links import LINK, REF, Link
from tabletop.handouts.models import Handout, Picture
from tabletop.handouts.source import Source
from tabletop.handouts.vault import front_matter
from tabletop.handouts.vault.reading import PICTURES, Vault
from tabletop.journal import secrecy
from tabletop.journal.tx import Tx
from tabletop.rules import Refusal
from tabletop.search.kinds import Thing
from tabletop.search.words import folded

MOST_PICTURES = 500
MOST_BRACKETS = 500_000  # Each link is looked up.
_IN_PARTS = "Import a part of the folder at a time."
_CODE = r"```.*?```|`[^`\n]+`"
_FILE_LINK = re.compile(
    rf"{_CODE}|(!?)\[([^\[\]\n]*)\]\((?!\w+:)(?:<([^<>\n]+)>|([^()\s]+))(?: \"[^\"\n]*\")?\)", re.DOTALL
)
_TAG = re.compile(rf"{_CODE}|\[\[[^\]\n]*\]\]|(?<!\S)#([\w/-]*[^\W\d][\w/-]*)", re.DOTALL)
_HTML_COMMENT = re.compile(rf"{_CODE}|%%.*?%%|<!--((?:(?!<!--).)*?)-->", re.DOTALL)
_REPLACED = ("text", "tags", "aliases", "properties")


class Plan:
    """A file whose page exists already is left out, or with `replace`, becomes its new text."""

    def __init__(self, viewer: Viewer, vault: Vault, *, folder: str = "", replace: bool = False) -> None:
        if sum(text.count("[") for text in vault.texts.values()) > MOST_BRACKETS:
            raise Refusal(
                f"The limit is {MOST_BRACKETS:,} opening square brackets in one import. {_IN_PARTS}"
            )
        texts = {path: text.replace("\r\n", "\n").replace("\r", "\n") for path, text in vault.texts.items()}
        with _whole_import():
            budget.spend(sum(map(front_matter.marks, texts.values())), one_text=False)
        self.viewer, self.vault, self.folder = viewer, vault, folder
        self.warnings = list(vault.warnings)
        self.new: dict[str, Handout] = {}
        self.replaced: dict[str, Handout] = {}
        self.kept: list[str] = []
        self.pictures: dict[str, Picture] = {}
        self.missing: set[str] = set()  # The names that links lead nowhere by.
        self._stored: dict[str, str] = {}  # Names in the picture storage, by path.
        self._covers: dict[UUID, str] = {}
        self._picture_paths = {
            folded(key): path for path in vault.pictures for key in (posixpath.basename(path),)
        }
        self._picture_paths |= {folded(path): path for path in vault.pictures}
        self._stored_pictures = dict(viewer.campaign.pictures.order_by("-created").values_list("name", "pk"))
        self._taken = set(self._stored_pictures)
        self._before = Directory(viewer)
        names = self._before.names
        existing = {
            folded(names.path(each)): each.thing.id for each in self._before.known if each.kind.key == PAGE
        }
        with _whole_import():
            for path, text in texts.items():
                self._add(path, text, existing, replace=replace)
        limits.require_room(viewer, len(self.new))
        self._link()
        if len(self.pictures) > MOST_PICTURES:
            raise Refusal(f"The limit is {MOST_PICTURES} pictures in one import. {_IN_PARTS}")

    def _add(self, path: str, text: str, existing: dict[str, str], *, replace: bool) -> None:
        page_id = existing.get(folded(safe_path(f"{self.folder}/{posixpath.splitext(path)[0]}")))
        if page_id and not replace:
            self.kept.append(path)
            return
        try:
            page = self._page(path, text)
        except budget.OverBudget:
            raise
        except Refusal as refusal:
            self.warnings.append(f"{path} is left out. {refusal}")
            return
        if page_id:
            self._covers.pop(page.pk, None)
            page.pk = UUID(page_id)
        (self.replaced if page_id else self.new)[path] = page

    def _page(self, path: str, text: str) -> Handout:
        head, body = front_matter.split(text)
        if head.problem:
            self.warnings.append(f"{path}: {head.problem}, so its tags and aliases were not read.")
        body = _FILE_LINK.sub(_as_wikilink, body.strip("\n").rstrip())
        body = _HTML_COMMENT.sub(_as_comment, body)
        limits.check_text(body)
        folder, name = posixpath.split(posixpath.splitext(path)[0])
        title = head.one(front_matter.TITLE) or name.strip() or "Untitled"
        if len(title) > limits.MAX_TITLE:
            raise Refusal(f"The limit for a title is {limits.MAX_TITLE} characters.")
        # A tag in a secret would show above the page.
        inline = [tag for tag in _TAG.findall(secrets.readable(body, secrecy.View())) if tag]
        page = Handout(
            title=title,
            text=body,
            folder=limits.folder(f"{self.folder}/{folder}"),
            tags=limits.tags([*head.values.get("tags", ()), *inline]),
            aliases=limits.aliases(head.values.get("aliases", ())),
            properties=head.rest,
            audience=self._audience(path, head.values.get(front_matter.READERS, [])),
            shared=head.one(front_matter.SHARED).lower() == "true",
        )
        if cover := self._picture_path(head.one(front_matter.PICTURE), folder):
            self._covers[page.pk] = cover
        return page

    def _audience(self, path: str, names: list[str]) -> str:
        if secrets.EVERYONE in map(folded, names):
            return secrecy.TABLE
        ids = {folded(name): each for each, name in self._before.players.items()}
        self.warnings += [
            f"{path}: no player is named “{name[:60]}”." for name in names if folded(name) not in ids
        ]
        return secrecy.members(*(ids.get(folded(name)) for name in names))

    def _link(self) -> None:
        # Links name files, and a title may differ from its file's name.
        coming = [
            Thing(
                str(page.pk),
                posixpath.splitext(posixpath.basename(path))[0],
                page.audience,
                place=page.folder,
                aliases=(*page.aliases, page.title),
            )
            for path, page in self.new.items()
        ]
        directory, embedding = Directory(self.viewer, coming), []
        for path, page in (self.new | self.replaced).items():
            page.text = Source(directory, page, "").stored(
                page.text,
                pictures=lambda name, path=path: self._picture(name, path),  # type: ignore[misc]
                warn=lambda problem, path=path: self.warnings.append(f"{path}: {problem}"),  # type: ignore[misc]
            )
            links = list(map(Link.read, LINK.finditer(page.text)))
            if any(link.embed and link.name.startswith(f"{PAGE}:") for link in links):
                embedding.append(path)
            self.missing |= {
                link.name for link in links if link.names_a_thing and not REF.fullmatch(link.name)
            }
        if embedding:
            listed = ", ".join(embedding[:5]) + "…" * (len(embedding) > 5)
            self.warnings.insert(0, f"Pages cannot be embedded, so ![[Page]] becomes a link in: {listed}")

    def _picture_path(self, name: str, folder: str) -> str | None:
        tried = (name, posixpath.normpath(posixpath.join(folder, name)), posixpath.basename(name))
        whole = (
            path
            for each in tried[:2]
            if (path := self._picture_paths.get(folded(each))) and folded(path) == folded(each)
        )
        return next(whole, None) or self._picture_paths.get(folded(tried[2]))

    def _picture(self, name: str, page_path: str) -> UUID | None:
        if (path := self._picture_path(name, posixpath.dirname(page_path))) is None:
            return self._stored_pictures.get(name)
        if path not in self.pictures:
            stem = safe_name(posixpath.splitext(posixpath.basename(path))[0])[:100]
            free = f"{stem}.webp" if f"{stem}.webp" not in self._taken else f"{stem}-{uuid4().hex[:4]}.webp"
            self._taken.add(free)
            self.pictures[path] = Picture(name=free)
        return self.pictures[path].pk

    def store_pictures(self) -> None:
        """The slow part, which a preview leaves out."""
        encoded = {}
        for path in dict.fromkeys([*self.pictures, *self._covers.values()]):
            try:
                file = ContentFile(self.vault.pictures[path]())
                encoded[path] = pictures.reencode(file, longest_side=pictures.HANDOUT_SIDE)
            except ValidationError as error:
                self.warnings.append(f"{path} is left out. {error.messages[0]}")
                if picture := self.pictures.pop(path, None):
                    for page in (self.new | self.replaced).values():
                        page.text = page.text.replace(
                            f"picture:{picture.pk}", safe_name(posixpath.basename(path))
                        )
        names = pictures.store_all(self.viewer.campaign.pk, list(encoded.values()))
        self._stored = dict(zip(encoded, names, strict=True))

    def discard_pictures(self) -> None:
        pictures.discard(self._stored.values())

    def write(self, tx: Tx) -> None:
        limits.require_room(tx.viewer, len(self.new))
        old = tx.campaign.handouts.in_bulk([page.pk for page in self.replaced.values()])
        with tx.in_bulk():
            for path, picture in self.pictures.items():
                picture.picture = self._stored[path]
                tx.create(picture)
            for page in self.new.values():
                page.picture = self._stored.get(self._covers.get(page.pk, ""), "")
                tx.create(page)
            for page in (page for page in self.replaced.values() if page.pk in old):
                tx.update(old[page.pk], **{column: getattr(page, column) for column in _REPLACED})


@contextmanager
def _whole_import() -> Iterator[None]:
    try:
        yield
    except budget.OverBudget as refusal:
        raise Refusal(f"{refusal} {_IN_PARTS}") from None


def _as_comment(found: re.Match[str]) -> str:
    """Obsidian hides `<!-- this -->`, which here would be text for every reader."""
    return found[0] if found[1] is None else f"%% {re.sub('%(?=%)', '% ', found[1].strip())} %%"


def _as_wikilink(found: re.Match[str]) -> str:
    """Obsidian can also write `[words](Other%20page.md)` and `![caption](map.png)`."""
    path, _, heading = unquote(found[3] or found[4] or "", errors="replace").replace("\0", "").partition("#")
    if not path.lower().endswith((".md", *PICTURES)):
        return found[0]
    embed = "!" if path.lower().endswith(PICTURES) else found[1]
    return str(Link(path.removesuffix(".md"), heading, found[2], embed=embed))
