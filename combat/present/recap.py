"""A fight looked back on. Its rounds come from all that happened; only their cards depend on the reader."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from tabletop.campaigns.models import Campaign, Entry
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import log, secrecy
from tabletop.rules.fight import SURPRISE_ROUND

Card = dict[str, Any]

FIGHT_OVER = "The fight is over"
_ALL_SEEING = secrecy.View(is_gm=True)
_CONTENT = ("actor", "results", "rolls", "notes", "closed")  # A card with none of these shows nothing.
_TURN_ENDINGS = (" delays.", " readies an action.", " leaves the fight.", " was deleted.")


@dataclass
class Round:
    """One round, with a reader's entries."""

    number: int | None  # None until the fight begins.
    played: bool = False  # Whether anything happened in it, seen by this reader or not.
    entries: list[dict[str, Any]] = field(default_factory=list)

    @property
    def title(self) -> str:
        return "Initiative" if self.number is None else round_title(self.number)

    @property
    def when(self) -> str:
        if self.number is None:
            return "before it began"
        return "in the surprise round" if self.number == SURPRISE_ROUND else f"in round {self.number}"

    @property
    def shown(self) -> list[dict[str, Any]]:
        return [entry for entry in self.entries if any(entry["card"].get(part) for part in _CONTENT)]


def round_title(number: int) -> str:
    return "Surprise round" if number == SURPRISE_ROUND else f"Round {number}"


def leaver(loader: WorldLoader, ref: str, *, early: bool) -> secrecy.Labelled:
    """Someone who leaves a fight, for its card: as they are now, and for those who can tell."""
    row, status = loader.characters[ref], loader.world.ruleset.status(loader.world, ref)
    shown = {"id": ref, "name": row.name, "hero": row.hero, "early": early}
    return secrecy.label(shown | {"status": status.label, "down": status.down}, row.seen_by)


def accounted_for(card: Card) -> list[dict[str, Any]]:
    """From a revealed card: those whom its reader saw leave, and at the end those whom they lost sight of."""
    # By name, since any other order could tell what happened out of sight.
    lost = sorted(filter(None, card.get("last_seen", ())), key=operator.itemgetter("name", "status"))
    return [*card.get("left", ()), *(who | {"early": False, "lost": True} for who in lost)]


def rounds(reader: secrecy.Reader, entries: Iterable[Entry], *, finished: bool) -> list[Round]:
    """From all of a fight's cards, oldest first, and not only those that the reader may see."""
    found = [Round(None)]
    for entry in entries:
        whole, shown = secrecy.reveal(_ALL_SEEING, entry.card), log.cards_for(reader, [entry])
        opened, (earlier, later) = _round_opened(whole), _split(whole)
        halves = [(each, *_split(each["card"])) for each in shown]
        if opened is None:
            found[-1].played |= whole.get("heading") != FIGHT_OVER
            found[-1].entries += shown
            continue
        found[-1].played |= any(earlier.get(part) for part in _CONTENT)
        found[-1].entries += [
            each | {"seq": f"{entry.seq}-earlier", "card": card} for each, card, _ in halves
        ]
        if found[-1].number is None:  # Initiative goes with the first round.
            found[-1].number = opened
        else:
            found.append(Round(opened, played=bool(later.get("results"))))
        found[-1].entries += [each | {"card": card} for each, _, card in halves]
    if finished and len(found) > 1 and not found[-1].played:
        # A fight that is ended just as a new round opens ended in the round before.
        idle = found.pop()
        found[-1].entries += idle.entries
    return found


def _round_opened(card: Card) -> int | None:
    """By its heading, since a card that is written before the fight begins also says round 1."""
    number = card.get("round")
    return (
        number if number is not None and card.get("heading") == round_title(operator.index(number)) else None
    )


def _split(card: Card) -> tuple[Card, Card]:
    """A card that opens a round, as what ended the round before and what starts this one."""
    earlier = card.get("earlier")
    later: Card = card | {"earlier": None, "heading": "", "left": []}
    if earlier is None:  # Older cards keep them together. Only a delay or a removal can be told apart.
        notes = card.get("notes", [])
        ended = [n for n in notes if "".join(n["text"]).endswith(_TURN_ENDINGS)]
        earlier, later["notes"] = {"notes": ended}, [note for note in notes if note not in ended]
    return earlier | {"left": card.get("left", [])}, later


def clear_intact_objects(campaign: Campaign, played: Sequence[Round]) -> None:
    """Older cards call every object down. One that still looks as it did then, and is not down, never was."""
    down = [who for each in played for e in each.entries for who in e["card"].get("left", ()) if who["down"]]
    if not down:
        return
    world = WorldLoader(campaign, [who["id"] for who in down]).world
    for who in down:
        if who["id"] in world.actors and (now := world.ruleset.status(world, who["id"])).inert:
            who["down"] = now.down or now.label != who["status"]


def summary(played: Sequence[Round]) -> dict[str, Any]:
    """From the reader's cards, so it tells them nothing that the table did not."""
    # Someone who came back is listed as they were when they last left.
    fought = {
        who["id"]: who | {"when": each.when}
        for each in played
        for entry in each.entries
        for who in accounted_for(entry["card"])
    }
    return {
        "ended": played[-1].when,
        "down": sum(bool(who["down"]) for who in fought.values()),
        "sides": [
            (title, side)
            for title, hero in (("Heroes", True), ("Others", False))
            if (side := [who for who in fought.values() if who["hero"] == hero])
        ],
    }
