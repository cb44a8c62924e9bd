"""The Undo and Redo commands: which entry is next, and what goes with it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import takewhile

from django.db.models import Q

from tabletop.campaigns.models import Campaign, Entry, Role, Step
from tabletop.journal import secrecy
from tabletop.journal.commands import command
from tabletop.journal.reversal import reverse
from tabletop.journal.tx import Tx
from tabletop.rules import Refusal


def next_undo(campaign: Campaign) -> Entry | None:
    return _newest(campaign, Step.PLAY)


def next_redo(campaign: Campaign) -> Entry | None:
    """The newest undo, unless play has moved on since."""
    undo = _newest(campaign, Step.UNDO)
    if undo is None:
        return None
    moved_on = campaign.entries.filter(step=Step.PLAY, seq__gt=undo.seq).exists()
    return None if moved_on else undo


def _newest(campaign: Campaign, step: Step) -> Entry | None:
    # `in`, because SQLite cannot use the index for a bare NOT.
    return campaign.entries.filter(step=step, undone__in=[False]).defer("changes").order_by("-seq").first()


def is_answer(entry: Entry) -> bool:
    """Whether this step carries on an action that had paused. Calling one off is a step of its own."""
    carries_on = entry.step == Step.PLAY and bool(entry.kind and entry.replaces)
    return carries_on and "closed" not in secrecy.labelled_value(entry.card)


@command(Step.UNDO, allowed=Role.GM)
def undo(
    tx: Tx, seq: int | None = None, choices: Mapping[str, str] | None = None, *, answer_only: bool = False
) -> None:
    """Reverse the newest play step, or any one edit. Naming `seq` makes a second click harmless.

    An answer takes the rest of its action with it, unless `answer_only` has its question put again.
    """
    newest = next_undo(tx.campaign)
    entry = newest if seq is None else tx.campaign.entries.filter(seq=seq).first()
    if entry is None or entry.step not in (Step.PLAY, Step.EDIT):
        raise Refusal("There is nothing to undo.")
    if entry.undone:
        return
    if entry.step == Step.PLAY and newest and entry != newest:
        raise Refusal(f"Something has happened since: {newest.summary}. Undo that first.")
    earlier = [] if answer_only else _independent(entry, list(_earlier_parts(entry)))
    reverse(tx, entry, choices or {}, earlier)
    _mark(tx, entry, earlier, undone=True)


@command(Step.REDO, allowed=Role.GM)
def redo(tx: Tx, seq: int | None = None, choices: Mapping[str, str] | None = None) -> None:
    """Reverse the newest undo, or by its `seq` the undo of any edit, since edits are in no order."""
    entry = _undo_of_an_edit(tx.campaign, seq) or next_redo(tx.campaign)
    if entry is None or seq not in (None, entry.seq):
        raise Refusal("There is nothing to redo.")
    reverse(tx, entry, choices or {})
    step = tx.campaign.entries.defer("changes").get(seq=entry.reverses or 0)
    _mark(tx, step, list(_earlier_parts(step)), undone=False)
    tx.write_unrecorded(Entry, partial(tx.campaign.entries.filter(pk=entry.pk).update, undone=True))


def _undo_of_an_edit(campaign: Campaign, seq: int | None) -> Entry | None:
    undo = campaign.entries.filter(step=Step.UNDO, undone=False, seq=seq).first() if seq else None
    return undo if undo and campaign.entries.filter(step=Step.EDIT, seq=undo.reverses or 0).exists() else None


def _earlier_parts(entry: Entry) -> Iterator[Entry]:
    """The steps of an action that led to this answer, newest first. Each one's card replaced the last."""
    while is_answer(entry):
        earlier = Entry.objects.filter(campaign=entry.campaign_id, step=Step.PLAY, seq__lt=entry.seq)
        if (paused := earlier.filter(seq=entry.replaces or 0).first()) is None:
            return
        yield (entry := paused)


def _independent(answer: Entry, parts: list[Entry]) -> list[Entry]:
    """Play goes on while a question waits. Undo stops short of a part that another step has built on."""
    if not parts:
        return []
    meanwhile = Entry.objects.filter(
        campaign=answer.campaign_id, step=Step.PLAY, undone=False, seq__range=(parts[-1].seq, answer.seq - 1)
    ).exclude(pk__in=[part.pk for part in parts])
    others = [(other.seq, _columns_changed(other)) for other in meanwhile]

    def stands_alone(part: Entry) -> bool:
        own = _columns_changed(part)
        return all(own.isdisjoint(changed) for seq, changed in others if seq > part.seq)

    return list(takewhile(stands_alone, parts))


def _columns_changed(entry: Entry) -> set[tuple[str, ...]]:
    return {(change["id"], *change["path"][:1]) for change in entry.changes}


def _mark(tx: Tx, entry: Entry, earlier: Sequence[Entry], *, undone: bool) -> None:
    parts = [part.seq for part in (entry, *earlier)]
    # A secret roll that was shown afterwards has a second card.
    marked = Q(seq__in=parts) | Q(step=Step.RECORD, replaces=entry.seq)
    entries = tx.campaign.entries.filter(marked, seq__gte=min(parts))
    tx.write_unrecorded(Entry, partial(entries.update, undone=undone))
    tx.entry.reverses = entry.seq
    tx.describe(entry.summary)
