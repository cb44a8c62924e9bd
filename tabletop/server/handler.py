"""Answers HTTP on a pool of threads that last, and so keep their database connections.

Django's own handler starts a thread for each request and crosses to it and back four times. Under load
it starts ever more of them, which then starve each other of SQLite's lock.
"""

import asyncio
import re
from contextlib import nullcontext
from typing import Any, cast

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

from tabletop.server import interpreter
from tabletop.server.requests import Request
from tabletop.server.static_files import VersionedFiles
from tabletop.transport.threads import PAGES, in_campaigns_thread, in_thread

IMPORT_BYTES = 10_000  # A command that is sent more than this may have many rows to make.
IN_A_CAMPAIGN = re.compile(r"/(?:c|api/v1/campaigns)/([0-9a-f-]{36})/")


class PooledHandler(ASGIHandler):
    request_class = Request

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        # It is async only, so it stands in front of the threads and is not in MIDDLEWARE.
        self.file_or_page = VersionedFiles(self.page_from_the_queue)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            request, refusal = self.create_request(scope, body)
            response = refusal or await self.file_or_page(cast(HttpRequest, request))
            try:
                if response.get("Content-Type") == "text/event-stream":
                    await self.send_until_disconnected(response, receive, send)
                else:
                    await self.send_response(response, send)
            finally:
                response.close()

    async def send_until_disconnected(self, response: HttpResponseBase, receive: Any, send: Any) -> None:
        """A stream of events has no end of its own, and uvicorn drops in silence what nobody hears."""
        async with asyncio.TaskGroup() as tasks:
            sending = tasks.create_task(self.send_response(response, send))
            gone = tasks.create_task(receive())  # The body has been read, so only a disconnect is left.
            sending.add_done_callback(lambda _: gone.cancel())
            gone.add_done_callback(lambda _: sending.cancel())

    async def page_from_the_queue(self, request: HttpRequest) -> HttpResponseBase:
        if request.method not in ("GET", "HEAD") and (found := IN_A_CAMPAIGN.match(request.path_info)):
            return await in_campaigns_thread(found[1], self.page, request, pool=PAGES)
        return await in_thread(self.page, request, pool=PAGES)

    def page(self, request: HttpRequest) -> HttpResponseBase:
        signals.request_started.send(sender=type(self))
        length = request.headers.get("Content-Length", "")
        is_import = length.isdecimal() and int(length) > IMPORT_BYTES
        with interpreter.shared_finely() if is_import else nullcontext():
            return self.get_response(request)
