"""The lab's figures always belong to the settings beside them."""

from playwright.sync_api import expect


def test_the_settings_go_on_to_a_forecast_and_come_back(night, visit):
    cast = [night.hero("Ada").pk, night.npc("Rival").pk]
    night.gm.post("combat:new_encounter", do="save", name="Tea", who=cast)
    page = visit(night.gm.user, night.gm.url("lab:lab"))
    page.get_by_label("Encore in B").check()
    expect(page.locator("#findings")).to_contain_text("72.22%")
    page.get_by_role("link", name="Tea").click()
    expect(page.get_by_role("heading", name="Forecast: Tea")).to_be_visible()
    expect(page.get_by_label("Encore in B")).to_be_checked()

    page.get_by_role("button", name="Run the forecast").click()
    expect(page.locator("#estimate")).to_contain_text("Quip 100%")
    page.get_by_label("Encore in A").check()
    expect(page.locator("#estimate")).to_contain_text("Run the forecast to see")

    page.go_back()
    expect(page.locator("#findings")).to_contain_text("Encore: A No, B Yes.")
    expect(page.get_by_label("Encore in B")).to_be_checked()
