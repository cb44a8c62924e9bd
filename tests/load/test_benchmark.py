"""The benchmark still runs. Nothing here judges a time."""

import json
import os
import subprocess
import sys

import pytest

from tests.load import lab
from tests.load.browser import CHROMIUM
from tests.load.evening import next_count
from tests.load.targets import ratios, report, verdicts
from tests.processes import PATIENCE, ROOT
from tests.programs import unavailable

ON_SQLITE = not os.environ.get("DATABASE_URL")


@pytest.fixture(scope="module")
def figures():
    """One run for all, since starting a server is most of its cost."""
    cases = ["table", "busy", "crowd", "old", "rules", *["likeness"] * bool(CHROMIUM and ON_SQLITE)]
    command = [sys.executable, "-m", "tests.load", "--tiny", "--json", "--only", *cases]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=3 * PATIENCE)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


@pytest.mark.database
def test_a_tiny_run_plays_every_live_case_and_loses_nothing(figures):
    assert (figures["lost"], figures["busy_commands"]) == (0, 3)
    for name in ("move", "attack", "crowd"):
        assert figures[f"{name}_over_floor"] > 0
    assert figures["busy_p99_ms"] > 0 and figures["rss_mib"] > 0
    assert figures["rules_attack_over_none"] > 0 and figures["rules_odds_over_none"] > 0


def test_the_clients_ask_for_what_real_pages_do(figures):
    if not ON_SQLITE:
        pytest.skip("Pages ask for the same on either database.")
    if not CHROMIUM:
        unavailable("There is no Chromium on PATH.")
    assert figures["likeness_differences"] == []
    assert figures["likeness_real_requests"] > 0


def test_odds_are_timed_in_every_game_with_its_options_on():
    worlds = {name: world for name, world, _ in lab.attacks()}
    assert {name.partition(":")[0] for name in worlds} == set(lab.GAMES)
    assert worlds["mutants: duel"].variants.save_vs_stun


def judged(**figures):
    return [line.split()[-1] for line in verdicts(figures, only_measured=True)]


def test_the_report_says_what_was_missed_or_left_out():
    lines = report({"move_over_floor": 1.61, "attack_over_floor": 5}).splitlines()
    assert [line.split()[-1] for line in lines[6:9]] == ["MISSED", "met", "measured"]
    assert judged(move_over_floor=2.2, attack_over_floor=6.1, database="postgresql") == ["met", "MISSED"]


def test_against_another_install_less_time_and_more_tables_are_better():
    release = {"turn_map_cpu_ms": 800, "capacity_tables": 20}
    assert judged(**ratios({"turn_map_cpu_ms": 200, "capacity_tables": 79}, release)) == ["met", "MISSED"]
    assert judged(**ratios({"turn_map_cpu_ms": 210, "capacity_tables": 80}, release)) == ["MISSED", "met"]


def test_the_search_for_capacity_closes_in_from_both_sides():
    assert [next_count(20, 0), next_count(0, 20), next_count(20, 45)] == [40, 10, 30]
