"""A first draft of a recap. It is read from the log as a spectator sees it, so it holds no one's secret."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby
from typing import Any

from django.db.models import Max
from django.utils import timezone
from django.utils.text import Truncator, get_text_list

from combat.present.recap import FIGHT_OVER, accounted_for
from tabletop.campaigns.models import Campaign
from tabletop.journal import log, plain, secrecy, summaries
from tabletop.rules.chases.manoeuvres import MANOEUVRES
from tabletop.rules.chases.track import AWAY, CAUGHT, CHASE_BEGINS

Entry = dict[str, Any]

BREAK = timedelta(hours=8)  # A silence as long as this parts two evenings.
FEWEST_CARDS = 5  # Fewer are a word between games, and no evening.
MOST_CARDS = 1_500
MOST_LINES = 40
MOST_QUOTES = MOST_CRITICALS = MOST_DRAWS = 3
_NEWS = re.compile(
    r" gains | gives | from the stash| joins the party| appears\.| [-+]\d+ for | It is full\.$"
)
_VERDICTS = {AWAY: "got away", CAUGHT: "was caught"}


class _Title(str):
    """Of a handout. Those that were shown together share a line."""


@dataclass(frozen=True)
class Draft:
    text: str
    began: datetime


def draft(campaign: Campaign) -> Draft:
    told = campaign.recaps.filter(archived=False).aggregate(seq=Max("last_seq"))["seq"] or 0
    public = campaign.entries.filter(seq__gt=told, audience=secrecy.TABLE, undone=False, replaced=False)
    newest = public.exclude(kind="").defer("changes", "result").order_by("-seq")[:MOST_CARDS]
    entries = _last_evening(log.cards_for(secrecy.EVERYONE, newest))
    titles = campaign.handouts.filter(audience=secrecy.TABLE, archived=False).values_list("pk", "title")
    told_once = dict.fromkeys(_lines(entries, {str(pk): title for pk, title in titles}))
    lines: list[str] = []
    for shown, run in groupby(told_once, key=lambda line: isinstance(line, _Title)):
        together = list(run)
        lines += [f"The party was shown {_listed(together)}."] if shown else together
    text = "\n".join(f"- {plain.as_markdown(line)}" for line in lines[-MOST_LINES:])
    return Draft(text, entries[0]["at"] if entries else timezone.now())


def _last_evening(newest_first: Sequence[Entry]) -> list[Entry]:
    """Oldest first, with whatever has been said since."""
    found: list[Entry] = []
    run = 0
    for entry in newest_first:
        if found and found[-1]["at"] - entry["at"] >= BREAK:
            if run >= FEWEST_CARDS:
                break
            run = 0
        found.append(entry)
        run += 1
    return found[::-1]


def _lines(entries: Sequence[Entry], handouts: dict[str, str]) -> Iterator[str]:
    spoken = [entry for entry in entries if entry["kind"] == "chat" and entry["card"].get("speaker")]
    quoted = sorted(spoken, key=lambda entry: -len(summaries.said(entry["card"]["parts"])))[:MOST_QUOTES]
    criticals = [entry for entry in entries if _is_critical(entry["card"])][-MOST_CRITICALS:]
    drawn = [entry for entry in entries if entry["kind"] == "table"][-MOST_DRAWS:]
    fought: dict[str, Any] = {}
    verdicts: list[str] = []
    chased = struck = False
    for entry in entries:
        kind, card = entry["kind"], entry["card"]
        if kind == "handout" and card["id"] in handouts:
            yield _Title(f"“{handouts[card['id']]}”")
        elif kind == "note" and _NEWS.search(text := "".join(card["text"])):
            yield text
        elif entry in drawn:
            for result in card["roll"]["results"][:MOST_DRAWS]:
                yield Truncator(summaries.said(result["parts"])).chars(200)
        elif entry in quoted:
            words = Truncator(summaries.said(card["parts"])).chars(200)
            yield f"{card['speaker']} {words}" if card.get("emote") else f"{card['speaker']}: “{words}”"
        elif entry in criticals:
            against = f" against {_listed(card['targets'])}" if card.get("targets") else ""
            if card["actor"] == "someone":  # What they used is as secret as their name.
                yield f"A critical for someone unseen{against}."
            else:
                yield f"A critical for {card['actor']}: {''.join(card['action'])}{against}."
        verdicts += _chase_verdicts(card)
        chased |= any("".join(note["text"]).startswith(CHASE_BEGINS) for note in card.get("notes", ()))
        struck |= bool(card.get("targets")) and "".join(card["action"]) != MANOEUVRES["cut_off"].label
        fought |= {who["id"]: who for who in accounted_for(card)}
        if card.get("heading") == FIGHT_OVER or any(not who["early"] for who in card.get("left", ())):
            yield from _fight(list(fought.values()), only_a_chase=chased and not struck)
            yield from verdicts
            fought, verdicts, chased, struck = {}, [], False, False
    yield from verdicts


def _chase_verdicts(card: dict[str, Any]) -> Iterator[str]:
    for result in card.get("results", ()):
        for word in result["words"]:
            if (verdict := _VERDICTS.get("".join(word["text"]))) and result["who"]:
                yield f"{result['who']} {verdict}."


def _fight(fought: Sequence[dict[str, Any]], *, only_a_chase: bool = False) -> Iterator[str]:
    heroes = [who["name"] for who in fought if who["hero"]]
    others = _counted([who["name"] for who in fought if not who["hero"]])
    down = _counted([who["name"] for who in fought if who["down"]])
    if fought:
        ending = f" {_listed(down)} went down." if down else ""
        verb, joined = ("had a chase", " with ") if only_a_chase else ("fought", " ")
        yield f"{_listed(heroes) or 'The party'} {verb}{joined + _listed(others) if others else ''}.{ending}"


def _counted(names: Sequence[str]) -> list[str]:
    """Numbered copies are named once: "Thug ×3"."""
    copies: dict[str, list[str]] = {}
    for name in names:
        copies.setdefault(re.sub(r" \d+$", "", name), []).append(name)
    return [f"{stem} ×{len(each)}" if len(each) > 1 else each[0] for stem, each in copies.items()]


def _is_critical(card: dict[str, Any]) -> bool:
    words = (word for result in card.get("results", ()) for word in result["words"])
    return bool(card.get("actor")) and any(word.get("critical") for word in words)


def _listed(names: Sequence[str]) -> str:
    return str(get_text_list(list(names), "and"))
