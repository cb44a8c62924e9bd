"""Keeps the fight right when something outside it changes, inside the command that did so."""

from uuid import UUID

from combat.actions import arrivals
from combat.actions.resolving import Run
from combat.actions.rulings import with_conditions
from combat.models import Encounter
from combat.present import last_seen, recap
from equipment.models import Item
from tabletop.campaigns.models import Step, WrittenRule
from tabletop.campaigns.row_cache import CachedQuery
from tabletop.characters.models import Character
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import secrecy
from tabletop.journal.tx import Tx
from tabletop.maps import crossings, zones
from tabletop.maps.actions.tokens import join_the_party
from tabletop.maps.consequences import update_visibility
from tabletop.maps.models import Scene
from tabletop.rules import Command, Refusal, runner
from tabletop.rules.arrivals import LINKS

_AWAY = CachedQuery(
    Character, {"hero": False, "in_fight": False, "on_map": False, "archived": False}, only=("conditions",)
)


def bring_back_the_restored(tx: Tx) -> None:
    """A hero who was deleted from a map rejoins the party, if that scene has left play since."""
    if tx.entry.step != Step.PLAY:
        return
    restored = [row for row in tx.changed(Character) if "archived" in tx.touched[row] and not row.archived]
    if placed := [row for row in restored if row.on_map]:
        join_the_party(tx, placed)


def drop_the_deleted(tx: Tx) -> None:
    """Someone who is deleted leaves the fight, and no check waits for them."""
    gone = [row for row in tx.changed(Character) if row.archived]
    if not gone:
        return
    for character in gone:
        if character.reserved:
            raise Refusal(
                f"{character.name} is part of an action that waits for an answer. Answer or cancel it first."
            )
        # Only play steps may change the fight, or undo could not walk back through them.
        if character.in_fight and tx.entry.reverses is not None:
            raise Refusal(
                f"That would leave {character.name} deleted while still in a fight. "
                "Remove them from the fight, or restore them, first."
            )
    for call in tx.campaign.check_calls.filter(character__in=gone):
        tx.delete(call)
    if fighting := [character for character in gone if character.in_fight]:
        _leave_at_once(tx, fighting)


def _leave_at_once(tx: Tx, characters: list[Character]) -> None:
    """Leaving may start the next turn. That cannot wait, so any question takes its default."""
    loader = WorldLoader(tx.campaign)
    command = Command(action="table.leave", targets=tuple(str(character.pk) for character in characters))
    # This card takes the place of the one that told the table of the deletion.
    told = characters if tx.entry.audience == secrecy.TABLE else []
    Run(tx, loader, command, rulings=[f"{character.name} was deleted." for character in told]).at_once()


def end_scene_on_moving(tx: Tx) -> None:
    """Moving the party from one map to another ends the scene. Taking the stairs does not."""
    switched = [scene for scene in tx.changed(Scene) if "shown" in tx.touched[scene]]
    moved = any(scene.shown and not scene.secondary for scene in switched)
    if moved and not all(scene.shown for scene in switched) and tx.entry.step == Step.PLAY:
        Run(tx, with_conditions(tx), Command(action="table.end_scene"), follows=True).at_once()


def follow_zones(tx: Tx) -> None:
    """Give and end the conditions of the zones that people have entered and left."""
    if tx.entry.step != Step.PLAY:
        return
    if zones.count_rounds(tx):
        update_visibility(tx)  # It may have been smoke.
    if crossed := crossings.crossings(tx):
        command = Command(action="table.set_zones", options=crossed)
        Run(tx, WorldLoader(tx.campaign, crossings.concerned(crossed)), command, follows=True).at_once()


