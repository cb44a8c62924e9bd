"""Positions are in map units from the top left. A unit is one cell until the GM aligns the grid."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.db import models
from django.utils import timezone

from tabletop.campaigns.models import CampaignRow, Member, Step
from tabletop.characters.models import Character
from tabletop.journal import secrecy
from tabletop.maps.geometry.grids import Body, Diagonals, Grid, GridKind
from tabletop.maps.geometry.segments import Point

if TYPE_CHECKING:
    from tabletop.maps.geometry.mask import Mask

GRIDS = {
    GridKind.SQUARE.value: "Squares",
    GridKind.HEX_ROWS.value: "Hexes in rows",
    GridKind.HEX_COLUMNS.value: "Hexes in columns",
    GridKind.NONE.value: "No grid",
}
DIAGONALS = {
    Diagonals.TRUE.value: "True distance, to the nearest square",
    Diagonals.ALTERNATE.value: "Every second one counts double",
    Diagonals.EQUAL.value: "The same as a straight step",
}


class Fog(models.TextChoices):
    OFF = "off", "No fog"
    PAINTED = "painted", "Painted by the GM"
    SIGHT = "sight", "The party's line of sight"


class Ambient(models.TextChoices):
    BRIGHT = "bright", "Bright"
    DIM = "dim", "Dim"
    DARK = "dark", "Dark"


class Scene(CampaignRow):
    name = models.CharField(max_length=100)
    width = models.FloatField()
    height = models.FloatField()
    picture = models.FileField(max_length=200, blank=True)  # As uploaded, and never served.
    picture_width = models.PositiveIntegerField(default=0)  # In pixels, as shown.
    picture_height = models.PositiveIntegerField(default=0)
    picture_bytes = models.PositiveIntegerField(default=0)
    grid_kind = models.CharField(max_length=12, choices=GRIDS, default=GridKind.SQUARE.value)
    diagonals = models.CharField(max_length=12, choices=DIAGONALS, default=Diagonals.TRUE.value)
    cell = models.FloatField(default=1)
    offset_x = models.FloatField(default=0)
    offset_y = models.FloatField(default=0)
    scale = models.FloatField()  # The game's units in one cell.
    fog = models.CharField(max_length=10, choices=Fog, default=Fog.OFF)
    sight_range = models.FloatField(null=True, blank=True)  # In the game's units.
    separate_sight = models.BooleanField(default=False)  # Each player sees only through their own characters.
    revealed = models.TextField(blank=True)  # An encoded Mask.
    explored = models.JSONField(default=dict, blank=True)  # More of them: see explored.py.
    walls = models.JSONField(default=dict, blank=True)  # {key: [x1, y1, x2, y2]}
    doors = models.JSONField(default=dict, blank=True)  # {key: {line, kind, open, locked}}
    zones = models.JSONField(default=dict, blank=True)  # {key: props.stored.MapZone}
    props = models.JSONField(default=dict, blank=True)  # {key: props.stored.Prop}
    lighting = models.CharField(max_length=10, choices=Ambient, default=Ambient.BRIGHT)
    lights = models.JSONField(default=dict, blank=True)  # {key: lights.Light}
    shown = models.BooleanField(default=False)  # In play. True of one scene, or more once the party splits.
    secondary = models.BooleanField(default=False)  # It came into play as someone went there by themselves.
    archived = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    derived = frozenset({"explored"})

    names_rows_in = "props"  # A pin opens a page.

    class Meta:
        default_related_name = "scenes"

    def __str__(self) -> str:
        return self.name

    @property
    def size(self) -> tuple[float, float]:
        return self.width, self.height

    @property
    def cells(self) -> tuple[int, int]:
        return round(self.width / self.cell), round(self.height / self.cell)

    @property
    def grid(self) -> Grid:
        offset = (self.offset_x, self.offset_y)
        return Grid(GridKind(self.grid_kind), self.cell, offset, Diagonals(self.diagonals))

    @property
    def step(self) -> Step:
        """Changes in front of the party are play. Preparation stays off the Undo button."""
        return Step.PLAY if self.shown else Step.EDIT

    @property
    def by_sight(self) -> bool:
        """Whether each token's own view decides who is seen. In the dark it does, whatever the fog."""
        return self.fog == Fog.SIGHT or self.lighting == Ambient.DARK

    @property
    def conceals(self) -> bool:
        return self.fog != Fog.OFF or self.by_sight

    @property
    def sees_apart(self) -> bool:
        return self.separate_sight and self.by_sight

    @property
    def explores_apart(self) -> bool:
        return self.separate_sight and self.fog == Fog.SIGHT

    def load_mask(self) -> "Mask":
        from tabletop.maps.geometry.mask import Mask  # numpy would be a fifth of a small command's time.

        return Mask.decode(self.revealed, *self.size)

    def holds(self, point: Point) -> bool:
        return 0 < point[0] < self.width and 0 < point[1] < self.height

    def from_game_units(self, distance: float) -> float:
        return distance / self.scale * self.cell

    def noticed_by(self, fields: set[str]) -> str:
        """Preparing a scene is the GM's business."""
        was_shown = "shown" in fields and "created" not in fields
        return secrecy.TABLE if self.shown or was_shown else secrecy.GM

    def topics(self, fields: set[str]) -> list[str]:
        return (
            ["scene"]
            if fields - {"revealed", "explored", "walls", "doors", "zones", "props", "lights"}
            else []
        )


