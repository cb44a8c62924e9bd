"""An item's one-line summary in the inventory."""

from tabletop.rules import Source, counted
from tabletop.systems.quantum.content.tables import Proficiency
from tabletop.systems.quantum.gear.item_stats import frame_among
from tabletop.systems.quantum.sheet.vocabulary import Affects, Category, Stat
from tabletop.systems.quantum.sheet.world import Item
from tabletop.systems.quantum.variants import Variants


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


def describe_item(item: Item, variants: Variants) -> str:
    """The frame's numbers come before ranks and Modifications, which depend on who holds it."""
    data, frame = item.data, frame_among(variants.proficiencies, item)
    parts = [data.frame or (f"{frame.category.label} weapon" if frame.category.is_weapon else "")]
    if frame.category.is_weapon:
        parts += _weapon_facts(frame)
    elif frame.category in (Category.ARMOR, Category.SHIELD):
        parts += _protection_facts(frame)
    if frame.encumbrance:
        parts.append(f"Encumbrance {frame.encumbrance}")
    if frame.source is Source.ASSUMED:
        parts[-1] += " (assumed)"
    parts += data.modifications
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
