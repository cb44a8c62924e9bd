"""Turns rows into the World that rules read, and a changed World back into rows."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Q
from django.utils.functional import cached_property
from pydantic import ValidationError

from tabletop import rules
from tabletop.campaigns import row_cache
from tabletop.campaigns.models import Campaign, WrittenRule
from tabletop.campaigns.written_rules import Books, books_of
from tabletop.characters.gear import Gear, item_model
from tabletop.characters.lazy import LazyActor
from tabletop.characters.models import Character
from tabletop.journal import secrecy
from tabletop.journal.live import Update
from tabletop.journal.secrecy import Reader
from tabletop.journal.tx import Tx
from tabletop.rules.complaints import explain
from tabletop.rules.fight import Fight
from tabletop.rules.world import Memo

Loaded = TypeVar("Loaded", bound=rules.Schema)


class WorldLoader:
    """Loads the heroes, everyone in the fight or on the party's map, and anyone else named in `also`."""

    def __init__(self, campaign: Campaign, also: Iterable[UUID | str] = ()) -> None:
        self.campaign = campaign
        rows = row_cache.cached(campaign, Character, partial(_present, campaign.pk))
        # The fight as `campaign` has it, which may have ended since.
        fighting = [combatant["ref"] for combatant in campaign.fight["combatants"]] if campaign.fight else []
        if others := {*map(str, also), *fighting} - {str(row.id) for row in rows}:
            rows = list({*rows, *campaign.characters.filter(id__in=others)})
        self.characters: dict[str, Character] = {}
        for row in sorted(rows, key=lambda row: (row.created, row.id)):
            row.campaign = campaign
            self.characters[str(row.id)] = row
        self._gear = Gear(campaign, self.characters)

    @cached_property
    def _variants(self) -> Any:
        return self.campaign.load_variants()

    @cached_property
    def books(self) -> Books:
        return books_of(self.campaign, self._variants)

    @cached_property
    def world(self) -> rules.World:
        """Without the secret rules, so that whatever is worked out from it can be shown to a player."""
        campaign, game = self.campaign, self.campaign.ruleset

        @cache
        def catalogue() -> tuple[rules.Item, ...]:
            entries = campaign.catalogue.filter(archived=False, hidden=False).order_by("name", "id")
            return tuple(entry.load(game) for entry in entries)

        return rules.World(
            game,
            self._variants,
            {ref: self._actor(ref) for ref in self.characters},
            Fight.model_validate(campaign.fight) if campaign.fight else None,
            _load_each(Memo, campaign.memory),
            catalogue,
            self.books.public,
        )

    @property
    def world_with_secrets(self) -> rules.World:
        """The world that actions are played in."""
        whole = self.books.whole
        return self.world if whole is self.world.effects else replace(self.world, effects=whole)

    def world_for(self, reader: Reader) -> rules.World:
        return self.world_with_secrets if reader.is_gm else self.world

    def save(self, tx: Tx, world: rules.World) -> None:
        """Journal whatever a run changed. The loader must have been made inside `tx`."""
        before = self.world
        fighting = set(world.fight.order) if world.fight else set()
        actors = dict(world.actors)
        for ref, actor in world.actors.items():
            row = self.characters[ref]
            if actor is not before.actors[ref]:
                self._save_actor(tx, row, before.actors[ref], actor)
                actors[ref] = self._saved_actor(before.actors[ref], actor)
            if row.in_fight != (ref in fighting):
                tx.update(row, in_fight=ref in fighting)
        if world.fight is not before.fight:
            tx.update(self.campaign, fight=world.fight.model_dump(mode="json") if world.fight else None)
        tx.update(self.campaign, memory=_dump_each(world.memory))
        if world.variants is not before.variants:
            variants = stored(world.variants, exclude_defaults=True)
            tx.update(self.campaign, variants=variants, version=self.campaign.ruleset.version)
            world = replace(world, variants=self.campaign.load_variants())
        self.world = replace(world, actors=actors, effects=before.effects)

    def _actor(self, ref: str) -> rules.Actor:
        row, game = self.characters[ref], self.campaign.ruleset
        return LazyActor.of(
            ref,
            hero=row.hero,
            player=str(row.owner_id or (ref if row.hero else "")),
            tags=tuple(row.tags),
            sheet=partial(game.load, "sheet", row.sheet, row.version),
            items=partial(self._gear.load, game, ref),
            conditions=partial(_load_each, rules.Condition, row.conditions),
            memory=partial(_load_each, Memo, row.memory),
        )

    def _saved_actor(self, before: rules.Actor, actor: rules.Actor) -> rules.Actor:
        """As the next page will load it."""
        loaded = self._actor(actor.ref)
        sheet = actor.sheet if actor.sheet is before.sheet else loaded.sheet
        items = actor.items if actor.items is before.items else loaded.items
        return replace(actor, sheet=sheet, items=items, conditions=loaded.conditions, memory=loaded.memory)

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

        rows = self._gear.rows(actor.ref)
        had = {item.ref: item for item in before.items}
        for item in actor.items:
            if had.pop(item.ref, None) is item:
                continue
            values = {"name": item.name, "quantity": item.quantity, "slot": item.slot}
            values |= {"data": stored(item.data), "version": version}
            if item.ref in rows:
                tx.update(rows[item.ref], **values)
            else:
                rows[item.ref] = tx.create(item_model()(id=UUID(item.ref), character=row, **values))
        for ref in had:
            tx.update(rows.pop(ref), **item_model().taken_back)


def _present(campaign_id: UUID) -> list[Character]:
    here = Q(archived=False) & (Q(hero=True) | Q(on_map=True) | Q(summoned=True)) | Q(in_fight=True)
    return list(Character.objects.filter(here, campaign=campaign_id))


def loader_for(update: Update) -> WorldLoader:
    """One loader for all the panels of a frame."""
    return update.shared(WorldLoader)


def rules_changed(update: Update) -> bool:
    """Whether what the table is shown of everyone may differ. A secret rule never changes that."""
    return update.changed(Campaign, "variants") or any(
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


def _load_each(schema: type[Loaded], values: Mapping[str, Any]) -> dict[str, Loaded]:
    return {key: schema.model_validate(data) for key, data in sorted(values.items())}


def _dump_each(values: Mapping[str, rules.Schema]) -> dict[str, Any]:
    return {key: value.model_dump(mode="json") for key, value in values.items()}