class Token(CampaignRow):
    scene = models.ForeignKey(Scene, on_delete=models.CASCADE)
    character = models.ForeignKey(Character, on_delete=models.CASCADE)
    x = models.FloatField()
    y = models.FloatField()
    size = models.FloatField(default=1)  # In cells.
    elevation = models.FloatField(default=0)  # In the game's units.
    moved = models.FloatField(default=0)  # Cells walked during this turn of a fight.
    facing = models.FloatField(default=0)  # Of a cone of light, in degrees clockwise from east.
    optics = models.JSONField(default=dict, blank=True)  # A `lights.Optics`, less its defaults.

    walked: Sequence[Point] = ()  # The path that it took in this command. Not stored.
    slowed: float = 0  # What difficult ground added to that path, in the game's units.

    class Meta:
        default_related_name = "tokens"
        constraints = [models.UniqueConstraint(fields=["character", "scene"], name="one_token_a_scene")]

    def __str__(self) -> str:
        return f"{self.character}'s token"

    @property
    def at(self) -> Point:
        return self.x, self.y

    def body(self, scene: Scene) -> Body:
        return Body(self.at, self.size, self.elevation / scene.scale)

    def topics(self, fields: set[str]) -> list[str]:
        # Topics go to everyone, and even the fact that a hidden token moved is a secret.
        return []


class Stairs(CampaignRow):
    """A way from one place to another, on the same scene or a different one."""

    scene = models.ForeignKey(Scene, on_delete=models.CASCADE)
    x = models.FloatField()
    y = models.FloatField()
    to_scene = models.ForeignKey(Scene, on_delete=models.CASCADE, related_name="stairs_arriving")
    to_x = models.FloatField()
    to_y = models.FloatField()
    name = models.CharField(max_length=60, default="Stairs")  # Players see it, unlike a scene's.
    two_way = models.BooleanField(default=True)
    secret = models.BooleanField(default=False)
    locked = models.BooleanField(default=False)

    class Meta:
        default_related_name = "stairs"
        verbose_name = verbose_name_plural = "stairs"

    def __str__(self) -> str:
        return self.name

    def topics(self, fields: set[str]) -> list[str]:
        return []

    def noticed_by(self, fields: set[str]) -> str:
        unknown = self.secret and ("secret" not in fields or "campaign_id" in fields)
        return secrecy.GM if unknown or fields == {"locked"} else secrecy.TABLE


class Drawing(CampaignRow):
    """A pen stroke, or the outline of a template."""

    scene = models.ForeignKey(Scene, on_delete=models.CASCADE)
    author = models.ForeignKey(Member, on_delete=models.CASCADE)
    points: "models.JSONField[Any]" = models.JSONField()
    ink = models.CharField(max_length=10)
    area = models.BooleanField(default=False)
    aim: "models.JSONField[Any]" = models.JSONField(null=True, blank=True)  # A template's Area.
    private = models.BooleanField(default=False)

    author_id: UUID

    class Meta:
        default_related_name = "drawings"

    def __str__(self) -> str:
        return "A template" if self.area else "A drawing"

    def topics(self, fields: set[str]) -> list[str]:
        return []


class PropPicture(CampaignRow):
    """An uploaded picture, which any number of props can show."""

    name = models.CharField(max_length=200, blank=True)
    picture = models.CharField(max_length=200)  # A name in the picture storage.
    width = models.PositiveIntegerField()  # In pixels.
    height = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        default_related_name = "prop_pictures"

    def __str__(self) -> str:
        return self.name or "A picture"

    def topics(self, fields: set[str]) -> list[str]:
        return []

    def noticed_by(self, fields: set[str]) -> str:
        return secrecy.GM
