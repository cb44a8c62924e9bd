"""What is said to Discord, with no connection."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from tabletop.broadcast.discord import news, text, webhooks
from tabletop.clocks import actions as clocks
from tabletop.clocks.models import Clock
from tabletop.front import actions as front
from tabletop.handouts import actions as handouts
from tabletop.handouts import budget
from tabletop.journal import log, secrecy, summaries
from tabletop.random_tables.editing import create_table
from tabletop.random_tables.models import RandomTable
from tabletop.rules import Kind
from tests.broadcast.support import news_of
from tests.guards.planted import WEBHOOK, Planted, done
from tests.processes import ROOT

NOTHING = dict.fromkeys(("rolls", "turns", "recaps", "nights"), False)


def connect(night, *choices):
    webhooks.save(night.campaign, WEBHOOK, **NOTHING | dict.fromkeys(choices, True))


def say(seat, message):
    done(seat.post("chat:send", message=message))


def units(message):
    return len(message.encode("utf-16-le")) // 2


def as_shown(message):
    """Discord drops a backslash that stands before anything but a letter, a digit or a space."""
    return re.sub(r"\\([^0-9A-Za-z\s])", r"\1", message).replace("\u200b", "")


@pytest.mark.parametrize(
    "typed",
    [
        "@everyone <@1> <@&2> <#3> <t:1:F> :smile:",
        "**a** _b_ ~~c~~ ||d|| `e` \\",
        "[free](https://example.org) discord.gg/abc",
        *("# a", "> a", "-# a", "- a", "1. a"),
    ],
)
def test_typed_text_is_shown_as_typed(typed):
    sent = text.plain(typed)
    assert as_shown(sent) == typed
    assert not re.search(r"[*_~|`<>\[#:/\\-]|@\w|^\d\. ", re.sub(r"\\\W|\\_", "", sent))


@pytest.mark.parametrize("typed", ["word " * 1500, "x" + "*" * 3000, "🎲" * 3000, "a" + "\\" * 3000])
def test_a_long_text_is_split_within_the_limit_and_loses_nothing(typed):
    parts = list(text.split(text.plain(typed)))
    assert max(map(units, parts)) <= 2000
    assert "".join(map(as_shown, parts)).replace(" ", "") == typed.replace(" ", "")
    assert units(text.clipped(text.plain(typed))) <= 2000


def test_open_rolls_go_out_in_order_and_nothing_else_does(night, load_dice):
    say(night.player, "/r 1d6 # Before")
    connect(night, "rolls")
    load_dice(4, 2, 5)
    for line in ("/r 2d6kh1+1 # *Luck*", "I find [[1d6]] coins", "Hello", "/gr 1d6", "/br 1d6"):
        say(night.player, line)
    say(night.player, "/w gm [[1d6]]")
    assert news_of(night) == [
        "**Pat** · \\*Luck\\*\n> 🎲 2d6kh1\\+1 (4, ~~2~~) → **5**\n\n"
        "**Pat** · I find 5 coins\n> 🎲 1d6 (5) → **5**"
    ]
    connect(night)
    say(night.player, "/r 1d6")
    assert news_of(night) == []


def test_a_random_table_gives_its_result_and_keeps_a_secret_name(night):
    night.edit(lambda tx: create_table(tx, "Ambushes", "Gulls"))
    connect(night, "rolls")
    table = RandomTable.objects.get()
    done(night.gm.post("random_tables:roll", table.pk, privacy="open"))
    assert news_of(night) == ["**Gwen** · One of the GM’s tables\n> Gulls"]

    night.edit(lambda tx: create_table(tx, "Deck", "Sun", no_repeats=True))
    done(night.gm.post("random_tables:roll", RandomTable.objects.get(name="Deck").pk, secretly="on"))
    assert news_of(night) == []
    done(night.gm.post("chat:reveal_roll", night.campaign.seq))
    assert "Sun" in news_of(night)[0]
    done(night.gm.post("combat:undo"))
    assert news_of(night) == ["↩️ Undone: **Gwen** · One of the GM’s tables"]


def test_every_kind_of_card_has_a_summary():
    assert {path.stem for path in (ROOT / "templates/cards").iterdir()} | log.JINJA_CARDS == set(
        summaries.KINDS
    )


def test_an_open_clock_and_a_shown_handout_go_out_and_bookkeeping_does_not(night):
    connect(night, "rolls")
    gm = night.gm.viewer
    doom, plot = Clock(name="Doom", segments=4, secret=False), Clock(name="Plot", segments=4, secret=True)
    night.edit(lambda tx: [tx.create(clock).name for clock in (doom, plot)])
    for clock in (doom, plot):
        clocks.tick(gm, None, clock.pk, 1)
    night.edit(lambda tx: tx.say("Ada gains a rope.", audience=secrecy.TABLE))
    handouts.create(gm, None, "Map", "")
    handouts.share(gm, None, night.campaign.handouts.get().pk, secrecy.TABLE, show_now=True)
    assert list(map(as_shown, news_of(night))) == [
        "> Gwen moves Doom up to 1 of 4.\n\n**Gwen** · Showed “Map”"
    ]


def test_a_backlog_keeps_its_order_and_an_old_one_is_left_out(night, monkeypatch):
    monkeypatch.setattr(news, "ENTRIES_AT_ONCE", 5)
    connect(night, "rolls", "recaps")
    for number in range(12):
        say(night.player, f"/r 40d6 # Roll {number} {'*' * 150}")
    messages = news_of(night)
    assert re.findall(r"Roll (\d+)", "".join(messages)) == list(map(str, range(12)))
    assert max(map(units, messages)) <= 2000 and len(messages) < 12

    for _ in range(2):
        say(night.player, "/r 1d6")
    front.write_recap(night.gm.viewer, None, "One", timezone.now().date(), "We ran.")
    assert news_of(night, timedelta(minutes=61)) == [f"{news.LEFT_OUT}\n\n📜 **One**\nWe ran."]


def test_undo_takes_back_only_what_was_posted(game_night):
    night = game_night("mutants")
    ada = night.hero("Ada", hero_points=0)
    check = next(one for one in night.game.offers(night.world(ada), str(ada.pk)) if one.kind is Kind.CHECK)
    connect(night, "rolls")
    done(night.player.post("combat:act", ada.pk, offer=check.id))
    Planted.settle(night)
    done(night.gm.post("combat:undo"))
    assert news_of(night) == []
    done(night.gm.post("combat:redo"))
    (redone,) = news_of(night)
    assert redone.startswith("↪️ Redone: **Ada** · ") and "🎲" in redone
    done(night.gm.post("combat:undo"))
    assert news_of(night) == [redone.partition("\n")[0].replace("↪️ Redone", "↩️ Undone")]


def test_turns_name_nobody_hidden_nor_count_them(night):
    foes = [night.npc(name, hidden=True) for name in ("Lurker", "Skulker")]
    night.start_fight(night.hero("Ada"), *foes)
    connect(night, "turns")
    said = [news_of(night)]
    for _ in range(3):
        done(night.gm.post("combat:end_turn"))
        said.append(news_of(night))
    assert said == [
        ["⚔️ Round 1 · **Ada** (Pat) to act"],
        ["⚔️ Round 1 · The GM is acting"],
        [],
        ["⚔️ Round 2 · **Ada** (Pat) to act"],
    ]


def test_a_recap_goes_once_and_whole_unless_it_was_withdrawn(night):
    connect(night, "recaps")
    gm, today = night.gm.viewer, timezone.now().date()
    front.write_recap(gm, None, "Draft", today, "Oops")
    front.set_recap_archived(gm, None, night.campaign.recaps.get().pk, archived=True)
    words = [f"w{number}" for number in range(1200)]
    front.write_recap(gm, None, "One", today, "We **won** & ran.\n\n- a\n- b\n\n" + " ".join(words))
    messages = news_of(night)
    assert messages[0].startswith("📜 **One**\nWe won & ran.\n\n• a\n• b\n\nw0 w1")
    assert re.findall(r"w\d+", " ".join(messages)) == words and max(map(units, messages)) <= 2000
    front.write_recap(gm, None, "One", today, "Edited", night.campaign.recaps.get(title="One").pk)
    assert news_of(night) == []


def test_recaps_past_the_budget_wait_for_the_next_message(night, monkeypatch):
    monkeypatch.setattr(budget, "MOST_MARKS", 1)
    connect(night, "recaps")
    for title in ("Dusk", "Dawn"):
        front.write_recap(night.gm.viewer, None, title, timezone.now().date(), f"At *{title}*.")
    assert news_of(night) == ["📜 **Dusk**\nAt Dusk.", "📜 **Dawn**\nAt Dawn."]


def test_a_game_night_is_announced_recalled_repeated_and_called_off(night):
    connect(night, "nights")
    starts, day = timezone.now().replace(microsecond=0) + timedelta(days=3), timedelta(days=1)
    front.plan(night.gm.viewer, None, starts=starts, zone="UTC", minutes=60, every_weeks=1, place="Pat_s")
    first, second = int(starts.timestamp()), int(starts.timestamp()) + 7 * 86400
    assert news_of(night) == [f"📅 **Next game:** <t:{first}:F> (<t:{first}:R>) · Pat\\_s"]
    assert news_of(night, day) == []
    assert news_of(night, 2.5 * day) == [f"📅 **Reminder:** <t:{first}:F> (<t:{first}:R>) · Pat\\_s"]
    assert news_of(night, 2.9 * day) == []
    assert news_of(night, 4 * day) == [f"📅 **Next game:** <t:{second}:F> (<t:{second}:R>) · Pat\\_s"]
    front.call_off(night.gm.viewer, None)
    assert news_of(night, 4 * day) == [f"📅 The game on <t:{second}:F> is called off."]