def settle_what_changed(tx: Tx) -> None:
    """Let the game end whatever rested on a character, an item or a house rule that has just changed."""
    if tx.entry.step in (Step.UNDO, Step.REDO):
        return  # Undo puts back a state that was settled.
    changed = [row for row in tx.changed(Character) if tx.touched[row] & {"sheet", "conditions", "archived"}]
    items = tx.changed(Item)
    holders = {item.character_id for item in items} | _former_holders(tx, items)
    concerned = {row.pk for row in changed} | {pk for pk in holders if pk}
    # Nothing rests yet on someone who has just been made, and a roster makes hundreds.
    concerned -= {row.pk for row in changed if "created" in tx.touched[row] and not row.conditions}
    away = _away_with_conditions_from(tx, concerned) if concerned else []
    rules_changed = tx.changed(WrittenRule) or {"variants", "definition"} & {*tx.touched.get(tx.campaign, ())}
    deleted = tuple(str(row.pk) for row in changed if row.archived)
    # An action settles those in its world as it ends, but cannot tell that one of them is deleted.
    if not (away or deleted or (tx.entry.kind != "resolution" and (concerned or rules_changed))):
        return
    loader = WorldLoader(tx.campaign, [*concerned, *away])
    command = Command(action="table.settle", targets=deleted, options={"edited": sorted(map(str, concerned))})
    world = loader.world_with_secrets
    if runner.run(world, command).world is not world:
        Run(tx, loader, command, follows=True).at_once()


def _former_holders(tx: Tx, items: list[Item]) -> set[UUID]:
    """Read from the changes in one pass, since loot can be hundreds of items."""
    moved = {str(item.pk) for item in items}
    given = (made for made in tx.changes if made["path"] == ["character_id"] and made["id"] in moved)
    return {UUID(made["before"]) for made in given if made.get("before")}


def _away_with_conditions_from(tx: Tx, sources: set[UUID]) -> list[UUID]:
    """The NPCs in no fight and on no map, whom a world leaves out, with a condition that these caused."""
    refs = set(map(str, sources))
    return [
        pk
        for pk, row in _AWAY.values(tx.campaign).items()
        if any(held.get("source") in refs for held in row["conditions"].values())
    ]


def see_off_the_dismissed(tx: Tx) -> None:
    """Linked characters leave when a rule has dismissed them, or they have been deleted."""
    if tx.entry.step in (Step.UNDO, Step.REDO, Step.RECORD):
        return
    # One who leaves may have been keeping others here.
    while links := tx.campaign.memory.get(LINKS, {}).get("value"):
        deleted = {str(row.pk) for row in tx.changed(Character) if row.archived}
        refs = [ref for ref, link in sorted(links.items()) if link["leaving"] or ref in deleted]
        if not refs:
            return
        loader = WorldLoader(tx.campaign, refs)
        # Someone who is part of an action that waits for an answer goes when it has been given.
        rows = {ref: row for ref in refs if (row := loader.characters.get(ref)) and not row.reserved}
        if not rows:
            return
        if any(row.in_fight for row in rows.values()):
            tx.entry.step = Step.PLAY  # Only play steps may change the fight.
        Run(tx, loader, Command(action="table.depart", targets=tuple(rows)), follows=True).at_once()
        for ref, row in rows.items():
            arrivals.clear_away(tx, row, kept=links[ref]["kept"])
        update_visibility(tx)


def close_when_over(tx: Tx) -> None:
    """Mark the encounter finished. No one command can: the end of a fight may wait for an answer."""
    if "fight" in tx.touched.get(tx.campaign, ()) and tx.campaign.fight is None:
        for encounter in tx.campaign.encounters.filter(state=Encounter.State.RUNNING):
            tx.update(encounter, state=Encounter.State.FINISHED, last_seq=tx.entry.seq)


def note_who_left(tx: Tx) -> None:
    """Record who left the fight and in what state. By the time of the recap they may have healed."""
    if tx.entry.kind != "resolution":
        return
    refs = [change["id"] for change in tx.changes if change["path"] == ["in_fight"] and not change["after"]]
    if refs:
        loader = WorldLoader(tx.campaign, refs)
        loader.characters |= {ref: tx.original(row) for ref, row in loader.characters.items()}
        left = [recap.leaver(loader, ref, early=tx.campaign.fight is not None) for ref in refs]
        _add_to_card(tx, left=left)
    for encounter in tx.changed(Encounter):
        if encounter.last_seq == tx.entry.seq and (lost := last_seen.for_the_card(tx, encounter)):
            _add_to_card(tx, last_seen=lost)


def _add_to_card(tx: Tx, **parts: object) -> None:
    entry = tx.entry
    tx.card(entry.kind, secrecy.labelled_value(entry.card) | parts, entry.audience, replaces=entry.replaces)
