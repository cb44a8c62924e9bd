"""The generator of the game manuals' tables. `make lint` checks that the real manuals are current."""

import pytest

from docs import generate
from tabletop.systems import mass

PROSE = "# A game\n\nWritten by hand.\n\n"


@pytest.fixture
def folder(tmp_path):
    for name in (*(game.key for game in generate.GAMES), "mutants-powers"):
        (tmp_path / f"{name}.md").write_text(f"{PROSE}{generate.MARKER}| An old row |\n")
    return tmp_path


def written(folder, key):
    generate.main([], folder)
    return (folder / f"{key}.md").read_text(encoding="utf-8")


def test_a_check_names_the_stale_manuals_and_writes_nothing(folder):
    with pytest.raises(
        SystemExit, match=r"mutants\.md, mass\.md, quantum\.md, mutants-powers\.md\. Run `make docs`"
    ):
        generate.main(["--check"], folder)
    assert "An old row" in (folder / "mass.md").read_text()


def test_writing_keeps_the_prose_and_satisfies_the_check(folder):
    manual = written(folder, "mass")
    assert manual.startswith(PROSE) and "An old row" not in manual
    generate.main(["--check"], folder)


def test_a_manual_with_no_marker_is_left_alone(folder):
    (folder / "mass.md").write_text(PROSE)
    with pytest.raises(SystemExit, match=r"mass\.md has lost"):
        generate.main([], folder)
    assert (folder / "mass.md").read_text() == PROSE


@pytest.mark.parametrize("game", generate.GAMES, ids=lambda game: game.key)
def test_every_switch_and_every_rule_has_a_row(folder, game):
    manual = written(folder, game.key)
    library = (folder / "mutants-powers.md").read_text(encoding="utf-8")
    for name, field in game.variants_schema.model_fields.items():
        assert f"\n| {field.title} | `{name}` | " in manual
    for rule in game.rules.values():
        if rule.id.startswith(("feat.", "library.")):
            assert f"\n| {rule.title} " in manual + library and f"| {rule.summary} |" in manual + library
            continue
        # A value from one of Quantum State's tables is cited in up to three ways, which share a row.
        shown = game.rules[rule.id.removesuffix("-assumed").removesuffix("-house")]
        (row,) = (
            line
            for line in manual.split("\n## Rules\n")[1].splitlines()
            if line.endswith(f"| {shown.summary} |")
        )
        assert row.startswith(f"| {rule.title} | ") and rule.source in row and rule.switch in row


@pytest.mark.parametrize(
    ("key", "heading", "row"),
    [
        ("mutants", "Options", "`tougher_minions` | `off`, `on` |"),
        ("mutants", "Assumed settings", "`knockback` | `on`, `off` |"),
        ("mutants", "Assumed settings", "`wall_toughness` | `8` |"),
        ("mass", "Assumed settings", "`double_willpower` | `warn` (Warn, but allow), `refuse` |"),
        ("mass", "Assumed settings", "`skills` | 22 rows |"),
        ("quantum", "Assumed settings", "`item_cost` | `standard`, "),
        ("quantum", "Assumed settings", "`skill_abilities` | A list: `acrobatics`, `drive`, `stealth` |"),
        ("quantum", "The Equipment chapter", "| 30 | A natural 10 is a critical hit | `natural_ten_hits` |"),
        ("quantum", "Rules", "| Damage dice | book or house | `scale_dice` |"),
    ],
)
def test_each_kind_of_row_stands_under_its_heading(folder, key, heading, row):
    assert row in written(folder, key).split(f"\n## {heading}\n")[1].split("\n## ")[0]


def test_a_game_with_no_options_has_no_table_of_them(folder):
    assert "## Options" not in written(folder, "quantum")


def test_each_switch_of_mass_belongs_to_a_rule():
    switches = {rule.switch for rule in mass.RULESET.rules.values()} - {""}
    assert switches == set(mass.RULESET.variants_schema.model_fields)
