"""The benchmark's campaigns. One is made by real commands, and the rest are copies of its rows."""

import re
from copy import copy
from dataclasses import dataclass, replace
from datetime import timedelta
from importlib import import_module
from itertools import cycle, groupby, islice
from uuid import uuid4, uuid5

from django.apps import apps
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.core import serializers
from django.db import connection, transaction
from django.utils import timezone

from combat.actions import encounters
from combat.models import Encounter
from equipment.models import CatalogueEntry, Item
from tabletop.accounts.models import User
from tabletop.campaigns.models import Campaign, CampaignRow, Entry, Member, Role
from tabletop.characters.models import Character
from tabletop.handouts.models import Handout
from tabletop.maps.actions import scenes
from tabletop.maps.models import Scene, Token
from tabletop.rules import Kind, Targets
from tests.support.tables import GameNight

PLAYERS = 5
UNCOPIED = (Member, CatalogueEntry)  # Seats are made afresh, and no case reads the catalogue.
AN_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@dataclass
class Hero:
    id: str
    attack: str
    foe: str
    at: tuple[float, float]


@dataclass
class Table:
    """What clients need to know. Session n plays hero n, and the GM's comes after theirs."""

    id: str
    seq: int
    scene: str
    heroes: list[Hero]
    sessions: list[str]


def session_of(seat):
    return seat.client.cookies["sessionid"].value


def signed_in(campaign, people):
    """Members and their session keys, for (name, role) pairs. Signing in one by one is ten times slower."""
    users = User.objects.bulk_create(User(username=uuid4().hex, display_name=name) for name, _ in people)
    members = Member.objects.bulk_create(
        Member(campaign=campaign, user=user, name=name, role=role)
        for user, (name, role) in zip(users, people, strict=True)
    )
    sessions = Session.objects.bulk_create(map(_session, users))
    return members, [session.session_key for session in sessions]


def _session(user):
    data = {
        auth.SESSION_KEY: str(user.pk),
        auth.BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[-1],
        auth.HASH_SESSION_KEY: user.get_session_auth_hash(),
    }
    store = import_module(settings.SESSION_ENGINE).SessionStore()
    return Session(uuid4().hex, store.encode(data), timezone.now() + timedelta(days=1))


