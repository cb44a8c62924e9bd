"""A plug-in's own tests and an operator's set-up, written from a release's manual, still work."""

import json
import runpy
import subprocess
import sys
from fractions import Fraction

from tabletop.rules import Blueprint
from tabletop.rules.testing import Table
from tests.release.client import Install


def table_for(release, package, **variants):
    game = runpy.run_path(release / "plugins" / package / "__init__.py")["RULESET"]
    sheet = game.sheet_schema
    ada = Blueprint("Ada", sheet(), game.catalogue)
    return Table(game, heroes={"ada": ada}, npcs={"rival": Blueprint("Rival", sheet())}, variants=variants)


def test_the_example_plug_in_plays_at_the_testing_table(release):
    table = table_for(release, "tug_of_wits", encore=True)
    table.equip("ada", "Lace fan", "equipped")
    # With the fan's 1 and the crowd's 2, a 5 or more on 2d6 beats a Poise of 7.
    assert table.odds("ada", "Quip", "rival").outcomes["flustered"] == Fraction(30, 36)
    table.start_fight("ada", "rival")
    table.do("ada", "Quip", "rival", dice=[2, 3])
    assert (table.sheet("rival").blushes, table.rolls[0].total) == (1, 8)
    assert "Flustered" in table.text
    assert {"quip", "encore", "blush"} <= table.cited
    table.do("ada", "Quip", "rival", answers=["no"])
    assert [question.key for question in table.questions] == ["over"]
    table.end_turn()
    table.do("rival", "Quip", "ada", dice=[6, 6], answers=["yes"])
    assert table.sheet("ada").blushes == 0
    table.end_fight()
    table.new_chapter("story")
    table.do("rival", "Quip", "ada", dice=[6, 6], answers=["no"])
    assert table.sheet("ada").blushes == 1


def test_the_plug_in_with_a_layout_plays_at_the_testing_table(release):
    table = table_for(release, "every_tag")
    table.do("ada", "Boast", dice=[4], answers=["I never fall"], volume=1)
    table.do("ada", "Dare", "rival")
    assert table.sheet("ada").fame == 4 + 2 + 1
    assert table.world.has("rival", "rattled")


def test_the_manuals_odds_command_finds_a_plug_in_by_its_entry_point(release, tmp_path):
    odds = Install(tmp_path, release).printed(
        "odds", "wits", "wit=2", "poise=7", "--rule", "encore=on", "--data", tmp_path
    )
    assert odds["outcomes"] == {"flat": "1/12", "flustered": "11/12"}  # Only a 2 or a 3 on 2d6 fails.


def test_environment_variables_reach_the_settings_of_the_asgi_application(release, tmp_path):
    variables = {
        "ROUNDKEEPER_URL": "https://table.example.org",
        "ROUNDKEEPER_HOSTS": "one.example.org,two.example.org",
        "ROUNDKEEPER_OPEN_SIGNUP": "on",
        "ROUNDKEEPER_PICTURE_MB": "12",
        "ROUNDKEEPER_SECRET_KEY": "from the environment",
        "ROUNDKEEPER_DEBUG": "yes",
        "REDIS_URL": f"unix://{tmp_path}/unused.sock",
    }
    expected = {
        "DATA_DIR": str(tmp_path.resolve()),
        "PUBLIC_URL": "https://table.example.org",
        "SESSION_COOKIE_SECURE": True,
        "OPEN_SIGNUP": True,
        "CAMPAIGN_PICTURE_MEGABYTES": 12,
        "SECRET_KEY": "from the environment",
        "DEBUG": True,
        "REDIS_URL": variables["REDIS_URL"],
    }
    program = """
import json, sys
from tabletop.asgi import application
from django.conf import settings
print(json.dumps({name: getattr(settings, name) for name in sys.argv[1:]}, default=str))
"""
    command = [sys.executable, "-c", program, "ALLOWED_HOSTS", *expected]
    env = Install(tmp_path, release).env | variables
    found = json.loads(subprocess.run(command, env=env, check=True, stdout=subprocess.PIPE).stdout)
    assert {"table.example.org", "one.example.org", "two.example.org"} <= set(found.pop("ALLOWED_HOSTS"))
    assert found == expected
