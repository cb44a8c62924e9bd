"""Static files: addresses that change with their content, and the compressed copy that `serve` keeps.

Modules import each other by relative paths, so all files share one version, which leads the address.
"""

import hashlib
import re
from pathlib import Path
from typing import cast

from django.conf import settings
from django.contrib.staticfiles.apps import StaticFilesConfig
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command
from django.http import HttpRequest, HttpResponseBase, HttpResponseNotFound
from django.utils.functional import cached_property
from servestatic.middleware import ServeStaticMiddleware
from servestatic.storage import CompressedStaticFilesStorage

STAMP = ".collected"
FOR_GOOD = "max-age=31536000, public, immutable"
# Outside STATIC_URL, which an operator's proxy may answer from a folder that knows no versions.
VERSIONED = re.compile(r"/v/([0-9a-f]{10})(/.+)")


class VersionedStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    @cached_property
    def version(self) -> str:
        """Empty where files change under a running server, or come from another host."""
        changing = getattr(settings, "SERVESTATIC_AUTOREFRESH", settings.DEBUG)
        elsewhere = not self.base_url.startswith("/") or self.base_url.startswith("//")
        return "" if changing or elsewhere else _sources()[1].hex()[:10]

    def url(self, name: str | None) -> str:
        """Every page asks for a dozen or more, and Django is slow to join an address."""
        if name not in self._addresses:
            plain: str = super().url(name)
            self._addresses[name] = f"/v/{self.version}{plain}" if self.version else plain
        return self._addresses[name]

    @cached_property
    def _addresses(self) -> dict[str | None, str]:
        return {}


class VersionedFiles(ServeStaticMiddleware):  # type: ignore[misc]
    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        asked = VERSIONED.fullmatch(request.path_info)
        if not asked or asked[2] not in self.files:
            return cast(HttpResponseBase, await super().__call__(request))
        current = asked[1] == getattr(staticfiles_storage, "version", "")
        # A page from before an upgrade can do with today's styles and pictures, but not with today's scripts.
        if not current and asked[2].endswith((".js", ".mjs")):
            return HttpResponseNotFound(headers={"Cache-Control": "no-store"})
        response: HttpResponseBase = await self.aserve(self.files[asked[2]], request)
        response["Cache-Control"] = FOR_GOOD if current and response.status_code < 400 else "no-store"
        return response


def collect() -> None:
    """So that nobody has to run collectstatic. A copy that is still right is left alone."""
    copy = Path(settings.STATIC_ROOT)
    stamp, (names, digest) = copy / STAMP, _sources()
    if stamp.exists() and stamp.read_bytes() == digest and all((copy / name).exists() for name in names):
        return
    stamp.unlink(missing_ok=True)
    call_command("collectstatic", clear=True, interactive=False, verbosity=0)
    if copy.is_dir():  # Other settings may send the files elsewhere.
        stamp.write_bytes(digest)


def _sources() -> tuple[list[Path], bytes]:
    """By content, since installers and images do not keep files' times."""
    names, digest = [], hashlib.sha256(repr(settings.STORAGES["staticfiles"]).encode())
    for finder in get_finders():
        for path, storage in sorted(finder.list(StaticFilesConfig.ignore_patterns), key=lambda one: one[0]):
            names.append(Path(getattr(storage, "prefix", None) or "", path))
            with storage.open(path) as file:
                digest.update(bytes(names[-1]) + hashlib.sha256(file.read()).digest())
    return names, digest.digest()
