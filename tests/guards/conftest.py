import logging

import pytest
from django.test.signals import template_rendered

from tabletop.maps.artwork.painter import DemoMap
from tabletop.maps.starters import STARTERS
from tabletop.maps.uvtt import MapFile
from tests.guards.trials import always_seeded  # noqa: F401


@pytest.fixture(autouse=True)
def unrecorded_templates(monkeypatch):
    """The test client copies the context of every template drawn, which these walks cannot afford."""
    monkeypatch.setattr(template_rendered, "connect", lambda *args, **kwargs: None)


@pytest.fixture(autouse=True)
def always_remembered_routes(remembered_routes):
    """Every guard is a walk."""


@pytest.fixture(autouse=True)
def unlogged_refusals():
    """Thousands are expected, and each would be formatted three times. Crashes are still logged."""
    logger = logging.getLogger("django")
    level = logger.level
    logger.setLevel(logging.ERROR)
    yield
    logger.setLevel(level)


@pytest.fixture(autouse=True)
def unthrottled(settings):
    settings.COMMANDS_IN_10_SECONDS = 1_000_000


@pytest.fixture(autouse=True)
def prompt_heartbeats(monkeypatch):
    """Each socket is drained with one, which would wait for others to share its query."""
    monkeypatch.setattr("combat.heartbeat.GATHER_SECONDS", 0)


@pytest.fixture(autouse=True)
def a_small_starter_map(monkeypatch):
    """A real one takes a second to store, at each of the guards' requests."""
    cupboard = DemoMap("Cupboard", MapFile(size=(2, 2)), [(0.5, 0.5)], [(1.5, 1.5)])
    monkeypatch.setitem(STARTERS, "cupboard", STARTERS["bank"]._replace(draw=lambda: cupboard))
