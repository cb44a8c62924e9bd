"""Campaigns with written rules, in the tiny game that has a whole vocabulary."""

from tabletop.campaigns.models import WrittenRule
from tabletop.rules import Effect, registry
from tests.rules.effects.brawl import BRAWL


def brawl_night(game_night, monkeypatch):
    """Registered for one test, so that no list of the games ever holds it."""
    monkeypatch.setitem(registry._loaded, BRAWL.key, BRAWL)
    return game_night(BRAWL.key)


def write(night, name="Rule", **effect):
    row = WrittenRule(effect=Effect(name=name, **effect).model_dump(mode="json", exclude_defaults=True))
    night.edit(lambda tx: tx.create(row))
    return row


def log_of(seat):
    return seat.get("combat:log").content.decode()
