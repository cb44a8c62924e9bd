"""Keeps each token's copy of its character's lamps and senses in step with the rules."""

from collections.abc import Container
from typing import Any
from uuid import UUID

from tabletop.campaigns.models import Campaign, WrittenRule
from tabletop.characters.models import Character
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal.tx import Tx
from tabletop.maps import shown
from tabletop.maps.consequences import update_visibility
from tabletop.maps.lighting import Lighting
from tabletop.maps.lights import Optics
from tabletop.maps.models import Ambient, Scene, Token
from tabletop.rules import lamps_of, vision_of
from tabletop.rules.world import MOVES, OUT_OF_SIGHT, SPENT

BEGIN_TO_MATTER = {"lighting", "fog", "shown"}
RULES = {"variants", "definition"}


def follow_optics(tx: Tx) -> None:
    _follow(tx)


def _follow(tx: Tx) -> bool:
    """Returns whether any token changed. A scene that is bright and not seen by sight costs nothing."""
    everyone, subjects = False, set()
    scenes: dict[UUID, Scene | None] = {}
    for row, columns in tx.touched.items():
        if isinstance(row, Scene) and columns & BEGIN_TO_MATTER:
            everyone, scenes[row.pk] = True, row
        elif isinstance(row, Token) and "character_id" in columns:
            subjects.add(row.character_id)
            scenes.setdefault(row.scene_id, None)
        elif isinstance(row, WrittenRule) or (isinstance(row, Campaign) and columns & RULES):
            everyone = True
        elif row.subject_id and not (isinstance(row, Character) and _only_moved(tx, row, columns)):
            subjects.add(row.subject_id)
        # An item that is given away leaves its old holder in the dark.
        if held_by := getattr(row, "held_by", None):
            subjects.add(held_by)
    if not (everyone or subjects):
        return False
    scenes |= {scene.pk: scene for scene in shown.scenes(tx.campaign)}
    found = (scene or tx.campaign.scenes.filter(pk=key).first() for key, scene in scenes.items())
    lit = [scene for scene in found if scene and (scene.by_sight or scene.lighting != Ambient.BRIGHT)]
    return any([refresh(tx, scene, None if everyone else subjects) for scene in lit])  # noqa: C419 (all run)


def _only_moved(tx: Tx, character: Character, columns: set[str]) -> bool:
    """Whether all that changed is who sees them, and what they have spent this turn."""
    key = str(character.pk)
    memos = (one["path"][1:2] for one in tx.changes if one["id"] == key and one["path"][:1] == ["memory"])
    return columns <= {"unseen", "watchers", "memory"} and all(memo in ([SPENT], [MOVES]) for memo in memos)


def follow_optics_again(tx: Tx) -> None:
    """Other consequences can blind someone, or hide whoever bears a light."""
    if _follow(tx):
        update_visibility(tx)


def refresh(tx: Tx, scene: Scene, only: Container[UUID] | None = None) -> bool:
    scene.campaign = tx.campaign
    tokens = {key: row for key, row in Lighting(scene).tokens.items() if only is None or key in only}
    if not tokens:
        return False
    loader = WorldLoader(tx.campaign, tokens)
    fresh = {row["id"]: _optics(loader, str(key)) for key, row in tokens.items()}
    stale = [row for row in tokens.values() if row["optics"] != fresh[row["id"]]]
    for row in stale:
        token = shown.TOKENS.instance(tx.campaign, row)
        token.scene = scene
        tx.update(token, optics=fresh[token.pk])
    return bool(stale)


def _optics(loader: WorldLoader, ref: str) -> dict[str, Any]:
    world = loader.world_with_secrets
    if ref not in world.actors:
        return {}
    # Building the rows is dear, and most characters carry no light.
    character = loader.characters[ref] if (lamps := lamps_of(world, ref)) else None
    veiled = character is not None and (
        character.hidden or character.archived or OUT_OF_SIGHT in character.memory
    )
    optics = Optics(vision=vision_of(world, ref), lamps=lamps, veiled=veiled)
    return optics.model_dump(mode="json", exclude_defaults=True)
