"""The one entry point. Every subcommand is a Django management command."""

import atexit
import codecs
import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import django
from django.core import management
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import CommandError, CommandParser, SystemCheckError, handle_default_options
from django.db import OperationalError, connections

from tabletop.server import data_folder

PROGRAM = "roundkeeper"
BAD_INPUT = 2
FAILURE = 1

# These work on a read-only disk: they need no database and create no files.
STATELESS = {"dice", "odds", "inspect", "check", "help"}
PLAIN_SIGNS = {
    "−": "-",
    "–": "-",
    "×": "x",
    "÷": "/",
    "→": "->",
    "≥": ">=",
    "≤": "<=",
    "“": '"',
    "”": '"',
    "…": "...",
}
OUR_APPS = ("tabletop.", "combat", "equipment")


def main(argv: Sequence[str] | None = None) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tabletop.settings")
    gc.set_threshold(50_000)  # Imports and migrations make many objects and little garbage.
    atexit.register(gc.freeze)  # Or Python would search them all for garbage as it exits.
    _print_anything()
    try:
        _dispatch(_take_data_option(sys.argv[1:] if argv is None else argv))
    except SystemCheckError as error:
        sys.exit(str(error))
    except (CommandError, ImproperlyConfigured) as error:
        _stop(str(error).removeprefix("Error: "), BAD_INPUT)
    except OperationalError as error:
        _stop(f"The database cannot be used: {error}", FAILURE)


def _print_anything() -> None:
    """Output that Windows redirects is in a code page, which lacks most signs and letters."""

    def stand_in(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return "".join(
            PLAIN_SIGNS.get(sign, "?") for sign in error.object[error.start : error.end]
        ), error.end

    codecs.register_error("plain-signs", stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain-signs")


def _take_data_option(arguments: Sequence[str]) -> list[str]:
    """`--data` decides the settings, so it is read before Django starts, for every command."""
    parser = CommandParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--data")
    options, rest = parser.parse_known_args(arguments)
    if options.data:
        os.environ[data_folder.VARIABLE] = options.data
    return rest


def _dispatch(arguments: list[str]) -> None:
    match arguments:
        case [] | ["help" | "--help" | "-h"]:
            _print_overview()
        case ["version" | "--version"]:
            from importlib.metadata import version

            print(PROGRAM, version(PROGRAM))
        case ["help", "--all"]:
            management.execute_from_command_line([PROGRAM, "help"])
        case ["help", name]:
            _run(name, ["--help"])
        case [name, *rest]:
            _run(name, rest)


def _run(name: str, arguments: list[str]) -> None:
    if name not in STATELESS and "--help" not in arguments:
        data_folder.prepare()
    django.setup()
    app = management.get_commands().get(name)
    if app is None:
        raise CommandError(f"There is no command {name!r}. `{PROGRAM} help` lists them.")
    command = management.load_command_class(app, name)
    # Django's run_from_argv would answer bad input with a page of usage and exit status 1.
    parsed = command.create_parser(PROGRAM, name).parse_args(arguments)
    handle_default_options(parsed)
    options = vars(parsed)
    if name == "check":  # Django 6.1 opens every database unless it is given a list.
        options["databases"] = options["databases"] or []
    try:
        command.execute(*options.pop("args", ()), **options)
    finally:
        connections.close_all()


def _print_overview() -> None:
    django.setup()
    print(f"usage: {PROGRAM} COMMAND [--data DIR] ...\n")
    for name, app in sorted(management.get_commands().items()):
        if app.startswith(OUR_APPS):
            summary = management.load_command_class(app, name).help.partition("\n")[0]
            print(f"  {name:<10}{summary}")
    print(f"\n`{PROGRAM} help COMMAND` explains one; `{PROGRAM} help --all` lists Django's too.")


def _stop(message: str, status: int) -> NoReturn:
    print(f"{PROGRAM}: {' '.join(message.split())}", file=sys.stderr)
    sys.exit(status)
