"""What a loadout weighs, and whether its bearer can move."""

from dataclasses import replace

from tabletop.rules import Modifier, Ref, Total, steady
from tabletop.systems.quantum.content.citations import BASE_VALUE, ENCUMBRANCE
from tabletop.systems.quantum.content.tables import Modification
from tabletop.systems.quantum.gear.carriers import using_item
from tabletop.systems.quantum.gear.item_stats import frame_of, frame_rule
from tabletop.systems.quantum.gear.modifications import borrowed, fitted
from tabletop.systems.quantum.sheet.occasion import SHEET, changed
from tabletop.systems.quantum.sheet.vocabulary import Slot
from tabletop.systems.quantum.sheet.world import Item, World

WEIGHTS = ("encumbrance", "item_encumbrance")  # Selectors.
_ANY_SPEED = Total("Speed", (Modifier(100, BASE_VALUE),))


def weight_of(world: World, ref: Ref, item: Item) -> Total:
    """One item's Encumbrance. A Modification lent by Mastery adds none."""
    lighter = (each for each in borrowed(world, ref, item) if each.encumbrance < 0)
    return weight_with(world, ref, item, (*fitted(world, ref, item), *lighter))


def weight_with(world: World, ref: Ref, item: Item, modifications: tuple[Modification, ...]) -> Total:
    frame, on = frame_of(world, item), using_item(world, ref, item, modifications)
    weight = frame.encumbrance
    own = (Modifier(weight, frame_rule(frame, "encumbrance", item), item.name),) if weight else ()
    lines = changed(world, ref, on, "item_encumbrance").terms(own)[len(own) :]
    named = (replace(line, label=f"{item.name}: {line.title}") for line in lines)
    return Total("Encumbrance", (*own, *named), ref).at_least(0, ENCUMBRANCE)


@steady(*WEIGHTS)
def encumbrance(world: World, ref: Ref) -> Total:
    counted = (i for i in world.equipped(ref) if i.slot != Slot.RESERVE or world.variants.reserve_encumbers)
    own = (term for item in counted for term in weight_of(world, ref, item).modifiers)
    terms = changed(world, ref, SHEET, "encumbrance").terms(own)
    return Total("Encumbrance", terms, ref).at_least(0, ENCUMBRANCE)


def overloaded(world: World, ref: Ref) -> bool:
    return encumbrance(world, ref).value > max(0, world.sheet(ref).attributes.power)


def immobilized(world: World, ref: Ref) -> bool:
    """Overloaded, or under an effect that would leave even the fastest character no Speed."""
    return changed(world, ref, SHEET, "speed").apply(_ANY_SPEED).value <= 0 or overloaded(world, ref)
