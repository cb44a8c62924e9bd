"""Reads the environment variables of docs/hosting.md, naming the variable when one is wrong."""

import os
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

YES = {"1", "true", "yes", "on"}
NO = {"", "0", "false", "no", "off"}


def flag(name: str) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value not in YES | NO:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return value in YES


def count(name: str, *, default: int) -> int:
    value = os.environ.get(name, "").strip()
    if value and not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value or default)


def words(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def public_url() -> str:
    """The address that players type, such as https://table.example.org; empty when there is no proxy."""
    url = os.environ.get("ROUNDKEEPER_URL", "").strip().rstrip("/").lower()
    parts = urlsplit(url)
    if url and (parts.scheme not in {"http", "https"} or not parts.hostname or parts.path or parts.query):
        raise ImproperlyConfigured(
            f"ROUNDKEEPER_URL must look like https://table.example.org, with no path; it is {url!r}."
        )
    return url


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "").strip()
    if url and urlsplit(url).scheme not in {"redis", "rediss", "unix"}:
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0.")
    return url


def database(data: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "").strip()
    return _postgresql(url) if url else _sqlite(data / "roundkeeper.sqlite3")


def _postgresql(url: str) -> dict[str, Any]:
    from tabletop.db.pool import PooledConnection  # SQLite needs no psycopg

    problem = "DATABASE_URL must look like postgres://user:password@host:5432/name."
    if urlsplit(url).scheme not in {"postgres", "postgresql"}:
        raise ImproperlyConfigured(problem)
    try:
        config = dict(dj_database_url.parse(url, conn_max_age=0, conn_health_checks=True))
    except ValueError as error:
        raise ImproperlyConfigured(problem) from error
    pool = {"min_size": 2, "max_size": 16, "timeout": 10, "connection_class": PooledConnection}
    defaults = {"pool": pool, "options": "-c lock_timeout=10s"}
    given: Any = config.get("OPTIONS", {})
    return config | {"OPTIONS": defaults | given}


def _sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(path),
        # Kept by each thread: opening one reads the whole schema, and closing the last rewrites the file.
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Writers queue at BEGIN, which stands in for PostgreSQL's row lock.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # A small cache, in KiB: each thread has its own, and another's commit empties it.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-256",
        },
    }


def plugin_apps() -> list[str]:
    """The packages of other people's games, installed as apps so that their templates are found."""
    packages = {point.module.partition(".")[0] for point in entry_points(group="roundkeeper.rulesets")}
    return sorted(packages - {"tabletop"})
