"""The table on a phone that is held sideways, in every game."""

from playwright.sync_api import expect

from tabletop import demo
from tests.browser.harness import assert_fits, connected

SIDEWAYS = {"phone": True, "viewport": {"width": 740, "height": 360}}
TARGET = 44
UNCOVERED = """element => {
  const { left, top, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}"""


def test_the_turn_order_the_tabs_and_the_attack_all_have_room(visit):
    for member in demo.install():
        page = visit(member, **SIDEWAYS)
        for game in ("mutants", "mass", "quantum"):
            page.goto(f"/c/{demo.campaign_id(game)}/table/")
            connected(page)
            assert page.locator(".tracker").bounding_box()["height"] >= 3 * TARGET, game
            attack = page.get_by_role("button", name="Attack", exact=True)
            expect(attack).to_be_in_viewport(ratio=1)
            for tab in ("Map", "Sheet", "Log", "Turn"):
                button = page.locator(".table-tabs").get_by_role("button", name=tab)
                assert button.evaluate(UNCOVERED), (game, tab)
                button.tap()
                assert_fits(page)
