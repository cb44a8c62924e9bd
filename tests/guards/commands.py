"""Every journal command, the lowest role that the manual lets call it, and arguments that work.

The caller owns the character, the item, the drawing and the saved roll that a command is asked about.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from functools import cache

from combat.forms import Dose, Intent
from tabletop.adventures.library import START, Adventure
from tabletop.adventures.manifest import Manifest
from tabletop.archive import import_preview
from tabletop.clocks.actions import Design
from tabletop.designer import changes, things
from tabletop.forms import Edit
from tabletop.handouts.drafts import Draft
from tabletop.handouts.vault.reading import Vault
from tabletop.maps import payloads
from tabletop.maps.actions import lights
from tabletop.maps.demo import ARTWORK
from tabletop.maps.models import Scene
from tabletop.maps.props import payloads as pieces
from tabletop.music.models import Track
from tabletop.random_tables import editing
from tabletop.rules import Kind
from tests.guards import setups
from tests.guards.planted import picture
from tests.guards.routes import FRAME, LINE
from tests.guards.setups import DAMP, DAMP_GAME, a_feature, as_a_game_with_a_condition, backdrop, nothing

SPECTATOR, PLAYER, GM = "spectator", "player", "gm"


@dataclass(frozen=True)
class Call:
    lowest: str
    args: Callable = lambda night: []
    kwargs: dict = field(default_factory=dict)
    prepare: Callable = nothing
    outcome: str = "done"  # For a caller who is admitted.


def rows(*names, then=()):
    """The ids of these attributes of the night, and then some plain values."""
    return lambda night: [*(getattr(night, name).pk for name in names), *then]


def values(*plain):
    return rows(then=plain)


CONDITION, DRY_GAME = things.KINDS["condition"], {"kind": "game", "format": 1, "name": "Drought"}


def designing(*plain):
    return Call(GM, values(*plain), prepare=as_a_game_with_a_condition)


def on_map(payload, **fields):
    """An order about the shown scene and, if it names characters, the player's own."""
    return lambda night: [night.hall.pk, payload(characters=[night.own.pk], **fields)]


def from_route(payload, data):
    return lambda night: [night.hall.pk, payload(**data(night))]


def edit_of(name, field_and_value=lambda night: {"path": "name", "value": "Renamed"}):
    def args(night):
        sent = field_and_value(night)
        return [Edit(sent["path"], (str(sent["value"]),)), *([getattr(night, name).pk] if name else [])]

    return args


def changed(name, **columns):
    return lambda night: night.edit(lambda tx: tx.update(_fresh(tx, getattr(night, name)), **columns))


def _fresh(tx, row):
    return tx.get(type(row), row.pk)


def sam(*then):
    return lambda night: [night.spectator.member.pk, *then]


def sam_removed(night):
    night.gm.post("campaigns:remove_member", night.spectator.member.pk)


def plan(name):
    return lambda night: [
        {"ref": str(getattr(night, name).pk), "group": "", "surprised": False, "hidden": False}
    ]


def a_hero(night):
    return [night.ruleset.demo.heroes[0]]


def a_character_file(night):
    return [import_preview.read(setups.a_character_file(night)["text"].encode(), night.ruleset), {}]


def a_renamed_rule(night):
    opened = night.wish.load()
    return [night.wish.pk, opened, opened.model_copy(update={"name": "Renamed"})]


the_demo_map = cache(ARTWORK["mutants"].draw)


def a_scene():
    return Scene(name="Yard", width=40, height=40)


def a_drawing(night):
    night.player.client.post(
        night.player.url("maps:draw", night.hall.pk), {"points": LINE}, "application/json"
    )


def own_template(night):
    aim = {"shape": "burst", "origin": [2, 2], "towards": [2, 2], "size": 5}
    night.player.client.post(night.player.url("maps:aim", night.hall.pk), aim, "application/json")


def a_zone(night):
    setups.a_template(night)
    night.order("zone", condition="Damp")


def the_zone(night):
    return [night.hall.pk, payloads.EndZone(key=next(iter(Scene.objects.get(pk=night.hall.pk).zones)))]


def a_step(night):
    return [payloads.Move(scene=night.hall.pk, paths={night.own.pk: [(3.5, 1.5)]})]


def the_door(night):
    return [night.hall.pk, payloads.WorkDoor(key=setups.the_door(night), open=True)]


def a_wall(night):
    return [night.hall.pk, payloads.Demolish(keys=list(night.hall.walls)[:1])]


