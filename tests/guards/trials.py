"""Ways to try something on a campaign, and then have it as it was."""

import random
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace

import pytest
from django.apps import apps
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client

from tabletop.campaigns import row_cache
from tabletop.rules import runner
from tests.support.copies import files_of, insert, rows_of, table_of, write


@contextmanager
def seeded_dice(seed=0):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runner.SYSTEM_RANDOM, "randint", random.Random(seed).randint)
        yield


@pytest.fixture(autouse=True)
def always_seeded():
    """A folder's conftest imports this, and dice that its tests do not load fall alike in every run."""
    with seeded_dice():
        yield


def seq_of(night):
    """The walks ask thousands of times, and the ORM takes twenty times as long."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT seq FROM campaigns_campaign WHERE id = %s", [night.id.hex])
        return cursor.fetchone()[0]


@contextmanager
def rolled_back(night):
    """The row cache is put back too, or each next request would fill it afresh."""
    slot = row_cache._slot(night.id)
    cached = slot.revision, slot.campaign
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    slot.revision, slot.campaign = cached


@contextmanager
def trial(night, client):
    """Leaves no trace in the database, the client's cookies or the throttles."""
    cookies = {name: cookie.copy() for name, cookie in client.cookies.items()}
    with rolled_back(night):
        yield client
    client.cookies.clear()
    client.cookies.update(cookies)
    cache.clear()


class Checkpoint:
    """A night, with the database's rows and its own files, to be put back in a later test."""

    def __init__(self, night):
        self.night = copy_of(night)
        self.rows = {
            table_of(model): rows_of(model)
            for model in apps.get_models()
            if model._meta.app_label not in ("auth", "contenttypes")  # Migrating fills those.
        }
        self.cached = copy_of_cache(row_cache._slot(night.id).revision)
        self.files = {path: path.read_bytes() for path in files_of(night)}

    def restore(self):
        insert(self.rows)
        for path in files_of(self.night):
            path.unlink()
        write(self.files)
        cache.clear()
        row_cache._slot(self.night.id).revision = copy_of_cache(self.cached)
        return copy_of(self.night)


def copy_of_cache(revision):
    return replace(revision, rows=dict(revision.rows), results=dict(revision.results))


def copy_of(night):
    """It shares the ruleset, and has new clients with the same cookies."""
    swapped = {id(night.ruleset): night.ruleset}
    for client in night.clients.values():
        swapped[id(client)] = Client()
        swapped[id(client)].cookies = deepcopy(client.cookies)
    return deepcopy(night, swapped)
