from playwright.sync_api import expect

from tests.browser.harness import assert_accessible, assert_fits, connected
from tests.support.tables import GameNight


def test_a_form_and_a_dynamic_array_are_built_from_nothing(visit):
    night = GameNight("mutants")
    hero = night.hero("Ingot")
    page = connected(visit(night.player.member, night.player.url("characters:sheet", hero.pk), phone=True))
    page.get_by_role("link", name="builder").first.click()
    page.get_by_role("navigation", name="Steps").get_by_role("link", name="Powers").click()
    expect(page.locator("#builder-title")).to_contain_text("Powers")
    connected(page)
    for opener, pick in (
        ("Add a power", "Alternate Form"),
        ("Add a power to its form for Alternate Form", "Flight"),
        ("Add a power", "Blast"),
        ("Add an alternate power to Blast", "Force Field"),
    ):
        page.get_by_role("button", name=opener, exact=True).click()
        page.get_by_role("button", name=f"Add {pick}", exact=True).click()
        expect(page.get_by_role("button", name=f"Raise {pick}", exact=True)).to_be_visible()
    expect(page.get_by_text("Paid for by Alternate Form: 2 of 5 pp")).to_be_visible()
    page.get_by_label("Dynamic alternate").last.check()
    # 5 for the form, 2 for the Blast, and 2 for a dynamic alternate.
    expect(page.get_by_role("region", name="Points and limits")).to_contain_text("141 left")


def test_a_newcomer_makes_a_legal_hero_on_a_phone_and_later_spends_earned_points(visit):
    night = GameNight("mutants")
    page = visit(night.player.member, night.player.url("characters:archetypes"), phone=True)
    pinned, foot = page.get_by_role("region", name="Points and limits"), page.locator("#builder-foot")

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    def go(step):
        page.get_by_role("navigation", name="Steps").get_by_role("link", name=step).click()
        expect(page.locator("#builder-title")).to_contain_text(step)
        assert_fits(connected(page))

    press("Choose Firebrand")
    page.get_by_label("Name", exact=True).fill("Ember")
    go("Powers")
    expect(pinned).to_contain_text("0 left")
    for _ in range(3):
        press("Raise Fire bolt")
    expect(pinned).to_contain_text("8 + 15 over 20")
    expect(pinned).to_be_in_viewport()
    press("1 to mend")
    assert_accessible(page)
    press("Lower Fire bolt to 12")
    expect(foot).to_contain_text("Legal")
    press("Close the limits")

    press("Add an alternate power to Blazing flight")
    press("Add Teleport")
    expect(page.get_by_role("heading", name="Array: Blazing flight")).to_be_visible()
    expect(pinned).to_contain_text("1 over")
    go("Combat")
    press("Lower Will")
    expect(foot).to_contain_text("Legal")

    hero = night.campaign.characters.get(name="Ember")
    night.gm.post("characters:fields", hero.pk, path="earned_points", value=2)
    page.get_by_role("link", name="Sheet").click()
    page.get_by_role("link", name="Spend in the builder").click()
    go("Skills")
    press("Add a skill")
    press("Add Stealth")
    expect(pinned).to_contain_text("1 left")
    sheet = night.sheet(hero)
    assert [(power.effect, power.rank) for power in sheet.powers if power.array == "Blazing flight"] == [
        ("flight", 6),
        ("teleport", 6),
    ]
    assert (sheet.powers[0].rank, sheet.will, sheet.skills[-1].ranks) == (12, 5, 4)
