"""Reducing a picture band by band, through a file, so that the original is never in memory with a copy.

It imports only Pillow, since it is also a program: `python bands.py FACTOR < WEBP > PIXELS`.
"""

import math
import sys
from io import BytesIO
from typing import IO

from PIL import Image

BAND_PIXELS = 500_000
UNREADABLE = (OSError, SyntaxError, ValueError)  # What Pillow raises for a damaged file.
DAMAGED = 3  # The program's exit status.


def mode_of(original: Image.Image) -> str:
    return "RGBA" if original.has_transparency_data else "RGB"


def write(original: Image.Image, factor: int, file: IO[bytes]) -> None:
    (width, height), mode = original.size, mode_of(original)
    rows = factor * max(1, BAND_PIXELS // (width * factor))
    for top in range(0, height, rows):
        band = original.crop((0, top, width, min(top + rows, height)))
        file.write(_eight_bit(band).convert(mode).reduce(factor).tobytes())


def read(file: IO[bytes], mode: str, size: tuple[int, int]) -> Image.Image:
    picture, rows = Image.new(mode, size), max(1, BAND_PIXELS // size[0])
    for top in range(0, size[1], rows):
        part = size[0], min(rows, size[1] - top)
        picture.paste(Image.frombytes(mode, part, file.read(math.prod(part) * len(mode))), (0, top))
    return picture


def _eight_bit(picture: Image.Image) -> Image.Image:
    # Pillow's own conversion clips 16-bit grey to white.
    return picture.point(lambda grey: grey / 256) if picture.mode == "I;16" else picture


def main() -> None:
    Image.MAX_IMAGE_PIXELS = None  # The server has checked its own limit.
    try:
        # On Windows a pipe claims that it can seek, so Pillow would not copy it.
        original = Image.open(BytesIO(sys.stdin.buffer.read()), formats=["WEBP"])
        original.load()
    except UNREADABLE:
        sys.exit(DAMAGED)
    write(original, int(sys.argv[1]), sys.stdout.buffer)


if __name__ == "__main__":
    main()
