"""Everything that changes a character, outside the rules."""

import re
from dataclasses import replace
from functools import partial
from uuid import UUID

from tabletop.campaigns.models import Member, Role, Step
from tabletop.characters import access, details, own_rules
from tabletop.characters.creation import create_character, require_room
from tabletop.characters.models import FACE_COLUMNS, NAME_LENGTH, Character
from tabletop.characters.world_loader import WorldLoader
from tabletop.forms import Applied, Edit
from tabletop.journal import secrecy
from tabletop.journal.commands import command, field_command
from tabletop.journal.tx import Tx
from tabletop.rules import Blueprint, Refusal
from tabletop.ui.emblems import stem

MOST_COPIES = 50
MOST_COPIED_ITEMS = 1_000  # By one command, which other tables may have to wait for.
NUMBERED = re.compile(r"(?P<stem>.*) (?P<number>[0-9]{1,6})")


def record_edit(tx: Tx, character: Character, summary: str) -> None:
    """What the GM does to someone else's character, or to one who is fighting, is a ruling."""
    own = character.owner_id == tx.viewer.member.pk
    if tx.viewer.is_gm and (character.in_fight or (character.owner_id and not own)):
        tx.say(character.mention, f" · {summary}", audience=character.read_by, ruling=True)
    else:
        tx.describe(f"{character.name} · {summary}")


@field_command(allowed=Role.PLAYER)
def edit_sheet(tx: Tx, edit: Edit, character_id: UUID) -> Applied:
    character, game = access.changeable(tx.viewer, character_id), tx.campaign.ruleset
    before = character.load_sheet()
    if operation := game.sheet_operations.get(edit.operation):
        world = WorldLoader(tx.campaign, [character.pk]).world_for(tx.viewer)
        change = partial(operation, world, str(character.pk))
        applied = edit.apply_with(change, game.sheet_schema, before)
    else:
        applied = edit.apply(game.sheet_schema, before)
    if not applied.summary:
        return applied
    tx.update(character, sheet=applied.data, version=game.version)
    decided = before.model_dump(mode="json", include=set(game.gm_decides))
    told = before.model_dump(mode="json", include={*game.gm_decides, *game.counters})
    if game.counters and not character.in_fight and told.items() <= applied.data.items():
        tx.describe(f"{character.name} · {applied.summary}")  # An edit to the build is no part of the story.
    elif tx.viewer.is_gm or decided.items() <= applied.data.items():
        record_edit(tx, character, applied.summary)
    else:
        who = f"{tx.viewer.member.name} changed "
        tx.say(who, character.mention, f" · {applied.summary}", audience=character.played_by)
    return applied


@field_command(allowed=Role.PLAYER)
def edit_details(tx: Tx, edit: Edit, character_id: UUID) -> Applied:
    character = access.played(tx.viewer, character_id)
    applied = edit.apply(details.schema_for(tx.viewer, character), details.details_for(tx.viewer, character))
    if edit.path == "owner":
        _assign(tx, character, tx.get(Member, applied.node.value) if applied.node.value else None)
    elif applied.summary:
        tx.describe(f"{character.name} · {applied.summary}")
        tx.update(character, **{applied.node.step: applied.node.value})
    return applied


def _assign(tx: Tx, character: Character, owner: Member | None) -> None:
    if owner and (owner.archived or owner.role == Role.SPECTATOR):
        raise Refusal(f"{owner.name} has no player's seat at this table.")
    if character.owner_id != (owner.pk if owner else None):
        tx.update(character, owner=owner)
        played = f" is now played by {owner.name}." if owner else " has no player now."
        tx.say(character.mention, played, audience=character.seen_by)


@command(Step.EDIT, allowed=Role.PLAYER)
def claim(tx: Tx, character_id: UUID) -> None:
    character = access.visible(tx.viewer, character_id)
    if not character.hero or character.archived:
        raise Refusal(f"{character.name} cannot be claimed. Ask the GM.")
    if (player := access.player_of(character)) and player != tx.viewer.member:
        raise Refusal(f"{player.name} already plays {character.name}.")
    _assign(tx, character, tx.viewer.member)


@command(Step.EDIT, allowed=Role.PLAYER)
def release(tx: Tx, character_id: UUID) -> None:
    _assign(tx, access.changeable(tx.viewer, character_id), None)


