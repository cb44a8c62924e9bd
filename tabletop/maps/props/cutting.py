"""A prop's picture, blanked where it lies on ground that its reader does not know."""

import hashlib
import io
import math
from functools import lru_cache, reduce

import numpy as np
from django.core.files.storage import default_storage
from PIL import Image, ImageChops

from tabletop.campaigns import decoding
from tabletop.maps.geometry.mask import Dots, Mask
from tabletop.maps.models import Ambient
from tabletop.maps.props.frames import Frame
from tabletop.maps.visibility import Outlook, Visibility

QUALITY = 85


def known_ground(visibility: Visibility, outlook: Outlook) -> Mask | None:
    """In the dark what is in view now, and otherwise what has been explored. None is all of it."""
    if visibility.scene.lighting != Ambient.DARK:
        return outlook.mask
    blank = Mask.blank(*visibility.scene.size)
    seen = reduce(np.bitwise_or, map(visibility.lighting.ground_seen, outlook.eyes), blank.packed())
    dots = np.unpackbits(seen, count=blank.dots.size).view(np.bool_)
    return Mask(dots.reshape(blank.dots.shape), blank.scale)


class Cut:
    """The known dots under one frame. Cuts with the same `tag` leave the same pixels."""

    def __init__(self, frame: Frame, ground: Mask) -> None:
        self.frame, self.scale = frame, ground.scale
        corners = np.array([frame.point(x, y) for x in (-0.5, 0.5) for y in (-0.5, 0.5)]) * ground.scale
        self.left, self.top = (max(0, math.floor(edge)) for edge in corners.min(axis=0))
        right, bottom = (max(0, math.ceil(edge)) for edge in corners.max(axis=0))
        self.dots: Dots = ground.dots[self.top : bottom, self.left : right]
        self.is_whole = bool(self.dots.size and self.dots.all())
        described = repr((frame, self.scale, self.dots.shape)).encode() + np.packbits(self.dots).tobytes()
        self.tag = hashlib.blake2s(described, digest_size=8).hexdigest()

    def __hash__(self) -> int:
        return hash(self.tag)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cut) and self.tag == other.tag

    def stencil(self, size: tuple[int, int]) -> Image.Image:
        """For a picture of this size: white at each pixel whose middle is on a known dot."""
        corner, along, across = (
            np.array(self.frame.point(*share)) * self.scale - (self.left, self.top)
            for share in ((-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5))
        )
        to_dots = np.column_stack([(along - corner) / size[0], (across - corner) / size[1], corner])
        dots = Image.fromarray(self.dots.astype(np.uint8) * 255)
        return dots.transform(size, Image.Transform.AFFINE, to_dots.ravel().tolist())


@lru_cache(maxsize=16)  # The whole party asks for the same one at the same moment.
def blanked(name: str, cuts: tuple[Cut, ...]) -> bytes:
    """The stored picture with only the pixels that one of these cuts leaves. The others have no colour."""
    with default_storage.open(name) as stored, decoding.one_small_at_a_time:
        picture = Image.open(stored, formats=["WEBP"]).convert("RGBA")
    stencils = (cut.stencil(picture.size) for cut in cuts if cut.dots.size)
    shown = Image.new("RGBA", picture.size)
    shown.paste(picture, mask=reduce(ImageChops.lighter, stencils, Image.new("L", picture.size)))
    encoded = io.BytesIO()
    shown.save(encoded, "WEBP", quality=QUALITY, method=0)
    return encoded.getvalue()
