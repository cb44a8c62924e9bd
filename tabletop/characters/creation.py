from tabletop.characters.gear import item_model
from tabletop.characters.models import Character
from tabletop.characters.world_loader import stored
from tabletop.journal.tx import Tx
from tabletop.rules import Blueprint, Refusal

MOST_CHARACTERS = 5000
MOST_STACKS = 500  # Of items, for one holder.


def require_room(tx: Tx, count: int) -> None:
    if tx.campaign.characters.filter(archived=False).count() + count > MOST_CHARACTERS:
        raise Refusal(f"A campaign holds at most {MOST_CHARACTERS:,} characters. Delete some first.")


def create_character(tx: Tx, blueprint: Blueprint, *, hero: bool = False, **columns: object) -> Character:
    """A character with their items. Heroes start with their numbers open to the table."""
    if len(blueprint.items) > MOST_STACKS:
        raise Refusal(f"{blueprint.name} can carry at most {MOST_STACKS} different items.")
    version = tx.campaign.ruleset.version
    columns = {"name": blueprint.name, "notes": blueprint.notes, "hero": hero, "open": hero, **columns}
    character = tx.create(Character(sheet=stored(blueprint.sheet), version=version, **columns))
    for item in blueprint.items:
        carried = {"name": item.name, "quantity": item.quantity, "slot": item.slot}
        tx.create(item_model()(character=character, data=stored(item.data), version=version, **carried))
    return character
