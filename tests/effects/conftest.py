import pytest

from tabletop.rules import Effect, registry
from tests.rules.effects.brawl import Brawl
from tests.support.copies import made_once


class BrawlWithReadyRules(Brawl):
    lab_numbers = {"attack": 0}
    ready_rules = (
        Effect(name="Brutal", change="damage", multiply="2", when="critical"),
        Effect(name="Dazed", carrier="condition", key="Dazed", change="attack", add="-1"),
        Effect(name="Dazed", carrier="condition", key="Dazed", change="defense", add="-1"),
    )


GAME = BrawlWithReadyRules()


@pytest.fixture
def night(game_night, monkeypatch):
    """A campaign of the tiny game that has a whole vocabulary. Pat plays Ada, and Olu plays Bo."""
    monkeypatch.setitem(registry._loaded, GAME.key, GAME)
    return with_heroes(game_night(GAME.key))


@made_once
def with_heroes(night):
    night.ada, night.bo = night.hero("Ada", feats={"Grit": 2}), night.hero("Bo", night.other)
    return night
