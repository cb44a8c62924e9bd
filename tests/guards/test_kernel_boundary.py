"""The games change a card and the kernel's state only through `Play`'s methods."""

import ast
from pathlib import Path

import pytest

from tabletop import rules, systems

KERNEL_ONLY = {"lines", "draw", "pushes", "tallies", "outcomes", "summons", "arrivals", "zones", "gone_down"}


def trespasses(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Attribute(ast.Name("play") | ast.Attribute(attr="play"), name, context) if (
                name in KERNEL_ONLY or name.startswith("_") or not isinstance(context, ast.Load)
            ):
                yield node.lineno
            case ast.Attribute(attr="memory" | "_cache") | ast.keyword(arg="memory"):
                yield node.lineno
            case ast.Constant(str(text)) if text.startswith("table."):
                yield node.lineno
            case ast.ImportFrom("tabletop.rules.lines" | "tabletop.rules.world" | "tabletop.rules.rounds"):
                yield node.lineno


def sources(package):
    paths = sorted(Path(package.__file__).parent.rglob("*.py"))
    assert paths
    return {path: path.read_text(encoding="utf-8") for path in paths}


def test_no_game_reaches_into_the_card_or_the_kernels_memory():
    assert [f"{path}:{line}" for path, text in sources(systems).items() for line in trespasses(text)] == []


@pytest.mark.parametrize(
    "source",
    [
        "play.lines[-1] = line",
        "self.play.lines.pop()",
        "play.world = other",
        "play.zones[key] = None",
        "play._put(ref, path, value)",
        "play.remember(ref, 'table.spent', [], until=None)",
        "play.forget(ref, f'table.{key}')",
        "world.actors[ref].memory.clear()",
        "replace(actor, memory={})",
        "from tabletop.rules.world import SPENT",
    ],
)
def test_the_guard_sees_each_way_in(source):
    assert list(trespasses(source)) == [1]


def test_the_kernel_hides_no_import_from_its_contract():
    """`lint-imports` passes over imports that are only for type checking."""
    assert [path for path, text in sources(rules).items() if "TYPE_CHECKING" in text] == []
