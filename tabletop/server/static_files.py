"""A compressed copy of the static files in the data folder, so that nobody has to run collectstatic."""

import hashlib
import shutil
import tempfile
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from servestatic.compress import Compressor


def collect() -> Path:
    """The folder to serve. It is named after its sources, so it is rebuilt only when one changes."""
    sources = _sources()
    shelf: Path = settings.DATA_DIR / "static"
    folder = shelf / _fingerprint(sources)
    if not folder.is_dir():
        shutil.rmtree(shelf, ignore_errors=True)
        shelf.mkdir(exist_ok=True)
        # Built aside and renamed, so that an interrupted start leaves no half copy to be trusted.
        draft = Path(tempfile.mkdtemp(dir=shelf))
        _copy_compressed(sources, draft)
        draft.rename(folder)
    return folder


def _sources() -> dict[str, Path]:
    sources: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([]):
            sources.setdefault(name, Path(storage.path(name)))
    return sources


def _fingerprint(sources: dict[str, Path]) -> str:
    digest = hashlib.sha256()
    for name, source in sorted(sources.items()):
        digest.update(name.encode() + source.read_bytes())
    return digest.hexdigest()[:16]


def _copy_compressed(sources: dict[str, Path], folder: Path) -> None:
    compressor = Compressor(quiet=True)
    for name, source in sources.items():
        copy = folder / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)
        if compressor.should_compress(name):
            compressor.compress(str(copy))
