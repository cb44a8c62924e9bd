"""Holds every way of making a rule to the same limits: the editor, an import, a copy and an undo."""

from tabletop.campaigns.models import WrittenRule
from tabletop.characters.own_rules import require_room
from tabletop.journal.tx import Tx
from tabletop.rules import Refusal

MOST_WAITING = 20  # Of one player's rules, so that no player can use up the campaign's.


def keep_to_the_limits(tx: Tx) -> None:
    rows = tx.changed(WrittenRule)
    if not rows:
        return
    if not all(row.loads() for row in rows if "effect" in tx.touched[row]):
        raise Refusal("That cannot be put back: it would not be a rule.")
    waiting = tx.campaign.written_rules.filter(author=tx.viewer.member, approved=False, archived=False)
    if any(not (row.approved or row.archived) for row in rows) and waiting.count() > MOST_WAITING:
        raise Refusal(f"At most {MOST_WAITING} of your effects can wait for the GM at once.")
    if any("archived" in tx.touched[row] and not row.archived for row in rows):
        require_room(tx.campaign)
