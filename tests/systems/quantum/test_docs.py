"""docs/quantum.md says what the code does."""

import re
from pathlib import Path

from tabletop.systems.quantum import RULESET
from tabletop.systems.quantum.sheet.vocabulary import Term
from tabletop.systems.quantum.variants import Variants
from tests.systems.quantum import test_chapter

MANUAL = (Path(__file__).parents[3] / "docs" / "quantum.md").read_text(encoding="utf-8")


def rows_under(heading):
    section = MANUAL.split(f"## {heading}\n")[1].split("\n## ")[0]
    return [line for line in section.splitlines() if line.startswith("|")][2:]


def rule_rows():
    """A value from a table is cited as book, assumed or house. Those three are one row here."""
    for rule in RULESET.rules.values():
        if not rule.id.endswith(("-assumed", "-house")):
            house = RULESET.rules.get(f"{rule.id}-house")
            switch = (house or rule).switch
            source = f"{rule.source}, or as its row says" if house else rule.source
            yield f"| {rule.title} | {rule.summary} | {source} | {f'`{switch}`' if switch else ''} |"


def setting_rows():
    for name, field in Variants.model_fields.items():
        value, extra = field.default, field.json_schema_extra
        if extra["group"] == "Tables":
            default = f"{len(value)} rows"
        elif isinstance(value, bool):
            default = "on" if value else "off"
        elif isinstance(value, tuple):
            default = ", ".join(each.label for each in value)
        else:
            default = value.label if isinstance(value, Term) else extra["labels"].get(value, value)
        yield f"| `{name}` | {field.title} | {default} |"


def test_every_rule_is_listed_with_its_source_and_switch():
    assert rows_under("Rules") == list(rule_rows())


def test_every_setting_is_listed_with_its_default():
    assert rows_under("Settings") == list(setting_rows())


def test_each_of_the_chapters_32_rules_is_listed_and_has_a_test():
    listed = [int(row.split("|")[1]) for row in rows_under("The Equipment chapter")]
    tested = [int(found[1]) for name in dir(test_chapter) if (found := re.match(r"test_(\d\d)_", name))]
    assert listed == tested == list(range(1, 33))
