"""The map stays usable under a tall bar, and when a tool's script fails or is late."""

from playwright.sync_api import expect

from tests.browser.maps import TO_SCREEN, settled, token
from tests.browser.network import Gate
from tests.browser.resting import hurried, stop_timers
from tests.maps.dungeon import Dungeon
from tests.maps.files import uvtt

TOAST_MS = 6000


def test_a_tall_bar_covers_no_token_and_a_late_or_failed_tool_recovers(game_night, visit):
    night = game_night("d20")
    ada, foe, field = night.hero("Ada"), night.npc("Foe"), Dungeon(night, uvtt(size=(8, 10)))
    field.place(ada, 3.5, 0.5)
    field.place(foe, 3.5, 9.5)
    night.gm.post("maps:show", field.id)
    night.start_fight(ada, foe)
    gm = visit(night.gm, night.gm.url("combat:table"), allow=["ERR_FAILED", "did not load"])
    bar = stop_timers(settled(gm), TOAST_MS).locator(".action-area")
    bar.evaluate("bar => bar.style.minHeight = '18rem'")  # As a game with many switches makes it.
    gm.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    lowest = token(settled(gm), foe).bounding_box()
    assert lowest["y"] + lowest["height"] <= bar.bounding_box()["y"]

    draw = gm.locator(".map-tools").get_by_role("button", name="Draw")
    tools = Gate(gm, "**/maps/tools/table.js")

    def stroke(y):
        start, end = (gm.evaluate(TO_SCREEN, (x, y)) for x in (1, 6))
        gm.mouse.move(*start)
        gm.mouse.down()
        gm.mouse.move(*end)
        gm.mouse.up()

    with hurried():
        draw.click()
        stroke(3)
        gm.keyboard.press("Escape")
        draw.click()
        stroke(5)
        expect(gm.locator("[data-layer=sketch] .map-trail")).to_have_count(1)
    tools.let_through()
    expect(gm.locator("[data-layer=drawings] .drawing")).to_have_count(1)
    [drawn] = field.state(night.gm)["drawings"]
    assert round(drawn["lines"][0][0][1]) == 5

    # Its panel fails and not its script, which older browsers would never ask for again.
    gm.route("**/map/panels/", lambda route: route.abort(), times=1)
    zones = gm.locator(".map-tools").get_by_role("button", name="Zones")
    zones.click()
    expect(gm.locator("#toasts")).to_contain_text("That tool did not load")
    expect(gm.locator("#map")).to_have_attribute("data-tool", "move")
    zones.click()
    expect(gm.locator("[data-options=zones]")).to_be_visible()
