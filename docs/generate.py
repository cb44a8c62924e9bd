"""Writes the reference tables that end each game's manual: python -m docs.generate [--check]"""

import argparse
import sys
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from tabletop.rules import ActionFact, CharacterFact, Ruleset, Selector, SwitchKind
from tabletop.rules.schema import switch_kind
from tabletop.systems import mass, mutants, quantum
from tabletop.systems.mutants.content import feat_library, library
from tabletop.systems.mutants.play.powers.registry import is_automated, is_modifier_automated
from tabletop.systems.mutants.sheet.layout.picker import KINDS, facts_of, price_of
from tabletop.systems.quantum.content.equipment_chapter import EQUIPMENT_CHAPTER

DOCS = Path(__file__).parent
GAMES: tuple[Ruleset, ...] = (mutants.RULESET, mass.RULESET, quantum.RULESET)
MARKER = "<!-- `make docs` writes the rest of this page from the code. -->\n"

SWITCHES = {
    SwitchKind.OPTION: ("Options", "Optional rules that the game's text offers."),
    SwitchKind.ASSUMED: ("Assumed settings", "Our defaults, where the sources are silent or disagree."),
}

Row = Sequence[str]


def section(heading: str, intro: str, columns: Row, rows: Iterable[Row]) -> str:
    """A headed Markdown table, or nothing if there are no rows."""
    head, *body = (
        "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |\n" for row in (columns, *rows)
    )
    return f"\n## {heading}\n\n{intro}\n\n{head}|{'---|' * len(columns)}\n{''.join(body)}" if body else ""


