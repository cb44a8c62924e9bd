"""What the last few requests worked out, for pages that ask again at every key that is typed.

Unlike the row cache, it keeps nothing across a command, and it does not grow with the campaigns in play.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar, cast

from tabletop.campaigns.models import Campaign

Found = TypeVar("Found")


def recent(campaign: Campaign, key: Hashable, work_out: Callable[[], Found]) -> Found:
    """`work_out()` must depend only on `key` and the campaign's journalled rows. Threads share its result."""
    if campaign.revision is None:
        return work_out()
    kept = _kept(campaign.pk, campaign.revision, key)
    if not kept:
        kept.append(work_out())
    return cast(Found, kept[0])


@lru_cache(maxsize=48)
def _kept(*key: Hashable) -> list[Any]:
    return []
