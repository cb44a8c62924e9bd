"""Pasted text as plain lines, and the bracket-aware cutting that every reader needs."""

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from .ledger import Source, words_of

OPENERS, CLOSERS = "([{", ")]}"
LONGEST_WRAP = 12

_RUN = re.compile(r"[^()\[\]{}]+|.")
_FORUM_TAG = re.compile(
    r"\[/?(?:b|i|u|s|url|img|size|colou?r|font|spoiler|sblock|ooc|quote|code|center|left|right|indent|list"
    r"|table|tr|hr|h\d|floatr|floatl)(?:[=:][^\]\n]{0,300})?\]",
    re.IGNORECASE,
)
_HTML_TAG = re.compile(
    r"</?(?:b|i|u|em|strong|span|font|sup|a|ul|table|tbody)\b[^<>\n]{0,300}>", re.IGNORECASE
)
_HTML_BREAK = re.compile(r"</?(?:br|p|div|li|tr|h\d)\b[^<>\n]{0,300}>", re.IGNORECASE)
_CELL_END = re.compile(r"\[/t[dh]\]|</t[dh]>", re.IGNORECASE)
_CELL_START = re.compile(r"\[t[dh]\]|<t[dh]\b[^<>\n]{0,300}>", re.IGNORECASE)
_EMPHASIS = re.compile(r"\*{2,}|_{2,}|'{2,}|={2,}|~{2,}|\.{3,}|-{3,}(?=[A-Za-z(\[])|(?<=[A-Za-z])-{3,}")
_WIKI_TABLE = re.compile(r"^\{\t.*|^\t-$|^! ?")
# A wiki's link, a Markdown link, and Markdown's italics.
_LINK = re.compile(
    r"\[\[(?:[^\[\]\t]{0,80}\t)?([A-Za-z][^\[\]]{0,80})\]\]|\[([^\[\]]{1,80})\]\(https?:[^()\s]{1,300}\)"
    r"|(?<![\w*)\]])\*([A-Za-z][^*]{0,80}(?<! ))\*(?![\w*])"
)
_BULLET = re.compile(
    r"(?:\[\*[^\]]{0,12}\]|[-*>~•·●○◦▪■►→↳└├─»]+(?!\d)"
    r"|[o+] (?=[A-Z])|(?:\d{1,2}|[a-h])[.)] (?=[A-Z])) ?"
)
# The headings of Textile and Wikidot, and the dots or colons that stand for indentation.
_HEADING_MARK = re.compile(r"^(?:h[1-6]\.|p\.|bq\.|\+{2,6}) ")
_INDENT = re.compile(r"^(?:[.:] ?)+(?=[-*A-Za-z'\[])")
_PUNCTUATION = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("‘’", "'") | dict.fromkeys("“”", '"') | {"|": "\t"}
)
_BREAK = re.compile(rf"\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]|{_HTML_BREAK.pattern}|\Z", re.IGNORECASE)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # A terminal's.
_MARKUP = re.compile(
    "|".join(tag.pattern for tag in (_FORUM_TAG, _HTML_TAG, _CELL_START, _CELL_END, _COLOUR))
    + r"|&(?:nbsp|amp|quot|[lg]t|[nm]dash|#\d{1,8});|\[\*[^\]]{0,12}\]",
    re.IGNORECASE,
)
POINTS = r"(?:pps?|pts?|points?|power points?|eps?|dp)\b"
COST = re.compile(
    rf"[(\[{{][^()\[\]{{}}A-Z]{{0,40}}\d ?{POINTS}[^()\[\]{{}}A-Z]{{0,20}}[)\]}}]"
    rf"|(?:[-=] ?)?(?<![\d.])\d{{1,4}}(?:[./]\d{{1,4}})? ?{POINTS}|\bcost:? ?\d{{1,4}}",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Line:
    text: str
    # Indentation plus bullets: what a device holds is set in from the device.
    depth: int = 0
    after_gap: bool = False
    source: Source = field(default_factory=Source, compare=False)

    def saying(self, text: str) -> "Line":
        return replace(self, text=text.strip())


def source_of(lines: list[Line]) -> Source:
    return Source(word for line in lines for word in line.source.words)


def plain_lines(pasted: str) -> list[Line]:
    lines, after_gap, start = [], False, 0
    is_quoted = re.search(r"(?m)^[^>\s]", pasted) is None
    for cut in _BREAK.finditer(pasted):
        original = pasted[start : cut.start()]
        raw = _without_markup(original.removeprefix(">") if is_quoted else original)
        body = _EMPHASIS.sub(" ", raw).strip().lstrip("# ")
        bullet = _BULLET.match(body) if re.search(r"[A-Za-z]", body) else None
        body = re.sub(r"[^\S\t]+", " ", body[bullet.end() :] if bullet else body).strip()
        if body == "-" or any(c.isalnum() for c in body):
            depth = (
                len(raw) - len(raw.lstrip()) + (len(bullet[0].strip(" 0123456789abcdefgh")) if bullet else 0)
            )
            depth += len(stars[0]) - 1 if (stars := re.match(r"\*{2,} ", raw)) and "**" not in raw[2:] else 0
            source = words_of(body, _MARKUP.sub(lambda tag: " " * len(tag[0]), original), start)
            lines.append(Line(body, depth, after_gap, source))
            after_gap = False
        else:
            after_gap = True
        start = cut.end()
    return lines


def _without_markup(line: str) -> str:
    text = unicodedata.normalize("NFKC", html.unescape(re.sub(r"(&#\d{8})\d+", r"\1", line)))
    if not text.isprintable():
        text = "".join(c for c in _COLOUR.sub("", text) if c.isspace() or unicodedata.category(c)[0] != "C")
    text = _CELL_START.sub("", _CELL_END.sub("\t", text.translate(_PUNCTUATION)))
    text = _INDENT.sub(lambda marks: " " * len(marks[0]), _HEADING_MARK.sub("", text))
    text = re.sub(r"(?<=\t)(?:~|_\.)|(?<!:)//|(?<!\w)_(?=[A-Za-z])|(?<=[A-Za-z:)])_(?!\w)", "", text)
    text = re.sub(r"(?<=\S) [ü✓✔] (?=[A-Z])", " ; ", text)  # The tick before each power on a printed sheet.
    text = _WIKI_TABLE.sub("", text.replace("!!", "\t") if text.startswith("!") else text)
    text = _LINK.sub(lambda link: link[1] or link[2] or link[3], text)
    return _FORUM_TAG.sub("", _HTML_TAG.sub("", text))


def phrases(text: str) -> list[str]:
    """The pieces between any punctuation or brackets."""
    parts = re.split(r"[;:()\[\]{}]|,(?!\d{3})| - ", text)
    return [part.strip() for part in parts if re.search(r"\w", part)]


def depths(text: str) -> list[int]:
    """How many brackets enclose each character; a bracket counts as inside itself."""
    return [depth for run, depth in _runs(text) for _ in run]


def _runs(text: str) -> Iterator[tuple[str, int]]:
    """Each bracket, and each stretch between two, with its depth."""
    depth = 0
    for run in _RUN.findall(text):
        depth += run[0] in OPENERS
        yield run, depth
        depth -= run[0] in CLOSERS and depth > 0


def outside_brackets(text: str) -> str:
    """The text with whatever is in brackets blanked, so that positions still match."""
    return "".join(["\0" * len(run) if depth else run for run, depth in _runs(text)])


def bracketed(text: str) -> list[str]:
    """The contents of each outermost pair of brackets."""
    groups, start = [], 0
    text += ")" * max(0, open_brackets(text))
    for index, depth in enumerate(depths(text)):
        if depth == 1 and text[index] in OPENERS:
            start = index + 1
        elif depth == 1 and (text[index] in CLOSERS or index == len(text) - 1):
            groups.append(text[start : index if text[index] in CLOSERS else None].strip())
    return groups


def split_list(text: str, separator: str = r"[,;]") -> list[str]:
    """Cut at each separator that is not inside brackets."""
    parts, start = [], 0
    for match in re.finditer(separator, outside_brackets(text)):
        parts.append(text[start : match.start()])
        start = match.end()
    parts.append(text[start:])
    return [part.strip() for part in parts if part.strip(" .\t")]


def open_brackets(text: str) -> int:
    return sum(map(text.count, OPENERS)) - sum(map(text.count, CLOSERS))


def without_costs(text: str) -> str:
    return COST.sub(" ", text).strip()


def close_brackets(lines: list[Line]) -> list[Line]:
    """Join a line that wrapped inside brackets. A bracket that never closes is a typo, and stays alone."""
    joined, index = [], 0
    while index < len(lines):
        line, end = lines[index], index
        still_open = open_brackets(line.text)
        for ahead in range(index + 1, min(index + LONGEST_WRAP, len(lines))) if still_open > 0 else ():
            still_open += open_brackets(lines[ahead].text)
            if still_open <= 0:
                end = ahead
                break
        parts = lines[index : end + 1]
        joined.append(replace(line, text=" ".join(part.text for part in parts), source=source_of(parts)))
        index = end + 1
    return joined


def one_line(text: str) -> str:
    """An unclosed bracket would swallow the lines after it."""
    text = " ".join(text.split())
    return re.sub(r"[()\[\]{}]", "", text) if open_brackets(text) else text


def quoted(name: str) -> str:
    return '"' + one_line(name).replace('"', "'") + '"'
