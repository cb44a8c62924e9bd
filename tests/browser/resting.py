"""Every action in a test waits until its page has come to rest, as a person would.

So no step can overtake the request, redraw or page load that the one before began, however busy the machine.
Nothing is tried twice. A test of what happens to an impatient user says so with `hurried`.
"""

from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from types import SimpleNamespace

from playwright.sync_api import Error, Locator, Page

# Only a failing test waits this long; a busy machine is no failure.
PATIENCE_MS = 45_000
TRACKER = Path(__file__).with_name("pending.js").read_text()
LOCATOR_ACTIONS = (
    *("click", "dblclick", "tap", "check", "uncheck", "drag_to", "dispatch_event", "focus", "blur"),
    *("fill", "press", "press_sequentially", "select_option", "set_input_files"),
)
PAGE_ACTIONS = ("goto", "reload", "go_back", "set_viewport_size")

state = SimpleNamespace(hurried=False, page=None)


def at_rest(page):
    """Waits until the page has loaded and connected, and has no request, short timer or drawing to come."""
    read_at_rest(page, "() => null")
    return page


def read_at_rest(page, function, argument=None):
    """What a JavaScript function returns once the page is at rest, in one round trip."""
    script = f"""async ([patience, argument]) => {{
        const left = await window.rest?.(patience);
        return left?.length ? [left, null] : [null, await ({function})(argument)];
    }}"""
    while True:
        try:
            left, result = page.evaluate(script, [PATIENCE_MS, argument])
        except Error as error:
            if "context was destroyed" not in error.message:  # It has left for another page.
                raise
        else:
            assert not left, f"{page.url} is still busy with {left}"
            state.page = page
            return result


@contextmanager
def hurried():
    state.hurried = True
    try:
        yield
    finally:
        state.hurried, state.page = False, None


def stop_timers(page, ms):
    """Timers of this length never run out, so a busy machine cannot miss what shows only for that long."""
    page.evaluate("ms => stoppedTimers.add(ms)", ms)
    return page


def patient(action, page_of, *, before=True):
    @wraps(action)
    def act(*arguments, **options):
        if state.hurried:
            return action(*arguments, **options)
        page = page_of(*arguments[:1])
        if before and page is not state.page:  # It may be following what was done on another.
            at_rest(page)
        result = action(*arguments, **options)
        at_rest(page)
        return result

    return act


def make_actions_patient(monkeypatch):
    for name in LOCATOR_ACTIONS:
        monkeypatch.setattr(Locator, name, patient(getattr(Locator, name), lambda locator: locator.page))
    for name in PAGE_ACTIONS:
        monkeypatch.setattr(Page, name, patient(getattr(Page, name), lambda page: page, before=False))


def make_page_patient(page):
    page.on("download", lambda _: page.evaluate("stay()"))  # A page is not told that a link led to a file.
    for name in ("press", "type"):  # A keyboard does not say which page it belongs to.
        setattr(page.keyboard, name, patient(getattr(page.keyboard, name), lambda _: page))
    return page
