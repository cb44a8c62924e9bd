"""Yes or no, as a form, a flag or a spreadsheet spells it."""

from pydantic import TypeAdapter, ValidationError

_BOOLEAN = TypeAdapter(bool)


def read_boolean(text: str) -> bool | None:
    """True for on, yes, true or 1, False for their opposites, and None for anything else."""
    try:
        return _BOOLEAN.validate_python(text)
    except ValidationError:
        return None
