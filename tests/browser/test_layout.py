"""The map under floating controls, the folding log, a token's menu, the side panel and the theme."""

from playwright.sync_api import expect

from tabletop import demo
from tests.browser.harness import assert_accessible, connected, side_panel
from tests.browser.maps import settled

# The share of points, on a fine lattice, at which a click would reach the map.
UNCOVERED = """() => {
  const [hits, stage] = [[], document.querySelector(".map-stage")];
  const drawing = stage.querySelector(":scope > svg");
  drawing.style.display = "none"; // It is slow to search, and a click on it reaches the map either way.
  const covers = [...document.querySelectorAll("body *:not(.map-stage *)")]
    .filter((one) => !one.contains(stage) && one.checkVisibility())
    .filter((one) => getComputedStyle(one).pointerEvents !== "none")
    .map((one) => one.getBoundingClientRect());
  const map = stage.getBoundingClientRect();
  const reaches = (x, y) => Boolean(document.elementFromPoint(x, y).closest(".map-stage"));
  // Trying a point is slow. Where no element lies over the map, one in sixteen answers for the rest.
  let [inTheOpen, answer] = [0, false];
  for (let x = 4; x < innerWidth; x += 12) {
    const column = covers.filter(({ left, right }) => left - 1 <= x && x <= right + 1);
    for (let y = 4; y < innerHeight; y += 12) {
      const open = map.left < x && x < map.right && map.top < y && y < map.bottom
        && !column.some(({ top, bottom }) => top - 1 <= y && y <= bottom + 1);
      if (open && inTheOpen++ % 16 === 0) answer = reaches(x, y);
      hits.push(open ? answer : reaches(x, y));
    }
  }
  drawing.style.display = "";
  return hits.filter(Boolean).length / hits.length;
}"""
ALL_IN_REACH = """tokens => tokens.every((token) => {
  const { left, top, width, height } = token.getBoundingClientRect();
  return document.elementFromPoint(left + width / 2, top + height / 2)?.closest(".map-stage");
})"""
SCHEME = "one => getComputedStyle(one).colorScheme"


def test_an_evening_is_played_over_a_map_that_fills_the_window(visit):
    gm, _ = demo.install()
    page = visit(gm, viewport={"width": 1280, "height": 800})
    log = page.get_by_role("button", name="Log", exact=True)
    for game in ("quantum", "mass", "mutants"):
        page.goto(table := f"/c/{demo.campaign_id(game)}/table/")
        expect(connected(page).locator("#act .odds-key").first).to_be_visible()
        assert settled(page).locator("[data-token]").evaluate_all(ALL_IN_REACH), game
        assert page.evaluate(UNCOVERED) >= 0.55, game
        log.click()
        assert page.evaluate(UNCOVERED) >= 0.8, game
        log.click()

    thug = page.locator(".map-stage").get_by_role("button", name="Thug 3")
    before = thug.bounding_box()
    page.locator("#bar").get_by_text("Modifiers").click()
    expect(page.get_by_label("Who sees it")).to_be_visible()
    assert thug.bounding_box() == before
    page.keyboard.press("Escape")
    expect(page.get_by_label("Who sees it")).to_be_hidden()

    log.click()
    thug.click(button="right")
    attack = page.get_by_role("menuitem", name="Target with").nth(1)
    name = attack.inner_text().removeprefix("Target with ")
    attack.click()
    expect(page.get_by_role("button", name="Attack", exact=True)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#log .card").last).to_contain_text("Thug 3")
    expect(page.locator("#log .card").last).to_contain_text(name)
    expect(page.locator("#log .card").last).to_be_in_viewport()
    expect(page.locator("#unread")).to_have_text("1")
    log.click()
    expect(page.locator("#unread")).to_be_empty()

    thug.focus()
    page.keyboard.press("ContextMenu")
    expect(page.get_by_role("menuitem").first).to_be_focused()
    assert_accessible(page)
    page.get_by_role("menuitem", name="Sheet").press("Enter")
    expect(page.locator("#side-title")).to_have_text("Thug 3")
    page.get_by_role("button", name="Menu", exact=True).click()
    page.get_by_role("button", name="Dark theme").click()
    page.get_by_role("link", name="Gear", exact=True).click()
    expect(side_panel(page).get_by_role("link", name="Add to the stash")).to_be_visible()
    assert page.locator("main").evaluate(SCHEME) == side_panel(page).evaluate(SCHEME) == "dark"
    page.get_by_role("button", name="Back", exact=True).click()
    expect(page.locator("#side-title")).to_have_text("Thug 3")
    page.keyboard.press("Escape")
    expect(page.locator("#side")).to_be_hidden()
    expect(page.get_by_role("button", name="Menu", exact=True)).to_be_focused()
    assert page.url.endswith(table)
