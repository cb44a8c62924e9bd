"""The zip itself. Nothing is ever unpacked to a path that the zip names."""

import io
import json
import re
import shutil
import sys
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any, Literal, cast

from pydantic import BaseModel, ValidationError

from tabletop.archive import limits
from tabletop.rules import Refusal

# Raise this, and add to `rows.UPGRADES`, when a column is renamed, removed or changes its meaning.
FORMAT = 1
UUID_TEXT = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}")

MANIFEST = "manifest.json"
ROWS, PICTURES = "rows/", "pictures/"
_MANIFEST_BYTES = limits.MB
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, UnicodeDecodeError)


class Manifest(BaseModel):
    kind: Literal["campaign", "backup"]
    format: int = FORMAT
    name: str = ""
    game: str = ""
    games: dict[str, int] = {}  # The version of each game's rules that wrote it.
    rows: dict[str, int] = {}


def damaged(detail: str) -> Refusal:
    return Refusal(f"This archive is damaged: {detail}. Nothing was changed.")


def is_contained(path: str) -> bool:
    """Whether a path stays inside the folder that it is relative to, on any system."""
    return not re.search(r"^/|[\\:\x00-\x1f]|(?:^|/)\.\.?(?:/|$)|//", path)


class Writer:
    """The same content gives the same bytes: there are no timestamps."""

    def __init__(self, packed: zipfile.ZipFile) -> None:
        self._zip = packed

    def lines(self, name: str, values: Iterable[object]) -> int:
        count = 0
        with self._member(name, zipfile.ZIP_DEFLATED) as member:
            for value in values:
                line = json.dumps(value, sort_keys=True, ensure_ascii=False)
                member.write(line.encode(errors="backslashreplace") + b"\n")
                count += 1
        return count

    def picture(self, name: str, content: IO[bytes]) -> None:
        with self._member(PICTURES + name, zipfile.ZIP_STORED) as member:
            shutil.copyfileobj(content, member)

    def _member(self, name: str, compression: int) -> IO[bytes]:
        info = zipfile.ZipInfo(name)
        info.compress_type, info.external_attr = compression, 0o600 << 16
        return self._zip.open(info, "w", force_zip64=True)


@contextmanager
def writing(file: IO[bytes]) -> Iterator[Writer]:
    with zipfile.ZipFile(file, "w") as packed:
        yield Writer(packed)


class Bundle:
    """An archive or backup that has been found whole, safe and no newer than this program."""

    def __init__(self, file: IO[bytes], *, allow_backup: bool = True) -> None:
        try:
            self._zip = zipfile.ZipFile(file)
        except (*_DAMAGE, OSError, ValueError):
            raise Refusal("This is not a whole zip: it was cut short, or is another kind of file.") from None
        self._members = {info.filename: info for info in self._zip.infolist()}
        for name in self._members:
            if not is_contained(name):
                raise Refusal(f"This archive is refused: the path {name[:80]!r} leaves its folder.")
        self._root = self._find_root()
        try:
            self.manifest = self._read_manifest()
            if self.manifest.kind == "backup" and not allow_backup:
                raise Refusal("This is a backup of a whole server. Use `roundkeeper restore` for it.")
            if self.manifest.kind == "campaign":
                self._check_size()
            if broken := self._zip.testzip():
                raise damaged(f"{broken[:80]} does not match its checksum")
        except (*_DAMAGE, OSError, ValueError):
            raise damaged("it cannot be unpacked") from None

    def _find_root(self) -> str:
        """Unzipping and zipping again puts everything inside one folder."""
        for name in sorted(self._members, key=len):
            if name.rpartition("/")[2] == MANIFEST and name.count("/") <= 1:
                return name.removesuffix(MANIFEST)
        raise Refusal(f"This zip is not a Roundkeeper archive: it has no {MANIFEST}.")

    def _read_manifest(self) -> Manifest:
        with self._zip.open(self._root + MANIFEST) as member:
            content = member.read(_MANIFEST_BYTES)
        try:
            stated = json.loads(content)
            if isinstance(stated["format"], int) and stated["format"] > FORMAT:
                raise Refusal(
                    f"This archive is in format {stated['format']}, from a newer version of Roundkeeper. "
                    f"This one reads up to format {FORMAT}: upgrade it first."
                )
            manifest = Manifest.model_validate(stated)
        except (ValueError, ValidationError, KeyError, TypeError, RecursionError):
            raise damaged(f"its {MANIFEST} is not one of ours") from None
        if manifest.format < 1:
            raise damaged(f"there is no format {manifest.format}")
        return manifest

    def _check_size(self) -> None:
        # zipfile never yields more than a member declares, so the declared sizes can be trusted.
        sizes = {name: info.file_size for name, info in self._members.items()}
        rows = sum(size for name, size in sizes.items() if not name.startswith(self._root + PICTURES))
        if len(sizes) > limits.ARCHIVE_FILES:
            raise Refusal(f"This archive is too large: it holds over {limits.ARCHIVE_FILES:,} files.")
        for size, most, what in (
            (sum(sizes.values()), limits.ARCHIVE_BYTES, "it unpacks"),
            (rows, limits.ARCHIVE_ROWS_BYTES, "without its pictures, it unpacks"),
        ):
            if size > most:
                raise Refusal(f"This archive is too large: {what} to over {most // limits.MB:,} MB.")

    def has(self, name: str) -> bool:
        return self._root + name in self._members

    def size(self, name: str) -> int:
        return self._members[self._root + name].file_size if self.has(name) else 0

    def open(self, name: str) -> IO[bytes]:
        return self._zip.open(self._root + name)

    def lines(self, name: str) -> Iterator[str]:
        if not self.has(name):
            raise damaged(f"{name} is missing")
        # Each small read would drop the interpreter and snatch it back, starving the other tables' threads.
        with io.BufferedReader(cast(io.RawIOBase, self.open(name)), limits.MB) as member:
            most = sys.maxsize - 1 if self.manifest.kind == "backup" else limits.ROW_BYTES
            while line := member.readline(most + 1):
                if len(line) > most:
                    raise Refusal(
                        f"This archive is too large: a row is over {limits.ROW_BYTES // limits.MB} MB."
                    )
                if line.strip():
                    yield line.decode(errors="replace")


def parse_row(line: str) -> dict[str, Any]:
    try:
        row = json.loads(line, parse_constant=int)  # NaN is not JSON, and no database would take it.
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict):
        raise damaged("a row is not a JSON object")
    return row
