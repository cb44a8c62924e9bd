"""How far each table has got, for heartbeats. All those that come in together share one query."""

import asyncio
from typing import NamedTuple
from uuid import UUID

from tabletop.campaigns.models import Member
from tabletop.transport.threads import in_thread

GATHER_SECONDS = 0.5


class _Batch(NamedTuple):
    seats: set[UUID]
    answer: asyncio.Task[dict[UUID, int]]


_gathering: dict[asyncio.AbstractEventLoop, _Batch] = {}


async def newest_seq(member_id: UUID) -> int | None:
    """Of this member's campaign, read after the call began. None if they have lost their seat."""
    loop = asyncio.get_running_loop()
    if loop not in _gathering:
        _gathering[loop] = _Batch(set(), loop.create_task(_answer(loop)))
    batch = _gathering[loop]
    batch.seats.add(member_id)
    return (await asyncio.shield(batch.answer)).get(member_id)


async def _answer(loop: asyncio.AbstractEventLoop) -> dict[UUID, int]:
    try:
        await asyncio.sleep(GATHER_SECONDS)
    finally:
        batch = _gathering.pop(loop)
    return await in_thread(_seqs, list(batch.seats))


def _seqs(member_ids: list[UUID]) -> dict[UUID, int]:
    seated = Member.objects.filter(pk__in=member_ids, user__is_active=True, archived=False)
    return dict(seated.values_list("pk", "campaign__seq"))
