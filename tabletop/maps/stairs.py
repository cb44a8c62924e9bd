"""The stairs of a scene, as each seat knows them."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db.models import Q

from tabletop.campaigns.row_cache import CachedQuery
from tabletop.journal.secrecy import GM, Labelled, label
from tabletop.maps.geometry.segments import Point
from tabletop.maps.models import Fog, Scene, Stairs
from tabletop.maps.visibility import Visibility

_ALL = CachedQuery(Stairs, order_by=("id",))
_SCENES = CachedQuery(Scene, only=("name", "archived"))


def shown_on(visibility: Visibility) -> list[Labelled]:
    """Each end that lies on this scene. Players get those that they could take, on ground that they know."""
    return list(_ends(visibility))


def known_by(visibility: Visibility, at: Point) -> str:
    """In the dark, with no fog that remembers what was explored, they are known only while they are seen."""
    scene = visibility.scene
    return (
        visibility.in_view_of(at)
        if scene.by_sight and scene.fog != Fog.SIGHT
        else visibility.explored_by([at])
    )


def _ends(visibility: Visibility) -> Iterator[Labelled]:
    here, campaign = visibility.scene.pk, visibility.scene.campaign
    for row in _ALL.values(campaign).values():
        near, far = (row["scene_id"], row["x"], row["y"]), (row["to_scene_id"], row["to_x"], row["to_y"])
        for back, (scene_id, x, y), (other, *_) in ((False, near, far), (True, far, near)):
            if scene_id != here:
                continue
            beyond = _SCENES.values(campaign)[other]
            settings: dict[str, Any] = {name: row[name] for name in ("two_way", "secret", "locked")}
            settings |= {"leads_to": beyond["name"], "deleted": beyond["archived"]}
            end = {"id": str(row["id"]), "back": back, "at": [x, y], "name": row["name"]}
            usable = not (row["secret"] or beyond["archived"] or (back and not row["two_way"]))
            yield label(end | {"gm": label(settings, GM)}, known_by(visibility, (x, y)) if usable else GM)


def leading_to(scene: Scene) -> set[UUID]:
    """The other scenes that stairs join to this one."""
    joined = Stairs.objects.filter(Q(scene=scene) | Q(to_scene=scene)).values_list("scene", "to_scene")
    return {end for ends in joined for end in ends} - {scene.pk}
