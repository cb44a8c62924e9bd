"""A recap dates everything by the round in which it happened, and has the same rounds for every reader."""

import random
import re

import pytest

from combat.models import Encounter
from combat.present import last_seen
from tabletop.campaigns.models import Entry, Role
from tabletop.characters.models import Character
from tabletop.front import drafting
from tabletop.journal import secrecy
from tabletop.journal.changes import ABSENT, change
from tabletop.rules import Blueprint, runner
from tests.load.markup import form_fields
from tests.maps.dungeon import Dungeon
from tests.support.pages import text_of


def recap(seat):
    """The words of the summary, and each round's title with its words."""
    page = seat.get("combat:recap", Encounter.objects.get().pk).text
    head, *sections = page.partition("</main>")[0].split('<section class="stack recap">')
    titled = (re.search(r"(?s)<h2>(.*?)</h2>(.*)", section).groups() for section in sections)
    return text_of(head), [(title, text_of(words)) for title, words in titled]


def titles(seat):
    return [title for title, _ in recap(seat)[1]]


def end_turns(night, count):
    for _ in range(count):
        assert night.gm.post("combat:end_turn").status_code == 204


@pytest.mark.parametrize("only", ["delay", "removal", "hidden action"])
def test_a_last_round_in_which_anything_happened_counts_for_everyone(night, load_dice, only):
    lurker, ada, rival = night.npc("Lurker", hidden=True), night.hero("Ada"), night.npc("Rival")
    night.start_fight(lurker, ada, rival)
    end_turns(night, 3)
    if only == "delay":
        end_turns(night, 1)
        night.player.post("combat:delay", ada.pk)
    elif only == "removal":
        night.gm.post("combat:adjust", rival.pk, do="remove")
    else:
        load_dice(1, 1)
        night.gm.post("combat:act", lurker.pk, offer="quip", target=lurker.pk)
    night.gm.post("combat:finish")
    for seat in (night.gm, night.player):
        assert "Ended in round 2." in recap(seat)[0]
        assert titles(seat) == ["Round 1", "Round 2"]
    assert "Quip" not in str(recap(night.player))


def as_the_release_stored_them(night):
    """It wrote all of a step on one card, dated by the round in which the step ended."""
    for entry in night.campaign.entries.filter(kind="resolution"):
        card = secrecy.labelled_value(entry.card)
        card["notes"] = card.pop("earlier", {}).get("notes", []) + card["notes"]
        entry.save()


@pytest.mark.parametrize("stored_by_release", [False, True])
@pytest.mark.parametrize(
    ("route", "fields", "words"),
    [
        ("combat:adjust", {"do": "remove"}, "Rival leaves the fight."),
        ("characters:delete", {}, "Rival was deleted."),
        ("combat:delay", {}, "Rival delays."),
    ],
)
def test_what_ends_a_rounds_last_turn_belongs_to_that_round(
    night, duel, load_dice, route, fields, words, stored_by_release
):
    end_turns(night, 1)
    night.gm.post(route, duel.rival.pk, **fields)
    load_dice(1, 1)
    night.player.post("combat:act", duel.ada.pk, offer="quip", target=duel.ada.pk)
    night.gm.post("combat:finish")
    if stored_by_release:
        as_the_release_stored_them(night)
    summary, [(_, first), (_, second)] = recap(night.player)
    assert (words in first, words in second) == (True, False)
    assert ("left in round 1" in summary) == ("delays" not in words)


def test_the_log_puts_the_end_of_a_round_above_the_next_ones_heading(night, duel):
    end_turns(night, 1)
    night.gm.post("combat:delay", duel.rival.pk)
    assert "Rival delays. Round 2" in text_of(night.player.get("combat:log"))


def test_initiative_that_players_roll_goes_with_the_first_round(game_night, load_dice):
    night = game_night("mutants")
    ada, thug = night.hero("Ada"), night.npc("Thug")
    night.gm.post("combat:new_encounter", do="ask", who=[ada.pk, thug.pk], surprised=thug.pk)
    load_dice(15, 5)
    night.player.post("combat:roll_initiative", ada.pk)
    assert titles(night.player) == ["Initiative"]
    night.gm.post("combat:begin")
    night.gm.post("combat:finish")
    summary, [(title, words)] = recap(night.player)
    assert (title, "Ada: Initiative" in words) == ("Surprise round", True)
    assert "Ended in the surprise round." in summary


def test_a_fight_that_never_began_has_no_rounds(night):
    night.gm.post("combat:new_encounter", do="ask", who=night.hero("Ada").pk)
    night.gm.post("combat:finish")
    assert "Ended before it began." in recap(night.player)[0]


def play_at_random(night, cast, rng):
    """Returns the rounds that the turn order went through, less those that were undone."""
    gm, refs = night.gm, [str(row.pk) for row in cast]
    some = {name: rng.sample(refs[1:], rng.randint(0, 2)) for name in ("hidden", "surprised")}
    gm.post("combat:new_encounter", do="ask", who=refs, **some)
    for ref in rng.sample(refs, 2):
        gm.post("combat:roll_initiative", ref)
    gm.post("combat:begin")
    begun, first = night.campaign.seq, night.campaign.fight["round"]
    for _ in range(rng.randint(4, 16)):
        fight = night.world().fight
        match rng.choice(["end", "end", "end", "delay", "act now", "remove", "attack", "undo"]):
            case "delay":
                gm.post("combat:delay", fight.turn)
            case "act now":
                gm.post("combat:act_now", rng.choice(fight.order))
            case "remove" if len(fight.order) > 2:
                gm.post("combat:adjust", rng.choice([fight.turn, fight.order[-1]]), do="remove")
            case "attack":
                offer = dict(form_fields(gm.get("combat:bar").text, "act"))["offer"]
                gm.post("combat:act", fight.turn, offer=offer, target=fight.turn, force="miss")
                for waiting in night.campaign.resolutions.all():
                    gm.post("combat:cancel", waiting.pk)
            case "undo" if night.campaign.entries.filter(step="play", undone=False, seq__gt=begun).exists():
                gm.post("combat:undo")
            case _:
                gm.post("combat:end_turn")
    for waiting in night.campaign.resolutions.all():
        gm.post("combat:cancel", waiting.pk)
    return range(first, night.campaign.fight["round"] + 1)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.any_database
