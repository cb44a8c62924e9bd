"""Counts attempts in the cache, which Redis shares between processes. django-axes guards passwords."""

import logging
from dataclasses import dataclass, field

from django.conf import settings
from django.core.cache import BaseCache, cache
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Throttle:
    name: str
    limit: int
    seconds: int
    counts: BaseCache = field(default_factory=lambda: cache)

    def allows(self, who: object) -> bool:
        """Count one attempt, and say whether it is within the limit."""
        key = f"throttle:{self.name}:{who}"
        try:
            return self.counts.add(key, 1, self.seconds) or self.counts.incr(key) <= self.limit
        except ValueError:  # The count expired between the two calls.
            return True
        except Exception as error:  # each cache backend has its own; an outage must not stop the game
            logger.warning("The %s throttle could not count: %s", self.name, error)
            return True

    def refusal(self, request: HttpRequest) -> HttpResponse:
        response = render(request, "accounts/throttled.html", {"minutes": self.seconds // 60}, status=429)
        response["Retry-After"] = str(self.seconds)
        return response


# Roomy enough for a club that shares one address.
NEW_ACCOUNTS = Throttle("new-accounts", limit=30, seconds=600)
# Each process counts commands for itself, so that no move waits for Redis.
_COMMANDS_COUNTED = LocMemCache("commands", {"max_entries": 20_000})


def commands() -> Throttle:
    return Throttle("commands", settings.COMMANDS_IN_10_SECONDS, seconds=10, counts=_COMMANDS_COUNTED)


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))
