"""The totals of an attack with one weapon, before any die is thrown."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from tabletop.rules import Changes, Die, Modifier, Ref, Rule, Total, per_character
from tabletop.systems.quantum.content import citations as cite
from tabletop.systems.quantum.content.defaults import source_of
from tabletop.systems.quantum.content.selectors import WEAPON_DAMAGE
from tabletop.systems.quantum.content.tables import listed
from tabletop.systems.quantum.gear.item_stats import frame_rule
from tabletop.systems.quantum.gear.weapons import Weapon, is_untrained, using_weapon, weapon_for
from tabletop.systems.quantum.sheet.bonuses import bonuses, from_own_ranks, from_ranks
from tabletop.systems.quantum.sheet.occasion import Occasion, changed
from tabletop.systems.quantum.sheet.training import class_levels, trained
from tabletop.systems.quantum.sheet.traits import half
from tabletop.systems.quantum.sheet.vocabulary import Attribute, Category, DamageType, Slot, Stat
from tabletop.systems.quantum.sheet.world import Play, World

AIMED_BY = {Category.MELEE: Attribute.POWER, Category.RANGED: Attribute.SKILL, Category.CAST: Attribute.FOCUS}


class _Own(NamedTuple):
    """A weapon's totals before effects."""

    attack: Total
    damage: Total  # Added to the dice.
    scale: Total
    range: Total
    critical_damage: Total
    penetration: Total


class Strike(NamedTuple):
    """An attack with one weapon. Each total meets its effects as it is read."""

    world: World
    by: Ref
    weapon: Weapon
    kind: Category  # Of the attack roll: a thrown melee weapon's is ranged.
    damage_type: DamageType
    own: _Own
    on: Occasion

    def given(self, **facts: bool | int) -> "Strike":
        return Strike(*self[:-1], self.on.given(**facts))

    def changes(self, *selectors: str) -> Changes:
        return changed(self.world, self.by, self.on, *selectors)

    def attack_terms(self) -> tuple[Modifier, ...]:
        """Before the changes to attack rolls."""
        if self.world.variants.penetration != "armor":
            return self.own.attack.modifiers
        pierces = self.changes("armor_penetration").terms(self.own.penetration.modifiers)
        return (*self.own.attack.modifiers, *_as_part_of(cite.PENETRATION, pierces))

    def attack(self) -> Total:
        return Total("Attack", self.changes("attack").terms(self.attack_terms()), self.by, signed=True)

    def damage(self) -> Total:
        """What is added to the dice. A multiplication or a limit needs their roll, so it is only named."""
        found = self.changes(*WEAPON_DAMAGE)
        return self.own.damage.plus(*found.adds, *(bound.template for bound in found.bounds))

    def scale(self) -> Total:
        return self.changes("scale").apply(self.own.scale).at_least(0, cite.SCALE)

    def range(self) -> Total:
        selector = "reach" if self.weapon.close and not self.on.facts["thrown"] else "range"
        return self.changes(selector).apply(self.own.range).at_least(1, cite.RANGE)

    def penetration(self) -> Total:
        """What is taken off resistance."""
        if self.world.variants.penetration == "armor":
            return Total(self.own.penetration.label, (), self.by)
        return self.changes("armor_penetration").apply(self.own.penetration)

    def critical_terms(self, dice: Die | None) -> tuple[Modifier, ...]:
        """Critical Damage, which a critical hit adds to its dice at their maximum."""
        times = dice.count if dice and self.world.variants.critical_damage_per_die else 1
        terms = self.changes("critical_damage").terms(self.own.critical_damage.modifiers)
        return _as_part_of(cite.CRITICAL_DAMAGE, terms, times)

    def critical_bonus(self, dice: Die | None) -> Total:
        """For a sheet: all that a critical hit adds besides the usual damage bonus."""
        usual = self.damage().modifiers
        more = (term for term in self.given(critical=True).damage().modifiers if term not in usual)
        return Total("Critical Damage", (*self.critical_terms(dice), *more), self.by, signed=True)


def strike(
    world: World,
    ref: Ref,
    key: str,
    chosen_type: str = "",
    thrown: bool = False,
    heavy_blow: int = 0,
    left_out: tuple[str, ...] = (),
    *,
    play: Play | None = None,
    target: Ref | None = None,
) -> Strike:
    weapon, kind, damage_type, own, on = _in_hand(world, ref, key, chosen_type, thrown, heavy_blow, left_out)
    return Strike(world, ref, weapon, kind, damage_type, own, Occasion(play, target, *on[2:]))


