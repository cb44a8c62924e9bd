"""Fetches a loader's rows. Sheets and gear are the bulk of them, and an attack reads only a few."""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any, cast
from uuid import UUID

from django.db.models import Case, Q, QuerySet, When

from tabletop import rules
from tabletop.characters.models import Character
from tabletop.db import prepared

if TYPE_CHECKING:
    from equipment.models import Item

FEW = 3


def item_model() -> type["Item"]:
    # Equipment sits above this app, so its rows are reached through the relation.
    return cast(type["Item"], Character._meta.get_field("items").related_model)


def if_few(refs: Collection[str]) -> list[UUID]:
    """Their ids, or none if it is better to fetch everything."""
    try:
        return list(map(UUID, refs)) if len(refs) <= FEW else []
    except ValueError:  # The caller will find that there is nobody of that id.
        return []


def present(campaign_id: UUID, mainly: list[UUID]) -> list[Character]:
    """The heroes and everyone in the fight or on the map. If any are named, only they have their sheets."""
    if not mainly:
        return _with_sheets(campaign_id)
    rows = _with_some_sheets(campaign_id, mainly)
    for row in rows:
        if (sheet := vars(row).pop("wanted_sheet")) is not None:
            row.sheet = sheet
    return rows


def _here(campaign_id: UUID) -> QuerySet[Character]:
    here = Q(archived=False) & (Q(hero=True) | Q(on_map=True)) | Q(in_fight=True)
    return Character.objects.filter(here, campaign=campaign_id)


_with_sheets = prepared.select(_here)


@prepared.select
def _with_some_sheets(campaign_id: UUID, ids: list[UUID]) -> QuerySet[Character]:
    return _here(campaign_id).defer("sheet").annotate(wanted_sheet=Case(When(id__in=ids, then="sheet")))


@prepared.select
def _sheets(character_ids: list[UUID]) -> "QuerySet[Character, tuple[UUID, Any, int]]":
    return Character.objects.filter(id__in=character_ids).values_list("id", "sheet", "version")


def load_sheet(game: rules.Ruleset, characters: Mapping[str, Character], ref: str) -> Any:
    """The first sheet that is missed brings all the rest."""
    row = characters[ref]
    if "sheet" not in vars(row):
        missing = {other.id: other for other in characters.values() if "sheet" not in vars(other)}
        for character_id, sheet, version in _sheets(list(missing)):
            missing[character_id].sheet, missing[character_id].version = sheet, version
    return game.load("sheet", row.sheet, row.version)


@prepared.select
def _carried(character_ids: list[UUID]) -> QuerySet["Item"]:
    return item_model().objects.filter(character__in=character_ids, archived=False).order_by("created", "id")


class Gear:
    """The characters' item rows. Apart from the loader, so that its world does not refer back to it."""

    def __init__(self, characters: Mapping[str, Character], mainly: list[UUID]) -> None:
        self._characters, self._mainly = characters, set(map(str, mainly))
        self._asked = _carried.soon(mainly)
        self._rows: dict[str, dict[str, Item]] = {}

    def rows(self, ref: str) -> dict[str, "Item"]:
        if ref not in self._rows:
            if ref in self._mainly:
                wanted, found = self._characters.keys() & self._mainly, self._asked()
            else:
                wanted = self._characters.keys() - self._mainly
                found = _carried([self._characters[holder].id for holder in wanted])
            self._rows |= {holder: {} for holder in wanted}
            for item in found:
                if (holder := str(item.character_id)) in wanted:
                    item.character = self._characters[holder]
                    self._rows[holder][str(item.id)] = item
        return self._rows[ref]

    def load(self, game: rules.Ruleset, ref: str) -> tuple[rules.Item, ...]:
        return tuple(item.load(game) for item in self.rows(ref).values())
