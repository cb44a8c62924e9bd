"""Writes that nobody waits for: each is stored, or its transaction fails aloud and stores nothing."""

import os
from contextlib import suppress
from uuid import uuid4

import psycopg
import pytest
from django.db import DatabaseError, IntegrityError, OperationalError, connection, transaction

from tabletop.campaigns.models import Campaign, Member
from tabletop.db import pipeline, prepared, statements
from tabletop.journal import live

pytestmark = pytest.mark.django_db(transaction=True)
on_postgresql = pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite waits for every write.")


def add(name, **values):
    prepared.insert(row := Campaign(name=name, **values), wait=False)
    return row


def names():
    return sorted(Campaign.objects.values_list("name", flat=True))


def another_connection():
    return psycopg.connect(os.environ["DATABASE_URL"], dbname=connection.settings_dict["NAME"])


def from_another_connection(sql, *params):
    with another_connection() as other:
        return other.execute(sql, params).fetchall()


def twice_the_same_id():
    add("Twin", id=add("First").id)


def a_row_that_has_gone():
    add("First")
    prepared.update(Campaign(name="Ghost"), ["name"], wait=False)


def a_reference_to_nothing():
    """It is checked only at the commit."""
    add("First")
    prepared.insert(Member(campaign_id=uuid4(), name="Stray"), wait=False)


def hush_a_query():
    with suppress(DatabaseError):
        names()


def fail():
    raise ValueError("The template is broken.")


ENDINGS = {
    "a commit": lambda: None,
    "a read": names,
    "an early commit": lambda: statements.commit_beside(connection, lambda: None),
    "one beside a read": lambda: statements.commit_beside(connection, names),
    "one beside a failure": lambda: statements.commit_beside(connection, fail),
    "one beside work that hides the error": lambda: statements.commit_beside(connection, hush_a_query),
    "one beside work that masks it": lambda: statements.commit_beside(
        connection, lambda: hush_a_query() or fail()
    ),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_writes_are_stored(ending):
    with transaction.atomic():
        row = add("Draft")
        row.name = "Final"
        prepared.update(row, ["name"], wait=False)
        ENDINGS[ending]()
    connection.close()
    assert names() == ["Final"]


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("mistake", [twice_the_same_id, a_row_that_has_gone, a_reference_to_nothing])
def test_a_failed_write_is_raised_and_takes_the_rest_with_it(mistake, ending):
    for _ in range(2):  # A statement's first use waits for those before it; its second does not.
        with pytest.raises(DatabaseError), transaction.atomic():
            mistake()
            ENDINGS[ending]()
        assert names() == []


def test_the_orm_sees_a_write_at_once_and_an_exception_takes_it_back():
    with pytest.raises(ValueError, match="broken"), transaction.atomic():
        add("Seen")
        assert names() == ["Seen"]
        add("Unsent")
        fail()
    assert names() == []


def test_a_failure_stays_inside_its_savepoint():
    with transaction.atomic():
        add("Before")
        with pytest.raises(IntegrityError), transaction.atomic():
            twice_the_same_id()
        add("After")
    assert names() == ["After", "Before"]


def test_an_inner_block_does_not_commit_early():
    with pytest.raises(ValueError, match="broken"), transaction.atomic():
        with transaction.atomic():
            add("Inner")
            statements.commit_beside(connection, lambda: None)
        fail()
    assert names() == []


def test_writes_larger_than_the_sockets_buffers():
    memory = {"text": "é" * 1_000_000}
    with transaction.atomic():
        for number in range(5):
            add(str(number), memory=memory)
    assert [row.memory == memory for row in Campaign.objects.all()] == [True] * 5


def test_a_push_that_cannot_be_drawn_does_not_lose_its_command(night, monkeypatch, caplog):
    monkeypatch.setattr(live, "_build", lambda update: fail())
    night.edit(lambda tx: tx.update(tx.campaign, name="Renamed"))
    assert names() == ["Renamed"]
    assert "The template is broken." in caplog.text


@on_postgresql
def test_outside_a_transaction_a_write_is_not_left_waiting():
    add("Alone")
    assert from_another_connection("SELECT name FROM campaigns_campaign") == [("Alone",)]


@on_postgresql
def test_more_statements_than_are_kept(monkeypatch):
    monkeypatch.setattr(pipeline, "MOST_PLANS", 3)
    with transaction.atomic():
        replies = [statements.start(connection, f"SELECT {n % 5} + %s::int", [10]) for n in range(12)]
        assert [statements.finish(connection, reply) for reply in replies] == [
            [(n % 5 + 10,)] for n in range(12)
        ]
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM pg_prepared_statements")
            assert cursor.fetchone()[0] <= 3


@on_postgresql
@pytest.mark.parametrize("ending", ENDINGS)
def test_a_connection_that_dies_under_a_write_is_an_outage(ending):
    """Pages send a command again only after this kind of error."""
    with transaction.atomic():
        add("Earlier")
        statements.commit_beside(connection, lambda: None)
    with pytest.raises(OperationalError), transaction.atomic():
        add("Lost")
        from_another_connection(
            "SELECT pg_terminate_backend(%s, 10000)", connection.connection.info.backend_pid
        )
        ENDINGS[ending]()
    connection.close()
    assert names() == ["Earlier"]


@on_postgresql
def test_a_write_that_waits_too_long_for_a_lock_is_an_outage():
    row = add("Held")
    with another_connection() as other:
        other.execute("SELECT 1 FROM campaigns_campaign FOR UPDATE")
        with pytest.raises(OperationalError, match="lock timeout"), transaction.atomic():
            connection.cursor().execute("SET LOCAL lock_timeout = 20")
            add("Beside")
            prepared.update(row, ["name"], wait=False)
            statements.commit_beside(connection, lambda: None)
    assert names() == ["Held"]


@on_postgresql
def test_a_plan_that_a_migration_outdates_fails_only_once():
    def read():
        return statements.finish(connection, statements.start(connection, "SELECT n FROM passing", ()))

    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE passing AS SELECT 7 AS n")
        assert read() == [(7,)]
        cursor.execute("ALTER TABLE passing ALTER n TYPE text")
        with pytest.raises(DatabaseError, match="cached plan"):
            read()
        assert read() == [("7",)]
        cursor.execute("DROP TABLE passing")
