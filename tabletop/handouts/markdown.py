"""Markdown to HTML that is safe to put in a page."""

import html
import re
from collections import Counter
from functools import lru_cache
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, Any

from django.utils.html import format_html, linebreaks
from django.utils.safestring import SafeString, mark_safe

from tabletop.handouts import budget, markup
from tabletop.rules import Refusal

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Each of these can make a short text take seconds, or fill megabytes.
MOST_BRACKETS = 2_000
MOST_CELLS = 10_000
MOST_LINK_CHARACTERS = 200_000

_SIGNS = "!#$%&*+-:<=>@[\\]^_`{}~|"  # The parser stops at each, and skips the words between.
_PAIRED = re.compile(r"\[\[[^\[\]\n]*\]\]|\[[^\[\]\n]*\]")
_OPENERS = re.compile(r"(?:[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)])[ \t])){0,20}")  # Of quotations and lists.
_LINE_END = re.compile(r"\r\n?|\n")
_NOT_A_WORD = re.compile(r"\W+")

_ALLOWED: dict[str, Any] = {
    "tags": {
        *("p", "br", "hr", "blockquote", "pre", "code", "em", "strong", "s", "a", "ul", "ol", "li"),
        *("h1", "h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"),
        *("mark", "var", "div", "details", "summary"),
    },
    "attributes": {
        "a": {"href", "title"},
        "ol": {"start"},
        "var": {"title"},
        "div": {"class"},
        "details": {"class", "open"},
        **{f"h{level}": {"id"} for level in range(1, 7)},
    },
    "set_tag_attribute_values": {"a": {"target": "_blank"}},
    "url_schemes": {"http", "https", "mailto"},
}


def _parser() -> "MarkdownIt":
    """A new one each time: it lists its rules on first use, and another thread could find half a list."""
    from markdown_it import MarkdownIt  # A server is lighter until someone writes a handout.

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
    markup.extend(parser)
    # No images: one from another site would tell that site who is reading, and the page's policy blocks it.
    return parser.disable("image")


def checked_html(text: str, slots: list[markup.Slot] | None = None) -> str:
    """Not yet cleaned. Raises a `Refusal` that names the limit which the text passes.

    With a list for them, links and secrets' headers are left as numbered slots for the caller to fill.
    """
    return _html(text, _checked_cells(text), slots)


def _html(text: str, cells: int, slots: list[markup.Slot] | None = None) -> str:
    budget.spend(_marks(text, cells))
    parser = _parser()
    tokens = parser.parse(text, {"slots": slots})
    links = (child.attrs for token in tokens for child in token.children or ())
    # One long address can be defined once and used many times.
    if sum(len(str(value)) for link in links for value in link.values()) > MOST_LINK_CHARACTERS:
        raise Refusal(f"The limit is {MOST_LINK_CHARACTERS:,} characters of link addresses in one page.")
    return str(parser.renderer.render(tokens, parser.options, {}))


def check(text: str) -> None:
    """The limits of `checked_html`. Only a text that repeats its link addresses has to be read."""
    cells = _checked_cells(text)
    if _most_repeated_characters(text) > MOST_LINK_CHARACTERS:
        _html(text, cells)


def _marks(text: str, cells: int) -> int:
    """The work of reading it. A line is read again for each level of nesting, and so is an open bracket."""
    lines = sum(len(block) * (1 + max(map(_depth, block))) for block in _blocks(text))
    unpaired = _PAIRED.sub("", text).count("[")
    return sum(map(text.count, _SIGNS)) + 2 * (lines + cells) + 20 * unpaired


def _depth(line: str) -> int:
    openers = _OPENERS.match(line)
    return len(openers[0].replace(">", "> ").split()) if openers else 0


def _most_repeated_characters(text: str) -> int:
    """As if all from the first `[label]:` on were the address of the most used label, and were escaped."""
    if (first := text.find("]:")) < 0:
        return 0
    named, defined = Counter[str](), set()
    for before, after in pairwise(re.split(r"(?<!\\)\]|(?<=\\\\)\]", text)):
        if "[" in before:
            label = _NOT_A_WORD.sub("", before.rpartition("[")[2].lower().upper())
            named[label] += 1
            if after.startswith(":"):
                defined.add(label)
    uses = max((named[label] - 1 for label in defined), default=0)
    return uses * 3 * len(text[first:].encode(errors="replace"))


def _checked_cells(text: str) -> int:
    """Refuse too many brackets or table cells, and return how many cells there may be."""
    if text.count("[") > MOST_BRACKETS:
        raise Refusal(f"The limit is {MOST_BRACKETS:,} opening square brackets in one page.")
    if (cells := _most_cells(text)) > MOST_CELLS:
        raise Refusal(f"The limit is {MOST_CELLS:,} table cells in one page.")
    return cells


def _blocks(text: str) -> list[list[str]]:
    runs = groupby(_LINE_END.split(text), key=lambda line: not line.strip(" \t"))
    return [list(lines) for _, lines in runs]


def _most_cells(text: str) -> int:
    """A table ends at a blank line, and its short rows are filled out to the width of its heading."""
    cells = 0
    for lines in _blocks(text):
        rules = [line.strip(" \t>|") for line in lines if "-" in line and not line.strip(" \t>|:-")]
        cells += len(lines) * max((rule.count("|") + 1 for rule in rules), default=0)
    return cells


def _clean_html(text: str, slots: list[markup.Slot] | None = None, **allowed: Any) -> str:
    import nh3

    try:
        found = checked_html(text, slots)
    except budget.OverBudget:
        raise  # Past the caches, which must not keep what another request would format.
    except Refusal:  # It was imported, or saved before there were limits.
        found = linebreaks(text, autoescape=True)
    return nh3.clean(found, **allowed)


def unformatted(text: str) -> SafeString:
    """For a text that the request's budget has no room for."""
    why = format_html('<p class="hint">Shown as plain text. {}</p>', budget.LIMIT)
    return why + mark_safe(linebreaks(text, autoescape=True))


def formatted(text: str) -> SafeString:
    """Raises `OverBudget`."""
    return mark_safe(_clean_html(text, **_ALLOWED))


def render(text: str) -> SafeString:
    try:
        return formatted(text)
    except budget.OverBudget:
        return unformatted(text)


@lru_cache(maxsize=8)  # Every page of a table asks for a shown handout at once.
def with_slots(text: str) -> tuple[str, tuple[markup.Slot, ...]]:
    """Raises `OverBudget`."""
    slots: list[markup.Slot] = []
    return _clean_html(text, slots, **_ALLOWED), tuple(slots)


def plain(text: str) -> str:
    """Raises `OverBudget`."""
    return " ".join(html.unescape(_clean_html(text, tags=set())).split())
