"""Items and catalogue entries as rows of a page."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from django.utils.safestring import SafeString

from equipment import access, editing, loadout
from equipment.models import CatalogueEntry, Item
from tabletop import rules
from tabletop.campaigns.access import Viewer
from tabletop.campaigns.row_cache import CachedQuery
from tabletop.characters.models import Character
from tabletop.forms import LiveForm
from tabletop.forms.nodes import checksum
from tabletop.journal import secrecy
from tabletop.rules import Schema, World
from tabletop.rules.schema import cache_on
from tabletop.ui.tags import draw

_DELETED = CachedQuery(
    Item,
    {"archived": True, "spent": False},
    per="character_id",
    order_by=("created", "id"),
    only=("name", "quantity"),
)


def rows(
    viewer: Viewer, things: Iterable[Item | CatalogueEntry], world: World | None = None
) -> list[dict[str, Any]]:
    """Those that this viewer may read, each with a fold that opens its fields.

    Given the `world` of the character who carries them, each is described as it is in their hands.
    """
    variants = world.variants if world else viewer.campaign.load_variants()
    game, things = viewer.campaign.ruleset, list(things)
    holders = {str(thing.character_id) for thing in things if isinstance(thing, Item)}
    parsed = {item.ref: item for ref in holders for item in world.items(ref)} if world else {}
    labelled = [
        secrecy.label(
            _row(viewer, thing, parsed.get(str(thing.pk)) or thing.load(game), variants, world), thing.read_by
        )
        for thing in things
    ]
    revealed: list[dict[str, Any]] = secrecy.reveal(viewer, secrecy.label(labelled, secrecy.TABLE))
    return revealed


def carried(holder: Character, world: World) -> secrecy.Labelled:
    """A sheet's inventory, equipped items first. It has no forms: a row fetches its own when it is opened."""
    game, ref = holder.campaign.ruleset, str(holder.pk)
    listed = [
        {
            "id": item.ref,
            "name": item.name,
            "description": game.describe_carried(world, ref, item),
            "quantity": item.quantity,
            "slot": item.slot and loadout.slot_label(game, item.slot),
            "hidden": False,
            "archived": False,
            "move": _move(item.slot, game.slots_for(world, ref, item)),
            "stamp": checksum(f"{item.name} {item.quantity} {_digest(item.data)}"),
        }
        for item in sorted(world.items(ref), key=lambda item: not item.slot)
    ]
    return secrecy.label(with_joins(listed), holder.read_by)


def _digest(data: Schema) -> str:
    known = cache_on(data)
    digest: str = known.get("digest") or known.keep("digest", checksum(data.model_dump_json()))
    return digest


def deleted(holder: Character) -> secrecy.Labelled:
    """The items that can be restored to them."""
    rows = _DELETED.values(holder.campaign, holder.pk).values()
    listed = [{name: row[name] for name in ("id", "name", "quantity")} for row in rows]
    return secrecy.label(listed, holder.played_by)


def _move(slot: str, slots: Sequence[str]) -> str:
    """The word on the button that opens an item's moves, if it has any."""
    if any(other != slot for other in slots):
        return "Swap" if slot else "Equip"
    return "Stow" if slot else ""


def fold(row: dict[str, Any]) -> SafeString:
    """An item's name and description, which open its fields."""
    return LiveForm.more(row["form"], "", heading=draw("equipment/heading.html", {"item": row}))


def with_joins(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """One holder's rows, each saying whether it has a stowed double to be stacked with."""
    looks = [(row["name"], row["description"], row["hidden"], row["slot"], row["archived"]) for row in rows]
    seen = Counter(looks)
    return [
        row | {"joins": seen[look] > 1 and not row["slot"]} for row, look in zip(rows, looks, strict=True)
    ]


def requests(viewer: Viewer) -> list[dict[str, Any]]:
    """The changes of gear that wait for the GM, as far as this viewer may read them."""
    return [
        {"id": each.pk, "by": each.member.name, "summary": each.summary, "reasons": each.reasons}
        for each in access.visible_requests(viewer)
    ]


def describer(viewer: Viewer) -> Callable[[CatalogueEntry], str]:
    game, variants = viewer.campaign.ruleset, viewer.campaign.load_variants()
    return lambda entry: game.describe_item(entry.load(game), variants)


def form(viewer: Viewer, thing: Item | CatalogueEntry) -> LiveForm:
    return _form(viewer, thing, thing.load(viewer.campaign.ruleset).data, viewer.campaign.load_variants())


def _form(viewer: Viewer, thing: Item | CatalogueEntry, data: Schema, variants: Schema) -> LiveForm:
    editable = access.may_edit(viewer, thing) if isinstance(thing, Item) else viewer.is_gm
    return editing.form_for(
        viewer.campaign.ruleset, thing, data, editable=editable, is_gm=viewer.is_gm, variants=variants
    )


def _row(
    viewer: Viewer, thing: Item | CatalogueEntry, item: rules.Item, variants: Schema, world: World | None
) -> dict[str, Any]:
    game = viewer.campaign.ruleset
    if world and isinstance(thing, Item):
        description = game.describe_carried(world, str(thing.character_id), item)
    else:
        description = game.describe_item(item, variants)
    return {
        "id": thing.pk,
        "name": item.name,
        "description": description,
        "quantity": item.quantity,
        "slot": item.slot and loadout.slot_label(game, item.slot),
        "hidden": thing.hidden,
        "archived": thing.archived,
        "form": _form(viewer, thing, item.data, variants),
    }
