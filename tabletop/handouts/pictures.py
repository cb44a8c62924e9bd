"""Uploaded pictures are never kept as sent: only their pixels are, in a file of our own making."""

from collections.abc import Callable, Iterable
from io import BytesIO
from uuid import UUID

from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, patch_cache_control
from django.utils.http import quote_etag
from PIL import Image

from tabletop.campaigns import decoding, quota

MAX_MEGABYTES = 20
MAX_MEGAPIXELS = 55  # A phone's "50" is a little more.
MAX_JPEG_MEGAPIXELS = 110  # A JPEG is decoded at a fraction of its size.
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
ACCEPT = "image/jpeg,image/png,image/webp,image/gif"
PIXEL_LIMITS = f"{MAX_MEGAPIXELS} megapixels ({MAX_JPEG_MEGAPIXELS} for a JPEG)"
LIMITS = f"JPEG, PNG, WebP or GIF, up to {MAX_MEGABYTES} MB and {PIXEL_LIMITS}."
DAMAGED = "That file is damaged, or is not a JPEG, PNG, WebP or GIF picture."
HANDOUT_SIDE = 2560
PORTRAIT_SIDE = 1280  # Enough to crop a face from a full figure.


def reencode(upload: "File[bytes]", *, longest_side: int) -> bytes:
    """An upright WebP with no metadata, scaled down to fit. Raises `ValidationError` with the cause."""
    if upload.size > MAX_MEGABYTES * 1024 * 1024:
        raise ValidationError(f"That file is over the limit of {MAX_MEGABYTES} MB.")
    with decoding.queued():
        picture = _decoded(upload, longest_side)
        picture.thumbnail((longest_side, longest_side))
        encoded = BytesIO()
        picture.save(encoded, "WEBP", quality=88)
    return encoded.getvalue()


def _decoded(upload: "File[bytes]", longest_side: int) -> Image.Image:
    too_large = ValidationError(f"That picture is over the limit of {PIXEL_LIMITS}.")
    try:
        original = Image.open(BytesIO(upload.read()), formats=FORMATS)
        most = MAX_JPEG_MEGAPIXELS if original.format in ("JPEG", "MPO") else MAX_MEGAPIXELS
        if original.width * original.height > most * 1_000_000:
            raise too_large
        original.draft(None, (longest_side, longest_side))
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise ValidationError(DAMAGED) from None
    try:
        # Partly by whole blocks, which is quick, and the rest by a filter, which is sharp.
        return decoding.reduced(original, max(1, max(original.size) // (2 * longest_side)))
    except decoding.DamagedError:
        raise ValidationError(DAMAGED) from None


def store(campaign_id: UUID, encoded: bytes) -> str:
    """A stored picture is never changed or removed, so the journal can always point back to it."""
    name = quota.new_name(quota.handouts_folder(campaign_id), ".webp")
    return quota.save(campaign_id, name, encoded)


def store_all(campaign_id: UUID, encoded: list[bytes]) -> list[str]:
    """As `store`, counting the campaign's files once for all."""
    folder = quota.handouts_folder(campaign_id)
    files = {quota.new_name(folder, ".webp"): ContentFile(each) for each in encoded}
    return quota.save_all(campaign_id, files)


def discard(names: Iterable[str]) -> None:
    """Only for pictures that no row has ever named."""
    for name in names:
        default_storage.delete(name)


def _read(name: str) -> bytes:
    with default_storage.open(name) as stored:
        content: bytes = stored.read()
    return content


def serve(
    request: HttpRequest, name: str, read: Callable[[str], bytes] = _read, version: str = ""
) -> HttpResponse:
    """For a caller that has checked access. Browsers must ask again each time, as access can be withdrawn."""
    if not name or not default_storage.exists(name):
        raise Http404
    etag = quote_etag(name.rpartition("/")[2] + version)
    response = get_conditional_response(request, etag=etag)
    if response is None:
        response = HttpResponse(read(name), content_type="image/webp")
    response["ETag"] = etag
    patch_cache_control(response, private=True, no_cache=True)
    return response
