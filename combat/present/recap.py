"""A fight looked back on. Those who leave it are written on the card, as they were and for who could tell."""

import operator
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import secrecy
from tabletop.rules.fight import SURPRISE_ROUND


def leaver(loader: WorldLoader, ref: str, *, early: bool) -> secrecy.Labelled:
    row, status = loader.characters[ref], loader.world.ruleset.status(loader.world, ref)
    shown = {"id": ref, "name": row.name, "hero": row.hero, "early": early}
    return secrecy.label(shown | {"status": status.label, "down": status.down}, row.seen_by)


def rounds(entries: Sequence[dict[str, Any]]) -> list[tuple[int | None, list[dict[str, Any]]]]:
    return [(number, list(group)) for number, group in groupby(entries, lambda e: e["card"].get("round"))]


def without_idle_round(entries: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """A fight that is ended just as a new round opens ended in the round before."""
    grouped = rounds(entries)
    if len(grouped) < 2:
        return list(entries)
    (before, _), (_, last) = grouped[-2:]
    if any(entry["card"].get("actor") or entry["card"].get("results") for entry in last):
        return list(entries)
    moved = [entry | {"card": entry["card"] | {"round": before, "heading": ""}} for entry in last]
    return [*entries[: -len(last)], *moved]


def summary(entries: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """From revealed cards, so it tells a reader nothing that the table did not."""
    cards = [entry["card"] for entry in entries]
    numbers = {operator.index(card["round"]) for card in cards if card.get("round") is not None}
    # Someone who came back is listed as they were when they last left.
    fought = {who["id"]: who | {"round": card.get("round")} for card in cards for who in card.get("left", ())}
    return {
        "last_round": max(numbers, default=SURPRISE_ROUND),
        "down": sum(bool(who["down"]) for who in fought.values()),
        "sides": [
            (title, side)
            for title, hero in (("Heroes", True), ("Others", False))
            if (side := [who for who in fought.values() if who["hero"] == hero])
        ],
    }
