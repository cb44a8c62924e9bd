"""Powers and equipment: effects with ranks and modifiers, in arrays and inside devices."""

import re

from .record import Power
from .text import Line, bracketed, depths, outside_brackets, split_list, without_costs
from .vocabulary import CONTAINERS, EFFECTS, MODIFIERS, NO_ITEM

DEEPEST = 4
_ARRAYS = ("Array", "Magic")

_RANK = (
    r"(?:,(?= rank))?[ :]*+(?:[(\[]?(?:ranks?|r)[ :]?|\+|[(\[](?=\d{1,2}[)\]]))?"
    r"(\d{1,3})(?![\d,.]\d|\d| ?(?:mph|ft|feet|lb|%))"
)
# An effect may name its subject before the rank: Drain Strength 8, Dazzle (visual) 9.
_SUBJECT = (
    r"(?:\)| ?[(\[][a-z][^()\[\]]{0,80}[)\]]"
    r"|(?:(?<=drain)|(?<=boost)|(?<=transfer)|(?<=nullify)|(?<=summon)) [a-z]{3,14})??"
)
_EFFECT = re.compile(rf"(?<![A-Za-z])({EFFECTS.pattern()})(?![A-Za-z]){_SUBJECT}{_RANK}", re.IGNORECASE)
_OTHER = re.compile(rf"([A-Z][A-Za-z' /-]{{1,40}}?)(?<! DC){_RANK}")
_MODIFIER = re.compile(
    rf"\b({MODIFIERS.pattern()})\b(?: \(?(\d{{1,2}})\b(?! ?(?:ft|feet|-)))?", re.IGNORECASE
)
_ALTERNATE = re.compile(
    r"\b(?:D?APs?\b|(?i:(?:dynamic )?alt(?:ernate|\.)?(?: (?:powers?|effects?))?(?! save| form)\b))"
)
_MARKER = re.compile(
    rf"(?:(?P<alternate>{_ALTERNATE.pattern})|(?i:BE|BP|base(?: power| effect)?))(?: ?#?\d{{1,2}})? ?[:.-] *"
)
_QUOTED = re.compile(r'"([^"]{1,200})"')
_NOT_A_NAME = re.compile(r'\b(?:array|scope|for|descriptors|part of|set) "[^"]*"|[A-Za-z] \["[^"]*"\]')
_COPIED_OUT = re.compile(rf"{_NOT_A_NAME.pattern}|{NO_ITEM}|switched off")
_DETAIL = re.compile(
    r"(?i)(?:power )?(?:extras?|flaws?|feats?|drawbacks?|pfs?|descriptors?|modifiers?) ?[:-]"
)


class PowerList:
    """Builds a list line by line, since what a line means depends on the ones above."""

    def __init__(self, powers: list[Power], *, gear: bool = False) -> None:
        self.powers = powers
        self._gear = gear
        self._above: list[tuple[int, Power]] = []
        self._last: Power | None = None

    def read(self, line: Line, *, known_only: bool) -> bool:
        """Whether the line was understood."""
        if self._last and line.depth and line.text.startswith("Notes: "):
            self._last.notes = line.text.removeprefix("Notes: ")
            return True
        if self._last and _DETAIL.match(line.text):
            self._last.details += f"; {line.text}"
            self._last.modifiers |= _modifiers(line.text)
            self._last.text += f"; {line.text}"
            if _ALTERNATE.search(line.text):
                self._last.alternates += _inside(line.text, 1)
            return True
        title, colon, listing = line.text.partition(":")
        for device in self.powers[-5:] if colon else ():
            if device.effect in CONTAINERS and device.name.casefold() == title.casefold():
                found = self._entries(listing, known_only)
                device.contents += found
                return bool(found)
        marker = _MARKER.match(line.text)
        found = self._entries(line.text[marker.end() :] if marker else line.text, known_only)
        for power in found:
            alternate = bool(marker and marker["alternate"]) or re.search(
                r"\((?:Alternate|Array)[;)]", power.text
            )
            self._place(power, line, marked=bool(marker), alternate=bool(alternate))
        return bool(found)

    def _entries(self, text: str, known_only: bool) -> list[Power]:
        if _is_sentence(text):
            return []
        found: list[Power] = []
        is_one_device = re.match(r"(?i)device \d+[^,;]*:", outside_brackets(text))
        for entry in [text] if is_one_device else split_list(text, r"[,;](?! rank \d)"):
            power = _power(entry, 0)
            if power is None and not known_only and not (found and _modifiers(entry.split("(")[0])):
                power = _unlisted(entry, ranked=bool(found) and not self._gear)
            if power and found and _ALTERNATE.match(entry):
                found[-1].alternates.append(power)
            elif power:
                found.append(power)
            elif found:
                found[-1].modifiers |= _modifiers(entry)
                found[-1].text += f", {entry}"
                found[-1].details += f", {entry}"
            else:
                return []
        return found

    def _place(self, power: Power, line: Line, *, marked: bool, alternate: bool) -> None:
        self._last = power
        if marked or alternate:
            owners = [above for depth, above in self._above if depth <= line.depth]
            if owners and (alternate or owners[-1].effect not in CONTAINERS):
                owners[-1].alternates.append(power)
                return
        while self._above and self._above[-1][0] >= line.depth:
            self._above.pop()
        parent = self._above[-1][1] if self._above else None
        if parent and (parent.effect in CONTAINERS or not parent.effect):
            parent.contents.append(power)
        elif parent and parent.effect in _ARRAYS:
            parent.alternates.append(power)
            return
        else:
            self.powers.append(power)
        if len(self._above) < DEEPEST:
            self._above.append((line.depth, power))


