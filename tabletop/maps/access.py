"""Fetches scenes and tokens for a viewer. What a player may not know of gives 404."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404

from tabletop.campaigns.access import Viewer
from tabletop.characters.access import plays
from tabletop.db import prepared
from tabletop.journal import secrecy
from tabletop.maps.models import Scene, Token
from tabletop.rules import Refusal


def scene_for(viewer: Viewer, scene_id: UUID) -> Scene:
    try:
        scene = viewer.campaign.scenes.get(pk=scene_id, archived=False)
    except Scene.DoesNotExist:
        raise Http404 from None
    if not (scene.shown or viewer.is_gm):
        raise Http404
    return scene


def gm_scene(viewer: Viewer, scene_id: UUID) -> Scene:
    viewer.require_gm()
    return scene_for(viewer, scene_id)


@prepared.select
def _tokens(campaign_id: UUID, scene_id: UUID, character_ids: list[UUID]) -> QuerySet[Token]:
    found = Token.objects.filter(campaign=campaign_id, scene=scene_id, character__in=character_ids)
    return found.select_related("scene", "character").defer("character__sheet")


@prepared.select
def shown_scenes(campaign_id: UUID) -> QuerySet[Scene]:
    """The party's scene, if there is one."""
    return Scene.objects.filter(campaign=campaign_id, shown=True)


@prepared.select
def shown_tokens(campaign_id: UUID, character_ids: list[UUID]) -> QuerySet[Token]:
    """These characters' tokens on the party's scene, hidden or not."""
    return Token.objects.filter(campaign=campaign_id, scene__shown=True, character__in=character_ids)


def played_tokens(viewer: Viewer, scene_id: UUID, character_ids: Collection[UUID]) -> list[Token]:
    """These characters' tokens, each with its scene and character, in one query."""
    tokens = [
        token
        for token in _tokens(viewer.campaign.pk, scene_id, list(character_ids))
        if (token.scene.shown or viewer.is_gm) and secrecy.may_read(viewer, token.character.seen_by)
    ]
    if len(tokens) != len(character_ids):
        raise Http404
    for token in tokens:
        if not plays(viewer, token.character):
            raise Refusal(f"{token.character.name} is not yours to move.")
    return tokens
