"""Turns the errors of an ordinary Django form into a refusal."""

from typing import Any

from django import forms

from tabletop.rules import Refusal


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """For a form with one place to show an error: its values, or a Refusal that names its first problem."""
    for name, errors in form.errors.items():
        raise Refusal(f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0]))
    return form.cleaned_data
