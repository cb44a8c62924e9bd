"""A variable critical hit and a requisition, each seen by a player and the GM."""

import re

from playwright.sync_api import expect

from tabletop.systems.mutants.content.demo import FLETCH
from tests.browser.harness import assert_accessible, assert_fits


def sit(visit, seat, *route, **device):
    page = visit(seat.member, seat.url(*route), **device)
    expect(page.locator("#live[data-connected]")).to_be_attached()
    return page


def test_an_archer_trades_a_critical_for_a_stun_and_the_gm_approves(game_night, visit, load_dice):
    night = game_night("mutants", variable_criticals="on")
    archer = night.add(FLETCH, hero=True, owner=night.player.member)
    brute = night.npc("Brute", defense=15, toughness=8, fortitude=3)
    night.start_fight(archer, brute)
    gm, player = sit(visit, night.gm, "combat:table"), sit(visit, night.player, "combat:table", phone=True)

    load_dice(20, 12, 5)
    player.locator("#bar .offer", has_text="Mallet arrow").click()
    player.locator("#tracker").get_by_role("button", name="Brute").click()
    player.get_by_role("button", name="Attack", exact=True).click()
    player.locator(".question").get_by_role("button", name="Stun 5 (Fortitude DC 15)").click()
    expect(gm.locator(".question")).to_contain_text("to add Stun 5 (Fortitude DC 15)")
    expect(player.get_by_role("button", name="Approve")).to_have_count(0)
    gm.get_by_role("button", name="Approve").click()

    for page in (gm, player):
        card = page.locator("#log .card").last
        expect(card.locator(".card-result")).to_contain_text(
            [re.compile("Critical hit.*Bruised.*Stunned", re.S)]
        )
        expect(card).to_contain_text("Variable critical hits")
    assert night.sheet(brute).bruises == 1
    assert night.world().has(str(brute.pk), "stunned")


def test_a_requisition_puts_restricted_gear_in_the_inventory(game_night, visit, load_dice):
    night = game_night("mutants", mixed_equipment=True)
    agent = night.add(FLETCH, hero=True, owner=night.player.member)
    gm = sit(visit, night.gm, "characters:sheet", agent.pk)
    player = sit(visit, night.player, "characters:sheet", agent.pk, phone=True)
    loadout = player.get_by_role("region", name="Mission loadout")

    loadout.get_by_text("Weapons").click()
    loadout.get_by_role("button", name="Draw Heavy pistol").click()
    expect(loadout).to_contain_text("15 of 20 equipment points")
    expect(loadout.get_by_role("button", name="Draw Light pistol")).to_have_count(0)

    # Diplomacy +9 against 10 + 13.
    load_dice(14)
    loadout.get_by_role("button", name="Requisition Sniper rifle").click()
    expect(player.locator(".card-result", has_text="Issued")).to_be_visible()
    expect(loadout).to_contain_text("Already asked for")
    for page in (gm, player):
        expect(page.locator(".inventory")).to_contain_text("Sniper rifle")
        expect(page.locator(".mm-attacks")).to_contain_text("Sniper rifle")
    assert_fits(player)
    assert_accessible(player)
