"""What a real browser downloads."""

from playwright.sync_api import expect, sync_playwright

from tests.browser.harness import DESKTOP
from tests.load.browser import CHROMIUM

TRANSFERRED = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def transferred_kb(server, session, campaign_id):
    """Everything that the table page transfers with an empty cache, until the map has finished loading."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        context = browser.new_context(**DESKTOP)
        context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
        page = context.new_page()
        page.goto(f"{server.url}/c/{campaign_id}/table/", wait_until="networkidle")
        expect(page.locator(".map-stage")).to_have_attribute("aria-busy", "false", timeout=60_000)
        return round(page.evaluate(TRANSFERRED) / 1000)
