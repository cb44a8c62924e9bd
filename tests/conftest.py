import gc
import sys
from types import SimpleNamespace

import pytest
from django.core.management.color import no_style
from django.db import close_old_connections, connection
from hypothesis import HealthCheck, settings

from tabletop.rules import registry, runner
from tabletop.rules.dice import TypedFaces
from tests.fourth_system.tug_of_wits import RULESET
from tests.markers import markers_for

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


def pytest_itemcollected(item):
    for marker in markers_for(item):
        item.add_marker(marker)


def pytest_collection_finish():
    """What is loaded by now lasts for the whole run, so the garbage collector need not keep visiting it."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def sockets_return_their_connections(monkeypatch):
    """Channels' test client stops them from doing so, and PostgreSQL then cannot drop the test database."""
    monkeypatch.setattr("channels.testing.application.no_op", close_old_connections)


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
