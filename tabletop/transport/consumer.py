"""A base for websocket consumers, which may be closed from any of their tasks."""

import asyncio
from contextlib import suppress
from typing import NoReturn

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from tabletop.transport.layers import LocalChannelLayer
from tabletop.transport.protocol import Message


class Ended(Exception):
    """Unwinds whatever was being done for a socket that has been closed."""


class Consumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Its handlers must reach the database through `threads`, and in no other way."""

    ended = False

    async def dispatch(self, message: Message) -> None:
        """Channels' own visits the one shared sync thread for each message, to close its connections."""
        if not self.ended or message["type"] == "websocket.disconnect":
            with suppress(Ended):
                await getattr(self, get_handler_name(message))(message)

    async def say(self, text: str) -> None:
        if not self.ended:
            with suppress(OSError):  # The browser has gone, and the disconnect is on its way.
                await self.send(text)

    async def end(self, code: int, reason: str = "") -> NoReturn:
        """Close the socket. From now on it handles nothing but the disconnect."""
        if not self.ended:
            self.ended = True
            with suppress(OSError):
                await self.close(code, reason)
        raise Ended

    async def disconnect(self, code: int) -> None:
        """channels-redis gives a channel up only when a wait on it is cancelled, and none may be pending."""
        if isinstance(self.channel_layer, LocalChannelLayer):
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(0):
                while True:
                    await self.channel_layer.receive(self.channel_name)
