"""Every name that a release made public is still there, and can be called as it was."""

import json
from pathlib import Path

import pytest

from tests.release import surface

SNAPSHOTS = {
    file.parent.name: json.loads(file.read_text()) for file in Path(__file__).parent.glob("*/surface.json")
}


@pytest.fixture(scope="module")
def today():
    return surface.describe()


@pytest.mark.parametrize(
    ("release", "section"), [(name, section) for name in sorted(SNAPSHOTS) for section in SNAPSHOTS[name]]
)
def test_nothing_public_has_gone_or_narrowed(today, release, section):
    assert SNAPSHOTS[release][section]
    assert surface.breaks(SNAPSHOTS[release][section], today[section]) == []


def released(key, dice, *, label=""): ...


@pytest.mark.parametrize(
    ("changed", "broken"),
    [
        (lambda key, dice, *, label="": None, False),
        (lambda key, dice=None, again=False, *, note="", label="": None, False),
        (lambda key, dice, label="": None, False),
        (lambda dice, key, *, label="": None, True),
        (lambda name, dice, *, label="": None, True),
        (lambda key, *, dice, label="": None, True),
        (lambda key, dice: None, True),
        (lambda key, dice, *, label: None, True),
        (lambda key, dice, *, label="Roll": None, True),
        (lambda key, dice, *, by, label="": None, True),
    ],
)
def test_the_guard_tells_a_breaking_signature_from_a_wider_one(changed, broken):
    assert bool(surface.breaks({"roll": surface.call(released)}, {"roll": surface.call(changed)})) == broken
