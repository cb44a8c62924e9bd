from types import SimpleNamespace

import pytest

from tests.guards.trials import always_seeded  # noqa: F401
from tests.maps.conftest import pushed_to  # noqa: F401
from tests.support.copies import made_once
from tests.support.written import brawl_night


@pytest.fixture
def night(game_night, monkeypatch):
    return brawl_night(game_night, monkeypatch)


@pytest.fixture
@made_once
def duel(night):
    """Ada (the player's) against a closed foe, on Ada's turn. A strike hits on 11 or more, for 3 wounds."""
    ada, foe = night.hero("Ada"), night.npc("Ogre")
    night.start_fight(ada, foe)
    return SimpleNamespace(ada=ada, foe=foe)