@transaction.atomic
def fight(foes=PLAYERS):
    """Five of the demo's heroes, each beside a foe on a map without fog, on a turn that they share.

    They have no hero points, and are so fast that one move action pays for all their steps, so that no
    attack stops to ask a question.
    """
    night = GameNight("mutants")
    players = [night.player, night.other, *(night.seat(f"Player {n}") for n in range(PLAYERS - 2))]
    demo = night.game.demo
    spent = [
        replace(hero, sheet=hero.sheet.model_copy(update={"hero_points": 0, "speed": 1000}))
        for hero in demo.heroes
    ]
    heroes = [night.add(hero, hero=True, owner=seat.member) for seat, hero in zip(players, cycle(spent))]
    foes = [night.add(foe) for foe in islice(cycle(demo.foes), foes)]

    scene = Scene(name="Yard", width=30, height=30)
    scenes.create(night.gm.viewer, None, scene)
    tokens = [
        Token(scene=scene, character=who, x=x, y=5.5 + 3 * n)
        for x, side in ((10.5, heroes), (11.5, foes))
        for n, who in enumerate(side[:PLAYERS])
    ]
    ranks = enumerate(foes[PLAYERS:])
    tokens += [Token(scene=scene, character=who, x=18.5 + n % 10, y=5.5 + n // 10) for n, who in ranks]
    night.edit(lambda tx: [tx.create(token) for token in tokens])
    scenes.show(night.gm.viewer, None, scene.pk)
    night.start_fight(*heroes, *foes)
    order = night.campaign.fight
    together = [one | {"group": "Heroes"} for one in order["combatants"][:PLAYERS]]
    shared = order | {"combatants": together + order["combatants"][PLAYERS:]}
    night.edit(lambda tx: tx.update(tx.campaign, fight=shared))

    world = night.world()
    cast = [
        Hero(str(hero.pk), single_target_attacks(world, str(hero.pk))[0].id, str(foe.pk), token.at)
        for hero, foe, token in zip(heroes, foes, tokens, strict=False)
    ]
    sessions = [session_of(seat) for seat in (*players, night.gm)]
    return Table(str(night.id), night.campaign.seq, str(scene.pk), cast, sessions)


def single_target_attacks(world, ref):
    offers = world.ruleset.offers(world, ref)
    return [o for o in offers if o.kind is Kind.ATTACK and o.targets is not Targets.NONE and not o.area]


@transaction.atomic
def copies(table, count):
    """Each has its own rows and its own six people, and an empty log."""
    models = [
        model for model in apps.get_models() if issubclass(model, CampaignRow) and model not in UNCOPIED
    ]
    rows = [row for model in models for row in model.objects.filter(campaign=table.id)]
    dump = serializers.serialize("json", [Campaign.objects.get(pk=table.id), *rows])
    owners = [str(Character.objects.get(pk=hero.id).owner_id) for hero in table.heroes]
    return [_copy(table, dump, owners) for _ in range(count)]


def _copy(table, dump, owners):
    family, ids = uuid4(), {}

    def renamed(old):
        return ids.setdefault(old, str(uuid5(family, old)))

    campaign = Campaign.objects.create(pk=renamed(table.id))
    players = [(f"Player {n}", Role.PLAYER) for n in range(PLAYERS)]
    members, sessions = signed_in(campaign, [*players, ("Gwen", Role.GM)])
    ids |= {owner: str(member.pk) for owner, member in zip(owners, members[:PLAYERS], strict=True)}
    loaded = serializers.deserialize("json", AN_ID.sub(lambda found: renamed(found[0]), dump))
    campaign, *rows = (one.object for one in loaded)
    campaign.save_base(force_update=True)
    for model, alike in groupby(rows, type):
        model.objects.bulk_create(alike)
    heroes = [
        Hero(
            renamed(hero.id),
            AN_ID.sub(lambda found: renamed(found[0]), hero.attack),
            renamed(hero.foe),
            hero.at,
        )
        for hero in table.heroes
    ]
    return Table(str(campaign.pk), table.seq, renamed(table.scene), heroes, sessions)


@transaction.atomic
def one_at_a_time(tables):
    """Gives each hero a turn of their own, in the order of the seats. No server has seen these tables yet."""
    for campaign in Campaign.objects.filter(pk__in=[table.id for table in tables]):
        apart = [one | {"group": ""} for one in campaign.fight["combatants"]]
        Campaign.objects.filter(pk=campaign.pk).update(fight=campaign.fight | {"combatants": apart})
    return tables


def fill_pack(table, count):
    """Gives the first hero unworn copies of the table's gear, until they carry this many items."""
    gear = list(Item.objects.filter(campaign=table.id).order_by("created", "name"))
    hero = Character.objects.get(pk=table.heroes[0].id)
    pack = [copy(item) for item in islice(cycle(gear), max(1, count - hero.items.count()))]
    for number, item in enumerate(pack, start=1):
        item.pk, item.character, item.name, item.slot = uuid4(), hero, f"Item {number}", ""
    Item.objects.bulk_create(pack)


def fill_powers(table, count):
    """Gives the first hero copies of the heroes' powers, until they have this many."""
    sheets = [Character.objects.get(pk=hero.id).sheet for hero in table.heroes]
    known, own = [power for sheet in sheets for power in sheet.get("powers", ())], sheets[0].get("powers", [])
    more = [one | {"name": f"Power {n}"} for n, one in zip(range(len(own), count), cycle(known))]
    Character.objects.filter(pk=table.heroes[0].id).update(sheet=sheets[0] | {"powers": own + more})


def fill_shelf(table, count):
    """Handouts of about 2,000 characters, which only the GM may read."""
    text = (
        "## The vault\n\n"
        + "The door is **locked**, and *someone* has the [key](https://example.com).\n\n" * 27
    )
    Handout.objects.bulk_create(
        Handout(campaign_id=table.id, title=f"Handout {n + 1}", text=text) for n in range(count)
    )


@transaction.atomic
def add_spectators(table, count):
    campaign = Campaign.objects.get(pk=table.id)
    table.sessions += signed_in(campaign, [(f"Guest {n}", Role.SPECTATOR) for n in range(count)])[1]


@transaction.atomic
def fill_library(table, characters):
    """Adds NPCs, with the foes' sheets and gear, until the campaign has this many characters."""
    cast = Character.objects.filter(campaign=table.id)
    foes = [(foe, list(foe.items.all())) for foe in cast.filter(hero=False)]
    library, gear = [], []
    for foe, items in islice(cycle(foes), characters - cast.count()):
        library.append(npc := copy(foe))
        npc.pk, npc.in_fight, npc.on_map = uuid4(), False, False
        for item in map(copy, items):
            item.pk, item.character = uuid4(), npc
            gear.append(item)
    Character.objects.bulk_create(library)
    Item.objects.bulk_create(gear)


@transaction.atomic
def fill_log(table, played, entries):
    """Repeats the moves and attacks that were made at the table `played`, four moves to an attack."""
    made = Entry.objects.filter(campaign=played.id, step="play").order_by("-seq")
    attacks = made.filter(kind="resolution")[:PLAYERS]
    move = made.filter(kind="").first()
    gm = Member.objects.get(campaign=table.id, role=Role.GM)
    evening = [copy(entry) for attack in attacks for entry in (move, move, move, move, attack)][:entries]
    for seq, entry in enumerate(evening, table.seq + 1):
        entry.pk, entry.seq, entry.command_id = None, seq, uuid4()
        entry.campaign_id, entry.member, entry.undone = gm.campaign_id, gm, False
    Entry.objects.bulk_create(evening)

    # Doubled inside the database, since the ORM would take longer than the rest of the benchmark.
    log = Entry._meta.db_table
    kept = ", ".join(f.column for f in Entry._meta.fields if f.name not in ("id", "seq", "command_id"))
    new_id = "lower(hex(randomblob(16)))" if connection.vendor == "sqlite" else "gen_random_uuid()"
    filled = len(evening)
    while more := min(filled, entries - filled):
        connection.cursor().execute(
            f"INSERT INTO {log} (seq, command_id, {kept}) SELECT seq + %s, {new_id}, {kept} FROM {log} "
            "WHERE campaign_id = %s AND seq > %s AND seq <= %s",
            [filled, gm.campaign_id.hex, table.seq, table.seq + more],
        )
        filled += more
    assert Entry.objects.filter(campaign=table.id, seq__gt=table.seq).count() == entries
    table.seq += entries
    Campaign.objects.filter(pk=table.id).update(seq=table.seq)


@transaction.atomic
def four_against_six(game):
    """A prepared encounter of a game's demo characters. Returns the GM's session and its forecast's path."""
    night = GameNight(game)
    demo = night.game.demo
    cast = [night.add(hero, hero=True) for hero in islice(cycle(demo.heroes), 4)]
    cast += [night.add(foe) for foe in islice(cycle(demo.foes), 6)]
    plan = [encounters.Entrant(ref=str(row.pk), group="", surprised=False, hidden=False) for row in cast]
    encounters.prepare(night.gm.viewer, None, None, "Four against six", plan)
    encounter = Encounter.objects.get(campaign=night.id)
    return session_of(night.gm), night.gm.url("lab:forecast_batch", encounter.pk)
