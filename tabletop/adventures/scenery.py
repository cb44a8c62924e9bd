"""An adventure's scenes: a starter map each, with tokens, props, zones and lights on it."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from tabletop.adventures import manifest
from tabletop.characters.models import Character
from tabletop.handouts.models import Handout
from tabletop.journal.tx import Tx
from tabletop.maps import sizes, starters
from tabletop.maps.actions import scenes
from tabletop.maps.barriers import keyed
from tabletop.maps.models import Scene, Token
from tabletop.maps.props.frames import Frame
from tabletop.maps.props.stored import MapZone, Prop
from tabletop.rules import Refusal, Ruleset

LETTER = 0.28  # Of a label, in cells.


def paint(campaign_id: UUID, game: Ruleset, wanted: manifest.Scene) -> Scene:
    """Unsaved, but its picture is stored. This is the slow part of an adventure."""
    zones = [
        MapZone.ready(game, zone.kind, Frame(at=zone.at, size=zone.size).area(zone.shape), name=zone.name)
        for zone in wanted.zones
    ]
    scene = starters.prepare(campaign_id, wanted.map)
    scene.name, scene.lighting = wanted.name, wanted.lighting or scene.lighting
    scene.zones = keyed(zone.model_dump(mode="json") for zone in zones)
    scene.lights = scene.lights | keyed(light.model_dump(mode="json") for light in wanted.lights)
    return scene


def create(tx: Tx, scene: Scene, wanted: manifest.Scene, cast: Mapping[str, Sequence[Character]]) -> None:
    scenes.create.action(tx, scene)
    standing = [
        pair for name, places in wanted.tokens.items() for pair in zip(cast[name], places, strict=True)
    ]
    widths = sizes.sizes_of(tx.campaign, scene, [character for character, _ in standing])
    with tx.in_bulk():
        for (character, at), size in zip(standing, widths, strict=True):
            x, y = scene.grid.snap(at, size)
            if not scene.holds((x, y)):
                raise Refusal(f"{character.name} is off the edge of {scene.name}.")
            tx.create(Token(scene=scene, character=character, x=x, y=y, size=size))


def furnish(tx: Tx, scene: Scene, wanted: manifest.Scene, pages: Mapping[str, Handout]) -> None:
    """Last, since pages link to scenes and pins link to pages."""
    tx.update(scene, props=keyed(_prop(prop, pages).model_dump(mode="json") for prop in wanted.props))


def _prop(prop: manifest.Prop, pages: Mapping[str, Handout]) -> Prop:
    label = Prop(
        kind="label",
        name=prop.name,
        colour=prop.colour,
        hidden=prop.hidden,
        frame=Frame(at=prop.at, size=(max(1, LETTER * len(prop.name)), 0.6)),
    )
    if prop.page:
        if (page := pages.get(f"{prop.page}.md")) is None:
            raise Refusal(f"A pin names the page “{prop.page}”, which the adventure does not have.")
        return label.model_copy(update={"kind": "pin", "source": page.pk, "frame": Frame(at=prop.at)})
    if prop.emblem:
        return label.model_copy(update={"kind": "emblem", "emblem": prop.emblem, "frame": Frame(at=prop.at)})
    return label
