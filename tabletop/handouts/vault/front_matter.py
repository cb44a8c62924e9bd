"""The YAML at the top of a Markdown file."""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from yaml import Node

MAX_LENGTH = 10_000
FREE_MARKS = 100  # In each file, so that 5,000 pages with ordinary properties fit in one import.
# What only Roundkeeper reads. Obsidian shows them as properties.
TITLE, READERS, SHARED, PICTURE = (f"roundkeeper-{key}" for key in ("title", "readers", "shared", "picture"))
_KEYS = {"tag": "tags", "alias": "aliases"} | {
    key: key for key in ("tags", "aliases", TITLE, READERS, SHARED, PICTURE)
}
_BLOCK = re.compile(r"\A\s*---[ \t]*\n(.*?\n)??(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_HASH = re.compile(r"(?mi)^(tags?:.*|[ \t]*- +#.*)$")


@dataclass
class FrontMatter:
    values: dict[str, list[str]] = field(default_factory=dict)
    rest: str = ""  # The other properties, as they were written.
    problem: str = ""

    def one(self, key: str) -> str:
        return next(iter(self.values.get(key, ())), "")


def marks(text: str) -> int:
    """What reading a file's properties costs of a request's budget. Nesting is the dearest part."""
    block = _BLOCK.match(text)
    source = (block[1] or "")[:MAX_LENGTH] if block else ""
    work = sum(map(source.count, "\n,:-?!&*]}")) + 5 * sum(map(source.count, "[{")) + len(source) // 30
    return max(0, work - FREE_MARKS)


def split(text: str) -> tuple[FrontMatter, str]:
    if not (block := _BLOCK.match(text)):
        return FrontMatter(), text
    import yaml  # A server is lighter until notes are imported or exported.

    # People write tags with their #, which YAML would take for a comment.
    source, body = (
        _HASH.sub(lambda line: re.sub(r"(?<=[\s\[,])#(?=\S)", "", line[0]), block[1] or ""),
        text[block.end() :],
    )
    if len(block[1] or "") > MAX_LENGTH:
        return FrontMatter(rest=source, problem=f"its properties are over {MAX_LENGTH:,} characters"), body
    try:
        root = yaml.compose(source, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return FrontMatter(rest=source, problem="its properties are not valid YAML"), body
    if root is None:
        return FrontMatter(), body
    if not isinstance(root, yaml.MappingNode):
        return FrontMatter(), text  # Two rules, with words between them.
    found, lines = FrontMatter(), source.splitlines(keepends=True)
    starts = [*(key.start_mark.line for key, _ in root.value), len(lines)]
    for (key, value), start, end in zip(root.value, starts, starts[1:], strict=False):
        if name := _KEYS.get(str(key.value).lower() if isinstance(key, yaml.ScalarNode) else ""):
            found.values.setdefault(name, []).extend(_texts(value, commas=name in ("aliases", READERS)))
        else:
            found.rest += "".join(lines[start:end])
    return found, body


def _texts(node: "Node", *, commas: bool) -> list[str]:
    import yaml

    if isinstance(node, yaml.ScalarNode):
        texts = node.value.split(",") if commas and not node.style else [node.value]
    else:
        texts = [each.value for each in node.value if isinstance(each, yaml.ScalarNode)]
    # An escape in quotes can spell what no database will store.
    cleaned = (text.replace("\0", "").encode(errors="replace").decode().strip() for text in texts)
    return [text for text in cleaned if text not in ("", "null", "~")]


def joined(values: dict[str, object], rest: str, body: str) -> str:
    import yaml

    kept = {key: value for key, value in values.items() if value}
    head = (yaml.safe_dump(kept, allow_unicode=True, sort_keys=False, width=1000) if kept else "") + rest
    return f"---\n{head}---\n{body}\n" if head or _BLOCK.match(body) else f"{body}\n"
