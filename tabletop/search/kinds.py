"""What an app declares to have its rows found, linked to from notes, or worked by a button in one.

The settings `SEARCH_KINDS` and `NOTE_BUTTONS` list the declarations.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple

from django.conf import settings
from django.utils.module_loading import import_string

from tabletop.campaigns.access import Viewer
from tabletop.campaigns.recent import recent
from tabletop.journal import secrecy
from tabletop.search.words import has_all, rank

Opens = Literal["panel", "dialog", "page"]


class Thing(NamedTuple):
    id: str
    name: str
    audience: str  # Who may know of it. They may read all its other fields too.
    detail: str = ""  # A few words beside the name.
    text: str = ""  # Searched after the name, and quoted in a result.
    place: str = ""  # For the kind's `address`: a page's folder, an item's holder.
    aliases: tuple[str, ...] = ()
    deleted: bool = False  # Never found, but an old link still names it.
    by_player: bool = False  # A page that a player wrote, and so named.


@dataclass(frozen=True)
class Kind:
    key: str  # As in [[character:Vex]]. Stored in notes, so it never changes.
    title: str
    icon: str
    address: Callable[[Viewer, Thing], tuple[str, Opens]]
    things: Callable[[Viewer], Iterable[Thing]] | None = None  # Hidden ones too, oldest first.
    # In place of a search through `things`: the matches, best first. It reads only what the viewer may.
    find: Callable[[Viewer, list[str]], Iterable[Thing]] | None = None
    models: tuple[str, ...] = ()  # The labels of its rows' models. With any, notes can link to it.
    slow: bool = False  # Searched by a request of its own, so that the rest need not wait.

    def listed(self, viewer: Viewer) -> tuple[Thing, ...]:
        """Its `things`. Search, completion and previews ask for them at every key."""

        def read() -> tuple[Thing, ...]:
            return tuple(self.things(viewer)) if self.things else ()

        return recent(viewer.campaign, (Kind, self.key, viewer.member.pk, viewer.member.role), read)

    def search(self, viewer: Viewer, words: list[str], most: int) -> list[Thing]:
        if self.find:
            return list(islice(_known(viewer, self.find(viewer, words)), most))
        known = _known(viewer, self.listed(viewer))
        found = [thing for thing in known if has_all(words, f"{thing.name} {thing.text}")]
        return sorted(found, key=lambda thing: rank(words, thing.name))[:most]


def _known(viewer: Viewer, things: Iterable[Thing]) -> Iterable[Thing]:
    return (thing for thing in things if not thing.deleted and secrecy.may_read(viewer, thing.audience))


class Press(NamedTuple):
    """One button in a note, as in [[roll: 2d6|Damage]]."""

    viewer: Viewer
    argument: str  # What follows the colon, or the id of the thing that it names.
    label: str
    public: bool  # Whether the whole table can read the words around it.


class Request(NamedTuple):
    """What a button does: post these values, or with none, open the address in the dialog."""

    url: str
    values: dict[str, str] | None = None


@dataclass(frozen=True)
class Button:
    key: str
    title: str  # On the editor's toolbar.
    icon: str
    request: Callable[[Press], Request | None]  # None for a reader who may not press it.
    example: str = ""  # An argument for the toolbar to insert.
    takes: str = ""  # The key of a kind, if the argument is the name of such a thing.
    gm_only: bool = False  # Left off a player's toolbar.


@cache
def kinds() -> dict[str, Kind]:
    return {kind.key: kind for kind in map(import_string, settings.SEARCH_KINDS)}


@cache
def buttons() -> dict[str, Button]:
    return {button.key: button for button in map(import_string, settings.NOTE_BUTTONS)}
