"""The totals of an attack with one weapon, before any die is thrown."""

from dataclasses import dataclass

from tabletop.rules import Die, Modifier, Ref, Total, per_character
from tabletop.systems.quantum.content import citations as cite
from tabletop.systems.quantum.content.defaults import source_of
from tabletop.systems.quantum.content.tables import listed, same
from tabletop.systems.quantum.gear.item_stats import frame_rule
from tabletop.systems.quantum.gear.weapons import Weapon, weapon_for
from tabletop.systems.quantum.sheet.bonuses import bonuses, from_own_ranks, from_ranks
from tabletop.systems.quantum.sheet.training import class_levels, perk_with, rank, trained, working_perks
from tabletop.systems.quantum.sheet.traits import half
from tabletop.systems.quantum.sheet.vocabulary import Attribute, Category, DamageType, Slot, Stat
from tabletop.systems.quantum.sheet.world import World

AIMED_BY = {Category.MELEE: Attribute.POWER, Category.RANGED: Attribute.SKILL, Category.CAST: Attribute.FOCUS}


@dataclass(frozen=True, slots=True)
class Strike:
    by: Ref
    weapon: Weapon
    kind: Category  # Of the attack roll: a thrown melee weapon's is ranged.
    damage_type: DamageType
    attack: Total
    damage: Total  # Added to the dice.
    scale: Total
    range: Total
    critical_damage: Total
    penetration: Total


@per_character
def strike(
    world: World,
    ref: Ref,
    key: str,
    chosen_type: str = "",
    thrown: bool = False,
    heavy_blow: int = 0,
    left_out: tuple[str, ...] = (),
) -> Strike:
    weapon = weapon_for(world, ref, key).without(left_out)
    kind = Category.RANGED if thrown else weapon.kind
    types = weapon.damage_types or (DamageType.CRUSH,)
    damage_type = DamageType(chosen_type) if chosen_type in types else types[0]
    attack = _attack(world, ref, weapon, kind, damage_type)
    damage = _damage(world, ref, weapon, damage_type)
    penetration = _penetration(world, ref, weapon)
    if heavy_blow and (perk := perk_with(world, ref, "heavy_blow")):
        rule = cite.PERK[source_of(perk, "trait")]
        attack.append(Modifier(-heavy_blow, rule, perk.name))
        damage.append(Modifier(2 * heavy_blow, rule, perk.name))
    if penetration and world.variants.penetration == "armor":
        attack.append(Modifier(sum(term.value for term in penetration), cite.PENETRATION))
        penetration = []
    return Strike(
        ref,
        weapon,
        kind,
        damage_type,
        attack=Total("Attack", tuple(attack), ref, signed=True),
        damage=Total("Damage bonus", tuple(damage), ref, signed=True),
        scale=scale_of(world, ref, weapon),
        range=range_of(world, ref, weapon, thrown),
        critical_damage=Total("Critical Damage", bonuses(world, ref, Stat.CRITICAL_DAMAGE), ref, signed=True),
        penetration=Total("Armor Penetration", tuple(penetration), ref),
    )


def critical_bonus(world: World, blow: Strike, dice: Die | None) -> Total:
    """What a critical hit adds to its dice at their maximum, besides the usual damage bonus."""
    times = dice.count if dice and world.variants.critical_damage_per_die else 1
    terms = (
        Modifier(term.value * times, cite.CRITICAL_DAMAGE, f"Critical Damage: {term.title}")
        for term in blow.critical_damage.modifiers
    )
    return Total("Critical Damage", (*terms, *blow.weapon.modified("critical_damage")), blow.by, signed=True)


def _untrained(world: World, ref: Ref, weapon: Weapon) -> bool:
    return bool(weapon.frame.name) and not rank(world, ref, weapon.frame.name)


def _training(
    world: World, ref: Ref, weapon: Weapon, kind: Category, damage_type: DamageType
) -> list[Modifier]:
    """Counts on both the attack roll and the damage."""
    stat = Stat(f"{kind}_training")
    terms = list(world.adjustments(ref, stat))
    if _untrained(world, ref, weapon):
        return terms
    terms += from_ranks(world, ref, stat)
    for proficiency, _ in trained(world, ref):
        if damage_type in proficiency.damage_types:
            terms += from_own_ranks(world, ref, proficiency, Stat.OWN_ELEMENT)
    for known in class_levels(world, ref):
        if listed(weapon.frame.name, known.favours) and world.variants.favoured_bonus:
            terms.append(Modifier(world.variants.favoured_bonus, cite.FAVOURED, f"Favoured by {known.name}"))
    return terms


