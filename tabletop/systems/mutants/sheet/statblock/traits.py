"""Skills and feats."""

import re
from dataclasses import replace

from tabletop.systems.mutants.content.feat_library import find_feat

from .ledger import Source, keys
from .record import Doubt, StatBlock, Trait, modifier
from .text import bracketed, outside_brackets, split_list, without_costs
from .vocabulary import EFFECTS, FEATS, LABELS, SKILL_ABILITIES, SKILLS, Vocabulary

_NUMBER = re.compile(r"[-+]?(?<!\d)\d{1,3}(?!\d)")
_RANKS = re.compile(r"(?<![\d/])\+?(\d{1,3}) ?(?:ranks?|r)\b|\branks?:? (\d{1,3})(?!\d)", re.IGNORECASE)
_ONLY_RANKS = re.compile(r"(?:x ?|ranks? ?|\+)?(\d{1,3})(?: ?ranks?)?", re.IGNORECASE)
_SPECIALISED = ("Craft", "Knowledge", "Perform", "Profession")
_NUMERALS = ("I", "II", "III", "IV", "V")
_WITH_A_SUBJECT = ("Attack Specialization", "Improved Critical", "Favored Opponent", "Favored Environment")
_NAMING = ("Attack", "Favored", "Improved Critical", "Uncanny")  # Bare words after these are their subject.
_RANKED_NAME = re.compile(r"[A-Z][A-Za-z' -]+ [\d\0 ]+")
_MOST_WORDS = 5
_RANKED_EFFECT = re.compile(rf"(?i)(?:{EFFECTS.pattern()}) \d")


def skill_entries(text: str) -> list[str]:
    """Skills are parted by commas, or just by the end of the numbers."""
    entries: list[str] = []
    # SM marks Skill Mastery.
    for part in split_list(text, r"(?<=[\d\0])(?:,? SM\b|,? ?Skill Mastery\b)? +(?=[A-Z])|[,;]"):
        above = _named(entries[-1], SKILLS)[0] if entries else None
        if above in _SPECIALISED and re.match(r"[(\[][A-Za-z ]+[)\]] ?[-+]?\d", part):
            entries.append(f"{above} {part}")
        elif entries and not _named(part, SKILLS)[0] and not re.match(r"[A-Za-z][A-Za-z ]+[-+ ]+\d", part):
            entries[-1] += f", {part}"
        else:
            entries.append(part)
    return entries


def _named(entry: str, names: Vocabulary, *, exactly: bool = False) -> tuple[str | None, str]:
    """The known name that an entry begins with, and the rest."""
    entry = re.sub(r"(?i)^Impr?\.? ", "Improved ", entry)
    head = re.match(r"[A-Za-z][A-Za-z' .-]{0,60}", entry)
    words = list(re.finditer(r"[A-Za-z']+", head[0]))[:_MOST_WORDS] if head else []
    for lookup in (names.exact,) if exactly else (names.exact, names.find):
        for word in reversed(words):
            if name := lookup(entry[: word.end()]):
                return name, entry[word.end() :].removeprefix(".")
    return None, entry


def _unknown(entry: str) -> tuple[str | None, str]:
    """A name from a supplement or a house rule: short, and not a sentence."""
    match = re.match(r"[^\W\d_](?:[^\W\d_]|[' /&]|-(?=[^\W\d_]))*", entry)
    if match is None or len(match[0].split()) > _MOST_WORDS or not match[0][0].isupper():
        return None, entry
    if match[0].strip() == "DC" or EFFECTS.exact(match[0]) or LABELS.exact(match[0]):
        return None, entry
    return match[0].strip(), entry[match.end() :]


def read_skill(entry: str, *, known_only: bool, source: Source | None = None) -> list[Trait]:
    """One skill, or one for each speciality of `Craft (chemical, mechanical) 6`; none if unreadable."""
    text = without_costs(entry)
    name, rest = _named(text, SKILLS)
    if name is None and not known_only:
        name, rest = _unknown(rest)
    if name is None or "?" in rest or _is_a_feat(text):
        return []
    spelled = text[: len(text) - len(rest)]
    return [replace(s, entry=entry, spelled=spelled, source=source or Source()) for s in _skills(name, rest)]


def _is_a_feat(entry: str) -> bool:
    """Acrobatic Bluff is no misspelling of Acrobatics."""
    return FEATS.exact(re.split(r"[\d,;(\[]", entry)[0]) is not None


