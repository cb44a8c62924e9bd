"""Holds every way of making a rule to the same limits: the editor, an import, a copy and an undo."""

from tabletop.campaigns.models import WrittenRule
from tabletop.effects.access import Rules
from tabletop.journal.tx import Tx
from tabletop.rules import Refusal
from tabletop.rules.effects import limits

MOST_WAITING = 20  # Of one player's rules, so that no player can use up the campaign's.


def keep_to_the_limits(tx: Tx) -> None:
    rows = tx.changed(WrittenRule)
    if not rows:
        return
    if not all(row.loads() for row in rows):
        raise Refusal("That cannot be put back: it would not be a rule.")
    waiting = tx.campaign.written_rules.filter(author=tx.viewer.member, approved=False, archived=False)
    if any(not (row.approved or row.archived) for row in rows) and waiting.count() > MOST_WAITING:
        raise Refusal(f"At most {MOST_WAITING} of your effects can wait for the GM at once.")
    if any("archived" in tx.touched[row] and not row.archived for row in rows) and _too_many(tx):
        raise Refusal(
            f"A campaign holds {limits.EFFECTS} written rules at most. Delete some under House rules first."
        )


def _too_many(tx: Tx) -> bool:
    """The rules of deleted characters and items do not count, or each beaten minion would use one up."""
    rules = Rules(tx.viewer)
    return sum(not rules.is_left_behind(effect) for effect in rules.effects.values()) > limits.EFFECTS
