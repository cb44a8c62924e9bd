"""Trying out an archive's cards, so that none that would break its campaign's log gets in."""

from collections.abc import Hashable
from typing import Any

from combat.present import recap
from tabletop.archive.bundles.container import UUID_TEXT, damaged
from tabletop.archive.bundles.rows import Row
from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Campaign, Entry, Member, Role
from tabletop.journal import log, secrecy

MOST_READERS = 1000  # Far more than a table seats. The card is drawn once for each.


class CardTrial:
    """Drawing is slow and a log repeats itself, so only the first card of each shape is drawn."""

    def __init__(self) -> None:
        self._sound: set[int] = set()

    def check(self, row: Row) -> None:
        if not row.get("kind"):
            return
        entry = Entry(seq=1, kind=row["kind"], audience=row.get("audience", ""), card=row.get("card"))
        try:
            shape = hash((entry.kind, entry.audience, _shape(entry.card)))
            if shape not in self._sound:
                _draw_for_every_reader(entry)
                self._sound.add(shape)
        except Exception:  # A template raises whatever the wrong data happens to cause.
            raise damaged(
                f"entry {row.get('seq')!s:.20} of its log has a card that cannot be shown"
            ) from None


def _draw_for_every_reader(entry: Entry) -> None:
    entry.campaign = Campaign()
    named = [Member(id=member_id) for member_id in secrecy.named_members(log.labelled(entry))]
    if len(named) > MOST_READERS:
        raise ValueError
    secrecy.labelled_value(entry.card)  # Undo reads inside the label.
    for member in (Member(role=Role.GM), Member(), *named):
        reader = Viewer(entry.campaign, member)
        log.render_cards(reader, [entry])
        recap.summary(recap.rounds(reader, [entry], finished=True))


def _shape(value: Any) -> Hashable:
    """All that drawing a value can fail on: its structure, its types and who may read each part."""
    if isinstance(value, dict):
        return tuple((key, inner if key == secrecy.FOR else _shape(inner)) for key, inner in value.items())
    if isinstance(value, list):
        return (list, *map(_shape, value))
    if isinstance(value, str):
        return str, bool(value.encode()), bool(UUID_TEXT.fullmatch(value))
    if isinstance(value, int):
        return int, bool(value), value.bit_length() > 64
    return type(value).__name__
