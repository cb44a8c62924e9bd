"""An item's one-line summary in the inventory."""

from tabletop.systems.mutants.content.power_effects import DAMAGING
from tabletop.systems.mutants.gear.schema import GearKind, Supply
from tabletop.systems.mutants.sheet.power_costs import device_cost, device_rank, weapon_power
from tabletop.systems.mutants.sheet.world import Item


def describe_item(item: Item) -> str:
    gear, parts = item.data, []
    if weapon := weapon_power(item.name, gear):
        strength = " + Strength" if gear.mighty else ""
        damaging = weapon.effect in DAMAGING
        parts.append(f"Damage +{gear.rank}{strength}" if damaging else f"{weapon.effect.label} {gear.rank}")
        parts += [f"critical {gear.threat}–20"] * (gear.threat < 20)
        parts += [f"{gear.increment} ft{' thrown' if gear.thrown else ''}"] * bool(gear.increment)
        parts += ["Autofire"] * gear.autofire + ([gear.area.value] if gear.area else [])
    elif gear.kind is GearKind.VEHICLE:
        parts += [gear.size.label] if gear.size else []
        parts.append(f"Strength {gear.strength}, speed {gear.speed}, Toughness {gear.toughness}")
    parts += [f"Toughness +{gear.toughness}"] * (gear.kind is GearKind.ARMOUR and gear.toughness > 0)
    parts += [f"Dodge +{gear.dodge}"] * bool(gear.dodge)
    parts += [f"{gear.skill.label} {gear.skill_bonus:+}"] if gear.skill and gear.skill_bonus else []
    parts += [f"{power.title} {power.rank}" for power in gear.powers]
    parts.append(
        f"Device {device_rank(gear)}, {device_cost(gear)} pp" if gear.is_device else f"{gear.cost} ep"
    )
    if item.quantity > 1:
        parts[-1] += " each"
    if gear.supply is not Supply.PERSONAL:
        parts.append("for this mission" if gear.supply is Supply.MISSION else "requisitioned")
    return ", ".join(parts)
