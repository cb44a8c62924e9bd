"""The map as labelled data. Each function builds one part of what the browser holds."""

from collections.abc import Container, Iterable, Sequence
from itertools import groupby
from typing import Any
from uuid import UUID

import numpy as np
from django.urls import reverse

from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Campaign
from tabletop.campaigns.row_cache import CachedQuery
from tabletop.characters.art import condition_art
from tabletop.characters.models import Character
from tabletop.characters.status import has_the_turn, status_of
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import secrecy
from tabletop.journal.secrecy import GM, TABLE, Labelled, label
from tabletop.maps import present_light, seating, shown, stairs
from tabletop.maps.geometry.areas import Area
from tabletop.maps.geometry.mask import dots_per_unit
from tabletop.maps.geometry.segments import Segment
from tabletop.maps.models import Drawing, Fog, Scene, Token
from tabletop.maps.pictures import store
from tabletop.maps.pictures.tiles import Pyramid
from tabletop.maps.props import present as pieces
from tabletop.maps.visibility import Outlook, Visibility
from tabletop.rules import Tone, World, movement, riding
from tabletop.ui import emblems

ICONS_ON_A_TOKEN = 4  # As many as piece.js has places for.

_DRAWINGS = CachedQuery(Drawing, per="scene_id", order_by=("id",))


def state_for(viewer: Viewer, scene: Scene | None) -> dict[str, Any]:
    """All that a viewer may know of a scene, as of the journal's `seq`."""
    known = secrecy.reveal(viewer, label(whole(scene), Visibility(scene).audience)) if scene else None
    return {"seq": viewer.campaign.seq, **(known or {"scene": None})}


def whole(scene: Scene) -> dict[str, Any]:
    visibility = Visibility(scene)
    placed = list(scene.tokens.filter(character__archived=False))
    loader = WorldLoader(scene.campaign, [] if scene.shown else [token.character_id for token in placed])
    return {
        "scene": setting(scene),
        "tokens": tokens(loader, placed),
        "places": places(scene.campaign) if scene.shown else [],
        "stairs": stairs.shown_on(visibility),
        **fight(loader),
        "sight": sight(visibility),
        **present_light.lights(visibility.lighting),
        "drawings": drawings(visibility),
        "props": pieces.props(visibility),
        "zones": pieces.zones(visibility),
        **ground(visibility),
    }


def setting(scene: Scene) -> dict[str, Any]:
    pixels = [scene.picture_width, scene.picture_height]
    picture = None
    if scene.picture:
        picture = {
            "id": store.fingerprint(str(scene.picture)),
            "size": pixels,
            "levels": Pyramid(*pixels).levels,
        }
    return {
        "id": str(scene.id),
        "url": reverse("maps:scene", args=[scene.campaign_id, scene.id]),
        "gm": label(True, GM, otherwise=False),
        "shown": scene.shown,
        "size": scene.size,
        "name": label(scene.name, GM),
        "picture": picture,
        "grid": {
            "kind": scene.grid_kind,
            "cell": scene.cell,
            "offset": [scene.offset_x, scene.offset_y],
            "diagonals": scene.diagonals,
        },
        "scale": scene.scale,
        "unit": scene.campaign.ruleset.unit,
        "fog": scene.fog,
        "lighting": scene.lighting,
        "by_sight": scene.by_sight,
        "separate": scene.sees_apart,
        "dots": dots_per_unit(*scene.size),
    }


def tokens(loader: WorldLoader, placed: Iterable[Token]) -> dict[str, Labelled]:
    """Tokens by their characters' ids."""
    return {
        ref: label(_token(token, character, loader.world) | _seat(loader, ref), character.located_by)
        for token in placed
        if (character := loader.characters.get(ref := str(token.character_id))) and not character.archived
    }


def _seat(loader: WorldLoader, ref: str) -> dict[str, Any]:
    if not (carrier := riding.carrier_of(loader.world, ref)):
        return {}
    seat = {"on": carrier, "steers": bool(riding.driven_by(loader.world, ref))}
    return {"rides": label(seat, loader.characters[carrier].located_by)}