def _skills(name: str, rest: str) -> list[Trait]:
    # The dash of `Bluff - 4` and `Bluff-4` parts the name from the ranks; that of `Bluff -1` is a sign.
    rest = re.sub(r"(?<=[^\s(\[/])-(?=\d)|^-|- ", " ", rest.replace("*", ""))
    number = _NUMBER.search(rest)
    detail = rest[: number.start()] if number else rest
    detail = re.sub(r"(?i)\branks?\b|[()\[\]{}]", "", detail).strip(" :.,+=")
    if name == "Language":
        return [_languages(rest)] if rest.strip(" :") else []
    if number is None or (name in SKILL_ABILITIES and name not in _SPECIALISED and len(detail) > 20):
        return []
    ranks, total = _ranks_and_total(rest)
    if name not in _SPECIALISED:
        return [Trait(name, "", ranks, total)]
    if not detail:
        detail = next((group for group in bracketed(rest) if not re.search(r"\d", group)), "")
    return [Trait(name, each, ranks, total) for each in split_list(detail) or [""]]


def _languages(rest: str) -> Trait:
    spoken = next((group for group in bracketed(rest) if not re.match(r"[-+]?\d", group)), "")
    number = _NUMBER.search(rest)
    if number is None:
        return Trait("Language", ranks=None, remark=spoken or rest.strip(" :"))
    return Trait("Language", ranks=abs(int(number[0])), remark=spoken)


def _ranks_and_total(rest: str) -> tuple[int | None, int | None]:
    if stated := _RANKS.search(rest):
        others = _NUMBER.findall(rest[: stated.start()]) or _NUMBER.findall(rest[stated.end() :])[-1:]
        return int(stated[1] or stated[2]), int(others[0]) if others else None
    if summed := re.search(r"\d ?\+ ?\d[^=]{0,30}= ?([-+]?\d{1,3})", rest):
        return None, int(summed[1])
    # `6/10 (+11/+15)` is out of and in a suit, but `5/+12` is ranks and total.
    rest = re.sub(
        r"(?<![-+\d])(\d{1,3})/(\d{1,3})(?=.*\d)", lambda pair: max(pair[1], pair[2], key=int), rest
    )
    rest = re.sub(r"([-+]\d{1,3})/([-+]\d{1,3})", lambda pair: max(pair[1], pair[2], key=int), rest)
    first, *others = _NUMBER.findall(rest) or ["0"]
    if not others:
        return (int(first), None) if first.isdecimal() else (None, int(first))
    if not first.isdecimal() and others[0].isdecimal():
        return int(others[0]), int(first)
    return (int(first), int(others[0])) if int(first) >= 0 else (None, int(first))


def _take_skill(skill: Trait) -> None:
    source = skill.source.find(skill.entry)
    units = {"rank", "ranks", "r", SKILL_ABILITIES.get(skill.name)}
    source.take(skill.spelled, skill.detail[:120], skill.remark[:120])
    source.take(*(number for number in (skill.ranks, skill.total) if number is not None))
    source.take(*(word for word in keys(skill.entry) if word in units))


def take_feat(feat: Trait) -> None:
    """A remark is kept in the notes, and does nothing."""
    source = feat.source.find(feat.entry)
    source.take(feat.spelled[:120], feat.detail[:200])
    if feat.ranks and feat.ranks < 100:
        said = [feat.ranks, *(_NUMERALS[feat.ranks - 1 : feat.ranks]), "x", "rank", "ranks"]
        prices = (f"{feat.ranks} pp", f"{5 * feat.ranks} ep")
        source.take(
            *(price for price in prices if price.replace(" ", "") in "".join(keys(feat.entry))), *said
        )


def settle_skills(block: StatBlock) -> None:
    """Work ranks out of totals, now that the abilities are known, and drop the untrained."""
    settled: dict[str, Trait] = {}
    seen = set()
    for skill in block.skills:
        if skill.title not in seen:
            seen.add(skill.title)
            _take_skill(skill)
        score = block.numbers.get(SKILL_ABILITIES.get(skill.name, ""))
        if score is not None and skill.total is not None:
            ranks, total, bonus = skill.ranks, skill.total, modifier(score)
            if ranks is None:
                skill = replace(skill, ranks=total - bonus if total >= bonus else None)
            elif bonus and total >= 0 and ranks - total == bonus:
                skill = replace(skill, ranks=total, total=ranks)  # The total was printed first.
        if skill.ranks != 0:
            settled.setdefault(skill.title, skill)
    block.skills = list(settled.values())
    for skill in block.skills:
        if skill.ranks is None:
            reason = f"The ranks in {skill.title} are not printed."
            block.doubts.append(Doubt(f"skill:{skill.title}", reason, len(split_list(skill.remark)) or None))


