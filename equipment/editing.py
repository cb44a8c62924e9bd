"""An item or a catalogue entry as one schema, so that its name and its game's fields share a form."""

from functools import cache
from typing import Any

from pydantic import Field, create_model

from equipment.models import CatalogueEntry, Item
from tabletop.characters.models import NAME_LENGTH
from tabletop.forms import Applied, Edit, LiveForm
from tabletop.journal.tx import Tx
from tabletop.rules import Ruleset, Schema
from tabletop.ui import addresses

MOST_IN_A_STACK = 999_999


@cache
def _schema(item_schema: type[Schema], *, counted: bool, hideable: bool) -> type[Schema]:
    columns: dict[str, Any] = {"name": (str, Field(title="Name", min_length=1, max_length=NAME_LENGTH))}
    if counted:
        columns["quantity"] = (int, Field(1, title="Quantity", ge=0, le=MOST_IN_A_STACK))
    if hideable:
        columns["hidden"] = (bool, Field(False, title="Hidden from players"))
    columns["data"] = (item_schema, Field(json_schema_extra={"inline": True}))
    return create_model("Thing", __base__=Schema, **columns)


def _document(game: Ruleset, thing: Item | CatalogueEntry, data: Schema, *, is_gm: bool) -> Schema:
    carried = isinstance(thing, Item) and thing.character_id is not None
    schema = _schema(game.item_schema, counted=isinstance(thing, Item), hideable=is_gm and not carried)
    columns = {name: getattr(thing, name) for name in schema.model_fields}
    return schema(**columns | {"data": data})


def form_for(
    game: Ruleset,
    thing: Item | CatalogueEntry,
    data: Schema,
    *,
    editable: bool,
    is_gm: bool,
    variants: Schema,
) -> LiveForm:
    route = "equipment:item" if isinstance(thing, Item) else "equipment:entry"
    document = _document(game, thing, data, is_gm=is_gm)
    url = addresses.url(route, thing.campaign_id, thing.pk)
    return LiveForm(type(document), document, url=url, editable=editable, variants=variants)


def save_edit(tx: Tx, thing: Item | CatalogueEntry, edit: Edit) -> Applied:
    game = tx.campaign.ruleset
    document = _document(game, thing, thing.load(game).data, is_gm=tx.viewer.is_gm)
    applied = edit.apply(type(document), document)
    if applied.summary:
        tx.describe(f"{thing.name} › {applied.summary}")
        tx.update(thing, **applied.data, version=game.version)
    return applied
