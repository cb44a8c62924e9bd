"""Reading a pasted stat block. Labels and known names decide what a line is; headings only break ties."""

import re

from . import grids, totals, traits
from .labels import Field, fields
from .powers import PowerList
from .record import ABILITIES, TITLES, StatBlock
from .sections import sectioned
from .text import Line, close_brackets, outside_brackets, plain_lines, split_list, without_costs
from .vocabulary import SIZES

LONGEST_TEXT = 60_000
LONGEST_NAME = 60
TITLE_WITHIN = 4
FEWEST_FACTS = 3

_THIRD_EDITION = re.compile(
    r"\b(?:(STA|AGL|AGI|FGT|AWE|PRE)\b|(?i:(sta|agl|fgt|awe|pre|stamina|agility|fighting|awareness|presence"
    r"|parry|advantages)\b(?=[ :\t]*+(?:[-+]?\d|$))|(advantages):))",
    re.MULTILINE,
)
_COLON = r" ?(?::|- ) *(?=\S)"
_TITLE_WITH_LEVEL, _ANY_TITLE = r"(?=.+\b(?:PL|Power Level) ?\d)", ""
# Best first: a hero's name beats the one on their passport.
_NAME_STARTS = (
    rf"(?:character|hero|villain|super ?hero|super|code)(?:'?s)? ?(?:name|alias){_COLON}",
    rf"(?:name|character|hero|villain){_COLON}",
    rf"alias{_COLON}",
    _TITLE_WITH_LEVEL,
    _ANY_TITLE,
    rf"real name{_COLON}",
)
_SIZE = "|".join(SIZES)
_POWER_LEVEL = re.compile(r"\b(?:PL|(?i:power level))[ :]*(\d{1,2})(?!\d)")


class UnreadableError(ValueError):
    """The text is not a second-edition stat block."""


def read(text: str) -> StatBlock:
    if len(text) > LONGEST_TEXT:
        raise UnreadableError(
            f"A stat block can be {LONGEST_TEXT:,} characters at most. Paste one at a time."
        )
    lines = plain_lines(text)
    _refuse_third_edition(lines)
    block = _Reader().read(sectioned(close_brackets(grids.flatten(lines))))
    if len(block.numbers) + len(block.doubts) + len(block.skills + block.feats) < FEWEST_FACTS:
        raise UnreadableError(
            "No stat block was found: it has no labelled numbers such as Str 14, Attack +6 or Toughness +8."
        )
    return block


def _refuse_third_edition(lines: list[Line]) -> None:
    text = "\n".join(line.text for line in lines)
    signs = {match[0][:3].casefold() for match in _THIRD_EDITION.finditer(text)}
    second_edition = re.search(r"(?i)\b(?:wis|wisdom|cha|charisma)\b[ :]*[-+]?\d", text)
    if len(signs) >= 2 and not second_edition:
        raise UnreadableError(
            "This is a third edition stat block (Stamina, Agility, Fighting, Parry). "
            "Only second edition can be read."
        )


