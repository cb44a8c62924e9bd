"""The least that a saved, broadcast command can cost on this stack.

One INSERT, committed with fsync, then a fixed frame to the whole table. It borrows the product's database
settings, channel layer and uvicorn options, so tuning any of those lowers the floor too.
"""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import django
import uvicorn

from tests.processes import Process

FRAME_BYTES = 1500


class Floor(Process):
    """Runs beside a `Server`, on its database."""

    def __init__(self, server):
        super().__init__(server.folder)
        self.env = server.env
        self.url = f"http://127.0.0.1:{self.port}"

    def arguments(self):
        return [sys.executable, "-m", __name__, str(self.port)]


def application():
    from channels.db import database_sync_to_async
    from channels.generic.websocket import AsyncWebsocketConsumer
    from django.db import connection, models

    in_database = partial(database_sync_to_async, thread_sensitive=False, executor=ThreadPoolExecutor(4))

    class Saved(models.Model):  # noqa: DJ008
        body = models.TextField()

        class Meta:
            app_label = "floor"

    with connection.schema_editor() as editor:
        editor.create_model(Saved)
    connection.close()

    class Bare(AsyncWebsocketConsumer):
        async def dispatch(self, message):
            await getattr(self, message["type"].replace(".", "_"))(message)

        async def connect(self):
            self.groups = [self.scope["path"].split("/")[-2]]
            await self.channel_layer.group_add(self.groups[0], self.channel_name)
            await self.accept()

        async def receive(self, text_data):
            message = json.loads(text_data)
            if message["type"] in ("hello", "beat"):
                await self.send('{"caught_up":true}')
            elif message["type"] == "save":
                await in_database(Saved.objects.create)(body=text_data)
                frame = f'{{"seq":{message["seq"]},"content":"{"x" * FRAME_BYTES}"}}'
                await self.channel_layer.group_send(self.groups[0], {"type": "push", "frame": frame})

        async def push(self, message):
            await self.send(message["frame"])

    return Bare.as_asgi()


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tabletop.settings"
    django.setup()
    from tabletop.server import runner

    config = runner.config(application(), host="127.0.0.1", port=int(sys.argv[1]))
    runner.tune_garbage_collection()
    uvicorn.Server(config).run()


if __name__ == "__main__":
    main()
