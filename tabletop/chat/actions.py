from typing import Any
from uuid import UUID

from django.http import Http404

from tabletop.campaigns.models import Role, Step
from tabletop.characters import access as characters
from tabletop.characters.models import Character
from tabletop.chat import cards, lines, whispers
from tabletop.chat.models import SavedRoll
from tabletop.journal import secrecy
from tabletop.journal.commands import command
from tabletop.journal.tx import Tx
from tabletop.rules import Refusal, notation, runner

MAX_SAVED_ROLLS = 30


@command(Step.RECORD, allowed=Role.SPECTATOR)
def send(tx: Tx, line: str, speaker_id: UUID | None = None) -> None:
    _post(tx, line, lines.read(line), _speaker(tx, speaker_id))


@command(Step.RECORD, allowed=Role.SPECTATOR)
def use_saved_roll(tx: Tx, roll_id: UUID, speaker_id: UUID | None = None) -> None:
    saved = _own_roll(tx, roll_id)
    _post(tx, saved.text, lines.read_saved(saved.text), _speaker(tx, speaker_id), title=saved.name)


@command(Step.RECORD, allowed=Role.PLAYER)
def save_roll(tx: Tx, roll_id: UUID | None, name: str, text: str) -> None:
    lines.read_saved(text)
    if roll_id:
        tx.update(_own_roll(tx, roll_id), name=name, text=text)
    elif tx.viewer.member.saved_rolls.count() >= MAX_SAVED_ROLLS:
        raise Refusal(f"The limit is {MAX_SAVED_ROLLS} saved rolls. Remove one first.")
    else:
        tx.create(SavedRoll(member=tx.viewer.member, name=name, text=text))
    tx.describe(f"{tx.viewer.member.name} saved the roll {name}")


@command(Step.RECORD, allowed=Role.SPECTATOR)
def remove_saved_roll(tx: Tx, roll_id: UUID) -> None:
    saved = _own_roll(tx, roll_id)
    tx.describe(f"{tx.viewer.member.name} removed the saved roll {saved.name}")
    tx.delete(saved)


@command(Step.RECORD, allowed=Role.GM)
def reveal_roll(tx: Tx, seq: int) -> None:
    """Show the whole table a private or blind roll, with the dice as they fell."""
    entry = tx.campaign.entries.filter(seq=seq, kind="dice").first()
    if entry is None:
        raise Http404
    if entry.replaced or entry.audience == secrecy.TABLE:
        return
    card = secrecy.reveal(tx.viewer, entry.card) | {"privacy": "revealed"}
    if card.get("masked"):
        card |= cards.masked(card["speaker"], entry.audience)
    tx.describe(f"Revealed a roll by {card['by']}")
    tx.card("dice", card, secrecy.TABLE, replaces=seq)


def _own_roll(tx: Tx, roll_id: UUID) -> SavedRoll:
    saved = tx.get(SavedRoll, roll_id)
    if saved.member_id != tx.viewer.member.pk:
        raise Http404
    return saved


def _speaker(tx: Tx, speaker_id: UUID | None) -> Character | None:
    if speaker_id is None:
        return None
    character = characters.visible(tx.viewer, speaker_id)
    if character.archived or not characters.plays(tx.viewer, character):
        raise Refusal(f"You cannot speak as {character.name}. Choose someone you play.")
    return character


def _post(
    tx: Tx,
    line: str,
    meant: lines.Dice | lines.Talk | lines.Whisper,
    speaker: Character | None,
    title: str = "",
) -> None:
    card = cards.speaker_data(speaker)
    sender = secrecy.members(tx.viewer.member.pk)
    match meant:
        case lines.Dice(formula, _, privacy):
            audience = secrecy.TABLE if privacy == "open" else sender
            card |= {
                "title": formula.comment or title,
                "expression": formula.expression,
                "privacy": privacy,
                "roll": secrecy.label(_roll(tx, meant), secrecy.GM if privacy == "blind" else audience),
            }
            tx.card("dice", card, audience)
        case lines.Talk():
            tx.card("chat", card | _talk(tx, meant), secrecy.TABLE)
        case lines.Whisper(start):
            recipient, start = whispers.addressee(tx.viewer, line, start)
            card |= _talk(tx, lines.talk(line, start))
            card |= {"to": recipient.name, "gm_reads": bool(recipient.audience) and not tx.viewer.is_gm}
            tx.card("chat", card, secrecy.widest(sender, recipient.audience))
    tx.describe(f"{tx.viewer.member.name} {'rolled' if isinstance(meant, lines.Dice) else 'spoke'}")


def _talk(tx: Tx, talk: lines.Talk) -> dict[str, Any]:
    parts = [{"text": part} if isinstance(part, str) else {"roll": _roll(tx, part)} for part in talk.parts]
    return {"parts": parts, "emote": talk.emote, "has_rolls": any("roll" in part for part in parts)}


def _roll(tx: Tx, dice: lines.Dice) -> dict[str, Any]:
    tx.viewer.require_player()
    with lines.refusing(dice.offset):
        return cards.roll_data(notation.roll(dice.formula, runner.SYSTEM_RANDOM))
