import io
import json

import pytest

from tabletop.cli import main


@pytest.mark.parametrize(
    ("expression", "figures"),
    [
        ("4d6kh3", (3, 18, 12.244599)),
        ("3d6!", (3, None, 12.6)),
        ("7/2", (3.5, 3.5, 3.5)),
        ("-1d4", (-4, -1, -2.5)),
        ("-d4", (-4, -1, -2.5)),
        ("-(1d4)", (-4, -1, -2.5)),
    ],
)
def test_json_gives_the_total_and_the_figures(capsys, expression, figures):
    main(["dice", expression, "--json"])
    result = json.loads(capsys.readouterr().out)
    assert (result["min"], result["max"], result["mean"]) == figures
    assert result["min"] <= result["total"]


def test_a_signed_word_among_others_is_part_of_the_roll(capsys):
    main(["dice", "--json", "1d6", "-1d4"])
    assert json.loads(capsys.readouterr().out)["expression"] == "1d6 -1d4"


def test_the_table_says_what_was_understood(capsys):
    main(["dice", "5d10!>10>7"])
    table = capsys.readouterr().out
    assert "successes on 7 or more" in table
    assert "Maximum  no limit" in table


def test_a_refusal_is_one_line_and_status_2(capsys):
    with pytest.raises(SystemExit) as stop:
        main(["dice", "3d6zz", "--json"])
    output = capsys.readouterr()
    assert (stop.value.code, output.out, output.err.count("\n")) == (2, "", 1)
    assert "'zz' at position 4" in output.err


def test_a_dialect(capsys):
    main(["dice", "8d10cf<=2", "--dialect", "foundry", "--json"])
    assert json.loads(capsys.readouterr().out)["max"] == 8


def test_output_in_a_code_page(monkeypatch):
    monkeypatch.setattr("sys.stdout", output := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    main(["dice", "1d20-2 # 狙"])
    output.seek(0)
    assert "1d20 - 2\nComment  ?" in output.read()
