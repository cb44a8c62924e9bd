"""Stores the changes of a very large entry ahead of it, in short steps. Reading the entry joins them."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from typing import Any
from uuid import uuid4

from django.db.models import Exists, OuterRef, Q

from tabletop.campaigns.models import Entry, EntryPart
from tabletop.db.transactions import writing
from tabletop.journal.changes import Change

A_PART = 500_000  # Characters. An entry that fits in one keeps its changes in its own row.


def set_apart(entry: Entry, step: Callable[[], AbstractContextManager[object]] = writing) -> Any:
    """What to store as this entry's changes, once any parts have been committed, each in its own `step`."""
    texts, key = list(_texts(entry.changes)), uuid4()
    if sum(map(len, texts)) <= A_PART:
        return entry.changes
    whose = {"campaign_id": entry.campaign_id, "command_id": entry.command_id}
    for number, text in enumerate(texts):
        with step():
            EntryPart.objects.create(key=key, number=number, text=text, **whose)
    # Histories search entries as text for these.
    index = dict.fromkeys((made["model"], made["id"], tuple(made["path"][:1])) for made in entry.changes)
    return {"key": str(key), "parts": len(texts), "index": list(index)}


def _texts(changes: Iterable[Change]) -> Iterator[str]:
    some, size = [], 0
    for text in map(json.dumps, changes):
        some.append(text)
        if (size := size + len(text)) > A_PART:
            yield f"[{','.join(some)}]"
            some, size = [], 0
    if some:
        yield f"[{','.join(some)}]"


def are_whole(stored: Any) -> bool:
    """A server that has started meanwhile will have cleared them."""
    return isinstance(stored, list) or EntryPart.objects.filter(key=stored["key"]).count() == stored["parts"]


def clear_unused(which: Q) -> None:
    """Remove the parts whose entry was never stored."""
    entry = Entry.objects.filter(campaign=OuterRef("campaign"), command_id=OuterRef("command_id"))
    unused = EntryPart.objects.filter(~Exists(entry), which)
    for pk in list(unused.values_list("pk", flat=True)):
        with writing():
            unused.filter(pk=pk).delete()
