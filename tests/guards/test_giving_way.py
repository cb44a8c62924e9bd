"""Every command does the same when it gives way. Other tests run in a transaction, where none can."""

import math
import os
import random
import secrets
from contextlib import contextmanager
from copy import copy
from datetime import UTC, datetime, timedelta
from functools import cache
from unittest.mock import patch
from uuid import UUID

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test import TestCase
from django.utils import timezone

from tabletop.archive import holding
from tabletop.archive.bundles import staging
from tabletop.archive.bundles.rows import campaign_field
from tabletop.archive.models import HeldValue, UnfinishedImport
from tabletop.campaigns import quota, row_cache
from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Entry, EntryPart, Journalled
from tabletop.db.transactions import shares_one_lock
from tabletop.journal import live, locks, parts, pending
from tabletop.rules import runner
from tests.guards.commands import COMMANDS, GM
from tests.guards.planted import planted_night
from tests.guards.test_commands import DECLARED, seat_as
from tests.guards.trials import rolled_back

pytestmark = pytest.mark.skipif(not shares_one_lock(), reason="Each campaign has a lock of its own.")

UNCOMPARED = {model._meta.db_table for model in (Entry, EntryPart, HeldValue, UnfinishedImport)}
MARKS = Entry.objects.order_by("pk").values_list("undone", "replaced")
FAIR = random.Random()


@contextmanager
def repeatable(now):
    """Each start of a command draws the same ids and dice, at the same time. Staging draws its own ids."""
    drawn, begin, stage = random.Random(0), locks.Lock.__init__, pending.Pending.stage

    def start(*args):
        drawn.seed(1)
        # Starting again from inside `delete` marks the test's transaction. A server has none around it.
        transaction.set_rollback(False)
        begin(*args)

    def stage_aside(*args):
        with patch.object(os, "urandom", FAIR.randbytes):
            stage(*args)

    class Stopped(datetime):
        now = staticmethod(lambda tz=None: now)

    with pytest.MonkeyPatch.context() as change:
        change.setattr(os, "urandom", drawn.randbytes)
        change.setattr(secrets, "token_bytes", drawn.randbytes)
        change.setattr(random, "shuffle", drawn.shuffle)
        change.setattr(runner.SYSTEM_RANDOM, "randint", drawn.randint)
        change.setattr(timezone, "datetime", Stopped)
        for name in ("actions", "playback", "present"):
            change.setattr(f"tabletop.music.{name}.time", now.timestamp)
        change.setattr(quota, "save", lambda campaign, name, content: name)  # Or it would be taken.
        change.setattr(locks.Lock, "__init__", start)
        change.setattr(pending.Pending, "stage", stage_aside)
        for module in (row_cache, parts):
            change.setattr(module, "uuid4", lambda: UUID(bytes=FAIR.randbytes(16)))
        yield change


def holding_on(change, args):
    """What the other ways are compared with. One that could change its arguments also starts again, late."""

    def store(lock, entry):
        raise locks.StartAgain

    change.setattr(locks, "LONGEST_SLICE", math.inf)
    change.setattr(locks.SharedLock, "store", store)
    if all(isinstance(arg, UUID | str | int | None) for arg in args):
        change.setattr(locks, "lock_for", locks.Lock)


def at_every_chance(change, args):
    change.setattr(locks, "LONGEST_SLICE", -1)


def staged(change, args):
    at_every_chance(change, args)
    change.setattr(pending, "LARGE", 1)
    change.setattr(parts, "A_PART", 1)
    change.setattr(holding, "MANY_ITEMS", 0)
    change.setattr(staging, "discard", lambda mark: None)  # It would be a third of this test's time.


WAYS = (holding_on, at_every_chance, staged)


def outcome(night, viewer, name, args, way, now):
    viewer, frames, written = Viewer(copy(viewer.campaign), copy(viewer.member)), [], set()

    def note(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            written.add(sql.split('"')[1])
        return execute(sql, *rest)

    with rolled_back(night):
        with repeatable(now) as change, connection.execute_wrapper(note):
            change.setattr(locks, "queues_to_write", lambda: True)
            change.setattr(live, "send_from_thread", lambda *message: frames.append(message))
            way(change, args)
            with TestCase.captureOnCommitCallbacks(execute=True):
                result = DECLARED[name](viewer, UUID(int=1), *args, **COMMANDS[name].kwargs)
        return {
            "result": result if DECLARED[name].stores_result else None,
            "frames": frames,
            "entry": list(Entry.objects.filter(command_id=UUID(int=1)).values()),
            "marks": list(MARKS.all()),
            **{table: rows_in_play(table) for table in written - UNCOMPARED},
        }


def rows_in_play(table):
    return list(in_play(table).all())


@cache
def in_play(table):
    [model] = (model for model in apps.get_models() if model._meta.db_table == table)
    rows = model.objects.order_by("pk").values_list()
    if not issubclass(model, Journalled):
        return rows
    unfinished = UnfinishedImport.objects.values("campaign_id")
    return rows.exclude(**{f"{campaign_field(model)}__in": unfinished})


def differences(night, calls, now):
    args = {}
    for name, call in calls.items():
        for way in WAYS:  # Afresh, since a command may keep what it is given.
            with repeatable(now):
                args[name, way] = call.args(night)
    viewer = seat_as(night, GM)
    for name in calls:
        now += timedelta(microseconds=1)  # A revision is made from it.
        usual, *others = (outcome(night, viewer, name, args[name, way], way, now) for way in WAYS)
        for way, other in zip(WAYS[1:], others, strict=True):
            for part in usual.keys() | other.keys():
                # A table that one way never wrote to is as it was.
                one, two = (each[part] if part in each else rows_in_play(part) for each in (usual, other))
                if one != two:
                    yield name, way.__name__, part


def test_every_command_leaves_the_same_rows_entry_and_frames(db, caplog):
    night, wrong = planted_night(), []
    for prepare in dict.fromkeys(call.prepare for call in COMMANDS.values()):
        calls = {name: call for name, call in COMMANDS.items() if call.prepare is prepare}
        with rolled_back(night):
            prepare(night)
            wrong += differences(night, calls, datetime.now(UTC))
    assert wrong == []
    assert caplog.messages == []  # A write that failed was made good by starting again, and so not compared.
