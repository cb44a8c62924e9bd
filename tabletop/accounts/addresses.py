"""Whole URLs for links that will be opened on someone else's device."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

LOOPBACK = {"localhost", "127.0.0.1", "::1"}
ADDRESS_FILE = "last-address"


def shareable(request: HttpRequest, path: str) -> str:
    """A GM who browses on 127.0.0.1 still needs a link that works on a friend's phone."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    url = request.build_absolute_uri(path)
    return f"{settings.LAN_URL}{path}" if settings.LAN_URL and is_local(url) else url


def remember(url: str) -> None:
    (settings.DATA_DIR / ADDRESS_FILE).write_text(url)


def of_server() -> str:
    """The public address, or else where `serve` last listened, so that other commands print whole links."""
    remembered = settings.DATA_DIR / ADDRESS_FILE
    return settings.PUBLIC_URL or (remembered.read_text() if remembered.exists() else "http://127.0.0.1:8000")


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in LOOPBACK
