"""The item rows of a world's characters. `equipment` is a higher app, so they come through the relation."""

from typing import TYPE_CHECKING, cast

from tabletop.campaigns.models import Campaign
from tabletop.characters.models import Character

if TYPE_CHECKING:
    from equipment.models import CatalogueEntry, Item


def item_model() -> type["Item"]:
    return cast(type["Item"], Character._meta.get_field("items").related_model)


def catalogue_model() -> type["CatalogueEntry"]:
    return cast(type["CatalogueEntry"], Campaign._meta.get_field("catalogue").related_model)
