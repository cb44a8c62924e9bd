from playwright.sync_api import expect


def test_a_player_is_told_that_they_are_next_without_asking_for_their_bar(night, visit):
    fallen = night.npc("Fallen")
    night.start_fight(night.npc("First"), night.npc("Second"), fallen, night.hero("Ada"))
    night.update(fallen, sheet=fallen.sheet | {"blushes": 2})
    page = visit(night.player.member, night.player.url("combat:table"), phone=True)
    gm = visit(night.gm.member, night.gm.url("combat:table"))
    for each in (page, gm):
        expect(each.locator("#live")).to_have_attribute("data-connected", "")
    bar, cue = page.locator("#bar"), page.locator("#bar .left")
    expect(cue).to_have_text("Not your turn")
    drawn_at = bar.get_attribute("data-seq")
    gm.click("#end-turn")
    expect(cue).to_have_text("You are next")
    expect(bar).to_have_attribute("data-seq", drawn_at)
    gm.get_by_role("button", name="Undo").click()
    expect(cue).to_have_text("Not your turn")
