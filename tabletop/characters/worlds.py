"""Builds a frozen World from rows, and keeps the last one of each campaign in play.

A part is parsed again only if what it was parsed from differs, so the kept world cannot go stale. Whatever
rules have worked out about an unchanged world or character is still there for the next page or command.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from django.conf import settings

from tabletop import rules
from tabletop.campaigns import row_cache
from tabletop.campaigns.models import Campaign
from tabletop.campaigns.row_cache import Values
from tabletop.campaigns.written_rules import Books, books_of
from tabletop.characters.gear import catalogue_model
from tabletop.rules.caching import Same
from tabletop.rules.fight import Fight
from tabletop.rules.ruleset import Stored
from tabletop.rules.schema import copied
from tabletop.rules.world import Memo

Loaded = TypeVar("Loaded", bound=rules.Schema)

_ACTOR_COLUMNS = itemgetter("sheet", "version", "conditions", "memory", "hero", "owner_id", "tags")


class Worlds(NamedTuple):
    public: rules.World
    whole: rules.World  # With the secret rules.
    books: Books


class _Parsed(NamedTuple):
    actor: rules.Actor
    row: Values
    carried: list[Values]


class _Built(NamedTuple):
    worlds: Worlds
    actors: dict[UUID, _Parsed]
    variants: object  # As stored, like the next.
    fight_and_memory: object


@dataclass
class _Slot:
    last: _Built | None = None


@lru_cache(maxsize=settings.CACHED_CAMPAIGNS)
def _slot(campaign_id: UUID) -> _Slot:
    return _Slot()


def build(
    campaign: Campaign, characters: Iterable[Values], items: Iterable[Values], *, keep: bool = True
) -> Worlds:
    """`keep` is for the world of those present. One with others in it borrows from that, and is not kept."""
    slot, game = _slot(campaign.pk), campaign.ruleset
    last = slot.last if slot.last and slot.last.worlds.public.ruleset is game else None
    carried = defaultdict(list)
    for item in items:
        carried[item["character_id"]].append(item)
    earlier = last.actors if last else {}
    parsed = {row["id"]: _parse(game, row, carried[row["id"]], earlier.get(row["id"])) for row in characters}
    actors = {one.actor.ref: one.actor for one in parsed.values()}

    stored_variants, fight_and_memory = (
        (campaign.variants, campaign.version),
        (campaign.fight, campaign.memory),
    )
    variants = (
        last.worlds.public.variants if last and last.variants == stored_variants else campaign.load_variants()
    )
    books = books_of(campaign, variants)
    catalogue = row_cache.cached(campaign, catalogue_model(), _catalogue)(game)

    if (
        last
        and last.fight_and_memory == fight_and_memory
        and _has(last.worlds, variants, books, catalogue, actors)
    ):
        worlds = last.worlds
    else:
        fight = Fight.model_validate(campaign.fight) if campaign.fight else None
        memory = _load_each(Memo, campaign.memory)
        public = rules.World(game, variants, actors, fight, memory, catalogue, books.public)
        whole = public if books.whole is books.public else replace(public, effects=books.whole)
        worlds = Worlds(public, whole, books)
    if keep:
        slot.last = _Built(worlds, parsed, stored_variants, fight_and_memory)
    return worlds


def _has(
    worlds: Worlds, variants: object, books: Books, catalogue: object, actors: Mapping[str, object]
) -> bool:
    """Whether it is made of these very parts."""
    world = worlds.public
    had = [world.variants, *worlds.books, world.catalogue, *world.actors.values()]
    return list(map(id, had)) == list(map(id, [variants, *books, catalogue, *actors.values()]))


def _parse(game: rules.Ruleset, row: Values, carried: list[Values], old: _Parsed | None) -> _Parsed:
    if old and old.carried == carried and _ACTOR_COLUMNS(old.row) == _ACTOR_COLUMNS(row):
        return _Parsed(old.actor, row, carried)
    if old and (old.row["sheet"], old.row["version"]) == (row["sheet"], row["version"]):
        sheet = old.actor.sheet
    else:
        # A copy, since what rules work out is kept on the sheet. Its parts are still shared.
        sheet = _loaded(Same(game), "sheet", Same(row["sheet"]), row["version"]).model_copy()
    if old and old.row["conditions"] == row["conditions"]:
        conditions = old.actor.conditions
    else:
        conditions = _load_each(rules.Condition, row["conditions"])
    ref = str(row["id"])
    actor = rules.Actor(
        ref,
        sheet,
        _items(game, carried, old),
        conditions,
        _load_each(Memo, row["memory"]),
        hero=row["hero"],
        player=str(row["owner_id"] or (ref if row["hero"] else "")),
        tags=tuple(row["tags"]),
    )
    return _Parsed(actor, row, carried)


def _items(game: rules.Ruleset, carried: list[Values], old: _Parsed | None) -> tuple[rules.Item, ...]:
    if old and old.carried == carried:
        return old.actor.items
    had = (
        {row["id"]: (row, item) for row, item in zip(old.carried, old.actor.items, strict=True)}
        if old
        else {}
    )

    def load(row: Values) -> rules.Item:
        if row["id"] in had and had[row["id"]][0] == row:
            return had[row["id"]][1]
        data = _loaded(Same(game), "item", Same(row["data"]), row["version"])
        return rules.Item(row["name"], data, row["quantity"], row["slot"], str(row["id"]))

    return tuple(map(load, carried))


@lru_cache(maxsize=64)
def _loaded(game: Same[rules.Ruleset], what: Stored, data: Same[dict[str, Any]], version: int) -> Any:
    """The row cache interns its JSON, so sheets and items that are alike are parsed once."""
    return game.value.load(what, data.value, version)


def _catalogue(campaign: Campaign) -> Callable[[rules.Ruleset], Callable[[], tuple[rules.Item, ...]]]:
    """It is read when a rule first asks for it, which few do."""
    campaign_id = campaign.pk

    def entries(game: rules.Ruleset) -> tuple[rules.Item, ...]:
        shown = catalogue_model().objects.filter(campaign=campaign_id, archived=False, hidden=False)
        return tuple(entry.load(game) for entry in shown.order_by("name", "id"))

    return lru_cache(maxsize=1)(lambda game: cache(lambda: entries(game)))  # A game can be redesigned.


def _load_each(schema: type[Loaded], values: Mapping[str, Any]) -> dict[str, Loaded]:
    """Rules are handed the JSON inside these as it is, so it must not be what other campaigns hold."""
    return {key: schema.model_validate(copied(data)) for key, data in sorted(values.items())}
