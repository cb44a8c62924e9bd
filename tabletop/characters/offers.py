"""Lists a character's offers once for all bars and sheets, and again when what they read has changed."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.conf import settings

from tabletop.characters.reads import Reads
from tabletop.rules import Offer, Ref, World
from tabletop.rules.automation.actions import offers_for
from tabletop.rules.effects.book import EffectBook


class _Listed(NamedTuple):
    offers: tuple[Offer, ...]
    reads: Reads
    values: list[object]


@dataclass
class _Slot:
    last: _Listed | None = None


@lru_cache(maxsize=2 * settings.CACHED_CAMPAIGNS)  # Whoever is acting, and whoever just did.
def _slot(ref: Ref, effects: EffectBook) -> _Slot:
    return _Slot()


def listed(world: World, ref: Ref, reads: Reads) -> tuple[Offer, ...]:
    """Adds to `reads` what listing them read."""
    slot = _slot(ref, world.effects)
    last = slot.last
    if last is None or last.values != last.reads.values_in(world):
        read = Reads()
        offers = tuple(offers_for(read.watch(world), ref))
        last = slot.last = _Listed(offers, read, read.values_in(world))
    reads.include(last.reads)
    return last.offers


def forget() -> None:
    _slot.cache_clear()
