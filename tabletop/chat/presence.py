"""Who is online. Open pages report in, and the cache remembers them for a little while.

The cache is Redis whenever there are several server processes, so all of them agree, and the
database is only read.
"""

import time
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.cache import BaseCache, caches

from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Campaign, Role
from tabletop.journal import live, secrecy

# Browsers let a background tab run its timers only once a minute.
LIFETIME_SECONDS = 90
MOST_PAGES = 20


def _unless_redis_is_away() -> AbstractContextManager[None]:
    if "redis" not in settings.CACHES["default"]["BACKEND"]:
        return nullcontext()
    from redis import RedisError  # 7 MiB that a single process can do without.

    return suppress(RedisError)


def _cache() -> BaseCache:
    return _connection(repr(settings.CACHES))


@lru_cache(maxsize=1)
def _connection(configuration: str) -> BaseCache:
    """One for the process. Under ASGI, `cache` connects to Redis anew for each request and socket."""
    return caches.create_connection("default")


def _key(member_id: object) -> str:
    return f"online:{member_id}"


def _alive(pages: dict[str, float]) -> dict[str, float]:
    return {page: seen for page, seen in pages.items() if seen > time.time() - LIFETIME_SECONDS}


def _online(member_ids: Iterable[UUID | None]) -> dict[UUID | None, bool]:
    keys, reports = {member_id: _key(member_id) for member_id in member_ids}, {}
    with _unless_redis_is_away():  # The table is worth showing without this.
        reports = _cache().get_many(keys.values())
    return {member_id: bool(_alive(reports.get(key, {}))) for member_id, key in keys.items()}


def is_online(member_id: UUID | None) -> bool:
    return _online([member_id])[member_id]


def roster(campaign: Campaign, *, present: object = None) -> list[dict[str, Any]]:
    members = campaign.members.filter(archived=False).order_by("role", "name")
    online = _online(member.pk for member in members)
    return [
        {
            "id": member.pk,
            "name": member.name,
            "role": "" if member.role == Role.PLAYER else member.get_role_display(),
            "online": member.pk == present or online[member.pk],
        }
        for member in members
    ]


def panel_data(campaign: Campaign, *, present: object = None) -> secrecy.Labelled:
    return _listed(roster(campaign, present=present))


def _listed(members: list[dict[str, Any]]) -> secrecy.Labelled:
    here = [member for member in members if member["online"]]
    away = [member for member in members if not member["online"]]
    return secrecy.label({"here": here, "away": away}, secrecy.TABLE)


def report(viewer: Viewer, page: str, *, here: bool) -> None:
    """A member is online while any of their pages is. Each report also notices who has gone silent."""
    if viewer.previewing:
        return
    with _unless_redis_is_away():
        cache = _cache()
        pages = _alive(cache.get(_key(viewer.member.pk), {}))
        known = pages.pop(page, None)
        if here:
            pages[page] = time.time()
        cache.set(_key(viewer.member.pk), dict(list(pages.items())[-MOST_PAGES:]), LIFETIME_SECONDS)
        key = f"online-last-announced:{viewer.campaign.pk}"
        # A new page may have missed a change between being drawn and connecting.
        announced = cache.get(key, {}) if known else {}
        if viewer.member.pk not in announced or announced != _online(announced):
            members = roster(viewer.campaign)
            cache.set(key, {member["id"]: member["online"] for member in members}, timeout=3600)
            live.signal(viewer.campaign, "online", _listed(members))
