"""Props and zones as labelled data.

In the dark a player gets what they see now, and otherwise what they have explored.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import product
from typing import Any
from uuid import UUID

import numpy as np
import shapely
from django.urls import reverse

from tabletop.campaigns.access import Viewer
from tabletop.handouts.models import Handout
from tabletop.journal import secrecy
from tabletop.journal.live import Update
from tabletop.journal.secrecy import GM, TABLE, Labelled, label
from tabletop.maps import shown
from tabletop.maps.geometry.mask import Mask
from tabletop.maps.geometry.segments import Point
from tabletop.maps.geometry.shadows import NOWHERE, Region, region, union
from tabletop.maps.models import Ambient, Scene
from tabletop.maps.props.cutting import Cut, known_ground
from tabletop.maps.props.frames import Frame
from tabletop.maps.props.ground import ground_of
from tabletop.maps.props.stored import MapZone, Prop, props_on, zones_on
from tabletop.maps.visibility import Outlook, Visibility
from tabletop.ui import emblems

EMBLEMS = {"fire": "flame", "smoke": "fluffy-cloud", "difficult": "thorny-vine", "trap": "wolf-trap"}
MOST_TELLING = 9  # Points along each side of a prop.
SMOKE_EDGE = 0.15  # Nobody sees into smoke, so it is known by the ground this near to it.
MOST_SAMPLES = 96  # Along each side of a zone that is partly under fog.


def props(visibility: Visibility) -> list[Labelled]:
    scene = visibility.scene
    placed = props_on(scene)
    pinned = [prop.source for prop in placed.values() if prop.kind == "pin"]
    handouts = scene.campaign.handouts.only("campaign", "title", "audience", "author", "archived")
    found = handouts.in_bulk(pinned) if pinned else {}
    known = cache(partial(known_ground, visibility))
    return [
        _prop(visibility, key, prop, found.get(prop.source) if prop.source else None, known)
        for key, prop in placed.items()
    ]


def cuts_of_picture(viewer: Viewer, picture_id: UUID) -> tuple[Cut, ...] | None:
    """What a player knows of each prop that shows it to them, or None if that is the whole of one."""
    cuts: list[Cut] = []
    for scene in shown.scenes(viewer.campaign):
        visibility = Visibility(scene)
        showing = (prop for prop in props_on(scene).values() if prop.source == picture_id)
        if seen := [prop for prop in showing if secrecy.may_read(viewer, _seen_by(visibility, prop))]:
            if (ground := known_ground(visibility, visibility.outlook_of(viewer))) is None:
                return None
            cuts += (Cut(prop.frame, ground) for prop in seen)
    return None if any(cut.is_whole for cut in cuts) else tuple(cuts)


def _address(plain: str, frame: Frame, ground: Mask | None) -> str:
    """It changes with the part that is known, so that the browser fetches the picture again."""
    cut = ground and Cut(frame, ground)
    return f"{plain}?part={cut.tag}" if cut and not cut.is_whole else plain


def _seen_by(visibility: Visibility, prop: Prop) -> str:
    if prop.hidden:
        return GM
    points = [prop.frame.at] if prop.kind == "pin" else _telling(prop.frame, visibility.scene.cell)
    dark = visibility.scene.lighting == Ambient.DARK
    return visibility.in_view_of(*points) if dark else visibility.explored_by(points)


@lru_cache(maxsize=512)
def _telling(frame: Frame, cell: float) -> list[Point]:
    """A prop shows once any of these does. They keep off its rim, which may poke through a wall."""

    def shares(side: float) -> list[float]:
        reach = max(0.25, 0.5 - 0.5 * cell / side)
        return list(np.linspace(-reach, reach, min(MOST_TELLING, max(2, round(side / cell)))).tolist())

    return [frame.at, *(frame.point(*share) for share in product(*map(shares, frame.size)))]


def _prop(
    visibility: Visibility,
    key: str,
    prop: Prop,
    handout: Handout | None,
    known: Callable[[Outlook], Mask | None],
) -> Labelled:
    campaign_id, audience = visibility.scene.campaign_id, _seen_by(visibility, prop)
    data: dict[str, Any] = {
        "id": key,
        **prop.model_dump(mode="json", include={"kind", "frame", "name", "emblem", "colour"}),
        "hidden": label(prop.hidden, GM),
        "locked": label(prop.locked, GM),
    }
    if prop.kind == "picture" and prop.source:
        data["picture"] = plain = reverse("maps:picture", args=[campaign_id, prop.source])
        if audience != GM:
            parts = visibility.each(lambda outlook: _address(plain, prop.frame, known(outlook)))
            data["picture"] = label(plain, GM, otherwise=parts)
    elif prop.kind == "pin":
        audience = secrecy.narrowest(audience, handout.seen_by if handout else GM)
        data["name"] = handout.title if handout else "A lost handout"
        data["url"] = handout and reverse("handouts:detail", args=[campaign_id, handout.pk])
        data["readers"] = label(_readers(prop, handout), GM)
    return label(data, audience)


def _readers(pin: Prop, handout: Handout | None) -> str:
    if handout is None or handout.archived:
        return "Its handout is archived or gone, so no player sees this pin."
    if handout.audience == GM and handout.author_id:
        return "Its page is a player's own. Only they can see this pin."
    if handout.audience == GM:
        if pin.hidden:
            return "Revealing this pin lets every player read its handout."
        return "No player may read its handout, so none sees this pin."
    if handout.audience == TABLE:
        return "Every player may read its handout, whether or not the pin is hidden."
    return "Its handout is shared with chosen players. Only they can see this pin."


def zones(visibility: Visibility) -> list[Labelled]:
    return [_zone(visibility, key, zone) for key, zone in zones_on(visibility.scene).items()]


def _zone(visibility: Visibility, key: str, zone: MapZone) -> Labelled:
    scene, game = visibility.scene, visibility.scene.campaign.ruleset
    name, ground = zone.title(game), ground_of(scene, zone.area)
    look = zone.kind or ("smoke" if zone.light == "fog" else "")
    data = {
        "id": key,
        "name": name,
        "look": look,
        "emblem": EMBLEMS.get(look) or emblems.pick(name, "condition"),
        **zone.model_dump(include={"cost", "rounds", "sprung", "secret"}),
    }
    values = zone.model_dump(include={"name", "harm", "cost", "light", "rounds", "prey"})
    editable = {
        "kind": zone.kind,
        "shape": zone.area.shape.value,
        "frame": Frame.around(zone.area).model_dump(),
        "values": values | {"condition": game.condition_label(zone.condition)},
    }
    whole = data | _drawn(ground) | editable
    if zone.secret:
        return label(whole, GM)

    def known(outlook: Outlook) -> Labelled:
        part = _known_part(visibility, outlook, zone, ground)
        return label(None, GM) if part.is_empty else label(data | _drawn(part), TABLE)

    return label(whole, GM, otherwise=visibility.each(known))


def _known_part(visibility: Visibility, outlook: Outlook, zone: MapZone, ground: Region) -> Region:
    scene = visibility.scene
    if zone.light in ("fog", "dark") and scene.by_sight:
        views = [visibility.views[eye] for eye in outlook.eyes]
        # A view through a wall's far side is as near, but does not reach into the ground that the zone could.
        rim = ground_of(scene, zone.area.grown(SMOKE_EDGE))
        if any((view & rim).area > 1e-3 for view in views):
            return ground
    if scene.lighting == Ambient.DARK:
        part = union(region(visibility.views[eye] & ground) for eye in outlook.eyes)
        return part if part.area > 1e-3 else NOWHERE
    return ground if outlook.mask is None or ground.is_empty else _uncovered(ground, outlook.mask)


def _uncovered(ground: Region, mask: Mask) -> Region:
    left, top, right, bottom = ground.bounds
    step = max(0.25, max(right - left, bottom - top) / MOST_SAMPLES)
    xs, ys = np.arange(left, right, step), np.arange(top, bottom, step)
    centres = np.stack(np.meshgrid(xs, ys), axis=-1) + step / 2
    inside = shapely.contains_xy([ground], centres.reshape(-1, 2)).reshape(len(ys), len(xs))
    seen = mask.covers(centres)
    if not (seen & inside).any():
        return NOWHERE
    if seen[inside].all():
        return ground
    rows, edges = np.nonzero(np.diff(seen.astype(np.int8), axis=1, prepend=0, append=0))
    rows, starts, ends = rows[::2], edges[::2], edges[1::2]
    runs = shapely.box(left + starts * step, top + rows * step, left + ends * step, top + (rows + 1) * step)
    return region(shapely.union_all(runs).simplify(0) & ground)


def _drawn(ground: Region) -> dict[str, Any]:
    parts = [part for part in shapely.get_parts(ground) if not part.is_empty]
    rings = (
        [shapely.get_coordinates(ring).round(2).tolist() for ring in shapely.get_rings(parts)]
        if parts
        else []
    )
    middle = max(parts, key=lambda part: part.area).point_on_surface() if parts else None
    return {"rings": rings, "badge": middle and [round(middle.x, 2), round(middle.y, 2)]}


def patch(update: Update, visibility: Visibility, columns: set[str], *, looked: bool) -> dict[str, Any]:
    """`looked` says that someone has explored more, or that a view has changed in the dark."""
    scene, parts = visibility.scene, {}
    if "props" in columns or (scene.props and (looked or update.changed(Handout))):
        parts["props"] = props(visibility)
    if "zones" in columns or (scene.zones and (looked or columns & {"walls", "doors"})):
        parts["zones"] = zones(visibility)
    return parts


def is_secret(update: Update, scene: Scene) -> bool:
    """Whether all that changed on a scene is hidden, and was before: players then get no frame at all."""
    flags = {"props": "hidden", "zones": "secret"}

    def hidden(path: Sequence[str], piece: Any) -> bool:
        if len(path) < 2 or path[0] not in flags or flags[path[0]] in path[2:3]:
            return False
        whole = piece if len(path) == 2 else getattr(scene, path[0]).get(path[1])
        return bool(whole and whole.get(flags[path[0]]))

    made = (change for entry in update.entries for change in entry.changes if change["id"] == str(scene.pk))
    return all(hidden(change["path"], change.get("after") or change.get("before")) for change in made)
