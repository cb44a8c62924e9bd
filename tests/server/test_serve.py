import json
import os
import sqlite3
import stat
from contextlib import closing

import pytest

from tests.processes import Server
from tests.server.in_process import roundkeeper
from tests.server.visitors import Visitor


def test_a_first_start_makes_an_owner_who_stays_signed_in_after_a_crash(tmp_path, settings):
    with Server(tmp_path) as server, Visitor(server.url) as owner:
        assert owner.submit(server.link("Owner"), name="Ada", password="lantern moss").status_code == 302
        server.kill()
        server.start()
        assert "Owner: " not in server.output
        assert owner.get("/account/").status_code == 200
        assert os.name == "nt" or stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600
        settings.DATA_DIR = tmp_path
        second = roundkeeper("serve", "--port", "0")
        assert (second.returncode, "Another Roundkeeper is serving" in second.stderr) == (2, True)

        owner.cookies.clear()
        link = json.loads(server.command("signin", "ADA", "--json").stdout)["link"]
        assert owner.post(link).status_code == 403
        assert "Forbidden" in server.output
        assert link.split("/")[-2] not in server.output
        assert owner.submit(link).headers["location"] == "/account/"

        script = owner.get("/static/vendor/htmx/htmx.min.js")
        assert (script.status_code, script.headers["content-encoding"]) == (200, "gzip")
        foreign = owner.get("/signin/", headers={"Host": "table.invalid"})
        assert foreign.status_code == 400
        assert "ROUNDKEEPER_URL" in foreign.text

        with Visitor(server.url) as other_tab:
            other_tab.cookies.update(owner.cookies)
            other_tab.submit("/signout/")
        assert owner.get("/account/").status_code == 302  # Its session was in the server's memory too.


def test_the_embedded_database_is_copied_before_an_upgrade_and_a_downgrade_is_refused(tmp_path):
    server = Server(tmp_path).migrated()
    with closing(sqlite3.connect(tmp_path / "roundkeeper.sqlite3")) as database, database:
        database.execute("DROP TABLE django_session")
        database.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
    with server:
        pass
    (copy,) = (tmp_path / "before-upgrade").iterdir()
    with closing(sqlite3.connect(copy)) as before:
        migrated = {app for (app,) in before.execute("SELECT app FROM django_migrations")}
    assert "accounts" in migrated
    assert "sessions" not in migrated

    with closing(sqlite3.connect(tmp_path / "roundkeeper.sqlite3")) as database, database:
        assert database.execute("SELECT count(*) FROM django_session").fetchone() == (0,)
        database.execute(
            "INSERT INTO django_migrations VALUES (9999, 'accounts', '0999_future', '2099-01-01')"
        )
    with pytest.raises(RuntimeError, match="A newer Roundkeeper has upgraded this database"):
        server.start()
