"""What a character has in every game, as schemas, so that it is edited as a sheet is."""

from functools import cache
from typing import Any

from pydantic import Field, create_model

from tabletop.campaigns.access import Viewer
from tabletop.characters.models import NAME_LENGTH, Character
from tabletop.journal import secrecy
from tabletop.rules import Schema

NOTES_LENGTH = 100_000


def _notes(title: str, length: int = NOTES_LENGTH) -> Any:
    return Field("", title=title, max_length=length, json_schema_extra={"multiline": True})


class Details(Schema):
    name: str = Field(title="Name", min_length=1, max_length=NAME_LENGTH)
    notes: str = _notes("Notes")
    open: bool = Field(
        False, title="Open sheet", description="Any player who can see this character can read the numbers."
    )


class GmDetails(Details):
    gm_notes: str = _notes("GM-only notes")
    owner: str = Field("", title="Played by")
    hero: bool = Field(False, title="Player character", description="On the party's side, and in its list.")
    hidden: bool = Field(False, title="Hidden", description="Players are not told that they exist.")


def schema_for(viewer: Viewer, character: Character) -> type[Details]:
    """Notes that an older version stored over the limit can be kept or cut down, but not added to."""
    schema = GmDetails if viewer.is_gm else Details
    return _with_notes_of(schema, len(character.notes)) if len(character.notes) > NOTES_LENGTH else schema


@cache
def _with_notes_of(schema: type[Details], length: int) -> type[Details]:
    return create_model(schema.__name__, __base__=schema, notes=(str, _notes("Notes", length)))


def details_for(viewer: Viewer, character: Character) -> dict[str, Any]:
    private = {
        "gm_notes": character.gm_notes,
        "owner": str(character.owner_id or ""),
        "hero": character.hero,
        "hidden": character.hidden,
    }
    details = {
        "name": character.name,
        "open": character.open,
        "notes": secrecy.label(character.notes, character.played_by),
        **{name: secrecy.label(value, secrecy.GM) for name, value in private.items()},
    }
    revealed: dict[str, Any] = secrecy.reveal(viewer, secrecy.label(details, character.seen_by))
    return revealed