def test_every_readers_recap_has_the_rounds_that_were_played(game_night, monkeypatch, seed):
    night, rng = game_night("mutants"), random.Random(seed)
    monkeypatch.setattr(runner.SYSTEM_RANDOM, "randint", rng.randint)
    cast = [night.hero("Ada"), night.hero("Bo", night.other), night.npc("Thug"), night.npc("Lurker")]
    readers = (night.gm, night.player, night.other, night.seat("Sam", Role.SPECTATOR))
    played = [f"Round {n}" if n else "Surprise round" for n in play_at_random(night, cast, rng)]
    assert [titles(seat) for seat in readers] == [played] * 4
    night.gm.post("combat:finish")
    kept = titles(night.gm)
    assert kept in (played, played[:-1])  # Without a last round that had only just opened.
    for seat in readers:
        summary, rounds = recap(seat)
        assert [title for title, _ in rounds] == kept
        assert f"{kept[-1].lower()}." in summary


def test_an_intact_object_that_the_release_stored_as_down_is_not(game_night):
    night = game_night("mutants")
    night.start_fight(night.hero("Ada"), night.add(Blueprint("Door", night.game.sheet_schema(role="object"))))
    night.gm.post("combat:finish")
    entry = night.campaign.entries.latest("seq")
    secrecy.labelled_value(secrecy.labelled_value(entry.card)["left"][1])["down"] = True
    entry.save()
    assert recap(night.player)[0].endswith("Ended in round 1. Heroes Ada Unhurt Others Door Unhurt")


def test_a_foe_who_ends_out_of_sight_is_listed_as_each_reader_last_saw_them(game_night):
    night = game_night("mutants")
    dungeon, ada, bo = Dungeon(night), night.hero("Ada"), night.hero("Bo", night.other)
    fallen, fled, lurker, slip = (night.npc(name) for name in ("Fallen", "Runner", "Lurker", "Slip"))
    west, east = (ada, fallen, fled), (bo,)  # Of a wall.
    for y, (x, who) in enumerate([*((2.5, who) for who in west), *((8.5, who) for who in east)]):
        dungeon.place(who, x, y + 0.5)
    for y, who in enumerate((lurker, slip)):
        night.update(who, hidden=True)
        dungeon.place(who, 4.5, y + 0.5)
    night.update(dungeon.scene, separate_sight=True)
    night.gm.post("maps:show", dungeon.id)
    night.start_fight(ada, bo, fallen, fled, lurker, slip)

    def knock_out(who):
        assert night.gm.post("combat:conditions", who.pk, kind="unconscious").status_code == 204

    knock_out(fallen)
    dungeon.gm("adjust", characters=[slip.pk], hidden=False)
    night.gm.post("combat:undo")
    dungeon.gm("adjust", characters=[fallen.pk], hidden=True)
    dungeon.place(fled, 8.5, 1.5)
    # Ada sees none of the rest.
    knock_out(fled)
    night.update(fallen, name="Risen", conditions={})
    night.gm.post("combat:adjust", fallen.pk, do="remove")
    night.gm.post("combat:finish")

    def others(seat):
        return recap(seat)[0].partition("Others ")[2]

    assert others(night.player) == "Fallen Down when last seen Runner Out of sight"
    assert others(night.other) == "Runner Down"
    assert "seen" not in others(night.gm) and "sight" not in others(night.gm)
    assert not re.search("Fallen|Runner", drafting.draft(night.campaign).text)


def test_the_front_pages_draft_counts_a_foe_who_fell_and_was_then_hidden(game_night):
    night = game_night("mutants")
    night.start_fight(night.hero("Ada"), thug := night.npc("Thug"))
    night.gm.post("combat:conditions", thug.pk, kind="unconscious")
    night.update(thug, hidden=True)
    night.gm.post("combat:finish")
    assert "Ada fought Thug. Thug went down." in drafting.draft(night.campaign).text


def test_a_blow_that_throws_a_foe_out_of_sight_is_seen_to_land_but_what_follows_is_not():
    foe = Character(in_fight=True, unseen=True, conditions={"felled": {}})
    changes = [change(foe, ["unseen"], False, True), change(foe, ["conditions", "felled"], ABSENT, {})]
    hit = {"results": [secrecy.label({"about": str(foe.pk)}, secrecy.TABLE)]}

    def seen_to_fall(card):
        entry = Entry(kind="resolution", audience=secrecy.TABLE, card=secrecy.label(card, secrecy.TABLE))
        sightings = last_seen.sightings(foe, [(entry, changes)])
        return "felled" in next(one.row for one in sightings if one.audience == secrecy.TABLE).conditions

    assert seen_to_fall(hit)
    assert not any(map(seen_to_fall, ({}, hit | {"later": ["A trap"]}, hit | {"visibility": "blind"})))
