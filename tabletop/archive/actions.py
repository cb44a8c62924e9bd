"""Adding what was read to a campaign, as one entry that undo can take back."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic import ValidationError

from equipment.models import CatalogueEntry
from tabletop.archive.import_preview import ImportPreview
from tabletop.archive.tables.columns import Column
from tabletop.archive.tables.reading import ParsedRow, Table
from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Campaign, Role, Step
from tabletop.characters import own_rules
from tabletop.characters.creation import create_character, require_room
from tabletop.characters.models import Character
from tabletop.characters.world_loader import stored
from tabletop.effects import files as effect_files
from tabletop.handouts import pictures
from tabletop.journal import secrecy
from tabletop.journal.commands import command
from tabletop.journal.prepared import Finish, prepared_command
from tabletop.journal.tx import Tx
from tabletop.rules import Blueprint, Refusal, counted
from tabletop.rules.schema import get_path, with_path

SUMMARY_START = "Import "


@dataclass(frozen=True)
class Merge:
    """A row of a catalogue file, and the entry of the same name that it would update."""

    name: str
    data: Any
    hidden: bool
    entry: CatalogueEntry | None
    changes: bool


def require_allowed(viewer: Viewer, incoming: ImportPreview) -> None:
    viewer.require_player()
    if incoming.kind != "character" and not viewer.is_gm:
        raise Refusal("Only the GM can import items, NPCs and rules. You can import a character of your own.")
    if len(incoming.characters) > 1 and not viewer.is_gm:
        raise Refusal(f"This is {len(incoming.characters)} stat blocks. Paste only your own character's.")


def merges(campaign: Campaign, table: Table) -> list[Merge]:
    columns, has_hidden = table.columns, "hidden" in table.own_columns
    namesakes = defaultdict(list)
    for entry in campaign.catalogue.filter(archived=False).order_by("created", "id"):
        namesakes[entry.name.casefold()].append(entry)
    planned = []
    for row in table.rows:
        name = row.own["name"]
        found = namesakes[name.casefold()].pop(0) if namesakes[name.casefold()] else None
        if found is None:
            planned.append(Merge(name, row.data, row.own.get("hidden", False), None, True))
            continue
        before = found.load(campaign.ruleset).data
        data = _overlaid(before, row, columns)
        hidden = row.own.get("hidden", found.hidden and not has_hidden)
        planned.append(
            Merge(name, data, hidden, found, (name, data, hidden) != (found.name, before, found.hidden))
        )
    return planned


def _overlaid(before: Any, row: ParsedRow, columns: Sequence[Column]) -> Any:
    """A file with only some of the columns leaves an entry's other values as they are."""
    merged, new = before.model_dump(mode="json"), row.data.model_dump(mode="json")
    for steps in row.stated.union(column.path for column in columns):
        whole_part = merged[steps[0]] is None or new[steps[0]] is None
        path = steps[0] if whole_part else ".".join(steps)
        merged = with_path(merged, path, get_path(new, path))
    try:
        return type(before).model_validate(merged)
    except ValidationError:
        return row.data


@prepared_command(Step.EDIT, allowed=Role.PLAYER)
def apply(
    viewer: Viewer, incoming: ImportPreview, answers: Mapping[str, str], *, hero: bool = False
) -> Finish[dict[str, Any]]:
    require_allowed(viewer, incoming)
    incoming.require_sound()
    if incoming.table and not incoming.table.rows:
        raise Refusal("Every row is skipped, so there is nothing to import.")
    if unanswered := [doubt for doubt in incoming.doubts if not answers.get(doubt.value, "").strip()]:
        raise Refusal("These need an answer first. " + " ".join(doubt.label for doubt in unanswered))
    add: Finish[str]
    if incoming.kind == "items" and incoming.table:
        add = partial(_add_items, incoming.table)
    elif incoming.kind == "effects":
        add = partial(_add_effects, incoming)
    elif incoming.kind == "roster":
        add = partial(_add_characters, incoming.characters, False, "NPC")
    elif len(incoming.characters) > 1:
        add = partial(_add_characters, incoming.characters, hero, "character")
    else:
        add = partial(_add_character, incoming, hero)

    is_one = incoming.kind == "character" and len(incoming.characters) == 1

    def finish(tx: Tx) -> dict[str, Any]:
        require_allowed(tx.viewer, incoming)
        if incoming.characters:
            require_room(tx, len(incoming.characters))
        what = add(tx)
        tx.describe(SUMMARY_START + what)
        character = str(tx.changed(Character)[0].pk) if is_one else None
        return {"what": what, "character": character, "seq": tx.entry.seq}

    return finish


@command(Step.RECORD, allowed=Role.GM, when_archived=True)
def note_import(tx: Tx) -> None:
    """The entry that keeps the id of the request that imported this campaign."""
    tx.say(f"{tx.viewer.member.name} imported this campaign.")


def _add_effects(incoming: ImportPreview, tx: Tx) -> str:
    return counted(effect_files.add(tx, incoming.effects), "rule")


def _add_characters(blueprints: Sequence[Blueprint], hero: bool, noun: str, tx: Tx) -> str:
    with tx.in_bulk():
        for blueprint in blueprints:
            create_character(tx, blueprint, hero=hero)
    return counted(len(blueprints), noun)


def _add_character(incoming: ImportPreview, hero: bool, tx: Tx) -> str:
    (blueprint,) = incoming.characters
    portrait = pictures.store(tx.campaign.pk, incoming.portrait) if incoming.portrait else ""
    whose: dict[str, Any] = (
        {"gm_notes": incoming.gm_notes, "tags": list(incoming.tags)}
        if tx.viewer.is_gm
        else {"owner": tx.viewer.member}
    )
    whose |= incoming.face
    character = create_character(tx, blueprint, hero=hero or not tx.viewer.is_gm, portrait=portrait, **whose)
    own_rules.attach(tx, character, incoming.effects, approved=tx.viewer.is_gm)
    if incoming.effects and not tx.viewer.is_gm:
        waiting = f"The effects on {blueprint.name} wait for the GM's approval, under House rules."
        tx.say(waiting, audience=secrecy.members(tx.viewer.member_id))
    return blueprint.name


def _add_items(table: Table, tx: Tx) -> str:
    changed = [merge for merge in merges(tx.campaign, table) if merge.changes]
    version = tx.campaign.ruleset.version
    with tx.in_bulk():
        for merge in changed:
            values = {"name": merge.name, "data": stored(merge.data), "hidden": merge.hidden}
            if merge.entry:
                tx.update(merge.entry, version=version, **values)
            else:
                tx.create(CatalogueEntry(version=version, **values))
    return counted(len(changed), "item")
