"""The product's ASGI application, served from a thread of the tests' own process."""

import socket
import threading

import uvicorn

from tabletop.server import runner
from tests.processes import wait_until

# The answers for scripts and styles, which each new browser context asks for afresh.
static_answers = {}


def remembering_static_files(application):
    async def answer(scope, receive, send):
        headers = dict(scope["headers"])
        if "/static/" not in scope["path"] or {b"if-modified-since", b"range"} & headers.keys():
            return await application(scope, receive, send)
        key = (scope["method"], scope["path"], headers.get(b"accept-encoding"))
        if (messages := static_answers.get(key)) is None:
            messages = []

            async def keep(message):
                messages.append(message)

            await application(scope, receive, keep)
            if messages and messages[0]["status"] == 200:
                static_answers[key] = messages
        for message in messages:
            await send(message)

    return answer


class ThreadServer:
    """uvicorn in a thread, on the test's database. pytest-django's live_server has no sockets."""

    # The last server's port is tried first, since the browser's cache goes by it.
    port = 0

    def start(self):
        from tabletop.asgi import application

        self.running = uvicorn.Server(runner.config(remembering_static_files(application)))
        try:
            self.listener = socket.create_server(("127.0.0.1", self.port))
        except OSError:
            self.listener = socket.create_server(("127.0.0.1", 0))
        ThreadServer.port = self.listener.getsockname()[1]
        self.thread = threading.Thread(target=self.running.run, args=([self.listener],), daemon=True)
        self.thread.start()
        wait_until(lambda: self.running.started or not self.thread.is_alive(), "uvicorn")

    def stop(self):
        self.running.should_exit = True
        self.thread.join()
        self.listener.close()
