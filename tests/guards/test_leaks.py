"""Secrets that could be told without being shown: by a refusal, a frame's arrival or a blind roll."""

import json
from functools import cache
from html import unescape
from uuid import uuid4

import pytest

from tabletop.journal import live
from tabletop.rules import Kind, runner
from tests.guards.planted import GAMES, Planted, done, planted_night
from tests.guards.requests import REGISTERED, filled, url_for
from tests.guards.routes import ROUTES
from tests.guards.sockets import with_sockets
from tests.guards.trials import rolled_back
from tests.guards.walks import received
from tests.guards.watcher import CLOCK, UUID
from tests.support.pages import text_of
from tests.support.tables import htmx_post


@pytest.mark.any_database
def test_a_player_who_fights_the_ready_npcs_learns_their_names_and_nothing_of_their_sheets(
    game_night, remembered_sign_ins
):
    night = game_night("mutants")
    ready, hero = night.game.ready_npcs(), night.hero("Ada", hero_points=0)
    rows = {npc.blueprint.name: night.add(npc.blueprint) for npc in ready}
    listed = night.player.get("characters:list").text
    assert not any(name in listed for name in rows)
    villains = [rows[npc.blueprint.name] for npc in ready if npc.group == "Villains"]
    night.start_fight(hero, *rows.values())
    cursor = night.campaign.seq
    for villain in villains:
        done(night.gm.post("combat:act", villain.pk, offer="attack:unarmed", target=hero.pk, force="miss"))
        Planted.settle(night)
    shown = [json.dumps(night.player.catch_up(cursor), ensure_ascii=False)]
    for name in (name for name, route in ROUTES.items() if route.get and "campaign_id" in REGISTERED[name]):
        arguments = set(REGISTERED[name]) - {"campaign_id"}
        asked = [()] if not arguments else [[row.pk] for row in villains] * (arguments == {"character_id"})
        shown += (received(night.player.get(name, *ids)) for ids in asked)
    text = unescape(" ".join(shown))
    for plan in (npc.blueprint for npc in ready):
        powers = (power.name for power in plan.sheet.powers if " " in power.name)
        secrets = filter(None, (plan.notes, plan.sheet.identity, plan.sheet.complications, *powers))
        assert plan.name in text and [each for each in secrets if each in text] == []


def places_for_an_id(night, name, given):
    """Each argument of the URL and each field that names a row, with the hidden rows to try there."""
    hidden = night.secret_rows
    in_url = [argument for argument in REGISTERED[name] if argument in hidden]
    for argument in in_url:
        yield True, argument, hidden[argument]
    anywhere = [row for kind in dict.fromkeys([*in_url, "character_id", "entry_id"]) for row in hidden[kind]]
    for key, usual in given.items():
        if key == "speaker" or UUID.search(str(usual)):
            yield False, key, anywhere


def answers(night, route, url, data):
    responses = [night.player.client.get(url, data)] if route.get else []
    if route.post:
        with rolled_back(night):
            responses.append(htmx_post(night.player.client, url, data, as_json=route.json))
    return [
        (answer.status_code, UUID.sub("", text_of(answer.getvalue().decode(errors="replace"))))
        for answer in responses
    ]


def told_by(night, name, route):
    arguments, given = route.prepare(night), filled(night, route.data) | filled(night, route.query)

    def aimed(in_url, key, pk):
        if in_url:
            return answers(night, route, url_for(night, name, **arguments | {key: pk}), given)
        data = given | {key: [pk] if isinstance(given[key], list) else pk}
        return answers(night, route, url_for(night, name, **arguments), data)

    for in_url, key, rows in places_for_an_id(night, name, given):
        nothing = aimed(in_url, key, uuid4())
        yield from ((name, key, str(row)) for row in rows if aimed(in_url, key, row.pk) != nothing)


@pytest.mark.any_database
def test_asking_for_something_hidden_is_answered_as_if_it_did_not_exist(db, remembered_sign_ins):
    night, told = planted_night(), []
    for name, route in ROUTES.items():
        names_a_row = route.takes_input or night.secret_rows.keys() & REGISTERED[name]
        if "campaign_id" in REGISTERED[name] and names_a_row:
            with rolled_back(night):
                told += told_by(night, name, route)
    assert told == []


def test_a_guess_at_a_hidden_name_is_not_confirmed(db):
    night = planted_night()
    hidden, nobody = (
        night.player.post("chat:send", message=f"/w {name} Boo") for name in ("Zyxlurker", "Nobody")
    )
    assert hidden.text.replace("Zyxlurker", "Nobody") == nobody.text


