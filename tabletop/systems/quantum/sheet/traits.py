"""A character's derived numbers, each as the sum of its terms."""

from tabletop.rules import Modifier, Ref, Total, per_character
from tabletop.systems.quantum.content import citations as cite
from tabletop.systems.quantum.content.defaults import source_of
from tabletop.systems.quantum.gear.item_stats import frame_of, frame_rule
from tabletop.systems.quantum.gear.loadout import encumbrance, overloaded, protection
from tabletop.systems.quantum.sheet.bonuses import bonuses, from_own_ranks
from tabletop.systems.quantum.sheet.conditions import condition_rule, held_still_by
from tabletop.systems.quantum.sheet.schema import BaseValues
from tabletop.systems.quantum.sheet.training import class_levels, rank, trained
from tabletop.systems.quantum.sheet.vocabulary import Ability, DamageType, Stat
from tabletop.systems.quantum.sheet.world import World

BASE_STATS = tuple(Stat(name) for name in BaseValues.model_fields)
ARMORS = {Stat.PHYSICAL_ARMOR: "skill", Stat.FORCE_ARMOR: "will"}
ENCUMBERED = (Stat.PHYSICAL_SAVE, Stat.INITIATIVE, Stat.SPEED, Stat.MANEUVERS, Stat.INVENTORY_SPACE)
ROLLED = (
    *(Stat.INITIATIVE, Stat.MANEUVERS, Stat.PHYSICAL_SAVE, Stat.FORCE_SAVE),
    *(Stat.PHYSICAL_IMPACT, Stat.FORCE_IMPACT),
)


def half(world: World, number: int) -> int:
    return (number + world.variants.round_up) // 2


@per_character
def statistic(world: World, ref: Ref, stat: Stat) -> Total:
    """One of those whose base is typed on the sheet."""
    terms = [Modifier(getattr(world.sheet(ref).base, stat), cite.BASE_VALUE, "Base")]
    if stat in (Stat.HIT_POINTS, Stat.ACTION_POINTS):
        terms += [
            Modifier(levels * gain, cite.CLASS[source_of(known, stat)], f"{known.name} {levels}")
            for known, levels in class_levels(world, ref).items()
            if (gain := getattr(known, stat))
        ]
    terms += bonuses(world, ref, stat)
    if stat in ENCUMBERED and (weight := encumbrance(world, ref).value):
        terms.append(Modifier(-weight, cite.ENCUMBRANCE))
    total = Total(stat.label, tuple(terms), ref, signed=stat in ROLLED)
    if stat is Stat.SPEED and overloaded(world, ref):
        return total.set_to(0, cite.OVERLOADED, "Immobilized")
    if stat is Stat.SPEED and (row := held_still_by(world, ref)):
        return total.set_to(0, condition_rule(row, "stops_moving"), row.name)
    return total if stat in ROLLED else total.at_least(int(stat is Stat.HIT_POINTS), cite.BASE_VALUE)


def hit_points_left(world: World, ref: Ref) -> int:
    return max(0, statistic(world, ref, Stat.HIT_POINTS).value - world.sheet(ref).damage)


def action_points_left(world: World, ref: Ref) -> int:
    return max(0, statistic(world, ref, Stat.ACTION_POINTS).value - world.sheet(ref).action_points_spent)


def is_down(world: World, ref: Ref) -> bool:
    return world.variants.down_at_zero and not hit_points_left(world, ref)


@per_character
def armor(world: World, ref: Ref, stat: Stat) -> Total:
    attribute = ARMORS[stat]
    terms = [
        Modifier(5, cite.ARMOR, "Base"),
        Modifier(getattr(world.sheet(ref).attributes, attribute), cite.ARMOR, attribute.title()),
    ]
    for item in protection(world, ref):
        frame = frame_of(world, item)
        if bonus := getattr(frame, stat):
            terms.append(Modifier(bonus, frame_rule(frame, stat, item), item.name))
    return Total(stat.label, (*terms, *bonuses(world, ref, stat)), ref)


def armor_met_by(world: World, damage_type: DamageType) -> Stat:
    return Stat.FORCE_ARMOR if damage_type in world.variants.force_types else Stat.PHYSICAL_ARMOR


@per_character
def resistance(world: World, ref: Ref, damage_type: DamageType) -> Total:
    stat = Stat(f"{damage_type}_resistance")
    terms = []
    for item in protection(world, ref):
        frame = frame_of(world, item)
        ranks = rank(world, ref, frame.name)
        if ranks and damage_type in frame.resists and not item.data.discharged:
            terms.append(Modifier(ranks, cite.RESISTANCE, f"{frame.name} rank {ranks}"))
    for proficiency, _ in trained(world, ref):
        if damage_type in proficiency.damage_types:
            terms += from_own_ranks(world, ref, proficiency, Stat.OWN_RESISTANCE)
    return Total(stat.label, (*terms, *bonuses(world, ref, stat)), ref)


@per_character
def ability(world: World, ref: Ref, which: Ability) -> Total:
    terms = [Modifier(getattr(world.sheet(ref).abilities, which), cite.BASE_VALUE, "Base")]
    terms += bonuses(world, ref, Stat(which.value))
    if which in world.variants.skill_abilities and (weight := encumbrance(world, ref).value):
        terms.append(Modifier(-2 * weight, cite.ENCUMBRANCE, "Encumbrance, doubled"))
    return Total(which.label, tuple(terms), ref, signed=True)


def heroic_slots(world: World, ref: Ref) -> Total:
    terms = (
        Modifier(4, cite.HEROIC_SLOTS, "Base"),
        Modifier(half(world, world.sheet(ref).attributes.focus), cite.HEROIC_SLOTS, "Half Focus"),
    )
    return Total("Heroic Slots", terms + bonuses(world, ref, Stat.HEROIC_SLOTS), ref)


def bandwidth(world: World, ref: Ref) -> Total:
    base = Modifier(1, cite.BOUND_MACHINE, "Base")
    return Total("Bandwidth", (base, *bonuses(world, ref, Stat.BANDWIDTH)), ref)
