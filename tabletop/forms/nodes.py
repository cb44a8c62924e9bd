"""A stored JSON value together with its shape, so that each part knows its path and its words."""

import json
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from django.utils.functional import cached_property
from pydantic import BaseModel

from tabletop.forms.shapes import Kind, Shape, words

LONG_TEXT = 200  # A field that allows more than this gets several lines.


@dataclass(frozen=True, eq=False)
class Node:
    shape: Shape
    value: Any
    step: str = ""
    parent: "Node | None" = None

    @cached_property
    def lineage(self) -> tuple["Node", ...]:
        """From just below the root down to this node."""
        return (*self.parent.lineage, self) if self.parent else ()

    @cached_property
    def path(self) -> str:
        return path_of(node.step for node in self.lineage)

    def at(self, path: str) -> "Node":
        """Raises LookupError if the path leads nowhere."""
        node = self
        for step in path.split(".") if path else ():
            node = node.child(unquote(step))
        return node

    @cached_property
    def _reached(self) -> dict[str, "Node"]:
        return {}

    def child(self, step: str) -> "Node":
        """The same node each time, so that a row's label is worked out once for all its fields."""
        if step not in self._reached:
            self._reached[step] = self._child(step)
        return self._reached[step]

    def _child(self, step: str) -> "Node":
        shape, value = self.shape, self.value
        if value is None:
            raise LookupError(step)
        if shape.kind is Kind.GROUP:
            member = shape.members[step]
            if not shape.schema:
                return Node(member, value[int(step)], step, self)
            return Node(member, value[step] if step in value else member.default(), step, self)
        if shape.kind is Kind.TABLE and shape.item:
            return Node(shape.item, value[step] if step in value else shape.item.default(), step, self)
        if shape.kind is Kind.LIST and shape.item and step.isdecimal() and len(step) < 6:
            return Node(shape.item, value[int(step)], step, self)
        raise LookupError(step)

    @cached_property
    def children(self) -> list["Node"]:
        if self.value is None or self.shape.is_field or self.shape.kind is Kind.OPAQUE:
            return []
        if self.shape.kind is Kind.LIST:
            return [self.child(str(index)) for index in range(len(self.value))]
        if self.shape.kind is Kind.TABLE:
            return [self.child(key) for key in self.value]
        return [self.child(name) for name, member in self.shape.members.items() if self._draws(member)]

    def _draws(self, member: Shape) -> bool:
        return self._applies(member) and member.kind is not Kind.OPAQUE and not member.extra.get("hidden")

    def _applies(self, member: Shape) -> bool:
        """`when` maps a neighbouring field to the values for which this one applies. See `rules.Schema`."""
        return all(self._in_force(name) in values for name, values in member.extra.get("when", {}).items())

    def _in_force(self, name: str) -> Any:
        field = self.child(name)
        required = field.shape.info is None or field.shape.info.is_required()
        return field.value if required or self._applies(field.shape) else field.shape.default()

    @property
    def is_row(self) -> bool:
        return self.parent is not None and self.parent.shape.kind in (Kind.LIST, Kind.TABLE)

    @cached_property
    def label(self) -> str:
        if not (self.parent and self.is_row):
            return self.shape.label
        if key := self.parent.shape.key:
            labels = {**self.parent.shape.extra.get("labels", {}), **key.choices}
            return str(labels.get(self.step) or words(self.step))
        names = (child.shown for child in self.children if child.names_its_row)
        return next(names, f"{self.parent.label} {int(self.step) + 1}")

    @property
    def names_its_row(self) -> bool:
        return self.shape.kind in (Kind.TEXT, Kind.CHOICE) and bool(self.value) and self.step != "id"

    @property
    def trail(self) -> str:
        """Such as "Skills › Stealth › Ranks"."""
        return " › ".join(node.label for node in self.lineage if not node.shape.extra.get("inline"))

    @cached_property
    def shown(self) -> str:
        """The value in words."""
        shape, value = self.shape, self.value
        if value is None or value in ("", [], {}):
            return shape.choices.get("", "") if shape.kind is Kind.CHOICE and value == "" else ""
        match shape.kind:
            case Kind.SWITCH:
                return "Yes" if value else "No"
            case Kind.CHOICE:
                return shape.choices.get(value, words(value))
            case Kind.CHOICES:
                return ", ".join(shape.choices.get(each, words(each)) for each in value)
            case Kind.DECIMAL:
                return str(value).removesuffix(".0")
            case Kind.LIST:
                return ", ".join(row.shown if row.shape.is_field else row.label for row in self.children)
            case Kind.GROUP | Kind.TABLE:
                return " · ".join(f"{part.label}: {part.shown}" for part in self.children if part.is_notable)
            case Kind.OPAQUE:
                return ""
        return str(value)

    @property
    def is_notable(self) -> bool:
        """Worth a place in a one-line summary."""
        if self.parent and self.shown == self.parent.label:
            return False
        return bool(self.shown) and (self.is_row or self.value != self.shape.default())

    @property
    def is_multiline(self) -> bool:
        roomy = self.shape.extra.get("multiline", (self.shape.high or 0) > LONG_TEXT)
        return self.shape.kind is Kind.TEXT and (roomy or "\n" in str(self.value))

    @property
    def token(self) -> str:
        """The value as a browser sends it back, to prove what it was looking at."""
        return json.dumps(self.value, sort_keys=True, ensure_ascii=False)

    @property
    def stamp(self) -> str:
        return checksum(self.token)

    @cached_property
    def landmarks(self) -> list[tuple[int, str]]:
        """The length of each list above this node, with the name of the row that it is in."""
        if not self.parent:
            return []
        in_a_list = self.parent.shape.kind is Kind.LIST
        return self.parent.landmarks + ([(len(self.parent.value), checksum(self.label))] if in_a_list else [])

    def root_with(self, value: Any) -> Any:
        """A copy of the whole document with this node's value replaced."""
        if self.parent is None:
            return value
        siblings = self.parent.value.copy()
        siblings[int(self.step) if isinstance(siblings, list) else self.step] = value
        return self.parent.root_with(siblings)


def tree(schema: type[BaseModel], data: BaseModel | Mapping[str, Any]) -> Node:
    value = data.model_dump(mode="json") if isinstance(data, BaseModel) else dict(data)
    return Node(Shape(Kind.GROUP, schema=schema), value)


def path_of(steps: Iterable[object]) -> str:
    # A table's keys are typed by people, and may hold dots.
    return ".".join(str(step).replace("%", "%25").replace(".", "%2E") for step in steps)


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):x}"