def _token(token: Token, character: Character, world: World) -> dict[str, Any]:
    ref = str(character.id)
    status = status_of(world, ref)
    health = None if status.fullness is None else round(min(1, max(0, status.fullness)), 2)
    portrait = character.portrait and reverse("handouts:portrait", args=[character.campaign_id, character.id])
    held = [condition.label for condition in world.conditions(ref).values()]
    conditions = list(dict.fromkeys([*held, *status.chips]))
    icons = [condition_art(character.campaign, one) for one in conditions]
    return {
        "id": ref,
        "name": character.name,
        "portrait": portrait and f"{portrait}?v={character.portrait_version}",
        "face": character.face,
        "hero": character.hero,
        "friend": character.with_the_party,
        "owner": character.played_by,
        "at": token.at,
        "size": token.size,
        "elevation": token.elevation,
        "status": status.label,
        "hurt": status.tone in (Tone.WARN, Tone.BAD),
        "down": status.down,
        "inert": status.inert,
        **present_light.carried(token, character),
        "conditions": conditions,
        "icons": icons,
        "outlines": [emblems.outline(icon["emblem"]) for icon in icons[:ICONS_ON_A_TOKEN]],
        "health": label(health, character.read_by, otherwise=None),
        "speed": label(riding.speed(world, ref), character.read_by, otherwise=None),
        "farthest": label(_farthest(character, world), character.read_by, otherwise=None),
        "moved": label(token.moved, character.read_by, otherwise=0),
        "hidden": character.hidden,
        "concealed": character.hidden or (character.on_map and character.unseen and not character.hero),
    }


def _farthest(character: Character, world: World) -> float | None:
    ref = str(character.id)
    return (
        movement.farthest(world, ref)
        if world.is_acting(ref) and not character.campaign.free_movement
        else None
    )


def move(token: Token) -> Labelled:
    """`[x, y]`, followed by the cells walked this turn if there are any."""
    character = token.character
    spent = [label(token.moved, character.read_by)] if token.moved else []
    return label([token.x, token.y, *spent], character.located_by)


def listed(loader: WorldLoader, refs: Iterable[str]) -> list[Labelled]:
    return [label(ref, loader.characters[ref].located_by) for ref in refs if ref in loader.characters]


def fight(loader: WorldLoader) -> dict[str, Any]:
    """Whose turn it is, and whether the GM has still to put some combatant on the map."""
    running = loader.world.fight
    unplaced = any(one.in_fight and not one.on_map and not one.hidden for one in loader.characters.values())
    acting = [ref for ref in (running.acting if running else ()) if has_the_turn(loader.world, ref)]
    return {"acting": listed(loader, acting), "unplaced": label(unplaced, GM)}


def places(campaign: Campaign) -> list[Labelled]:
    """The scenes in play, if there are several. A scene's name is the GM's, so players get who is there."""
    if not shown.is_split(campaign):
        return []
    found = []
    for scene in shown.scenes(campaign):
        here = sorted(
            (not who["hero"], who["name"], str(who["owner_id"] or GM), who["hidden"])
            for token, who in shown.placed(campaign)
            if token["scene_id"] == scene.pk and seating.is_party(who)
        )
        # With separate sight, who else is on a scene is for a player to find out.
        watching = Visibility(scene).party.audience
        names = [
            label(name, owner if hidden else secrecy.widest(owner, watching))
            for _, name, owner, hidden in here
        ]
        place = {"id": str(scene.pk), "name": label(scene.name, GM), "who": names}
        found.append(label(place, seating.audience(campaign, scene.pk)))
    return found


def sight(visibility: Visibility, only: Container[UUID] | None = None) -> dict[str, Labelled]:
    """What each of the party sees, for the seats that see through their eyes."""
    return {
        str(key): label(visibility.lighting.drawn(key), visibility.shared_with(key))
        for key in visibility.eyes
        if visibility.scene.by_sight and (only is None or key in only)
    }


