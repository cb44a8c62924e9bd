from types import SimpleNamespace

import pytest

from tests.support.copies import made_once


@pytest.fixture
@made_once
def duel(night):
    """Ada (the player's) against a closed NPC, on Ada's turn. A quip lands on 8 or more."""
    ada, rival = night.hero("Ada"), night.npc("Rival")
    night.start_fight(ada, rival)
    return SimpleNamespace(ada=ada, rival=rival)
