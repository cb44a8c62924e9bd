"""The attacks that a character has, with their bonus and rank before a target is picked."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

from tabletop.rules import Area, Modifier, Ref, Refusal, Total, derived, per_character, slug
from tabletop.systems.mutants.content.attack_facts import attack_facts
from tabletop.systems.mutants.content.citations import character, combat, upkeep
from tabletop.systems.mutants.content.library import MODIFIERS
from tabletop.systems.mutants.content.power_effects import (
    DAMAGING,
    base_dc,
    is_attack,
    is_mental,
    range_of,
    save_against,
    stepped_up,
)
from tabletop.systems.mutants.gear.proficiency import handling_penalties
from tabletop.systems.mutants.sheet.held import NOT_LISTED
from tabletop.systems.mutants.sheet.modifiers import bonus, nonzero, public
from tabletop.systems.mutants.sheet.power_costs import weapon_power
from tabletop.systems.mutants.sheet.powers import (
    Held,
    array_of,
    held_powers,
    rank_terms,
    supposing,
    working,
)
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.stat import Stat, stat, steady_trait
from tabletop.systems.mutants.sheet.traits import ability_modifier, score, shared_attack
from tabletop.systems.mutants.sheet.vocabulary import Effect, Range, Shape, Trait
from tabletop.systems.mutants.sheet.world import World

_FEATS_OF_STRENGTH = {
    "Groundstrike": (Effect.TRIP, Shape.BURST),
    "Super-Breath": (Effect.TRIP, Shape.CONE),
    "Shockwave": (Effect.STRIKE, Shape.CONE),
    "Thunderclap": (Effect.DAZZLE, Shape.BURST),
}
# With the feet that each rank gives.
_TEMPLATES: dict[Shape | None, tuple[Literal["burst", "cone", "line"], float]] = {
    Shape.BURST: ("burst", 5),
    Shape.CLOUD: ("burst", 2.5),
    Shape.EXPLOSION: ("burst", 10),
    Shape.CONE: ("cone", 10),
    Shape.LINE: ("line", 25),
}


# Compared by identity, so that it is a cheap key for a cache.
@dataclass(frozen=True, slots=True, eq=False)
class Attack:
    held: Held
    range: Range
    increment: int = 0
    thrown: bool = False
    # These follow from the rest. Every step of an attack reads them.
    key: str = field(init=False)
    power: Power = field(init=False)
    melee: bool = field(init=False)
    damaging: bool = field(init=False)
    general_area: bool = field(init=False)
    rolled: bool = field(init=False)  # Whether it needs an attack roll.
    names: tuple[str, ...] = field(init=False)

    def __post_init__(self) -> None:
        power = self.held.power
        general_area = power.area is not None and not power.targeted
        for name, value in (
            ("key", self.held.key),
            ("power", power),
            ("melee", self.range is Range.TOUCH),
            ("damaging", power.effect in DAMAGING),
            ("general_area", general_area),
            ("rolled", self.range is not Range.PERCEPTION and not general_area),
            ("names", self.held.names),
        ):
            object.__setattr__(self, name, value)

    @property
    def extra_reach(self) -> int:
        return 5 * self.power.ranks_of("Extended Reach")

    @property
    def farthest(self) -> int:
        """Of a ranged attack. Progression widens an area, or else lengthens this."""
        power = self.power
        increments = min(5 if self.thrown else 10, (10, 5, 2)[min(2, power.ranks_of("Reduced Range"))])
        return int(
            stepped_up(self.increment * increments, 0 if power.area else power.ranks_of("Progression"))
        )

    @property
    def facts(self) -> Mapping[str, bool]:
        return _facts(self)

    def hurled(self) -> "Attack":
        return replace(self, range=Range.RANGED)


UNARMED = Attack(
    Held("unarmed", Power(name="Unarmed", effect=Effect.STRIKE, rank=0, mighty=True), None, 0, True),
    Range.TOUCH,
)


@lru_cache(maxsize=64)
def _facts(attack: Attack) -> Mapping[str, bool]:
    power, item = attack.power, attack.held.item
    words = f"{power.name} {power.notes} {' '.join(sorted(power.all_descriptors))}"
    words += f" {item.name} {item.data.notes}" if item else ""
    return attack_facts(
        words,
        melee=attack.melee,
        area=bool(power.area),
        mental=is_mental(power),
        unarmed=attack is UNARMED,
        thrown=attack.thrown and not attack.melee,
    )


def _attack_with(held: Held) -> Attack:
    if held.power.has("Field"):
        held = held._replace(power=held.power.model_copy(update={"area": Shape.BURST, "range": Range.TOUCH}))
    elif held.power.has("Engulf"):
        held = held._replace(power=held.power.model_copy(update={"range": Range.TOUCH}))
    elif held.power.entry.area and not held.power.area:
        held = held._replace(power=held.power.model_copy(update={"area": held.power.entry.area}))
    power = held.power
    increment = int(stepped_up(10 * max(1, power.rank), power.ranks_of("Improved Range")))
    return Attack(held, range_of(power), increment, power.has("Thrown"))


def _feats_of_strength(world: World, ref: Ref) -> Iterator[Held]:
    """Each has the Strength modifier as its rank, up to the power level."""
    for held in working(world, ref, Effect.SUPER_STRENGTH):
        for name in filter(held.power.has, _FEATS_OF_STRENGTH):
            effect, area = _FEATS_OF_STRENGTH[name]
            most = world.sheet(ref).power_level
            ranks = max(0, min(most, ability_modifier(world, ref, Trait.STRENGTH).value))
            power = Power(
                name=name, effect=effect, rank=ranks, range=Range.TOUCH, area=area, senses="hearing"
            )
            yield Held(f"{held.key}.{slug(name)}", power, held.item, NOT_LISTED, True, MODIFIERS[name].rule)


def is_contest(world: World, power: Power) -> bool:
    """Whether a power check meets the target's roll, in place of a DC."""
    opposed = power.does is Effect.MIND_CONTROL and world.variants.mind_control == "opposed"
    return opposed or bool(power.entry.contest)


