"""A path is a list of keys into nested dicts."""

from collections.abc import Sequence
from typing import Any

ABSENT: Any = object()


def with_value(data: Any, keys: Sequence[str], value: Any) -> Any:
    """A copy of `data` with one value put in or taken out. Unchanged if the path has gone."""
    if not keys:
        return value
    if not isinstance(data, dict):
        return data
    inner = with_value(data.get(keys[0], ABSENT), keys[1:], value)
    return {key: kept for key, kept in {**data, keys[0]: inner}.items() if kept is not ABSENT}