def _is_sentence(text: str) -> bool:
    return len(re.split(r"[\d\0,;:]", outside_brackets(text))[0].split()) > 8


def _modifiers(text: str) -> dict[str, int | None]:
    return {
        MODIFIERS.exact(match[1]) or match[1]: int(match[2]) if match[2] else None
        for match in _MODIFIER.finditer(_QUOTED.sub("", text))
    }


def _power(entry: str, nesting: int) -> Power | None:
    """`Blast 8 (…)`, `Name (Blast 8, …)` or `Name: Blast 8`, with whatever its brackets hold."""
    text = without_costs(entry)
    match = _EFFECT.search(text)
    if match is None or nesting > DEEPEST:
        return None
    effect = EFFECTS.exact(match[1]) or match[1]
    before, after = text[: match.start()], text[match.end() :]
    if depths(text)[match.start()]:
        title = re.split(r"[(\[{]", before)[0].strip(' :-"')
        if outer := _OTHER.fullmatch(title):
            if MODIFIERS.exact(outer[1]):
                return None  # Improved Critical 2 (Blast 9)
            return _holding(
                Power(outer[1].strip(), outer[1].strip(), int(outer[2]), entry), text[len(title) :], nesting
            )
        inside = _inside(text, nesting + 1)
        if (container := EFFECTS.exact(title)) in CONTAINERS:
            name = _given_name(text[len(title) :], container) or container
            return _holding(Power(name, container, None, entry), text[len(title) :], nesting)
        if effect not in CONTAINERS and len(inside) > 1 and not _ALTERNATE.search(text):
            return Power(title or effect, "", None, entry, contents=inside)
    else:
        title = _ALTERNATE.sub("", before).strip(' :-"')
        if title and before.endswith(" ") and before.rstrip()[-1].isalpha():
            title = f"{title} {match[1]}"  # Fire Blast 8
    power = Power(title or _given_name(after, effect) or effect, effect, int(match[2]), entry)
    power.details = match[0][len(match[1]) :]
    power.modifiers = _modifiers(before.removeprefix(title) + power.details)
    return _holding(power, f"({after}" if depths(text)[match.start()] else after, nesting)


def _holding(power: Power, rest: str, nesting: int) -> Power:
    """Read what follows a power's rank: its modifiers, then its contents or alternates."""
    alternate = _ALTERNATE.search(_QUOTED.sub(lambda name: " " * len(name[0]), rest))
    own = rest
    if power.effect in CONTAINERS:
        power.contents = _inside(_QUOTED.sub("", rest), nesting + 1)
        power.modifiers |= {name: None for name in _modifiers(rest) if name.endswith("Lose")}
        if power.contents or (power.effect == "Device" and NO_ITEM not in rest):
            return power
    if power.effect in _ARRAYS or alternate:
        start = alternate.start() if alternate and power.effect not in _ARRAYS else 0
        power.alternates = _inside(f"({rest[start:].lstrip(' (')}", nesting + 1)
        own = rest[:start] if power.alternates else rest
    power.modifiers |= _modifiers(own)
    power.details += own
    return power


def _inside(text: str, nesting: int) -> list[Power]:
    """The powers listed in a text's brackets, or after its colon."""
    found: list[Power] = []
    if nesting > DEEPEST:
        return found
    visible = outside_brackets(text)
    first = _EFFECT.search(visible)
    colon = visible.rfind(":", 0, first.start()) if first else -1
    listings = [text[colon + 1 :]] if colon >= 0 else bracketed(text)
    for listing in listings:
        last = None
        for entry in split_list(listing):
            entry = re.sub(r"(?i)^(?:power )?feats?: ?", "", entry)
            marker = _MARKER.match(entry)
            if power := _power(entry[marker.end() :] if marker else entry, nesting):
                (found[-1].alternates if marker and marker["alternate"] and found else found).append(power)
                last = power
            elif last:
                last.details += f", {entry}"
                last.modifiers |= {k: v for k, v in _modifiers(entry).items() if not k.endswith("Lose")}
    return found


def _given_name(rest: str, effect: str) -> str:
    """A name in quotes, or the first thing in a device's brackets."""
    if quoted := _QUOTED.search(_NOT_A_NAME.sub("", rest)):
        return quoted[1]
    if (effect in CONTAINERS or effect == "Array") and not _COPIED_OUT.search(rest):
        for group in [re.sub(r"^[ :-]+", "", rest), *bracketed(rest)]:
            first = re.split(r"[,;:(\[]", group)[0].strip()
            if first and not re.search(r"(?i)\d|to lose|flaws?$|feats?$|extras?$", first):
                return first
    return ""


def _unlisted(entry: str, *, ranked: bool) -> Power | None:
    """Under a heading, a short entry is a power or an item even if we do not know its effect."""
    text = without_costs(entry)
    title = re.split(r"[(\[{:]", text)[0].strip(' -."')
    if match := _OTHER.match(title) or _OTHER.match(text):
        name = EFFECTS.find(match[1]) or match[1].strip(" -")
        return _holding(Power(name, name, int(match[2]), entry), text[match.end() :], 0)
    if not title or len(title.split()) > 5 or not title[0].isalpha():
        return None
    if ranked and not EFFECTS.find(title):
        return None
    if ":" in outside_brackets(text).rstrip(": \0"):
        return None
    return Power(title, EFFECTS.find(title) or "", None, entry, _modifiers(text[len(title) :]))
