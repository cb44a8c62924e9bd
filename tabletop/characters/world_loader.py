"""Turns rows into the World that rules read, and a changed World back into rows."""

from collections.abc import Iterable, Mapping
from functools import cache
from operator import itemgetter
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.utils.functional import cached_property
from pydantic import ValidationError

from tabletop import rules
from tabletop.campaigns.models import Campaign, WrittenRule
from tabletop.campaigns.row_cache import CachedQuery, Values
from tabletop.campaigns.written_rules import Books
from tabletop.characters import worlds
from tabletop.characters.gear import item_model
from tabletop.characters.models import Character
from tabletop.journal import secrecy
from tabletop.journal.live import Update
from tabletop.journal.secrecy import Reader
from tabletop.journal.tx import Tx
from tabletop.rules.complaints import explain

if TYPE_CHECKING:
    from equipment.models import Item

_AGE = ("created", "id")
PRESENT = CachedQuery(
    Character,
    *({flag: True, "archived": False} for flag in ("hero", "on_map", "summoned")),
    {"in_fight": True},
    order_by=_AGE,
)
# For the few who are not present but are being worked on, such as an NPC whose sheet is open.
NAMED = CachedQuery(Character, per="id")
MOST_OTHERS_KEPT = 20


@cache
def _gear() -> CachedQuery["Item"]:
    return CachedQuery(item_model(), {"archived": False}, per="character_id", order_by=_AGE)


class WorldLoader:
    """Loads the heroes, everyone in the fight or on the party's map, and anyone else named in `also`."""

    def __init__(self, campaign: Campaign, also: Iterable[UUID | str] = ()) -> None:
        self.campaign = campaign
        self._read(also)

    def _read(self, also: Iterable[UUID | str]) -> None:
        campaign, present = self.campaign, PRESENT.values(self.campaign)
        self._values = {str(key): values for key, values in present.items()}
        # The fight as `campaign` has it, which may have ended since.
        fighting = [combatant["ref"] for combatant in campaign.fight["combatants"]] if campaign.fight else []
        self._others: list[UUID] = []
        if named := {*map(str, also), *fighting} - self._values.keys():
            ids = set(map(Character._meta.pk.to_python, named)) - present.keys()
            rows = NAMED.values_in(campaign, ids, keep=len(ids) <= MOST_OTHERS_KEPT).values()
            self._others = [row["id"] for row in rows]
            everyone = sorted([*present.values(), *rows], key=itemgetter(*_AGE))
            self._values = {str(row["id"]): row for row in everyone}

    @cached_property
    def characters(self) -> dict[str, Character]:
        return {ref: PRESENT.instance(self.campaign, values) for ref, values in self._values.items()}

    @cached_property
    def _items(self) -> Mapping[UUID, Values]:
        holders = [row["id"] for row in self._values.values()]
        return _gear().values_in(self.campaign, holders, keep=len(self._others) <= MOST_OTHERS_KEPT)

    @cached_property
    def _worlds(self) -> worlds.Worlds:
        return worlds.build(self.campaign, self._values.values(), self._items.values(), keep=not self._others)

    @property
    def books(self) -> Books:
        return self._worlds.books

    @property
    def world(self) -> rules.World:
        """Without the secret rules, so that whatever is worked out from it can be shown to a player."""
        return self._worlds.public

    @property
    def world_with_secrets(self) -> rules.World:
        """The world that actions are played in."""
        return self._worlds.whole

    def world_with(self, rows: Iterable[Character]) -> rules.World:
        """`world`, with these copies of its characters in their place."""
        values = self._values | {
            str(row.pk): {name: getattr(row, name) for name in self._values[str(row.pk)]} for row in rows
        }
        return worlds.build(self.campaign, values.values(), self._items.values(), keep=False).public

    def world_for(self, reader: Reader) -> rules.World:
        return self.world_with_secrets if reader.is_gm else self.world

    def save(self, tx: Tx, world: rules.World) -> None:
        """Journal whatever a run changed. The loader must have been made inside `tx`."""
        before = self.world
        fighting = set(world.fight.order) if world.fight else set()
        for ref, actor in world.actors.items():
            row = self.characters[ref]
            if actor is not before.actors[ref]:
                self._save_actor(tx, row, before.actors[ref], actor)
            if row.in_fight != (ref in fighting):
                tx.update(row, in_fight=ref in fighting)
        if world.fight is not before.fight:
            tx.update(self.campaign, fight=world.fight.model_dump(mode="json") if world.fight else None)
        tx.update(self.campaign, memory=_dump_each(world.memory))
        if world.variants is not before.variants:
            variants = stored(world.variants, exclude_defaults=True)
            tx.update(self.campaign, variants=variants, version=self.campaign.ruleset.version)
        # From here on, the world is as the next page will load it.
        held = self.characters
        self._read(held)
        del self._items, self._worlds
        self.characters = {
            ref: held.get(ref) or PRESENT.instance(self.campaign, row) for ref, row in self._values.items()
        }

    def _save_actor(self, tx: Tx, row: Character, before: rules.Actor, actor: rules.Actor) -> None:
        version = self.campaign.ruleset.version
        values: dict[str, Any] = {
            "conditions": _dump_each(actor.conditions),
            "memory": _dump_each(actor.memory),
        }
        if actor.sheet is not before.sheet:
            values |= {
                "sheet": stored(actor.sheet, whose=secrecy.reveal(tx.viewer, row.mention)),
                "version": version,
            }
        tx.update(row, **values)

        had = {item.ref: item for item in before.items}
        for item in actor.items:
            if (old := had.pop(item.ref, None)) is item:
                continue
            values = {"name": item.name, "quantity": item.quantity, "slot": item.slot}
            values |= {"data": stored(item.data), "version": version}
            if old:
                tx.update(self._item_row(row, item.ref), **values)
            else:
                tx.create(item_model()(id=UUID(item.ref), character=row, **values))
        for ref in had:
            tx.update(self._item_row(row, ref), **item_model().taken_back)

    def _item_row(self, holder: Character, ref: str) -> "Item":
        item = _gear().instance(self.campaign, self._items[UUID(ref)])
        item.character = holder
        return item


def loader_for(update: Update) -> WorldLoader:
    """One loader for all the panels of a frame."""
    return update.shared(WorldLoader)


def rules_changed(update: Update) -> bool:
    """Whether what the table is shown of everyone may differ. A secret rule never changes that."""
    return update.changed(Campaign, "variants", "definition", "condition_art") or any(
        isinstance(row, WrittenRule) and row.noticed_by(columns) == secrecy.TABLE
        for row, columns in (update.touched or {}).items()
    )


def stored(data: rules.Schema, *, exclude_defaults: bool = False, whose: str = "") -> dict[str, Any]:
    """A sheet, item or variants as JSON, checked so that nothing is saved that would not open again."""
    try:
        checked = type(data).model_validate(data.model_dump(mode="json"))
    except ValidationError as error:
        about = f" to {whose}" if whose else ""
        raise rules.Refusal(f"That cannot be done{about}: {explain(error, type(data))}") from None
    return checked.model_dump(mode="json", exclude_defaults=exclude_defaults)


def _dump_each(values: Mapping[str, rules.Schema]) -> dict[str, Any]:
    return {key: value.model_dump(mode="json") for key, value in values.items()}
