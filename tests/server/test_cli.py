import os
import socket
import subprocess
import sys

import pytest
from django.db import connection

from tests.processes import PATIENCE, ROOT, free_port
from tests.server.in_process import roundkeeper


@pytest.fixture
def run(tmp_path):
    """In a process of its own, for what depends on the environment or on an unused data folder."""

    def run(*arguments, **variables):
        env = os.environ | {"ROUNDKEEPER_DATA": str(tmp_path / "data"), "DATABASE_URL": ""} | variables
        command = [sys.executable, "manage.py", *arguments]
        return subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)

    return run


def assert_refused(result, cause, status=2):
    assert (result.returncode, result.stdout) == (status, "")
    assert len(result.stderr.splitlines()) == 1, result.stderr
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["serve"], {"DATABASE_URL": "mysql://localhost/table"}, "DATABASE_URL must look like"),
        (["serve"], {"ROUNDKEEPER_URL": "table.example.org"}, "ROUNDKEEPER_URL must look like"),
        (["serve"], {"ROUNDKEEPER_OPEN_SIGNUP": "perhaps"}, "must be on or off"),
        (["serve", "--data", "manage.py"], {}, "data folder"),
        (["signin", "Ada"], {}, "no accounts yet"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, arguments, variables, cause):
    assert_refused(run(*arguments, **variables), cause)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["frobnicate"], "no command 'frobnicate'"),
        (["serve", "--port", "eighty"], "--port"),
        (["serve", "--port", "70000"], "0 to 65535"),
        (["serve", "--workers", "0"], "at least 1"),
        (["serve", "--workers", "2"], "needs PostgreSQL (DATABASE_URL) and Redis (REDIS_URL)"),
    ],
)
def test_so_does_a_bad_argument(arguments, cause, monkeypatch):
    monkeypatch.setattr(connection, "vendor", "sqlite")
    assert_refused(roundkeeper(*arguments), cause)


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_refused(roundkeeper("serve", "--port", port), f"Port {port} is in use")


def test_services_that_do_not_answer_are_named_before_anything_is_served(run):
    closed = f"127.0.0.1:{free_port()}"
    serve = ("serve", "--port", "0", "--skip-checks")
    assert_refused(run(*serve, REDIS_URL=f"redis://{closed}"), "Redis does not answer")
    assert_refused(run(*serve, DATABASE_URL=f"postgres://me@{closed}/x"), "refused", status=1)


def test_rolling_dice_creates_no_files(run, tmp_path):
    assert run("dice", "2d6").returncode == 0
    assert list(tmp_path.iterdir()) == []


def test_the_deployment_check_is_clean_behind_tls(run, tmp_path):
    result = run("check", "--deploy", "--fail-level", "WARNING", ROUNDKEEPER_URL="https://table.example.org")
    assert result.returncode == 0, result.stderr
    assert list(tmp_path.iterdir()) == []
