"""Actions on items: drawing, stowing, reloading, picking up and using them."""

from dataclasses import replace

from tabletop.rules import Audience, Command, Modifier, Ref, Refusal, Rule, Tone, Total
from tabletop.systems.quantum.content import citations as cite
from tabletop.systems.quantum.gear.item_stats import frame_of
from tabletop.systems.quantum.gear.loadout import place, require_free_hand, slots_for, too_slow
from tabletop.systems.quantum.gear.weapons import Weapon, capacity, set_shots_fired, weapon_for
from tabletop.systems.quantum.play.health import change_hit_points
from tabletop.systems.quantum.play.ranges import spaces_between
from tabletop.systems.quantum.play.turn import spend
from tabletop.systems.quantum.sheet.occasion import Occasion, changed
from tabletop.systems.quantum.sheet.traits import bandwidth
from tabletop.systems.quantum.sheet.vocabulary import Category, Cost, Slot
from tabletop.systems.quantum.sheet.world import Item, Play


def _say(play: Play, ref: Ref, rule: Rule, text: str) -> None:
    play.note(rule, text, about=ref, audience=Audience.OWNER)


def reload_cost(weapon: Weapon) -> Cost:
    return Cost.FULL if weapon.hands == 2 else Cost.STANDARD


def reload(play: Play, command: Command) -> None:
    ref, weapon = command.actor, weapon_for(play.world, command.actor, command.subject)
    spend(play, ref, reload_cost(weapon))
    set_shots_fired(play, ref, weapon, 0)
    play.headline("Reloaded", about=ref)
    _say(
        play,
        ref,
        cite.AMMO,
        f"{reload_cost(weapon).label} Action. Ammo: {capacity(play.world, ref, weapon)}.",
    )


def take_in_hand(play: Play, ref: Ref, item: Item, hand: str = Slot.MAIN.value) -> None:
    """A shield goes to the off hand whichever was asked for."""
    if frame_of(play.world, item).category is Category.SHIELD:
        hand = Slot.OFF.value
    place(play, ref, item.ref, hand)
    _say(play, ref, cite.SLOTS, f"{Slot(hand).label}: {item.name}.")


def draw(play: Play, command: Command) -> None:
    ref = command.actor
    take_in_hand(play, ref, play.world.item(ref, command.choice("item")), command.choice("hand"))
    spend(play, ref, play.world.variants.handling_cost)
    play.headline("Weapon drawn", about=ref)


def stow(play: Play, command: Command) -> None:
    """Into the reserve if that is empty."""
    ref, item = command.actor, play.world.item(command.actor, command.choice("item"))
    spend(play, ref, play.world.variants.handling_cost)
    taken = any(other.slot == Slot.RESERVE for other in play.world.items(ref))
    room = not taken and Slot.RESERVE in slots_for(play.world, ref, item)
    place(play, ref, item.ref, Slot.RESERVE.value if room else "")
    play.headline("Weapon stowed", about=ref)
    _say(play, ref, cite.HANDLING, f"{item.name} is put away.")


def don(play: Play, command: Command) -> None:
    ref, item = command.actor, play.world.item(command.actor, command.choice("item"))
    slow = frame_of(play.world, item).trait == "slow"
    if slow and play.world.in_fight(ref):
        raise Refusal(too_slow(item))
    spend(play, ref, Cost.FULL)
    place(play, ref, item.ref, Slot.ARMOR.value)
    play.headline("Armor on", about=ref)
    _say(play, ref, cite.DONNING, f"{item.name} takes {'an hour' if slow else 'a Full Action'} to put on.")


def _move_to_pile(play: Play, ref: Ref, item: Item, count: int, *, lost: bool) -> None:
    """Thrown weapons stay on the sheet, marked lost, to be picked up again. No pile is in a hand."""
    data = item.data.model_copy(update={"lost": lost})
    pile = next((i for i in play.world.items(ref) if (i.name, i.data, i.slot) == (item.name, data, "")), None)
    if not pile and count == item.quantity:
        play.set_item(ref, item.ref, "data", data, rule=cite.THROWN)
        play.set_item(ref, item.ref, "slot", "", rule=cite.THROWN)
        return
    if pile:
        play.set_item(ref, pile.ref, "quantity", pile.quantity + count, rule=cite.THROWN)
    else:
        play.add_item(ref, replace(item, data=data, quantity=count, slot=""))
    play.use_up(ref, item.ref, count, rule=cite.THROWN)


def lose_one(play: Play, ref: Ref, weapon: Weapon) -> None:
    if weapon.own_item:
        item = play.world.item(ref, weapon.own_item.ref)
        _move_to_pile(play, ref, item, 1, lost=True)
        _say(play, ref, cite.THROWN, f"{item.name}: one thrown, {item.quantity - 1} left in hand.")


def pick_up(play: Play, command: Command) -> None:
    ref, item = command.actor, play.world.item(command.actor, command.subject)
    spend(play, ref, play.world.variants.handling_cost)
    _move_to_pile(play, ref, item, item.quantity, lost=False)
    play.headline("Picked up", about=ref)
    _say(play, ref, cite.HANDLING, f"{item.name} is back in the inventory.")


def recharge(play: Play, command: Command) -> None:
    spend(play, command.actor, Cost.MOVE)
    play.set_item(command.actor, command.subject, "data.discharged", False, rule=cite.DISCHARGE)
    play.headline("Shield recharged", about=command.actor, tone=Tone.GOOD)


def bind_machine(play: Play, command: Command) -> None:
    ref = command.actor
    play.show(bandwidth(play.world, ref), rule=cite.BOUND_MACHINE)
    bound = play.world.sheet(ref).bound_machines + 1
    play.set(ref, "bound_machines", bound, rule=cite.BOUND_MACHINE, label="Bound machines")
    play.headline("Machine bound", about=ref)


def use_item(play: Play, command: Command) -> None:
    ref, item = command.actor, play.world.item(command.actor, command.subject)
    if len(command.targets) > 1:
        raise Refusal(f"{item.name} is for one person. Pick one target, or none for yourself.")
    patient = command.target if command.targets else ref
    require_free_hand(play.world, ref, "Using an item")
    if patient != ref and (spaces_between(play, ref, patient) or 0) > 1:
        raise Refusal("Out of reach: move next to them first.")
    spend(play, ref, play.world.variants.item_cost)
    play.headline("Patched up", about=patient, tone=Tone.GOOD)
    _say(play, ref, cite.FREE_HAND, f"{item.name} is used with a free hand.")
    found = changed(play.world, ref, Occasion(play, patient, using=(item.ref,)), "healing").unrolled()
    healing = Total("Healing", found.terms([Modifier(item.data.heals, cite.TYPED, item.name)]), ref)
    if len(healing.modifiers) > 1:
        play.show(healing, rule=cite.USE_ITEM)
    change_hit_points(play, play.world, patient, max(0, healing.value), cite.USE_ITEM)
    play.use_up(ref, item.ref, rule=cite.USE_ITEM)
