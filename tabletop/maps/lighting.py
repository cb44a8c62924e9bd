"""What one token sees of a scene, given its walls, its lights and the token's own senses."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import Any
from uuid import UUID

import numpy as np
import shapely
from django.utils.functional import cached_property

from tabletop.campaigns.row_cache import Values
from tabletop.maps import limits, shown, sight_shapes
from tabletop.maps.barriers import barriers_of
from tabletop.maps.geometry import shadows as shapes
from tabletop.maps.geometry.areas import Area
from tabletop.maps.geometry.mask import Packed
from tabletop.maps.geometry.segments import Point, Segment
from tabletop.maps.geometry.shadows import Eye, Region, Source, holds
from tabletop.maps.lights import Optics
from tabletop.maps.models import Fog, Scene
from tabletop.maps.props.stored import lights_on, zones_on
from tabletop.maps.sight_shapes import Air, Looker, Zones
from tabletop.maps.solids import solids_on
from tabletop.rules.arrivals import LINKS
from tabletop.rules.light import ALL_ROUND, Level, Vision

# Even in the dark, a character knows what is in the cells beside them. From their token's edge, in cells.
ARMS_LENGTH = 1.1


class Lighting:
    """A scene's light at this moment. Each part is worked out when it is first read."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.ambient = Level[scene.lighting.upper()]
        self._lookers: dict[UUID, Looker] = {}
        self._optics: dict[UUID, Optics] = {}

    @cached_property
    def tokens(self) -> dict[UUID, Values]:
        rows = shown.TOKENS.values(self.scene.campaign, self.scene.pk).values()
        return {row["character_id"]: row for row in sorted(rows, key=lambda row: row["id"].int)}

    def optics(self, character_id: UUID) -> Optics:
        if character_id not in self._optics:
            self._optics[character_id] = Optics.model_validate(self.tokens[character_id]["optics"])
        return self._optics[character_id]

    @cached_property
    def placed(self) -> dict[str, Source]:
        """The scene's own lights that are on. By day none of them makes a difference."""
        lights = lights_on(self.scene).items() if self.ambient < Level.BRIGHT else ()
        return {
            key: Source(one.at, one.bright, one.dim, one.cone, one.facing, one.colour, one.baked)
            for key, one in lights
            if one.on and one.dim
        }

    @cached_property
    def carried(self) -> dict[UUID, list[Source]]:
        """The lamps that shine, by their bearers."""
        if self.ambient is Level.BRIGHT:
            return {}
        holders = [key for key, row in self.tokens.items() if "lamps" in row["optics"]]
        found = {key: self._shining(key) for key in holders}
        return {key: sources for key, sources in found.items() if sources}

    @property
    def bearers(self) -> set[UUID]:
        """When one of these moves, anyone's view may change."""
        return set(self.carried)

    def _shining(self, character_id: UUID, at: Point | None = None) -> list[Source]:
        row, optics = self.tokens[character_id], self.optics(character_id)
        return [
            Source(
                at or (row["x"], row["y"]),
                self._on_map(lamp.bright),
                self._on_map(lamp.dim),
                max(lamp.cone, limits.NARROWEST_CONE),
                row["facing"] if lamp.cone < ALL_ROUND else 0,
                lamp.colour,
            )
            for lamp in optics.lamps
            if lamp.on and lamp.dim > 0 and not optics.veiled
        ]

    def glimpses(self, eye: UUID, bearer: UUID, at: Point | None = None) -> bool:
        """Whether a token sees any of the light that another bears, or bore `at` an earlier place."""
        looker = self.looker(eye)
        lamps = self._shining(bearer, at) if at else self.carried[bearer]
        return not looker.blind and any(
            not sight_shapes.seen_of(self.air, looker.eye, one).is_empty for one in lamps
        )

    def _on_map(self, distance: float) -> float:
        return min(self.scene.from_game_units(distance), limits.LIGHT_RADIUS)

    @cached_property
    def zones(self) -> Zones:
        if not any(zone.get("light") for zone in self.scene.zones.values()):
            return ()
        return tuple(
            (one.light, one.area) for one in zones_on(self.scene).values() if one.light and not one.secret
        )

    @cached_property
    def air(self) -> Air:
        scene, barriers = self.scene, barriers_of(self.scene)
        solids = solids_on(scene) if LINKS in scene.campaign.memory else []
        screens = tuple(line for solid in solids if solid.opaque for line in solid.diagonals(scene))
        fog = tuple(side for kind, area in self.zones if kind == "fog" for side in _sides(area))
        walls = shapes.shadows_of(barriers.sightlines_with(screens))
        fogged = shapes.shadows_of(barriers.sightlines_with(screens + fog)) if fog else walls
        painted = (scene.revealed, scene.size) if scene.fog == Fog.PAINTED else None
        return Air(walls, fogged, self.ambient, self.zones, painted)

    def level_at(self, point: Point) -> Level:
        if self.ambient is Level.BRIGHT and not self.zones:
            return Level.BRIGHT
        level = self.ambient
        for source in self.sources():
            gap = math.dist(source.at, point)
            if gap <= source.dim and holds(self.air.walls.lit_by(source), point):
                level = max(level, Level.BRIGHT if source.bright and gap <= source.bright else Level.DIM)
        inside = {kind for kind, _ in self.zones if holds(sight_shapes.zone_of(self.air, kind), point)}
        given = (each for each in Level if each.name.lower() in inside)
        return max([Level.DARK if "dark" in inside else level, *given])

    def is_fogged(self, start: Point, end: Point) -> bool:
        """Whether fog lies on the straight line between two points."""
        if not any(kind == "fog" for kind, _ in self.zones):
            return False
        return bool(sight_shapes.zone_of(self.air, "fog").distance(shapely.LineString([start, end])) == 0)

    def sources(self) -> list[Source]:
        return self._sources(self.carried)

    def _sources(self, carried: dict[UUID, list[Source]]) -> list[Source]:
        return [*self.placed.values(), *(source for lamps in carried.values() for source in lamps)]

    def looker(self, character_id: UUID, at: Point | None = None) -> Looker:
        if at:
            return self._looker(character_id, at)
        if character_id not in self._lookers:
            self._lookers[character_id] = self._looker(character_id, None)
        return self._lookers[character_id]

    def _looker(self, character_id: UUID, at: Point | None) -> Looker:
        row, scene = self.tokens[character_id], self.scene
        vision = self.optics(character_id).vision if row["optics"] else Vision()
        eye = Eye(at or (row["x"], row["y"]), scene.sight_range and scene.from_game_units(scene.sight_range))
        touch = (max(row["size"], 1) / 2 + ARMS_LENGTH) * scene.cell
        lamps = () if vision.blind or self.zones else self.carried.get(character_id, ())
        if any(lamp.cone >= ALL_ROUND and lamp.dim >= touch for lamp in lamps):
            touch = 0  # Their own light shows more.
        return Looker(
            eye, self._on_map(vision.darkvision), self._on_map(vision.blindsight), touch, vision.blind
        )

    def view(self, character_id: UUID, at: Point | None = None) -> Region:
        """What this token sees, or would if it stood `at` a point."""
        carried = self.carried | ({character_id: self._shining(character_id, at)} if at else {})
        looker = self.looker(character_id, at)
        return sight_shapes.view(self.air, looker, self._showing(looker, self._sources(carried)))

    def pieces(self, character_id: UUID) -> list[Region]:
        """The same view in overlapping parts, which spares the cost of joining them."""
        looker = self.looker(character_id)
        return sight_shapes.pieces(self.air, looker, self._showing(looker, self.sources()))

    def sees(self, character_id: UUID, points: Sequence[Point]) -> list[bool]:
        """Whether each point is in a token's view. Only those that are new to that view are tested."""
        looker = self.looker(character_id)
        sources = self._showing(looker, self.sources())
        slot = sight_shapes.sightings(self.air, looker, sources)
        known = slot.last
        if fresh := [point for point in points if point not in known]:
            inside = set(
                shapes.within_any(sight_shapes.pieces(self.air, looker, sources), np.array(fresh)).tolist()
            )
            known = known | {point: index in inside for index, point in enumerate(fresh)}
            slot.last = {point: known[point] for point in points}
        return [known[point] for point in points]

    def ground_seen(self, character_id: UUID, at: Point | None = None) -> Packed:
        """A view as the dots of a `Mask`. Lights and eyes that have not moved keep theirs."""
        looker, air, size = self.looker(character_id, at), self.air, self.scene.size
        unaided = sight_shapes.unaided_dots(air, looker, size)
        if self.ambient is not Level.DARK or looker.blind:
            return unaided
        carried = self.carried | ({character_id: self._shining(character_id, at)} if at else {})
        lit = sight_shapes.lit_dots(air, tuple(self.placed.values()), size)
        for lamp in self._showing(looker, chain.from_iterable(carried.values())):
            lit = lit | sight_shapes.lit_dots(air, (lamp,), size)
        return unaided | (lit & sight_shapes.dots_in_sight(air, looker.eye, size))

    def _showing(self, looker: Looker, sources: Iterable[Source]) -> tuple[Source, ...]:
        """The lights that add to a view."""
        if self.ambient is not Level.DARK or looker.blind:
            return ()
        return sight_shapes.in_view(self.air, looker.eye, tuple(sources))

    def drawn(self, character_id: UUID) -> str | dict[str, Any]:
        """What the browser needs to draw one token's view. A plain one is only its outline, as SVG points.

        Otherwise the view is `seen`, together with the path of each of its `lights`.
        """
        looker, air = self.looker(character_id), self.air
        if air.ambient is Level.BRIGHT and not (air.zones or looker.blind):
            corners = shapely.get_coordinates(self.view(character_id))
            return " ".join(map(str, corners.round(2).ravel().tolist()))
        sources = () if looker.blind else sight_shapes.in_view(air, looker.eye, tuple(self.sources()))
        lights = [sight_shapes.glow(air, looker.eye, source) for source in sources]
        return {
            "lights": [light for light in lights if light],
            "low_light": self.optics(character_id).vision.low_light,
            **sight_shapes.unlit(air, looker),
        }

    def glow(self, sources: Iterable[Source], *, whole: bool) -> list[dict[str, Any]]:
        """Lights as seen from nowhere in particular: `whole` for the GM, or else less what fog covers."""
        air = self.air._replace(painted=None) if whole else self.air
        return [light for source in sources if (light := sight_shapes.glow(air, None, source))]

    def shades(self, *, whole: bool) -> dict[str, str]:
        """The zones of light and darkness, likewise."""
        return (
            sight_shapes.shades(self.air._replace(painted=None) if whole else self.air, None)
            if self.zones
            else {}
        )


def _sides(area: Area) -> list[Segment]:
    return [(*start, *end) for start, end in pairwise(area.polygon().exterior.coords)]  # type: ignore[misc]
