"""An item's statistics: those of its frame, the book's word for a kind of item, under any of its own."""

from functools import lru_cache
from typing import Any

from tabletop.rules import Rule
from tabletop.rules.caching import Same
from tabletop.rules.schema import in_force
from tabletop.systems.quantum.content.citations import FRAME, TYPED
from tabletop.systems.quantum.content.defaults import source_of
from tabletop.systems.quantum.content.tables import Proficiency, find
from tabletop.systems.quantum.gear.schema import Equipment
from tabletop.systems.quantum.sheet.vocabulary import Category, DamageType
from tabletop.systems.quantum.sheet.world import Item, World
from tabletop.systems.quantum.variants import Variants

_OWN_FIELDS = ("category", "hands", "scale", "range", "ammo", "encumbrance", "physical_armor", "force_armor")

# For an item of no known frame, such as a beast's claws. There is no row to keep an answer in.
_NO_FRAME = Proficiency(
    category=Category.GEAR,
    scale=0,
    damage_types=(DamageType.CRUSH,),
    range=1,
    physical_armor=0,
    force_armor=0,
)


def frame_of(world: World, item: Item) -> Proficiency:
    return _frame(Same(world.variants), Same(item.data))


@lru_cache(maxsize=128)
def _frame(variants: Same[Variants], equipment: Same[Equipment]) -> Proficiency:
    """Nearly every number of a character asks for the frames of what they hold."""
    data = equipment.value
    found = find(variants.value.proficiencies, data.frame)
    # An item's own kind must not wake what was typed for another kind of its frame.
    frame = (in_force(found) if found and data.category else found) or _NO_FRAME
    own: dict[str, Any] = {key: value for key in _OWN_FIELDS if (value := getattr(data, key)) is not None}
    if data.damage_type:
        own["damage_types"] = (data.damage_type,)
    elif frame is _NO_FRAME and data.category is Category.SHIELD:
        own["damage_types"] = ()
    return frame.model_copy(update=own) if own else frame


def frame_rule(frame: Proficiency, field: str, item: Item | None = None) -> Rule:
    """The rule to cite for one of a frame's values."""
    if not frame.name or (item and getattr(item.data, field) is not None):
        return TYPED
    return FRAME[source_of(frame, field)]


def can_attack(frame: Proficiency) -> bool:
    return frame.category.is_weapon or (frame.category is Category.SHIELD and bool(frame.damage_types))
