"""On SQLite a slow command lets other campaigns write, and still commits whole or not at all."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import pytest
from django.db import IntegrityError, connection, transaction

from tabletop.campaigns.models import Invitation, Role, Step
from tabletop.characters.models import Character
from tabletop.db import transactions
from tabletop.handouts.models import Handout
from tabletop.journal import live, locks, undo
from tabletop.journal.commands import command
from tabletop.maps.geometry import sight
from tabletop.maps.models import Scene, Token
from tabletop.rules import Refusal
from tests.maps.dungeon import Dungeon
from tests.maps.files import uvtt
from tests.processes import wait_until
from tests.support.tables import GameNight

pytestmark = [
    pytest.mark.skipif(not transactions.shares_one_lock(), reason="Each campaign has its own lock."),
    pytest.mark.django_db(transaction=True),
]

PATIENCE = 60


def titles(night):
    return sorted(Handout.objects.filter(campaign=night.id).values_list("title", flat=True))


def write(night, title):
    night.edit(lambda tx: tx.create(Handout(title=title)))


@pytest.fixture
def elsewhere():
    """Start a call on another thread, which has a connection of its own."""

    def call(job, *args):
        try:
            return job(*args)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        yield partial(threads.submit, call)


def has_the_lock():
    return connection.connection.in_transaction


def work_long():
    """With no query and no write, until the timer has taken the lock away."""
    wait_until(lambda: not has_the_lock(), "the command to give way")


def outlast_a_slice():
    time.sleep(1.5 * locks.LONGEST_SLICE)


def test_another_table_writes_in_the_middle_of_a_command_and_its_own_table_after_it(elsewhere):
    slow, neighbour, runs, own = GameNight(), GameNight(), [], []

    def work(tx):
        runs.append(tx.create(Handout(title="First")))
        own.append(elsewhere(write, slow, "Own"))
        elsewhere(write, neighbour, "Other").result(PATIENCE)
        tx.update(runs[0], title="Second")
        assert elsewhere(titles, slow).result(PATIENCE) == []
        assert (titles(slow), titles(neighbour)) == (["Second"], ["Other"])

    slow.edit(work)
    own[0].result(PATIENCE)
    made = [entry.changes[0]["after"]["title"] for entry in slow.campaign.entries.order_by("seq")]
    assert (made, titles(slow), len(runs)) == (["First", "Own"], ["Own", "Second"], 1)


def test_a_write_that_does_not_queue_gets_in_too(night, elsewhere):
    """As a sign-in's does."""

    def work(tx):
        tx.create(Handout(title="Slow"))
        elsewhere(lambda: Invitation.objects.create(campaign_id=night.id)).result(PATIENCE)

    night.edit(work)
    assert (titles(night), Invitation.objects.count()) == (["Slow"], 1)


def test_a_write_that_is_not_the_journals_runs_a_slow_command_again_and_it_holds_on(night):
    held = []

    def work(tx):
        if not held:
            work_long()
        held.append(has_the_lock())
        Invitation.objects.create(campaign=tx.campaign)
        outlast_a_slice()
        held.append(has_the_lock())

    night.edit(work)
    assert (held, Invitation.objects.count()) == ([False, True, True], 1)


def test_a_command_keeps_the_lock_until_it_has_read_all_of_a_query(night):
    def work(tx):
        for title in "ABCDE":
            tx.create(Handout(title=title))
        read = []
        for page in tx.campaign.handouts.iterator(chunk_size=2):
            if not read:
                outlast_a_slice()
            read.append((page.title, tx.campaign.handouts.count()))
        assert sorted(read) == [(title, 5) for title in "ABCDE"]
        work_long()

    night.edit(work)
    assert titles(night) == [*"ABCDE"]


