"""Browser contexts that pass from test to test, emptied of all but their caches.

A new context starts a process, and fetches and compiles every script anew, Playwright's among them.
"""

from contextlib import contextmanager

from django.templatetags.static import static

from tests.browser.resting import PATIENCE_MS, TRACKER


def new_context(browser, **options):
    defaults = {"color_scheme": "light", "reduced_motion": "reduce"}
    defaults["service_workers"] = "block"  # Playwright cannot route or count what one fetches.
    context = browser.new_context(**defaults | options)
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(TRACKER)
    return context


class KeptContext:
    """One tab stays open on the site to keep its process alive. With --process-per-site, all tabs use it."""

    def __init__(self, browser, **options):
        self.options, self.context = options, new_context(browser, **options)
        self.tab = self.context.new_page()
        self.tab.goto(static("favicon.svg"))
        self.devtools = self.context.new_cdp_session(self.tab)

    def empty(self):
        self.context.set_offline(False)
        self.context.clear_cookies()
        self.devtools.send(
            "Storage.clearDataForOrigin", {"origin": self.options["base_url"], "storageTypes": "all"}
        )

    def close_pages(self):
        for page in self.context.pages:
            if page is not self.tab:
                page.close()


class Contexts:
    def __init__(self, browser):
        self.browser, self.idle = browser, []

    @contextmanager
    def private(self, **options):
        with new_context(self.browser, **options) as context:
            yield context

    @contextmanager
    def borrowed(self, **options):
        """A context with these options that nobody else is using."""
        if kept := next((one for one in self.idle if one.options == options), None):
            self.idle.remove(kept)
            kept.empty()  # Only now has the last test's server stopped, and so can set no more cookies.
        else:
            kept = KeptContext(self.browser, **options)
        yield kept.context
        kept.close_pages()
        self.idle.insert(0, kept)
