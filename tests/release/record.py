"""Fills a folder with what a release writes and answers. Never run it again for a released format.

    git worktree add ../release RELEASE && make -C ../release .venv/.run
    cp -r tests/release/format-1/plugins tests/release/format-2/plugins  # and bring them up to date
    python -m tests.release.record ../release tests/release/format-2

The tests take up every folder called format-N. Name any of surface, tapes and data to record only those.
"""

import argparse
import json
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from tests.release import observe, saved
from tests.release.client import Install, Person
from tests.release.evening import GAMES, Evening


def printed_by(script, server):
    command = [*server.program[:2], Path(__file__).with_name(script)]
    env = server.env | {"DJANGO_SETTINGS_MODULE": "tabletop.settings"}
    return subprocess.run(command, env=env, check=True, stdout=subprocess.PIPE, text=True).stdout


def surface(server, release):
    (release / "surface.json").write_text(printed_by("surface.py", server))


def tapes(server, release):
    saved.write(release / "tapes.json.gz", json.loads(printed_by("tapes.py", server)))


def data(server, release):
    (server.folder / "secret-key").write_text("not a secret: this key signs only the tests' saved sessions")
    with server:
        gm, player = Person(server), Person(server)
        gm.post(urlsplit(server.link("Owner")).path, name="Gwen", password=saved.PASSWORD)
        homes = {game: Evening(gm, player, game).home for game in GAMES}
        for game, home in homes.items():
            hero = next(iter(observe.roster(gm.at(home)).values()))
            (release / f"{game}.zip").write_bytes(gm.get(f"{home}export/archive.zip").content)
            (release / f"{game}.json").write_bytes(gm.get(f"{home}export/characters/{hero}.json").content)
    server.printed("backup", release / "backup.zip")
    _pack(server.folder, release / "data")
    with server:
        seen = {
            "sessions": {"gm": gm.session, "player": player.session},
            "homes": homes,
            "forms": {game: observe.forms(gm.at(home)) for game, home in homes.items()},
            "journeys": {
                game: list(observe.journey(gm.at(home), player.at(home))) for game, home in homes.items()
            },
        }
    saved.write(release / "seen.json.gz", seen)


def _pack(folder, name):
    """All but the cache of static files, and what the recording itself left there."""
    with closing(sqlite3.connect(folder / "roundkeeper.sqlite3")) as database:
        database.execute("VACUUM")
    with tempfile.TemporaryDirectory() as copy:
        ignore = shutil.ignore_patterns("static", "*.log", "loaded-dice")
        shutil.make_archive(name, "zip", shutil.copytree(folder, copy, ignore=ignore, dirs_exist_ok=True))


def main():
    parts = {part.__name__: part for part in (surface, tapes, data)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkout", type=Path, help="of the release, with its own .venv")
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts))
    options = parser.parse_args()
    checkout, release = options.checkout.resolve(), options.folder.resolve()
    with tempfile.TemporaryDirectory() as folder:
        server = Install(folder, release, checkout=checkout, python=checkout / ".venv/bin/python")
        for part in options.parts:
            parts[part](server, release)


if __name__ == "__main__":
    main()
