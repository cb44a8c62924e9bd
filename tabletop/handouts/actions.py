from collections.abc import Mapping
from pathlib import PurePath
from typing import Any
from uuid import UUID, uuid4

from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Role, Step
from tabletop.characters import access as characters
from tabletop.handouts import access, drafts, history, limits, pictures, secrets
from tabletop.handouts.directory import Directory, safe_name
from tabletop.handouts.drafts import Draft
from tabletop.handouts.models import Handout, Picture
from tabletop.handouts.source import Source
from tabletop.handouts.vault.importing import Plan
from tabletop.handouts.vault.reading import Vault
from tabletop.journal import secrecy
from tabletop.journal.commands import command
from tabletop.journal.prepared import Finish, Job, changed_since, prepared_command
from tabletop.journal.tx import Tx
from tabletop.rules import Refusal

IMPORTED = "Imported notes: "  # How such an entry's summary begins.
MOST_WARNINGS = 50


@command(Step.EDIT, allowed=Role.PLAYER)
def create(tx: Tx, /, title: str, text: str, picture: bytes | None = None, **details: Any) -> str:
    """`details` are the other fields of a `Draft`."""
    limits.require_room(tx.viewer, 1)
    page = Handout(author=None if tx.viewer.is_gm else tx.viewer.member)
    draft = Draft(title=title, text=text, **details)
    for column, value in _columns(Source(Directory(tx.viewer), page), draft).items():
        setattr(page, column, value)
    page.picture = _stored(tx, picture)
    tx.describe(f"Wrote the page {title}")
    return str(tx.create(page).pk)


@command(Step.EDIT, allowed=Role.PLAYER)
def edit(
    tx: Tx,
    /,
    handout_id: UUID,
    base: Draft | str,
    title: str,
    text: str,
    picture: bytes | None = None,
    *,
    choices: Mapping[str, str] | None = None,
    **details: Any,
) -> None:
    """`base` is what the writer began from. With only its revision, there is nothing to merge by.

    With no `picture` the present one stays; an empty one removes it.
    """
    page = access.editable(tx.viewer, handout_id)
    source = Source(Directory(tx.viewer), page)
    theirs = Draft.of(source)
    draft = theirs.model_copy(update={"title": title, "text": text, **details})
    if isinstance(base, Draft):
        draft = drafts.merged(base, draft, theirs, choices or {})
    elif theirs.revision not in (base, draft.revision):
        raise drafts.EditedMeanwhile(theirs, [])
    tx.update(page, **_columns(source, draft))
    if picture is not None:
        tx.update(page, picture=_stored(tx, picture))
    tx.describe(f"Edited the page {page.title}")


def _columns(source: Source, draft: Draft) -> dict[str, Any]:
    page, viewer = source.page, source.viewer
    limits.check_text(draft.text)
    text = page.text
    if draft.text != source.text:
        text = secrets.rewritten(page.text, viewer, source.stored(draft.text))
    return {
        "title": draft.title,
        "text": text,
        "folder": limits.folder(draft.folder),
        "tags": limits.tags(draft.tags),
        "aliases": limits.aliases(draft.aliases) if access.may_manage(viewer, page) else page.aliases,
    }


@command(Step.EDIT, allowed=Role.PLAYER)
def restore_version(tx: Tx, handout_id: UUID, seq: int) -> None:
    """What is secret from the writer stays as it is now."""
    page = access.editable(tx.viewer, handout_id)
    old = history.version(tx.viewer, page, seq)
    tx.update(page, title=old.title, text=secrets.rewritten(page.text, tx.viewer, old.text))
    tx.describe(f"Restored an earlier version of {page.title}")


@command(Step.EDIT, allowed=Role.PLAYER)
def add_picture(tx: Tx, file_name: str, encoded: bytes) -> str:
    """Returns the name by which its uploader can put it in a page."""
    name = f"{safe_name(PurePath(file_name).stem)[:60]}-{uuid4().hex[:4]}.webp"
    author = None if tx.viewer.is_gm else tx.viewer.member
    tx.create(Picture(name=name, picture=_stored(tx, encoded), author=author))
    tx.describe(f"Added the picture {name}")
    return name


