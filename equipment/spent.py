"""Tells used-up items from deleted ones in data from version 0.1.0, which archived both alike."""

from typing import Any
from uuid import UUID


def mark_spent(items: Any, entries: Any, campaign_id: UUID) -> None:
    """Mark each archived item that a rule, and not Delete, took away. A migration passes its own managers."""
    doubtful = items.filter(campaign_id=campaign_id, archived=True, spent=False)
    spent = {str(pk): False for pk in doubtful.values_list("pk", flat=True)}
    steps = entries.filter(campaign_id=campaign_id, step="play", undone=False).order_by("seq")
    for kind, changes in steps.values_list("kind", "changes").iterator() if spent else ():
        for change in changes:
            if change.get("id") in spent and change["path"] == ["archived"]:
                # Delete and Restore write a note in the log, and a rule writes a card or nothing.
                spent[change["id"]] = kind != "note"
    for pk in filter(spent.get, spent):
        doubtful.filter(pk=pk).update(spent=True)
