"""The slots that weapons and suits go in."""

from tabletop.rules import Choice, Ref
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.gear.schema import PROTECTION, WEAPONS
from tabletop.systems.mass.sheet.world import Item, Play

HAND, WORN = "hand", "worn"
SLOTS = (Choice(HAND, "In hand"), Choice(WORN, "Worn"))


def slots_for(item: Item) -> tuple[str, ...]:
    if item.data.kind in WEAPONS:
        return (HAND,)
    return (WORN,) if item.data.kind in (*PROTECTION, "gear") else ()


def make_ready(play: Play, ref: Ref, item: Item) -> None:
    """One of a stack is held or worn, unless they are thrown. Only one suit and one generator can be worn."""
    if item.data.kind in (*WEAPONS, *PROTECTION) and item.data.kind != "thrown":
        play.single_out(ref, item.ref)
    for other in play.world.equipped(ref):
        if other.ref != item.ref and other.data.kind == item.data.kind and item.data.kind in PROTECTION:
            play.set_item(ref, other.ref, "slot", "", rule=cite.BEST_PROTECTION)
