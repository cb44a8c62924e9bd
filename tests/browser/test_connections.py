"""A page that misses frames catches up by itself."""

from django.templatetags.static import static
from playwright.sync_api import expect

from combat import consumers
from tests.browser.harness import connected
from tests.browser.network import OFFLINE, Link
from tests.browser.resting import hurried

HOW_IT_CAME = 'performance.getEntriesByType("navigation")[0].type'


def test_a_fight_that_starts_before_the_socket_opens_is_seen(visit, night):
    night.hero("Ada")
    player = visit(night.player.user)
    link = Link(player, up=False)
    player.goto(night.player.url("combat:table"))
    gm = visit(night.gm.user, night.gm.url("combat:table"))
    gm.locator("#tracker").get_by_role("link", name="Start a fight").click()
    gm.get_by_role("button", name="Roll initiative and begin").click()
    expect(gm.locator("#round")).to_contain_text("Round 1")
    expect(player.locator("#round")).to_contain_text("Free play")
    link.up = True
    expect(player.locator("#round")).to_contain_text("Round 1")
    expect(player.locator("#bar")).to_contain_text("Your turn")


def test_a_page_catches_up_after_three_changes_and_a_resent_roll_counts_once(visit, night, load_dice):
    ada, rival = night.hero("Ada"), night.npc("Rival")
    night.start_fight(ada, rival)
    gm, player = visit(night.gm.user, night.gm.url("combat:table")), visit(night.player.user, allow=OFFLINE)
    link = Link(player, up=True)
    player.goto(night.player.url("combat:table"))
    connected(player)

    link.cut()
    expect(player.locator("#offline")).to_be_visible()
    for words in ("one", "two", "three"):
        gm.get_by_label("Message", exact=True).fill(words)
        gm.keyboard.press("Enter")
        expect(gm.locator("#log")).to_contain_text(words)

    # The roll reaches the server, but its answer is lost on the way back.
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    load_dice(6, 6, 6, 6)
    player.route("**/act/", lose_the_answer, times=1)
    with player.expect_response("**/act/"):
        player.get_by_role("button", name="Attack", exact=True).click()
    link.up = True

    expect(player.locator("#offline")).to_be_hidden()
    expect(player.locator("#log")).to_contain_text("three")
    expect(player.locator("#log .card", has_text="→ Rival")).to_have_count(1)
    assert (night.sheet(rival).blushes, night.campaign.resolutions.count()) == (1, 0)


def test_a_double_click_on_undo_takes_back_one_step(visit, night):
    night.start_fight(night.hero("Ada"), night.npc("Rival"), night.npc("Third"))
    gm = visit(night.gm.user, night.gm.url("combat:table"))
    connected(gm)
    for name in ("Rival", "Third"):
        gm.get_by_role("button", name="End turn").click()
        expect(gm.get_by_label("Act as").locator("option:checked")).to_have_text(name)
    gm.get_by_role("button", name="Undo").dblclick(delay=120)
    expect(gm.get_by_role("button", name="Redo")).to_be_enabled()
    expect(gm.locator("#tracker [aria-current]")).to_contain_text("Rival")
    assert night.campaign.entries.filter(step="undo").count() == 1


def test_an_upgrade_reloads_only_the_table_and_only_once_its_typing_is_sent(visit, night, monkeypatch):
    page = visit(night.player.user, allow=OFFLINE)
    link, offer = Link(page, up=True), page.locator("#upgraded")

    def open_and_upgrade(route, typing):
        monkeypatch.setattr(consumers, "static", static)
        page.goto(night.player.url(route))
        typing(connected(page))
        monkeypatch.setattr(consumers, "static", lambda name: "another version's")
        link.cut()
        link.up = True
        expect(offer).to_be_visible()
        assert page.evaluate(HOW_IT_CAME) == "navigate"

    open_and_upgrade("handouts:list", lambda page: None)
    open_and_upgrade("combat:table", lambda page: page.fill("#chat-message", "Half a thought"))
    with page.expect_event("load"), hurried():
        page.press("#chat-message", "Enter")
    # The socket still disagrees with the page, as another version's worker would.
    expect(offer).to_be_visible()
    expect(page.locator("#log")).to_contain_text("Half a thought")
