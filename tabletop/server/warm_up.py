"""Does at start-up the loading that would otherwise fall on the evening's first attack."""

import logging
from random import Random

from django.db import close_old_connections
from django.template import engines
from django.urls import get_resolver, reverse

from tabletop.campaigns.models import Campaign
from tabletop.rules import registry, runner
from tabletop.rules.duel import stage_duel

logger = logging.getLogger(__name__)


def warm_up() -> None:
    get_resolver().check()  # Imports every view.
    reverse("combat:table", args=[Campaign().pk])  # The first call compiles every route.
    engines.all()
    jinja = engines["jinja2"].env  # type: ignore[attr-defined]
    for name in jinja.list_templates():
        jinja.get_template(name)
    try:
        for key in Campaign.objects.filter(archived=False).values_list("game", flat=True).distinct():
            _play_a_duel(key)
    finally:
        close_old_connections()


def _play_a_duel(key: str) -> None:
    try:
        game = registry.ruleset(key)
        runner.run(*stage_duel(game, game.lab_numbers), rng=Random(0))
    except Exception:  # A broken plug-in must not keep the other games from being served.
        logger.debug("The game %s was not warmed up", key, exc_info=True)
