"""Stacks, requests for gear and an undone gift, from a phone and the GM's table."""

from playwright.sync_api import expect

from tests.browser.harness import assert_accessible, assert_fits, connected
from tests.support.gear import add, carrying, held
from tests.systems.mutants.builders import feat


def test_a_player_splits_a_stack_and_asks_the_gm_for_restricted_gear(visit, game_night):
    night = game_night("mutants", mixed_equipment=True)
    ada = carrying(night, feats=[feat("Equipment", 8)])
    add(night, ada, "Heavy pistol", quantity=2)
    add(night, "stash", "Assault rifle")
    gm = visit(night.gm.member, night.gm.url("combat:table"), allow=["status of 409"])
    player = visit(night.player.member, night.player.url("characters:sheet", ada.pk), phone=True)
    connected(gm)
    pistols = player.get_by_label("More for Heavy pistol")
    pistols.click()
    player.get_by_role("link", name="Split").click()
    player.get_by_role("dialog").get_by_role("button", name="Split").click()
    expect(pistols).to_have_count(2)
    pistols.last.click()
    player.get_by_role("button", name="Stack together").click()
    expect(pistols).to_have_count(1)

    player.goto(night.player.url("equipment:stash"))
    connected(player)
    player.get_by_role("button", name="Take Assault rifle").click()
    waiting = player.get_by_role("form", name="Request for gear")
    expect(waiting).to_contain_text("Waiting for the GM")
    assert_fits(player)
    assert_accessible(player)
    gm.get_by_role("button", name="Refuse").click()
    expect(waiting).to_have_count(0)
    player.get_by_role("button", name="Take Assault rifle").click()
    gm.get_by_role("button", name="Allow it").click()
    expect(player.get_by_text("The stash is empty")).to_be_visible()

    night.gm.post("equipment:item", ada.items.get(name="Assault rifle").pk, path="quantity", value=5)
    gm.get_by_role("button", name="Undo", exact=True).click()
    expect(gm.get_by_role("dialog")).to_contain_text("Changed since: quantity from 1 to 5.")
    gm.get_by_label("Send it back").check()
    gm.get_by_role("dialog").get_by_role("button", name="Undo").click()
    expect(waiting).to_be_visible()
    assert held(night, None) == [("Assault rifle", 5, "")]


def test_an_item_on_the_sheet_tab_fetches_its_menu_and_its_fields_when_opened(visit, game_night):
    night = game_night("mutants")
    ada = carrying(night, feats=[feat("Equipment", 8)])
    add(night, ada, "Heavy pistol", quantity=2)
    player = visit(night.player.member, night.player.url("combat:table"))
    connected(player)
    player.click('[data-show="sheet"]')
    menu, row = player.get_by_label("More for Heavy pistol"), player.locator(".inventory li")
    expect(menu).to_be_visible()
    expect(row.get_by_text("Give")).to_have_count(0)
    menu.press("Enter")
    expect(row.get_by_role("link", name="Give")).to_be_visible()
    player.keyboard.press("Tab")
    expect(row.get_by_role("link", name="Give")).to_be_focused()
    player.keyboard.press("Escape")

    row.locator("strong").click()
    expect(row.get_by_label("Quantity")).to_have_value("2")
    night.gm.post("equipment:item", ada.items.get().pk, path="quantity", value=5)
    expect(row.get_by_label("Quantity")).to_have_value("5")
