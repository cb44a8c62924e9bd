"""Actions offered on the sheet: resting, marking conditions, switching powers and drawing gear."""

from collections.abc import Iterator

from tabletop.rules import Choice, Kind, Offer, Option, Ref, Select
from tabletop.systems.mutants.gear.pricing import price
from tabletop.systems.mutants.play import missions
from tabletop.systems.mutants.sheet.conditions import KINDS
from tabletop.systems.mutants.sheet.powers import held_powers
from tabletop.systems.mutants.sheet.world import Item, World

RESTS = (
    Choice("minute", "A minute"),
    Choice("hour", "An hour"),
    Choice("night", "Ten hours"),
    Choice("day", "A day"),
)
_MARK = Offer(
    "mark",
    "Mark a condition",
    Kind.SHEET,
    options=(
        Select("condition", "Condition", [Choice(kind.key, kind.label) for kind in KINDS], prominent=True),
    ),
)


def _pick(items: list[Item]) -> Select:
    choices = [Choice(item.ref, f"{item.name} ({price(item.data)} ep)") for item in items]
    return Select("item", "Item", choices, prominent=True)


def sheet_offers(world: World, ref: Ref) -> Iterator[Offer]:
    yield _MARK
    if powers := [Choice(held.key, held.power.title) for held in held_powers(world, ref)]:
        yield Offer(
            "switch_power",
            "Switch a power",
            Kind.SHEET,
            options=(Select("power", "Power", powers, prominent=True),),
        )
    if not world.in_fight(ref) and not world.has(ref, "dead"):
        yield Offer("rest", "Rest", Kind.SHEET, options=(Select("length", "For", RESTS, prominent=True),))
    if stock := missions.drawable(world):
        yield Offer("draw", "Draw equipment", Kind.SHEET, options=(_pick(stock),))
    if issued := missions.returnable(world, ref):
        yield Offer("hand_back", "Hand back equipment", Kind.SHEET, options=(_pick(issued),))
    if stock := missions.requisitionable(world):
        options: list[Option] = [_pick(stock)]
        if len(ways := missions.ways_to_ask(world, ref)) > 1:
            options.append(
                Select("by", "Ask by", [Choice(way, way.capitalize()) for way in ways], prominent=True)
            )
        yield Offer("requisition", "Requisition", Kind.SHEET, options=options)
