"""What to post next. Nothing is queued: each message is worded when it can go, from what is true by then."""

import logging
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, timedelta
from functools import lru_cache
from html import unescape
from typing import Any, NamedTuple, Self

from django.db.models import Q
from django.utils.html import strip_tags

from combat.present.recap import round_title
from tabletop.broadcast.discord import text
from tabletop.broadcast.models import Webhook
from tabletop.campaigns.models import Campaign, Entry, Step
from tabletop.front import nights
from tabletop.handouts import budget, markdown
from tabletop.journal import log, secrecy, summaries
from tabletop.rules.fight import Fight

logger = logging.getLogger(__name__)

STALE_AFTER = timedelta(hours=1)
REMINDER = timedelta(days=1)
ENTRIES_AT_ONCE = 60
CARDS_REMEMBERED = 200
LEFT_OUT = "*Rolls that waited more than an hour were left out. They are in the table’s log.*"


@dataclass(frozen=True)
class Progress:
    """What the channel has been told."""

    cursor: int
    part: int = 0  # How many messages of the next entry have gone, if it is a long recap.
    cards: list[int] = field(default_factory=list)  # Those that stand in the channel, by `seq`.
    gap: bool = False  # It has been said that rolls were left out.
    turn: str = ""
    night: str = ""
    night_starts: float = 0
    reminded: bool = False

    @classmethod
    def of(cls, webhook: Webhook) -> Self:
        return cls(webhook.cursor, **webhook.progress)

    def columns(self) -> dict[str, Any]:
        rest = asdict(self)
        return {"cursor": rest.pop("cursor"), "progress": rest}


class Message(NamedTuple):
    text: str  # Empty if there is nothing to say.
    after: Progress
    more: bool  # Whether another may be waiting.


