"""Props, labels and pins. The dungeon's wall is at x = 6, and the party is west of it."""

import io
import json
import math

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tabletop.archive.bundles import contents, packing, unpacking
from tabletop.archive.bundles.container import Bundle
from tabletop.maps import limits
from tabletop.maps.search import SCENES
from tests.maps.dungeon import HALL, SECRET
from tests.maps.files import encoded


def add(dungeon, kind, x, y=2.5, **more):
    return dungeon.gm("add_prop", kind=kind, frame={"at": [x, y]}, **more)["key"]


def names(dungeon, seat):
    return [prop["name"] for prop in dungeon.state(seat)["props"]]


def upload(night):
    picture = Image.new("RGBA", (40, 20), (0, 0, 0, 0))
    picture.paste((200, 0, 0, 255), (20, 0, 40, 20))
    file = SimpleUploadedFile("red_rug.png", encoded(picture))
    return night.gm.post("maps:upload_picture", file=file).json()["result"]


def test_props_are_ordered_locked_copied_and_undone(night, dungeon, monkeypatch):
    crate, sign = add(dungeon, "emblem", 1, name="Old barrel"), add(dungeon, "label", 2, name="Mill")
    assert dungeon.state(night.player)["props"][0]["emblem"] == "barrel"
    dungeon.gm("change_prop", key=sign, to="back", locked=True)
    dungeon.gm("copy_prop", key=crate)
    assert names(dungeon, night.player) == ["Mill", "Old barrel", "Old barrel"]
    monkeypatch.setattr(limits, "PROPS", 3)
    for verb, order, reason in (
        ("change_prop", {"key": sign, "frame": {"at": [3, 3]}}, "locked"),
        ("delete_prop", {"key": sign}, "locked"),
        ("change_prop", {"key": sign, "name": " "}, "needs some text"),
        ("change_prop", {"key": crate, "frame": {"at": [30, 3]}}, "off the edge"),
        ("change_prop", {"key": crate, "emblem": "../x"}, "no emblem"),
        ("copy_prop", {"key": crate}, "limit for a scene is 3"),
    ):
        assert reason in dungeon.order(night.gm, verb, **order).text
    dungeon.gm("delete_prop", key=crate)
    for _ in range(3):
        night.gm.post("combat:undo")
    assert names(dungeon, night.player) == ["Old barrel", "Mill"]


def test_a_picture_keeps_its_transparency_and_is_served_only_while_it_can_be_seen(night, dungeon, pushed_to):
    kept = upload(night)
    assert (kept["name"], kept["size"]) == ("red rug", [40, 20])
    with pushed_to(night.player) as frames:
        key = add(dungeon, "picture", 2, source=kept["id"], name="Rug", hidden=True)
        dungeon.gm("change_prop", key=key, frame={"at": [7.5, 2.5]})
    assert not frames
    dungeon.gm("change_prop", key=key, hidden=False)
    assert night.player.get("maps:picture", kept["id"]).status_code == 404
    with pushed_to(night.player) as frames:
        dungeon.gm("door", key=dungeon.door, open=True)
    assert "Rug" in json.dumps(frames)
    served = Image.open(io.BytesIO(night.player.get("maps:picture", kept["id"]).content))
    assert (served.getpixel((2, 2))[3], served.getpixel((38, 2))[3]) == (0, 255)
    refused = night.gm.post("maps:upload_picture", file=SimpleUploadedFile("a.png", b"<svg/>"))
    assert "not a JPEG" in refused.text


def test_in_the_dark_only_what_is_in_view_is_sent(night, dungeon, pushed_to):
    add(dungeon, "label", 0.5, name="Far")
    dungeon.gm("draw_zone", kind="difficult", shape="box", frame={"at": [0.5, 2.5]})
    night.update(dungeon.scene, lighting="dark")
    assert (names(dungeon, night.player), dungeon.state(night.player)["zones"]) == ([], [])
    with pushed_to(night.player) as frames:
        dungeon.move(night.player, dungeon.hero, [1.5, 2.5])
    assert "Far" in json.dumps(frames) and "Difficult ground" in json.dumps(frames)


