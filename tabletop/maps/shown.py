"""The scenes in play and their tokens, from the row cache. Nearly every command in a fight reads them.

There is one such scene until the party splits. A character has one token among them all.
"""

from collections.abc import Container, Iterable, Iterator
from uuid import UUID

from tabletop.campaigns.models import Campaign
from tabletop.campaigns.row_cache import CachedQuery, Values
from tabletop.characters.world_loader import NAMED, PRESENT
from tabletop.maps.models import Scene, Token

_SCENES = CachedQuery(Scene, {"shown": True}, order_by=("secondary", "created", "id"))
TOKENS = CachedQuery(Token, per="scene_id")


def scenes(campaign: Campaign) -> list[Scene]:
    """The one that the GM moved the party to comes first."""
    return _SCENES.rows(campaign)


def scene_ids(campaign: Campaign) -> list[UUID]:
    return list(_SCENES.values(campaign))


def is_split(campaign: Campaign) -> bool:
    return len(_SCENES.values(campaign)) > 1


def scene(campaign: Campaign, scene_id: UUID | None = None) -> Scene | None:
    """That one if it is in play. With none named, the first."""
    found = _SCENES.values(campaign)
    values = found.get(scene_id) if scene_id else next(iter(found.values()), None)
    return _SCENES.instance(campaign, values) if values else None


def tokens(
    campaign: Campaign, characters: Container[UUID] | None = None, scene_id: UUID | None = None
) -> list[Token]:
    """All of them, or those of these characters, or on that scene. Each has its scene."""
    found = [
        TOKENS.instance(campaign, values)
        for values in token_values(campaign)
        if (characters is None or values["character_id"] in characters)
        and (scene_id is None or scene_id == values["scene_id"])
    ]
    in_play = {one.pk: one for one in scenes(campaign)} if found else {}
    for token in found:
        token.scene = in_play[token.scene_id]
    return found


def token_values(campaign: Campaign) -> Iterable[Values]:
    return TOKENS.values_in(campaign, _SCENES.values(campaign)).values()


def with_characters(campaign: Campaign, characters: Container[UUID] | None = None) -> list[Token]:
    """The same, each with its character too."""
    found, present = tokens(campaign, characters), PRESENT.values(campaign)
    for token in found:
        if values := present.get(token.character_id):  # One who was deleted is fetched when read.
            token.character = PRESENT.instance(campaign, values)
    return found


def placed(campaign: Campaign) -> Iterator[tuple[Values, Values]]:
    """The columns of each token and its character, without the cost of building models."""
    standing, characters = token_values(campaign), PRESENT.values(campaign)
    # The deleted, and those who were placed in this command and are not flagged yet.
    if others := {token["character_id"] for token in standing} - characters.keys():
        characters = {**characters, **NAMED.values_in(campaign, others)}
    for token in standing:
        if (character := characters.get(token["character_id"])) and not character["archived"]:
            yield token, character
