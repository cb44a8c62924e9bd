from typing import NamedTuple

from tabletop.campaigns.models import CampaignRow
from tabletop.characters.gear import item_model
from tabletop.characters.models import Character
from tabletop.characters.world_loader import stored
from tabletop.journal.tx import Tx
from tabletop.rules import Blueprint, Refusal, Ruleset

MOST_CHARACTERS = 5000
MOST_STACKS = 500  # Of items, for one holder.


def require_room(tx: Tx, count: int) -> None:
    if tx.campaign.characters.filter(archived=False).count() + count > MOST_CHARACTERS:
        raise Refusal(f"A campaign holds at most {MOST_CHARACTERS:,} characters. Delete some first.")


class Unsaved(NamedTuple):
    character: Character
    items: list[CampaignRow]

    def create(self, tx: Tx) -> Character:
        with tx.in_bulk():
            for row in (self.character, *self.items):
                tx.create(row)
        return self.character


def build(game: Ruleset, blueprint: Blueprint, *, hero: bool = False, **columns: object) -> Unsaved:
    """A character with their items. Heroes start with their numbers open to the table."""
    if len(blueprint.items) > MOST_STACKS:
        raise Refusal(f"{blueprint.name} can carry at most {MOST_STACKS} different items.")
    columns = {"name": blueprint.name, "notes": blueprint.notes, "hero": hero, "open": hero, **columns}
    character = Character(sheet=stored(blueprint.sheet), version=game.version, **columns)
    items: list[CampaignRow] = []
    for item in blueprint.items:
        carried = {"name": item.name, "quantity": item.quantity, "slot": item.slot}
        items.append(
            item_model()(character=character, data=stored(item.data), version=game.version, **carried)
        )
    return Unsaved(character, items)


def create_character(tx: Tx, blueprint: Blueprint, *, hero: bool = False, **columns: object) -> Character:
    return build(tx.campaign.ruleset, blueprint, hero=hero, **columns).create(tx)
