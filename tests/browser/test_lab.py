"""The lab's figures always belong to the settings beside them."""

from playwright.sync_api import expect

from tests.browser.network import Gate
from tests.browser.resting import at_rest, hurried


def test_the_settings_go_on_to_a_forecast_and_come_back(night, visit):
    cast = [night.hero("Ada").pk, night.npc("Rival").pk]
    night.gm.post("combat:new_encounter", do="save", name="Tea", who=cast)
    page = visit(night.gm.user, night.gm.url("lab:lab"))
    page.get_by_label("Encore in B").check()
    expect(page.locator("#findings")).to_contain_text("72.22%")
    page.get_by_role("link", name="Tea").click()
    expect(page.get_by_role("heading", name="Forecast: Tea")).to_be_visible()
    expect(page.get_by_label("Encore in B")).to_be_checked()

    with hurried():
        page.get_by_role("button", name="Run the forecast").click()
        expect(page.locator("#estimate")).to_contain_text("Quip 100%")
        page.get_by_label("Encore in A").check()
    at_rest(page)
    expect(page.locator("#estimate")).to_contain_text("Run the forecast to see")

    page.go_back()
    expect(page.locator("#findings")).to_contain_text("Encore: A No, B Yes.")
    expect(page.get_by_label("Encore in B")).to_be_checked()


def test_a_forecast_refines_its_estimate_until_it_is_stopped(game_night, visit, short_batches):
    night = game_night("mutants")
    demo = night.game.demo
    cast = [*(night.add(hero, hero=True) for hero in demo.heroes), *map(night.add, demo.foes)]
    night.gm.post("combat:new_encounter", do="save", who=[row.pk for row in cast])
    page = visit(night.gm.user, night.gm.url("lab:forecast", night.campaign.encounters.get().pk))
    batches, status = Gate(page, "**/batch/?*so_far=*"), page.locator("#estimate [role=status]")
    with hurried():
        page.get_by_role("button", name="Run the forecast").click()
        batches.wait()
        first = status.text_content()
        batches.let_through()
        expect(status).not_to_have_text(first)
        batches.wait()
        page.get_by_role("button", name="Stop").click()
    stopped = status.text_content()
    batches.let_through()  # The one that was under way.
    at_rest(page)
    expect(status).to_contain_text("then stopped", use_inner_text=True)
    expect(status).to_have_text(stopped)
    expect(page.locator("#estimate")).to_contain_text("The party wins")
    expect(page.get_by_role("progressbar")).to_have_count(0)