def resisted_by(power: Power) -> str:
    return save_against(power).label if power.entry.saves else power.entry.contest


def _as_an_attack(held: Held) -> Held:
    """Damaging Telekinesis is also a Blast."""
    power = held.power
    if not (power.options and power.does is Effect.TELEKINESIS and power.has("Damaging")):
        return held
    blast = {"effect": Effect.BLAST, "name": power.title, "range": range_of(power)}
    words = ", ".join(sorted(power.all_descriptors))
    return held._replace(power=power.model_copy(update={**blast, "descriptors": words}))


@per_character
def _armed_attacks(world: World, ref: Ref) -> tuple[Attack, ...]:
    found = [
        _attack_with(held)
        for held in map(_as_an_attack, held_powers(world, ref))
        if is_attack(held.power) and held.usable and not held.power.has("Power Resistance")
    ]
    for item in world.equipped(ref):
        if item.quantity and (power := weapon_power(item.name, item.data)):
            increment = item.data.increment or 10 * max(1, power.rank)
            found.append(
                Attack(Held(item.ref, power, item, 0, True), range_of(power), increment, item.data.thrown)
            )
    return tuple(found)


@steady_trait()
def _bodily_attacks(world: World, ref: Ref) -> tuple[Attack, ...]:
    bare_hands = () if score(world, ref, Trait.STRENGTH) is None else (UNARMED,)
    return (*map(_attack_with, _feats_of_strength(world, ref)), *bare_hands)


@derived
def attacks(world: World, ref: Ref) -> tuple[Attack, ...]:
    """The strongest first. Alternate powers are among them: using one switches its array."""
    found = [*_armed_attacks(world, ref), *_bodily_attacks(world, ref)]
    ranks = {each: _own_rank(_while_using(world, ref, each), ref, each).value for each in found}
    found.sort(key=lambda a: (not a.damaging, a.general_area, -ranks[a]))
    found.sort(key=lambda a: a.held.basis is not upkeep.STUNT)  # Using its alternate would end a stunt.
    # Bare hands lead, or else come last.
    return tuple(found if found[:1] == [UNARMED] else sorted(found, key=lambda attack: attack is UNARMED))


def find_attack(world: World, ref: Ref, key: str) -> Attack:
    # Putting them in order costs more than the attack does.
    for listing in (_armed_attacks, _bodily_attacks):
        for attack in listing(world, ref):
            if attack.key == key:
                return attack
    raise Refusal("That attack is no longer available.")


def base_attack(world: World, ref: Ref) -> Stat:
    return Stat(world, ref, shared_attack(world, ref).total, ("attack",))


def _while_using(world: World, ref: Ref, attack: Attack) -> World:
    """An alternate power does not gain from an Enhanced Trait that using it would switch off."""
    if not (attack.power.array and _shares_with_a_trait(world, ref, attack)):
        return world
    return _switched_to(world, ref, attack) or world


@derived
def _switched_to(world: World, ref: Ref, attack: Attack) -> World | None:
    """None if it is switched on already: a world that held itself would wait for the garbage collector."""
    alone = {held.key: held.key == attack.key for held in array_of(world, ref, attack.held)}
    return None if (supposed := supposing(world, ref, alone)) is world else supposed


@per_character
def _shares_with_a_trait(world: World, ref: Ref, attack: Attack) -> bool:
    alternates = array_of(world, ref, attack.held)
    return any(held.working and held.power.effect is Effect.ENHANCED_TRAIT for held in alternates)


