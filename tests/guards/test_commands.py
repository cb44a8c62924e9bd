"""Every journal command, called without its view, in every role. Add a new one to commands.py."""

import importlib
import pkgutil
from copy import copy
from dataclasses import replace
from itertools import product

import pytest
from django.db import connection
from django.http import Http404

from tabletop.accounts import links
from tabletop.accounts.models import OneTimeLink, User
from tabletop.campaigns import row_cache
from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Campaign, Member
from tabletop.journal.commands import NEWCOMER, JournalCommand
from tabletop.lobby import seats
from tabletop.rules import Refusal
from tests.guards.commands import COMMANDS, FOR_NEWCOMERS, GM, PLAYER, SPECTATOR
from tests.guards.planted import planted_night
from tests.guards.trials import rolled_back


def every_command():
    found = {}
    for package in map(importlib.import_module, ("tabletop", "combat", "equipment")):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            source = module.module_finder.find_spec(module.name).loader.get_source(module.name) or ""
            if "journal.commands" in source or "journal.prepared" in source or "import commands" in source:
                for value in vars(importlib.import_module(module.name)).values():
                    if isinstance(value, JournalCommand):
                        home = value.__module__.removeprefix("tabletop.").replace(".actions", "")
                        found[f"{home}.{value.__name__}"] = value
    return found


DECLARED = every_command()


def seat_as(night, role, /, **since):
    """The owner's seat as it was read in this role, before the changes `since` were made to it.

    They are made outside the journal, where hundreds of them would be much of this file's time.
    """
    campaign, seat = night.campaign, copy(night.player.member)
    for column, value in ({"role": role} | since).items():
        setattr(seat, column, value)
    seat.save(update_fields=["role", *since])
    row_cache.carry_over(campaign, seat)
    Campaign.objects.filter(pk=night.id).update(revision=campaign.revision)
    as_read = copy(night.player.member)
    as_read.campaign, as_read.role = campaign, role
    return Viewer(campaign, as_read)


# Each caller, and the role whose commands they may call.
CALLERS = {
    "GM": (GM, lambda night: seat_as(night, GM)),
    "player": (PLAYER, lambda night: seat_as(night, PLAYER)),
    "spectator": (SPECTATOR, lambda night: seat_as(night, SPECTATOR)),
    "GM demoted to player": (PLAYER, lambda night: seat_as(night, GM, role=PLAYER)),
    "GM demoted to spectator": (SPECTATOR, lambda night: seat_as(night, GM, role=SPECTATOR)),
    "removed GM": (None, lambda night: seat_as(night, GM, archived=True)),
    "GM whose seat was handed on": (None, lambda night: seat_as(night, GM, user=night.elsewhere.gm.user)),
    "previewing GM": (None, lambda night: replace(seat_as(night, GM), previewing=True)),
    "another campaign's GM": (None, lambda night: Viewer(night.campaign, night.elsewhere.gm.member)),
}
RANKS = [None, SPECTATOR, PLAYER, GM]


def outcome(command, viewer, *args, **kwargs):
    writes = []

    def watch(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            writes.append(sql)
        return execute(sql, *rest)

    try:
        with connection.execute_wrapper(watch):
            command(viewer, None, *args, **kwargs)
    except (Refusal, Http404) as refusal:
        return f"wrote, and then refused: {refusal}" if writes else "refused"
    return "done" if writes else "did nothing"


def test_every_command_is_in_the_table_with_the_role_that_it_declares():
    table = {name: call.lowest for name, call in COMMANDS.items()} | dict.fromkeys(FOR_NEWCOMERS, NEWCOMER)
    declared = {name: command.allowed for name, command in DECLARED.items()}
    assert declared == table, "Say in tests/guards/commands.py who may call it."


def wrong_outcomes(night, calls, callers):
    """Of calls that need the same setting up, so that each caller is seated once for them all."""
    expected, args = {}, {}
    for (name, call), (caller, (role, _)) in product(calls.items(), callers.items()):
        admitted = RANKS.index(role) >= RANKS.index(call.lowest)
        expected[name, caller] = call.outcome if admitted else "refused"
        # Afresh, since a command may keep what it is given.
        args[name, caller] = call.args(night) if admitted else args[name, "GM"]
    for caller, (_, seated) in callers.items():
        with rolled_back(night):
            viewer = seated(night)
            for name, call in calls.items():
                as_read = replace(viewer, campaign=copy(viewer.campaign), member=copy(viewer.member))
                with rolled_back(night):
                    found = outcome(DECLARED[name], as_read, *args[name, caller], **call.kwargs)
                if found != expected[name, caller]:
                    yield name, caller, found


def test_each_command_admits_just_the_roles_in_the_table(db):
    night, wrong = planted_night(), []
    # Who may call is Python's work, so on PostgreSQL it is enough that each command runs.
    callers = CALLERS if connection.vendor == "sqlite" else {"GM": CALLERS["GM"]}
    for prepare in dict.fromkeys(call.prepare for call in COMMANDS.values()):
        calls = {name: call for name, call in COMMANDS.items() if call.prepare is prepare}
        with rolled_back(night):
            prepare(night)
            wrong += wrong_outcomes(night, calls, callers)
    assert wrong == []


@pytest.mark.parametrize("change", ["role", "archived", "user"])
def test_a_seat_changed_by_a_command_is_not_taken_from_the_cache(night, change):
    viewer, rename = seat_as(night, GM), DECLARED["lobby.change_settings"]
    assert outcome(rename, viewer, name="Before", players_see_odds=True) == "done"
    values = {"role": PLAYER, "archived": True, "user": User.objects.create(username="heir")}
    night.update(night.player.member, **{change: values[change]})
    assert outcome(rename, viewer, name="After", players_see_odds=True) == "refused"


@pytest.fixture
def stranger(db):
    return User.objects.create(username="stranger")


def test_nobody_founds_a_campaign_that_has_been_started(night, stranger):
    usurper = Viewer(night.campaign, Member(user=stranger, name="Usurper", role=GM))
    assert outcome(DECLARED["lobby._seat_founder"], usurper) == "refused"


def test_a_newcomer_sits_down_once_and_not_again_after_being_removed(night, stranger):
    def sit_down():
        return outcome(
            DECLARED["lobby.seats._sit_down"], Viewer(night.campaign, Member(user=stranger, name="Nia"))
        )

    assert [sit_down(), sit_down()] == ["done", "did nothing"]
    seats.remove(night.gm.viewer, None, stranger.seats.get().pk)
    assert sit_down() == "refused"


def test_a_seat_is_taken_only_while_it_is_at_the_table(night, stranger):
    link = links.find(links.seat_token(night.player.member.pk, "/"), OneTimeLink.Purpose.SEAT)
    take = DECLARED["lobby.seats._take_seat"]
    with rolled_back(night):
        assert outcome(take, seat_as(night, PLAYER, archived=True), stranger, link) == "refused"
    assert outcome(take, night.player.viewer, stranger, link) == "done"
