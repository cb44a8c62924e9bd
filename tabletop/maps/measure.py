"""What the rules may ask of the party's map, in the game's units."""

import math
from collections.abc import Callable, Iterable, Mapping
from uuid import UUID

from django.db.models import QuerySet
from django.utils.functional import cached_property

from tabletop.campaigns.models import Campaign
from tabletop.characters.models import Character
from tabletop.db import prepared, statements
from tabletop.journal.commands import Tx
from tabletop.maps.access import shown_scenes
from tabletop.maps.barriers import barriers_of
from tabletop.maps.geometry.grids import Body
from tabletop.maps.geometry.segments import Point
from tabletop.maps.models import Scene, Token
from tabletop.rules import Ref
from tabletop.rules.play import Push

PUSHED_TOKENS = "map.tokens"  # Their key in `Tx.extra`.
_Asked = tuple[Callable[[], list[Scene]], Callable[[], list[Token]]]


@prepared.select
def _tokens_shown(campaign_id: UUID) -> QuerySet[Token]:
    return Token.objects.filter(scene__campaign=campaign_id, scene__shown=True)


class MapTerrain:
    """A `rules.tape.Terrain`. It makes no query until it is asked something."""

    def __init__(self, campaign: Campaign, characters: Mapping[Ref, Character] | None = None) -> None:
        self._campaign = campaign
        self._characters = characters or {}  # Rows that are already loaded, for the tokens to share.
        self._asked: _Asked | None = None

    def look_ahead(self) -> None:
        """For when the map is sure to be needed: it is fetched while the caller goes on."""
        self._ask()
        statements.hurry()

    def _ask(self) -> _Asked:
        if self._asked is None:
            self._asked = shown_scenes.soon(self._campaign.pk), _tokens_shown.soon(self._campaign.pk)
        return self._asked

    @cached_property
    def scene(self) -> Scene | None:
        scenes, _ = self._ask()
        return next(iter(scenes()), None)

    @cached_property
    def tokens(self) -> dict[Ref, Token]:
        if (scene := self.scene) is None:
            return {}
        _, shown = self._ask()
        placed = {str(token.character_id): token for token in shown() if token.scene_id == scene.pk}
        for ref, token in placed.items():
            token.scene = scene
            if ref in self._characters:
                token.character = self._characters[ref]
        return placed

    def distance(self, a: Ref, b: Ref) -> float | None:
        if not (scene := self._scene_with(a, b)):
            return None
        cells = scene.grid.distance(self.tokens[a].body(scene), self.tokens[b].body(scene))
        return round(cells * scene.scale, 2)

    def height(self, a: Ref, b: Ref) -> float | None:
        return self.tokens[a].elevation - self.tokens[b].elevation if self._scene_with(a, b) else None

    def clearance(self, ref: Ref, away_from: Ref) -> float | None:
        """The edge of the map stops a token too, but it is not a wall to be hurt by."""
        if not (scene := self._scene_with(ref, away_from)):
            return None
        body, origin = self.tokens[ref].body(scene), self.tokens[away_from].at
        cells = barriers_of(scene).obstacles.clearance(scene.grid, body, origin)
        return None if cells is None else math.floor(cells * scene.scale + 1e-6)

    def landing(self, push: Push) -> Point | None:
        if not (scene := self._scene_with(push.ref, push.away_from)):
            return None
        body, origin = self.tokens[push.ref].body(scene), self.tokens[push.away_from].at
        cells = abs(push.distance) / scene.scale
        if push.distance < 0:
            # An approach is counted as the grid counts it, so that a diagonal one does not fall short.
            steps = scene.grid.distance(Body(body.centre), Body(origin))
            cells *= math.dist(body.centre, origin) / scene.grid.cell / max(1, steps)
            # Towards a point is away from its mirror image.
            origin = (2 * body.centre[0] - origin[0], 2 * body.centre[1] - origin[1])
        return barriers_of(scene).obstacles.push(scene.grid, body, origin, cells)

    def _scene_with(self, *refs: Ref) -> Scene | None:
        return self.scene if all(ref in self.tokens for ref in refs) else None


def keep_tokens(tx: Tx, ground: MapTerrain) -> None:
    """Hand the push whatever tokens the rules have had loaded."""
    if "tokens" in vars(ground):
        tx.keep(PUSHED_TOKENS, ground.tokens, until=(Token, Scene))


def terrain(campaign: Campaign) -> MapTerrain:
    return MapTerrain(campaign)


def apply_pushes(tx: Tx, pushes: Iterable[Push], ground: MapTerrain | None = None) -> None:
    """Move tokens that the rules knocked back. It does not count as their own movement."""
    ground = ground or MapTerrain(tx.campaign)
    for push in pushes:
        if landing := ground.landing(push):
            tx.update(ground.tokens[push.ref], x=landing[0], y=landing[1])
