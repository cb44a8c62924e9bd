"""The pages that link to a thing, and keeping links that were typed ahead of it when it is renamed."""

import re
from collections.abc import Iterator

from tabletop.campaigns.models import Step
from tabletop.handouts import access, secrets
from tabletop.handouts.directory import Directory, Names, Target, safe_name
from tabletop.handouts.links import GUESS, LINK, Link
from tabletop.handouts.models import Handout
from tabletop.handouts.source import Source, bound
from tabletop.journal import secrecy
from tabletop.journal.tx import Tx
from tabletop.search.kinds import kinds
from tabletop.search.words import folded

_UNBOUND = re.compile(rf"\[\[(?![a-z]+:{secrets.ID})([^\]\n]{{1,400}})")
_NAMES = {"name", "title"}


def _might_name(text: str, names: list[str]) -> bool:
    return any(name in folded(safe_name(typed)) for typed in _UNBOUND.findall(text) for name in names)


def linking_to(directory: Directory, ref: str) -> Iterator[Source]:
    """Only by links that this reader can read."""
    viewer = directory.viewer
    if (target := directory.targets.get(ref)) is None or not directory.knows(target):
        return
    thing = target.thing
    names = [folded(safe_name(name)) for name in (thing.name, *thing.aliases)]
    rows = access.readable(viewer).filter(text__contains="[[").values_list("pk", "text")
    ids = [pk for pk, text in rows if ref in text or _might_name(text, names)]
    for page in access.readable(viewer).filter(pk__in=ids).exclude(pk=thing.id).order_by("title", "id"):
        if secrecy.may_read(viewer, page.seen_by):
            source = Source(directory, page)
            if any(shown.target is target for shown in source.links.values()):
                yield source


def follow_renames(tx: Tx) -> None:
    """A consequence. A link that was typed before its target was made has only the old name to go by."""
    for row, fields in list(tx.touched.items()):
        if fields & _NAMES and "created" not in fields and tx.entry.step not in (Step.UNDO, Step.REDO):
            for kind in kinds().values():
                if row._meta.label_lower in kind.models:
                    _bind(tx, f"{kind.key}:{row.pk}", str(tx.original(row)))


def _bind(tx: Tx, ref: str, old_name: str) -> None:
    wanted = [folded(safe_name(old_name))]
    rows = tx.campaign.handouts.filter(text__contains="[[").values_list("pk", "text")
    if not (ids := [pk for pk, text in rows if _might_name(text, wanted)]):
        return
    targets = dict(Directory(tx.viewer).targets)
    kind, thing = targets[ref]
    target = targets[ref] = Target(kind, thing._replace(name=old_name))
    names = Names(each for each in targets.values() if not each.thing.deleted)

    def rebound(page: Handout) -> str:
        # A player's guess at a name must not come to look right.
        is_known = secrecy.narrowest(page.seen_by, thing.audience) == page.seen_by

        def one(found: re.Match[str]) -> str:
            link = Link.read(found)
            if not link.names_a_thing or (link.name.startswith(GUESS) and not is_known):
                return found[0]
            if link.name.startswith(GUESS):
                named = names.find(link.name.removeprefix(GUESS), page.folder, link.kind)
            else:
                named = names.typed_ahead(link, page.folder)
            return str(bound(link, target)) if named is target else found[0]

        return LINK.sub(one, page.text)

    with tx.in_bulk():
        for page in tx.campaign.handouts.filter(pk__in=ids):
            tx.update(page, text=rebound(page))