def strike_with(world: World, ref: Ref, weapon: Weapon) -> Strike:
    """The plain attack of any weapon, in hand or not."""
    return Strike(world, ref, *_prepare(world, ref, weapon))


_Prepared = tuple[Weapon, Category, DamageType, _Own, Occasion]


@per_character
def _in_hand(
    world: World,
    ref: Ref,
    key: str,
    chosen_type: str,
    thrown: bool,
    heavy_blow: int,
    left_out: tuple[str, ...],
) -> _Prepared:
    return _prepare(
        world, ref, weapon_for(world, ref, key).without(left_out), chosen_type, thrown, heavy_blow
    )


def _prepare(
    world: World, ref: Ref, weapon: Weapon, chosen_type: str = "", thrown: bool = False, heavy_blow: int = 0
) -> _Prepared:
    kind = Category.RANGED if thrown else weapon.kind
    damage_type = DamageType(chosen_type) if chosen_type in weapon.damage_types else weapon.usual_type
    own = _Own(
        attack=Total("Attack", tuple(_attack(world, ref, weapon, kind, damage_type)), ref, signed=True),
        damage=Total("Damage bonus", tuple(_damage(world, ref, weapon, damage_type)), ref, signed=True),
        scale=_scale(world, ref, weapon),
        range=_range(world, ref, weapon, thrown),
        critical_damage=Total("Critical Damage", bonuses(world, ref, Stat.CRITICAL_DAMAGE), ref, signed=True),
        penetration=Total("Armor Penetration", tuple(_penetration(world, ref, weapon)), ref),
    )
    on = using_weapon(world, ref, weapon, damage_type, thrown).given(heavy_blow=heavy_blow)
    return weapon, kind, damage_type, own, on


def _as_part_of(rule: Rule, terms: Iterable[Modifier], times: int = 1) -> tuple[Modifier, ...]:
    """One total's terms as lines of another. A written rule's line still opens that rule."""
    return tuple(
        replace(
            term,
            value=term.value * times,
            rule=rule if term.rule.id in cite.RULES else term.rule,
            label=f"{rule.title}: {term.title}",
        )
        for term in terms
    )


def _training(
    world: World, ref: Ref, weapon: Weapon, kind: Category, damage_type: DamageType
) -> list[Modifier]:
    """Counts on both the attack roll and the damage."""
    stat = Stat(f"{kind}_training")
    terms = list(world.adjustments(ref, stat))
    if is_untrained(world, ref, weapon):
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
    if is_untrained(world, ref, weapon):
        terms.append(Modifier(-world.variants.untrained_penalty, cite.UNTRAINED))
    if weapon.slot is Slot.OFF:
        terms.append(Modifier(-10, cite.OFF_HAND))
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


def _scale(world: World, ref: Ref, weapon: Weapon) -> Total:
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
        *bonuses(world, ref, Stat.SCALE),
        *(bonuses(world, ref, Stat.MELEE_SCALE) if weapon.kind is Category.MELEE else ()),
    ]
    return Total("Scale", tuple(terms), ref)


def _range(world: World, ref: Ref, weapon: Weapon, thrown: bool) -> Total:
    if thrown:
        return Total("Range", (Modifier(world.variants.throw_range, cite.THROW_RANGE),), ref)
    frame = weapon.frame
    base = Modifier(frame.range or 1, frame_rule(frame, "range", weapon.own_item), frame.name or "Weapon")
    if weapon.close:
        return Total("Reach", (base,), ref)
    more = from_own_ranks(world, ref, frame, Stat.RANGE) + world.adjustments(ref, Stat.RANGE)
    return Total("Range", (base, *more), ref)


def _penetration(world: World, ref: Ref, weapon: Weapon) -> list[Modifier]:
    terms = list(bonuses(world, ref, Stat.ARMOR_PENETRATION))
    if weapon.frame.trait == "penetrating":
        rule = cite.FRAME[source_of(weapon.frame, "trait")]
        terms.append(Modifier(world.sheet(ref).attributes.power, rule, f"{weapon.frame.name}: Power"))
    return terms
