import base64
import json
import struct
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tabletop.maps import limits
from tabletop.maps.errors import MapFileError
from tabletop.maps.uvtt import inspect_map, read_map
from tests.maps.files import encoded, points, uvtt


def test_the_origin_is_taken_from_walls_doors_and_lights_alike():
    light = {"position": {"x": 7, "y": 2}, "range": 5}
    report = inspect_map(
        uvtt(origin=(2, 1), walls=[[(7, 2), (9, 2)]], doors=[[(7, 2), (7, 3)]], lights=[light])
    )
    assert report["walls"] == [[5, 1, 7, 1]]
    assert report["doors"] == [[5, 1, 5, 2]]
    assert report["lights"] == [[5, 1, 5]]
    assert (report["kind"], report["columns"], report["rows"], report["warnings"]) == ("map", 10, 10, [])


@pytest.mark.parametrize("version", [0.2, 0.3, "0.3", 1.0, 1])
def test_known_formats_load_without_a_warning(version):
    assert read_map(uvtt(format=version)).warnings == []


@pytest.mark.parametrize(
    "written",
    [
        b'"image": "%s"',
        b'"image":"data:image/png;base64,%s"',
        b'"image": "\\n%s"',
        b'"extra": {"image": "AAAA"}, "image": "%s"',
    ],
)
def test_the_picture_is_found_however_it_is_written(monkeypatch, written):
    monkeypatch.setattr("tabletop.maps.uvtt.BASE64_AT_ONCE", 8)
    picture = encoded(Image.new("RGB", (8, 8), "red"))
    data = b'{"resolution": {"map_size": {"x": 1, "y": 1}}, %s}' % (written % base64.b64encode(picture))
    assert read_map(data).picture == picture


def test_an_unknown_format_only_warns():
    found = read_map(uvtt(format=7.5, walls=[[(1, 1), (2, 1)]]))
    assert found.walls == [(1, 1, 2, 1)]
    assert "7.5" in found.warnings[0]


def test_geometry_outside_the_picture_is_clipped_and_the_border_is_kept():
    walls = [[(-5, 2), (4, 2)], [(20, 20), (30, 20)], [(0, 0), (10, 0)], [(3, 3), (3, 3)], [(8, 8), (12, 12)]]
    found = read_map(uvtt(walls=walls))
    assert found.walls == [(0, 2, 4, 2), (0, 0, 10, 0), (8, 8, 10, 10)]
    assert "clipped" in found.warnings[0]


def test_an_outline_that_stops_just_short_is_closed():
    pillar = points((1, 1), (2, 1), (2, 2), (1, 2), (1, 1.01))
    assert read_map(uvtt(objects_line_of_sight=[pillar])).objects[-1] == (1, 1.01, 1, 1)


def test_a_portal_is_a_door_unless_it_says_it_is_not_closed():
    bounds = points((1, 1), (2, 2))
    portals = [{"bounds": bounds}, {"bounds": bounds, "closed": False}, {"bounds": bounds, "closed": None}]
    assert [portal.blocks_sight for portal in read_map(uvtt(portals=portals)).portals] == [True, False, True]


def test_a_path_in_place_of_the_picture_is_not_opened(tmp_path):
    path = tmp_path / "map.png"
    Image.new("RGB", (80, 80)).save(path)
    found = read_map(uvtt(image=str(path), walls=[[(1, 1), (2, 1)]]))
    assert (found.picture, found.walls) == (None, [(1, 1, 2, 1)])
    assert "no picture" in found.warnings[0]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_plain_picture_is_told_by_its_content(kind):
    report = inspect_map(encoded(Image.new("RGB", (60, 40)), kind))
    assert (report["kind"], report["picture"], report["columns"]) == ("map", [60, 40], None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_reads_the_same(encoding):
    data = uvtt(walls=[[(1, 1), (2, 1)]])
    assert inspect_map(data.decode().encode(encoding)) == inspect_map(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "neither"),
        (b"\x00\xff\xfe\xfd", "neither"),
        (b"[" * 100_000, "neither"),
        (b'{"name": 1}', "resolution"),
        (uvtt()[:-40], "cut short"),
        (uvtt(walls=[[(1, "far"), (2, 1)]]), r"line_of_sight\.0\.0\.y"),
        (uvtt(walls=[[(1, float("nan")), (2, 1)]]), "finite"),
        (uvtt(size=(501, 1)), "500 cells"),
        (encoded(Image.effect_noise((200, 200), 50))[:-900], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(MapFileError, match=cause):
        inspect_map(data)


@pytest.mark.parametrize("side", [12_500, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    data = bytearray(encoded(Image.new("RGB", (1, 1))))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(MapFileError, match="150 megapixels"):
        read_map(bytes(data))


def test_too_many_walls_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "WALLS", 1)
    with pytest.raises(MapFileError, match="limit for a map is 1 wall"):
        read_map(uvtt(walls=[[(1, 1), (2, 1), (2, 2)]]))


JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["x", "y", "bounds", "map_size"]), inner),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.sampled_from(["format", "resolution", "line_of_sight", "portals", "lights", "image"]), JSON)
def test_any_value_in_any_field_gives_a_map_or_a_one_line_refusal(key, value):
    try:
        assert read_map(json.dumps(json.loads(uvtt()) | {key: value}).encode()).size
    except MapFileError as error:
        assert "\n" not in str(error)
