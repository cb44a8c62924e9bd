"""How each reader last saw those who ended a fight out of their sight, for its recap.

It is read back from the journal when the fight ends, so that no move pays for it.
"""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from combat.models import Encounter
from tabletop.campaigns.models import Entry, Step
from tabletop.characters.models import Character
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import secrecy
from tabletop.journal.changes import Change, rewound
from tabletop.journal.tx import Tx

logger = logging.getLogger(__name__)

Past = list[tuple[Entry, list[Change]]]  # One character's changes, by entry, newest first.


class Sighting(NamedTuple):
    audience: str
    row: Character | None  # As they were then. None if the audience saw them leave, and has a card for that.


def for_the_card(tx: Tx, encounter: Encounter) -> list[secrecy.Labelled]:
    """For each of them, a label that gives a reader the newest sighting that was theirs, if any."""
    pasts = _pasts(tx, encounter)
    if not pasts:
        return []
    loader = WorldLoader(tx.campaign, pasts)
    chains = [_newest(sightings(row, pasts[ref])) for ref, row in loader.characters.items() if ref in pasts]
    chains = [chain for chain in chains if any(one.row for one in chain)]
    labels: dict[int, secrecy.Labelled] = {}
    # Oldest first, as each wraps the one before. One world serves a sighting of every character.
    for layer in reversed(list(zip_longest(*chains))):
        described = _described(loader, [one.row for one in layer if one and one.row])
        for index, one in enumerate(layer):
            if one:
                older = {"otherwise": labels[index]} if index in labels else {}
                labels[index] = secrecy.label(one.row and described[str(one.row.pk)], one.audience, **older)
    return list(labels.values())


def _pasts(tx: Tx, encounter: Encounter) -> dict[str, Past]:
    """Of all who were in the fight, less those whom the whole table has just seen leave."""
    earlier = tx.campaign.entries.filter(seq__gte=encounter.first_seq).exclude(subjects="").defer("card")
    pasts: dict[str, Past] = defaultdict(list)
    fought = set()
    for entry in (tx.entry, *earlier.order_by("-seq")):
        own = defaultdict(list)
        for change in entry.changes:
            if change["model"] == Character._meta.label_lower:
                own[change["id"]].append(change)
                if change["path"] == ["in_fight"]:
                    fought.add(change["id"])
        for ref, changes in own.items():
            pasts[ref].append((entry, changes))
    leaving = (tx.original(row) for row in tx.changed(Character) if "in_fight" in tx.touched[row])
    watched = {str(row.pk) for row in leaving if row.seen_by == secrecy.TABLE}
    return {ref: pasts[ref] for ref in fought - watched}


def sightings(row: Character, past: Past) -> Iterator[Sighting]:
    for entry, changes in past:
        if not all(change["path"] for change in changes):  # They were made here.
            return
        after, row = row, rewound(row, changes)
        if not row.in_fight or entry.undone or entry.step in (Step.UNDO, Step.REDO):
            continue
        if after.in_fight and after.seen_by != row.seen_by:
            yield Sighting(secrecy.narrowest(row.seen_by, _told_the_result(entry, str(row.pk))), after)
        yield Sighting(row.seen_by, row if after.in_fight else None)


def _told_the_result(entry: Entry, ref: str) -> str:
    """A blow that throws someone out of sight is still seen to land. A trap that they fall into is not."""
    card = secrecy.labelled_value(entry.card) if entry.kind == "resolution" else {}
    if card.get("later") or card.get("visibility"):
        return secrecy.GM
    results = (one for one in card.get("results", ()) if secrecy.labelled_value(one).get("about") == ref)
    return secrecy.narrowest(entry.audience, secrecy.widest(*(one[secrecy.FOR] for one in results)))


def _newest(found: Iterator[Sighting]) -> list[Sighting]:
    """Only those that are the newest for someone."""
    kept: list[Sighting] = []
    told = secrecy.GM
    for one in found:
        wider = secrecy.widest(told, one.audience)
        if wider != told or not kept:
            kept.append(one)
        if (told := wider) == secrecy.TABLE:
            break
    return kept


def _described(loader: WorldLoader, rows: Sequence[Character]) -> dict[str, dict[str, Any]]:
    """Only a fall is named: lesser states may rest on gear that has changed out of sight."""
    try:
        world = loader.world_with(rows)
        statuses = {row.pk: world.ruleset.status(world, str(row.pk)) for row in rows}
    except Exception:  # The game may have been redesigned since, and the fight must still end.
        logger.exception("A recap could not tell how its foes were last seen")
        statuses = {}
    falls = {pk: status.label for pk, status in statuses.items() if status.down}
    return {
        str(row.pk): {"id": str(row.pk), "name": row.name, "hero": row.hero}
        | {"status": falls.get(row.pk, ""), "down": row.pk in falls}
        for row in rows
    }