def test_a_pin_shows_only_to_its_handouts_readers_and_revealing_it_shares_the_handout(
    night, dungeon, pushed_to
):
    night.gm.post("handouts:new", title="Inscription", text="Beware")
    handout = night.campaign.handouts.get()
    pin = add(dungeon, "pin", 2, source=handout.pk)
    assert names(dungeon, night.player) == []
    dungeon.gm("change_prop", key=pin, hidden=False)
    [shown] = dungeon.state(night.player)["props"]
    assert "Beware" in night.player.client.get(shown["url"]).text
    night.gm.post("combat:undo")
    assert night.player.client.get(shown["url"]).status_code == 404

    night.gm.post("handouts:share", handout.pk, readers="chosen", members=night.other.member.pk)
    dungeon.gm("change_prop", key=pin, hidden=False)
    assert (names(dungeon, night.player), names(dungeon, night.other)) == ([], ["Inscription"])
    with pushed_to(night.other) as frames:
        night.gm.post("handouts:archive", handout.pk)
    assert '"props": []' in json.dumps(frames)

    night.player.post("handouts:new", title="Diary", text="Mine")
    dungeon.gm(
        "change_prop",
        key=add(dungeon, "pin", 2, source=night.campaign.handouts.get(title="Diary").pk),
        hidden=False,
    )
    assert (names(dungeon, night.player), names(dungeon, night.other)) == (["Diary"], [])


def test_an_imported_copy_points_at_its_own_picture_and_handout(night, dungeon):
    night.gm.post("handouts:new", title="Inscription", text="Beware")
    add(dungeon, "pin", 2, source=night.campaign.handouts.get().pk)
    add(dungeon, "picture", 2, source=upload(night)["id"])
    file = io.BytesIO()
    packing.export_campaign(night.campaign.pk, file)
    copy = unpacking.import_campaign(contents.read_contents(Bundle(file)), None)
    picture = copy.prop_pictures.get()
    sources = {prop["source"] for prop in copy.scenes.get().props.values()}
    assert sources == {str(picture.pk), str(copy.handouts.get().pk)}
    assert str(copy.pk) in picture.picture and picture != night.campaign.prop_pictures.get()


def test_a_large_prop_shows_to_one_who_stands_on_its_end_but_not_through_a_wall(night, dungeon):
    dungeon.gm("ambient", lighting="dark")
    for name, frame in (
        ("Deck", {"at": [5.5, 5], "size": [1, 20]}),
        ("Rug", {"at": [7.8, 2.5], "size": [4, 2]}),
    ):
        dungeon.gm("add_prop", kind="emblem", name=name, frame=frame)
    assert names(dungeon, night.player) == ["Deck"]


def test_only_the_gm_finds_a_scene_by_name(night, dungeon):
    found = [len(SCENES.search(seat.viewer, ["crypt"], 5)) for seat in (night.gm, night.player)]
    assert found == [1, 0]


def test_a_picture_is_blanked_where_its_prop_lies_on_unknown_ground(night, dungeon):
    """The picture's left half is green and its right half magenta. The prop straddles the wall."""
    picture = Image.new("RGB", (200, 100), HALL)
    picture.paste(SECRET, (100, 0, 200, 100))
    kept = night.gm.post("maps:upload_picture", file=SimpleUploadedFile("a.png", encoded(picture)))
    frame = {"at": [6, 2.5], "size": [8, 1]}
    key = dungeon.gm("add_prop", kind="picture", source=kept.json()["result"]["id"], frame=frame)["key"]
    addresses, tags = set(), set()

    def shown(seat=night.player):
        """Whether the pixels one cell and 3.5 cells from the middle are there, from left to right."""
        address = dungeon.state(seat)["props"][0]["picture"]
        response = seat.client.get(address)
        assert (address in addresses) == (response["ETag"] in tags)
        addresses.add(address), tags.add(response["ETag"])
        sent = Image.open(io.BytesIO(response.content)).convert("RGBA")
        pixels = [sent.getpixel((x, 50)) for x in (12, 75, 125, 187)]
        for (*colour, alpha), drawn in zip(pixels, (HALL, HALL, SECRET, SECRET), strict=True):
            assert (math.dist(colour, drawn) < 20) == (alpha == 255)  # Not merely transparent.
        return [alpha == 255 for *_, alpha in pixels]

    assert shown() == [True, True, False, False]
    dungeon.gm("change_prop", key=key, frame=frame | {"angle": 180})
    assert shown() == [False, False, True, True]
    dungeon.gm("door", key=dungeon.door, open=True)
    assert shown() == shown(night.gm) == [True] * 4
    dungeon.gm("ambient", lighting="dark")
    far, _, beside_the_hero, behind = shown()
    assert beside_the_hero and not (far or behind)
