"""Keeps one copy of JSON that many cached rows repeat, such as a catalogue's item or a minion's sheet."""

import json
from functools import lru_cache
from typing import Any

SHORTEST, LONGEST = 100, 20_000  # Characters. Less is not worth a place, and more must not stay in one.
LONGEST_WORD = 40
MOST_ITEMS = 1_000

# Not `sys.intern`, whose strings Python 3.12 never frees.
_word = lru_cache(maxsize=2048)(str)


def interned(value: Any) -> Any:
    """`value` as the database would give it back. Others may hold the result, so it must never be changed."""
    text = json.dumps(value)
    return _parsed(text) if SHORTEST <= len(text) <= LONGEST else json.loads(text)


def interned_columns(values: dict[str, Any]) -> dict[str, Any]:
    """Of a row that has just been read. A large map's walls would only be copied, which is slow."""
    return {
        name: interned(value) if type(value) in (dict, list) and 0 < len(value) <= MOST_ITEMS else value
        for name, value in values.items()
    }


@lru_cache(maxsize=256)
def _parsed(text: str) -> Any:
    return json.loads(text, object_pairs_hook=_with_shared_words)


def _with_shared_words(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Even sheets that differ have the same keys, and mostly the same words."""
    return {
        _word(key): _word(value) if type(value) is str and len(value) <= LONGEST_WORD else value
        for key, value in pairs
    }
