"""Chromium, the screens that we design for, and axe-core."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.resting import at_rest, read_at_rest
from tests.programs import unavailable

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

AXE = Path(__file__).parent / "vendor" / "axe-core" / "axe.min.js"
JUDGE = [Path(__file__).parent / name for name in ("contrast.js", "accessibility.js")]
FONTS = Path(__file__).parent / "fonts.conf"
SCROLLERS = "dialog[open], .table-page, .table-page > *, .log-scroll"
MEASURE = """scrollers => [
    document.documentElement.scrollWidth,
    [...document.querySelectorAll(scrollers)]
        .filter(one => one.scrollWidth > one.clientWidth + 1).map(one => one.className || one.id),
]"""
# The headless shell draws pages as Chromium does, and spends nothing on a window around each.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# The kinds of text whose contrast has passed in this process, which accessibility.js does not judge again.
passed_contrast = set()


def find_chromium(playwright):
    for name in BROWSERS:
        if path := shutil.which(name):
            return path
    own = Path(playwright.chromium.executable_path)
    if not own.exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], capture_output=True)
    if not own.exists():
        unavailable("There is no Chromium on PATH, and Playwright could not install one.")
    return own


def connected(page):
    expect(page.locator("#live[data-connected]")).to_be_attached()
    return page


def side_panel(page):
    """The page that is open over the table."""
    expect(page.locator("#side iframe")).to_be_attached()
    at_rest(page)
    return page.frame_locator("#side iframe").locator("main")


def axe_script():
    return f"window.loadAxe = function () {{ {AXE.read_text()}\n}};\n" + "".join(map(Path.read_text, JUDGE))


def carry_axe(page):
    """For a tab that checks many pages: axe-core is then sent and compiled once, not for each."""
    page.add_init_script(axe_script())
    return page


def assert_accessible(page, *, colours_only=False, dialog_only=False):
    """axe-core finds nothing serious or critical. It is evaluated, so the content policy stays on."""
    known = " ".join(map(str, passed_contrast))
    asked = {"coloursOnly": colours_only, "dialogOnly": dialog_only, "passed": known}
    while not (found := read_at_rest(page, "asked => window.judge?.(asked)", asked)):
        page.evaluate(axe_script())
    passed_contrast.update(found["passed"])
    assert not found["faults"], f"{page.url}\n" + "\n".join(found["faults"])


def assert_fits(page):
    """The page does not scroll sideways, nor does a dialog or a part of the table."""
    width, overflowing = read_at_rest(page, MEASURE, SCROLLERS)
    assert width <= page.viewport_size["width"], f"{page.url} is {width} px wide"
    assert not overflowing, f"{page.url} overflows in {overflowing}"