def feat_entries(text: str) -> list[str]:
    """A line that is one feat and a remark on it stays whole, commas and all."""
    parts = [feat for part in split_list(text) for feat in _run_together(part)]
    remarked = parts and re.search(r"(?::| -) (?:\S+ ){2}", outside_brackets(parts[0]) + " ")
    if remarked and not any(_named(part, FEATS)[0] for part in parts[1:]):
        return [text]
    return parts


def _run_together(text: str) -> list[str]:
    """Feats that were one to a line: `Dodge Focus 4 Evasion Luck 2`."""
    found: list[str] = []
    visible, start = outside_brackets(text), 0
    for gap in re.finditer(r" (?:Enhanced Feats:? )?(?=[A-Z])", visible[:2000]):
        before, after = visible[start : gap.start()], visible[gap.end() : gap.end() + 60]
        name, rest = _named(before, FEATS, exactly=True)
        is_known = _named(after, FEATS, exactly=True)[0] or find_feat(re.split(r"[\d\0]", after)[0])
        follows = is_known or (found and name and not name.startswith(_NAMING))
        is_whole = not re.search(r"[A-Za-z]{2}", rest) if name else _RANKED_NAME.fullmatch(before)
        if is_whole and not before.endswith((":", "-")) and follows:
            found.append(text[start : gap.start()])
            start = gap.end()
    return [*found, text[start:]]


def read_feat(printed: str, *, known_only: bool, source: Source | None = None) -> Trait | None:
    entry = without_costs(printed).replace("*", "").rstrip(". ")
    entry = re.sub(r"(?i)^(melee|ranged) (?:attack )?focus", r"Attack Focus (\1)", entry)
    entry = re.sub(r" (I{1,3}|IV|V)$", lambda numeral: f" {_NUMERALS.index(numeral[1]) + 1}", entry)
    name, rest = _named(entry, FEATS)
    if name and re.match(r" [A-Za-z]{2}", rest) and not re.match(r" ranks? ?\d", rest, re.IGNORECASE):
        # More words make another feat (Luck of the Draw), except where a feat needs its subject.
        takes_subject = name.startswith(_NAMING)
        name, rest = (name, rest) if takes_subject else (None, entry)
    if name is None and not known_only:
        name, rest = _unknown(rest)
    if name is None:
        return None
    spelled = (
        printed[: len(entry) - len(rest)] if printed.startswith(entry[:4]) else printed.partition(" (")[0]
    )
    ranks, details, remark = None, [], ""
    bare = outside_brackets(rest)
    said = re.search(r"(?::| -) (?=(?:[^\s\0]+ ){2}[^\s\0])", bare)
    # What follows such a feat is its subject, unless its brackets have given one.
    if said and not (name in _WITH_A_SUBJECT and "\0" not in bare and len(bare.split()) <= 7):
        rest, bare, remark = rest[: said.start()], bare[: said.start()], rest[said.end() :]
    if number := re.search(r"(?i)(?:\bx ?|\branks? ?|\+)?(?<!\d)(\d{1,3})(?!\d)(?: ?ranks?)?", bare):
        ranks, bare = int(number[1]), bare[: number.start()] + bare[number.end() :]
    for part in [bare.replace("\0", "").strip(" :-"), *bracketed(rest)]:
        if counted := _ONLY_RANKS.fullmatch(part):
            ranks = int(counted[1]) if ranks is None else ranks
        elif (
            ranks is None
            and not _RANKED_EFFECT.match(part)
            and (counted := re.fullmatch(r"(\D{1,30})[ ,]\+?(\d{1,2})", part))
        ):
            ranks = int(counted[2])
            details.append(counted[1].strip(", "))
        elif part:
            details.append(part)
    if details and name in ("Dodge Focus", "Defensive Roll", "Improved Initiative", "Equipment", "Luck"):
        details, remark = [], ", ".join([*details, remark]).strip(", ")
    ranks = 1 if ranks is None else ranks
    return Trait(name, ", ".join(details), ranks, None, remark, printed, spelled, source or Source())
