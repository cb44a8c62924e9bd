"""What happens to items because of another app's command."""

from equipment import actions, limits
from tabletop.characters import mentions
from tabletop.characters.models import Character
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal.tx import Tx
from tabletop.rules import Moment


def hold_back_gear(tx: Tx) -> None:
    """What a player's new character may not simply have waits among their deleted items, for the GM."""
    arrived = [row for row in tx.changed(Character) if "campaign_id" in tx.touched[row]]
    if not arrived or not limits.applies(tx):
        return
    for character in arrived:
        loader = WorldLoader(tx.campaign, [character.pk])
        if not (beyond := limits.beyond_limits(loader.world, str(character.pk))):
            continue
        carried = {str(item.pk): item for item in character.items.all()}
        with tx.in_bulk():
            items = [tx.update(carried[ref], archived=True, slot="") for ref in beyond]
        reasons = " ".join(dict.fromkeys(reason for each in beyond.values() for reason in each))
        limits.ask(
            tx,
            actions.admit.__name__,
            {"item_ids": list(beyond)},
            f"{character.name} brings {', '.join(item.name for item in items)}.",
            mentions.as_read_by(tx.viewer, reasons, loader.characters),
        )


def recall_loans(tx: Tx, moment: Moment) -> list[str]:
    """Take lent items from the stash, NPCs and the deleted, and return the news for the table.

    The game's own handler sees to what heroes carry.
    """
    game = tx.campaign.ruleset
    elsewhere = tx.campaign.items.exclude(archived=True, spent=True).exclude(
        archived=False, character__hero=True, character__archived=False
    )
    lent = [
        item for item in elsewhere.order_by("created", "id") if moment in game.lent_until(item.load(game))
    ]
    stashed = [item.name for item in lent if not (item.character_id or item.hidden or item.archived)]
    with tx.in_bulk():
        for item in lent:
            tx.update(item, **item.taken_back)
    return [f"Handed back from the stash: {', '.join(stashed)}."] if stashed else []
