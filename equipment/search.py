from collections.abc import Iterator

from django.utils.http import urlencode

from equipment.models import CatalogueEntry
from tabletop.campaigns import row_cache
from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Campaign
from tabletop.search.kinds import Kind, Opens, Thing
from tabletop.ui.addresses import url

_CATALOGUE = "catalogue"


def _items(viewer: Viewer) -> Iterator[Thing]:
    campaign = viewer.campaign
    items = campaign.items.select_related("character").defer("data", "character__sheet", "character__memory")
    for item in items.order_by("created", "id"):
        holder = item.character
        gone = item.archived or bool(holder and holder.archived)
        where, place = (holder.name, str(holder.pk)) if holder else ("Stash", "")
        yield Thing(str(item.pk), item.name, item.read_by, where, place=place, deleted=gone)
    yield from catalogued(campaign)


def catalogued(campaign: Campaign) -> tuple[Thing, ...]:
    return row_cache.cached(campaign, CatalogueEntry, _catalogue)


def _catalogue(campaign: Campaign) -> tuple[Thing, ...]:
    """Hundreds of rows that seldom change, and every note with a link asks for them."""
    return tuple(
        Thing(str(row.pk), row.name, row.read_by, "Catalogue", place=_CATALOGUE, deleted=row.archived)
        for row in campaign.catalogue.defer("data").order_by("created", "id")
    )


def _address(viewer: Viewer, thing: Thing) -> tuple[str, Opens]:
    campaign_id = viewer.campaign.pk
    if thing.place == _CATALOGUE:
        return f"{url('equipment:catalogue', campaign_id)}?{urlencode({'q': thing.name})}", "panel"
    if thing.place:
        return url("characters:sheet", campaign_id, thing.place), "panel"
    return url("equipment:stash", campaign_id), "panel"


ITEMS = Kind(
    "item", "Items", "backpack", _address, _items, models=("equipment.item", "equipment.catalogueentry")
)
