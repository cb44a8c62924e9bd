"""Finding whom `/w name ...` means."""

import re
from dataclasses import dataclass

from tabletop.campaigns.access import Viewer
from tabletop.journal import secrecy
from tabletop.rules import Refusal

THE_GM = re.compile(r'["“\[]?gm["”\]]?[,:]?(\s+|$)', re.IGNORECASE)
QUOTED = re.compile(r'["“\[]([^"”\]]+)["”\]]\s*')


@dataclass(frozen=True)
class Recipient:
    name: str
    audience: str


def recipients(viewer: Viewer) -> list[Recipient]:
    """Characters count only when the whole table knows them, so that a guess can confirm no secret."""
    members = viewer.campaign.members.filter(archived=False)
    characters = viewer.campaign.characters.filter(archived=False).defer("sheet")
    return [
        *(Recipient(member.name, secrecy.members(member.pk)) for member in members),
        *(Recipient(each.name, each.played_by) for each in characters if each.seen_by == secrecy.TABLE),
    ]


def addressee(viewer: Viewer, line: str, start: int) -> tuple[Recipient, int]:
    """The recipient named at `start`, and where the message begins."""
    if start == len(line):
        raise Refusal("Say who to whisper to, as in /w gm I pocket the key.")
    # First, so that nobody can intercept what is meant for the GM by their choice of name.
    if gm := THE_GM.match(line, start):
        return Recipient("GM", secrecy.GM), gm.end()
    quoted = QUOTED.match(line, start)
    found: dict[int, list[Recipient]] = {}
    everyone = recipients(viewer)
    # Whole names first, and the longest of those, so that "Ann Lee" wins over "Ann".
    for first_word_only in (False, True):
        for recipient in everyone:
            name = recipient.name.partition(" ")[0] if first_word_only else recipient.name
            if quoted:
                match = quoted if quoted[1].casefold() == name.casefold() else None
            else:
                match = re.compile(re.escape(name) + r"[,:]?(\s+|$)", re.IGNORECASE).match(line, start)
            if match:
                found.setdefault(match.end(), []).append(recipient)
        if found:
            return only_one(found[max(found)]), max(found)
    typed = quoted[1] if quoted else line[start:].split()[0]
    raise Refusal(f"Nobody here is called {typed[:40]}. Use a player's or a character's name, or gm.")


def only_one(matches: list[Recipient]) -> Recipient:
    if len({match.audience for match in matches}) > 1:
        names = " or ".join(match.name for match in matches)
        raise Refusal(f"That could be {names}. Use a full name, or their character's.")
    return matches[0]
