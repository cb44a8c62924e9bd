"""Building an NPC from a handful of numbers, and reading those numbers off a character."""

from pydantic import Field

from tabletop.rules import Blueprint, Duel, Item, Ref, Schema
from tabletop.systems.quantum.gear.schema import Equipment
from tabletop.systems.quantum.gear.weapons import weapons
from tabletop.systems.quantum.sheet.attack_stats import strike
from tabletop.systems.quantum.sheet.schema import Adjustment, Attributes, BaseValues, Sheet
from tabletop.systems.quantum.sheet.traits import armor, resistance, statistic
from tabletop.systems.quantum.sheet.vocabulary import Category, DamageType, Slot, Stat
from tabletop.systems.quantum.sheet.world import World

_RESISTED = (DamageType.PIERCE, DamageType.SLASH, DamageType.CRUSH)


class QuickNumbers(Schema):
    attack: int = Field(4, title="Attack bonus", ge=-50, le=100)
    armor: int = Field(9, title="Armor", description="The total, for both kinds of Armor.", ge=0, le=100)
    scale: int = Field(1, title="Scale", description="0 to 3 deal 1d4, 1d6, 1d8 and 1d10.", ge=0, le=20)
    bonus: int = Field(0, title="Damage bonus", ge=-50, le=100)
    hit_points: int = Field(20, title="Hit Points", ge=1, le=9999)
    resistance: int = Field(0, title="Resistance", description="To Pierce, Slash and Crush.", ge=0, le=100)
    range: int = Field(1, title="Range in spaces", description="1 is a melee weapon.", ge=1, le=200)
    off_hand: bool = Field(False, title="Off-hand weapon", description="A second attack, at −10.")
    machine: bool = Field(False, title="Machine")


def quick_npc(name: str, numbers: QuickNumbers) -> Blueprint:
    """Attributes are 0, so that the typed numbers are the totals. It never stops a fight to parry."""
    totals = {
        Stat.ATTACK: numbers.attack,
        Stat.DAMAGE: numbers.bonus,
        Stat.PHYSICAL_ARMOR: numbers.armor - 5,
        Stat.FORCE_ARMOR: numbers.armor - 5,
        **{Stat(f"{each}_resistance"): numbers.resistance for each in _RESISTED},
    }
    sheet = Sheet(
        machine=numbers.machine,
        reacts=False,
        attributes=Attributes(power=0, skill=0, grit=0, focus=0, will=0, charm=0),
        base=BaseValues(hit_points=numbers.hit_points),
        adjustments=tuple(Adjustment(label="Quick NPC", stat=s, amount=n) for s, n in totals.items() if n),
    )
    melee = numbers.range == 1
    weapon = Equipment(
        category=Category.MELEE if melee else Category.RANGED,
        scale=numbers.scale,
        range=numbers.range,
        damage_type=DamageType.SLASH if melee else DamageType.PIERCE,
    )
    slots = (Slot.MAIN, Slot.OFF) if numbers.off_hand else (Slot.MAIN,)
    return Blueprint(name, sheet, tuple(Item("Weapon", weapon, slot=slot.value) for slot in slots))


def duel(numbers: QuickNumbers) -> Duel:
    hand = Slot.OFF if numbers.off_hand else Slot.MAIN
    return Duel(quick_npc("Attacker", numbers), quick_npc("Target", numbers), offer=f"attack:{hand}")


def quick_numbers(world: World, ref: Ref) -> QuickNumbers:
    """The few numbers nearest to any character, from their first weapon."""
    carried = weapons(world, ref)
    blow = strike(world, ref, carried[0].key)
    numbers = {
        "attack": blow.attack().value,
        "armor": armor(world, ref, Stat.PHYSICAL_ARMOR).value,
        "scale": blow.scale().value,
        "bonus": blow.damage().value,
        "hit_points": statistic(world, ref, Stat.HIT_POINTS).value,
        "resistance": min(resistance(world, ref, each).value for each in _RESISTED),
        "range": blow.range().value,
    }
    bounds = QuickNumbers.model_json_schema()["properties"]
    within = {key: max(bounds[key]["minimum"], min(n, bounds[key]["maximum"])) for key, n in numbers.items()}
    off_hand = any(weapon.slot is Slot.OFF for weapon in carried[1:])
    return QuickNumbers.model_validate({**within, "off_hand": off_hand, "machine": world.sheet(ref).machine})
