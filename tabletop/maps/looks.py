"""Hands what a consequence has seen on to the map's panel, which would otherwise look again."""

from uuid import UUID

from tabletop.campaigns.models import Campaign
from tabletop.campaigns.row_cache import state_of
from tabletop.maps.models import Scene
from tabletop.maps.visibility import Visibility


class Looks:
    """One command's, from `tx.shared` or `update.shared`. A look holds until any row changes."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._kept: dict[tuple[UUID, object], Visibility] = {}

    def keep(self, visibility: Visibility) -> None:
        self._kept[visibility.scene.pk, state_of(self._campaign)] = visibility

    def at(self, scene: Scene) -> Visibility:
        return self._kept.get((scene.pk, state_of(self._campaign))) or Visibility(scene)