@pytest.mark.skipif(not locks.THREADS_SHARE_CONNECTIONS, reason="This SQLite is built for one thread.")
def test_a_long_read_of_other_rows_holds_nobody_up(night, elsewhere):
    neighbour, read = GameNight(), []
    for title in "ABCDE":
        write(night, title)

    def work(tx):
        tx.update(tx.viewer.member, name="Reader")
        for page in tx.campaign.handouts.iterator(chunk_size=2):
            elsewhere(write, neighbour, page.title).result(PATIENCE)
            read.append(page.title)

    night.edit(work)
    assert sorted(read) == titles(neighbour) == [*"ABCDE"]
    assert night.campaign.members.filter(name="Reader").exists()


def test_a_read_left_open_spoils_neither_the_second_run_nor_the_thread(night, elsewhere):
    neighbour, left_open = GameNight(), []
    for title in "ABCDE":
        write(night, title)

    def work(tx):
        if not left_open:
            work_long()
            left_open.append(tx.campaign.handouts.iterator(chunk_size=2))
            next(left_open[0])
            elsewhere(write, neighbour, "Other").result(PATIENCE)
        tx.create(Handout(title="F"))

    night.edit(work)
    assert (titles(night), titles(neighbour)) == ([*"ABCDEF"], ["Other"])
    left_open.clear()


@pytest.mark.parametrize("refused", [False, True])
def test_callbacks_wait_for_the_commit(night, refused):
    called = []

    def work(tx):
        tx.create(Handout(title="Page"))
        tx.on_commit(lambda: called.append(titles(night)))
        work_long()
        tx.on_commit(lambda: called.append(titles(night)))
        if refused:
            raise Refusal("No.")

    with suppress(Refusal):
        night.edit(work)
    assert called == ([] if refused else [["Page"], ["Page"]])


def test_a_late_write_that_fails_does_so_where_it_is_made(night):
    page, went_on = Handout(title="First"), []
    night.edit(lambda tx: tx.create(page))

    def work(tx):
        if not went_on:
            work_long()
        went_on.append(None)
        try:
            tx.create(Handout(pk=page.pk, title="Twin"))
        except IntegrityError:
            raise Refusal("Taken.") from None

    with pytest.raises(Refusal, match="Taken"):
        night.edit(work)
    assert (titles(night), night.campaign.seq) == (["First"], 1)


def test_an_unrecorded_write_is_kept_by_a_slow_command_that_makes_no_entry(night):
    Invitation.objects.create(campaign=night.campaign)

    def work(tx):
        tx.write_unrecorded(Invitation, Invitation.objects.all().delete)
        outlast_a_slice()

    night.edit(work)
    assert (Invitation.objects.count(), night.campaign.seq) == (0, 0)


def test_tables_that_cut_each_other_short_at_any_moment_lose_nothing(elsewhere, monkeypatch):
    def count_up(night, seed):
        pauses = random.Random(seed)

        def work(tx):
            number = tx.campaign.handouts.count()
            page = tx.create(Handout(title="Draft"))
            time.sleep(pauses.random() / 250)
            assert tx.campaign.handouts.count() == number + 1
            time.sleep(pauses.random() / 250)
            tx.update(page, title=f"{number:02}")

        for _ in range(10):
            night.edit(work)

    monkeypatch.setattr(locks, "SLICE", 0.002)
    monkeypatch.setattr(locks, "RETRY", 0.0002)
    nights = GameNight(), GameNight()
    for job in [elsewhere(count_up, night, seed) for seed, night in enumerate(nights * 2)]:
        job.result(PATIENCE)
    for night in nights:
        assert (titles(night), night.campaign.seq) == ([f"{number:02}" for number in range(20)], 20)


