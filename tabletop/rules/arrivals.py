"""Characters that a rule brings in, and the link that ties each to its maker until it leaves."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from tabletop.rules.explain import Ref
from tabletop.rules.world import Item, World

LINKS = "table.links"  # Key of the table's memory.
SIGHTLESS = "table.sightless"  # Key of a character's memory.
MOST_ARRIVALS = 50  # In one command.


class Comes(StrEnum):
    """The last three use the character of that name whom the maker's player has prepared.

    If there is none, the host first prepares one from the arrival's sheet.
    """

    NEW = "new"  # Made from the sheet, and deleted on leaving.
    COPY = "copy"  # A copy, deleted on leaving.
    ITSELF = "itself"  # On leaving it goes back to the library as it is.
    LATER = "later"  # It is only prepared.


class Arrival(NamedTuple):
    name: str  # If empty, it takes its maker's name and portrait.
    sheet: Any
    items: tuple[Item, ...] = ()
    comes: Comes = Comes.NEW
    at: Ref = ""  # A place or a character. By default, its maker.
    played: bool = True  # By its maker's player, and hidden if its maker is. Otherwise it is the GM's.
    fights: bool = True  # It joins its maker's fight.
    data: Mapping[str, Any] = {}  # JSON for the game to know it by. Players never get it.
    sees: bool = True  # If not, its token lifts no fog for its player. Only for one that is `NEW`.


class Link(NamedTuple):
    maker: Ref
    data: Mapping[str, Any]
    kept: bool = False  # It is not deleted on leaving.
    leaving: bool = False


def links(world: World) -> dict[Ref, Link]:
    """Everyone who has been brought in and is not leaving."""
    if LINKS not in world.memory:
        return {}
    stored = world.recall(None, LINKS) or {}
    found = ((ref, Link(**link)) for ref, link in sorted(stored.items()) if ref in world.actors)
    return {ref: link for ref, link in found if not link.leaving}
