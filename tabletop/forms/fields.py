"""Text of several lines. A browser counts a line break as one character, and then sends two."""

from typing import Any

from django import forms


def plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


class LinesField(forms.CharField):
    """Use it for every textarea, so that a line break counts once against `max_length`."""

    widget = forms.Textarea

    def to_python(self, value: Any) -> str | None:
        return super().to_python(plain_newlines(value) if isinstance(value, str) else value)