def _own_adjustments(world: World, ref: Ref, attack: Attack, trait: Trait) -> Iterator[Modifier]:
    for typed in world.sheet(ref).adjustments:
        if typed.only and typed.trait is trait and typed.only.casefold() == attack.power.title.casefold():
            yield Modifier(typed.value, character.ADJUSTMENT, typed.reason or "Adjustment")


def attack_bonus(world: World, ref: Ref, attack: Attack) -> Total:
    return _attack_bonus(_while_using(world, ref, attack), ref, attack)


@steady_trait("attack_bonus")
def _attack_bonus(world: World, ref: Ref, attack: Attack) -> Total:
    shared = shared_attack(world, ref, attack.melee)
    own = bonus(
        f"{attack.power.title} attack",
        ref,
        *shared.own.modifiers,
        Modifier(2 * attack.power.accurate, character.FEAT, "Accurate"),
        *handling_penalties(world, ref, attack.held.item),
        *_own_adjustments(world, ref, attack, Trait.ATTACK),
    )
    return shared._replace(own=own, facts=attack.facts, using=(*shared.using, *attack.names)).total


def _of_attack(world: World, ref: Ref, attack: Attack, own: Total, selector: str) -> Stat:
    """Rules on an alternate power count for its attack, which will switch it on."""
    if not attack.held.working and "power" in world.effects.carriers:
        world = _switched_to(world, ref, attack) or world
    return Stat(world, ref, own, (selector,), attack.facts, attack.names)


def to_hit(world: World, ref: Ref, attack: Attack) -> Stat:
    """What the attack rolls before its target and options count: its bonus, with posture and aim."""
    own, aim = attack_bonus(world, ref, attack), aim_terms(world, ref, close=attack.melee)
    return _of_attack(world, ref, attack, own.plus(*aim) if aim else own, "attack")


def aim_terms(world: World, ref: Ref, *, close: bool) -> tuple[Modifier, ...]:
    if not world.has(ref, "aiming"):
        return ()
    return stat(world, ref, "aim", "Aim", Modifier(5 if close else 2, combat.AIM)).total.modifiers


@steady_trait()
def _own_rank(world: World, ref: Ref, attack: Attack) -> Total:
    terms = [*rank_terms(world, ref, attack.held), *_own_adjustments(world, ref, attack, Trait.DAMAGE)]
    if attack.damaging:
        if attack.power.mighty:
            terms.append(ability_modifier(world, ref, Trait.STRENGTH))
        terms += world.adjustments(ref, Trait.DAMAGE)
    if attack is UNARMED:
        terms += world.adjustments(ref, Trait.UNARMED_DAMAGE)
    return bonus(f"{attack.power.title} {'damage' if attack.damaging else 'rank'}", ref, *terms)


def effect_rank(world: World, ref: Ref, attack: Attack) -> Stat:
    """The damage bonus, or the rank of another effect."""
    selector = "damage" if attack.damaging else "effect_rank"
    world = _while_using(world, ref, attack)
    return _of_attack(world, ref, attack, _own_rank(world, ref, attack), selector)


def threat_range(world: World, ref: Ref, attack: Attack) -> Stat:
    """How many faces of the die can be a critical hit."""
    return _of_attack(world, ref, attack, _own_threat(world, ref, attack), "threat")


@per_character
def _own_threat(world: World, ref: Ref, attack: Attack) -> Total:
    widened = nonzero(Modifier(attack.power.improved_critical, character.FEAT, "Improved Critical"))
    return Total("Threat range", (public(1, combat.CRITICAL, "A natural 20"), *widened), ref)


def lowest_threat(faces: int) -> int:
    """The lowest natural roll that can be a critical hit."""
    return max(2, 21 - faces)


def threat(world: World, ref: Ref, attack: Attack) -> int:
    return lowest_threat(threat_range(world, ref, attack).value)


def template(power: Power) -> Area | None:
    if power.area not in _TEMPLATES:
        return None
    shape, feet = _TEMPLATES[power.area]
    return Area(shape, stepped_up(feet * max(1, power.rank), power.ranks_of("Progression")))


def summary(world: World, ref: Ref, attack: Attack) -> str:
    """Such as "+10, Toughness DC 25"."""
    power = attack.power
    parts = [f"{to_hit(world, ref, attack).value:+}"] if attack.rolled else []
    strength = effect_rank(world, ref, attack).value
    if is_contest(world, power):
        parts.append(f"{strength:+} against {resisted_by(power)}")
    else:
        parts.append(f"{save_against(power).label} DC {base_dc(power) + strength}")
    if power.does is Effect.CORROSION:
        parts.append(f"after Fortitude DC {10 + strength}")
    if power.area:
        parts.append(power.area.value)
    return ", ".join(parts)
