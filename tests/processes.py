"""Real server processes on loopback, for tests of restarts and faults and for the benchmark."""

import atexit
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx

from tests import prepared

ROOT = Path(__file__).resolve().parent.parent
PATIENCE = 120
MIGRATIONS = "**/migrations/*.py"


def free_port():
    """On Linux it stays reserved, even between restarts, for a listener that asks for it by number."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    if sys.platform == "linux":
        atexit.register(holder.close)
    else:
        holder.close()
    return port


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}")
        time.sleep(0.03)


@contextmanager
def own_database():
    """The URL of an empty PostgreSQL database when DATABASE_URL is set; otherwise "", which means SQLite."""
    url = os.environ.get("DATABASE_URL")
    if not url:
        yield ""
        return
    import psycopg

    name = f"test_roundkeeper_{uuid.uuid4().hex[:12]}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    try:
        yield database_called(name)
    finally:
        with psycopg.connect(url, autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def database_called(name):
    """The URL of another database on the server that DATABASE_URL names."""
    parts = urlsplit(os.environ["DATABASE_URL"])
    return f"{parts.scheme}://{parts.netloc}/{name}?{parts.query}"


class Process:
    """A listener that keeps its port across restarts. As a context manager it starts, then stops."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.log = self.folder / f"{self.port}.log"
        self.env = dict(os.environ)
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    @property
    def output(self):
        """What it has printed since it last started."""
        return self.log.read_text()

    def start(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                self.arguments(), env=self.env, cwd=ROOT, stdout=log, stderr=log, start_new_session=True
            )
        try:
            wait_until(self._has_started, self.arguments())
        except BaseException:
            self.kill()
            raise
        return self

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.terminate()
            try:
                self.process.wait(PATIENCE)
            except subprocess.TimeoutExpired:
                self.kill()
                raise

    def kill(self):
        """kill -9, workers included."""
        with suppress(ProcessLookupError):
            if sys.platform == "win32":
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(self.process.pid)], capture_output=True)
            else:
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def restart(self):
        self.stop()
        return self.start()

    def answers(self):
        socket.create_connection(("127.0.0.1", self.port)).close()
        return True

    def _has_started(self):
        if self.process.poll() is not None:
            raise RuntimeError(f"{self.arguments()} ended with {self.process.returncode}:\n{self.output}")
        with suppress(OSError, httpx.TransportError):
            return self.answers()
        return False


class Server(Process):
    """`roundkeeper serve` on the data folder `folder`: SQLite, unless `env` gives a DATABASE_URL."""

    def __init__(self, folder, *options, env=None):
        super().__init__(folder)
        self.options = options
        self.url = f"http://127.0.0.1:{self.port}"
        self.env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
        self.env["ROUNDKEEPER_BACKUPS"] = "0"
        self.env |= {"ROUNDKEEPER_DATA": str(self.folder), "DATABASE_URL": "", "REDIS_URL": ""} | (env or {})

    def migrated(self):
        """Spares what a first start takes seconds over: SQLite's tables, the demo and password hashing."""
        self.options += ("--skip-checks",)
        self.env["DJANGO_SETTINGS_MODULE"] = "tests.server_settings"
        if "--demo" in self.options and not self.env["DATABASE_URL"]:
            prepared.copy("demo", "**/*", _make_the_demo, self.folder)
        else:
            _copy_an_empty_install(self.folder)
        return self

    def arguments(self):
        return [sys.executable, "-m", "tabletop", "serve", "--port", str(self.port), *self.options]

    def answers(self):
        if "Roundkeeper is at" not in self.output:  # Until then, the port is not known to be its own.
            return False
        # Plain HTTP. To verify, httpx would load every root certificate at each try.
        return (
            httpx.get(f"{self.url}/health", timeout=PATIENCE, trust_env=False, verify=False).status_code
            == 200
        )

    def link(self, label):
        """The one-time link printed as "Owner", "GM" or "Player"."""
        return re.search(rf"^{label}: (\S+)$", self.output, re.MULTILINE)[1]

    def command(self, *arguments):
        """Run another roundkeeper command on this server's data."""
        command = [sys.executable, "-m", "tabletop", *arguments]
        return subprocess.run(
            command, env=self.env, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE
        )


def copy_the_tables(file):
    """Makes `file` a SQLite database that has just been migrated."""

    def migrate(folder):
        done = Server(folder).command("migrate", "--skip-checks")
        assert done.returncode == 0, done.stderr

    with tempfile.TemporaryDirectory() as folder:
        prepared.copy("tables", MIGRATIONS, migrate, folder)
        shutil.copy(Path(folder, prepared.DATABASE_FILE), file)


def _copy_an_empty_install(folder):
    def start_once(new):
        server = Server(new, "--skip-checks")
        copy_the_tables(new / prepared.DATABASE_FILE)
        server.start().stop()

    prepared.copy("empty", MIGRATIONS, start_once, folder)


def _make_the_demo(folder):
    _copy_an_empty_install(folder)
    env = {"DJANGO_SETTINGS_MODULE": "tests.server_settings", "TEST_DICE_SEED": "1"}
    Server(folder, "--demo", env=env).start().stop()


class Redis(Process):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def arguments(self):
        return [
            "redis-server",
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--save",
            "",
            "--dir",
            self.folder,
        ]
