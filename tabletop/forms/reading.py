"""Turns what was typed into a value, and pydantic's complaints into plain words."""

import math
from collections.abc import Sequence
from typing import Any

from pydantic_core import ErrorDetails

from tabletop.forms.shapes import LARGEST_NUMBER, LONGEST_TEXT, Kind, Shape
from tabletop.rules import Refusal
from tabletop.rules.booleans import read_boolean

COMPLAINTS = {
    "greater_than_equal": "Enter {ge} or more.",
    "greater_than": "Enter more than {gt}.",
    "less_than_equal": "Enter {le} or less.",
    "less_than": "Enter less than {lt}.",
    "string_too_short": "This cannot be left that short.",
    "string_too_long": "Use at most {max_length} characters.",
    "string_pattern_mismatch": "That is not in the form that this field takes.",
    "too_long": "There is room for at most {max_length}.",
    "too_short": "Keep at least {min_length}.",
    "value_error": "{error}",
    "assertion_error": "{error}",
}


class Invalid(Refusal):
    """A value that does not fit its field."""


def complaint(error: ErrorDetails) -> str:
    wording = COMPLAINTS.get(error["type"])
    return wording.format(**error.get("ctx", {})) if wording else f"{error['msg']}."


def read(shape: Shape, typed: Sequence[str]) -> Any:
    if shape.kind is Kind.CHOICES:
        return [_choice(shape, text) for text in dict.fromkeys(typed)]
    text = typed[0].replace("\r\n", "\n").strip() if typed else ""
    if shape.optional and not text:
        return None
    match shape.kind:
        case Kind.SWITCH:
            return bool(read_boolean(text))
        case Kind.CHOICE:
            return _choice(shape, text)
        case Kind.WHOLE | Kind.DECIMAL:
            return _number(shape, text)
        case Kind.TEXT:
            return _text(text)
    raise Invalid("That cannot be typed in as one value.")


def _choice(shape: Shape, text: str) -> Any:
    for value in shape.choices:
        if str(value) == text:
            return value
    raise Invalid("That is not one of the choices.")


def _number(shape: Shape, text: str) -> float:
    whole = shape.kind is Kind.WHOLE
    try:
        number = (int if whole else float)(text.replace("−", "-"))
    except ValueError:
        raise Invalid("Enter a whole number." if whole else "Enter a number.") from None
    if abs(number) > LARGEST_NUMBER or math.isnan(number):
        raise Invalid(f"Enter a number within {LARGEST_NUMBER:,} of zero.")
    return number


def _text(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise Invalid(f"Use at most {LONGEST_TEXT:,} characters; this has {len(text):,}.")
    if "\x00" in text:
        raise Invalid("Text cannot hold a null character.")
    return text
