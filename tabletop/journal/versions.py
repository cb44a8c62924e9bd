"""Restates an entry's changes in the game's present version, so that old values never meet upgraded data."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.apps import apps
from pydantic import ValidationError

from tabletop.campaigns.models import Campaign, Entry, Journalled
from tabletop.journal.changes import ABSENT, Change, change, differences, with_value
from tabletop.journal.tx import Tx
from tabletop.rules import Refusal, Ruleset
from tabletop.rules.ruleset import Stored

# The columns that hold what only a ruleset understands. Each has a `version` beside it.
GAME_DATA: dict[str, Stored] = {"sheet": "sheet", "data": "item", "variants": "variants"}

State = dict[str, Any]  # A row's game data and its version, by column.


class _Span(NamedTuple):
    before: State
    after: State


def schema_of(game: Ruleset, column: str) -> Any:
    return getattr(game, f"{GAME_DATA[column]}_schema")


def restated(tx: Tx, parts: Sequence[Entry]) -> list[Change]:
    """The changes of these entries, oldest first. A row that they would mix versions in is upgraded here."""
    game = tx.campaign.ruleset
    rows = _versioned_rows(tx, parts) if game.version > 1 else {}
    spans = _spans(tx.campaign, parts, rows) if rows else {}
    mixed = {
        row_id
        for (_, row_id), span in spans.items()
        if {state["version"] for state in span} != {_state(rows[row_id])["version"]}
    }
    changes = []
    for part in parts:
        found = []
        for row_id in sorted(mixed):
            if span := spans.get((part.seq, row_id)):
                before, after = (_upgraded(game, rows[row_id], state) for state in span)
                found += [change(rows[row_id], *each) for each in differences(before, after, ())]
        changes += [
            made for made in part.changes if not (made["id"] in mixed and _is_versioned(made))
        ] + found
    for row in (rows[row_id] for row_id in sorted(mixed)):
        tx.update(row, **_upgraded(game, row, _state(row)))
    return changes


def _is_versioned(made: Change) -> bool:
    return bool(made["path"]) and made["path"][0] in (*GAME_DATA, "version")


def _versioned_rows(tx: Tx, parts: Iterable[Entry]) -> dict[str, Journalled]:
    wanted = {(made["model"], made["id"]) for part in parts for made in part.changes if _is_versioned(made)}
    rows: dict[str, Journalled] = {}
    for label, row_id in wanted:
        model = apps.get_model(label)
        row = tx.campaign
        if model is not Campaign:
            row = model._default_manager.filter(campaign=tx.campaign, pk=row_id).first()
        if hasattr(row, "version"):
            rows[row_id] = row
    return rows


def _state(row: Journalled) -> State:
    return {column: getattr(row, column) for column in (*GAME_DATA, "version") if hasattr(row, column)}


def _spans(
    campaign: Campaign, parts: Sequence[Entry], rows: dict[str, Journalled]
) -> dict[tuple[int, str], _Span]:
    """Each row as each part found it and left it, by walking the journal back from now."""
    states = {row_id: _state(row) for row_id, row in rows.items()}
    seqs, spans = {part.seq for part in parts}, {}
    since = campaign.entries.filter(seq__gte=min(seqs)).order_by("-seq").values_list("seq", "changes")
    for seq, changes in since.iterator():
        after = dict(states)
        for made in (made for made in reversed(changes) if made["id"] in states):
            row_id = made["id"]
            if _is_versioned(made):
                states[row_id] = with_value(states[row_id], made["path"], made.get("before", ABSENT))
                if seq in seqs:
                    spans[seq, row_id] = _Span(states[row_id], after[row_id])
            elif not made["path"] and "before" in made:  # Deleted here, and made again since.
                states[row_id] = {column: made["before"][column] for column in states[row_id]}
    return spans


def _upgraded(game: Ruleset, row: Journalled, state: State) -> State:
    (column,) = state.keys() - {"version"}
    try:
        loaded = game.load(GAME_DATA[column], state[column], state["version"])
    except ValidationError:
        raise Refusal(f"That cannot be put back: it no longer fits {row}.") from None
    data = loaded.model_dump(mode="json", exclude_defaults=column == "variants")
    return {column: data, "version": game.version}
