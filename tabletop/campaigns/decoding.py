"""Decoding uploaded pictures in bounded memory. Pillow holds four bytes a pixel, so one can take 600 MB."""

import logging
import math
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO

from PIL import ExifTags, Image, ImageFile, ImageOps

from tabletop.campaigns import bands
from tabletop.rules import Refusal

logger = logging.getLogger(__name__)

MOST_UPLOADS = 8  # Each one that waits keeps a thread and a database connection from the tables.
# Pillow copies a WebP's pixels while it holds the interpreter: 5 ms a megapixel in which no table moves.
LARGE_WEBP_PIXELS = 10_000_000
WEBP_SECONDS = 300  # Every other upload waits meanwhile.
SPOOL_BYTES = 8 * 1024 * 1024

one_at_a_time = threading.RLock()
# For tiles and portraits of our own making, which take milliseconds. Behind an upload they would wait for
# seconds, each keeping a thread from the tables.
one_small_at_a_time = threading.Lock()
_uploads = threading.BoundedSemaphore(MOST_UPLOADS)


class DamagedError(Exception):
    """The file's header was sound, but its pixels cannot be read."""


@contextmanager
def queued() -> Iterator[None]:
    """`one_at_a_time`, for an upload, which can be sent again."""
    if not _uploads.acquire(blocking=False):
        raise Refusal(f"The server is working on {MOST_UPLOADS} other pictures. Try again in a minute.")
    try:
        with one_at_a_time:
            yield
    finally:
        _uploads.release()


def reduced(original: Image.Image, factor: int) -> Image.Image:
    """An upright RGB or RGBA copy with no metadata, and its sides divided by `factor`. Closes `original`."""
    apart = original.format == "WEBP" and original.width * original.height > LARGE_WEBP_PIXELS
    try:
        if not apart:
            original.load()
        orientation = original.getexif().get(ExifTags.Base.Orientation)
    except bands.UNREADABLE as error:
        raise DamagedError from error
    mode, size = (
        bands.mode_of(original),
        (math.ceil(original.width / factor), math.ceil(original.height / factor)),
    )
    with SpooledTemporaryFile(SPOOL_BYTES) as spool:
        (_write_from_another_process if apart else bands.write)(original, factor, spool)
        original.close()
        spool.seek(0)
        picture = bands.read(spool, mode, size)
    if isinstance(orientation, int):
        picture.getexif()[ExifTags.Base.Orientation] = orientation
        ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _write_from_another_process(original: Image.Image, factor: int, file: IO[bytes]) -> None:
    assert isinstance(original, ImageFile.ImageFile) and original.fp
    original.fp.seek(0)
    program = [sys.executable, "-P", bands.__file__, str(factor)]
    try:
        subprocess.run(program, input=original.fp.read(), stdout=file, check=True, timeout=WEBP_SECONDS)
    except (subprocess.SubprocessError, OSError) as error:
        if isinstance(error, subprocess.CalledProcessError) and error.returncode == bands.DAMAGED:
            raise DamagedError from error
        logger.warning("A WebP was not decoded: %s", error)
        raise Refusal(
            "The server ran out of time, memory or disk for that picture. Try it smaller, or as a PNG."
        ) from error
