"""A page's text as one person reads and edits it, with names for ids, and the way back to stored text."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple
from uuid import UUID

from django.utils.crypto import salted_hmac
from django.utils.functional import cached_property

from tabletop.handouts import secrets
from tabletop.handouts.directory import PAGE, Directory, Target
from tabletop.handouts.links import GUESS, LINK, PICTURE, REF, Link
from tabletop.handouts.models import Handout, Picture
from tabletop.journal import secrecy
from tabletop.rules import Refusal
from tabletop.search.words import folded

_CODE = r"^ {0,3}(?P<fence>```|~~~).*?^ {0,3}(?P=fence)|`[^`\n]+`"
_COMMENT_OR_CODE = re.compile(rf"(?P<comment>%%.*?(?:%%|\Z))|{_CODE}", re.DOTALL | re.MULTILINE)
_IN_CODE = "%\u2060"  # How the first half of a %% in code is stored.
_OPENING = re.compile(rf"(?<!\n)(\n*)^(?:> ?)?({secrets.HEADER.pattern})", re.IGNORECASE | re.MULTILINE)


class Shown(NamedTuple):
    """What a link stands for. With neither a target nor a picture, it is hidden or leads nowhere."""

    stored: Link
    target: Target | None = None
    picture: Picture | None = None
    hidden: bool = False


def picture_ids(stored: str) -> list[str]:
    refs = (REF.fullmatch(Link.read(found).name) for found in LINK.finditer(stored))
    return [ref[1].partition(":")[2] for ref in refs if ref and ref[1].startswith(f"{PICTURE}:")]


def bound(link: Link, target: Target) -> Link:
    names = (folded(name) for name in (target.thing.name, *target.thing.aliases))
    tells = any(name in folded(link.words) for name in names)
    return link._replace(name=target.ref + "!" * tells)


def _holds_heading(link: Link) -> bool:
    return folded(link.heading) in folded(link.words)


class Source:
    """`text` holds nothing that its reader may not know. `stored` is of some other version of the page."""

    def __init__(self, directory: Directory, page: Handout, stored: str | None = None) -> None:
        self.directory, self.viewer, self.page = directory, directory.viewer, page
        self.readable = secrets.readable(page.text if stored is None else stored, self.viewer)
        self.links: dict[str, Shown] = {}  # By their whole text.
        self._names: dict[str, Link] = {}
        self._comments: dict[str, str] = {}
        self._seen = Counter[str]()
        text = LINK.sub(self._typed_link, self.readable)
        text = secrets.HEADER.sub(self._typed_header, secrets.COMMENT.sub(self._typed_comment, text))
        self.typed_with_code_kept = text  # Its only %% are those of comments.
        self.text = text.replace(_IN_CODE, "%")

    @cached_property
    def _pictures(self) -> dict[str, Picture]:
        rows = self.viewer.campaign.pictures.filter(pk__in=picture_ids(self.readable))
        return {f"{PICTURE}:{row.pk}": row for row in rows}

    def _typed_link(self, found: re.Match[str]) -> str:
        link = Link.read(found)
        if link.names_a_thing:
            typed, shown = self._shown(link)
        elif self.directory.is_secret_heading(str(self.page.pk), link.heading):
            typed, shown = self._hidden(link, tells=_holds_heading(link))
        else:
            return found[0]
        text = found[0] if typed == link else str(typed)
        self.links[text], self._names[typed.name] = shown, shown.stored
        return text

    def _shown(self, link: Link) -> tuple[Link, Shown]:
        directory, folder = self.directory, self.page.folder
        if link.name.startswith(GUESS):
            name = link.name[1:]
            return link._replace(name=name), Shown(link, directory.names.find(name, folder, link.kind))
        if (ref := REF.fullmatch(link.name)) is None:
            target = directory.all_names.typed_ahead(link, folder)
            if target is None and link.masks_its_name and not self.viewer.is_gm:
                return self._hidden(link, tells=False)  # As it will be once the GM has written that page.
            if target is None or self.viewer.is_gm:
                return link, Shown(link, target)
            return self._shown(bound(link, target))
        if ref[1].startswith(f"{PICTURE}:") and (picture := self._pictures.get(ref[1])):
            return link._replace(name=picture.name_for(self.viewer)), Shown(link, picture=picture)
        target = directory.targets.get(ref[1]) or directory.taken_back.get(ref[1])
        if not (target and directory.knows(target)):
            return self._hidden(link, tells=bool(ref[2]))
        if target.kind.key == PAGE and directory.is_secret_heading(target.thing.id, link.heading):
            return self._hidden(link, tells=_holds_heading(link))
        return link._replace(name=directory.names.of(target)), Shown(link, target)

    def _hidden(self, link: Link, *, tells: bool) -> tuple[Link, Shown]:
        """With a code that means nothing on another page, and does not say which links are alike."""
        name = link.name.removesuffix("!")
        self._seen[name] += 1
        which = f"{self.page.pk} {name} {self._seen[name]}"
        code = salted_hmac("link", which, algorithm="sha1").hexdigest()[:6]
        typed = link._replace(name=f"hidden-{code}", heading="", words="" if tells else link.words)
        return typed, Shown(link, hidden=True)

    def _typed_comment(self, comment: re.Match[str]) -> str:
        typed = f"%%{comment[2]}{comment[3]}"
        self._comments[typed] = comment[1] or ""
        return typed

    def _typed_header(self, header: re.Match[str]) -> str:
        if not (ids := re.findall(secrets.ID, header[1] or "")):
            return header[0]
        players = self.directory.players
        return secrets.header_for(", ".join(sorted(players[each] for each in ids if each in players)))

    def stored(
        self,
        typed: str,
        *,
        pictures: Callable[[str], UUID | None] | None = None,
        warn: Callable[[str], None] | None = None,
    ) -> str:
        """The stored form of an edited `text`. With `warn`, an unknown player is dropped, not refused."""
        text = _COMMENT_OR_CODE.sub(self._stored_comment, typed.replace("\r\n", "\n").replace("\r", "\n"))
        in_code = _COMMENT_OR_CODE.sub(lambda each: each[0] if each["comment"] else "\0" * len(each[0]), text)
        find = pictures or self._own_picture
        text = LINK.sub(lambda link: self._stored_link(link, find, in_code[link.start()] == "\0"), text)
        # Taking a comment out must not leave a link that was never looked at.
        joined = set(LINK.findall(secrets.COMMENT.sub("", text))) - set(LINK.findall(text))
        if joined and not self.viewer.is_gm:
            raise Refusal(
                "A %%comment%% cannot stand inside a [[link]]. Move it to before or after the link."
            )
        text = _OPENING.sub(lambda opening: ("\n\n> " if opening.start() else "> ") + opening[2], text)
        return secrets.HEADER.sub(lambda header: self._stored_header(header, warn), text)

    def _stored_comment(self, found: re.Match[str]) -> str:
        typed = found[0]
        if not found["comment"]:
            return re.sub("%(?=%)", _IN_CODE, typed)
        author = self._comments.get(typed, "") if self.viewer.is_gm else self.viewer.member_id
        rest = typed[2:] if typed[2:].endswith("%%") else f"{typed[2:]} %%"
        return f"%%@{author} {rest}" if author else f"%%{rest}"

    def _stored_link(
        self, found: re.Match[str], pictures: Callable[[str], UUID | None], is_code: bool
    ) -> str:
        link, shown = Link.read(found), self.links.get(found[0])
        if not link.names_a_thing:
            return found[0]
        if shown and (shown.target is None or is_code or shown.stored.name.startswith(GUESS)):
            return str(shown.stored)
        if shown and shown.target and not REF.fullmatch(shown.stored.name):
            return str(bound(link, shown.target))
        # Only the words or the heading are new, so it leads where it did.
        if (old := self._names.get(link.name)) and (ref := REF.fullmatch(old.name)):
            target = self.directory.targets.get(ref[1])
            known = target and self.directory.knows(target)
            return str(bound(link, target) if target and known else link._replace(name=ref[1]))
        if not is_code:
            if link.embed and (picture_id := pictures(link.name)):
                return str(link._replace(name=f"{PICTURE}:{picture_id}"))
            if target := self.directory.names.find(link.name, self.page.folder, link.kind):
                return str(bound(link, target))
        if self.viewer.is_gm and not link.name.startswith(GUESS):
            return found[0]
        return str(link._replace(name=GUESS + link.name))

    def _own_picture(self, name: str) -> UUID | None:
        rows = self.viewer.campaign.pictures.filter(name=name).order_by("created", "id")
        mine = rows if self.viewer.is_gm else rows.filter(author=self.viewer.member)
        return mine.values_list("pk", flat=True).first()

    def _stored_header(self, header: re.Match[str], warn: Callable[[str], None] | None) -> str:
        names = [
            name.strip() for name in (header[1] or "").split(",") if folded(name.strip()) not in ("", "gm")
        ]
        if secrets.EVERYONE in map(folded, names):
            return secrets.header_for(secrecy.TABLE)
        ids = {folded(name): each for each, name in self.directory.players.items()} if names else {}
        for name in (name for name in names if folded(name) not in ids):
            problem = f"A secret is meant for “{name[:60]}”, but no player has that name."
            if warn is None:
                raise Refusal(
                    f"{problem} The players are: {', '.join(self.directory.players.values()) or 'none'}."
                )
            warn(problem)
        own = None if self.viewer.is_gm else self.viewer.member_id
        return secrets.header_for(secrecy.members(own, *(ids.get(folded(name)) for name in names)))
