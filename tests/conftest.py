import gc
import math
import sys
from copy import copy
from functools import cache, partial
from types import SimpleNamespace

import pytest
from django.core.management.color import no_style
from django.db import close_old_connections, connection
from django.urls import get_resolver
from hypothesis import HealthCheck, settings

from tabletop.rules import registry, runner
from tabletop.rules.dice import TypedFaces
from tests.fourth_system.tug_of_wits import RULESET
from tests.markers import markers_for, process_helpers
from tests.processes import copy_the_tables

# channels.testing imports Daphne for a test case that we do not use, and Daphne does not install on a Mac
# without compilers.
sys.modules["daphne.testing"] = SimpleNamespace(DaphneProcess=None)

registry.register(RULESET)
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Hypothesis also draws on the constants of whichever modules have been imported, so a seeded test's examples
# would depend on which tests ran before it. It has no setting for this.
pytest.MonkeyPatch().setattr("hypothesis.internal.conjecture.providers.is_local_module_file", lambda _: False)


def with_room_for_frames(step):
    """CPython keeps frames in 16 KB blocks, and maps and unmaps one for each call that crosses an edge.

    A request's stack is several blocks deep. This frame asks for 512 KB and gets 1 MB, so the rest fit in.
    """
    return step()


with_room_for_frames.__code__ = with_room_for_frames.__code__.replace(co_stacksize=2**16)


def pytest_itemcollected(item):
    item.setup = partial(with_room_for_frames, item.setup)
    item.runtest = partial(with_room_for_frames, item.runtest)
    for marker in markers_for(item):
        item.add_marker(marker)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Tests of other processes often wait, so they come first, while there is other work for the cores."""
    items.sort(key=lambda item: not process_helpers(item.module))


def pytest_collection_finish():
    """What is loaded by now lasts for the whole run, so the garbage collector need not keep visiting it."""
    gc.freeze()


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite, each process starts from a copy of tables that were migrated once."""
    if is_copied := connection.vendor == "sqlite":
        copy_the_tables(connection.settings_dict["TEST"]["NAME"])
    return is_copied


@pytest.fixture(autouse=True, scope="session")
def sockets_return_their_connections():
    """Channels' test client stops them from doing so, and PostgreSQL then cannot drop the test database."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("channels.testing.application.no_op", close_old_connections)
        yield


@pytest.fixture(autouse=True, scope="session")
def flushes_spare_permissions():
    """Django empties every table after a transactional test, and then slowly makes its own rows again."""

    def flush(command, **options):
        assert command == "flush"
        spared = {"auth_permission", "django_content_type"}
        tables = set(connection.introspection.django_table_names(only_existing=True)) - spared
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), sorted(tables)))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("django.test.testcases.call_command", flush)
        yield


@pytest.fixture
def game_night(db):
    """Call it with a game's key and any variants. With none it plays the tiny fourth game."""
    from tests.support.tables import GameNight

    return GameNight


@pytest.fixture
def night(game_night):
    return game_night()


@pytest.fixture
def load_dice(monkeypatch):
    """`load_dice(15, 3)` makes those the server's next faces. After them, dice are random again."""
    loaded, fair = TypedFaces(()), runner.SYSTEM_RANDOM.randint
    monkeypatch.setattr(
        runner.SYSTEM_RANDOM, "randint", lambda a, b: (loaded.randint if loaded.left else fair)(a, b)
    )
    return lambda *faces: loaded.left.extend(faces)


@pytest.fixture
def no_hurry(monkeypatch):
    """On SQLite a command gives way after a time, which would make its queries depend on the machine."""
    monkeypatch.setattr("tabletop.journal.locks.LONGEST_SLICE", math.inf)


@pytest.fixture
def short_batches(monkeypatch):
    """A forecast's batch keeps every core busy for a fixed time."""
    monkeypatch.setattr("tabletop.lab.forecast.BATCH_SECONDS", 0.1)


@pytest.fixture
def remembered_routes(monkeypatch):
    """For walks, which ask for most addresses dozens of times."""
    resolver = get_resolver()
    monkeypatch.setattr(resolver, "resolve", cache(resolver.resolve))


@pytest.fixture
def remembered_sign_ins(monkeypatch):
    """Reads each session and user once. For walks in which any change to either is rolled back at once."""
    from django.contrib.sessions.backends.db import SessionStore

    from tabletop.accounts.backends import PasswordBackend

    sessions, load, user = {}, SessionStore.load, cache(PasswordBackend().get_user)

    def load_once(store):
        key = store.session_key
        sessions[key] = sessions.get(key) or load(store)
        return dict(sessions[key])

    monkeypatch.setattr(SessionStore, "load", load_once)
    monkeypatch.setattr(PasswordBackend, "get_user", lambda backend, pk: copy(user(pk)))
