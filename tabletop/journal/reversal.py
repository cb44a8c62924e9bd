"""Putting an entry's recorded values back. Nothing is ever inverted by arithmetic."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, groupby
from typing import Any

from django.apps import apps
from django.db import IntegrityError
from pydantic import ValidationError

from tabletop.campaigns.models import CampaignRow, Entry, Journalled, Step
from tabletop.journal.changes import (
    ABSENT,
    Change,
    column_json,
    column_value,
    columns,
    differences,
    row_json,
    value_at,
    with_value,
)
from tabletop.journal.changes import change as recorded
from tabletop.journal.merging import OverlapError, without_edit
from tabletop.journal.naming import remove_unless_named
from tabletop.journal.rows import Rows
from tabletop.journal.tx import Tx
from tabletop.journal.versions import GAME_DATA, restated
from tabletop.rules import Refusal, Schema
from tabletop.rules.definitions.problems import Unsound, place

KEEP, RESTORE = "keep", "restore"


@dataclass(frozen=True)
class Conflict:
    key: str
    row: str
    path: list[str]
    before: Any
    after: Any
    now: Any
    since: Sequence[Change] = ()  # The edits to a row that the step made or handed over.


class Conflicts(Refusal):
    """Values that were edited after the step. The GM answers KEEP or RESTORE for each key."""

    def __init__(self, conflicts: list[Conflict]) -> None:
        super().__init__("Some of this has been changed since. Choose what to keep.")
        self.conflicts = conflicts


def reverse(tx: Tx, entry: Entry, choices: Mapping[str, str], earlier: Sequence[Entry] = ()) -> None:
    """Take back an entry, with any `earlier` parts of its action, newest first. All of it or none."""
    changes = restated(tx, [*reversed(earlier), entry])
    rows = Rows(tx, changes)
    try:
        with tx.in_bulk():
            spared, conflicts = _settle_rows_with_a_past(tx, rows, entry, changes, choices)
            left = [(index, change) for index, change in enumerate(changes) if change["id"] not in spared]
            for _, run in groupby(reversed(left), lambda pair: (pair[1]["id"], pair[1]["path"][:1])):
                for index, change in _restore_together(rows, list(run)):
                    if conflict := _reverse_change(tx, rows, change, str(index), choices.get(str(index))):
                        conflicts.append(conflict)
        if rows.unwanted and not conflicts:
            remove_unless_named(tx, rows)
    except IntegrityError:
        raise Refusal("That cannot be put back, because something else has taken its place.") from None
    if conflicts:
        raise Conflicts(conflicts[::-1])
    _require_loadable(tx, rows)


def _settle_rows_with_a_past(
    tx: Tx, rows: Rows, entry: Entry, changes: Sequence[Change], choices: Mapping[str, str]
) -> tuple[set[str], list[Conflict]]:
    """Archive each character that the step made, and ask about each item handed over, if worked on since.

    Returns the ids of the rows to leave alone, and the questions. Such a character is kept whole, with
    their belongings: they can be restored, and undo may need them again.
    """
    made = {change["id"] for change in changes if not change["path"] and "after" in change}
    characters = made & set(entry.subjects.split())
    later = tx.campaign.entries.filter(seq__gt=entry.seq, step__in=[Step.PLAY, Step.EDIT], undone=False)
    listed = later.values_list("subjects", flat=True) if characters else ()
    concerned = {ref for subjects in listed for ref in subjects.split()}
    edits = defaultdict(list)
    if any(change["path"] == ["character_id"] for change in changes):
        for edit in chain.from_iterable(later.values_list("changes", flat=True)):
            edits[edit["id"]].append(edit)
    spared: set[str] = set()
    conflicts = []
    for index, change in enumerate(changes):
        moved, choice = change["path"] == ["character_id"], choices.get(str(index))
        if not (moved or (change["id"] in characters and not change["path"])):
            continue
        if (row := rows.get(apps.get_model(change["model"]), change["id"])) is None:
            continue
        if (words := row.names_rows_in) and not moved and getattr(row, words) != change["after"].get(words):
            continue  # A page that was written in since. The GM is asked, and may well keep it.
        belongings = {str(dependant.pk) for dependant in rows.dependants(row)}
        since = edits.get(change["id"], []) if moved else []
        if not (since or change["id"] in concerned or not belongings <= made):
            continue
        if not moved:
            tx.update(row, **row.taken_back)
        elif choice not in (KEEP, RESTORE) and not row.archived:
            conflicts.append(_row_conflict(str(index), row, change, since))
        if choice != RESTORE or not moved:
            spared |= {change["id"], *belongings}
    return spared, conflicts[::-1]


def _row_conflict(key: str, row: Journalled, change: Change, since: Sequence[Change]) -> Conflict:
    return Conflict(
        key, str(row), [], change.get("before", ABSENT), change.get("after"), row_json(row), since
    )


def _require_loadable(tx: Tx, rows: Rows) -> None:
    """Old values meet newer ones here, and perhaps a newer version of the game."""
    try:
        game = tx.campaign.ruleset
    except Unsound as unsound:
        needs_it = place(tx.campaign.definition, unsound.problems[0].path)
        raise Refusal(
            f"That cannot be put back, since the game has changed. {needs_it} depends on it."
        ) from None
    except Refusal as refusal:
        raise Refusal(f"That cannot be put back, since the game has changed. {refusal}") from None
    for row in (row for row in tx.touched if rows.get(type(row), str(row.pk))):
        for stored, what in GAME_DATA.items():
            if stored not in tx.touched[row]:
                continue
            try:
                game.load(what, getattr(row, stored), getattr(row, "version", None))
            except ValidationError:
                raise Refusal(f"That cannot be put back: it no longer fits {row}.") from None


def _restore_together(rows: Rows, run: list[tuple[int, Change]]) -> list[tuple[int, Change]]:
    """Put back the keys of one column that nobody has changed since, and return the other changes.

    One by one, each of 20,000 erased walls would copy and compare all the rest.
    """
    paths, first = {tuple(change["path"]) for _, change in run}, run[0][1]
    if len(run) == 1 or len(paths) < len(run) or any(len(path) != 2 for path in paths):
        return run
    row, column = rows.get(apps.get_model(first["model"]), first["id"]), first["path"][0]
    if row is None or not isinstance(now := column_json(row, column), dict):
        return run
    restored, others = dict(now), []
    for index, change in run:
        if now.get(key := change["path"][1], ABSENT) == change.get("after", ABSENT):
            restored[key] = change.get("before", ABSENT)
        else:
            others.append((index, change))
    _restore(rows, row, [column], {key: value for key, value in restored.items() if value is not ABSENT})
    return others


def _reverse_change(tx: Tx, rows: Rows, change: Change, key: str, choice: str | None) -> Conflict | None:
    model, path = apps.get_model(change["model"]), change["path"]
    before, after = change.get("before", ABSENT), change.get("after", ABSENT)
    row = rows.get(model, change["id"])
    if row is None:
        if not path and before is not ABSENT:
            _recreate(rows, model, change["id"], before)
        return None

    now = value_at(column_json(row, path[0]), path[1:]) if path else row_json(row)
    if now == before:
        return None
    if now != after and path and path[0] in row.derived:
        return None
    if now != after and path and path[0] in (*GAME_DATA, "definition"):
        with suppress(OverlapError):
            _restore(rows, row, path, without_edit(*_or_shipped(tx, path, before, after, now)))
            return None
    created = not path and after is not ABSENT
    # A column that is newer than the entry is no edit.
    since = list(differences(after, {name: now.get(name) for name in after}, ())) if created else []
    edited = bool(since) or bool(rows.dependants(row)) if created else now != after
    if edited and created and getattr(row, "archived", False):
        return None
    if edited and choice not in (KEEP, RESTORE):
        if path:
            return Conflict(key, str(row), path, before, after, now)
        return _row_conflict(key, row, change, [recorded(row, *edit) for edit in since])
    if edited and choice == KEEP:
        return None
    if path:
        _restore(rows, row, path, before)
    elif edited and hasattr(row, "archived"):
        tx.update(row, **row.taken_back)
    elif before is ABSENT and row.kept_while_named:
        rows.unwanted.append(row)
    elif before is ABSENT:
        rows.delete(row)
    return None


def _or_shipped(tx: Tx, path: list[str], *values: Any) -> Sequence[Any]:
    """A table of the variants is not stored while it is as the game ships it."""
    if path[0] != "variants" or len(path) != 2 or ABSENT not in values:
        return values
    shipped = getattr(tx.campaign.ruleset.variants_schema(), path[1], None)
    if not (isinstance(shipped, tuple) and all(isinstance(row, Schema) for row in shipped)):
        return values
    rows = [row.model_dump(mode="json", exclude_defaults=True) for row in shipped]
    return [rows if value is ABSENT else value for value in values]


def _restore(rows: Rows, row: Journalled, path: list[str], value: Any) -> None:
    column = path[0]
    stored = with_value(column_json(row, column), path[1:], value)
    _require_parents(rows, type(row), {column: stored})
    rows.update(row, **{column: column_value(type(row), column, stored)})


def _recreate(rows: Rows, model: type[CampaignRow], row_id: str, stored: dict[str, Any]) -> None:
    known = {column: value for column, value in stored.items() if column in columns(model)}
    _require_parents(rows, model, known)
    values = {column: column_value(model, column, value) for column, value in known.items()}
    rows.create(model(id=model._meta.pk.to_python(row_id), **values))


def _require_parents(rows: Rows, model: type[Journalled], stored: dict[str, Any]) -> None:
    # Foreign keys are only checked at commit, which is too late for a clear message.
    for column, value in stored.items():
        parent = columns(model)[column].related_model
        if not (value and isinstance(parent, type) and issubclass(parent, CampaignRow)):
            continue
        if rows.get(parent, value) is None:
            raise Refusal(f"That cannot be put back: its {parent._meta.verbose_name} is gone.")
