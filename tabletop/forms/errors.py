"""Turns the errors of an ordinary Django form into a refusal."""

from typing import Any

from django import forms

from tabletop.rules import Refusal
from tabletop.rules.complaints import requirement

# Django's codes, each with pydantic's name for the same error and for its limit.
_TYPES = {
    "required": ("missing", ""),
    "min_value": ("greater_than_equal", "ge"),
    "max_value": ("less_than_equal", "le"),
    "max_length": ("string_too_long", "max_length"),
    "invalid_choice": ("choice", ""),
}
_INVALID: dict[type[forms.Field], str] = {
    forms.IntegerField: "int",
    forms.FloatField: "float",
    forms.UUIDField: "uuid",
}


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """For a form with one place to show an error: its values, or a Refusal that names its first problem."""
    for name, (error, *_) in form.errors.as_data().items():
        raise Refusal(_worded(form[name], error) if name in form.fields else error.messages[0])
    return form.cleaned_data


def _worded(field: forms.BoundField, error: forms.ValidationError) -> str:
    kind, limit = _TYPES.get(error.code or "", ("", ""))
    if error.code == "invalid":
        kind = _INVALID.get(type(field.field), "")
    if not kind:
        return f"{field.label}: {error.messages[0]}"
    return f"{field.label} {requirement(kind, {limit: (error.params or {}).get('limit_value')})}."
