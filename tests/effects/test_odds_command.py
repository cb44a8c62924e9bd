"""`roundkeeper odds --effects` in the three games, against figures that were worked out apart from it."""

import io
import json

import pytest
from django.core.management import call_command

BRUTAL = {"name": "Brutal criticals", "change": "damage", "multiply": "2", "when": "critical"}
CORNERED = {"name": "Cornered", "change": "defense", "add": "1", "when": "self.bruises > 0"}
DUEL = "mutants attack=10 damage=10 defense=20 toughness=10"
RESULTS = ("miss", "no_effect", "bruised", "stunned", "staggered", "unconscious")


@pytest.mark.parametrize(
    ("call", "effects", "expected"),
    [
        (
            DUEL,
            [BRUTAL],
            {"outcomes": dict(zip(RESULTS, ("9/20", "3/20", "41/400", "1/8", "1/8", "19/400"), strict=True))},
        ),
        (
            f"{DUEL} bruises=1",
            [BRUTAL, CORNERED],
            {"outcomes": dict(zip(RESULTS, ("1/2", "9/80", "37/400", "9/80", "9/80", "7/100"), strict=True))},
        ),
        (
            "mass pool=9 damage=2 armour=3 shields=3",
            [{"name": "Thin armour", "change": "armour", "multiply": "0.5"}],
            {"decimal": {"miss": 0.040354, "absorbed": 0.370224, "wounded": 0.587197, "down": 0.002226}},
        ),
        (
            "quantum attack=4 armor=9 scale=2 bonus=3",
            [BRUTAL],
            {"outcomes": {"miss": "1/2", "hit": "2/5", "critical": "1/10"}, "mean_damage": "26/5"},
        ),
    ],
)
def test_a_files_rules_change_the_odds(tmp_path, call, effects, expected):
    file, out, arguments = tmp_path / "rules.json", io.StringIO(), call.split()
    file.write_text(json.dumps({"kind": "effects", "format": 1, "game": arguments[0], "effects": effects}))
    call_command("odds", *arguments, "--effects", str(file), "--json", stdout=out)
    found = json.loads(out.getvalue())
    assert {key: found[key] for key in expected} == expected
