"""A set of effects as a JSON file: a game's own, or a GM's export."""

import json
from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import Literal

from pydantic import Field

from tabletop.rules.effects import limits
from tabletop.rules.effects.schema import Effect
from tabletop.rules.schema import Schema

FORMAT = 1


class EffectsFile(Schema):
    kind: Literal["effects"]
    format: int
    game: str
    effects: tuple[Effect, ...] = Field(max_length=limits.EFFECTS)
    conditions: tuple[str, ...] = ()  # Those that the campaign's tables add to the game's.


def dump(game: str, effects: Iterable[Effect], conditions: Sequence[str] = ()) -> str:
    listed = [effect.model_dump(mode="json", exclude_defaults=True) for effect in effects]
    whole = {"kind": "effects", "format": FORMAT, "game": game, "effects": listed}
    if conditions:
        whole["conditions"] = conditions
    return json.dumps(whole, indent=2, ensure_ascii=False) + "\n"


def packaged_effects(package: str, name: str) -> tuple[Effect, ...]:
    """The effects in a data file of a game's own package."""
    return EffectsFile.model_validate_json(files(package).joinpath(name).read_bytes()).effects
