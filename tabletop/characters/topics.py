"""Topics for the parts of a world, and which of them a command has made stale. `reads` says who listens."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from hmac import HMAC
from typing import Any

from django.utils.crypto import salted_hmac

from tabletop.campaigns.models import Campaign
from tabletop.characters.gear import item_model
from tabletop.characters.models import Character
from tabletop.characters.world_loader import loader_for
from tabletop.journal import secrecy
from tabletop.journal.changes import ABSENT, Change, with_value
from tabletop.journal.live import Update
from tabletop.journal.secrecy import Labelled, label
from tabletop.rules import World
from tabletop.rules.fight import Fight
from tabletop.rules.world import TURN_BEGAN

# Parts of a character. Those who may not read their numbers hear only that something of theirs changed.
SHEET = "sheet"  # And all else that is not named here. Each memo is a part too.
ITEMS = "items"
CAUSED = "caused"  # The conditions, on anyone, whose source they are.
HAS_ACTED = "has acted"
PLACE = "place"  # Their initiative, surprise and waiting.

CONDITIONS = "conditions"  # Any of them. Each is also a part by itself.
ACTING = "acting"  # Whether it is their turn.
POOL = "pool"  # One of `Ruleset.pools`, on their side.


# Parts of the fight. The campaign's own topic "fight" stands for any change to it.
LINEUP = "lineup"  # Its start and end, its surprise round, and the order of those whom the table sees.
ROUND = "round"


@lru_cache(maxsize=4096)
def part_of(ref: str, part: str) -> str:
    """Keyed, so that a browser cannot find a condition's key by guessing."""
    digest = _keyed().copy()
    digest.update(f"{ref} {part}".encode())
    return digest.hexdigest()[:10]


@cache
def _keyed() -> HMAC:
    return salted_hmac("topic", "", algorithm="sha256")


def condition(key: str) -> str:
    return f"condition {key}"


def memo(key: str) -> str:
    return f"memo {key}"


def pool(world: World, ref: str, name: str) -> str:
    """A topic with a value: it outdates only what was drawn while that side's pool had another size."""
    side = f"{POOL} {name} {world.actors[ref].hero}"
    return f"{part_of('', side)}={part_of(str(world.pooled(ref, name)), side)}"


def is_private(part: str) -> bool:
    return part in (SHEET, ITEMS, CAUSED, HAS_ACTED, PLACE) or part.startswith(memo(""))


def made_stale(update: Update) -> Iterator[Labelled]:
    """Lists of topics, each labelled with who may be told."""
    touched = update.touched or {}
    changes: dict[str, list[Change]] = {}
    for entry in update.entries:
        for made in entry.changes:
            changes.setdefault(made["id"], []).append(made)
    for row, columns in touched.items():
        if isinstance(row, Character):
            ref = str(row.pk)
            parts = {part for made in changes.get(ref, ()) for part in _parts(made)}
            yield label([part_of(ref, part) for part in parts if is_private(part)], row.read_by)
            yield label(
                [part_of(ref, part) for part in parts if not is_private(part)], row.noticed_by(columns)
            )
            for source in _sources(row, changes.get(ref, ())):
                if cause := loader_for(update).characters.get(source):
                    yield label([part_of(source, CAUSED)], secrecy.narrowest(row.seen_by, cause.read_by))
    items = item_model()
    for holder, item in {row.character_id: row for row in touched if isinstance(row, items)}.items():
        if holder and item.character:
            yield label([part_of(str(holder), ITEMS)], item.character.read_by)
    if update.changed(Campaign, "fight"):
        yield from _in_the_fight(update)


def _parts(made: Change) -> list[str]:
    match made["path"]:
        case ["reserved"]:
            return []
        case ["conditions", key, *_]:
            return [CONDITIONS, condition(key)]
        case ["memory", key] if key == TURN_BEGAN:  # The whole memo came or went.
            return [memo(key), HAS_ACTED]
        case ["memory", key, *_]:
            return [memo(key)]
    return [SHEET]


def _sources(row: Character, changes: Sequence[Change]) -> set[str]:
    """Of the conditions that have changed, as they were and as they are."""
    before, after = _before(row.conditions, "conditions", changes), row.conditions
    differing = [held[key] for held in (before, after) for key in held if before.get(key) != after.get(key)]
    return {source for one in differing if (source := one.get("source"))}


def _before(stored: Any, column: str, changes: Sequence[Change]) -> Any:
    for made in reversed(changes):
        if made["path"][:1] == [column]:
            stored = with_value(stored, made["path"][1:], made.get("before", ABSENT))
    return stored


def fight_before(update: Update) -> Fight | None:
    """As it was until this command."""
    own = str(update.campaign.pk)
    changes = [made for entry in update.entries for made in entry.changes if made["id"] == own]
    stored = _before(update.campaign.fight, "fight", changes)
    return Fight.model_validate(stored) if stored else None


def _in_the_fight(update: Update) -> Iterator[Labelled]:
    loader = loader_for(update)
    before, after, rows = fight_before(update), loader.world.fight, loader.characters

    def lineup(fight: Fight) -> tuple[object, ...]:
        seen = [ref for ref in fight.order if ref in rows and rows[ref].seen_by == secrecy.TABLE]
        return fight.begun, fight.surprise_round, seen

    if not (before and after) or lineup(before) != lineup(after):
        yield label([LINEUP], secrecy.TABLE)
    if not (before and after):
        return
    if before.round != after.round:
        yield label([ROUND], secrecy.TABLE)
    for ref in {*before.acting} ^ {*after.acting}:
        if ref in rows:
            yield label([part_of(ref, ACTING)], rows[ref].seen_by)
    places = {place.ref: place for place in before.combatants}
    for place in after.combatants:
        if place != places.get(place.ref):
            yield label([part_of(place.ref, PLACE)], rows[place.ref].read_by)
