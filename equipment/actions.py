"""Everything that changes an inventory or the stash."""

from collections import Counter
from collections.abc import Sequence
from uuid import UUID

from equipment import access, editing, loadout
from equipment.limits import limited, requestable
from equipment.models import Item
from equipment.stacks import Stacks
from tabletop import rules
from tabletop.campaigns.models import Role, Step
from tabletop.characters import access as characters
from tabletop.characters import mentions
from tabletop.characters.actions import record_edit
from tabletop.characters.models import Character
from tabletop.characters.world_loader import WorldLoader, stored
from tabletop.forms import Applied, Edit
from tabletop.journal import secrecy
from tabletop.journal.commands import command, field_command
from tabletop.journal.tx import Tx
from tabletop.rules import Refusal


@command(Step.PLAY, allowed=Role.PLAYER)
@limited
def add(
    tx: Tx,
    holder: str,
    *,
    entry_id: UUID | None = None,
    name: str = "",
    quantity: int = 1,
    hidden: bool = False,
) -> str:
    """A copy of a catalogue entry, or a blank item with a name. Only the stash can hide one."""
    character, game = access.changeable_holder(tx.viewer, holder), tx.campaign.ruleset
    if entry_id:
        source = access.visible_entry(tx.viewer, entry_id).load(game)
    else:
        source = rules.Item(name, game.item_schema())
    Stacks(tx, character).make_room()
    item = Item(name=source.name, data=stored(source.data), version=game.version, quantity=quantity)
    item.character, item.hidden = character, hidden and tx.viewer.is_gm and character is None
    tx.create(item)
    tx.say(_named(character), f" gains {_counted(item.name, quantity)}.", audience=item.read_by)
    return _counted(item.name, quantity)


@field_command(allowed=Role.PLAYER)
@limited
def edit(tx: Tx, edit: Edit, item_id: UUID) -> Applied:
    item = access.changeable_item(tx.viewer, item_id)
    if not access.may_edit(tx.viewer, item):
        raise Refusal("Only the GM can change what lies in the stash. Take it first.")
    applied = editing.save_edit(tx, item, edit)
    if applied.summary and item.character:
        stowed = _stow_if_misplaced(tx, item)
        record_edit(tx, item.character, tx.entry.summary + (", so it is stowed" if stowed else ""))
    return applied


@command(Step.PLAY, allowed=Role.PLAYER)
@limited
def equip(tx: Tx, item_id: UUID, slot: str) -> None:
    """With no slot, stow."""
    item = access.changeable_item(tx.viewer, item_id)
    if item.character is None:
        raise Refusal(f"Take {item.name} from the stash first.")
    if slot != item.slot:
        _move(tx, [item], slot)
        # What drawing costs is the game's to say, through an offer on the action bar.
        free = ", spending no action" if item.character.in_fight else ""
        news = f" {'equips' if slot else 'stows'} {item.name}{free}."
        tx.say(item.character.mention, news, audience=item.read_by)


@command(Step.PLAY, allowed=Role.PLAYER)
@limited
def give(tx: Tx, item_id: UUID, source: str, destination: str, quantity: int | None = None) -> None:
    """`source` is where the giver saw the item. If two people reach for it, the later one is told."""
    item = access.visible_item(tx.viewer, item_id)
    if access.holder_id(item) != source:
        raise Refusal(f"Someone got there first: {item.name} has already been moved.")
    item = access.changeable_item(tx.viewer, item_id)
    giver = item.character
    taker = None if destination == access.STASH else characters.visible(tx.viewer, destination)
    if taker == giver:
        raise Refusal(f"{item.name} is already there.")
    if taker and taker.archived:
        raise Refusal(f"{taker.name} has been deleted.")
    if taker and taker.reserved and not tx.viewer.is_gm:
        raise Refusal(f"{taker.name} is part of an action that waits for an answer. Try again after it.")
    count = item.quantity if quantity is None else quantity
    if count > item.quantity:
        raise Refusal(f"{item.name}: only {item.quantity} left.")
    audience = secrecy.widest(item.read_by, taker.read_by if taker else secrecy.TABLE)
    what = _counted(item.name, count)
    if count == item.quantity:
        _stow(tx, item)
    _transfer(tx, item, Stacks(tx, taker, item.name), count)
    if giver and taker:
        tx.say(giver.mention, f" gives {what} to ", taker.mention, ".", audience=audience)
    elif giver:
        tx.say(giver.mention, f" puts {what} in the stash.", audience=audience)
    else:
        tx.say(_named(taker), f" takes {what} from the stash.", audience=audience)


@command(Step.PLAY, allowed=Role.PLAYER)
def split(tx: Tx, item_id: UUID, quantity: int) -> None:
    """Put some of a stack in a new, stowed stack beside it."""
    item = access.changeable_item(tx.viewer, item_id)
    if not 0 < quantity < item.quantity:
        raise Refusal(f"{item.name}: the stack holds {item.quantity}, and a split must leave some in it.")
    Stacks(tx, item.character).make_room()
    tx.update(item, quantity=item.quantity - quantity)
    tx.create(_part_of(item, item.character, quantity, hidden=item.hidden))
    tx.say(_named(item.character), f" sets {_counted(item.name, quantity)} apart.", audience=item.read_by)


