"""Each campaign's own catalogue, which starts as a copy of its game's."""

from uuid import UUID

from equipment import access, editing
from equipment.models import CatalogueEntry
from tabletop import rules
from tabletop.campaigns.models import Campaign, Member, Role, Step
from tabletop.campaigns.row_cache import cached
from tabletop.characters.models import NAME_LENGTH, Character
from tabletop.characters.world_loader import stored
from tabletop.forms import Applied, Edit
from tabletop.journal.commands import command, field_command
from tabletop.journal.tx import Tx


def create_entry(tx: Tx, item: rules.Item, *, hidden: bool = False) -> CatalogueEntry:
    version = tx.campaign.ruleset.version
    return tx.create(CatalogueEntry(name=item.name, data=stored(item.data), version=version, hidden=hidden))


def stock(tx: Tx) -> None:
    """The first person or character to arrive brings the game's gear. Entries are never deleted after."""
    arrived = any("campaign_id" in tx.touched[row] for row in (*tx.changed(Member), *tx.changed(Character)))
    if arrived and tx.entry.reverses is None and not cached(tx.campaign, CatalogueEntry, _is_stocked):
        with tx.in_bulk():
            for item in tx.campaign.ruleset.catalogue:
                create_entry(tx, item)


def _is_stocked(campaign: Campaign) -> bool:
    return campaign.catalogue.exists()


def missing(campaign: Campaign) -> list[rules.Item]:
    """The game's items that no entry is named for, as after an upgrade. A deleted entry still counts."""
    names = {name.casefold() for name in campaign.catalogue.values_list("name", flat=True)}
    return [item for item in campaign.ruleset.catalogue if item.name.casefold() not in names]


@command(Step.EDIT, allowed=Role.GM)
def add_missing(tx: Tx) -> None:
    if not (items := missing(tx.campaign)):
        raise rules.Refusal("The catalogue already has all of this game's items.")
    with tx.in_bulk():
        for item in items:
            create_entry(tx, item)
    tx.describe(f"Added {len(items)} of the game's items to the catalogue")


@command(Step.EDIT, allowed=Role.GM)
def add_entry(tx: Tx, name: str) -> str:
    tx.describe(f"Added {name} to the catalogue")
    return str(create_entry(tx, rules.Item(name, tx.campaign.ruleset.item_schema())).pk)


@command(Step.EDIT, allowed=Role.GM)
def copy_entry(tx: Tx, entry_id: UUID) -> None:
    entry = access.visible_entry(tx.viewer, entry_id)
    name = f"{entry.name[: NAME_LENGTH - 7]} (copy)"
    create_entry(tx, rules.Item(name, entry.load(tx.campaign.ruleset).data), hidden=entry.hidden)
    tx.describe(f"Added {name} to the catalogue")


@field_command(allowed=Role.GM)
def edit_entry(tx: Tx, edit: Edit, entry_id: UUID) -> Applied:
    return editing.save_edit(tx, access.visible_entry(tx.viewer, entry_id), edit)


@command(Step.EDIT, allowed=Role.GM)
def archive_entry(tx: Tx, entry_id: UUID, archived: bool) -> None:
    entry = tx.update(access.visible_entry(tx.viewer, entry_id), archived=archived)
    tx.describe(f"{'Deleted' if archived else 'Restored'} the catalogue's {entry.name}")