def code(words: Iterable[object]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def values(field: FieldInfo) -> str:
    """What a switch can be set to, the default first, spelt as `--rule` takes it."""
    default, kind = field.default, field.annotation
    if isinstance(default, bool):
        return code(("on", "off") if default else ("off", "on"))
    if isinstance(default, tuple):
        return (
            f"{len(default)} rows"
            if default and isinstance(default[0], BaseModel)
            else f"A list: {code(default)}"
        )
    if isinstance(default, Enum):
        return code(dict.fromkeys((default, *type(default))))
    if get_origin(kind) is not Literal:
        return f"`{default}`"
    extra: Any = field.json_schema_extra
    choices = (
        (value, extra["labels"].get(value, value)) for value in dict.fromkeys((default, *get_args(kind)))
    )
    return ", ".join(
        f"`{value}`" + (f" ({label})" if label.lower() != value else "") for value, label in choices
    )


def switch_rows(game: Ruleset, kind: SwitchKind) -> Iterator[Row]:
    for name, field in game.variants_schema.model_fields.items():
        if switch_kind(field) is kind:
            yield field.title or name, f"`{name}`", values(field), field.description or ""


def rule_rows(game: Ruleset) -> Iterator[Row]:
    """A rule that is declared once for each source, under one title, is one row."""
    listed_apart = (feat_library.RULE_PREFIX, library.CITED_AS)
    cited = (rule for rule in game.rules.values() if not rule.id.startswith(listed_apart))
    for title, group in groupby(cited, key=lambda rule: rule.title):
        rules = list(group)
        switches = dict.fromkeys(rule.switch for rule in rules if rule.switch)
        yield title, " or ".join(rule.source for rule in rules), code(switches), rules[0].summary


def feat_rows() -> Iterator[Row]:
    for feat in feat_library.FEATS.values():
        played_by = "The rules" if feat_library.is_automated(feat) else "The GM"
        yield feat.name, str(feat.most or "Any"), feat.taken_for, feat.line, played_by


def library_tables() -> Iterator[str]:
    def source(entry: library.Entry) -> str:
        return entry.name + " *(assumed)*" * entry.assumed

    def played_by(automated: bool, but: str = "") -> str:
        return "The rules" + (f"; the GM has {but}" if but else "") if automated else "The GM"

    powers = sorted(library.POWERS.values(), key=lambda entry: entry.name.casefold())
    yield section(
        "Powers",
        "*Use* gives the action, range, duration and saves. A range of prices depends on the power's scope.",
        ("Power", "Cost", "Use", "What it does", "Played by"),
        (
            (source(e), price_of(e), facts_of(e), e.line, played_by(is_automated(e.effect), e.by_gm))
            for e in powers
        ),
    )
    modifiers = sorted(library.MODIFIERS.values(), key=lambda entry: entry.name)
    for kind, heading in KINDS.items():
        rows = (
            (
                source(entry),
                price_of(entry),
                ", ".join(library.POWERS[effect].name for effect in entry.powers),
                entry.line,
                played_by(is_modifier_automated(entry.name)),
            )
            for entry in modifiers
            if entry.kind == kind
        )
        intro = "The sheet says when the rules do not apply one to a particular power."
        yield section(heading, intro, ("Name", "Cost", "Only for", "What it does", "Played by"), rows)


def pages() -> dict[str, str]:
    """The tables that end each manual, by its file name."""
    found = {f"{game.key}.md": "".join(reference(game)) for game in GAMES}
    return found | {"mutants-powers.md": "".join(library_tables())}


def vocabulary(game: Ruleset) -> Iterator[str]:
    words = game.effect_vocabulary

    def notes(selector: Selector) -> str:
        return "Can be rolled twice" if selector.rolled else "Standing" if selector.standing else ""

    def known_for(fact: ActionFact) -> str:
        return code(fact.known_for) or "Everything"

    def kind(fact: ActionFact | CharacterFact) -> str:
        return "yes or no" if fact.type is bool else "number"

    yield section(
        "What a rule can change",
        "A *standing* number is worked out with no action under way, so a rule on it cannot ask about an "
        "opponent, have a tick box or be an aura.",
        ("Selector", "Changes", "Notes"),
        ((f"`{each.key}`", each.label, notes(each)) for each in words.selectors),
    )
    yield section(
        "Facts about a character",
        "A formula reads each as `self.NAME` or `other.NAME`. A line that reads a private one is shown "
        "only to those who may read that sheet.",
        ("Name", "Meaning", "Type", "Known to"),
        (
            (f"`{fact.key}`", fact.label, kind(fact), "Everyone" if fact.public else "Private")
            for fact in words.character_facts
        ),
    )
    alike = [
        list(facts) for _, facts in groupby(words.action_facts, lambda fact: (known_for(fact), fact.type))
    ]
    yield section(
        "Facts about an action",
        "A sheet leaves out a rule that needs one which it does not know.",
        ("Name", "Meaning", "Type", "Selectors and triggers that know it"),
        (
            (
                code(f.key for f in facts),
                "; ".join(f.label for f in facts),
                kind(facts[0]),
                known_for(facts[0]),
            )
            for facts in alike
        ),
    )
    ready = {rule.name: rule.text for rule in reversed(game.ready_rules)}
    rows = ((name, ready[name]) for name in dict.fromkeys(rule.name for rule in game.ready_rules))
    yield section(
        "Ready house rules", "None is in force until the GM adopts it.", ("Rule", "What it does"), rows
    )


def reference(game: Ruleset) -> Iterator[str]:
    for kind, (heading, intro) in SWITCHES.items():
        columns = ("Setting", "Name", "Values, default first", "Effect")
        yield section(heading, intro, columns, switch_rows(game, kind))
    if game is quantum.RULESET:
        yield section(
            "The Equipment chapter",
            "All of these are book rules. The settings decide only what the chapter leaves open.",
            ("No.", "Rule", "Settings"),
            ((str(number), rule.summary, code(rule.switches)) for number, rule in EQUIPMENT_CHAPTER.items()),
        )
    if game is mutants.RULESET:
        intro = "Each costs 1 power point a rank. [Using them](mutants-feats.md#feats) has a page of its own."
        yield section("Feats", intro, ("Feat", "Ranks", "For", "What it does", "Played by"), feat_rows())
    yield from vocabulary(game)
    intro = "Every rule that a card or a sheet can cite."
    yield section("Rules", intro, ("Rule", "Source", "Setting", "Summary"), rule_rows(game))


def main(arguments: Sequence[str] | None = None, folder: Path = DOCS) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--check", action="store_true", help="write nothing, and fail if a manual is out of date"
    )
    check = parser.parse_args(arguments).check
    stale = []
    for name, current in pages().items():
        manual = folder / name
        prose, marker, tables = manual.read_text(encoding="utf-8").partition(MARKER)
        if not marker:
            sys.exit(f"{manual.name} has lost the line that its tables follow: {MARKER}")
        if tables != current:
            stale.append(manual.name)
            if not check:
                manual.write_text(prose + MARKER + current, encoding="utf-8")
    if check and stale:
        sys.exit(f"Out of date: {', '.join(stale)}. Run `make docs`.")


if __name__ == "__main__":
    main()
