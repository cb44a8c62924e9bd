"""Says in words how two values of one field differ."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tabletop.forms.nodes import Node
from tabletop.forms.shapes import Kind


def brief(text: str, limit: int = 60) -> str:
    text = " ".join(text.split()) or "nothing"
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def differences(field: Node, before: Any, after: Any) -> Iterator[str]:
    old, new = replace(field, value=before), replace(field, value=after)
    if before == after or field.shape.kind is Kind.OPAQUE:
        return
    if field.shape.is_field or before is None or after is None:
        yield f"{new.trail}: {brief(old.shown)} → {brief(new.shown)}"
    elif field.shape.kind is Kind.GROUP:
        for name, member in field.shape.members.items():
            if not member.extra.get("hidden"):
                yield from differences(new.child(name), old.child(name).value, new.child(name).value)
    elif [part.step for part in old.children] == [part.step for part in new.children]:
        for was, now in zip(old.children, new.children, strict=True):
            yield from differences(now, was.value, now.value)
    elif field.shape.kind is Kind.LIST and _only_grew(old, new):
        for was, now in zip(old.children, new.children, strict=False):
            yield from differences(now, was.value, now.value)
        added = replace(new, value=after[: len(before)])
        yield from (f"{new.trail}: added {name}" for name in _only_in(new, added))
    else:
        yield from (f"{new.trail}: removed {name}" for name in _only_in(old, new))
        yield from (f"{new.trail}: added {name}" for name in _only_in(new, old))


def _only_grew(old: Node, new: Node) -> bool:
    """Whether every row of fields kept its place and its name, so that changes within them can be told."""
    names = [[row.label for row in rows.children if not row.shape.is_field] for rows in (old, new)]
    return bool(names[0]) and names[0] == names[1][: len(names[0])]


def _only_in(rows: Node, others: Node) -> Iterator[str]:
    keyed = rows.shape.kind is Kind.TABLE
    unmatched = [row.step if keyed else row.value for row in others.children]
    for row in rows.children:
        identity = row.step if keyed else row.value
        if identity in unmatched:
            unmatched.remove(identity)
        else:
            yield brief(row.shown or "a row" if row.shape.is_field and not keyed else row.label)
