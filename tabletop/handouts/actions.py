from uuid import UUID

from tabletop.campaigns.models import Step
from tabletop.characters import access as characters
from tabletop.handouts import pictures
from tabletop.handouts.models import Handout
from tabletop.journal import commands, secrecy
from tabletop.journal.commands import Tx
from tabletop.rules import Refusal


class EditedMeanwhile(Refusal):
    def __init__(self, handout: Handout) -> None:
        super().__init__(
            "Someone changed this handout while you were writing. Their version is below; "
            "save again to replace it with yours."
        )
        self.handout = handout


@commands.command(Step.EDIT)
def create(tx: Tx, title: str, text: str, picture: bytes | None = None) -> str:
    tx.viewer.require_gm()
    tx.describe(f"Wrote the handout {title}")
    return str(tx.create(Handout(title=title, text=text, picture=_stored(tx, picture))).pk)


@commands.command(Step.EDIT)
def edit(
    tx: Tx, handout_id: UUID, revision: str, title: str, text: str, picture: bytes | None = None
) -> None:
    """With no `picture` the present one stays; an empty one removes it."""
    handout = _for_gm(tx, handout_id)
    if handout.revision != revision and (title, text) != (handout.title, handout.text):
        raise EditedMeanwhile(handout)
    tx.update(handout, title=title, text=text)
    if picture is not None:
        tx.update(handout, picture=_stored(tx, picture))
    tx.describe(f"Edited the handout {title}")


@commands.command(Step.EDIT)
def share(tx: Tx, handout_id: UUID, audience: str, *, show_now: bool = False) -> None:
    handout = _for_gm(tx, handout_id)
    tx.update(handout, audience=audience)
    tx.describe(f"Changed who can read {handout.title}")
    if show_now:
        _show(tx, handout)


@commands.command(Step.RECORD)
def show(tx: Tx, handout_id: UUID) -> None:
    """Open it on the screens of those who can already read it."""
    _show(tx, _for_gm(tx, handout_id))


@commands.command(Step.EDIT)
def set_archived(tx: Tx, handout_id: UUID, *, archived: bool) -> None:
    handout = tx.update(_for_gm(tx, handout_id), archived=archived)
    tx.describe(f"{'Archived' if archived else 'Restored'} the handout {handout.title}")


@commands.command(Step.EDIT)
def set_portrait(tx: Tx, character_id: UUID, picture: bytes | None) -> None:
    character = characters.played(tx.viewer, character_id)
    tx.update(character, portrait=_stored(tx, picture))
    tx.describe(f"{'Changed' if picture else 'Removed'} the portrait of {character.name}")


def _for_gm(tx: Tx, handout_id: UUID) -> Handout:
    tx.viewer.require_gm()
    return tx.get(Handout, handout_id)


def _stored(tx: Tx, picture: bytes | None) -> str:
    return pictures.store(tx.campaign.pk, picture) if picture else ""


def _show(tx: Tx, handout: Handout) -> None:
    if handout.archived:
        raise Refusal("This handout is archived. Restore it first.")
    if handout.audience == secrecy.GM:
        raise Refusal("No player can read this yet. Choose who to show it to.")
    tx.describe(f"Showed {handout.title}")
    tx.card("handout", {"id": str(handout.pk), "title": handout.title}, handout.audience)
