"""Real browsers against a real ASGI server. Run these apart from the rest: pytest tests/browser"""

import os
import re
import sqlite3
import threading
from contextlib import ExitStack, closing
from random import Random

import pytest
from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.test import Client
from playwright.sync_api import expect

from tabletop.journal import live
from tabletop.rules.runner import SYSTEM_RANDOM
from tests.browser.contexts import Contexts
from tests.browser.harness import DESKTOP, FONTS, PHONE, find_chromium
from tests.browser.resting import PATIENCE_MS, make_actions_patient, make_page_patient
from tests.browser.serving import ThreadServer
from tests.prepared import DATABASE_FILE
from tests.processes import Server, database_called, own_database

pytest_plugins = ["pytest_playwright.pytest_playwright"]

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session", autouse=True)
def orm_beside_playwright():
    """Playwright keeps an event loop in the test's thread, which Django takes for async code."""
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    yield
    del os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"]


@pytest.fixture(autouse=True)
def unpushed_set_up(monkeypatch):
    """What a test's own thread changes is not pushed, so that pages must catch up on it."""
    publish = live.publish
    monkeypatch.setattr(
        live,
        "publish",
        lambda *push: threading.current_thread() is threading.main_thread() or publish(*push),
    )


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    """Dice that a test has not loaded fall the same way in every run."""
    monkeypatch.setattr(SYSTEM_RANDOM, "randint", Random(1).randint)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright):
    arguments = [
        "--disable-gpu",  # With none to use, it would emulate one.
        "--process-per-site",  # See contexts.py.
        # Otherwise each request and frame crosses another process, and each page gets a new compositor.
        "--in-process-gpu",
        "--enable-features=NetworkServiceInProcess2,RenderDocument:level/crashed-frame",
        # No page lives long enough to repay an optimising compiler, or much collecting of garbage.
        "--js-flags=--max-opt=1 --single-threaded-gc --min-semi-space-size=32",
    ]
    if os.environ.get("CI"):  # No test reads the screen, and with no memory for tiles Chromium fills none.
        arguments.append("--force-gpu-mem-available-mb=1")
    return browser_type_launch_args | {
        "executable_path": find_chromium(playwright),
        "env": os.environ | {"FONTCONFIG_FILE": str(FONTS)},
        "args": arguments,
    }


@pytest.fixture
def site_server(transactional_db):
    cache.clear()
    server = ThreadServer()
    server.start()
    yield server
    server.stop()


@pytest.fixture
def site(site_server):
    return f"http://127.0.0.1:{site_server.port}"


@pytest.fixture(scope="session")
def contexts(browser):
    return Contexts(browser)


@pytest.fixture
def new_page(contexts, monkeypatch):
    """Opens a page in a browser context of its own. Any console error or policy violation fails the test.

    `allow` holds patterns for the errors that a test provokes, such as "status of 404".
    """
    opened, errors = ExitStack(), []
    make_actions_patient(monkeypatch)

    def open_page(base_url=None, *, phone=False, dark=False, viewport=None, allow=(), **options):
        def report(text):
            if not any(re.search(pattern, text) for pattern in allow):
                errors.append(text)

        def on_console(message):
            # Chromium reports violations of the content security policy here too.
            if message.type == "error":
                report(f"{message.text} ({message.location.get('url')})")

        listeners = {"console": on_console, "weberror": lambda event: report(f"Uncaught: {event.error}")}
        get = contexts.borrowed if base_url and not options else contexts.private
        context = opened.enter_context(get(base_url=base_url, **(PHONE if phone else DESKTOP) | options))
        for event, listener in listeners.items():
            context.on(event, listener)
            opened.callback(context.remove_listener, event, listener)
        page = context.new_page()
        if dark:
            page.emulate_media(color_scheme="dark")
        if viewport:
            page.set_viewport_size(viewport)
        return make_page_patient(page)

    with opened:
        yield open_page
    assert not errors, "The browser reported:\n" + "\n".join(errors)


@pytest.fixture
def visit(site, new_page):
    """visit(user, path) opens `path` on `site` in a browser of that user's own; None is a stranger."""

    def visit(user, path=None, **options):
        page = new_page(site, **options)
        if user is not None:
            client = Client()
            client.force_login(getattr(user, "user", user))  # a campaign member will do
            name = settings.SESSION_COOKIE_NAME
            page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": site}])
        if path is not None:
            page.goto(path)
        return page

    return visit


@pytest.fixture
def serve(tmp_path):
    """serve("--demo") starts a real `roundkeeper serve` on a data folder and a database of its own."""
    with ExitStack() as stack:
        url = stack.enter_context(own_database())
        yield lambda *options: stack.enter_context(
            Server(tmp_path / "data", *options, env={"DATABASE_URL": url, "TEST_DICE_SEED": "1"}).migrated()
        )


@pytest.fixture
def real_server(transactional_db, tmp_path):
    """Call it to start a real server on the rows that the test has so far, `visit`'s sessions among them."""
    env = {"ROUNDKEEPER_SECRET_KEY": settings.SECRET_KEY, "TEST_DICE_SEED": "1"}

    def start():
        server = Server(tmp_path / "data", env=env).migrated()
        if connection.vendor == "sqlite":
            connection.ensure_connection()
            with closing(sqlite3.connect(server.folder / DATABASE_FILE)) as copy:
                connection.connection.backup(copy)
        else:
            server.env["DATABASE_URL"] = database_called(connection.settings_dict["NAME"])
        return stack.enter_context(server)

    with ExitStack() as stack:
        yield start
