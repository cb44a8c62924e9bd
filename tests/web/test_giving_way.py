"""On SQLite a slow command lets other campaigns write, and still commits whole or not at all."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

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
from tests.support.tables import GameNight

pytestmark = pytest.mark.skipif(not transactions.shares_one_lock(), reason="Each campaign has its own lock.")

PATIENCE = 60


@pytest.fixture
def in_savepoints(monkeypatch):
    """Inside a test's transaction a command gives way to nobody, but rolls back and writes again alike."""
    monkeypatch.setattr(locks, "queues_to_write", lambda: True)


def titles(night):
    return sorted(Handout.objects.filter(campaign=night.id).values_list("title", flat=True))


def write(night, title):
    try:
        night.edit(lambda tx: tx.create(Handout(title=title)))
    finally:
        connection.close()


def until(holds):
    pause = threading.Event()
    assert any(holds() or pause.wait(0.005) for _ in range(200 * PATIENCE))


@pytest.mark.django_db(transaction=True)
def test_another_table_writes_in_the_middle_of_a_command_and_its_own_table_after_it(monkeypatch):
    monkeypatch.setattr(locks, "SLICE", -1)
    slow, neighbour, runs, own = GameNight(), GameNight(), [], []

    def work(tx):
        runs.append(tx.create(Handout(title="First")))
        own.append(others.submit(write, slow, "Own"))
        other = others.submit(write, neighbour, "Other")
        until(transactions.someone_waits_to_write)
        tx.update(runs[0], title="Second")
        other.result(PATIENCE)
        assert others.submit(lambda: (titles(slow), connection.close())[0]).result(PATIENCE) == []
        assert (titles(slow), titles(neighbour)) == (["Second"], ["Other"])

    def keeps_writing(tx):
        """A write that is not the journal's cannot wait, so the command is run again, and holds on."""
        locks.give_way(slow=True)
        runs.append(connection.in_atomic_block)
        Invitation.objects.update_or_create(campaign=tx.campaign)
        locks.give_way(slow=True)
        runs.append(connection.in_atomic_block)

    with ThreadPoolExecutor(3) as others:
        slow.edit(work)
        own[0].result(PATIENCE)
    made = [entry.changes[0]["after"]["title"] for entry in slow.campaign.entries.order_by("seq")]
    assert (made, titles(slow), len(runs)) == (["First", "Own"], ["Own", "Second"], 1)
    slow.edit(keeps_writing)
    assert runs[1:] == [False, True, True]
    assert Invitation.objects.count() == 1


def test_writes_are_made_again_as_they_were_made(night, in_savepoints):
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
        locks.give_way(slow=True)
        tx.update(tx.create(Token(scene=yard, character=ada, x=2, y=2)), x=3)
        tx.update(tokens[bea.pk], x=4)
        tx.update(tokens[cy.pk], x=5)
        tx.delete(tx.create(Handout(title="Gone")), alone=True)
        assert sorted(yard.tokens.values_list("x", flat=True)) == [3, 4, 5]
        locks.give_way(slow=True)

    def state():
        ada.refresh_from_db()
        return ada.notes, ada.gm_notes, dict(yard.tokens.values_list("character__name", "x")), titles(night)

    night.edit(work)
    assert state() == ("One copy", "Another", {"Ada": 3, "Bea": 4, "Cy": 5}, [])
    undo.undo(night.gm.viewer, None, night.campaign.seq)
    assert state() == ("", "", {"Ada": 1, "Bea": 1, "Cy": 1}, [])


@pytest.mark.parametrize("read_back", [False, True])
def test_a_refusal_after_giving_way_leaves_nothing(night, in_savepoints, read_back):
    def work(tx):
        tx.create(Handout(title="Draft"))
        locks.give_way(slow=True)
        assert not read_back or titles(night) == ["Draft"]
        raise Refusal("No.")

    with pytest.raises(Refusal):
        night.edit(work)
    assert (titles(night), night.campaign.seq) == ([], 0)


def test_what_was_taken_back_is_not_written_again(night, in_savepoints):
    def work(tx):
        with tx.lock.attempt():
            tx.create(Handout(title="Too heavy"))
            locks.give_way(slow=True)
            assert titles(night) == ["Too heavy"]
            tx.start_over()
        tx.create(Handout(title="Request"))
        locks.give_way(slow=True)

    night.edit(work)
    assert titles(night) == ["Request"]
    assert [change["after"]["title"] for change in night.campaign.entries.get().changes] == ["Request"]


def test_a_command_that_has_written_for_itself_holds_on(night, in_savepoints):
    @command(Step.RECORD, allowed=Role.GM)
    def invite(tx):
        with transaction.atomic():
            Invitation.objects.create(campaign=tx.campaign)
        locks.give_way(slow=True)
        tx.say("Invited.")

    invite(night.gm.viewer, None)
    assert Invitation.objects.count() == 1


def test_no_sight_on_a_large_map_and_no_panel_is_worked_out_under_the_lock(night, in_savepoints, monkeypatch):
    teeth = [(6 + n % 2 / 10, n / 100) for n in range(600)]
    first, second = Dungeon.ambush(night), Dungeon(night, uvtt(size=(9, 7), walls=[teeth]))
    outside, depths = len(connection.atomic_blocks), {"_sweep": set(), "build": set()}
    for module, name in ((sight, "_sweep"), (live, "build")):
        real = getattr(module, name)

        def spy(*args, name=name, real=real):
            depths[name].add(len(connection.atomic_blocks))
            return real(*args)

        monkeypatch.setattr(module, name, spy)
    first.gm("send", characters=[first.hero.pk], to_scene=second.id, to=[2.5, 2.5])
    second.gm("build", kind="wall", points=[[1, 1], [1, 4]])
    second.gm("demolish", keys=list(walls := second.scene.walls)[:50])
    undo.undo(night.gm.viewer, None)
    assert (second.at(first.hero), second.scene.walls) == ((2.5, 2.5), walls)
    assert depths == {"_sweep": {outside}, "build": {outside}}
