"""What one handout or picture may cost."""

import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy as np
import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from PIL import ExifTags, Image, WebPImagePlugin

from tabletop.campaigns import bands, decoding
from tabletop.handouts import budget, cropping, forms, markdown, pictures
from tabletop.handouts.vault import front_matter
from tabletop.handouts.vault.importing import Plan
from tabletop.handouts.vault.reading import Vault
from tabletop.journal import secrecy
from tabletop.maps.errors import MapFileError
from tabletop.maps.pictures import reading, tiles
from tabletop.rules import Refusal


def table(columns, rows):
    return "|a" * columns + "|\n" + "|-" * columns + "|\n" + "x\n" * rows


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("[" * 2001, "2,000 opening square brackets"),
        (table(200, 200), "10,000 table cells"),
        ("\r".join([table(60, 60)] * 3).replace("\n", "\r"), "10,000 table cells"),
        (f"[a]: https://example.com/{'y' * 1000}\n\n" + "[a] " * 200, "200,000 characters of link addresses"),
    ],
    ids=["brackets", "one table", "three tables", "links"],
)
def test_a_costly_text_is_refused_by_name_and_a_stored_one_is_plain(text, limit):
    assert limit in forms.TextForm({"text": text}).errors["text"][0]
    shown = markdown.render(f"**<b>**\n\n{text}")
    assert shown.startswith("<p>**&lt;b&gt;**</p>")
    assert shown.count("[") == text.count("[")


def test_a_text_within_the_limits_is_formatted():
    assert markdown.render(table(10, 20) + "\n" + "a | b\n" * 500).count("<td>") == 200


def test_texts_share_a_budget_in_which_the_first_and_the_small_still_fit(monkeypatch):
    monkeypatch.setattr(budget, "MOST_MARKS", 100)
    with budget.shared():
        assert "<table>" in markdown.render(table(10, 10))
    for costly in (table(10, 10), "[" * 10, "1. " * 9 + "a" + "\na" * 5, ">" * 9 + "a\n" * 6):
        with budget.shared():
            markdown.render("First")
            assert "marks of formatting in one request" in markdown.render(costly)
            assert markdown.render("*Small*") == "<p><em>Small</em></p>\n"


def test_an_import_is_refused_whole_by_name_and_ordinary_pages_cost_nothing(night, monkeypatch):
    def plan(text, pages):
        with budget.shared():
            return Plan(night.gm.viewer, Vault({f"{n}.md": text for n in range(pages)}))

    with pytest.raises(Refusal, match="500,000 opening square brackets in one import"):
        plan("[" * 1990, 5000)
    monkeypatch.setattr(budget, "MOST_MARKS", 1)
    with pytest.raises(Refusal, match=r"marks of formatting in one request\. Import a part"):
        plan("[a]: /x\n\n" + "[a] and words " * 100, 2)
    ordinary = "[[Inn]]: a [place][1].[^1]\n" + "See [[Inn]]. " * 300 + "\n\n[1]: /inn\n[^1]: Or so they say."
    assert len(plan(ordinary, 3).new) == 3


def test_costly_properties_refuse_an_import_before_any_is_read(night, monkeypatch):
    usual = "---\ntags: [inn, town]\naliases:\n  - The Bell\nowner: '[[Mara]]'\nbuilt: 1204-03-01\n---\nWarm."
    assert front_matter.marks(usual) == 0
    monkeypatch.setattr(front_matter, "split", None)
    for costly in ("a: [" + "b," * 4000 + "]", "a: " + "[" * 2000, "a: b\r" * 1900):
        vault = Vault({f"{n}.md": f"---\n{costly}\n---\n" for n in range(50)})
        with budget.shared(), pytest.raises(Refusal, match=r"formatting in one request\. Import a part"):
            Plan(night.gm.viewer, vault)


def test_a_saved_copy_past_the_budget_is_plain_and_the_next_formats_more(night, write, monkeypatch):
    monkeypatch.setattr(budget, "MOST_MARKS", 1)
    pages = [
        write(name, f"*{name}* %%poison%%\n\n> [!secret]\n> trap", audience=secrecy.TABLE) for name in "XY"
    ]
    for formatted in (1, 2):
        copy = "".join(one["html"] for one in night.gm.get("offline:campaign").json()["documents"])
        assert (copy.count("<em>"), copy.count("Shown as plain text")) == (formatted, 2 - formatted)
        assert "poison" not in copy
    shelf = night.gm.get("handouts:list").content.decode()
    assert all(str(page) in shelf for page in pages)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P", "L"])
@pytest.mark.parametrize("factor", [1, 3])
def test_reducing_in_bands_equals_reducing_at_once(monkeypatch, mode, factor):
    monkeypatch.setattr(bands, "BAND_PIXELS", 100)
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 256, (41, 20, 4), np.uint8))
    original = noise if mode == "RGBA" else noise.convert("RGB").convert(mode)
    whole = original.convert("RGBA" if mode == "RGBA" else "RGB").reduce(factor)
    file = io.BytesIO()
    original.save(file, "PNG")
    assert np.array_equal(decoding.reduced(Image.open(file), factor), whole)


def test_a_large_webp_is_decoded_by_another_process(monkeypatch):
    noise = Image.fromarray(np.random.default_rng(1).integers(1, 256, (42, 20, 4), np.uint8))
    file, exif = io.BytesIO(), Image.Exif()
    exif[ExifTags.Base.Orientation] = 3
    noise.save(file, "WEBP", lossless=True, exif=exif)
    monkeypatch.setattr(decoding, "LARGE_WEBP_PIXELS", 100)
    monkeypatch.setattr(WebPImagePlugin.WebPImageFile, "load", None)
    data = file.getvalue()
    assert np.array_equal(decoding.reduced(Image.open(file), 2), noise.reduce(2).rotate(180))
    with pytest.raises(MapFileError, match="damaged"):
        reading.decode(data[:60] + b"\xff" * 200 + data[260:])
    monkeypatch.setattr(decoding, "WEBP_SECONDS", 0)
    with pytest.raises(Refusal, match="ran out of time"):
        reading.decode(data)


def test_every_decoding_holds_its_queue(monkeypatch, settings, tmp_path):
    settings.MEDIA_ROOT, file, held = tmp_path, io.BytesIO(), set()
    Image.new("RGB", (8, 8)).save(file, "WEBP")
    data, load = file.getvalue(), WebPImagePlugin.WebPImageFile.load
    name = default_storage.save(f"{tmp_path.name}.webp", ContentFile(data))

    def is_held(lock):
        if free := lock.acquire(blocking=False):
            lock.release()
        return not free

    def watched(image):
        with ThreadPoolExecutor(1) as other:
            held.add(tuple(other.map(is_held, (decoding.one_at_a_time, decoding.one_small_at_a_time))))
        return load(image)

    monkeypatch.setattr(WebPImagePlugin.WebPImageFile, "load", watched)
    for decode, queues in [
        (lambda: reading.decode(data), (True, False)),
        (lambda: pictures.reencode(ContentFile(data), longest_side=4), (True, False)),
        (lambda: cropping.token_picture(name, cropping.Crop()), (False, True)),
        (lambda: tiles.for_browser(data, None), (False, True)),
    ]:
        held.clear()
        decode()
        assert held == {queues}


def test_a_full_queue_of_pictures_refuses_another():
    with ExitStack() as waiting:
        for _ in range(8):
            waiting.enter_context(decoding.queued())
        with pytest.raises(Refusal, match="8 other pictures"):
            waiting.enter_context(decoding.queued())
    with decoding.queued():
        pass
