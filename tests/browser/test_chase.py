"""A player on a phone drives after a thief, in a chase that the GM runs."""

from dataclasses import replace

from playwright.sync_api import expect

from tests.browser.harness import assert_accessible, assert_fits, connected
from tests.systems.mutants.builders import gear, skill, someone


def test_a_driver_passes_a_hazard_and_catches_a_thief(game_night, visit, load_dice):
    night = game_night("mutants", chases=True)
    driver = someone(gear("Car", slot=""), skills=[skill("drive", 4)])
    hero = night.add(replace(driver, name="Ada"), hero=True, owner=night.player.member)
    thief = night.npc("Thief")
    night.player.post("combat:act", hero.pk, offer=f"bring_vehicle:{hero.items.get().pk}")
    night.start_fight(hero, thief)
    gm = connected(visit(night.gm.member, night.gm.url("combat:table")))
    player = connected(visit(night.player.member, night.player.url("combat:table"), phone=True))

    gm.get_by_label("GM tools").click()
    gm.get_by_role("link", name="Run a chase").click()
    gm.get_by_label("Ada", exact=True).select_option("Pursues")
    gm.get_by_label("Thief", exact=True).select_option("Flees")
    gm.get_by_role("button", name="Start the chase").click()
    gm.get_by_role("link", name="Change the chase").click()
    gm.get_by_label("Hazard", exact=True).fill("Fruit stall")
    gm.get_by_label("At space").fill("2")
    gm.get_by_role("button", name="Add the hazard").click()
    expect(player.locator("#chase")).to_contain_text("Gap 3")
    expect(player.locator("#chase")).to_contain_text("Fruit stall")

    # Drive +4 against DC 15, twice. The car's speed adds two lengths to the two for pushing.
    player.locator("#bar .offer", has_text="Pursue").click()
    expect(player.locator(".chances")).to_contain_text("Gains 4 lengths 25%")
    assert_fits(player)
    assert_accessible(player)
    load_dice(11, 11)
    player.get_by_role("button", name="Do it").click()
    expect(gm.locator("#chase")).to_contain_text("Level")
    player.get_by_role("button", name="End turn").click()
    expect(gm.locator(f"#row-{thief.pk}")).to_have_attribute("aria-current", "true")
    gm.get_by_role("button", name="End turn").click()
    expect(gm.locator("#log")).to_contain_text("Caught")
    expect(player.locator("#chase")).to_be_hidden()

    gm.locator("#undo").click()
    expect(player.locator("#chase")).to_contain_text("Level")
