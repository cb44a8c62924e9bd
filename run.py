"""Runs Roundkeeper from this folder on Windows, macOS or Linux, installing what it needs into .venv.

python run.py                 serve the demo; takes the options of `serve`, such as --share
python run.py test            run every test; or name some, as for pytest
python run.py signin NAME     any other `roundkeeper` command, on the same data
"""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
OLDEST = (3, 11)


def install(stamp: str, target: str) -> None:
    """Again only when the requirements have changed. The Makefile keeps the same stamps."""
    done = ENVIRONMENT / stamp
    changed = max((ROOT / name).stat().st_mtime for name in ("pyproject.toml", "constraints.txt"))
    if PYTHON.exists() and done.exists() and done.stat().st_mtime >= changed:
        return
    print("Installing what Roundkeeper needs into .venv. This takes a minute or two, once.", flush=True)
    if not (ENVIRONMENT / "pyvenv.cfg").exists() or python("-c", "import pip", quiet=True):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=sys.platform != "win32")
    pip = ("-m", "pip", "install", "-q", "--disable-pip-version-check")
    if python(*pip, "-c", "constraints.txt", "-e", target):
        sys.exit("That could not be installed. Check the connection, and run this again.")
    done.touch()


def python(*arguments: str, quiet: bool = False) -> int:
    return subprocess.call([PYTHON, *arguments], cwd=ROOT, stderr=subprocess.DEVNULL if quiet else None)


def test(arguments: "list[str]") -> int:
    install(".test", ".[test]")
    os.environ["PYTHONUTF8"] = "1"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if arguments:
        return python("-m", "pytest", *arguments)
    pytest = ("-m", "pytest", "-q", "-rsfE", "-n", "auto", "--maxprocesses", "8")
    # Two calls, because async tests fail once Playwright has run.
    return python(*pytest, "tests/browser") or python(*pytest)


def roundkeeper(arguments: "list[str]") -> int:
    install(".run", ".")
    if not arguments or arguments[0].startswith("-"):
        arguments = ["serve", "--demo", *arguments]
    os.environ.setdefault("ROUNDKEEPER_DATA", str(ROOT / ".data"))
    command = [str(PYTHON), "-m", "tabletop", *arguments]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    # Windows has no exec. Ctrl+C reaches the server too, which is given the time to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    if sys.version_info < OLDEST:
        sys.exit("Roundkeeper needs Python 3.11 or later, which is at https://www.python.org/downloads/")
    sys.exit(test(sys.argv[2:]) if sys.argv[1:2] == ["test"] else roundkeeper(sys.argv[1:]))
