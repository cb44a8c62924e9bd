"""The party's scene and its tokens, from the row cache. Nearly every command in a fight reads them."""

from collections.abc import Container
from typing import cast
from uuid import UUID

from tabletop.campaigns.models import Campaign
from tabletop.campaigns.row_cache import CachedQuery
from tabletop.characters.world_loader import PRESENT
from tabletop.maps.models import Scene, Token

_SCENE = CachedQuery(Scene, lambda scenes: scenes.filter(shown=True), selected_by={Scene: {"shown"}})
_TOKENS = CachedQuery(
    Token,
    lambda tokens: tokens.filter(scene__shown=True),
    selected_by={Token: {"scene_id"}, Scene: {"shown"}},
)


def scene(campaign: Campaign) -> Scene | None:
    return next(iter(_SCENE.rows(campaign)), None)


def tokens(campaign: Campaign, characters: Container[UUID] | None = None) -> list[Token]:
    """All of them, or those of these characters. Each has its scene."""
    here = scene(campaign)
    found = []
    for values in _TOKENS.values(campaign).values() if here else ():
        if characters is None or values["character_id"] in characters:
            found.append(token := _TOKENS.instance(campaign, values))
            token.scene = cast(Scene, here)
    return found


def with_characters(campaign: Campaign, characters: Container[UUID] | None = None) -> list[Token]:
    """The same, each with its character too."""
    found, present = tokens(campaign, characters), PRESENT.values(campaign)
    for token in found:
        if values := present.get(token.character_id):  # One who was deleted is fetched when read.
            token.character = PRESENT.instance(campaign, values)
    return found
