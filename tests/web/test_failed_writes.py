"""A write fails where it is made, and takes the rest of its command with it."""

import os
from uuid import uuid4

import psycopg
import pytest
from django.db import DatabaseError, IntegrityError, OperationalError, connection, transaction

from equipment.models import Item
from tabletop.campaigns.models import Member
from tabletop.journal import live

pytestmark = pytest.mark.django_db(transaction=True)
on_postgresql = pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no server.")


def another_connection():
    return psycopg.connect(os.environ["DATABASE_URL"], dbname=connection.settings_dict["NAME"])


def rename(tx):
    tx.update(tx.get(Member, tx.viewer.member.pk), name="Renamed")


def is_renamed():
    return Member.objects.filter(name="Renamed").exists()


def twice_the_same_id(tx):
    tx.create(Member(id=tx.viewer.member.pk, name="Twin"))


def a_row_that_has_gone(tx):
    ghost = Member.objects.create(campaign=tx.campaign, name="Ghost")
    Member.objects.filter(pk=ghost.pk).delete()
    tx.update(ghost, name="Back again")


@pytest.mark.parametrize("mistake", [twice_the_same_id, a_row_that_has_gone])
def test_a_failed_write_is_raised_at_once(night, no_hurry, mistake):
    went_on = []
    with pytest.raises(DatabaseError):
        night.edit(lambda tx: (rename(tx), mistake(tx), went_on.append(True)))
    assert (went_on, is_renamed(), night.campaign.seq) == ([], False, 0)


def test_a_commit_that_fails_is_raised_and_tells_nobody(night, monkeypatch):
    published = []
    monkeypatch.setattr(live, "publish", lambda *push: published.append(push))
    monkeypatch.setattr("tabletop.journal.hooks.consequences", tuple)
    stray = Item(character_id=uuid4(), name="Stray", data={})  # Keys are checked only at the commit.
    with pytest.raises(IntegrityError):
        night.edit(lambda tx: (rename(tx), tx.create(stray)))
    assert (published, is_renamed(), night.campaign.seq) == ([], False, 0)


def test_a_failure_stays_inside_its_savepoint(night):
    def change(tx):
        with pytest.raises(IntegrityError), transaction.atomic():
            twice_the_same_id(tx)
        rename(tx)

    night.edit(change)
    assert is_renamed()


def test_a_push_that_cannot_be_drawn_does_not_lose_its_command(night, monkeypatch, caplog):
    def fail(update):
        raise ValueError("The template is broken.")

    monkeypatch.setattr(live, "_build", fail)
    night.edit(rename)
    assert is_renamed()
    assert "The template is broken." in caplog.text


@on_postgresql
def test_a_connection_that_dies_under_a_command_is_an_outage(night):
    """Pages send a command again only after this kind of error."""

    def change(tx):
        rename(tx)
        with another_connection() as other:
            other.execute("SELECT pg_terminate_backend(%s, 10000)", [connection.connection.info.backend_pid])

    with pytest.raises(OperationalError):
        night.edit(change)
    connection.close()
    assert not is_renamed()


@on_postgresql
def test_a_command_that_waits_too_long_for_its_lock_is_an_outage(night):
    with another_connection() as other:
        other.execute("SELECT 1 FROM campaigns_campaign FOR UPDATE")
        with pytest.raises(OperationalError, match="lock timeout"), transaction.atomic():
            connection.cursor().execute("SET LOCAL lock_timeout = 20")
            night.edit(rename)
    assert not is_renamed()
