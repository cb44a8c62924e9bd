"""The item rows of a world's characters. `equipment` is a higher app, so they come through the relation."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, cast

from django.utils.functional import cached_property

from tabletop import rules
from tabletop.campaigns import row_cache
from tabletop.campaigns.models import Campaign, topic_of
from tabletop.characters.models import Character

if TYPE_CHECKING:
    from equipment.models import Item


def item_model() -> type["Item"]:
    return cast(type["Item"], Character._meta.get_field("items").related_model)


class Gear:
    """What these characters carry, fetched in one query when it is first read.

    It is apart from `WorldLoader` so that a world does not refer back to its loader, and is freed at once.
    """

    def __init__(self, campaign: Campaign, characters: Mapping[str, Character]) -> None:
        self._campaign = campaign
        self._characters = characters

    def rows(self, ref: str) -> dict[str, "Item"]:
        return self._rows[ref]

    def load(self, game: rules.Ruleset, ref: str) -> tuple[rules.Item, ...]:
        return tuple(item.load(game) for item in self.rows(ref).values())

    @cached_property
    def _rows(self) -> dict[str, dict[str, "Item"]]:
        rows: dict[str, dict[str, Item]] = {ref: {} for ref in self._characters}
        holders = topic_of(" ".join(self._characters))
        for item in row_cache.cached(self._campaign, item_model(), self._carried, holders):
            item.character = self._characters[holder := str(item.character_id)]
            rows[holder][str(item.id)] = item
        return rows

    def _carried(self) -> list["Item"]:
        carried = item_model().objects.filter(character__in=list(self._characters), archived=False)
        return list(carried.order_by("created", "id"))
