"""What it takes to play a turn, and a table with far too many people at it."""

import re

from playwright.sync_api import expect

from tabletop.campaigns.models import Role
from tests.browser.harness import assert_accessible, assert_fits, connected
from tests.maps.dungeon import Dungeon

LONG_NAMES = (
    "عبد الرحمن بن محمد بن خلدون الحضرمي",
    "寿限無寿限無五劫の擦り切れ海砂利水魚の水行末雲来末風来末",
    "Александра Константиновна Преображенская",
    "Donaudampfschifffahrtsgesellschaftskapitänswitwe",
    "श्रीमती राजलक्ष्मी वेंकटनरसिंहराजुवारिपेटा",
    "กรุงเทพมหานครอมรรัตนโกสินทร์มหินทรายุธยา",
)


def at_table(visit, seat, **options):
    return connected(visit(seat, seat.url("combat:table"), **options))


def newest_card(page):
    return page.locator("#log .card").last


def test_a_whole_turn_is_played_by_keyboard(visit, night, load_dice):
    dungeon, ada = Dungeon(night), night.hero("Ada")
    near, far = night.npc("Near"), night.npc("Far")
    for character, x in ((ada, 2.5), (near, 4.5), (far, 5.5)):
        dungeon.place(character, x, 2.5)
    night.gm.post("maps:show", dungeon.id)
    night.start_fight(ada, near, far)
    page = at_table(visit, night.player)
    expect(page.locator(".map-stage")).to_have_attribute("aria-busy", "false")
    press = page.keyboard.press

    press("?")
    for purpose in ("Move your token", "Pick an attack", "Next target", "End the turn"):
        expect(page.get_by_role("dialog")).to_contain_text(purpose)
    press("Escape")

    press("v")
    press("ArrowRight")
    expect(page.locator(f'[data-token="{ada.pk}"]')).to_have_attribute("data-at", "3.5,2.5")
    press("1")
    press("t")
    load_dice(6, 6)
    press("r")
    expect(newest_card(page)).to_contain_text("Ada → Far")
    press("e")
    expect(page.locator("#tracker [aria-current]")).to_contain_text("Near")
    assert dungeon.at(ada) == (3.5, 2.5)
    assert (night.sheet(near).blushes, night.sheet(far).blushes) == (0, 1)

    gm = at_table(visit, night.gm)
    load_dice(6, 6)
    gm.keyboard.press("r")
    expect(page.locator(".question")).to_be_focused()
    press("2")
    expect(newest_card(gm)).to_contain_text("Near → Ada")
    expect(newest_card(gm).locator(".card-result")).to_be_visible()
    expect(page.locator(".question")).to_have_count(0)


def test_any_attack_on_any_foe_takes_three_taps(visit, game_night):
    night = game_night("mutants")
    hero = night.add(night.game.demo.heroes[0], hero=True, owner=night.player.member)
    night.start_fight(hero, night.npc("First"), night.npc("Second"))
    page = at_table(visit, night.player, phone=True)
    attack = page.locator("#bar [data-offer][aria-pressed=false]").first
    name = attack.inner_text().strip()

    attack.tap()
    expect(page.locator("#bar [data-offer][aria-pressed=true]")).to_contain_text(name)
    page.locator("#tracker").get_by_role("button", name="Second").tap()
    page.get_by_role("button", name="Attack", exact=True).tap()

    expect(newest_card(page)).to_contain_text(f"{hero.name} → Second · {name}")
    expect(newest_card(page)).to_be_in_viewport()


def test_a_phone_shows_what_was_picked_from_more(visit, game_night):
    night = game_night("mass")
    adept = night.add(night.game.demo.heroes[1], hero=True, owner=night.player.member)
    night.start_fight(adept, night.npc("Rival"))
    page = at_table(visit, night.player, phone=True)
    page.get_by_role("link", name="More…").tap()
    page.get_by_role("dialog").get_by_role("button", name="Lift").tap()
    expect(page.locator("#bar [aria-pressed=true]", has_text="Lift")).to_be_in_viewport(ratio=0.99)


def test_enter_readies_an_action_and_undo_says_what_it_took_back(visit, night):
    night.start_fight(night.hero("Ada"), night.npc("Rival"))
    gm, page = at_table(visit, night.gm), at_table(visit, night.player, phone=True)
    page.get_by_text("Wait", exact=True).tap()
    page.get_by_label("What the readied action waits for").fill("Rival blinks")
    page.keyboard.press("Enter")
    expect(page.locator("#bar")).to_contain_text("Ready: Rival blinks")
    expect(page.locator("#log")).not_to_contain_text("Ada → Rival")

    expect(gm.locator("#tracker [aria-current]")).to_contain_text("Rival")
    gm.get_by_role("button", name="Undo").click()
    expect(gm.locator("#toasts")).to_contain_text(re.compile("^Undone: Ada"))
    expect(page.locator("#bar")).to_contain_text("Your turn")


def test_twelve_players_and_forty_combatants_with_long_names_still_fit(visit, game_night, load_dice):
    night = game_night("mutants", name=LONG_NAMES[1])
    names = [f"{LONG_NAMES[n % len(LONG_NAMES)]} {n}" for n in range(40)]
    seats = [night.player, night.other, *(night.seat(name) for name in names[2:12])]
    heroes = [night.hero(name, seat) for name, seat in zip(names, seats, strict=False)]
    foes = [night.npc(name) for name in names[12:]]
    night.start_fight(*foes[:20], *heroes, *foes[20:])
    for _ in range(20):
        night.gm.post("combat:end_turn")
    night.gm.post("combat:call", offer=first_check(night, heroes[0]), who=[hero.pk for hero in heroes])
    gm, phone = at_table(visit, night.gm), at_table(visit, night.player, phone=True, dark=True)
    load_dice(1)  # A miss, so that a question joins the twelve called checks.
    phone.get_by_role("button", name="Attack", exact=True).tap()
    expect(newest_card(gm)).to_contain_text(names[0])

    for page in (gm, phone):
        expect(page.locator(".question")).to_be_visible()
        expect(page.locator("#tracker .place")).to_have_count(40)
        expect(page.locator("#tracker [aria-current]")).to_be_in_viewport(ratio=0.8)
        expect(page.locator(".action-area .primary:visible").last).to_be_in_viewport(ratio=0.99)
        assert page.locator(".action-area").bounding_box()["height"] < 0.75 * page.viewport_size["height"]
        assert_accessible(page)
        for tab in page.locator("[data-show]:visible").all():
            tab.click()
            if tab.get_attribute("data-show") == "sheet":
                expect(page.locator("#sheet-tab .sheet")).to_be_visible()
            assert_fits(page)
    for route in ("campaigns:campaign", "characters:list"):
        phone.goto(night.gm.url(route))
        assert_fits(phone)


def test_a_small_laptop_has_room_for_the_round_and_the_campaigns_name(visit, game_night):
    night = game_night(name="Salt and Static")
    gm = night.seat(LONG_NAMES[2], Role.GM)
    night.start_fight(night.hero("Ada"), night.npc("Rival"))
    page = at_table(visit, gm)
    for width in (960, 1216, 1280, 1408):
        page.set_viewport_size({"width": width, "height": 800})
        for words in (".round h2", ".campaign-name"):
            assert page.locator(words).evaluate("one => one.scrollWidth <= one.clientWidth"), (words, width)


def first_check(night, hero):
    offers = night.game.offers(night.world(hero), str(hero.pk))
    return next(offer.id for offer in offers if offer.kind == "check")
