"""An item's one-line summary in the inventory."""

from tabletop.rules import Ref, per_character
from tabletop.systems.mutants.content.power_effects import DAMAGING
from tabletop.systems.mutants.gear import pricing
from tabletop.systems.mutants.gear.schema import Gear, GearKind, Supply
from tabletop.systems.mutants.sheet.power_costs import device_cost, device_rank, weapon_power
from tabletop.systems.mutants.sheet.world import Item, World


def figures(gear: Gear) -> list[str]:
    """Of a vehicle or a headquarters."""
    toughness = f"Toughness {pricing.toughness(gear)}"
    if gear.kind is GearKind.HEADQUARTERS:
        return [gear.base_size.label, toughness]
    if gear.kind is not GearKind.VEHICLE:
        return []
    speed = f"speed {gear.speed}" if gear.travel == "ground" else f"{gear.travel} speed {gear.speed}"
    parts = [pricing.size_of(gear).label] * bool(gear.size or gear.built)
    parts += [f"Strength {pricing.strength(gear)}", speed, toughness]
    return (
        parts + [f"damaged ×{gear.injuries}"] * bool(gear.injuries) + [gear.state] * (gear.state != "working")
    )


def describe_item(item: Item) -> str:
    gear, parts = item.data, []
    if weapon := weapon_power(item.name, gear):
        strength = " + Strength" if gear.mighty else ""
        damaging = weapon.effect in DAMAGING
        parts.append(f"Damage +{gear.rank}{strength}" if damaging else f"{weapon.effect.label} {gear.rank}")
        parts += [f"critical {gear.threat}–20"] * (gear.threat < 20)
        parts += [f"{gear.increment} ft{' thrown' if gear.thrown else ''}"] * bool(gear.increment)
        parts += ["Autofire"] * gear.autofire + ([gear.area.value] if gear.area else [])
    parts += figures(gear)
    parts += [f"Toughness +{gear.toughness}"] * (gear.kind is GearKind.ARMOUR and gear.toughness > 0)
    parts += [f"Dodge +{gear.dodge}"] * bool(gear.dodge)
    parts += [f"{gear.skill.label} {gear.skill_bonus:+}"] if gear.skill and gear.skill_bonus else []
    parts += [feature.label.lower() for feature in dict.fromkeys((*gear.fittings, *gear.rooms))]
    parts += [f"{power.title} {power.rank}" for power in gear.powers]
    parts += [f"technology level {gear.tech_level}"] * bool(gear.tech_level)
    parts.append(
        f"Device {device_rank(gear)}, {device_cost(gear)} pp"
        if gear.is_device
        else f"{pricing.price(gear)} ep"
    )
    if item.quantity > 1:
        parts[-1] += " each"
    parts += ["bought"] * gear.bought
    if gear.supply is not Supply.PERSONAL:
        parts.append("for this mission" if gear.supply is Supply.MISSION else "requisitioned")
    return ", ".join(parts)


@per_character
def _descriptions(world: World, ref: Ref) -> dict[Ref, str]:
    return {item.ref: describe_item(item) for item in world.items(ref)}


def describe_carried(world: World, ref: Ref, item: Item) -> str:
    return _descriptions(world, ref).get(item.ref) or describe_item(item)
