"""Remembers the rows that every command reads, until a command changes one of their kind.

A campaign's `revisions` has a random token for each cached model. A command drops the token when it changes
such a row, and stores a new one with its entry. A token is never used twice, so what is cached under it
stays true in every process, and after a rollback, an undo or a restore.
"""

import secrets
from collections.abc import Callable
from typing import TypeVar, cast

from django.core.cache.backends.locmem import LocMemCache

from tabletop.campaigns.models import Campaign, Journalled

Found = TypeVar("Found")

CACHED_MODELS = ("characters.character", "equipment.item", "campaigns.writtenrule")

# Each process has its own, and it pickles, so every reader gets rows that it may change.
_cache = LocMemCache("rows", {"timeout": None, "max_entries": 600})


def cached(campaign: Campaign, model: type[Journalled], load: Callable[[], Found], key: str = "") -> Found:
    """`load()`, which must read only this model's rows in this campaign. `key` tells its queries apart."""
    if (revision := campaign.revisions.get(model._meta.label_lower)) is None:
        return load()
    key = _key(campaign, revision, key)
    if (found := _cache.get(key)) is None:  # Not `get_or_set`, which unpickles what it has just loaded.
        _cache.set(key, found := load())
    return cast(Found, found)


def invalidate(campaign: Campaign, row: Journalled) -> None:
    """Nothing of this row's kind is cached again until the campaign has been renewed."""
    if revision := campaign.revisions.pop(row._meta.label_lower, None):
        _cache.delete(_key(campaign, revision))  # Only to free its memory.


def renew(campaign: Campaign) -> None:
    for label in CACHED_MODELS:
        campaign.revisions.setdefault(label, secrets.token_urlsafe(9))


def _key(campaign: Campaign, revision: str, query: str = "") -> str:
    return f"{campaign.pk.hex}:{revision}:{query}"
