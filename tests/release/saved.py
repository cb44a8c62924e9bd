"""The folders of what each release wrote, and how today's answers are held against them."""

import gzip
import json
from pathlib import Path

RELEASES = sorted(Path(__file__).parent.glob("format-*"))
PASSWORD = "lantern moss"  # The owner's, in every saved data folder.


def read(file):
    return json.loads(gzip.decompress(file.read_bytes()))


def write(file, value):
    file.write_bytes(gzip.compress(json.dumps(value, indent=1).encode(), mtime=0))


def differences(released, today, path=""):
    """Where today's JSON departs from the release's. A dict may have gained keys."""
    if isinstance(released, dict) and isinstance(today, dict):
        pairs = [(key, value, today.get(key, "(missing)")) for key, value in released.items()]
    elif isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        pairs = zip(range(len(today)), released, today, strict=True)
    else:
        return [] if released == today else [f"{path}: was {released!r}, is {today!r}"]
    return [found for key, was, now in pairs for found in differences(was, now, f"{path}/{key}")]


def assert_same_journey(released, today):
    for (stage, was), (stage_today, now) in zip(released, today, strict=True):
        assert stage_today == stage, f"The release was at {stage!r}, and today's code is at {stage_today!r}."
        found = differences(was, now)
        assert not found, "\n".join([f"At {stage!r}:", *found])
