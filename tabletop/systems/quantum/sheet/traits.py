"""A character's derived numbers, each as the sum of its terms."""

from dataclasses import replace
from itertools import chain

from tabletop.rules import Audience, Changes, Modifier, Ref, Total, changeable, per_character, steady
from tabletop.systems.quantum.content import citations as cite
from tabletop.systems.quantum.content.defaults import source_of
from tabletop.systems.quantum.content.selectors import ACTION_COUNTS, GROUPS, TYPE_FACTS
from tabletop.systems.quantum.gear.encumbrance import WEIGHTS, encumbrance, overloaded
from tabletop.systems.quantum.gear.item_stats import frame_of, frame_rule
from tabletop.systems.quantum.gear.loadout import protection
from tabletop.systems.quantum.sheet.bonuses import bonuses, from_own_ranks
from tabletop.systems.quantum.sheet.occasion import SHEET, Occasion, changed
from tabletop.systems.quantum.sheet.schema import BaseValues
from tabletop.systems.quantum.sheet.training import class_levels, rank, trained
from tabletop.systems.quantum.sheet.vocabulary import Ability, Attribute, DamageType, Stat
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


@steady(*BASE_STATS, *chain(*GROUPS.values()), *WEIGHTS)
def statistic(world: World, ref: Ref, stat: Stat) -> Total:
    """One of those whose base is typed on the sheet."""
    own, found = before_effects(world, ref, stat, SHEET)
    total = found.apply(own)
    if stat is Stat.SPEED and overloaded(world, ref):
        return total.set_to(0, cite.OVERLOADED, "Immobilized")
    return total if stat in ROLLED else total.at_least(int(stat is Stat.HIT_POINTS), cite.BASE_VALUE)


def before_effects(
    world: World, ref: Ref, what: Ability | Stat | Attribute, on: Occasion
) -> tuple[Total, Changes]:
    """A statistic or the bonus of a check, and the changes to it, which a roll needs for its dice."""
    if isinstance(what, Attribute):
        score = Modifier(getattr(world.sheet(ref).attributes, what), cite.CHECK, what.label)
        own = Total(what.label, (score,), ref, signed=True)
        return own, changed(world, ref, on, f"{what}_check", "check")
    if isinstance(what, Ability):
        own = _ability(world, ref, what)
        if what in world.variants.skill_abilities and (weight := encumbrance(world, ref)).value:
            own = own.plus(_burden(weight, 2, "Encumbrance, doubled"))
        return own, changed(world, ref, on, what.value, "ability", "check")
    own = _statistic(world, ref, what)
    if what in ENCUMBERED and (weight := encumbrance(world, ref)).value:
        own = own.plus(_burden(weight, 1))
    return own, changed(world, ref, on, what.value, *GROUPS.get(what, ()))


def check_bonus(world: World, ref: Ref, what: Ability | Stat | Attribute) -> Total:
    own, found = before_effects(world, ref, what, SHEET)
    return found.apply(own)


def _burden(weight: Total, times: int, label: str = "") -> Modifier:
    return summed_up(weight, Modifier(-times * weight.value, cite.ENCUMBRANCE, label))


def summed_up(total: Total, line: Modifier) -> Modifier:
    """A line that tells a total, made as secret as that total's terms."""
    reads = tuple(sorted({*line.reads, *(ref for term in total.modifiers for ref in term.reads)}))
    secret = any(term.audience is Audience.GM for term in total.modifiers)
    return (
        replace(line, audience=Audience.GM if secret else line.audience, reads=reads)
        if secret or reads
        else line
    )


@per_character
def _statistic(world: World, ref: Ref, stat: Stat) -> Total:
    terms = [Modifier(getattr(world.sheet(ref).base, stat), cite.BASE_VALUE, "Base")]
    if stat in (Stat.HIT_POINTS, Stat.ACTION_POINTS):
        terms += [
            Modifier(levels * gain, cite.CLASS[source_of(known, stat)], f"{known.name} {levels}")
            for known, levels in class_levels(world, ref).items()
            if (gain := getattr(known, stat))
        ]
    terms += bonuses(world, ref, stat)
    return Total(stat.label, tuple(terms), ref, signed=stat in ROLLED)


def hit_points_left(world: World, ref: Ref) -> int:
    return max(0, statistic(world, ref, Stat.HIT_POINTS).value - world.sheet(ref).damage)


def action_points_left(world: World, ref: Ref) -> int:
    return max(0, statistic(world, ref, Stat.ACTION_POINTS).value - world.sheet(ref).action_points_spent)


def is_down(world: World, ref: Ref) -> bool:
    return world.variants.down_at_zero and world.sheet(ref).damage > 0 and not hit_points_left(world, ref)


def is_badly_hurt(world: World, ref: Ref) -> bool:
    """Half of the Hit Points are gone."""
    return 2 * hit_points_left(world, ref) <= statistic(world, ref, Stat.HIT_POINTS).value


def armor(world: World, ref: Ref, stat: Stat, on: Occasion = SHEET) -> Total:
    return changed(world, ref, on, stat, "armor").apply(_armor(world, ref, stat))


@per_character
def _armor(world: World, ref: Ref, stat: Stat) -> Total:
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


def resistance(world: World, ref: Ref, damage_type: DamageType, on: Occasion | None = None) -> Total:
    on = on or Occasion(facts=TYPE_FACTS[damage_type])
    found = changed(world, ref, on, f"{damage_type}_resistance", "resistance")
    return found.apply(_resistance(world, ref, damage_type))


@per_character
def _resistance(world: World, ref: Ref, damage_type: DamageType) -> Total:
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
def _ability(world: World, ref: Ref, which: Ability) -> Total:
    terms = [Modifier(getattr(world.sheet(ref).abilities, which), cite.BASE_VALUE, "Base")]
    terms += bonuses(world, ref, Stat(which.value))
    return Total(which.label, tuple(terms), ref, signed=True)


def changed_actions(world: World, ref: Ref) -> dict[str, Total]:
    """The kinds of action of which effects give more or fewer than the campaign's usual number."""
    if changeable(world, ref).isdisjoint(("actions", *ACTION_COUNTS)):
        return {}
    totals = {}
    for key in ACTION_COUNTS:
        usual = Modifier(getattr(world.variants, key), cite.ACTIONS, "Usual")
        if len(terms := changed(world, ref, SHEET, key, "actions").terms([usual])) > 1:
            totals[key] = Total(key.replace("_", " ").title(), terms, ref).at_least(0, cite.ACTIONS)
    return totals


def heroic_slots(world: World, ref: Ref) -> Total:
    terms = (
        Modifier(4, cite.HEROIC_SLOTS, "Base"),
        Modifier(half(world, world.sheet(ref).attributes.focus), cite.HEROIC_SLOTS, "Half Focus"),
    )
    return _raised(world, ref, Stat.HEROIC_SLOTS, *terms)


def bandwidth(world: World, ref: Ref) -> Total:
    return _raised(world, ref, Stat.BANDWIDTH, Modifier(1, cite.BOUND_MACHINE, "Base"))


def _raised(world: World, ref: Ref, stat: Stat, *base: Modifier) -> Total:
    return Total(stat.label, changed(world, ref, SHEET, stat).terms(base + bonuses(world, ref, stat)), ref)
