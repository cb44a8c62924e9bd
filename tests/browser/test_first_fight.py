"""From an invitation to a resolved attack, in two browsers, across a restart of a real server."""

import re

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.harness import connected, side_panel

RESTARTING = ["WebSocket", "ws:error", "ERR_CONNECTION", "ERR_EMPTY_RESPONSE"]


def go_to(page, link):
    page.get_by_role("button", name="Menu", exact=True).click()
    page.get_by_role("navigation", name="Campaign").get_by_role("link", name=link, exact=True).click()
    connected(page)


def owner(server, visit):
    gm = visit(None, allow=RESTARTING)
    gm.goto(server.link("Owner"))
    gm.get_by_label("Your name").fill("Gwen")
    gm.get_by_label("Password").fill("lantern moss")
    gm.get_by_role("button", name="Create account").click()
    return gm


def seat_a_player(gm, visit, game):
    """From the form for a new campaign."""
    player = visit(None, phone=True, allow=RESTARTING)
    gm.get_by_label("Campaign name").fill("First night")
    gm.get_by_role("radio", name=game).check()
    gm.get_by_role("checkbox", name="Add the adventure").uncheck()
    gm.get_by_role("button", name="Create campaign").click()
    player.goto(gm.get_by_role("textbox", name=re.compile("link", re.I)).input_value())
    player.get_by_label("Your name").fill("Pat")
    player.get_by_role("button", name="Join the table").click()
    connected(player)
    go_to(player, "Characters")
    side_panel(player).get_by_role("button", name=re.compile("^Play ")).first.click()
    expect(side_panel(player).locator(".sheet")).to_be_visible()
    go_to(player, "Table")
    return player


def start_against_a_quick_npc(gm):
    """The NPC is surprised, so that the player goes first whatever the dice say."""
    go_to(gm, "Table")
    gm.locator("#tracker").get_by_role("link", name="Start a fight").click()
    gm.get_by_role("button", name="Make NPCs").click()
    gm.locator("#quick-npc").get_by_label("Name").fill("Thug")
    gm.get_by_role("button", name="Add to the library").click()
    expect(gm.get_by_role("checkbox", name="Thug")).to_be_checked()
    gm.get_by_role("listitem").filter(has_text="Thug").get_by_label("Surprised").check()
    gm.get_by_role("button", name="Roll initiative and begin").click()


def result_on(page, gm):
    """The newest card's large type, once the GM has given any question on the way its default answer."""
    card = gm.locator("#log .card", has_text="→ Thug").last
    expect(card).to_be_attached()
    while "Waiting for an answer" in card.text_content():
        seq, question = gm.locator("#live").get_attribute("data-seq"), gm.locator(".question")
        asked = question.get_attribute("id")
        question.locator(".primary").click()
        expect(gm.locator("#live")).not_to_have_attribute("data-seq", seq)
        expect(gm.locator(f"#{asked}")).not_to_be_attached()
    expect(page.locator("#log .card").last).not_to_contain_text("Waiting for an answer")
    expect(page.locator("#log .card").last).to_contain_text("→ Thug")
    return page.locator("#log .card").last.locator(".card-result").all_text_contents()


def attack_once(gm, player):
    """Both see the same result. Returns it, and the turn order's words."""
    start_against_a_quick_npc(gm)

    expect(player.locator("#bar")).to_contain_text("Your turn")
    expect(player).to_have_title(re.compile("Your turn"))
    player.locator("#bar .offer").first.click()
    player.locator("#tracker").get_by_role("button", name="Thug").click()
    player.get_by_role("button", name="Attack", exact=True).click()

    result = result_on(player, gm)
    assert result
    expect(gm.locator("#log .card").last.locator(".card-result")).to_have_text(result)
    gm.get_by_text("Show the working").last.click()
    gm.locator("#log .working a.rule").last.click()
    expect(side_panel(gm)).to_contain_text(re.compile("Book rule|Assumed"))
    return result, gm.locator("#tracker .who").all_text_contents()


def test_both_see_the_same_attack_in_every_game_and_it_survives_a_restart(real_server, visit):
    server = real_server()
    gm, fights = owner(server, visit), []
    for game in ("Mutants", "Mass", "Quantum"):
        if fights:
            gm.goto(server.url + reverse("campaigns:new"))
        player = seat_a_player(gm, visit, game)
        fights.append((player, *attack_once(gm, player)))

    server.restart()
    for player, result, standing in fights:
        player.reload()
        gm.goto(player.url)
        for page in (gm, player):
            expect(page.locator("#log .card").last.locator(".card-result")).to_have_text(result)
            expect(page.locator("#tracker .who")).to_have_text(standing)


def test_a_hero_point_question_waits_across_a_restart(real_server, visit, game_night):
    night = game_night("mutants")
    hero = night.add(night.game.demo.heroes[0], hero=True, owner=night.player.member)
    night.start_fight(hero, night.npc("Thug"))
    gm, player = visit(night.gm, allow=RESTARTING), visit(night.player, phone=True, allow=RESTARTING)
    server = real_server()
    for page in (gm, player):
        page.goto(server.url + night.gm.url("combat:table"))
        connected(page)
    expect(gm.locator("#bar .cue")).to_be_visible()

    # The GM types in a 1 for the player, which misses and which a hero point could mend.
    gm.locator("#bar").get_by_text("Modifiers").click()
    gm.get_by_label("Type in physical dice").check()
    gm.get_by_role("button", name="Attack", exact=True).click()
    gm.locator(".question input[name=answer]").fill("1")
    gm.get_by_role("button", name="Answer", exact=True).click()
    expect(player.locator(".question")).to_contain_text("hero point")
    dice = player.locator("#log .card").last.locator(".die").all_text_contents()

    server.kill()
    expect(player.locator("#offline")).to_be_visible()
    server.start()
    expect(player.locator("#offline")).to_be_hidden()
    player.get_by_role("button", name=re.compile("^Spend")).click()

    expect(gm.locator(".question input[name=answer]")).to_be_visible()
    expect(player.locator("#log .card").last.locator(".die").first).to_have_text(dice[0])
