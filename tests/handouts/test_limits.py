"""What one handout or picture may cost."""

import io
from contextlib import ExitStack

import numpy as np
import pytest
from PIL import Image

from tabletop.campaigns import decoding
from tabletop.handouts import forms, markdown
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


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P", "L"])
@pytest.mark.parametrize("factor", [1, 3])
def test_reducing_in_bands_equals_reducing_at_once(monkeypatch, mode, factor):
    monkeypatch.setattr(decoding, "BAND_PIXELS", 100)
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 256, (41, 20, 4), np.uint8))
    original = noise if mode == "RGBA" else noise.convert("RGB").convert(mode)
    whole = original.convert("RGBA" if mode == "RGBA" else "RGB").reduce(factor)
    file = io.BytesIO()
    original.save(file, "PNG")
    assert np.array_equal(decoding.reduced(Image.open(file), factor), whole)


def test_a_full_queue_of_pictures_refuses_another():
    with ExitStack() as waiting:
        for _ in range(8):
            waiting.enter_context(decoding.queued())
        with pytest.raises(Refusal, match="8 other pictures"):
            waiting.enter_context(decoding.queued())
    with decoding.queued():
        pass
