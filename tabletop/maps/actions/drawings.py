import math
from uuid import UUID

import numpy as np
import shapely
from django.db.models import Q

from tabletop.campaigns.models import Role, Step
from tabletop.journal import secrecy
from tabletop.journal.commands import command
from tabletop.journal.tx import Tx
from tabletop.maps import access, aiming, limits, payloads
from tabletop.maps.geometry.areas import Area
from tabletop.maps.models import Drawing, Scene
from tabletop.rules import Refusal


@command(Step.EDIT, allowed=Role.PLAYER)
def draw(tx: Tx, scene_id: UUID, payload: payloads.Draw) -> None:
    scene = access.scene_for(tx.viewer, scene_id)
    _add(
        tx,
        scene,
        Drawing(points=np.round(payload.points, 2).tolist(), ink=payload.ink, private=payload.private),
    )
    tx.describe("Draw on the map")


@command(Step.EDIT, allowed=Role.PLAYER)
def aim(tx: Tx, scene_id: UUID, payload: payloads.Aim) -> list[str]:
    """Lay a template in place of this person's last. Returns whom it catches, among those they can see."""
    scene = access.scene_for(tx.viewer, scene_id)
    area = Area(
        payload.shape, payload.origin, payload.towards, scene.from_game_units(payload.size), scene.cell
    )
    tokens = [
        token
        for token in scene.tokens.filter(character__archived=False).select_related("character")
        if secrecy.may_read(tx.viewer, token.character.located_by)
    ]
    # A cone that springs from an empty cell would show where its hidden caster stands.
    from_hiding = any(
        (token.character.hidden or token.character.unseen)
        and math.dist(token.at, area.origin) < token.size * scene.cell / 2
        for token in tokens
    )
    for earlier in tx.campaign.drawings.filter(
        Q(scene__shown=True) if scene.shown else Q(scene=scene),
        area=True,
        author=tx.viewer.member,
    ):
        tx.delete(earlier)
    outline = shapely.get_coordinates(area.polygon()).round(2).tolist()
    aimed = area.to_json()
    _add(
        tx,
        scene,
        Drawing(points=outline, ink="red", area=True, aim=aimed, private=payload.private or from_hiding),
    )

    caught = aiming.caught_by(scene, area)
    seen = [character for character in caught if secrecy.may_read(tx.viewer, character.located_by)]
    if unseen := [character.name for character in caught if character not in seen]:
        tx.say(f"{tx.viewer.member.name}'s template catches {', '.join(unseen)}, whom they cannot see.")
    tx.describe("Lay a template")
    return [str(character.pk) for character in seen]


@command(Step.EDIT, allowed=Role.SPECTATOR)
def erase(tx: Tx, scene_id: UUID, payload: payloads.Erase) -> None:
    drawings = access.scene_for(tx.viewer, scene_id).drawings.all()
    if not tx.viewer.is_gm:
        drawings = drawings.filter(author=tx.viewer.member)
    for drawing in drawings if payload.drawings is None else drawings.filter(id__in=payload.drawings):
        tx.delete(drawing)
    tx.describe("Erase drawings")


def _add(tx: Tx, scene: Scene, drawing: Drawing) -> None:
    if scene.drawings.count() >= limits.DRAWINGS:
        raise Refusal(f"The limit for a scene is {limits.DRAWINGS} drawings. Erase some first.")
    drawing.scene, drawing.author = scene, tx.viewer.member
    tx.create(drawing)
