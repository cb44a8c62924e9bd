"""Campaigns for tests, made through the journal as real ones are."""

import json
from uuid import uuid4

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils.http import urlencode

from tabletop.accounts.models import User
from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Campaign, Member, Role, Step
from tabletop.characters.creation import create_character
from tabletop.characters.models import Character
from tabletop.characters.world_loader import WorldLoader
from tabletop.db import selections
from tabletop.journal.commands import command
from tabletop.rules import Blueprint, registry


@command(Step.EDIT, allowed=Role.SPECTATOR)
def in_journal(tx, change):
    change(tx)


def signed_in(user):
    return all_signed_in([user])[0]


def all_signed_in(users):
    """As `force_login` leaves clients, in one query. Nearly every test signs in three people."""
    store, sessions, clients = SessionStore(), [], []
    for user in users:
        data = {
            auth.SESSION_KEY: str(user.pk),
            auth.BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[-1],
            auth.HASH_SESSION_KEY: user.get_session_auth_hash(),
        }
        sessions.append(Session(uuid4().hex, store.encode(data), store.get_expiry_date()))
        clients.append(Client())
        clients[-1].cookies[settings.SESSION_COOKIE_NAME] = sessions[-1].session_key
    Session.objects.bulk_create(sessions)
    return clients


def htmx_post(client, url, data, command_id=None, *, as_json=False):
    """As htmx would send it. The same data can be sent again."""
    headers = {"HX-Request": "true", "X-Command-Id": str(command_id or uuid4())}
    if as_json:
        return client.post(url, json.dumps(data, default=str), "application/json", headers=headers)
    values = (one for value in data.values() for one in (value if isinstance(value, list) else [value]))
    if uploads := [value for value in values if hasattr(value, "read")]:
        for upload in uploads:
            upload.seek(0)
        return client.post(url, data, headers=headers)
    return client.post(url, urlencode(data, doseq=True), "application/x-www-form-urlencoded", headers=headers)


def seated(campaign, roles):
    """A new seat for each name."""
    users = User.objects.bulk_create(User(username=uuid4().hex, display_name=name) for name in roles)
    members = Member.objects.bulk_create(
        Member(campaign=campaign, user=user, name=user.name, role=roles[user.name]) for user in users
    )
    if campaign.revision:  # Seats are in the row cache, and these were made outside a command.
        Campaign.objects.filter(pk=campaign.pk).update(revision=uuid4())
    return [Seat(member, client) for member, client in zip(members, all_signed_in(users), strict=True)]


class Seat:
    """Someone at the table, with a signed-in test client."""

    def __init__(self, member, client):
        self.user, self.member, self.client = member.user, member, client

    @property
    def viewer(self):
        member = Member.objects.select_related("campaign").get(pk=self.member.pk)
        return Viewer(member.campaign, member)

    @property
    def caller(self):
        """A viewer that is good only for calling a command, which reads the campaign and the seat itself."""
        return Viewer(Campaign(pk=self.member.campaign_id), self.member)

    def url(self, route, *args):
        return reverse(route, args=[self.member.campaign_id, *args])

    def get(self, route, *args, **query):
        return self.client.get(self.url(route, *args), query)

    def post(self, route, *args, command_id=None, **data):
        return htmx_post(self.client, self.url(route, *args), data, command_id)

    def catch_up(self, cursor=0):
        from combat import feed

        return json.loads(feed.since(self.viewer, cursor))


class GameNight:
    """A campaign with a GM and two players."""

    def __init__(self, game="wits", name="Test night", **variants):
        campaign = Campaign.objects.create(name=name, game=game, variants=variants)
        self.id = campaign.pk
        roles = {"Gwen": Role.GM, "Pat": Role.PLAYER, "Olu": Role.PLAYER}
        self.gm, self.player, self.other = seated(campaign, roles)

    @property
    def seats(self):
        return self.gm, self.player, self.other

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.id)

    @property
    def game(self):
        stored = selections.read(Campaign, self.id, ("game", "definition"))
        return registry.shaped(stored["game"], stored["definition"])

    def seat(self, name, role=Role.PLAYER):
        return seated(self.campaign, {name: role})[0]

    def edit(self, change):
        """Run `change(tx)` as the GM."""
        in_journal(self.gm.caller, None, change)

    def add(self, blueprint, **columns):
        made = []
        self.edit(lambda tx: made.append(create_character(tx, blueprint, **columns)))
        return made[0]

    def hero(self, name, seat=None, **sheet):
        owner = (seat or self.player).member
        return self.add(Blueprint(name, self.game.sheet_schema(**sheet)), hero=True, owner=owner)

    def npc(self, name, *, hidden=False, **quick):
        return self.add(self.game.quick_npc(name, self.game.quick_schema(**quick)), hidden=hidden)

    def update(self, row, **columns):
        self.edit(lambda tx: tx.update(tx.get(type(row), row.pk), **columns))
        row.refresh_from_db()

    def overwrite(self, row, **columns):
        """Outside the journal, as an older version or a restore leaves a row."""
        type(row).objects.filter(pk=row.pk).update(**columns)
        Campaign.objects.filter(pk=self.id).update(revision=None)

    def world(self, *also):
        return WorldLoader(self.campaign, [row.pk for row in also]).world

    def sheet(self, character):
        return Character.objects.get(pk=character.pk).load_sheet()

    def start_fight(self, *characters, surprised=()):
        """A running fight in this order, on the first one's turn."""
        from tests.support.fights import start_fight

        start_fight(self, characters, surprised)