def test_a_hidden_move_sends_players_nothing_and_they_cannot_move_it(transactional_db):
    night = planted_night()

    def move(character_id, x, y):
        return {
            "type": "map.move",
            "id": uuid4(),
            "scene": night.hall.pk,
            "paths": {str(character_id): [[x, y]]},
        }

    def scene(sockets):
        owner = sockets["owner"]
        owner.drain()
        for character, x in ((night.lurker, 1.5), (night.fogged, 8.5)):
            assert "error" not in sockets["gm"].ask(move(character.pk, x, 0.5))
        # The journal's position moves on, which a catch-up says with no more than the fresh page would.
        assert [frame for frame in owner.drain() if not frame.get("caught_up")] == []
        errors = {
            owner.ask(move(pk, 1.5, 1.5))["error"] for pk in (night.lurker.pk, night.fogged.pk, uuid4())
        }
        assert len(errors) == 1

    with_sockets(night, night.clients, scene)


def test_a_removed_player_cannot_act_through_a_socket_that_never_said_hello(transactional_db):
    night = planted_night()

    def scene(sockets):
        done(night.gm.post("campaigns:remove_member", night.player.member.pk))
        paths = {str(night.own.pk): [[1.5, 1.5]]}
        sockets["owner"].ask({"type": "map.move", "id": uuid4(), "scene": night.hall.pk, "paths": paths})

    with_sockets(night, {"owner": night.player.client}, scene, greet=False)
    assert night.hall.tokens.get(character=night.own).at == (3.5, 2.5)


def roll_in_chat(night):
    night.say(night.player, "/br 1d20+100")


def roll_from_the_sheet(night):
    offer = night.offered(night.own, Kind.CHECK)
    done(night.player.post("combat:act", night.own.pk, offer=offer, visibility="blind"))


def roll_when_called(night):
    offer = night.offered(night.own, Kind.CHECK)
    done(night.gm.post("combat:call", who=night.own.pk, offer=offer, visibility="blind"))
    done(night.player.post("combat:answer_call", night.campaign.check_calls.get().pk))


def roll_in_combat(night):
    night.attack(night.player, night.own, night.foe, visibility="blind")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.any_database
def test_a_blind_roll_looks_the_same_to_players_however_it_falls(
    db, remembered_sign_ins, monkeypatch, django_capture_on_commit_callbacks, game
):
    night, pushed = planted_night(game), []
    monkeypatch.setattr(live, "_send", lambda campaign, message: pushed.append(message))
    seats = {"roller": night.player, "bystander": night.other}

    def pushed_to(seat):
        frames = [live.frame_for(seat.viewer, message["frames"]) or "{}" for message in pushed]
        return " ".join(json.loads(frame).get("content", "") for frame in frames)

    @cache  # Both players get many of the same pages.
    def words_of(markup):
        return CLOCK.sub("", text_of(markup))

    def seen_by(seat, cursor):
        seen = {
            "live": pushed_to(seat),
            "catch-up": seat.catch_up(cursor).get("content", ""),
            "table": seat.get("combat:table").text,
            "history": seat.get("chat:history").text,
            "search": "".join(
                seat.get("chat:history", q=word).text for word in ("101", "119", "hit", "fail")
            ),
            "sheet": seat.get("characters:sheet_panel", night.own.pk).text,
            "sheet's history": seat.get("characters:history", night.own.pk).text,
            "export": seat.get("archive:log", "md").getvalue().decode(),
        }
        return {where: words_of(text) for where, text in seen.items()}

    def after(roll, face):
        pushed.clear()
        monkeypatch.setattr(runner.SYSTEM_RANDOM, "randint", face)
        with rolled_back(night):
            cursor = night.campaign.seq
            with django_capture_on_commit_callbacks(execute=True):
                roll(night)
                asked = night.player.get("combat:prompts").text
                night.settle()
            seen = {role: seen_by(seat, cursor) for role, seat in seats.items()}
            seen["gm"] = {"live": words_of(pushed_to(night.gm))}
            seen["roller"]["question"] = "Waiting" if "hx-post" in asked else ""
            return seen

    for roll in (roll_in_chat, roll_from_the_sheet, roll_when_called, roll_in_combat):
        low, high = after(roll, lambda least, most: least), after(roll, lambda least, most: most - 1)
        assert low.pop("gm")["live"] != high.pop("gm")["live"]
        for role, seen in low.items():
            for where, text in seen.items():
                assert text == high[role][where], (roll.__name__, role, where)
