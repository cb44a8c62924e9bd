"""What any websocket needs to be cheap on a busy server."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NoReturn

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer

from tabletop.db.queueing import Workers
from tabletop.sockets.protocol import Message, Receive, Send

# Channels' default is one thread for every consumer, on which a slow table would stall the rest.
workers = Workers("table", spare=4)


class LeanConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Listens to its socket and to its channel side by side, each in order, in two lasting tasks.

    For every message, its parent starts a task and visits the shared sync thread.
    """

    ended = False
    _awaiting_push = False

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        self.scope, self.base_send = scope, send
        self.channel_layer = get_channel_layer()
        self.channel_name = await self.channel_layer.new_channel()
        try:
            async with asyncio.TaskGroup() as self.tasks:
                self.tasks.create_task(self._follow(self._next_push))
                await self._follow(receive)
        except* (StopConsumer, OSError):  # The second is how ASGI says that the browser has gone.
            pass
        finally:
            for group in self.groups:
                await self.channel_layer.group_discard(group, self.channel_name)
            await self._leave_channel()

    async def _next_push(self) -> Message:
        self._awaiting_push = True
        message: Message = await self.channel_layer.receive(self.channel_name)
        self._awaiting_push = False
        return message

    async def _leave_channel(self) -> None:
        """channels-redis gives a channel up only when a wait on it is cancelled."""
        if not self._awaiting_push:
            with suppress(TimeoutError):
                async with asyncio.timeout(0):
                    while True:
                        await self._next_push()

    async def _follow(self, source: Callable[[], Awaitable[Message]]) -> None:
        while True:
            message = await source()
            await getattr(self, message["type"].replace(".", "_"))(message)

    async def websocket_disconnect(self, message: Message) -> NoReturn:
        raise StopConsumer

    async def say(self, text: str) -> None:
        if not self.ended:
            await self.base_send({"type": "websocket.send", "text": text})

    async def end(self, code: int) -> NoReturn:
        """Closes the socket and stops all of its tasks."""
        if not self.ended:
            self.ended = True
            await self.close(code)
        raise StopConsumer
