"""The table on a phone that is held sideways."""

from playwright.sync_api import expect

from tests.browser.harness import assert_fits

SIDEWAYS = {"width": 740, "height": 360}
TARGET = 44
UNCOVERED = """element => {
  const { left, top, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}"""


def assert_room_sideways(phone):
    """The turn order, the tabs and the attack all have room. The phone is then turned upright again."""
    upright = phone.viewport_size
    phone.set_viewport_size(SIDEWAYS)
    for tab in ("Map", "Sheet", "Log", "Turn"):
        button = phone.locator(".table-tabs").get_by_role("button", name=tab)
        assert button.evaluate(UNCOVERED), tab
        button.tap()
        assert_fits(phone)
    assert phone.locator(".tracker").bounding_box()["height"] >= 3 * TARGET
    expect(phone.get_by_role("button", name="Attack", exact=True)).to_be_in_viewport(ratio=1)
    phone.set_viewport_size(upright)
