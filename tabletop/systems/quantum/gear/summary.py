"""An item's one-line summary in the inventory."""

from collections.abc import Iterable

from tabletop.rules import Actor, Ref, Source, Total, counted
from tabletop.systems.quantum.content.tables import Proficiency, find
from tabletop.systems.quantum.gear.encumbrance import weight_of, weight_with
from tabletop.systems.quantum.gear.item_stats import frame_of
from tabletop.systems.quantum.gear.modifications import hands_with, made_for
from tabletop.systems.quantum.gear.schema import Equipment
from tabletop.systems.quantum.gear.weapons import Weapon, as_itself, capacity
from tabletop.systems.quantum.sheet.attack_stats import strike_with
from tabletop.systems.quantum.sheet.schema import Sheet
from tabletop.systems.quantum.sheet.vocabulary import Affects, Category, Stat
from tabletop.systems.quantum.sheet.world import Item, World

_NOBODY: Actor[Sheet, Equipment] = Actor("", Sheet())


def _weapon_facts(frame: Proficiency) -> list[str]:
    types = frame.damage_types
    facts = {
        "two-handed": frame.hands == 2,
        f"Scale {frame.scale}": frame.scale is not None,
        " or ".join(each.label for each in types) if len(types) <= 2 else "any damage type": types,
        f"range {frame.range}": (frame.range or 0) > 1,
        f"{frame.ammo} ammo": frame.ammo,
        f"{frame.affects.label} only": frame.affects is not Affects.ANYONE,
    }
    return [fact for fact, true in facts.items() if true]


def _protection_facts(frame: Proficiency) -> list[str]:
    armors = (Stat.PHYSICAL_ARMOR, Stat.FORCE_ARMOR)
    facts = [f"{stat.label} +{bonus}" for stat in armors if (bonus := getattr(frame, stat))]
    return facts + [f"resists {each.label}" for each in frame.resists]


def _modified(world: World, ref: Ref, weapon: Weapon, weight: Total) -> Proficiency:
    """The weapon's frame with the numbers that it has for this bearer. One left blank stays so."""
    frame, blow = weapon.frame, strike_with(world, ref, weapon)
    numbers = {
        "scale": blow.scale().value,
        "range": blow.range().value,
        "ammo": capacity(world, ref, weapon),
        "encumbrance": weight.value,
    }
    known = {key: value for key, value in numbers.items() if getattr(frame, key) is not None}
    changed = {"hands": weapon.hands, "damage_types": weapon.damage_types, "affects": weapon.affects}
    return frame.model_copy(update=known | changed)


def describe_item(world: World, item: Item) -> str:
    """With no bearer: the frame, and the Modifications that are made for it. `world` has nobody in it."""
    frame = frame_of(world, item)
    found = (find(world.variants.modifications, name) for name in item.data.modifications)
    own = tuple(dict.fromkeys(each for each in found if each and made_for(each, frame)))
    if frame.category.is_weapon and own:
        world = world.with_actors({"": _NOBODY})
        weapon = Weapon("", frame, item, hands=hands_with(frame, own), fitted=own)
        frame = _modified(world, "", weapon, weight_with(world, "", item, own))
    return _line(item, frame, item.data.modifications)


def describe_carried(world: World, ref: Ref, item: Item) -> str:
    """With the numbers that its bearer's attacks would have."""
    weapon = as_itself(world, ref, item)
    frame = weapon.frame
    if frame.category.is_weapon:
        frame = _modified(world, ref, weapon, weight_of(world, ref, item))
    names = (n if find(weapon.fitted, n) else f"{n} (not working)" for n in item.data.modifications)
    return _line(item, frame, names)


def _line(item: Item, frame: Proficiency, modifications: Iterable[str]) -> str:
    data = item.data
    parts = [data.frame or (f"{frame.category.label} weapon" if frame.category.is_weapon else "")]
    if frame.category.is_weapon:
        parts += _weapon_facts(frame)
    elif frame.category in (Category.ARMOR, Category.SHIELD):
        parts += _protection_facts(frame)
    if frame.encumbrance:
        parts.append(f"Encumbrance {frame.encumbrance}")
    if frame.source is Source.ASSUMED:
        parts[-1] += " (assumed)"
    parts += modifications
    if data.raises:
        parts.append(f"{data.raises.label} {data.amount:+d}")
    if data.heals:
        parts.append(f"Restores {counted(data.heals, 'Hit Point')}")
    if data.shots_fired:
        parts.append(f"{data.shots_fired} fired")
    if data.discharged:
        parts.append("discharged")
    if data.lost:
        parts.append("thrown, not picked up")
    return ", ".join(part for part in parts if part)
