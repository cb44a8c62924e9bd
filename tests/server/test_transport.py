import httpx
import pytest
from channels.testing import WebsocketCommunicator

from tabletop.server.body_limit import BodyLimit
from tabletop.server.origin import SameOriginOnly


async def accepts_sockets(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})


async def counts_bytes(scope, receive, send):
    size, message = 0, {"more_body": True}
    while message.get("more_body"):
        message = await receive()
        size += len(message.get("body", b""))
    if message["type"] != "http.disconnect":
        await send({"type": "http.response.start", "status": 200, "headers": []})
        await send({"type": "http.response.body", "body": str(size).encode()})


@pytest.mark.parametrize(
    ("origin", "host", "opens"),
    [
        ("http://localhost:8000", "localhost:8000", True),
        ("https://table.example.org", "127.0.0.1:8000", True),
        ("http://localhost:3000", "localhost:8000", False),
        ("https://elsewhere.example", "localhost:8000", False),
        ("http://rebound.example:8000", "rebound.example:8000", False),
        ("null", "localhost:8000", False),
        (None, "localhost:8000", False),
    ],
)
async def test_only_our_own_pages_open_a_socket(settings, origin, host, opens):
    settings.CSRF_TRUSTED_ORIGINS = ["https://table.example.org"]
    headers = [(b"host", host.encode())] + ([(b"origin", origin.encode())] if origin else [])
    socket = WebsocketCommunicator(SameOriginOnly(accepts_sockets), "/ws/", headers)
    assert (await socket.connect())[0] is opens


async def test_a_body_past_the_limit_is_refused_whether_or_not_it_declares_its_length(settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 100
    settings.UPLOAD_MAX_BYTES = 1000

    async def chunks():
        for _ in range(3):
            yield b"x" * 50

    transport = httpx.ASGITransport(BodyLimit(counts_bytes))
    async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
        assert (await client.post("/", content=b"x" * 100)).text == "100"
        assert (await client.post("/", content=b"x" * 101)).status_code == 413
        assert (await client.post("/", content=chunks())).status_code == 413
        assert (await client.post("/", files={"map": b"x" * 500})).status_code == 200
        assert (await client.post("/", files={"map": b"x" * 1000})).status_code == 413


def test_health_reports_the_database_under_the_content_policy(client, db):
    response = client.get("/health")
    assert response.json() == {"ok": True, "database": True}
    assert response["Content-Security-Policy"].startswith("default-src 'self';")
