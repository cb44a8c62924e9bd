"""Every route, who may use it, and a request that works for them.

The owner plays the character, holds the item and saved the roll that a route is asked about.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass

from django.core.files.uploadedfile import SimpleUploadedFile

from tabletop.designer.things import stamp
from tabletop.rules import Kind
from tests.archive.support import exported
from tests.guards import setups
from tests.guards.planted import WEBHOOK, picture, two_rooms
from tests.music.files import tone

# The outsider is another campaign's GM.
ROLES = ("stranger", "outsider", "spectator", "player", "owner", "gm")
ANYONE, SIGNED_IN, SEATED, PLAYERS, OWNER_AND_GM, GM = (ROLES[n:] for n in range(6))
NOBODY, OWNER = (), ("owner",)


@dataclass(frozen=True)
class Route:
    get: tuple[str, ...] | None = None  # None: the route does not take this method.
    post: tuple[str, ...] | None = None
    data: dict | Callable = setups.nothing
    query: dict | Callable = setups.nothing
    prepare: Callable = setups.nothing  # Sets the table up, and may return URL arguments.
    json: bool = False

    @property
    def takes_input(self):
        return self.data is not setups.nothing or self.query is not setups.nothing


RANDOM_TABLE = {"name": "Weather", "text": "1-3 Rain\n4 Sun", "numbers": "", "dice": "d4"}
CLOCK = {"name": "Dawn", "segments": 4, "value": 1, "colour": "red"}


A_CONDITION = {"label": "Soaked", "text": "", "opened": json.dumps(setups.DAMP)}
AT_DAMP = {"query": {"at": "damp"}, "prepare": setups.as_a_game_with_a_condition}
RENAME = {"path": "name", "value": "Renamed"}
CREDENTIALS = {"name": "Newcomer", "password": "lantern moss"}
RECAP = {"title": "Night two", "played": "2026-01-08", "text": "We ran."}
LINE = [[1, 1], [2, 2]]
FRAME = {"at": [1.5, 4.5], "size": [1, 1], "angle": 0}
SCENE = {"name": "Yard", "grid_kind": "square", "columns": 5, "rows": 5}
SCENE_SETTINGS = SCENE | {"diagonals": "true", "scale": 5, "fog": "sight", "sight_range": 60}

ROUTES = {
    "hosting:health": Route(ANYONE),
    "hosting:favicon": Route(ANYONE, ANYONE),
    # Nobody at this table owns the server. tests/server tries these as the owner.
    "hosting:friends": Route(NOBODY, NOBODY),
    "hosting:probe": Route(NOBODY),
    "hosting:storage": Route(NOBODY),
    "hosting:purge": Route(NOBODY, NOBODY),
    "hosting:back_up": Route(post=NOBODY),
    "hosting:backup": Route(
        NOBODY, NOBODY, prepare=lambda night: {"file": "roundkeeper-rotating-20260101-000000Z.zip"}
    ),
    "emblems:index": Route(ANYONE),
    "emblems:drawing": Route(ANYONE, prepare=lambda night: {"emblem": "hound"}),
    "emblems:credits": Route(ANYONE),
    "admin/login/": Route(NOBODY, NOBODY),
    # Accounts
    "accounts:signin": Route(ANYONE, ANYONE, {"username": "Nobody", "password": "wrong"}),
    "accounts:link": Route(ANYONE, ANYONE, prepare=setups.device_link),
    "accounts:signout": Route(SIGNED_IN, SIGNED_IN),
    "accounts:signup": Route(NOBODY, NOBODY, CREDENTIALS),
    "accounts:setup": Route(NOBODY, NOBODY, CREDENTIALS),
    "accounts:account": Route(SIGNED_IN, SIGNED_IN, CREDENTIALS),
    "accounts:device_link": Route(post=SIGNED_IN),
    # Campaigns
    "campaigns:home": Route(SIGNED_IN),
    "campaigns:new": Route(SIGNED_IN, SIGNED_IN, {"name": "Sequel", "game": "wits"}),
    "campaigns:join": Route(ANYONE, ANYONE, {"name": "Newcomer"}, prepare=setups.invitation),
    "campaigns:come_back": Route(ANYONE, ANYONE, prepare=setups.invitation),
    "campaigns:seat_requests": Route(GM),
    "campaigns:answer_seat_request": Route(post=GM),
    "campaigns:take_seat": Route(ANYONE, ROLES[:-1], prepare=setups.seat_link),
    "campaigns:campaign": Route(SEATED),
    "campaigns:leave": Route(post=("spectator", "player", "owner")),  # The only GM cannot.
    "campaigns:members": Route(GM),
    "campaigns:member": Route(GM, GM, {"name": "Sammy", "role": "player"}),
    "campaigns:remove_member": Route(post=GM),
    "campaigns:restore_member": Route(post=GM),
    "campaigns:seat_link": Route(post=GM),
    "campaigns:invitation": Route(post=GM),
    "campaigns:settings": Route(GM, GM, {"name": "Renamed"}),
    "campaigns:set_archived": Route(post=GM),
    "campaigns:rules": Route(SEATED),
    "campaigns:edit_rule": Route(SEATED, GM, setups.a_field("variants_schema"), {"path": ""}),
    "campaigns:reset_rule": Route(post=GM, data=setups.an_assumption),
    "campaigns:history": Route(GM, query={"of": "edits", "page": 1}),
    "campaigns:assumed": Route(SEATED),
    "campaigns:confirm_assumed": Route(post=GM, data=setups.an_assumption),
    # Characters
    "characters:list": Route(SEATED),
    "characters:add_hero": Route(post=PLAYERS, data={"name": "Newcomer"}),
    "characters:archetypes": Route(PLAYERS),
    "characters:builder": Route(OWNER_AND_GM, query={"step": "powers"}),
    "characters:start_again": Route(post=OWNER_AND_GM),
    "characters:npcs": Route(GM),
    "characters:add_npc": Route(GM, GM, lambda night: {"ready_made": night.ruleset.demo.foes[0].name}),
    "characters:deleted": Route(SEATED),
    "characters:sheet": Route(SEATED),
    "characters:sheet_panel": Route(SEATED, query={"view": "build"}),
    "characters:fields": Route(OWNER_AND_GM, OWNER_AND_GM, setups.a_sheet_number, {"path": ""}),
    "characters:details": Route(post=OWNER_AND_GM, data=RENAME),
    "characters:history": Route(OWNER_AND_GM),
    "characters:copies": Route(GM, GM, {"count": 1}),
    "characters:claim": Route(post=PLAYERS, prepare=setups.unclaimed),
    "characters:release": Route(post=OWNER_AND_GM),
    "characters:delete": Route(post=OWNER_AND_GM),
    "characters:restore": Route(post=OWNER_AND_GM, prepare=setups.after("characters:delete", "own")),
    # Chat
    "chat:history": Route(SEATED, query={"q": "a", "before": 1000}),
    "chat:send": Route(post=SEATED, data={"message": "Hello", "speaker": ""}),
    "chat:help": Route(SEATED),
    "chat:speakers": Route(SEATED),
    "chat:reveal_roll": Route(post=GM, prepare=setups.blind_roll),
    "chat:dice_tray": Route(SEATED),
    "chat:saved_rolls": Route(SEATED),
    "chat:save_roll": Route(post=PLAYERS, data={"name": "Jab", "text": "1d6"}),
    "chat:edit_saved_roll": Route(post=OWNER, data={"name": "Jab", "text": "1d6"}),
    "chat:remove_saved_roll": Route(post=OWNER),
    "chat:use_saved_roll": Route(post=OWNER, data={"speaker": ""}),
    "chat:names": Route(SEATED, query={"speaker": ""}),
    "chat:show_feature": Route(post=OWNER_AND_GM, data=setups.a_feature),
    "chat:show_item": Route(post=OWNER_AND_GM),
    # Random tables and clocks
    "random_tables:list": Route(SEATED),
    "random_tables:names": Route(SEATED),
    "random_tables:detail": Route(SEATED),
    "random_tables:new": Route(GM, GM, data=RANDOM_TABLE),
    "random_tables:edit": Route(GM, GM, data=RANDOM_TABLE),
    "random_tables:preview_new": Route(post=GM, data=RANDOM_TABLE),
    "random_tables:preview": Route(post=GM, data=RANDOM_TABLE),
    "random_tables:roll": Route(post=PLAYERS, data={"times": 1}),
    "random_tables:put_back": Route(post=GM, data={"key": ""}),
    "random_tables:delete": Route(post=GM),
    "random_tables:restore": Route(post=GM),
    "clocks:list": Route(SEATED),
    "clocks:new": Route(GM, GM, data=CLOCK),
    "clocks:edit": Route(GM, GM, data=CLOCK),
    "clocks:tick": Route(post=PLAYERS, data={"by": 1}),
    "clocks:hide": Route(post=GM),
    "clocks:reveal": Route(post=GM),
    "clocks:put_away": Route(post=GM),
    "clocks:bring_back": Route(post=GM),
    # Handouts
    "search:box": Route(SEATED),
    "search:results": Route(SEATED, query={"q": "a", "kind": ""}),
    "handouts:list": Route(SEATED, query={"q": "", "folder": "", "tag": ""}),
    "handouts:complete": Route(SEATED, query={"q": "a", "kind": ""}),
    "handouts:backlinks": Route(SEATED, query=lambda night: {"to": f"page:{night.notice.pk}"}),
    "handouts:move_folder": Route(GM, GM, {"old": "Town", "folder": "City"}, {"folder": "Town"}),
    "handouts:import": Route(GM, GM, setups.a_vault),
    "handouts:export": Route(SEATED),
    "handouts:add_picture": Route(post=PLAYERS, data=lambda night: {"picture": picture()}),
    "handouts:text_picture": Route(SEATED, prepare=setups.shared),
    "handouts:history": Route(
        GM, GM, lambda night: {"version": night.first_version}, {"version": 0, "against": 0}
    ),
    "handouts:reveal": Route(GM, GM, setups.a_secret, setups.a_secret),
    "handouts:new": Route(PLAYERS, PLAYERS, setups.a_handout, {"title": "a", "folder": "a"}),
    "handouts:preview": Route(post=PLAYERS, data={"text": "# Hello [[Notice]] [[Zyxplot]]", "page": ""}),
    "handouts:detail": Route(SEATED, prepare=setups.shared),
    "handouts:popup": Route(SEATED, prepare=setups.shared),
    "handouts:picture": Route(SEATED, prepare=setups.shared),
    "handouts:edit": Route(GM, GM, setups.a_handout),
    "handouts:share": Route(GM, GM, lambda night: {"readers": "chosen", "members": night.player.member.pk}),
    "handouts:show": Route(post=GM, prepare=setups.shared),
    "handouts:archive": Route(post=GM),
    "handouts:restore": Route(post=GM),
    "combat:card_face": Route(SEATED),
    "combat:backdrop": Route(SEATED),
    "combat:backdrop_picture": Route(SEATED, prepare=setups.backdrop),
    "combat:change_backdrop": Route(GM, GM, lambda night: {"picture": picture()}),
    "combat:remove_backdrop": Route(post=GM, prepare=setups.backdrop),
    "characters:condition_icon": Route(GM, GM, {"label": "Dazed", "emblem": "hound"}, {"label": "Dazed"}),
    "handouts:portrait": Route(SEATED),
    "handouts:change_portrait": Route(OWNER_AND_GM, OWNER_AND_GM, lambda night: {"picture": picture()}),
    "handouts:remove_portrait": Route(post=OWNER_AND_GM),
    # Maps
    "maps:state": Route(SEATED),
    "maps:roster": Route(GM),
    "maps:destinations": Route(GM),
    "maps:stairs": Route(post=GM, data=setups.only(setups.a_way_down, "at", "to_scene", "to"), json=True),
    "maps:change_stairs": Route(post=GM, data=setups.only(setups.the_steps, "stairs", "name"), json=True),
    "maps:remove_stairs": Route(post=GM, data=setups.only(setups.the_steps, "stairs"), json=True),
    "maps:take_stairs": Route(
        post=OWNER_AND_GM, data=setups.only(setups.the_steps, "stairs", "characters"), json=True
    ),
    "maps:send": Route(
        post=GM, data=setups.only(setups.a_way_down, "characters", "to_scene", "to"), json=True
    ),
    "maps:scenes": Route(GM, GM, SCENE),
    "maps:starter": Route(post=GM, data={"key": "cupboard"}),
    "maps:upload": Route(post=GM, data=lambda night: {"file": two_rooms()}),
    "maps:scene": Route(GM),
    "maps:settings": Route(GM, GM, SCENE_SETTINGS),
    "maps:show": Route(post=GM),
    "maps:put_away": Route(post=GM),
    "maps:delete": Route(post=GM, prepare=lambda night: {"scene_id": night.vault.pk}),
    "maps:restore": Route(post=GM, prepare=lambda night: {"scene_id": night.vault.pk}),
    "maps:scene_state": Route(SEATED),
    "maps:tile": Route(SEATED),
    "maps:place": Route(post=GM, data=setups.own_token(at=[1, 1]), json=True),
    "maps:adjust": Route(post=OWNER_AND_GM, data=setups.own_token(elevation=5, size=None), json=True),
    "maps:remove": Route(post=GM, data=setups.own_token(), json=True),
    "maps:build": Route(post=GM, data={"kind": "wall", "points": LINE}, json=True),
    "maps:demolish": Route(post=GM, data=lambda night: {"keys": [setups.the_door(night)]}, json=True),
    "maps:door": Route(
        post=OWNER_AND_GM,
        data=lambda night: {"key": setups.the_door(night), "open": True},
        prepare=setups.beside_the_door,
        json=True,
    ),
    "maps:paint": Route(
        post=GM, data={"reveal": True, "shape": "brush", "points": LINE, "radius": 1}, json=True
    ),
    "maps:align": Route(post=GM, data={"points": LINE, "cells": 1}, json=True),
    "maps:ambient": Route(post=GM, data={"lighting": "dark"}, json=True),
    "maps:light": Route(post=GM, data={"light": setups.A_LIGHT}, json=True),
    "maps:remove_light": Route(post=GM, data=setups.the_light, prepare=setups.a_light, json=True),
    "maps:lamp": Route(
        post=OWNER_AND_GM, data=lambda night: {"character": night.own.pk, "facing": 90}, json=True
    ),
    "maps:hand": Route(post=GM, data=lambda night: {"character": night.own.pk, "bright": 10}, json=True),
    "maps:draw": Route(post=PLAYERS, data={"points": LINE, "ink": "red"}, json=True),
    "maps:aim": Route(
        post=PLAYERS, data={"shape": "cone", "origin": [1, 1], "towards": [2, 2], "size": 10}, json=True
    ),
    "maps:zone": Route(post=GM, data={"condition": "Damp"}, json=True, prepare=setups.a_template),
    "maps:end_zone": Route(post=GM, data={"key": "gone"}, json=True),
    "maps:draw_zone": Route(post=GM, data={"kind": "fire", "shape": "box", "frame": FRAME}, json=True),
    "maps:change_zone": Route(
        post=GM,
        data=lambda night: {
            "key": night.pit,
            "name": "Pit",
            "rounds": 2,
            "harm": {"dice": "2d6", "amount": 1},
        },
        json=True,
    ),
    "maps:copy_zone": Route(post=GM, data=lambda night: {"key": night.pit}, json=True),
    "maps:add_prop": Route(post=GM, data={"kind": "emblem", "name": "Crate", "frame": FRAME}, json=True),
    "maps:change_prop": Route(
        post=GM, data=lambda night: {"key": night.sign, "name": "Mill", "frame": FRAME}, json=True
    ),
    "maps:copy_prop": Route(post=GM, data=lambda night: {"key": night.sign}, json=True),
    "maps:delete_prop": Route(post=GM, data=lambda night: {"key": night.sign}, json=True),
    "maps:panels": Route(GM),
    "maps:upload_picture": Route(post=GM, data=lambda night: {"file": picture()}),
    "maps:picture": Route(SEATED),
    "maps:conditions": Route(GM),
    "maps:erase": Route(post=SEATED, data={"drawings": None}, json=True),  # Their own drawings, if any.
    # Equipment
    "equipment:stash": Route(SEATED),
    "equipment:add": Route(
        OWNER_AND_GM,
        OWNER_AND_GM,
        lambda night: {"holder": night.own.pk, "entry": night.rope.pk, "name": "", "quantity": 2},
        lambda night: {"holder": night.own.pk},
    ),
    "equipment:reveal_loot": Route(post=GM),
    "equipment:loot": Route(post=OWNER_AND_GM),
    "equipment:item": Route(OWNER_AND_GM, OWNER_AND_GM, RENAME, {"path": ""}),
    "equipment:equip": Route(OWNER_AND_GM, OWNER_AND_GM, {"slot": ""}),
    "equipment:give": Route(
        OWNER_AND_GM, OWNER_AND_GM, lambda night: {"source": night.own.pk, "to": night.ally.pk, "quantity": 1}
    ),
    "equipment:split": Route(OWNER_AND_GM, OWNER_AND_GM, {"quantity": 1}, prepare=setups.two_stacks),
    "equipment:join": Route(post=OWNER_AND_GM, prepare=setups.two_stacks),
    "equipment:allow": Route(post=GM, prepare=setups.gear_request),
    "equipment:dismiss": Route(post=OWNER_AND_GM, prepare=setups.gear_request),
    "equipment:delete": Route(post=OWNER_AND_GM),
    "equipment:restore": Route(post=OWNER_AND_GM, prepare=setups.after("equipment:delete", "keepsake")),
    "equipment:catalogue": Route(SEATED),
    "equipment:add_entry": Route(GM, GM, {"name": "Lamp"}),
    "equipment:add_missing": Route(post=GM, prepare=setups.renamed_gear),
    "equipment:entry": Route(SEATED, GM, RENAME, {"path": ""}),
    "equipment:edit_entry": Route(GM, GM),
    "equipment:copy_entry": Route(post=GM),
    "equipment:delete_entry": Route(post=GM),
    "equipment:restore_entry": Route(post=GM),
    # Combat
    "combat:table": Route(SEATED),
    "combat:bar": Route(SEATED, query=lambda night: setups.an_attack(night) | {"options_for": night.own.pk}),
    "combat:prompts": Route(SEATED),
    "combat:log": Route(SEATED, query={"seq": 1000}),
    "combat:seats": Route(GM),
    "combat:view_as": Route(post=GM, data={"member": ""}),
    "combat:undo": Route(post=GM, data={"seq": ""}),
    "combat:redo": Route(post=GM, data={"seq": ""}, prepare=setups.after("combat:undo")),
    "combat:begin": Route(post=GM, prepare=setups.before_initiative),
    "combat:end_turn": Route(post=OWNER_AND_GM, data={"turn": ""}),
    "combat:finish": Route(post=GM),
    "combat:answer": Route(post=OWNER_AND_GM, data={"answer": "yes"}, prepare=setups.question_for_the_owner),
    "combat:include": Route(post=GM, prepare=setups.lurker_in_an_area),
    "combat:cancel": Route(post=GM, prepare=setups.question_for_the_owner),
    "combat:call": Route(
        GM,
        GM,
        lambda night: {"who": night.own.pk, "offer": night.offered(night.own, Kind.CHECK), "opt-x": ""},
    ),
    "combat:answer_call": Route(post=OWNER_AND_GM, prepare=setups.called_check),
    "combat:withdraw_call": Route(post=GM, prepare=setups.called_check),
    "combat:act": Route(
        post=OWNER_AND_GM,
        data=lambda night: (
            setups.an_attack(night) | dict.fromkeys(("distance", "bonus", "bonus_label", "visibility"), "")
        ),
    ),
    "combat:offer": Route(OWNER_AND_GM, query=setups.an_attack),
    "combat:offers": Route(OWNER_AND_GM),
    "combat:roll_initiative": Route(post=OWNER_AND_GM, prepare=setups.before_initiative),
    "combat:delay": Route(post=OWNER_AND_GM),
    "combat:ready": Route(post=OWNER_AND_GM, data={"trigger": "The door opens"}),
    "combat:act_now": Route(post=OWNER_AND_GM, prepare=setups.after("combat:delay", "own")),
    "combat:combatant": Route(GM),
    "combat:adjust": Route(post=GM, data={"do": "initiative", "initiative": 3}),
    "combat:conditions": Route(
        GM, GM, {"kind": "Damp", "ends": "turn_end", "anchor": "", "turns": 2, "remove": ""}
    ),
    "combat:held": Route(SEATED),
    "combat:pass_time": Route(GM, GM, {"amount": 10, "unit": "minute"}),
    "combat:end_scene": Route(post=GM),
    "combat:chase": Route(GM, GM, setups.a_chase, prepare=setups.chases_on),
    "combat:chase_ruling": Route(
        post=GM, data={"do": "hazard", "at": 9, "name": "Ice", "hardness": 1}, prepare=setups.chasing
    ),
    "combat:mount": Route(post=GM, data=lambda night: {"rider": night.own.pk, "carrier": night.foe.pk}),
    "combat:riders": Route(GM, GM, setups.a_mount, {"carrier": ""}),
    "combat:rule": Route(SEATED),
    "combat:awards": Route(GM, GM, setups.an_award),
    "combat:new_chapter": Route(post=GM, data={"chapter": "night"}),
    "combat:encounters": Route(SEATED),
    "combat:new_encounter": Route(GM, GM, setups.a_plan),
    "combat:recap": Route(SEATED, prepare=lambda night: {"encounter_id": night.running.pk}),
    "combat:plan": Route(GM, GM, setups.a_plan),
    "adventures:list": Route(GM),
    "adventures:add": Route(post=GM, data=setups.an_adventure, prepare=setups.adventure_added),
    "combat:set_the_scene": Route(post=GM, prepare=setups.staged),
    "combat:start": Route(post=GM, prepare=setups.after("combat:finish")),
    "combat:discard": Route(post=GM),
    "combat:restore_encounter": Route(post=GM),
    # The front page
    "front:recaps": Route(SEATED, query={"page": 1}),
    "front:new_recap": Route(GM, GM, RECAP),
    "front:edit_recap": Route(GM, GM, RECAP),
    "front:delete_recap": Route(post=GM),
    "front:restore_recap": Route(post=GM),
    "front:plan": Route(
        GM,
        GM,
        {"day": "2026-01-01", "time": "19:00", "zone": "UTC", "hours": 3, "every_weeks": 1, "place": ""},
    ),
    "front:call_off": Route(post=GM),
    "front:skip": Route(post=GM, data=lambda night: {"night": night.next_game.isoformat(), "skipped": "on"}),
    "front:reply": Route(
        post=SEATED, data=lambda night: {"night": night.next_game.isoformat(), "coming": "no"}
    ),
    "front:calendar": Route(SEATED),
    # Reading offline
    "offline:manifest": Route(ANYONE),
    "offline:worker": Route(ANYONE),
    "offline:reader": Route(ANYONE),
    "offline:index": Route(ANYONE),
    "offline:campaign": Route(SEATED),
    # Music
    "music:playlists": Route(GM, GM, {"name": "Tavern", "layer": "music"}),
    "music:playlist": Route(
        GM, GM, lambda night: {"name": "Rain", "layer": "ambience", "loop": "on", "scenes": [night.hall.pk]}
    ),
    "music:upload": Route(post=GM, data=lambda night: {"file": tone()}),
    "music:arrange": Route(post=GM, data=lambda night: {"track": night.theme.pk, "how": "down"}),
    "music:play": Route(post=GM, data=lambda night: {"track": night.theme.pk}),
    "music:delete": Route(post=GM),
    "music:restore": Route(post=GM),
    "music:control": Route(post=GM, data={"layer": "music", "how": "pause"}),
    "music:rename_track": Route(GM, GM, {"name": "Overture"}),
    "music:erase": Route(GM, GM, {"files": "audio/a.mp3"}),
    "music:now": Route(SEATED),
    "music:audio": Route(SEATED),
    # Discord and the stream overlay
    "broadcast:page": Route(GM, GM, {"address": WEBHOOK + "2", "rolls": "on"}),
    "broadcast:status": Route(GM),
    "broadcast:test": Route(post=GM),
    "broadcast:disconnect": Route(post=GM),
    "broadcast:new_overlay": Route(post=GM),
    "broadcast:revoke_overlay": Route(post=GM),
    "broadcast:overlay": Route(ANYONE, query={"only": ""}),
    "broadcast:face": Route(ANYONE, query=setups.a_face_on_the_overlay),
    # The lab
    "lab:lab": Route(GM, query={"source": "campaign", "attacker": "", "dial": "", "least": ""}),
    "lab:forecast": Route(GM),
    "lab:forecast_batch": Route(GM, query={"seed": 1, "so_far": ""}),
    "lab:odds": Route(OWNER_AND_GM, query=setups.an_attack),
    "lab:chances": Route(OWNER_AND_GM, query=setups.an_attack),
    "lab:question_odds": Route(
        SEATED, prepare=setups.question_for_the_owner
    ),  # Empty for all but the one asked.
    # Written rules
    "effects:new": Route(
        PLAYERS, OWNER_AND_GM, setups.a_rule, {"carrier": "condition", "key": "Damp", "sheet": ""}
    ),
    "effects:preview": Route(post=PLAYERS, data=setups.a_rule),
    "effects:edit": Route(OWNER_AND_GM, OWNER_AND_GM, setups.a_rule),
    "effects:rule": Route(SEATED),
    "effects:shipped": Route(GM),
    "effects:adopt": Route(post=GM, data=setups.a_ready_rule),
    "effects:approve": Route(post=GM, data=setups.the_wish_as_read),
    "effects:switch": Route(post=GM, data={"on": "no"}),
    "effects:delete": Route(post=OWNER_AND_GM),
    "effects:restore": Route(post=OWNER_AND_GM, prepare=setups.after("effects:delete", "wish")),
    "effects:tag": Route(post=GM, data={"tag": "undead"}),
    # The designer
    "designer:page": Route(GM, query={"tab": "rules"}, prepare=setups.as_a_game_with_a_condition),
    "designer:edit": Route(GM, GM, A_CONDITION, **AT_DAMP),
    "designer:preview": Route(post=GM, data=A_CONDITION, **AT_DAMP),
    "designer:arrange": Route(post=GM, data={"how": "duplicate", "at": "damp"}, **AT_DAMP),
    "designer:remove": Route(GM, GM, {"seen": stamp([setups.DAMP, []]), "at": "damp"}, **AT_DAMP),
    "designer:replace": Route(post=GM, data={"starter": "own"}, prepare=setups.as_a_game_with_a_condition),
    "designer:take_catalogue": Route(post=GM, prepare=setups.as_a_game_with_a_condition),
    # API tokens
    "tokens:page": Route(SEATED),
    "tokens:new": Route(post=SEATED, data={"name": "Dice bot", "access": "read"}),
    "tokens:revoke": Route(post=OWNER_AND_GM, prepare=lambda night: {"token_id": night.api_token.pk}),
    # Imports and exports
    "archive:effects": Route(GM),
    "archive:game": Route(GM, prepare=setups.as_a_game_of_its_own),
    "archive:import": Route(
        SIGNED_IN, SIGNED_IN, lambda night: {"file": SimpleUploadedFile("night.zip", exported(night.id))}
    ),
    "archive:backup": Route(post=NOBODY),  # The server's owner alone.
    "archive:import_into": Route(PLAYERS),
    "archive:preview": Route(post=PLAYERS, data=setups.a_character_file),
    "archive:apply": Route(post=PLAYERS, data=setups.a_character_file),
    "archive:campaign": Route(SEATED),
    "archive:download": Route(GM),
    "archive:log": Route(SEATED),
    "archive:spreadsheet": Route(GM),
    "archive:character": Route(OWNER_AND_GM),
    "archive:stat_block": Route(OWNER_AND_GM),
}
APPS = sorted({name.partition(":")[0] for name in ROUTES})


def routes_of(app):
    return [(name, route) for name, route in ROUTES.items() if name.partition(":")[0] == app]