@command(Step.PLAY, allowed=Role.PLAYER)
def join(tx: Tx, item_id: UUID) -> None:
    """Gather the holder's other stowed stacks of the same thing into this one."""
    item = access.changeable_item(tx.viewer, item_id)
    if item.slot:
        raise Refusal(f"Stow {item.name} first.")
    with tx.in_bulk():
        for stack in Stacks(tx, item.character, item.name).like(item, hidden=item.hidden):
            if item.quantity + stack.quantity <= editing.MOST_IN_A_STACK:
                tx.update(item, quantity=item.quantity + stack.quantity)
                tx.delete(stack)
    if not tx.changes:
        raise Refusal(f"No other stowed {item.name} is just like this one, with room in the stack.")
    news = f" stacks {_counted(item.name, item.quantity)} together."
    tx.say(_named(item.character), news, audience=item.read_by)


@command(Step.PLAY, allowed=Role.PLAYER)
@limited
def loot(tx: Tx, character_id: UUID) -> None:
    """Move all that a character carries to the stash."""
    character = characters.changeable(tx.viewer, character_id)
    items = list(character.items.filter(archived=False).order_by("created", "id"))
    if not items:
        raise Refusal(f"{character.name} carries nothing.")
    haul = ", ".join(_counted(item.name, item.quantity) for item in items)
    stash = Stacks(tx, None)
    with tx.in_bulk():
        if held := [item for item in items if item.slot]:
            _move(tx, held, "")
        stowed = {item.pk: item for item in tx.changed(Item)}
        for item in (stowed.get(item.pk, item) for item in items):
            _transfer(tx, item, stash, item.quantity)
    tx.say("Into the stash, from ", character.mention, f": {haul}.", audience=secrecy.TABLE)


@command(Step.PLAY, allowed=Role.GM)
def reveal_loot(tx: Tx) -> None:
    waiting = tx.campaign.items.filter(character=None, hidden=True, archived=False).order_by("created", "id")
    with tx.in_bulk():
        found = [tx.update(item, hidden=False) for item in waiting]
    if found:
        haul = ", ".join(_counted(item.name, item.quantity) for item in found)
        tx.say(f"The party finds {haul}.", audience=secrecy.TABLE)


@command(Step.PLAY, allowed=Role.PLAYER)
def delete(tx: Tx, item_id: UUID) -> None:
    item = access.changeable_item(tx.viewer, item_id)
    audience = item.read_by
    _stow(tx, item)
    tx.update(item, archived=True, spent=False)
    tx.say(_named(item.character), f" loses {_counted(item.name, item.quantity)}.", audience=audience)


@command(Step.PLAY, allowed=Role.PLAYER)
@limited
def restore(tx: Tx, item_id: UUID) -> None:
    item = access.visible_item(tx.viewer, item_id)
    holder = access.changeable_holder(tx.viewer, access.holder_id(item))
    if item.archived and item.spent:
        raise Refusal(f"{item.name} was used up or handed back, and not deleted. The GM can undo that step.")
    if item.archived:
        Stacks(tx, holder).make_room()
        tx.update(item, archived=False)
        tx.say(_named(holder), f" gets {_counted(item.name, item.quantity)} back.", audience=item.read_by)


@requestable
def admit(tx: Tx, item_ids: list[UUID]) -> None:
    """Give a new character the items that were held back for the GM."""
    held_back = tx.campaign.items.filter(pk__in=item_ids, archived=True, spent=False)
    items = list(held_back.prefetch_related("character"))
    for holder, count in Counter(item.character for item in items).items():
        Stacks(tx, holder).make_room(count)
    with tx.in_bulk():
        for item in items:
            tx.update(item, archived=False)


def _transfer(tx: Tx, item: Item, taker: Stacks, count: int) -> None:
    if item.character:
        tx.mention(item.character)
    stack = taker.matching(item, count)
    if stack:
        tx.update(stack, quantity=stack.quantity + count)
    else:
        taker.make_room()
    if count != item.quantity:
        tx.update(item, quantity=item.quantity - count)
        if not stack:
            taker.add(tx.create(_part_of(item, taker.holder, count)))
    elif stack:
        tx.delete(item)
    else:
        taker.add(tx.update(item, character=taker.holder, hidden=False))


def _part_of(item: Item, holder: Character | None, count: int, *, hidden: bool = False) -> Item:
    return Item(
        name=item.name, data=item.data, version=item.version, character=holder, quantity=count, hidden=hidden
    )


def _stow(tx: Tx, item: Item) -> None:
    if item.slot:
        _move(tx, [item], "")
        item.refresh_from_db()


def _stow_if_misplaced(tx: Tx, item: Item) -> bool:
    """A gun that is changed into armour must not protect from the hand."""
    if not item.slot:
        return False
    ref = str(item.character_id)
    world = WorldLoader(tx.campaign, [ref]).world
    if item.slot in tx.campaign.ruleset.slots_for(world, ref, world.item(ref, str(item.pk))):
        return False
    tx.update(item, slot="")
    return True


def _move(tx: Tx, items: Sequence[Item], slot: str) -> None:
    """All of them belong to one character."""
    holder = str(items[0].character_id)
    loader = WorldLoader(tx.campaign, [holder])
    try:
        world = loader.world
        for item in items:
            if world.item(holder, str(item.pk)).slot != slot:
                world = loadout.after_move(world, item, slot, str(tx.entry.command_id))
        if world is not loader.world:
            loader.save(tx, world)
    except Refusal as refusal:
        raise Refusal(mentions.as_read_by(tx.viewer, str(refusal), loader.characters)) from None


def _named(holder: Character | None) -> str | secrecy.Labelled:
    return holder.mention if holder else "The stash"


def _counted(name: str, quantity: int) -> str:
    return name if quantity == 1 else f"{quantity} × {name}"