def test_writes_are_made_again_as_they_were_made(night):
    ada, bea, cy = (night.hero(name) for name in ("Ada", "Bea", "Cy"))
    yard = Scene(name="Yard", width=9, height=9, scale=5)
    night.edit(
        lambda tx: [
            tx.create(yard),
            *(tx.create(Token(scene=yard, character=one, x=1, y=1)) for one in (ada, bea, cy)),
        ]
    )

    def work(tx):
        first, second = tx.get(Character, ada.pk), tx.get(Character, ada.pk)
        tx.update(first, notes="One copy")
        tx.update(second, gm_notes="Another")
        tokens = {token.character_id: token for token in yard.tokens.all()}
        tx.delete(tokens[ada.pk])
        work_long()
        tx.update(tx.create(Token(scene=yard, character=ada, x=2, y=2)), x=3)
        tx.update(tokens[bea.pk], x=4)
        tx.update(tokens[cy.pk], x=5)
        tx.delete(tx.create(Handout(title="Gone")), alone=True)
        assert sorted(yard.tokens.values_list("x", flat=True)) == [3, 4, 5]
        work_long()

    def state():
        ada.refresh_from_db()
        return ada.notes, ada.gm_notes, dict(yard.tokens.values_list("character__name", "x")), titles(night)

    night.edit(work)
    assert state() == ("One copy", "Another", {"Ada": 3, "Bea": 4, "Cy": 5}, [])
    undo.undo(night.gm.viewer, None, night.campaign.seq)
    assert state() == ("", "", {"Ada": 1, "Bea": 1, "Cy": 1}, [])


@pytest.mark.parametrize("read_back", [False, True])
def test_a_refusal_after_giving_way_leaves_nothing(night, read_back):
    def work(tx):
        tx.create(Handout(title="Draft"))
        work_long()
        assert not read_back or titles(night) == ["Draft"]
        raise Refusal("No.")

    with pytest.raises(Refusal):
        night.edit(work)
    assert (titles(night), night.campaign.seq) == ([], 0)


def test_what_was_taken_back_is_not_written_again(night):
    def work(tx):
        with tx.attempt():
            tx.create(Handout(title="Too heavy"))
            work_long()
            assert titles(night) == ["Too heavy"]
            tx.start_over()
        tx.create(Handout(title="Request"))
        work_long()

    night.edit(work)
    assert titles(night) == ["Request"]
    assert [change["after"]["title"] for change in night.campaign.entries.get().changes] == ["Request"]


@pytest.mark.parametrize("starts_over", [False, True])
def test_a_command_that_has_written_for_itself_holds_on(night, starts_over):
    @command(Step.RECORD, allowed=Role.GM)
    def invite(tx):
        if starts_over:
            with tx.attempt():
                Invitation.objects.create(campaign=tx.campaign)
                tx.start_over()
        with transaction.atomic():
            Invitation.objects.create(campaign=tx.campaign)
        outlast_a_slice()
        assert has_the_lock()
        tx.say("Invited.")

    invite(night.gm.viewer, None)
    assert Invitation.objects.count() == 1


def test_sight_can_be_slow_and_no_panel_is_worked_out_under_the_lock(night, monkeypatch):
    teeth = [(6 + n % 2 / 10, n / 100) for n in range(600)]
    first, second = Dungeon.ambush(night), Dungeon(night, uvtt(size=(9, 7), walls=[teeth]))
    held = {"_sweep": set(), "build": set()}
    for module, name in ((sight, "_sweep"), (live, "build")):
        real = getattr(module, name)

        def spy(*args, name=name, real=real):
            if name == "_sweep":
                work_long()
            held[name].add(has_the_lock())
            return real(*args)

        monkeypatch.setattr(module, name, spy)
    first.gm("send", characters=[first.hero.pk], to_scene=second.id, to=[2.5, 2.5])
    second.gm("build", kind="wall", points=[[1, 1], [1, 4]])
    second.gm("demolish", keys=list(walls := second.scene.walls)[:50])
    undo.undo(night.gm.viewer, None)
    assert (second.at(first.hero), second.scene.walls) == ((2.5, 2.5), walls)
    assert held == {"_sweep": {False}, "build": {False}}
