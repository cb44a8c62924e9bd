"""Runs uvicorn, in this process or in several."""

import contextlib
import contextvars
import ctypes
import json
import os
import platform
import socket
from collections.abc import Callable
from typing import Any

import uvicorn
from django.conf import settings
from django.urls import get_resolver
from django.utils.module_loading import import_string
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from uvicorn.supervisors import Multiprocess

from tabletop.db import collector

# Workers are fresh interpreters, so what `serve` found out reaches them through the environment.
OVERRIDES = "_ROUNDKEEPER_SERVE_SETTINGS"


class _ForgetfulSocket(WebSocketsSansIOProtocol):
    """uvicorn would keep each handshake's headers all evening, and they are a sixth of a socket's memory."""

    def start_keepalive(self) -> None:
        super().start_keepalive()
        self.request.headers.clear()
        self.response.headers.clear()


def config(application: Any, **options: Any) -> uvicorn.Config:
    return uvicorn.Config(
        application,
        lifespan="off",
        ws=_ForgetfulSocket,
        ws_max_size=settings.WEBSOCKET_MAX_FRAME_BYTES,
        # Compressing a frame once a socket costs more time and memory than frames this small repay.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=5,
        server_header=False,
        log_config=None,
        access_log=False,  # paths hold sign-in tokens
        **options,
    )


def run(listener: socket.socket, workers: int, overrides: dict[str, Any]) -> None:
    os.environ[OVERRIDES] = json.dumps(overrides)
    options = config(f"{__name__}:start_worker", factory=True, workers=workers, timeout_worker_healthcheck=30)
    with contextlib.suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(options, sockets=[listener]).run()
        else:
            _apart(uvicorn.Server(options).run, [listener])


def start_worker() -> Any:
    for name, value in json.loads(os.environ[OVERRIDES]).items():
        setattr(settings, name, value)
    application = import_string(settings.ASGI_APPLICATION)
    _apart(get_resolver().check)  # imports every view now, and not during the first request
    calm_the_collector()
    return application


def _apart(function: Callable[..., object], *args: object) -> None:
    """Each URLconf leaves a context variable, which each socket would inherit and copy at every command."""
    contextvars.Context().run(function, *args)


def calm_the_collector() -> None:
    collector.calm()
    if platform.libc_ver()[0] == "glibc":  # It would keep what migrations and compression have freed.
        ctypes.CDLL(None).malloc_trim(0)
