"""Open a map picture, refusing what is past the limits before any of it is decoded."""

import io
import math
import warnings

from PIL import Image, UnidentifiedImageError

from tabletop.campaigns import decoding
from tabletop.maps import limits
from tabletop.maps.errors import MapFileError

FORMATS = ("PNG", "JPEG", "WEBP")
TOO_MANY_PIXELS = f"The limit for a map picture is {limits.MEGAPIXELS} megapixels"
DAMAGED = "The picture is damaged or cut short. Export it again."

# Pillow warns well below our own limit. `catch_warnings` would swap the filters under every thread.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def check_file_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise MapFileError(
            f"The limit for a map file is {limits.FILE_MEGABYTES} MB, "
            f"and this one is {math.ceil(size / 1024 / 1024)} MB."
        )


def identify(data: bytes) -> Image.Image | None:
    """The picture with only its header read, or None if this is not a PNG, JPEG or WebP."""
    try:
        image = Image.open(io.BytesIO(data), formats=FORMATS)
    except UnidentifiedImageError:
        return None
    except Image.DecompressionBombError as error:
        raise MapFileError(f"{TOO_MANY_PIXELS}, and this one has far more.") from error
    except (OSError, ValueError) as error:
        raise MapFileError(DAMAGED) from error
    if image.width * image.height > limits.MEGAPIXELS * 1_000_000:
        raise MapFileError(f"{TOO_MANY_PIXELS}, and this one is {image.width} by {image.height}.")
    return image


def reduction(width: int, height: int) -> int:
    """By what a picture's sides are divided. It is whole so that no pixel blends into its neighbours."""
    return math.ceil(math.sqrt(width * height / (limits.SHOWN_MEGAPIXELS * 1_000_000)))


def decode(data: bytes) -> Image.Image:
    """The picture as it is shown: upright, opaque and scaled to fit."""
    with decoding.one_at_a_time:
        return _decode(data)


def _decode(data: bytes) -> Image.Image:
    image = identify(data)
    if image is None:
        raise MapFileError("The picture is not a PNG, JPEG or WebP.")
    try:
        image = decoding.reduced(image, reduction(*image.size))
    except decoding.DamagedError as error:
        raise MapFileError(DAMAGED) from error
    if image.mode == "RGB":
        return image
    opaque = Image.new("RGB", image.size)
    opaque.paste(image, mask=image)
    return opaque
