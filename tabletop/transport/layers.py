"""The channel layer for a single process, and the way into any layer from a thread."""

import asyncio
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer

SEND_SECONDS = 5  # After which a command stops waiting for Redis, and heartbeats make the push good.


@dataclass(slots=True)
class _Mailbox:
    """A tenth of the size of an `asyncio.Queue`, and there is one for every socket."""

    messages: list[dict[str, Any]] = field(default_factory=list)
    reader: asyncio.Future[None] | None = None
    groups: int = 0


class LocalChannelLayer(BaseChannelLayer):  # type: ignore[misc]
    """Groups of channels with one reader each, which leave their groups when they end. Nothing expires.

    Channels' own in-memory layer walks every channel at each send, and copies a message for each reader.
    """

    extensions = ["groups"]

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.mailboxes: dict[str, _Mailbox] = {}
        self.groups: dict[str, dict[str, _Mailbox]] = {}

    async def new_channel(self, prefix: str = "local") -> str:
        return f"{prefix}!{uuid4().hex}"

    async def receive(self, channel: str) -> dict[str, Any]:
        mailbox = self._mailbox(channel)
        try:
            if not mailbox.messages:
                mailbox.reader = asyncio.get_running_loop().create_future()
                await mailbox.reader
            return mailbox.messages.pop(0)
        finally:
            mailbox.reader = None
            self._tidy(channel, mailbox)

    async def group_add(self, group: str, channel: str) -> None:
        members = self.groups.setdefault(group, {})
        if channel not in members:
            members[channel] = mailbox = self._mailbox(channel)
            mailbox.groups += 1

    async def group_discard(self, group: str, channel: str) -> None:
        if mailbox := self.groups.get(group, {}).pop(channel, None):
            mailbox.groups -= 1
            self._tidy(channel, mailbox)
            if not self.groups[group]:
                del self.groups[group]

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        """Everyone gets the same dict and must not change it. A full mailbox loses it."""
        for mailbox in self.groups.get(group, {}).values():
            if len(mailbox.messages) < self.capacity:
                mailbox.messages.append(message)
                if mailbox.reader and not mailbox.reader.done():
                    mailbox.reader.set_result(None)

    def _mailbox(self, channel: str) -> _Mailbox:
        return self.mailboxes.get(channel) or self.mailboxes.setdefault(channel, _Mailbox())

    def _tidy(self, channel: str, mailbox: _Mailbox) -> None:
        if not mailbox.groups and not mailbox.reader:
            self.mailboxes.pop(channel, None)


def send_from_thread(group: str, message: dict[str, Any]) -> None:
    async_to_sync(_send)(group, message)


async def _send(group: str, message: dict[str, Any]) -> None:
    async with asyncio.timeout(SEND_SECONDS):
        await get_channel_layer().group_send(group, message)
