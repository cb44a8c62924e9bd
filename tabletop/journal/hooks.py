"""Loads what higher apps add to the journal. The settings name each one, and so give their order."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

from tabletop.campaigns.access import Viewer
from tabletop.journal.tx import Tx

Consequence = Callable[[Tx], None]
Handler = Callable[[Viewer, dict[str, Any]], dict[str, Any] | None]


@cache
def consequences() -> tuple[Consequence, ...]:
    """Each runs at the end of every command, inside its entry, to keep an app's rows in step with others."""
    return tuple(map(import_string, settings.JOURNAL_CONSEQUENCES))


@cache
def socket_handlers() -> dict[str, Handler]:
    """By the `type` of message. What a handler returns goes to the sender alone."""
    return {kind: import_string(path) for kind, path in settings.SOCKET_HANDLERS.items()}
