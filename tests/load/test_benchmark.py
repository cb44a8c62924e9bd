"""The benchmark still runs. Nothing here judges a time."""

import json
import subprocess
import sys

import pytest

from tests.load import lab
from tests.load.targets import report
from tests.processes import PATIENCE, ROOT


@pytest.mark.database
def test_a_tiny_run_plays_every_live_case_and_loses_nothing():
    cases = ["table", "busy", "crowd", "old", "rules"]
    command = [sys.executable, "-m", "tests.load", "--tiny", "--json", "--only", *cases]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=3 * PATIENCE)
    assert run.returncode == 0, run.stderr
    figures = json.loads(run.stdout)
    assert (figures["lost"], figures["busy_commands"]) == (0, 5)
    for name in ("move", "attack", "crowd", "busy_p99"):
        assert figures[f"{name}_over_floor"] > 0
    assert figures["rss_mb"] > 0
    assert figures["rules_attack_over_none"] > 0 and figures["rules_odds_over_none"] > 0


def test_odds_are_timed_in_every_game_with_its_options_on():
    worlds = {name: world for name, world, _ in lab.attacks()}
    assert {name.partition(":")[0] for name in worlds} == set(lab.GAMES)
    assert worlds["mutants: duel"].variants.save_vs_stun


def test_the_report_says_what_was_missed_or_left_out():
    lines = report({"move_over_floor": 2.01, "attack_over_floor": 7}).splitlines()
    assert [line.split()[-1] for line in lines[2:5]] == ["MISSED", "met", "measured"]