class News:
    """Make and use it inside one snapshot."""

    def __init__(self, webhook: Webhook, now: datetime) -> None:
        self.webhook, self.campaign, self.now = webhook, webhook.campaign, now
        self.told = Progress.of(webhook)
        self.wake_at: datetime | None = None
        # The players read the channel, so what only some of them see goes there only if the GM says so.
        self.reader = secrecy.ONLOOKER if webhook.partly_seen else secrecy.EVERYONE

    def next_message(self) -> Message:
        """As many pieces as fit in one message, so that a busy table keeps within the rate limit."""
        packed, after = "", self.told
        with budget.shared():
            try:
                for piece in self._pieces():
                    longer = "\n\n".join(filter(None, [packed, piece]))
                    if text.size(longer) > text.LIMIT:
                        return Message(packed, after, more=True)
                    packed, after = longer, self.told
            except budget.OverBudget:  # That recap comes first in the next message, and so fits.
                return Message(packed, after, more=True)
        return Message(packed, after, more=after.cursor < self.campaign.seq)

    def _note(self, **changes: Any) -> None:
        self.told = replace(self.told, **changes)

    def _pieces(self) -> Iterator[str]:
        """Each is yielded with `told` as it will be once that piece has been posted."""
        published = self.campaign.recaps.filter(archived=False, last_seq__gte=self.told.cursor)
        recaps = {recap.last_seq + 1: recap for recap in published} if self.webhook.recaps else {}
        wanted = (log.addressed_to(self.reader) & ~Q(kind="")) | Q(reverses__isnull=False) | Q(seq__in=recaps)
        entries = self.campaign.entries.filter(wanted, seq__gt=self.told.cursor).defer("changes", "result")
        batch = list(entries.order_by("seq")[:ENTRIES_AT_ONCE])
        for entry in batch:
            if recap := recaps.get(entry.seq):
                for part in _recap(recap.title, recap.text)[self.told.part :]:
                    self._note(part=self.told.part + 1)
                    yield part
            said = self._about(entry)
            self._note(cursor=entry.seq, part=0)
            yield text.clipped(said)
        if len(batch) < ENTRIES_AT_ONCE:
            self._note(cursor=self.campaign.seq, part=0)
            yield ""
            yield text.clipped(self._turn())
            yield self._night()

    def _about(self, entry: Entry) -> str:
        card = entry
        if entry.reverses:  # A private roll may have been shown since, on a later card.
            cards = log.reversed_cards(self.campaign.entries.defer("changes"), [entry.reverses])
            card = cards.order_by("seq").last() or entry
        try:
            found = summaries.news_for(self.reader, card)
        except (KeyError, TypeError, AttributeError):  # One odd card must not hold up all that follow.
            logger.exception("A card could not be worded for Discord")
            return ""
        if not found:
            return ""
        if card.undone:
            return self._take_back(card, found)
        if card.replaced or card.seq in self.told.cards or entry.step == Step.UNDO:
            return ""
        if waiting := next((summary for summary in found if summary.waiting), None):
            asking = f"⏳ Waiting for an answer: {text.title(waiting)}".removesuffix(": ")
            return asking if self.webhook.turns else ""
        if not self.webhook.rolls:
            return ""
        if self.now - entry.created > STALE_AFTER:
            said = "" if self.told.gap else LEFT_OUT
            self._note(gap=True)
            return said
        self._note(gap=False, cards=[*self.told.cards, card.seq][-CARDS_REMEMBERED:])
        return "↪️ Redone: " * (card is not entry) + "\n".join(map(text.card, found))

    def _take_back(self, card: Entry, found: list[summaries.Summary]) -> str:
        if card.seq not in self.told.cards:
            return ""
        self._note(cards=[seq for seq in self.told.cards if seq != card.seq])
        first_line = text.card(found[0]).partition("\n")[0].removeprefix("> ")
        return f"↩️ Undone: {first_line}" if self.webhook.rolls else ""

    def _turn(self) -> str:
        before, turn = self.told.turn, _whose_turn(self.campaign, self.reader) if self.webhook.turns else ""
        self._note(turn=turn)
        if turn == before or not self.webhook.turns:
            return ""
        return turn or ("" if self.campaign.fight else "⚔️ The fight is over.")

    def _night(self) -> str:
        before = self.told
        schedule = nights.schedule_of(self.campaign) if self.webhook.nights else None
        if schedule is None or (start := nights.next_night(schedule, self.now)) is None:
            self._note(night="", night_starts=0)
            called_off = self.webhook.nights and before.night_starts > self.now.timestamp()
            return f"📅 The game on <t:{before.night_starts:.0f}:F> is called off." if called_off else ""
        # Discord shows these in each reader's own time zone.
        when = f"<t:{start.timestamp():.0f}:F> (<t:{start.timestamp():.0f}:R>)"
        night = " · ".join(filter(None, [when, text.plain(schedule.place)]))
        soon = self.now >= start - REMINDER
        self.wake_at = start + (timedelta(minutes=schedule.minutes) if soon else -REMINDER)
        self._note(night=night, night_starts=start.timestamp(), reminded=soon)
        if night != before.night:
            moved = before.night_starts > self.now.timestamp()
            return f"📅 **{'The next game has changed' if moved else 'Next game'}:** {night}"
        return f"📅 **Reminder:** {night}" if soon and not before.reminded and self.now < start else ""


def _whose_turn(campaign: Campaign, reader: secrecy.Reader) -> str:
    fight = Fight.model_validate(campaign.fight) if campaign.fight else None
    if fight is None or not fight.begun or not campaign.ruleset.turn_order:
        return ""
    rows = campaign.characters.filter(pk__in=fight.acting).select_related("owner").order_by("name")
    named = [
        secrecy.label(
            text.bold(row.name) + (f" ({text.plain(row.owner.name)})" if row.owner else ""), row.seen_by
        )
        for row in rows
    ]
    acting = secrecy.reveal(reader, secrecy.label(named, secrecy.TABLE))
    who = f"{', '.join(acting)} to act" if acting else "The GM is acting"
    return f"⚔️ {round_title(fight.round)} · {who}"


@lru_cache(maxsize=8)  # Each message of a long one would read it all again.
def _recap(title: str, written: str) -> tuple[str, ...]:
    html = markdown.formatted(written).replace("<li>\n<p>", "<li>").replace("<li>", "• ")
    lines = unescape(strip_tags(html.replace("</p>", "\n"))).splitlines()
    paragraphs = filter(None, (part.strip() for part in "\n".join(map(text.plain, lines)).split("\n\n")))
    return tuple(text.split(f"📜 {text.bold(title)}\n" + "\n\n".join(paragraphs)))
