from datetime import date, datetime
from itertools import islice
from typing import Any
from uuid import UUID

from django.utils import timezone

from tabletop.campaigns.models import Role, Step
from tabletop.front import nights
from tabletop.front.models import MOST_RECAPS, Recap, Reply, Schedule
from tabletop.handouts import markdown, secrets
from tabletop.journal.commands import command
from tabletop.journal.tx import Tx
from tabletop.rules import Refusal

MOST_SKIPPED_AHEAD = 52
MOVED = "The next game has changed since this page was drawn. Look at the new date first."


@command(Step.EDIT, allowed=Role.GM)
def write_recap(tx: Tx, title: str, played: date, text: str, recap_id: UUID | None = None) -> None:
    if secrets.HEADER.search(text) or "%%" in text:
        raise Refusal("Everyone reads all of a recap. Keep [!secret] paragraphs and %%comments%% in a note.")
    markdown.check(text)
    if recap_id:
        tx.update(tx.get(Recap, recap_id), title=title, played=played, text=text)
    elif tx.campaign.recaps.count() >= MOST_RECAPS:
        raise Refusal(f"The limit for a campaign is {MOST_RECAPS:,} recaps.")
    else:
        tx.create(Recap(title=title, played=played, text=text, last_seq=tx.campaign.seq))
    tx.describe(f"{'Edit' if recap_id else 'Publish'} the recap {title}")


@command(Step.EDIT, allowed=Role.GM)
def set_recap_archived(tx: Tx, recap_id: UUID, *, archived: bool) -> None:
    recap = tx.update(tx.get(Recap, recap_id), archived=archived)
    tx.describe(f"{'Delete' if archived else 'Restore'} the recap {recap}")


@command(Step.EDIT, allowed=Role.GM)
def plan(tx: Tx, /, **columns: Any) -> None:
    if schedule := tx.campaign.schedules.first():
        # A date that the GM has just chosen is on, though it was skipped before.
        chosen = nights.local(Schedule(**columns), columns["starts"]).date().isoformat()
        skipped = [day for day in schedule.skipped if day != chosen]
        tx.update(schedule, archived=False, skipped=skipped, **columns)
    else:
        tx.create(Schedule(**columns))
    tx.describe("Plan the next game")


@command(Step.EDIT, allowed=Role.GM)
def call_off(tx: Tx) -> None:
    if schedule := nights.schedule_of(tx.campaign):
        tx.update(schedule, archived=True)
    tx.describe("Call off the planned games")


@command(Step.EDIT, allowed=Role.GM)
def skip(tx: Tx, night: datetime, *, skipped: bool) -> None:
    schedule = nights.schedule_of(tx.campaign)
    if not schedule or not schedule.every_weeks:
        raise Refusal(MOVED)
    if night not in dict(islice(nights.upcoming(schedule, timezone.now()), MOST_SKIPPED_AHEAD)):
        raise Refusal(
            f"Only the next {MOST_SKIPPED_AHEAD} games can be skipped, and that is not one of them."
        )
    day = nights.local(schedule, night).date().isoformat()
    tx.update(schedule, skipped=sorted({*schedule.skipped, day} - (set() if skipped else {day})))
    tx.describe(f"{'Skip' if skipped else 'Put back'} the game on {day}")


@command(Step.EDIT, allowed=Role.SPECTATOR)
def reply(tx: Tx, night: datetime, coming: str) -> None:
    if night != nights.next_night(nights.schedule_of(tx.campaign)):
        raise Refusal(MOVED)
    member = tx.viewer.member
    if earlier := tx.campaign.replies.filter(member=member, night=night).first():
        tx.update(earlier, coming=coming)
    else:
        tx.create(Reply(member=member, night=night, coming=coming))
    tx.describe(f"{member} answers {coming} for the next game")
