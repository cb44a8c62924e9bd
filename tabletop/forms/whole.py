"""An ordinary Django form for the simple fields of a schema, submitted all at once."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms
from pydantic import BaseModel, ValidationError

from tabletop.forms.fields import LinesField
from tabletop.forms.nodes import Node, tree
from tabletop.forms.reading import Invalid, read
from tabletop.forms.shapes import Kind
from tabletop.rules.complaints import complaint, field_name, problem


class SchemaForm(forms.Form):
    """Once valid, `value` is an instance of the schema. Lists, tables and blank numbers keep their start.

    A subclass may declare fields of its own, which come first.
    """

    value: Any = None

    def __init__(
        self,
        schema: type[BaseModel],
        *args: Any,
        start: BaseModel | Mapping[str, Any] | None = None,
        only: Sequence[str] = (),
        skip: Sequence[str] = (),
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.schema = schema
        self.root = tree(schema, start or {})
        members = [m for m in self.root.children if m.step not in skip and (not only or m.step in only)]
        self.nodes = {node.path: node for node in _simple(members) if node.path not in self.fields}
        self.fields.update({path: _django_field(node) for path, node in self.nodes.items()})

    def schema_fields(self) -> list[forms.BoundField]:
        return [self[path] for path in self.nodes]

    def clean(self) -> dict[str, Any]:
        root = self.root
        for path, node in self.nodes.items():
            typed = self.cleaned_data.get(path)
            if typed is None or (typed == "" and _blank_keeps_start(node)):
                continue
            try:
                value = read(node.shape, typed if isinstance(typed, list) else [str(typed)])
            except Invalid as invalid:
                self.add_error(path, str(invalid))
            else:
                root = tree(self.schema, root.at(path).root_with(value))
        try:
            self.value = self.schema.model_validate(root.value)
        except ValidationError as errors:
            for error in errors.errors():
                path = ".".join(map(str, error["loc"]))
                if path in self.nodes:
                    self.add_error(path, complaint(error))
                else:
                    self.add_error(None, problem(error, field_name(self.schema, error)))
        return self.cleaned_data


def _simple(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        if node.shape.is_field:
            yield node
        elif node.shape.kind is Kind.GROUP:
            yield from _simple(node.children)


def _blank_keeps_start(node: Node) -> bool:
    return not (node.shape.optional or node.shape.kind is Kind.TEXT or "" in node.shape.choices)


def _django_field(node: Node) -> forms.Field:
    shape = node.shape
    common = {"label": node.trail, "help_text": shape.help, "initial": node.value, "required": False}
    choices = [(str(value), text) for value, text in shape.choices.items()]
    match shape.kind:
        case Kind.SWITCH:
            return forms.BooleanField(**common)
        case Kind.CHOICE:
            return forms.ChoiceField(choices=[("", "Not set")] * shape.optional + choices, **common)
        case Kind.CHOICES:
            return forms.MultipleChoiceField(choices=choices, widget=forms.CheckboxSelectMultiple, **common)
        case Kind.WHOLE | Kind.DECIMAL:
            limits = {"min": shape.low, "max": shape.high, "step": 1 if shape.kind is Kind.WHOLE else "any"}
            attrs = {name: limit for name, limit in limits.items() if limit is not None}
            return forms.CharField(widget=forms.NumberInput(attrs), **common)
    if node.is_multiline:
        return LinesField(widget=forms.Textarea({"rows": 3}), **common)
    return forms.CharField(**common)
