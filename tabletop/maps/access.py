"""Fetches scenes and tokens for a viewer. What a player may not know of gives 404."""

from collections.abc import Collection, Iterable
from uuid import UUID

from django.http import Http404

from tabletop.campaigns.access import Viewer
from tabletop.campaigns.rows import row_or_404
from tabletop.characters.access import plays
from tabletop.journal import secrecy
from tabletop.maps import seating, shown
from tabletop.maps.models import Scene, Token
from tabletop.rules import Refusal


def is_on(viewer: Viewer, scene: Scene) -> bool:
    return viewer.is_gm or (
        scene.shown and secrecy.may_read(viewer, seating.audience(viewer.campaign, scene.pk))
    )


def scene_for(viewer: Viewer, scene_id: UUID) -> Scene:
    scene = shown.scene(viewer.campaign, scene_id) or row_or_404(viewer.campaign, Scene, scene_id)
    if scene.archived or not is_on(viewer, scene):
        raise Http404
    return scene


def played_tokens(viewer: Viewer, scene_id: UUID, character_ids: Collection[UUID]) -> list[Token]:
    """These characters' tokens, each with its scene and character."""
    campaign = viewer.campaign
    found: Iterable[Token] = [
        t for t in shown.with_characters(campaign, character_ids) if t.scene_id == scene_id
    ]
    if not found:
        elsewhere = campaign.tokens.filter(scene=scene_id, character__in=list(character_ids))
        found = elsewhere.select_related("scene", "character").defer("character__sheet")
    tokens = [
        token
        for token in found
        if is_on(viewer, token.scene) and secrecy.may_read(viewer, token.character.located_by)
    ]
    if len(tokens) != len(character_ids):
        raise Http404
    for token in tokens:
        if not plays(viewer, token.character):
            raise Refusal(f"{token.character.name} is not yours to move.")
    return tokens
