"""A long job commits in short steps that nobody sees, and one entry takes it all back."""

from contextlib import contextmanager, suppress
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.urls import reverse

from equipment import actions as gear
from equipment import catalogue
from equipment.models import CatalogueEntry, Item
from equipment.stacks import Stacks
from tabletop import rules
from tabletop.archive import actions as imports
from tabletop.archive import import_preview
from tabletop.archive.bundles import staging
from tabletop.archive.models import HeldValue, UnfinishedImport
from tabletop.campaigns.models import Campaign, EntryPart, Role, Step
from tabletop.characters import actions as characters
from tabletop.characters.models import Character
from tabletop.db.transactions import shares_one_lock
from tabletop.handouts import actions as notes
from tabletop.handouts.models import Handout
from tabletop.handouts.vault.reading import Vault
from tabletop.journal import hooks, locks, parts, pending, undo
from tabletop.journal.changes import row_json
from tabletop.journal.commands import command
from tabletop.lobby.history import entries_about
from tabletop.server import purging
from tests.support.gear import carrying

pytestmark = pytest.mark.skipif(not shares_one_lock(), reason="Each campaign has a lock of its own.")

MANY, A_STEP = 40, 10
MODELS = (CatalogueEntry, Character, Item, Handout)


@pytest.fixture(autouse=True)
def short_steps(monkeypatch, no_hurry):
    """Inside a test's transaction a command gives way to nobody, but rolls back and writes again alike."""
    monkeypatch.setattr(locks, "queues_to_write", lambda: True)
    monkeypatch.setattr(pending, "LARGE", MANY * pending.A_ROW // 2)
    monkeypatch.setattr(parts, "A_PART", 5000)
    monkeypatch.setattr(staging, "ROWS_A_STEP", A_STEP)


@pytest.fixture
def overdue(monkeypatch, short_steps):
    """In the other tests a command gives way only because it has much to write."""
    monkeypatch.setattr(locks, "LONGEST_SLICE", -1)


def rows_of(night):
    return {row.pk: row_json(row) for model in MODELS for row in model.objects.filter(campaign=night.id)}


def nothing_is_left_over():
    return Campaign.objects.count() == 1 and not (
        UnfinishedImport.objects.exists() or HeldValue.objects.exists()
    )


def after_each_step(monkeypatch, look):
    write = staging.step

    @contextmanager
    def step(mark):
        with write(mark):
            yield
        if len(connection.atomic_blocks) == outside:
            look()

    outside = len(connection.atomic_blocks)
    monkeypatch.setattr(staging, "step", step)


def sheet(night, kind="items", name="Row"):
    text = "\n".join(["Name", *(f"{name} {n}" for n in range(MANY))])
    return imports.apply, import_preview.read(text.encode(), night.game, table=kind), {}


def vault(words):
    return Vault({f"Page {n}.md": f"{words} {n}" for n in range(MANY)}, {})


def renamed_items(night):
    command, *args = sheet(night)
    command(night.gm.viewer, None, *args)
    return sheet(night, name="ROW")


def moved_folder(night):
    notes.import_vault(night.gm.viewer, None, vault("Words"), "Old")
    return notes.move_folder, "Old", "New"


def packed(night, count):
    return carrying(night, *(rules.Item(f"Thing {n}", night.game.item_schema()) for n in range(count))).pk


JOBS = {
    "items": sheet,
    "renamed items": renamed_items,
    "roster": lambda night: sheet(night, "roster"),
    "notes": lambda night: (notes.import_vault, vault("Words")),
    "folder": moved_folder,
    "copies": lambda night: (characters.add_copies, packed(night, 3), 10),
}


@pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
def test_a_job_and_its_undo_and_redo_are_unseen_until_whole(night, monkeypatch, job):
    night.hero("Bea")  # The first to arrive stocks the catalogue.
    command, *args = job(night)
    before, seq, seen = rows_of(night), night.campaign.seq + 1, []
    after_each_step(monkeypatch, lambda: seen.append(rows_of(night)))

    def in_steps(command, *args):
        """Nothing shows between the steps, and no statement carries more than a step's rows."""
        began, sizes = rows_of(night), []
        seen.clear()

        def watch(execute, sql, params, *rest):
            sizes.append(sql.count("(%s,") if sql.startswith("INSERT") else 0)
            return execute(sql, params, *rest)

        with connection.execute_wrapper(watch):
            command(night.gm.viewer, None, *args)
        assert len(seen) > MANY // A_STEP
        assert all(rows == began for rows in seen)
        assert max(sizes) == A_STEP
        assert nothing_is_left_over()
        return rows_of(night)

    after = in_steps(command, *args)
    assert sum(after[pk] != before.get(pk) for pk in after) == MANY
    assert in_steps(undo.undo, seq) == before
    assert in_steps(undo.redo, seq + 1) == after
    assert night.campaign.seq == seq + 2


@pytest.mark.parametrize("seat", ["gm", "player"])
def test_loot_is_stowed_and_moved_before_the_lock(night, overdue, monkeypatch, seat):
    monkeypatch.setattr(type(night.game), "gear_limits", lambda *args: ())
    ada, outside, depths = packed(night, MANY), len(connection.atomic_blocks), []
    night.update(night.campaign.items.first(), slot=night.game.slots[0].value)
    matching = Stacks.matching
    monkeypatch.setattr(
        Stacks, "matching", lambda *args: depths.append(len(connection.atomic_blocks)) or matching(*args)
    )
    gear.loot(getattr(night, seat).viewer, None, ada)
    assert depths == [outside] * MANY
    assert night.campaign.items.filter(character=None, slot="").count() == MANY


def test_the_last_step_can_change_a_row_that_was_staged(night):
    @command(Step.EDIT, allowed=Role.GM)
    def write_pages(tx):
        with tx.in_bulk():
            pages = [tx.create(Handout(title="Blank")) for _ in range(MANY)]
        monkeypatch.setattr(hooks, "consequences", lambda: [lambda tx: tx.update(pages[0], title="First")])

    with pytest.MonkeyPatch.context() as monkeypatch:
        write_pages(night.gm.viewer, None)
    assert night.campaign.handouts.filter(title="First").count() == 1
    assert len(night.campaign.entries.get().changes) == MANY + 1


def test_a_row_that_is_changed_deleted_and_made_again_has_its_last_values(night, overdue):
    def work(tx):
        tx.delete(tx.update(page, text="Changed", tags=["changed"]), alone=True)
        tx.create(Handout(pk=page.pk, title="Again", author=tx.viewer.member, tags=tags))
        for number in range(MANY):
            tx.create(Handout(title=f"Page {number}"))

    page, tags = Handout(title="First", author=night.gm.member), [f"tag{number}" for number in range(99)]
    night.edit(lambda tx: tx.create(page))
    night.edit(work)
    assert Handout.objects.values_list("title", "text", "tags").get(pk=page.pk) == ("Again", "", tags)


def test_an_entry_in_parts_is_searched_exported_and_imported_whole(night):
    command, *args = sheet(night)
    command(night.gm.viewer, None, *args)
    count, entry = EntryPart.objects.count(), night.campaign.entries.get()
    assert count > 1
    assert {f"Row {n}" for n in range(MANY)} <= {made["after"]["name"] for made in entry.changes}
    assert list(entries_about(night.campaign, "catalogue")) == [entry]
    archive = SimpleUploadedFile("c.zip", b"".join(night.gm.get("archive:download").streaming_content))
    night.gm.client.post(reverse("archive:import"), {"file": archive})
    staging.clear_leftovers(starting=True)
    copy = Campaign.objects.exclude(pk=night.id).get().entries.get(seq=entry.seq)
    assert (len(copy.changes), EntryPart.objects.count()) == (len(entry.changes), 2 * count)
    EntryPart.objects.filter(number=1).delete()
    with pytest.raises(EntryPart.DoesNotExist, match=f"{count - 1} of its {count} parts"):
        night.campaign.entries.get()


def test_one_large_change_is_also_stored_ahead_of_its_entry(night, overdue):
    @command(Step.EDIT, allowed=Role.GM)
    def remember(tx):
        tx.update(tx.campaign, memory={"long": "x" * 2 * parts.A_PART})

    remember(night.gm.viewer, None)
    assert EntryPart.objects.count() == 1
    assert night.campaign.entries.get().changes[0]["after"] == "x" * 2 * parts.A_PART


class Killed(BaseException):
    pass


@pytest.mark.parametrize("job", [sheet, renamed_items])
def test_a_crash_midway_leaves_nothing_once_the_server_starts_again(night, monkeypatch, job):
    command, *args = job(night)
    before, steps, stored = rows_of(night), [], EntryPart.objects.count()

    def crash():
        steps.append(None)
        if len(steps) == 3:
            raise Killed

    with monkeypatch.context() as dying:
        after_each_step(dying, crash)
        dying.setattr(staging, "discard", lambda mark: None)
        dying.setattr(parts, "clear_unused", lambda which: None)
        with pytest.raises(Killed):
            command(night.gm.viewer, None, *args)
    assert rows_of(night) == before
    assert not nothing_is_left_over()
    assert EntryPart.objects.count() > stored
    staging.clear_leftovers(starting=True)
    assert EntryPart.objects.count() == stored
    assert nothing_is_left_over()
    assert CatalogueEntry.objects.count() == night.campaign.catalogue.count()


def test_a_job_whose_staging_fails_starts_again_even_if_it_would_catch_the_error(night, monkeypatch):
    def work(tx):
        page = tx.update(tx.get(Handout, first.pk), text="Changed")
        for number in range(MANY):
            tx.create(Handout(title=f"Page {number}"))
        with suppress(Exception):
            page.refresh_from_db()

    def fail_once():
        if HeldValue.objects.exists() and not failed:
            failed.append(None)
            raise OperationalError("database or disk is full")

    night.edit(lambda tx: tx.create(Handout(title="First")))
    first, failed = night.campaign.handouts.get(), []
    after_each_step(monkeypatch, fail_once)
    night.edit(work)
    assert failed and night.campaign.handouts.count() == MANY + 1
    assert nothing_is_left_over()


def test_a_server_that_starts_spares_the_parts_of_an_import_begun_meanwhile(night, monkeypatch):
    def begin_another(mark):
        UnfinishedImport.objects.create(campaign_id=night.id, expires=mark.expires)
        EntryPart.objects.create(campaign_id=night.id, command_id=uuid4(), key=uuid4(), number=0, text="[]")

    staging.claim(uuid4())
    monkeypatch.setattr(staging, "discard", begin_another)
    staging.clear_leftovers(starting=True)
    assert EntryPart.objects.exists()


def test_a_job_starts_again_if_another_process_changed_the_campaign_while_it_was_staged(night, monkeypatch):
    (command, *args), once, sent = sheet(night), uuid4(), uuid4()
    after_each_step(monkeypatch, lambda: catalogue.add_entry(night.gm.viewer, once, "row 7"))
    done = command(night.gm.viewer, sent, *args)
    assert done["seq"] == night.campaign.seq
    assert command(night.gm.viewer, sent, *args) == done
    names = night.campaign.catalogue.filter(name__istartswith="row").values_list("name", flat=True)
    assert sorted(names) == sorted(f"Row {n}" for n in range(MANY))
    assert nothing_is_left_over()


def test_an_undo_keeps_a_character_who_was_edited_while_it_was_staged(night, monkeypatch):
    command, *args = sheet(night, "roster")
    seq = command(night.gm.viewer, None, *args)["seq"]
    edited = night.campaign.characters.get(name="Row 3")
    after_each_step(monkeypatch, lambda: edited.notes or night.update(edited, notes="Mine"))
    undo.undo(night.gm.viewer, None, seq)
    assert list(night.campaign.characters.values_list("notes", "archived")) == [("Mine", True)]


def test_a_job_meets_a_change_to_what_it_only_read(night, monkeypatch):
    ada, once, gm = packed(night, 2), uuid4(), night.gm.viewer
    after_each_step(monkeypatch, lambda: gear.add(gm, once, str(ada), name="Rope"))
    characters.add_copies(gm, None, ada, 10)
    assert night.campaign.items.filter(name="Rope").count() == 11


def test_rows_that_could_not_be_cleared_hold_up_neither_redo_nor_the_purge(night, monkeypatch):
    command, *args = sheet(night)
    seq = command(night.gm.viewer, None, *args)["seq"]
    imported = rows_of(night)

    def no_room_to_delete(execute, sql, *rest):
        if sql.startswith("DELETE"):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    with connection.execute_wrapper(no_room_to_delete):
        undo.undo(night.gm.viewer, None, seq)
    assert not nothing_is_left_over()
    assert purging.unused().sizes == {}
    undo.redo(night.gm.viewer, None, seq + 1)
    assert rows_of(night) == imported
    assert nothing_is_left_over()
