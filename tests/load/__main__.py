"""Times a real server on loopback against the floor. Set DATABASE_URL to measure on PostgreSQL."""

import argparse
import json
import os
import sys
import tempfile
import time
from pathlib import Path

import django

from tests.load.floor import Floor
from tests.load.targets import report
from tests.processes import Server, own_database

CASES = ("table", "busy", "crowd", "old", "rules", "weight", "odds", "forecast", "sight")


def measure(server, floor, options):
    from django.db import connection

    from tests.load.cases import SIZES, Cases

    cases = Cases(server, floor, SIZES[options.size], options.map)
    figures = {"database": connection.vendor, "fsync": fsync(connection), "size": options.size, "lost": 0}
    for name in options.only:
        start = time.monotonic()
        found = getattr(cases, name)()
        figures |= found | {"lost": figures["lost"] + found.get("lost", 0)}
        print(f"{name}: {time.monotonic() - start:.0f} s", file=sys.stderr)
    connection.close()
    return figures


def fsync(connection):
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA synchronous" if connection.vendor == "sqlite" else "SHOW fsync")
        return cursor.fetchone()[0] in (2, "on")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.load", description=__doc__)
    parser.set_defaults(size="full")
    for size, meaning in (
        ("quick", "the same loads with fewer samples, and no forecast"),
        ("tiny", "only to see that it runs"),
    ):
        parser.add_argument(f"--{size}", dest="size", action="store_const", const=size, help=meaning)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--only", nargs="+", choices=CASES, metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--map", type=Path, help="a Universal VTT file with walls and a door, for `sight`")
    options = parser.parse_args()
    options.only = options.only or [case for case in CASES if case != "forecast" or options.size != "quick"]
    if options.map and not options.map.is_file():
        parser.error(f"There is no file {options.map}")
    with (
        tempfile.TemporaryDirectory() as folder,
        own_database() as database,
        Server(folder, env={"DATABASE_URL": database}) as server,
        Floor(server) as floor,
    ):
        os.environ |= server.env | {"DJANGO_SETTINGS_MODULE": "tabletop.settings"}
        django.setup()
        try:
            figures = measure(server, floor, options)
        except Exception:
            print(server.output, floor.output, file=sys.stderr)
            raise
    print(json.dumps(figures, indent=2) if options.json else report(figures))


if __name__ == "__main__":
    main()