@command(Step.EDIT, allowed=Role.PLAYER)
def add_hero(tx: Tx, blueprint: Blueprint, instead_of: UUID | None = None) -> str:
    """A player's own, or for a GM, one that any player may claim."""
    if instead_of:
        _archive(tx, access.changeable(tx.viewer, instead_of))
    require_room(tx, 1)
    # An archetype keeps its art under the name that its player gives it.
    emblem, _, colour = tx.campaign.ruleset.emblems.get(stem(blueprint.name), "").partition(" ")
    owner = None if tx.viewer.is_gm else tx.viewer.member
    hero = create_character(tx, blueprint, hero=True, owner=owner, emblem=emblem, colour=colour)
    tx.say(hero.mention, " joins the party.", audience=hero.seen_by)
    return str(hero.pk)


@command(Step.EDIT, allowed=Role.GM)
def add_npcs(tx: Tx, blueprint: Blueprint, count: int = 1) -> list[str]:
    _check_count(tx, count)
    taken = tx.campaign.characters.filter(name=blueprint.name, archived=False).exists()
    names = numbered_names(tx, blueprint.name, count) if count > 1 or taken else [blueprint.name]
    tx.describe(f"Added {', '.join(names)}")
    with tx.in_bulk():
        return [str(create_character(tx, replace(blueprint, name=name)).pk) for name in names]


@command(Step.EDIT, allowed=Role.GM)
def add_copies(tx: Tx, character_id: UUID, count: int) -> list[str]:
    copies = copy_character(tx, access.visible(tx.viewer, character_id), count)
    tx.describe(f"Added {', '.join(copy.name for copy in copies)}")
    return [str(copy.pk) for copy in copies]


def copy_character(tx: Tx, original: Character, count: int) -> list[Character]:
    """Numbered NPCs, each with a sheet, items and written rules of their own, and no conditions."""
    _check_count(tx, count)
    carried = original.items.filter(archived=False).order_by("created", "id")
    items = tuple(item.load(tx.campaign.ruleset) for item in carried)
    if len(items) * count > MOST_COPIED_ITEMS:
        raise Refusal(
            f"The limit is {MOST_COPIED_ITEMS:,} copied items at a time. "
            f"Add at most {MOST_COPIED_ITEMS // len(items)} copies, and then more."
        )
    blueprint = Blueprint(original.name, original.load_sheet(), items, original.notes)
    alike = {name: getattr(original, name) for name in ("gm_notes", "hidden", "tags", *FACE_COLUMNS)}
    alike["open"] = original.open and not original.hero
    effects = own_rules.portable(secrecy.View(is_gm=True), original, [item.ref for item in items])
    if effects:  # Before anyone is made, so that a summons can fail and the action go on.
        own_rules.require_room(tx.campaign, len(effects) * count)
    copies = []
    with tx.in_bulk():
        for name in numbered_names(tx, original.name, count):
            copies.append(create_character(tx, replace(blueprint, name=name), **alike))
            own_rules.attach(tx, copies[-1], effects)
    return copies


def numbered_names(tx: Tx, name: str, count: int) -> list[str]:
    """The next free numbers: Thug 3 onwards, if there is a Thug 2."""
    numbered = NUMBERED.fullmatch(name)
    stem = (numbered["stem"] if numbered else name)[: NAME_LENGTH - 8]
    similar = tx.campaign.characters.filter(name__startswith=stem, archived=False)
    matches = map(NUMBERED.fullmatch, similar.values_list("name", flat=True))
    last = max((int(match["number"]) for match in matches if match and match["stem"] == stem), default=0)
    return [f"{stem} {last + number}" for number in range(1, count + 1)]


def _check_count(tx: Tx, count: int) -> None:
    if not 1 <= count <= MOST_COPIES:
        raise Refusal(f"Add from 1 to {MOST_COPIES} at a time.")
    require_room(tx, count)


@command(Step.PLAY, allowed=Role.PLAYER)
def delete(tx: Tx, character_id: UUID) -> None:
    _archive(tx, access.changeable(tx.viewer, character_id))


def _archive(tx: Tx, character: Character) -> None:
    audience = character.seen_by
    tx.update(character, archived=True)
    tx.say(secrecy.label(character.name, audience), " was deleted.", audience=audience)


@command(Step.PLAY, allowed=Role.PLAYER)
def restore(tx: Tx, character_id: UUID) -> None:
    character = access.played(tx.viewer, character_id)
    if character.archived:
        tx.update(character, archived=False)
        tx.say(character.mention, " was restored.", audience=character.seen_by)
