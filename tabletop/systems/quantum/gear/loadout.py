"""The three weapon slots and the armor: what goes where."""

from collections.abc import Iterator, Sequence

from tabletop.rules import Audience, Ref, Refusal, per_character
from tabletop.systems.quantum.content.citations import DONNING, HANDLING, SLOTS
from tabletop.systems.quantum.gear.item_stats import frame_of
from tabletop.systems.quantum.gear.modifications import borrowed, fitted, hands_with
from tabletop.systems.quantum.sheet.training import perk_with
from tabletop.systems.quantum.sheet.vocabulary import Category, Cost, Slot
from tabletop.systems.quantum.sheet.world import Item, Play, World

HANDS = (Slot.MAIN, Slot.OFF)


def in_slot(world: World, ref: Ref, slot: Slot) -> Item | None:
    return next((item for item in world.items(ref) if item.slot == slot), None)


def built_for_hands(world: World, ref: Ref, item: Item) -> int:
    return hands_with(frame_of(world, item), fitted(world, ref, item), borrowed(world, ref, item))


def needs_both_hands(world: World, ref: Ref, item: Item) -> bool:
    if built_for_hands(world, ref, item) < 2:
        return False
    return not (frame_of(world, item).category is Category.MELEE and perk_with(world, ref, "vice_grip"))


@per_character
def held(world: World, ref: Ref) -> dict[Slot, Item]:
    """What is usable in each hand. An edit elsewhere can leave an item where it no longer fits."""
    hands = {slot: item for slot in HANDS if (item := in_slot(world, ref, slot))}
    hands = {slot: item for slot, item in hands.items() if slot in slots_for(world, ref, item)}
    if Slot.MAIN in hands and needs_both_hands(world, ref, hands[Slot.MAIN]):
        hands.pop(Slot.OFF, None)
    return hands


@per_character
def protection(world: World, ref: Ref) -> Sequence[Item]:
    """The armor worn and the shield held."""
    items = (in_slot(world, ref, Slot.ARMOR), held(world, ref).get(Slot.OFF))
    return [i for i in items if i and frame_of(world, i).category in (Category.ARMOR, Category.SHIELD)]


def free_hands(world: World, ref: Ref) -> int:
    return 2 - sum(1 + needs_both_hands(world, ref, item) for item in held(world, ref).values())


def require_free_hand(world: World, ref: Ref, doing: str) -> None:
    if not free_hands(world, ref):
        raise Refusal(f"{doing} needs a free hand. Stow something first.")


def slots_for(world: World, ref: Ref, item: Item) -> tuple[Slot, ...]:
    category = frame_of(world, item).category
    if item.data.lost or not item.quantity:
        return ()
    if category.is_weapon:
        return (Slot.MAIN, Slot.RESERVE) if needs_both_hands(world, ref, item) else (*HANDS, Slot.RESERVE)
    if category is Category.SHIELD:
        return (Slot.RESERVE,) if needs_both_hands(world, ref, item) else (Slot.OFF, Slot.RESERVE)
    if category is Category.ARMOR:
        return (Slot.ARMOR,)
    return (Slot.GEAR,) if item.data.raises or item.data.encumbrance else ()


def place(play: Play, ref: Ref, item_ref: Ref, slot: str) -> None:
    """A slot holds one of a stack, unless they are made for throwing.

    Whatever is in the way takes the slot that this item leaves if it fits there, or is stowed.
    """
    world = play.world
    item = world.item(ref, item_ref)
    if slot and slot not in slots_for(world, ref, item):
        raise Refusal(_why_not(world, ref, item, slot))
    if slot == item.slot:
        return
    rivals = [other for other in world.equipped(ref) if other.slot == slot and slot != Slot.GEAR]
    if slot and frame_of(world, item).trait != "thrown":
        play.single_out(ref, item_ref)
    play.set_item(ref, item_ref, "slot", slot, rule=SLOTS)
    for rival in rivals:
        play.set_item(ref, rival.ref, "slot", "", rule=SLOTS)
    if rivals and item.slot in slots_for(play.world, ref, rivals[0]):
        play.set_item(ref, rivals[0].ref, "slot", item.slot, rule=SLOTS)
    settle(play, ref, keep=item_ref)


def settle(play: Play, ref: Ref, keep: Ref = "") -> None:
    """Clear a hand that a two-handed weapon needs, into the reserve if that is empty."""
    world = play.world
    main, off = (in_slot(world, ref, slot) for slot in HANDS)
    if off and needs_both_hands(world, ref, off):
        extra = off
    elif main and off and needs_both_hands(world, ref, main):
        extra = main if off.ref == keep else off
    else:
        return
    spare = "" if in_slot(world, ref, Slot.RESERVE) else Slot.RESERVE.value
    play.set_item(ref, extra.ref, "slot", spare, rule=SLOTS)
    settle(play, ref, keep)


def equip(play: Play, ref: Ref, item_ref: Ref, slot: str) -> None:
    """From the inventory, which spends no action: a fight is told what the change would take."""
    item = play.world.item(ref, item_ref)
    place(play, ref, item_ref, slot)
    if not play.world.in_fight(ref) or slot == item.slot:
        return
    frame = frame_of(play.world, item)
    if frame.category is Category.ARMOR:
        rule, time = DONNING, "an hour" if frame.trait == "slow" else "a Full Action"
    elif play.world.variants.handling_cost is not Cost.FREE:
        rule, time = HANDLING, f"a {play.world.variants.handling_cost.label} Action"
    else:
        return
    play.note(rule, f"In a fight, that change takes {time}.", about=ref, audience=Audience.OWNER)


def gear_limits(world: World, ref: Ref, before: Sequence[Item]) -> Iterator[str]:
    suit = in_slot(world, ref, Slot.ARMOR)
    if not (suit and world.in_fight(ref) and frame_of(world, suit).trait == "slow"):
        return
    if not any(item.slot == Slot.ARMOR and frame_of(world, item) == frame_of(world, suit) for item in before):
        yield too_slow(suit)


def too_slow(suit: Item) -> str:
    return f"{suit.name} takes an hour to put on, which is too long for a fight."


def _why_not(world: World, ref: Ref, item: Item, slot: str) -> str:
    if item.data.lost:
        return f"{item.name} was thrown. Pick it up first."
    if not item.quantity:
        return f"{item.name}: there are none left."
    if slot == Slot.OFF and needs_both_hands(world, ref, item):
        return f"{item.name} takes both hands. Put it in the main hand."
    places = " or ".join(each.label for each in slots_for(world, ref, item))
    return f"{item.name} cannot go there, only in: {places}." if places else f"{item.name} is only carried."


def space_used(world: World, ref: Ref) -> int:
    stowed = (item for item in world.items(ref) if not item.slot and not item.data.lost)
    return sum(item.data.space * _bulk(world, item) for item in stowed)


def _bulk(world: World, item: Item) -> int:
    """How many times a stack takes its space. Plain goods, such as coins, are packed together."""
    data = item.data
    plain = not (data.frame or data.category or data.raises or data.heals or data.encumbrance)
    return min(1, item.quantity) if plain and world.variants.goods_share_space else item.quantity