def _attack(
    world: World, ref: Ref, weapon: Weapon, kind: Category, damage_type: DamageType
) -> list[Modifier]:
    attribute = AIMED_BY[kind]
    terms = [Modifier(getattr(world.sheet(ref).attributes, attribute), cite.ATTACK, attribute.label)]
    terms += _training(world, ref, weapon, kind, damage_type)
    terms += bonuses(world, ref, Stat.ATTACK)
    if _untrained(world, ref, weapon):
        terms.append(Modifier(-world.variants.untrained_penalty, cite.UNTRAINED))
    if weapon.slot is Slot.OFF:
        terms.append(Modifier(-10, cite.OFF_HAND))
        for perk in working_perks(world, ref):
            if perk.trait == "dual_wield" and (
                not perk.proficiency or same(perk.proficiency, weapon.frame.name)
            ):
                terms.append(Modifier(10, cite.PERK[source_of(perk, "trait", "proficiency")], perk.name))
                break
    return terms


def _damage(world: World, ref: Ref, weapon: Weapon, damage_type: DamageType) -> list[Modifier]:
    terms = []
    if weapon.kind is Category.MELEE:
        power = world.sheet(ref).attributes.power
        terms.append(Modifier(power, cite.DAMAGE, "Power"))
        if weapon.hands == 2:
            rule = cite.COMBINED_HANDS if weapon.combined else cite.DAMAGE
            terms.append(Modifier(half(world, power), rule, "Two hands: half Power again"))
    return [
        *terms,
        *_training(world, ref, weapon, weapon.kind, damage_type),
        *bonuses(world, ref, Stat.DAMAGE),
    ]


def scale_of(world: World, ref: Ref, weapon: Weapon) -> Total:
    frame, variants = weapon.frame, world.variants
    raising = [
        (proficiency, ranks)
        for proficiency, ranks in trained(world, ref)
        if ranks >= 5 and (variants.scale_from_all or proficiency.category.is_weapon)
    ]
    from_training = [
        Modifier(ranks // 5, cite.SCALE_STACKS if place else cite.SCALE, f"{proficiency.name} rank {ranks}")
        for place, (proficiency, ranks) in enumerate(raising)
    ]
    terms = [
        Modifier(frame.scale or 0, frame_rule(frame, "scale", weapon.own_item), frame.name or "Weapon"),
        *(from_training if variants.scale_stacks else from_training[:1]),
        *weapon.modified("scale"),
        *bonuses(world, ref, Stat.SCALE),
        *(bonuses(world, ref, Stat.MELEE_SCALE) if weapon.kind is Category.MELEE else ()),
    ]
    return Total("Scale", tuple(terms), ref).at_least(0, cite.SCALE)


def range_of(world: World, ref: Ref, weapon: Weapon, thrown: bool = False) -> Total:
    if thrown:
        return Total("Range", (Modifier(world.variants.throw_range, cite.THROW_RANGE),), ref)
    frame = weapon.frame
    base = Modifier(frame.range or 1, frame_rule(frame, "range", weapon.own_item), frame.name or "Weapon")
    if weapon.close:
        return Total("Reach", (base, *weapon.modified("reach")), ref)
    more = from_own_ranks(world, ref, frame, Stat.RANGE) + world.adjustments(ref, Stat.RANGE)
    return Total("Range", (base, *more, *weapon.modified("range")), ref).at_least(1, cite.RANGE)


def _penetration(world: World, ref: Ref, weapon: Weapon) -> list[Modifier]:
    terms = list(bonuses(world, ref, Stat.ARMOR_PENETRATION))
    if weapon.frame.trait == "penetrating":
        rule = cite.FRAME[source_of(weapon.frame, "trait")]
        terms.append(Modifier(world.sheet(ref).attributes.power, rule, f"{weapon.frame.name}: Power"))
    return terms
