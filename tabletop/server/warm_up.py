"""Does at start-up the loading that would otherwise fall on the evening's first attack."""

import logging
from random import Random

from django.conf import settings
from django.contrib.auth import get_backends
from django.db import close_old_connections
from django.template import engines
from django.templatetags.static import static
from django.urls import get_resolver, reverse
from django.utils.module_loading import import_string

from tabletop.campaigns.models import Campaign
from tabletop.journal import hooks
from tabletop.rules import Condition, registry, runner
from tabletop.rules.duel import stage_duel
from tabletop.rules.fight import Fight
from tabletop.rules.world import Memo
from tabletop.ui.emblems.library import outline
from tabletop.ui.emblems.picking import art_for

logger = logging.getLogger(__name__)


def warm_up() -> None:
    get_resolver().check()  # Imports every view.
    static("js/app.js")  # Fixes the files' version, before an upgrade can change them under this server.
    try:
        games = list(Campaign.objects.filter(archived=False).values_list("game", flat=True).distinct())
    finally:
        close_old_connections()
    if games:
        _load_what_commands_use()
    for key in games:
        _play_a_duel(key)


def _load_what_commands_use() -> None:
    reverse("combat:table", args=[Campaign().pk])  # The first call compiles every route.
    get_backends()
    hooks.consequences()
    hooks.socket_handlers()
    for panel in settings.JOURNAL_PANELS:
        import_string(panel)
    for schema in (Condition, Fight, Memo):  # Schemas are built at their first use.
        schema.model_rebuild()
    outline(art_for("Nobody", "character", {}).emblem)  # Reads the emblems' files.
    engines.all()
    jinja = engines["jinja2"].env  # type: ignore[attr-defined]
    for name in jinja.list_templates():
        jinja.get_template(name)


def _play_a_duel(key: str) -> None:
    try:
        game = registry.ruleset(key)
        runner.run(*stage_duel(game, game.lab_numbers), rng=Random(0))
    except Exception:  # A broken plug-in must not keep the other games from being served.
        logger.debug("The game %s was not warmed up", key, exc_info=True)
