"""An undo's conflicts, in words."""

from typing import Any

from tabletop.forms.differences import brief
from tabletop.journal.changes import ABSENT
from tabletop.journal.reversal import Conflict

CONTAINERS = {"sheet", "data", "variants", "memory"}


def described(conflict: Conflict) -> dict[str, str]:
    steps = [step.removesuffix("_id").replace("_", " ") for step in conflict.path if step not in CONTAINERS]
    return {
        "key": conflict.key,
        "what": f"{conflict.row}: {', '.join(steps)}" if steps else conflict.row,
        "before": _words(conflict.before),
        "after": _words(conflict.after) if conflict.path else "added",
        "now": _words(conflict.now) if conflict.path else "changed since",
    }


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
