from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.harness import assert_accessible, assert_fits, connected


def send(box, line):
    box.fill(line)
    box.press("Enter")


def test_talking_and_rolling_at_the_table(night, visit, load_dice):
    night.hero("Vesper")
    gm = connected(visit(night.gm, night.gm.url("combat:table")))
    pat, frames = visit(night.player, allow=["status of 422", "ERR_INTERNET_DISCONNECTED"]), []
    pat.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    pat.goto(night.player.url("combat:table"))
    box = connected(pat).get_by_role("textbox", name="Message")
    expect(gm.get_by_role("list", name="Online")).to_contain_text("Pat")

    # Half a sentence, and its caret, outlast someone else's roll.
    pat.get_by_label("Speak as").select_option(label="Vesper")
    box.press_sequentially("I open door")
    for _ in "door":
        box.press("ArrowLeft")
    send(gm.get_by_role("textbox", name="Message"), "/r 4d6kh3 an ambush")
    expect(pat.locator("#log")).to_contain_text("keep the highest 3")
    pat.keyboard.type("the ")
    pat.keyboard.press("Enter")
    expect(gm.locator(".chat-entry")).to_contain_text("Vesper")
    expect(gm.locator(".chat-entry")).to_contain_text("I open the door")

    send(box, "/r 3d6zz")
    expect(pat.locator("#chat-error")).to_contain_text("'zz' at position 7")
    expect(box).to_have_value("/r 3d6zz")

    load_dice(7919)
    send(box, "/br 1d9999")
    expect(gm.locator("#log")).to_contain_text("7919")
    expect(pat.locator("#log")).to_contain_text("Only the GM sees the result")
    assert any("Blind roll" in frame for frame in frames)
    assert not any(">7919" in frame for frame in frames)

    pat.get_by_role("link", name="Dice and saved rolls").click()
    pat.get_by_label("Name", exact=True).fill("Sneak")
    pat.get_by_label("Roll", exact=True).fill("1d20+5")
    pat.get_by_role("button", name="Add", exact=True).click()
    expect(pat.get_by_text("Saved Sneak.")).to_be_visible()
    pat.keyboard.press("Escape")
    load_dice(11)
    pat.get_by_role("button", name="Sneak", exact=True).click()
    expect(gm.locator(".card-result").last).to_contain_text("16 Sneak")

    # Lines typed while offline arrive once each, in order.
    pat.context.set_offline(True)
    for line in ("first", "second"):
        send(box, line)
    pat.context.set_offline(False)
    expect(gm.locator(".said")).to_have_text(["I open the door", "first", "second"])
    assert_accessible(pat)

    pat.goto("about:blank")
    expect(gm.get_by_role("list", name="Online")).not_to_contain_text("Pat")


def test_a_handout_pops_up_for_the_chosen_player(night, visit):
    picture = BytesIO()
    Image.new("RGB", (900, 600), "teal").save(picture, "PNG")
    pat, olu = (
        visit(seat.member, seat.url("handouts:list"), phone=True) for seat in (night.player, night.other)
    )
    gm = visit(night.gm.member, night.gm.url("handouts:list"))
    gm.get_by_role("link", name="New page").click()
    gm.get_by_label("Title").fill("The ransom note")
    gm.get_by_label("Text").fill("Come **alone**.")
    gm.get_by_label("Picture").set_input_files(
        {"name": "note.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    gm.get_by_role("button", name="Save").click()
    gm.get_by_role("link", name="Show…").click()
    gm.get_by_label("Chosen players").check()
    gm.get_by_label("Pat").check()
    gm.get_by_role("button", name="Show now").click()

    shown = pat.get_by_role("dialog")
    expect(shown.locator("strong")).to_have_text("alone")
    expect(shown.get_by_role("img")).to_have_js_property("naturalWidth", 900)
    assert_fits(pat)
    assert_accessible(pat)
    shown.get_by_role("button", name="Close").click()
    expect(pat.get_by_role("link", name="The ransom note")).to_be_visible()
    assert "ransom" not in olu.content()

    gm.get_by_role("button", name="Archive").click()
    expect(pat.get_by_text("Nothing yet.")).to_be_visible()
