"""A hall and a hidden room with a door between them, imported the way a GM would."""

import json
from functools import cache

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageDraw

from tabletop.journal import hooks
from tabletop.maps.models import Scene
from tests.maps.files import uvtt
from tests.support.copies import made_once

PIXELS = 100
HALL, SECRET = (40, 110, 60), (255, 0, 255)


@cache
def two_rooms():
    """12 by 6 cells. The room east of x = 6 is magenta right up to the wall, whose door is at y = 2 to 3."""
    picture = Image.new("RGB", (12 * PIXELS, 6 * PIXELS), HALL)
    ImageDraw.Draw(picture).rectangle((6 * PIXELS, 0, 12 * PIXELS, 6 * PIXELS), SECRET)
    walls = [[(6, 0), (6, 2)], [(6, 3), (6, 6)], [(10.25, 4), (10.25, 6)]]
    return uvtt(size=(12, 6), walls=walls, doors=[[(6, 2), (6, 3)]], picture=picture)


def upload(seat, data, name="crypt.dd2vtt"):
    return seat.post("maps:upload", file=SimpleUploadedFile(name, data))


class Dungeon:
    def __init__(self, night, data=None):
        self.night = night
        assert upload(night.gm, data or two_rooms()).status_code == 200
        self.id = night.campaign.scenes.latest("created").pk

    @staticmethod
    @made_once
    def ambush(night):
        """Shown, with the player's hero beside the door and a foe behind it."""
        dungeon = Dungeon(night)
        dungeon.hero, dungeon.foe = night.hero("Wren"), night.npc("Zygmunt the Lurker")
        dungeon.place(dungeon.hero, 5.5, 2.5)
        dungeon.place(dungeon.foe, 9.5, 2.5)
        assert night.gm.post("maps:show", dungeon.id).status_code == 204
        return dungeon

    @property
    def scene(self):
        return Scene.objects.get(pk=self.id)

    @property
    def door(self):
        return next(key for key, door in self.scene.doors.items() if door["line"] == [6, 2, 6, 3])

    def order(self, seat, verb, **order):
        body = json.dumps(order, default=str)
        return seat.client.post(seat.url(f"maps:{verb}", self.id), body, content_type="application/json")

    def gm(self, verb, **order):
        response = self.order(self.night.gm, verb, **order)
        assert response.status_code == 200, response.content
        return response.json()["result"]

    def place(self, character, x, y):
        self.gm("place", characters=[character.pk], at=[x, y])

    def move(self, seat, character, *path):
        return hooks.socket_handlers()["map.move"](
            seat.viewer, {"scene": str(self.id), "paths": {str(character.pk): path}}
        )

    def at(self, character):
        return self.scene.tokens.get(character=character).at

    def state(self, seat):
        return seat.get("maps:state").json()

    def names(self, seat):
        return {token["name"] for token in self.state(seat)["tokens"].values()}
