"""The written rules on one character and their gear, in a form that can go with a copy or a file."""

from collections.abc import Iterable, Sequence

from django.db.models import Q

from tabletop.campaigns.models import Campaign, WrittenRule
from tabletop.campaigns.written_rules import stored
from tabletop.characters.gear import item_model
from tabletop.characters.models import Character
from tabletop.journal.secrecy import Reader
from tabletop.journal.tx import Tx
from tabletop.rules import Effect, Refusal
from tabletop.rules.effects import limits
from tabletop.rules.effects.schema import CHARACTER, ITEM

SELF = "@self"  # Stands for the character's id, as "@item 1" does for that of their first item.


def portable(reader: Reader, character: Character, item_ids: Sequence[object]) -> list[Effect]:
    """Those that are in force, for a reader who may read this character."""
    by_id = {ref: name for name, ref in stand_ins(character.pk, item_ids).items()}
    rows = character.campaign.written_rules.filter(archived=False, approved=True).order_by("created", "id")
    effects = (row.load().model_copy(update={"id": ""}) for row in rows)
    return _rewritten((effect for effect in effects if reader.is_gm or not effect.secret), by_id)


def attach(tx: Tx, character: Character, effects: Sequence[Effect], *, approved: bool = True) -> None:
    """Write `portable` rules on a character whom this command has just made."""
    if not effects:
        return
    items = [item.pk for item in tx.changed(item_model()) if item.character_id == character.pk]
    own = _rewritten(effects, stand_ins(character.pk, items))
    if len(own) != len(effects):
        raise Refusal(
            f"One of the rules that come with {character.name} is not written on them or their gear."
        )
    for effect in own:
        effect = effect if approved else effect.model_copy(update={"secret": False})
        tx.create(WrittenRule(effect=stored(effect), author=tx.viewer.member, approved=approved))


def not_left_behind(campaign: Campaign, effects: Iterable[Effect]) -> list[Effect]:
    """Without those that are written on a deleted character or item."""
    items = campaign.items.filter(Q(archived=True) | Q(character__archived=True))
    deleted = (campaign.characters.filter(archived=True), items)
    gone = {str(pk) for rows in deleted for pk in rows.values_list("pk", flat=True)}
    return [effect for effect in effects if not gone & {effect.key, effect.holder}]


def require_room(campaign: Campaign, more: int = 0) -> None:
    """Rules that are left behind do not count, or each beaten minion would use one up."""
    effects = [row.load() for row in campaign.written_rules.filter(archived=False)]
    if len(not_left_behind(campaign, effects)) + more > limits.EFFECTS:
        raise Refusal(
            f"A campaign holds {limits.EFFECTS} written rules at most. Delete some under House rules first."
        )


def stand_ins(character: object, items: Sequence[object]) -> dict[str, str]:
    """What each stand-in means, given ids or names."""
    return {SELF: str(character)} | {f"@item {n}": str(item) for n, item in enumerate(items, start=1)}


def _rewritten(effects: Iterable[Effect], new: dict[str, str]) -> list[Effect]:
    """Those that are written on one of these and on nobody else, with the new names in place."""
    found = []
    for effect in effects:
        by_id = effect.carrier == CHARACTER or (effect.carrier == ITEM and effect.key in new)
        named = {"key": effect.key} if by_id else {}
        named |= {"holder": effect.holder} if effect.holder else {}
        if named and all(ref in new for ref in named.values()):
            found.append(effect.model_copy(update={field: new[ref] for field, ref in named.items()}))
    return found
