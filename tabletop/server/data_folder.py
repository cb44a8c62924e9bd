"""The folder that holds an install's embedded database, pictures and secret key."""

import os
import secrets
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured

VARIABLE = "ROUNDKEEPER_DATA"
SECRET_FILE = "secret-key"


def location() -> Path:
    return Path(os.environ.get(VARIABLE) or platformdirs.user_data_dir("roundkeeper")).expanduser().resolve()


def prepare() -> None:
    """Make the folder and its secret key, readable by this user alone. Call it before Django starts."""
    folder = location()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not _stored_secret():
            key_file = folder / SECRET_FILE
            key_file.touch(mode=0o600)
            key_file.write_text(_new_secret())
    except OSError as error:
        raise ImproperlyConfigured(f"The data folder {folder} cannot be used: {error.strerror}.") from error


def secret_key() -> str:
    """Commands that keep nothing, such as `dice`, get a throw-away key and so write no file."""
    return _stored_secret() or _new_secret()


def _stored_secret() -> str:
    key_file = location() / SECRET_FILE
    return key_file.read_text().strip() if os.access(key_file, os.R_OK) else ""


def _new_secret() -> str:
    return secrets.token_urlsafe(50)