def an_attack(night):
    return [night.own.pk, Intent(night.offered(night.own, Kind.ATTACK), [str(night.foe.pk)])]


def a_check(night):
    return [[str(night.own.pk)], Intent(night.offered(night.own, Kind.CHECK))]


def the(related, *then):
    return lambda night: [getattr(night.campaign, related).get().pk, *then]


def a_switch(night):
    return [setups.a_field("variants_schema")(night)["path"]]


def switched(night):
    night.gm.post("campaigns:edit_rule", **setups.a_field("variants_schema")(night))


def the_condition(night):
    return [night.own.pk, *night.campaign.characters.get(pk=night.own.pk).conditions]


after = setups.after
no_fight, asked = after("combat:finish"), setups.question_for_the_owner

# By the module's name, without "tabletop." and ".actions".
COMMANDS = {
    "journal.undo.undo": Call(GM),
    "journal.undo.redo": Call(GM, prepare=after("combat:undo")),
    "lobby.change_settings": Call(GM, kwargs={"name": "Renamed", "players_see_odds": True}),
    "combat.stage.set_backdrop": Call(GM, values(None), prepare=backdrop),
    "lobby.set_archived": Call(GM, values(True)),
    "lobby.renew_invitation": Call(GM),
    "lobby.revoke_invitation": Call(GM),
    "lobby.seats.change_seat": Call(GM, sam(), {"name": "Sammy", "role": "player"}),
    "lobby.seats.rename_own": Call(SPECTATOR, values("Patsy")),
    "lobby.seats.remove": Call(GM, sam()),
    "lobby.seats.restore": Call(GM, sam(), prepare=sam_removed),
    "lobby.seats.issue_link": Call(GM, sam("/")),
    "lobby.seats.leave": Call(SPECTATOR, prepare=lambda night: night.seat("Second GM", GM)),
    "lobby.house_rules.change": Call(GM, edit_of(None, setups.a_field("variants_schema"))),
    "lobby.house_rules.reset": Call(GM, a_switch, prepare=switched),
    "lobby.house_rules.confirm": Call(GM, values("")),
    "characters.edit_sheet": Call(PLAYER, edit_of("own", setups.a_sheet_number)),
    "characters.edit_details": Call(PLAYER, edit_of("own")),
    "characters.claim": Call(PLAYER, rows("own"), prepare=setups.unclaimed),
    "characters.release": Call(PLAYER, rows("own")),
    "characters.add_hero": Call(PLAYER, a_hero),
    "characters.add_npcs": Call(GM, a_hero),
    "characters.add_copies": Call(GM, rows("own", then=[1])),
    "characters.delete": Call(PLAYER, rows("own")),
    "characters.restore": Call(PLAYER, rows("own"), prepare=after("characters:delete", "own")),
    "handouts.create": Call(PLAYER, values("Map", "Dig here")),
    "handouts.edit": Call(
        PLAYER, rows("diary", then=[Draft(title="Diary", text="Day two"), "Map", "Dig here"])
    ),
    "handouts.restore_version": Call(PLAYER, lambda night: [night.diary.pk, night.diary_begun]),
    "handouts.add_picture": Call(PLAYER, values("map.png", b"pixels")),
    "handouts.reveal": Call(GM, lambda night: [night.notice.pk, setups.a_secret(night)["secret"], "*"]),
    "handouts.move_folder": Call(GM, values("Town", "City")),
    "handouts.import_vault": Call(GM, values(Vault({"Inn.md": "Warm."}))),
    "handouts.share": Call(PLAYER, rows("diary", then=["*"])),
    "handouts.show": Call(GM, rows("notice"), prepare=setups.shared),
    "handouts.set_archived": Call(PLAYER, rows("diary"), {"archived": True}),
    "characters.art.set_condition_art": Call(GM, lambda night: ["Dazed", "hound", "red"]),
    "handouts.set_face": Call(PLAYER, rows("own", then=[{"emblem": "hound"}])),
    "handouts.set_portrait": Call(PLAYER, rows("own", then=[None])),
    "chat.send": Call(SPECTATOR, values("Hello")),
    "chat.use_saved_roll": Call(SPECTATOR, rows("macro"), prepare=changed("macro", text="/me waves")),
    "chat.show_feature": Call(PLAYER, lambda night: [night.own.pk, a_feature(night)["key"]]),
    "chat.show_item": Call(PLAYER, rows("keepsake")),
    "random_tables.save": Call(GM, values(None, editing.Draft("Weather", "Rain\nSun"))),
    "random_tables.set_deleted": Call(GM, rows("rumours", then=[True])),
    "random_tables.put_back": Call(GM, rows("rumours")),
    "random_tables.roll": Call(PLAYER, rows("rumours")),
    "clocks.save": Call(GM, values(None, Design("Dawn", 4))),
    "clocks.tick": Call(PLAYER, rows("clock", then=[1])),
    "clocks.set_secret": Call(GM, rows("clock", then=[True])),
    "clocks.put_away": Call(GM, rows("clock", then=[True])),
    "chat.save_roll": Call(PLAYER, values(None, "Jab", "1d6")),
    "chat.remove_saved_roll": Call(SPECTATOR, rows("macro")),
    "chat.reveal_roll": Call(GM, lambda night: [night.campaign.seq], prepare=setups.blind_roll),
    "maps.fog.paint": Call(GM, on_map(payloads.Paint, reveal=True, shape="all")),
    "maps.tokens.move": Call(PLAYER, a_step),
    "maps.tokens.place": Call(GM, on_map(payloads.Place, at=(1, 1))),
    "maps.tokens.adjust": Call(PLAYER, on_map(payloads.Adjust, elevation=5)),
    "maps.tokens.remove": Call(GM, on_map(payloads.Remove)),
    "maps.walls.build": Call(GM, on_map(payloads.Build, kind="wall", points=LINE)),
    "maps.walls.demolish": Call(GM, a_wall),
    "maps.walls.work_door": Call(PLAYER, the_door, prepare=setups.beside_the_door),
    "maps.drawings.draw": Call(PLAYER, on_map(payloads.Draw, points=LINE)),
    "maps.drawings.aim": Call(
        PLAYER, on_map(payloads.Aim, shape="cone", origin=(1, 1), towards=(2, 2), size=9)
    ),
    "maps.drawings.erase": Call(SPECTATOR, on_map(payloads.Erase), prepare=a_drawing),
    "maps.stairs.add": Call(GM, from_route(payloads.AddStairs, setups.a_way_down)),
    "maps.stairs.change": Call(GM, from_route(payloads.ChangeStairs, setups.the_steps)),
    "maps.stairs.remove": Call(GM, from_route(payloads.NamedStairs, setups.the_steps)),
    "maps.stairs.take": Call(PLAYER, from_route(payloads.TakeStairs, setups.the_steps)),
    "maps.stairs.send": Call(GM, from_route(payloads.Send, setups.a_way_down)),
    "maps.lights.set_ambient": Call(GM, on_map(lights.SetAmbient, lighting="dark")),
    "maps.lights.put": Call(GM, on_map(lights.PutLight, light=setups.A_LIGHT)),
    "maps.lights.remove": Call(GM, from_route(lights.RemoveLight, setups.the_light), prepare=setups.a_light),
    "maps.lights.work_lamp": Call(
        PLAYER, from_route(lights.WorkLamp, lambda night: {"character": night.own.pk, "facing": 90})
    ),
    "maps.lights.hand": Call(
        GM, from_route(lights.Hand, lambda night: {"character": night.own.pk, "dim": 9})
    ),
    "maps.zones.add": Call(GM, on_map(payloads.AddZone, condition="Damp"), prepare=own_template),
    "maps.zones.draw": Call(GM, on_map(pieces.DrawZone, kind="fire", shape="box", frame=FRAME)),
    "maps.zones.change": Call(GM, lambda night: [night.hall.pk, pieces.ChangeZone(key=night.pit, rounds=2)]),
    "maps.zones.copy": Call(GM, lambda night: [night.hall.pk, pieces.Keyed(key=night.pit)]),
    "maps.props.add": Call(GM, on_map(pieces.AddProp, kind="label", name="Mill", frame=FRAME)),
    "maps.props.change": Call(
        GM, lambda night: [night.hall.pk, pieces.ChangeProp(key=night.sign, locked=True)]
    ),
    "maps.props.copy": Call(GM, lambda night: [night.hall.pk, pieces.Keyed(key=night.sign)]),
    "maps.props.delete": Call(GM, lambda night: [night.hall.pk, pieces.Keyed(key=night.sign)]),
    "maps.props.keep_picture": Call(GM, lambda night: ["Rug", picture().read(), (8, 8)]),
    "maps.zones.end": Call(GM, the_zone, prepare=a_zone),
    "maps.scenes.create": Call(GM, lambda night: [a_scene()]),
    "maps.scenes.configure": Call(GM, rows("hall", then=[{"name": "Yard"}])),
    "maps.scenes.align": Call(GM, on_map(payloads.Align, points=LINE)),
    "maps.scenes.show": Call(GM, rows("vault")),
    "maps.scenes.put_away": Call(GM, rows("hall")),
    "maps.scenes.set_archived": Call(GM, rows("vault"), {"archived": True}),
    "equipment.add": Call(PLAYER, lambda night: [str(night.own.pk)], {"name": "Lamp"}),
    "equipment.edit": Call(PLAYER, edit_of("keepsake")),
    "equipment.equip": Call(PLAYER, rows("keepsake", then=[""]), prepare=changed("keepsake", slot="belt")),
    "equipment.give": Call(PLAYER, lambda night: [night.keepsake.pk, str(night.own.pk), str(night.ally.pk)]),
    "equipment.loot": Call(PLAYER, rows("own")),
    "equipment.reveal_loot": Call(GM),
    "equipment.split": Call(PLAYER, rows("keepsake", then=[1]), prepare=setups.two_stacks),
    "equipment.join": Call(PLAYER, rows("keepsake"), prepare=setups.two_stacks),
    "equipment.limits.allow": Call(GM, the("gear_requests"), prepare=setups.gear_request),
    "equipment.limits.dismiss": Call(PLAYER, the("gear_requests"), prepare=setups.gear_request),
    "equipment.delete": Call(PLAYER, rows("keepsake")),
    "equipment.restore": Call(PLAYER, rows("keepsake"), prepare=after("equipment:delete", "keepsake")),
    "equipment.catalogue.add_entry": Call(GM, values("Lamp")),
    "equipment.catalogue.add_missing": Call(GM, prepare=setups.renamed_gear),
    "equipment.catalogue.copy_entry": Call(GM, rows("rope")),
    "equipment.catalogue.edit_entry": Call(GM, edit_of("rope")),
    "equipment.catalogue.archive_entry": Call(GM, rows("rope", then=[True])),
    "combat.acting.act": Call(PLAYER, an_attack),
    "combat.acting.call_for_check": Call(GM, a_check),
    "combat.acting.answer_call": Call(PLAYER, the("check_calls", {}), prepare=setups.called_check),
    "combat.acting.withdraw_call": Call(GM, the("check_calls"), prepare=setups.called_check),
    "combat.resolving.answer": Call(PLAYER, the("resolutions", "yes"), prepare=asked),
    "combat.resolving.cancel": Call(GM, the("resolutions"), prepare=asked),
    "combat.unseen.include": Call(
        GM, lambda night: [night.campaign.seq, night.lurker.pk], prepare=setups.lurker_in_an_area
    ),
    "combat.turns.begin": Call(GM, prepare=setups.before_initiative),
    "combat.turns.roll_initiative": Call(PLAYER, rows("own"), prepare=setups.before_initiative),
    "combat.turns.end_turn": Call(PLAYER),
    "combat.turns.wait": Call(PLAYER, rows("own", then=["delay"])),
    "combat.turns.act_now": Call(PLAYER, rows("own"), prepare=after("combat:delay", "own")),
    "combat.turns.adjust": Call(GM, rows("own", then=["initiative", 3])),
    "combat.turns.shift": Call(GM, rows("own"), {"earlier": False}),
    "combat.turns.set_hidden": Call(GM, rows("own"), {"hidden": True}),
    "combat.turns.set_open": Call(GM, rows("own"), {"opened": True}),
    "combat.turns.remove": Call(GM, rows("own")),
    "combat.encounters.prepare": Call(GM, lambda night: [None, "Raid", plan("own")(night)]),
    "combat.encounters.discard": Call(GM, rows("prepared")),
    "combat.encounters.restore": Call(GM, rows("prepared"), prepare=after("combat:discard", "prepared")),
    "combat.encounters.start": Call(GM, rows("prepared"), {"roll": False}, no_fight),
    "combat.encounters.set_the_scene": Call(GM, rows("prepared"), prepare=setups.staged),
    "adventures.install": Call(
        GM, values(Adventure("rats", Manifest(title="Rats", blurb=""), {START: "Rats."}), [], {}, [])
    ),
    "combat.encounters.start_at_once": Call(
        GM, lambda night: ["Raid", plan("own")(night)], {"roll": False}, no_fight
    ),
    "combat.encounters.reinforce": Call(GM, lambda night: [plan("library")(night)]),
    "combat.encounters.finish": Call(GM),
    "combat.chases.start": Call(
        GM, lambda night: [[night.foe.pk], [night.own.pk], 2, 30], prepare=setups.chases_on
    ),
    "combat.chases.rule": Call(GM, values({"do": "end", "at": None}), prepare=setups.chasing),
    "combat.chases.mount": Call(GM, lambda night: [night.own.pk, night.foe.pk]),
    "combat.chases.set_riders": Call(GM, lambda night: [night.foe.pk, str(night.own.pk), [], 2]),
    "combat.rulings.add_condition": Call(GM, rows("own", then=[Dose(kind="Damp")])),
    "combat.rulings.pass_time": Call(GM, values(10, "minute")),
    "combat.rulings.end_scene": Call(GM),
    "combat.rulings.remove_condition": Call(
        GM, the_condition, prepare=after("combat:conditions", "own", kind="Damp")
    ),
    "combat.rulings.award": Call(GM, lambda night: [[str(night.own.pk)], night.ruleset.awards[0].path, 1]),
    "combat.rulings.new_chapter": Call(GM, values("night")),
    "front.write_recap": Call(GM, values("Night two", date(2026, 1, 8), "We ran.")),
    "front.set_recap_archived": Call(GM, rows("recap"), {"archived": True}),
    "front.plan": Call(GM, kwargs={"starts": datetime(2026, 1, 1, tzinfo=UTC), "zone": "UTC", "minutes": 60}),
    "front.call_off": Call(GM),
    "front.skip": Call(GM, lambda night: [night.next_game], {"skipped": True}),
    "front.reply": Call(SPECTATOR, lambda night: [night.next_game, "yes"]),
    "music.create_playlist": Call(GM, values("Tavern", "music")),
    "music.configure": Call(GM, rows("playlist", then=[[]]), {"name": "Rain"}),
    "music.set_archived": Call(GM, rows("playlist"), {"archived": True}),
    "music.add_track": Call(GM, lambda night: [night.playlist.pk, Track(name="Reel", seconds=9)]),
    "music.arrange": Call(GM, rows("playlist", "theme", then=["down"])),
    "music.rename_track": Call(GM, rows("theme", then=["Overture"])),
    "music.erase": Call(GM, values(["audio/a.mp3"]), outcome="did nothing"),  # It changes only files.
    "music.play": Call(GM, rows("playlist")),
    "music.control": Call(GM, values("music", "pause")),
    "effects.write": Call(PLAYER, lambda night: [night.wish.load()]),
    "effects.rewrite": Call(PLAYER, a_renamed_rule),
    "effects.approve": Call(GM, lambda night: [night.wish.pk, *setups.the_wish_as_read(night).values()]),
    "effects.switch": Call(GM, rows("custom", then=[False])),
    "effects.delete": Call(PLAYER, rows("wish")),
    "effects.restore": Call(PLAYER, rows("wish"), prepare=after("effects:delete", "wish")),
    "effects.adopt": Call(GM, lambda night: list(setups.a_ready_rule(night).values())),
    "effects.tag": Call(GM, rows("own", then=["undead", True])),
    "designer.save": designing(changes.Draft(CONDITION, "damp", DAMP, DAMP | {"label": "Soaked"})),
    "designer.arrange": designing(CONDITION, "damp", "duplicate"),
    "designer.remove": designing(CONDITION, "damp", things.stamp([DAMP, []])),
    "designer.replace": designing(DRY_GAME, things.stamp([DAMP_GAME, DRY_GAME])),
    "designer.take_catalogue": designing(),
    "api.tokens.issue": Call(SPECTATOR, values("Dice bot")),
    "api.tokens.revoke": Call(SPECTATOR, rows("api_token")),
    "archive.apply": Call(PLAYER, a_character_file),
    "archive.note_import": Call(GM),
    "demo._cast": Call(GM, lambda night: [night.ruleset.demo]),
    "demo._hand_over": Call(GM, lambda night: [night.own.pk, night.other.member]),
    "maps.demo._set_the_scene": Call(
        GM, lambda night: [a_scene(), the_demo_map(), [], []], prepare=changed("hall", shown=False)
    ),
}
# Their callers have no seat yet, so each has a test of its own.
FOR_NEWCOMERS = {"lobby._seat_founder", "lobby.seats._sit_down", "lobby.seats._take_seat"}
