import re
from typing import Any
from uuid import UUID

from tabletop.campaigns.models import Role, Step
from tabletop.chat import cards, speakers
from tabletop.journal import secrecy
from tabletop.journal.commands import command
from tabletop.journal.tx import Tx
from tabletop.random_tables import access, editing, limits
from tabletop.random_tables.drawing import Draw
from tabletop.random_tables.models import RandomTable
from tabletop.rules import Refusal

_SEVERAL = re.compile(r"([0-9]{1,4})\s*[x×]?\s+(.+)", re.DOTALL)


@command(Step.EDIT, allowed=Role.GM)
def save(tx: Tx, table_id: UUID | None, draft: editing.Draft, version: str = "") -> str:
    """`version` is of the table that the editor opened, so that no save overwrites another."""
    table = tx.get(RandomTable, table_id) if table_id else None
    if table and version and version != editing.version_of(table):
        raise Refusal("This table was changed after you opened it. Copy your text, and open it again.")
    table = editing.store(tx, draft, table)
    tx.describe(f"{'Edited' if table_id else 'Made'} the random table {table.name}")
    return str(table.pk)


@command(Step.EDIT, allowed=Role.GM)
def set_deleted(tx: Tx, table_id: UUID, deleted: bool) -> None:
    table = tx.get(RandomTable, table_id)
    if deleted:
        users = RandomTable.objects.filter(
            campaign=tx.campaign, archived=False, rows__icontains=str(table.pk)
        )
        if user := users.first():
            raise Refusal(f"{user.name} rolls on {table.name}. Take it out of that table first.")
    else:
        editing.check_name(table.name, table, access.listed(tx.viewer))
    tx.update(table, archived=deleted)
    tx.describe(f"{'Deleted' if deleted else 'Restored'} the random table {table.name}")


@command(Step.PLAY, allowed=Role.GM)
def put_back(tx: Tx, table_id: UUID, key: str = "") -> None:
    """One drawn result, or all."""
    table = tx.get(RandomTable, table_id)
    tx.update(table, drawn={one: table.drawn[one] for one in table.gone() if key and one != key})
    tx.describe(f"Put a result back in {table.name}" if key else f"Reset {table.name}")


@command(Step.RECORD, allowed=Role.PLAYER)
def roll(tx: Tx, table_id: UUID, times: int = 1, secretly: bool = False) -> int:
    _roll(tx, access.visible(tx.viewer, table_id), times, secretly, {})
    return tx.entry.seq


def from_chat(tx: Tx, word: str, argument: str, speaker_id: UUID | None) -> None:
    """/table NAME, /gtable NAME, or either with a count before the name."""
    tx.viewer.require_player()
    tables, name, times = access.listed(tx.viewer), argument.strip(), 1
    if not name:
        raise Refusal(f"Say which table, as in /{word} {tables[0].name if tables else 'Weather'}.")
    if not access.named(name, tables) and (several := _SEVERAL.fullmatch(name)):
        times, name = int(several[1]), several[2]
    table = access.named(name, tables) or access.named(name.strip('"“”'), tables)
    if table is None:
        raise access.unknown(name, tables)
    speaker = cards.speaker_data(speakers.chosen(tx.viewer, speaker_id))
    _roll(tx, tx.get(RandomTable, table.pk), times, word.startswith("g"), speaker)


def _roll(tx: Tx, table: RandomTable, times: int, secretly: bool, speaker: dict[str, Any]) -> None:
    if table.archived:
        raise Refusal(f"{table.name} has been deleted. Restore it first.")
    if not 1 <= times <= limits.AT_ONCE:
        raise Refusal(f"Roll from 1 to {limits.AT_ONCE} results at once.")
    draw = Draw(tx, openly=not secretly)
    results = [draw.result(table) for _ in range(times)]
    audience = secrecy.members(tx.viewer.member.pk) if secretly else secrecy.TABLE
    rolled = {
        "table": secrecy.label(
            {"id": str(table.pk), "name": table.name, "shared": table.shared}, table.seen_by
        ),
        "results": results,
        "steps": draw.steps,
        "has_rolls": any("roll" in part for result in results for part in result["parts"]),
    }
    card = {"privacy": "private" if secretly else "open", "roll": secrecy.label(rolled, audience)}
    tx.card("table", speaker | card, audience)
    # Undo has something to put back only after a draw.
    tx.describe(f"{tx.viewer.member.name} rolled on {table.name}", step=Step.PLAY if draw.took_any else None)
