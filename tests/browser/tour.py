"""Finds pages from the routes, looks at each and at its dialogs, and keeps every fault for the end."""

from contextlib import contextmanager, suppress
from operator import itemgetter

from django.urls import NoReverseMatch, get_resolver, resolve, reverse
from playwright.sync_api import Error, expect

from tests.browser.harness import assert_accessible, assert_fits
from tests.browser.resting import at_rest

DIALOG_LINKS = "a[data-dialog], a.rule, [hx-target='#dialog-body'][hx-get]"
ADDRESSES = """links => [...document.querySelectorAll(links)]
    .map(one => one.getAttribute("href") ?? one.getAttribute("hx-get"))"""


def route_of(path):
    return resolve(path.partition("?")[0]).view_name


def paths_taking(*choices):
    """Every route's path that takes exactly one of these sets of arguments."""
    for namespace, (_, urls) in sorted(get_resolver().namespace_dict.items()):
        for name in sorted(name for name in urls.reverse_dict if isinstance(name, str)):
            for arguments in choices if namespace != "admin" else ():
                with suppress(NoReverseMatch):
                    yield reverse(f"{namespace}:{name}", kwargs=arguments)


def whole_pages(client, paths):
    """Leaves out fragments, files, redirects and what is not there for this client."""
    answers = ((path, client.get(path)) for path in paths)
    return [
        path
        for path, answer in answers
        if answer.status_code == 200
        and not answer.streaming
        and answer.content.startswith(b"<!DOCTYPE html>")
    ]


class Tour:
    """Each route's dialog is opened once. `dialogs` names the only ones to open."""

    def __init__(self, dialogs=None):
        self.dialogs, self.seen, self.faults = dialogs, set(), []

    @contextmanager
    def noting(self, where):
        try:
            yield
        except (AssertionError, Error) as fault:
            self.faults.append(f"{where}: {fault}")

    def look(self, page, where, **part):
        with self.noting(where):
            assert_fits(page)
        # Each change of scheme paints the page again, so begin with the one that it is in.
        dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
        first, second = ("dark", "light") if dark else ("light", "dark")
        with self.noting(f"{where}, {first}"):
            assert_accessible(page, **part)
        page.emulate_media(color_scheme=second)
        with self.noting(f"{where}, {second}"):
            assert_accessible(page, colours_only=True, **part)

    def walk(self, page, paths):
        for path in paths:
            route = route_of(path)
            with self.noting(route):
                page.goto(path)
                if path.startswith("/c/"):
                    assert page.evaluate("Boolean(document.querySelector('#live[data-connected]'))")
                if route == "designer:edit":
                    expect(page.locator("#rule-editor[data-ready]")).to_be_visible()
                self.look(page, route)
                self.seen.add(route)
                # axe-core's time grows with the page, and the table's sheet tab doubles that.
                self.look_at_dialogs(page, route)
                if route == "combat:table":
                    self.look_at_tabs(page)
                    self.look_at_dialogs(page, route)

    def look_at_tabs(self, page):
        tabs = page.locator("[data-show][aria-pressed=false]:visible").element_handles()
        for name, tab in sorted(((tab.get_attribute("data-show"), tab) for tab in tabs), key=itemgetter(0)):
            tab.click()
            at_rest(page)
            if name == "sheet":
                expect(page.locator("#sheet-tab .sheet")).to_be_visible()
            self.look(page, f"the table's {name} tab")

    def look_at_dialogs(self, page, opener):
        # A locator would cost each page the compiling of Playwright's selector engine.
        links, paths = page.locator(DIALOG_LINKS), page.evaluate(ADDRESSES, DIALOG_LINKS)
        for index, route in enumerate(map(route_of, paths)):
            if route in self.seen or (self.dialogs and route not in self.dialogs):
                continue
            self.seen.add(route)
            with self.noting(where := f"{route} from {opener}"):
                links.nth(index).dispatch_event("click")  # Some are in closed menus.
                expect(page.locator("dialog[open], #side:not([hidden], [data-loading])")).to_be_visible()
                self.look(page, where, dialog_only=True)  # The page behind it has had its turn.
                page.keyboard.press("Escape")
                expect(page.locator("#dialog-body")).to_be_empty()

    def assert_clean(self, *routes):
        """No fault was found, and these were among what was looked at."""
        missed = [f"{route} was never reached" for route in routes if route not in self.seen]
        assert not self.faults + missed, "\n\n".join(self.faults + missed)