class _Reader:
    def __init__(self) -> None:
        self.block = StatBlock()
        self.printed: dict[str, str] = {}
        self.powers = PowerList(self.block.powers)
        self.gear = PowerList(self.block.equipment, gear=True)

    def read(self, lines: list[tuple[str, Line]]) -> StatBlock:
        for index, (section, line) in enumerate(self._take_name(lines)):
            if not self._line(section, line) and not self._headline(line.text, index):
                self.block.unread.append(line.text)
        totals.settle(self.block, self.printed)
        traits.settle_skills(self.block)
        return self.block

    def _take_name(self, lines: list[tuple[str, Line]]) -> list[tuple[str, Line]]:
        """Find the name, and give back the lines without it."""
        for start in _NAME_STARTS:
            label = start not in (_TITLE_WITH_LEVEL, _ANY_TITLE)
            for index, (section, line) in enumerate(lines if label else lines[:TITLE_WITHIN]):
                named = re.match(start, line.text, re.IGNORECASE)
                if named and (not section or (label and section == "prose" and index < 15)):
                    rest = self._title(line.text[named.end() :])
                    if self.block.name:
                        return [*lines[:index], *[(section, Line(rest))] * bool(rest), *lines[index + 1 :]]
                if not label and any(field.label != "power_level" for field in fields(line.text)):
                    break
        return lines

    def _title(self, text: str) -> str:
        """Take the name, size and power level from a title, and return what follows them."""
        found = fields(text)
        level = _POWER_LEVEL.search(text)
        end = min([len(text), *(field.start for field in found[:1]), *([level.start()] if level else [])])
        name = without_costs(text[:end]).removesuffix(" STR")
        sized = re.search(rf"[(\[]({_SIZE})(?: size)?[)\]]", name, re.IGNORECASE)
        minion = re.search(r"[(\[]minion[^()\[\]]{0,12}[)\]]", name, re.IGNORECASE)
        for note in filter(None, (sized, minion)):
            name = name.replace(note[0], "")
        name = re.split(r"  +(?=[A-Z][a-z ]+:)", name)[0].strip(' ,;:-([/"')
        if (
            not re.search(r"[^\W\d]", name)
            or len(name) > LONGEST_NAME
            or ": " in name
            or len(name.split()) > 8
        ):
            return text
        if name.endswith(("!", "?")) or (name.endswith(".") and len(name.split()) > 3):
            return text
        self.block.name = name
        self.block.size = sized[1].lower() if sized else None
        self.block.minion = bool(minion or re.search(r"(?i)\bminion\b", text[end : end + 40]))
        return text[end:]

    def _headline(self, text: str, index: int) -> bool:
        """A size, or a power level in the middle of an opening line."""
        if sized := re.fullmatch(rf"size[ :]+({_SIZE})\b.{{0,30}}", text, re.IGNORECASE):
            self.block.size = sized[1].lower()
            return True
        level = _POWER_LEVEL.search(text) if index < 6 and len(text) < 100 else None
        if level and not text.casefold().startswith(("effective", "trade")):
            self.printed.setdefault("power_level", level[1])
        return False

    def _line(self, section: str, line: Line) -> bool:
        if self._numbers(section, line):
            return True
        if section == "drawbacks":
            self.block.drawbacks += split_list(line.text, ";|,(?= [A-Z])")
            return True
        if section in ("powers", "equipment"):
            held = self.powers if section == "powers" else self.gear
            misplaced = line.depth == 0 and "," in line.text and not self.block.skills
            return (misplaced and self._skills(line.text, known_only=True)) or held.read(
                line, known_only=False
            )
        if (
            section != "feats"
            and re.match(r"(?i)languages? ?:", line.text)
            and not re.search(r"\d", line.text)
        ):
            return False
        if self._skills(line.text, known_only=True) or self._feats(line.text, known_only=True):
            return True
        if re.search(r"(?i)\d ?ep\b", line.text) and self.gear.read(line, known_only=section == "prose"):
            return True
        if section == "skills":
            return self._skills(line.text, known_only=False)
        if section == "feats":
            return self._feats(line.text, known_only=False)
        is_attack_summary = re.match(r"(?i)unarmed|trade|attacks?\b|speed(?::|.*(?:ft|feet|'))", line.text)
        return (
            section != "prose"
            and bool(self.printed.keys() - {"power_level"})
            and not is_attack_summary
            and self.powers.read(line, known_only=True)
        )

    def _numbers(self, section: str, line: Line) -> bool:
        found = fields(line.text)
        if not found or (found[0].start > 0 and not self._is_run_of_numbers(section, found, line.text)):
            return False
        listing = section in ("powers", "equipment", "drawbacks", "feats")
        if listing and (
            found[0].label in ("damage", "melee", "ranged") or not re.match(r"[-+]?\d", found[0].value)
        ):
            return False
        if listing and line.depth > 0 and found[0].label in self.printed:
            return False
        fresh = [field for field in found if field.label not in self.printed]
        self.printed |= {field.label: field.value for field in reversed(fresh) if field.label != "derived"}
        repeated = [
            field for field in found if field.label in TITLES and field.value != self.printed[field.label]
        ]
        if repeated:
            warning = f"{TITLES[repeated[0].label]} is printed more than once; the first is used."
            self.block.warnings += [warning] * (warning not in self.block.warnings)
        if not repeated:
            self.block.unread += [field.value for field in found if _runs_on(field.value)]
        if repeated or found[0].start > 0:
            self.block.unread.append(line.text if repeated else line.text[: found[0].start].strip())
        return True

    def _is_run_of_numbers(self, section: str, found: list[Field], text: str) -> bool:
        """Several labelled numbers after something else, which is not a trade-off or a minion's block."""
        fresh = {field.label for field in found if field.label in TITLES} - self.printed.keys()
        if re.match(r"(?i)trade|caps?\b|max|limits?\b", text):
            return False
        return len(fresh) >= (2 if section == "numbers" else 3) or (
            not section and fresh >= set(ABILITIES[:2])
        )

    def _skills(self, text: str, *, known_only: bool) -> bool:
        entries = traits.skill_entries(text)
        if known_only and not _mostly([bool(traits.read_skill(entry, known_only=True)) for entry in entries]):
            return False
        read = [traits.read_skill(entry, known_only=False) for entry in entries]
        if any(read):
            self.block.skills += [skill for skills in read for skill in skills]
            self.block.unread += [entry for entry, skills in zip(entries, read, strict=True) if not skills]
        return any(read)

    def _feats(self, text: str, *, known_only: bool) -> bool:
        entries = traits.feat_entries(text)
        if known_only and not _mostly([bool(traits.read_feat(entry, known_only=True)) for entry in entries]):
            return False
        read = [traits.read_feat(entry, known_only=False) for entry in entries]
        if any(read):
            self.block.feats += filter(None, read)
            self.block.unread += [entry for entry, feat in zip(entries, read, strict=True) if not feat]
        return any(read)


def _runs_on(value: str) -> bool:
    """Whether more follows a number than a remark on it."""
    return len(value) > 120 or len(re.findall(r"[A-Za-z]{3,}", outside_brackets(value))) > 6


def _mostly(known: list[bool]) -> bool:
    return sum(known) * 2 > len(known)
