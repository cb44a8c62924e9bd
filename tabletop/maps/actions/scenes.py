import math
from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404

from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Campaign, Role, Step
from tabletop.characters.models import Character
from tabletop.journal.commands import command
from tabletop.journal.tx import Tx
from tabletop.maps import access, limits, payloads, shown
from tabletop.maps.actions.tokens import gather
from tabletop.maps.barriers import keyed, new_door
from tabletop.maps.geometry.grids import GridKind
from tabletop.maps.geometry.segments import Point
from tabletop.maps.lights import new_light
from tabletop.maps.models import Fog, Scene
from tabletop.maps.pictures import store
from tabletop.maps.uvtt import MapFile
from tabletop.rules import Refusal

# A first guess at a plain picture's grid, for the GM to correct.
CELLS_ALONG_A_PICTURE = 30


def prepare(campaign_id: UUID, name: str, found: MapFile) -> Scene:
    """An unsaved scene. Storing its picture is slow, so this is done before the campaign is locked."""
    scene = Scene(name=name)
    if found.picture:
        scene.picture, (scene.picture_width, scene.picture_height) = store.keep(campaign_id, found.picture)
        scene.picture_bytes = len(found.picture)
    if found.size:
        scene.width, scene.height = found.size
    else:
        pixels_a_cell = max(scene.picture_width, scene.picture_height) / CELLS_ALONG_A_PICTURE
        scene.width, scene.height = scene.picture_width / pixels_a_cell, scene.picture_height / pixels_a_cell
    scene.walls = keyed(map(list, found.walls + found.objects))
    scene.doors = keyed(
        new_door(one.segment, "door" if one.is_door else "window") | {"open": one.open}
        for one in found.portals
    )
    scene.lighting = found.lighting
    scene.lights = keyed(
        new_light(one.position, dim / 2, dim, colour=one.colour, on=one.on, baked=found.baked)
        for one in found.usable_lights[: limits.LIGHTS]
        for dim in [min(one.range, limits.LIGHT_RADIUS)]
    )
    scene.fog = Fog.SIGHT.value if scene.walls else Fog.OFF.value
    return scene


@command(Step.EDIT, allowed=Role.GM)
def create(tx: Tx, scene: Scene, entrance: Point | None = None) -> str:
    """With an `entrance`, the heroes' tokens wait there."""
    scene.scale = tx.campaign.ruleset.cell
    if playing := shown.scene(tx.campaign):
        scene.separate_sight = playing.separate_sight
    with tx.in_bulk():
        tx.create(scene)
    if entrance:
        gather(tx, scene, _heroes(tx.campaign), entrance)
    tx.describe(f"Create the scene {scene.name}")
    return str(scene.id)


def _heroes(campaign: Campaign) -> list[Character]:
    return list(campaign.characters.filter(hero=True, archived=False).order_by("created"))


def create_prepared(
    gm: Viewer, command_id: UUID | None, prepared: Scene, entrance: Point | None = None
) -> str:
    try:
        return create(gm, command_id, prepared, entrance)
    finally:
        # The picture is stored before the command, which may be refused or have been carried out already.
        if prepared.picture and not gm.campaign.scenes.filter(pk=prepared.pk).exists():
            store.discard(str(prepared.picture))


@command(Step.EDIT, allowed=Role.GM)
def configure(tx: Tx, scene_id: UUID, settings: dict[str, Any]) -> None:
    scene = access.scene_for(tx.viewer, scene_id)
    tx.update(scene, **settings)
    tx.describe(f"Change the settings of {scene.name}", step=scene.step)


@command(Step.EDIT, allowed=Role.GM)
def align(tx: Tx, scene_id: UUID, payload: payloads.Align) -> int | None:
    """Only the grid moves. Walls, fog and tokens stay where they are on the picture."""
    scene = access.scene_for(tx.viewer, scene_id)
    (x, y), (far_x, far_y) = payload.points
    sides = abs(far_x - x), abs(far_y - y)
    cell = (max(sides) if scene.grid_kind == GridKind.SQUARE else math.hypot(*sides)) / payload.cells
    if cell * limits.CELLS_A_SIDE < max(scene.size):
        raise Refusal(f"Those points are too close: the limit is {limits.CELLS_A_SIDE} cells a side.")
    tx.update(scene, cell=cell, offset_x=x, offset_y=y)
    tx.describe("Align the grid", step=scene.step)
    return tx.entry.seq if tx.changes else None


@command(Step.PLAY, allowed=Role.GM)
def show(tx: Tx, scene_id: UUID) -> None:
    """Move the party to a scene, beside any hero who is there. Else, under fog, the GM places them."""
    move_party(tx, scene_id)


def _arrival(campaign: Campaign, scene: Scene) -> tuple[list[Character], Point] | None:
    """Who comes to the scene, and where they gather."""
    there = scene.tokens.filter(character__archived=False).order_by("character__hidden", "character__created")
    if first := there.filter(character__hero=True).first():
        placed = set(there.values_list("character_id", flat=True))
        others = (one.character for one in shown.with_characters(campaign) if one.character_id not in placed)
        return [one for one in others if one.with_the_party and not one.archived], first.at
    return (_heroes(campaign), (scene.width / 2, scene.height / 2)) if scene.fog == Fog.OFF else None


def move_party(tx: Tx, scene_id: UUID) -> None:
    tx.viewer.require_gm()
    # The row cache is about to read the walls, which can be megabytes.
    scene = get_object_or_404(tx.campaign.scenes.defer("walls", "doors"), pk=scene_id, archived=False)
    arrival = _arrival(tx.campaign, scene)
    for other in shown.scenes(tx.campaign):
        if other.pk != scene.pk:
            tx.update(other, shown=False)
    tx.update(scene, shown=True, secondary=False)
    if arrival:
        gather(tx, shown.scene(tx.campaign, scene.pk) or scene, *arrival)
    tx.describe(f"Move the party to {scene.name}")


@command(Step.PLAY, allowed=Role.GM)
def put_away(tx: Tx, scene_id: UUID) -> None:
    tx.update(access.scene_for(tx.viewer, scene_id), shown=False)
    tx.describe("Put the map away")


@command(Step.EDIT, allowed=Role.GM)
def set_archived(tx: Tx, scene_id: UUID, *, archived: bool) -> None:
    scene = tx.get(Scene, scene_id)
    if scene.shown:
        raise Refusal("The party is on this scene. Put it away, or move them to another, first.")
    tx.update(scene, archived=archived)
    tx.describe(f"{'Delete' if archived else 'Restore'} the scene {scene.name}")
