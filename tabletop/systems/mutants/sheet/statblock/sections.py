"""Headings: which part of the stat block each line stands in."""

import re
from collections.abc import Iterator

from .text import Line, outside_brackets, split_list, without_costs
from .vocabulary import FEATS, HEADINGS, MODIFIERS, SKILLS

_NAMES = "Abilities|Skills|Feats|Powers|Equipment|Combat|Saves|Saving Throws|Drawbacks"
_INLINE = re.compile(
    rf"(?<![\w-])(?<!Power )(?<!POWER )(?<!Alternate )(?<!ALTERNATE )(?<!Enhanced )(?<!ENHANCED )"
    rf"(?:(?:{_NAMES}) ?:|(?:{_NAMES.upper()})\b(?! \d{{1,2}}(?:,|$)))"
)
_SUM = re.compile(rf"\b(?:{_NAMES})\b[ :(\[]*-?\d", re.IGNORECASE)
_ARITHMETIC = re.compile(
    r"(?:[-+=*/.,:()\[\]{}\d\s]|ranks?|r\b|sp\b|pps?\b|eps?\b|pts?\b|points?|total|spent|cost|none|n/a)*+",
    re.IGNORECASE,
)
# The empty tick boxes and footnotes that come along with a printed sheet.
_FURNITURE = re.compile(
    r"(?:(?:damage|fatigued?|conditions|bruised|staggered|unconscious|injured|disabled|dying|exh?austed"
    r"|flat-? ?footed|spoiler|show|hide|hp|code|quote)\b[ :*]*)++",
    re.IGNORECASE,
)


def sectioned(lines: list[Line]) -> list[tuple[str, Line]]:
    """Each line with the heading above it. Headings and point sums themselves are dropped."""
    result: list[tuple[str, Line]] = []
    section, seen = "", set[str]()
    for whole in lines:
        if _is_point_sum(whole.text):
            section = "prose" if section else ""
            continue
        for line in _at_headings(whole, section):
            heading, rest = _heading(line.text)
            if heading and not _belongs_above(heading, rest, line, section, seen):
                section = heading
                seen.add(heading)
                if heading != "prose" or not rest:
                    line = Line(rest, after_gap=True)
            if not line.text or _FURNITURE.fullmatch(line.text):
                continue
            if result and result[-1][0] == section and _wraps(result[-1][1].text, line, section):
                result[-1] = section, result[-1][1].saying(_joined(result[-1][1].text, line.text))
            else:
                result.append((section, line))
    return result


def _is_point_sum(text: str) -> bool:
    if re.match(r"(?:grand )?totals?(?: costs?| points| pp)?\b", text, re.IGNORECASE):
        return bool(_ARITHMETIC.fullmatch(re.sub(rf"(?i){_NAMES}|grand|totals|power", "", text)))
    return len(_SUM.findall(text)) >= 3 and len(re.sub(rf"(?i){_NAMES}|ranks|[^a-z]", "", text)) < 30


def _at_headings(line: Line, section: str) -> Iterator[Line]:
    """A PDF often runs a heading on from the line before."""
    if line.depth and line.text.startswith("Notes: "):
        yield line
        return
    starts = [match.start() for match in _INLINE.finditer(outside_brackets(line.text))]
    if section == "powers":
        starts = [start for start in starts if not line.text.startswith("Feats", start)]
    cuts = sorted({0, *starts})
    for start, end in zip(cuts, [*cuts[1:], None], strict=True):
        yield line.saying(line.text[start:end])


def _heading(text: str) -> tuple[str | None, str]:
    """The section that a line opens, and whatever follows the heading."""
    text = text.lstrip("[(<= ")
    words = list(re.finditer(r"[A-Za-z&]+", text[:60]))[:3]
    for last in reversed(words):
        title, rest = text[: last.end()], text[last.end() :]
        if re.search(r"[^A-Za-z& -]", title):
            continue
        alone = _ARITHMETIC.fullmatch(rest.rstrip("> ")) is not None
        marked = alone or rest.lstrip().startswith(":")
        heading = HEADINGS.find(title) if marked else HEADINGS.exact(title)
        if not heading or (not HEADINGS.exact(title) and title.casefold() in ("device", "attack", "defense")):
            continue
        if heading == "equipment" and re.match(r":? \(?\d{1,2}\)?(?:$|,| [(\[])", rest):
            return None, text  # The feat of that name.
        if alone and not (heading == "numbers" and title.casefold().startswith("defen") and rest.strip(": ")):
            return heading, ""
        if not alone and (marked or heading != "prose"):
            rest = re.sub(r"^[ :]*[(\[][^()\[\]]{0,40}[)\]]", "", rest).lstrip(" :-")
            if marked or rest[:1].isupper() or without_costs(rest) != rest:
                return heading, re.sub(r"(?i)^\d{1,3} ?(?:pps?|points|eps?)\b[ :]*", "", rest)
    return None, text


def _belongs_above(heading: str, rest: str, line: Line, section: str, seen: set[str]) -> bool:
    """A power lists feats and drawbacks of its own, and a feat list may hold Equipment."""
    if section in ("powers", "equipment") and heading == "prose":
        return line.depth > 0 and line.text.startswith("Notes: ")
    if section == "feats" and heading == "equipment":
        return line.text.strip() == "Equipment" and not line.after_gap
    if section != "powers" or not rest or heading not in ("feats", "drawbacks", "skills"):
        return False
    first = re.split(r"[\d,;(\[]", rest)[0]
    return line.depth > 0 or heading in seen or (heading == "feats" and MODIFIERS.exact(first) is not None)


def _wraps(above: str, line: Line, section: str) -> bool:
    """Whether a line only continues the list on the line above."""
    if section not in ("skills", "feats", "powers", "equipment", "numbers") or above.startswith("Notes: "):
        return False
    if re.search(r"[a-z]-$", above) and line.text[0].islower():
        return True
    if section == "numbers":
        return bool(re.match(r"[-+]?\d|\(", line.text)) and bool(re.search(r"[a-z,]$", above))
    if re.match(r"\(|\+?\d{1,2}(?:,| ?\(|$)", line.text):
        return not line.after_gap
    entries = split_list(above)
    if len(entries) < 2 or above.endswith((",", ";", ".")) or re.search(r"[\d)\]]$", above):
        return False
    if section in ("powers", "equipment"):
        return not line.after_gap and line.depth == 0 and ":" not in line.text[:20] and len(entries[-1]) < 20
    name = entries[-1] + re.split(r"[-+]?\d|[,;(\[]", line.text)[0]
    return (SKILLS if section == "skills" else FEATS).exact(name) is not None


def _joined(above: str, below: str) -> str:
    return above[:-1] + below if re.search(r"[a-z]-$", above) and below[0].islower() else f"{above} {below}"
