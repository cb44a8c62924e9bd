"""An undo's conflicts, in words."""

from typing import Any

from tabletop.forms.differences import brief
from tabletop.journal.changes import ABSENT
from tabletop.journal.reversal import Conflict

CONTAINERS = {"sheet", "data", "variants", "memory"}
MOST_EDITS = 5


def described(conflict: Conflict) -> dict[str, str]:
    if not conflict.path:
        return _whole_row(conflict)
    field, before = _field(conflict.path), _words(conflict.before)
    return {
        "key": conflict.key,
        "what": f"{conflict.row}: {field}" if field else conflict.row,
        "hint": f"The step changed it from {before} to {_words(conflict.after)}.",
        "keep": f"Keep it as it is now: {_words(conflict.now)}",
        "restore": f"Go back to {before}",
    }


def _whole_row(conflict: Conflict) -> dict[str, str]:
    added = conflict.before is ABSENT
    edits = "; ".join(
        f"{_field(edit['path'])} from {_words(edit.get('before'))} to {_words(edit.get('after'))}"
        for edit in conflict.since[:MOST_EDITS]
    )
    since = f"Changed since: {edits}." if edits else "It has been worked on since."
    return {
        "key": conflict.key,
        "what": conflict.row,
        "hint": f"The step {'added it' if added else 'handed it over'}. {since}",
        "keep": "Keep it as it is now",
        "restore": "Remove it all the same" if added else "Send it back, as it is now",
    }


def _field(path: list[str]) -> str:
    return ", ".join(step.removesuffix("_id").replace("_", " ") for step in path if step not in CONTAINERS)


def _words(value: Any) -> str:
    if value is ABSENT or value in (None, "", [], {}):
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return str(value.get("label") or value.get("name") or "set")
    if isinstance(value, list):
        return ", ".join(map(_words, value))
    is_id = isinstance(value, str) and len(value) == 36 and value.count("-") == 4
    return "someone" if is_id else brief(str(value))
