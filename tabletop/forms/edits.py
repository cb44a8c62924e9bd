"""One change to one field, checked against what its writer last saw."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.http import QueryDict
from pydantic import BaseModel, ValidationError

from tabletop.forms.differences import brief, differences
from tabletop.forms.nodes import Node, tree
from tabletop.forms.reading import Invalid as Invalid
from tabletop.forms.reading import read
from tabletop.forms.shapes import LONGEST_KEY, MOST_ROWS, Kind
from tabletop.rules import Refusal, Schema
from tabletop.rules.complaints import complaint

ROW_GONE = "Someone has just removed a row here, so this was not saved. Check the list and try again."


class Conflict(Refusal):
    """Someone else changed the field first. The later writer chooses."""

    def __init__(self, current: Node) -> None:
        super().__init__(f"Someone else changed this to “{current.shown or 'nothing'}”.")
        self.current = current


@dataclass(frozen=True)
class Applied:
    data: dict[str, Any]  # The whole document as JSON, validated.
    node: Node  # The field as it now stands, or the list that gained or lost a row.
    summary: str  # Such as "Strength: 10 → 12". Empty if nothing changed.


@dataclass(frozen=True)
class Edit:
    path: str
    typed: tuple[str, ...] = ()
    old: str | None = None  # `Node.token` as the writer saw it, or `Node.stamp` for a removal.
    operation: str = "set"  # Or "add", "remove", or one that the caller carries out with `apply_with`.
    landmarks: str = ""

    @classmethod
    def from_post(cls, post: QueryDict) -> "Edit":
        return cls(
            path=post.get("path", ""),
            typed=tuple(post.getlist("value")),
            old=post.get("old"),
            operation=post.get("operation", "set"),
            landmarks=post.get("landmarks", ""),
        )

    def apply(self, schema: type[BaseModel], data: BaseModel | Mapping[str, Any]) -> Applied:
        """Call it under the campaign's lock, on the newest data. Raises Invalid or Conflict."""
        node = self._locate(tree(schema, _validated(schema, data)))
        if locked := next((one for one in node.lineage if one.shape.extra.get("locked")), None):
            raise Invalid(f"“{locked.shape.label}” is kept by the game's rules, and cannot be edited.")
        if self.operation == "set":
            return self._set(schema, node)
        if self.operation == "add":
            return _changed(schema, node, self._with_row(node))
        if self.operation == "remove":
            return self._remove(schema, node)
        raise Invalid("That is not something that can be done to a field.")

    def apply_with(
        self, change: Callable[[str, str], BaseModel], schema: type[BaseModel], data: BaseModel
    ) -> Applied:
        """As `apply`, where `change` makes the new document from the path and the typed value."""
        root = tree(schema, data)
        changed = change(self._locate(root).path, self.typed[0] if self.typed else "")
        return _changed(schema, root, changed.model_dump(mode="json"))

    def _locate(self, root: Node) -> Node:
        try:
            node = root.at(self.path)
        except LookupError:
            raise Invalid(ROW_GONE if self.landmarks else "There is no such field.") from None
        # Rows are found by position. One has moved if its list's length and its name both differ.
        for seen, (length, name) in zip(self.landmarks.split(), node.landmarks, strict=False):
            seen_length, _, seen_name = seen.partition(":")
            if seen_length != str(length) and seen_name != name:
                raise Invalid(ROW_GONE)
        return node

    def _set(self, schema: type[BaseModel], node: Node) -> Applied:
        for row in node.lineage:
            # Setting a value under a key that a table lacks adds that row.
            table = row.parent
            if (
                table
                and table.shape.key
                and row.step not in table.value
                and _new_key(table, [row.step]) != row.step
            ):
                raise Invalid("A row's name cannot begin or end with a space.")
        applied = _changed(schema, node, read(node.shape, self.typed))
        if applied.node.value != node.value and self.old not in (None, node.token):
            raise Conflict(node)
        return applied

    def _with_row(self, node: Node) -> Any:
        shape, rows = node.shape, node.value
        if rows is None and shape.optional:
            return shape.blank()
        if shape.item is None:
            raise Invalid("Nothing can be added here.")
        if shape.key:
            return {**rows, _new_key(node, self.typed): shape.item.blank()}
        _require_room(node)
        return [*rows, self._new_row(node)]

    def _new_row(self, node: Node) -> Any:
        assert node.shape.item
        row = node.shape.item.blank()
        if not self.typed or not isinstance(row, dict):
            return row
        try:
            preset = json.loads(self.typed[0])
            return row | {name: read(node.shape.item.members[name], [str(preset[name])]) for name in preset}
        except (ValueError, LookupError, TypeError, RecursionError):
            raise Invalid("That is not a row of this list.") from None

    def _remove(self, schema: type[BaseModel], node: Node) -> Applied:
        if self.old is not None and self.old != node.stamp:
            raise Invalid("Someone has just changed this row, so it was kept. Check it and try again.")
        if not (node.parent and node.is_row):
            return _changed(schema, node, None)
        rows = node.parent.value.copy()
        if node.parent.shape.kind is Kind.TABLE:
            rows.pop(node.step, None)
            return _changed(schema, node.parent, rows)
        del rows[int(node.step)]
        applied = _changed(schema, node.parent, rows)
        if (mended := _left_by(node, applied.node.value)) == applied.node.value:
            return applied
        after = _changed(schema, applied.node, mended)
        return replace(after, summary="; ".join(filter(None, (applied.summary, after.summary))))


def _left_by(row: Node, rest: list[Any]) -> list[Any]:
    kind = row.shape.schema
    if not (kind and issubclass(kind, Schema)) or kind.when_removed is Schema.when_removed:
        return rest
    others = [kind.model_validate(other) for other in rest]
    left = kind.model_validate(row.value).when_removed(others, int(row.step))
    return [other.model_dump(mode="json") for other in left]


def _require_room(rows: Node) -> None:
    if len(rows.value) >= MOST_ROWS:
        raise Invalid(f"There is room for at most {MOST_ROWS} rows.")


def _new_key(table: Node, typed: Sequence[str]) -> str:
    assert table.shape.key
    _require_room(table)
    key = str(read(table.shape.key, typed))
    if not 0 < len(key) <= LONGEST_KEY:
        raise Invalid(f"Give the new row a name of at most {LONGEST_KEY} characters.")
    if key in table.value:
        raise Invalid(f"There is already a row called {brief(key)}.")
    return key


def _changed(schema: type[BaseModel], node: Node, value: Any) -> Applied:
    root = tree(schema, _validated(schema, node.root_with(value)))
    try:
        after = root.at(node.path)
    except LookupError:  # The schema's own validator dropped the row.
        after = replace(node, value=value)
    return Applied(root.value, after, "; ".join(differences(node, node.value, after.value)))


def _validated(schema: type[BaseModel], data: Any) -> BaseModel:
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        raise Invalid(complaint(error.errors()[0])) from None