def ground(
    visibility: Visibility, *, with_all_walls: bool = True, only: Sequence[Outlook] | None = None
) -> dict[str, Any]:
    """The fog, and the walls and doors that it lets each seat know. The GM has `all_walls` besides."""
    doors = {
        key: _door(key, door, visibility.barriers.doors[key])
        for key, door in sorted(visibility.scene.doors.items())
    }

    def known_walls(outlook: Outlook) -> str:
        return " ".join(f"M{x1:g} {y1:g} {x2:g} {y2:g}" for x1, y1, x2, y2 in visibility.known_walls(outlook))

    def known_doors(outlook: Outlook) -> list[Labelled]:
        known = visibility.known_doors(outlook)
        if outlook is visibility.party:
            return [label(door, TABLE if key in known else GM) for key, door in doors.items()]
        return [door for key, door in doors.items() if key in known]

    return {
        "revealed": visibility.each(lambda outlook: outlook.revealed, only),
        "walls": visibility.each(known_walls, only),
        **(_all_walls(visibility) if with_all_walls else {}),
        "doors": visibility.each(known_doors, only),
    }


def _all_walls(visibility: Visibility) -> dict[str, Any]:
    """As drawn, for editing, and as they stand once the doorways are cleared, if that is any different."""
    drawn, fitted = visibility.scene.walls, visibility.barriers.walls
    same = fitted == tuple(map(tuple, drawn.values()))
    return {"all_walls": label(drawn, GM), "fitted_walls": label(None if same else fitted, GM)}


def _door(key: str, door: dict[str, Any], line: Segment) -> dict[str, Any]:
    apparent = "window" if door["kind"] == "window" else "door"
    kind = label(door["kind"], GM, otherwise=apparent)
    return {
        "id": key,
        "line": line,
        "kind": kind,
        "open": door["open"],
        "locked": label(door["locked"], GM),
    }


def drawings(visibility: Visibility) -> list[Labelled]:
    drawn = _DRAWINGS.rows(visibility.scene.campaign, visibility.scene.pk)
    return [_drawing(one, visibility) for one in drawn]


def has_templates(scene: Scene) -> bool:
    return any(row["aim"] for row in _DRAWINGS.values(scene.campaign, scene.pk).values())


def _drawing(drawing: Drawing, visibility: Visibility) -> Labelled:
    author = secrecy.members(drawing.author_id)
    shown = {"id": str(drawing.id), "author": author, "ink": drawing.ink, "area": drawing.area}
    full = {**shown, "private": drawing.private, "lines": [drawing.points]}
    if drawing.private:
        return label(full, author)
    if not visibility.scene.sees_apart:
        by_the_gm = str(drawing.author_id) in seating.gms(visibility.scene.campaign)
        return label(full, TABLE) if not by_the_gm else _under_fog(shown, drawing.points, visibility)
    cut = _under_fog(shown, drawing.points, visibility)
    if drawing.aim:  # A template shows where its caster stands.
        cut = label(cut, visibility.in_view_of(Area.from_json(drawing.aim).origin))
    return label(full, author, otherwise=cut)


def _under_fog(shown: dict[str, Any], points: list[list[float]], visibility: Visibility) -> Labelled:
    """What the GM draws is part of the map, and lies under the fog like the rest of it."""
    full = {**shown, "private": False, "lines": [points]}
    if visibility.scene.fog == Fog.OFF:
        return label(full, TABLE)

    def cut(outlook: Outlook) -> Labelled:
        lit = zip(points, outlook.mask.covers(np.array(points)) if outlook.mask else (), strict=True)
        lines = [[point for point, _ in run] for seen, run in groupby(lit, key=lambda pair: pair[1]) if seen]
        return label({**shown, "lines": lines}, TABLE if lines else GM)

    return label(full, GM, otherwise=visibility.each(cut))