@command(Step.EDIT, allowed=Role.GM)
def reveal(tx: Tx, handout_id: UUID, key: str, audience: str) -> None:
    page = tx.get(Handout, handout_id)
    tx.update(page, text=secrets.with_audience(page.text, access.secret(page, key), audience))
    tx.describe(f"{'Revealed' if audience else 'Hid'} a secret in {page.title}")


@command(Step.EDIT, allowed=Role.GM)
def move_folder(tx: Tx, old: str, new: str) -> str:
    """Returns its new path. Moving it onto another folder joins the two."""
    with tx.in_bulk():
        for page in tx.campaign.handouts.filter(folder__startswith=old):
            if f"{page.folder}/".startswith(f"{old}/"):
                tx.update(page, folder=limits.folder(new + page.folder[len(old) :]))
    tx.describe(f"Moved the folder {old} to {new or 'the top'}")
    return limits.folder(new)


@prepared_command(Step.EDIT, allowed=Role.GM)
def import_vault(
    viewer: Viewer, vault: Vault, folder: str = "", *, replace: bool = False
) -> Finish[list[str]]:
    """Returns the warnings."""
    plan = Plan(viewer, vault, folder=folder, replace=replace)
    if not (count := len(plan.new) + len(plan.replaced)):
        raise Refusal("There is no new page in it.")
    plan.store_pictures()

    def finish(tx: Tx) -> list[str]:
        if changed_since(tx, viewer.campaign.seq, Handout):
            raise Refusal("Someone changed the notes during the import, so nothing was imported. Try again.")
        plan.write(tx)
        tx.describe(f"{IMPORTED}{count:,} page{'s' * (count != 1)}")
        return plan.warnings[:MOST_WARNINGS]

    return Job(finish, unused=plan.discard_pictures)


@command(Step.EDIT, allowed=Role.PLAYER)
def share(
    tx: Tx, handout_id: UUID, audience: str, *, show_now: bool = False, shared: bool | None = None
) -> None:
    """`shared` lets its readers edit it."""
    handout = access.managed(tx.viewer, handout_id)
    tx.update(handout, audience=audience, shared=handout.shared if shared is None else shared)
    tx.describe(f"Changed who can read {handout.title}")
    if show_now:
        tx.viewer.require_gm()
        _show(tx, handout)


@command(Step.RECORD, allowed=Role.GM)
def show(tx: Tx, handout_id: UUID) -> None:
    """Open it on the screens of those who can already read it."""
    _show(tx, tx.get(Handout, handout_id))


@command(Step.EDIT, allowed=Role.PLAYER)
def set_archived(tx: Tx, handout_id: UUID, *, archived: bool) -> None:
    handout = access.managed(tx.viewer, handout_id)
    limits.require_room(tx.viewer, int(handout.archived and not archived))
    tx.update(handout, archived=archived)
    tx.describe(f"{'Archived' if archived else 'Restored'} the page {handout.title}")


@command(Step.EDIT, allowed=Role.PLAYER)
def set_portrait(tx: Tx, character_id: UUID, picture: bytes | None) -> None:
    character = characters.played(tx.viewer, character_id)
    tx.update(character, portrait=_stored(tx, picture), crop=[])
    tx.describe(f"{'Changed' if picture else 'Removed'} the portrait of {character.name}")


@command(Step.EDIT, allowed=Role.PLAYER)
def set_face(tx: Tx, character_id: UUID, changes: dict[str, object], picture: bytes | None = None) -> None:
    """Any of their emblem, colour and crop, and perhaps a new portrait."""
    character = characters.played(tx.viewer, character_id)
    if picture:
        changes = {"crop": [], **changes, "portrait": _stored(tx, picture)}
    elif not character.portrait:
        changes = changes | {"crop": []}
    tx.update(character, **changes)
    tx.describe(f"Changed the {'portrait' if character.portrait else 'emblem'} of {character.name}")


def _stored(tx: Tx, picture: bytes | None) -> str:
    return pictures.store(tx.campaign.pk, picture) if picture else ""


def _show(tx: Tx, handout: Handout) -> None:
    if handout.archived:
        raise Refusal("This page is archived. Restore it first.")
    if handout.audience == secrecy.GM:
        raise Refusal("No player can read this yet. Choose who to show it to.")
    tx.describe(f"Showed {handout.title}")
    tx.card("handout", {"id": str(handout.pk), "title": handout.title}, handout.audience)
