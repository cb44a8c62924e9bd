"""Abilities, saves and the other numbers that follow from a sheet."""

from tabletop.rules import Modifier, Ref, Total, steady
from tabletop.systems.mutants.content.attack_facts import BARE_HANDS
from tabletop.systems.mutants.content.citations import character, combat, harm
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.content.power_effects import MOST_STEPS, against, progression
from tabletop.systems.mutants.gear.proficiency import armour_combat_penalty
from tabletop.systems.mutants.gear.schema import GearKind
from tabletop.systems.mutants.sheet.conditions import ENVIRONMENTS
from tabletop.systems.mutants.sheet.modes import SURE_FOOTED, has_mode
from tabletop.systems.mutants.sheet.modifiers import bonus, drawn_from, nonzero
from tabletop.systems.mutants.sheet.powers import (
    BY_RANGE,
    RANK_MEMOS,
    Held,
    feat_ranks,
    held_powers,
    rank,
    rank_terms,
    ranks_in,
    working,
)
from tabletop.systems.mutants.sheet.senses import is_spared
from tabletop.systems.mutants.sheet.size import REACH, size_of, stride
from tabletop.systems.mutants.sheet.stat import Stat, amount, stat, steady_stat, steady_trait
from tabletop.systems.mutants.sheet.vocabulary import ABILITIES, Effect, Trait
from tabletop.systems.mutants.sheet.wear import has_toll
from tabletop.systems.mutants.sheet.world import World

DOUBLED_SPEED = "effort.speed"
_HARD_GOING = (ENVIRONMENTS["hamper"], ENVIRONMENTS["great_hamper"])
TRAVELLING = "travelling"
SWIFT = (Effect.FLIGHT, Effect.SPEED, Effect.SUPER_SPEED, Effect.TIME_CONTROL)
_SAVE_ABILITIES = {
    Trait.FORTITUDE: Trait.CONSTITUTION,
    Trait.REFLEX: Trait.DEXTERITY,
    Trait.WILL: Trait.WISDOM,
}


@steady_trait()
def score_sum(world: World, ref: Ref, ability: Trait) -> Total | None:
    bought: int | None = getattr(world.sheet(ref).abilities, ability)
    if bought is None:
        return None
    terms = (Modifier(bought, character.ABILITY, "Score"), *world.adjustments(ref, ability))
    return amount(world, ref, ability.value, ability.label, *terms).also("ability").total


def score(world: World, ref: Ref, ability: Trait) -> int | None:
    total = score_sum(world, ref, ability)
    return None if total is None else max(0, total.value)


@steady_trait()
def ability_modifier(world: World, ref: Ref, ability: Trait) -> Modifier:
    total = score_sum(world, ref, ability)
    if total is None:
        return Modifier(0, character.ABSENT, ability.label)
    value = max(0, total.value)
    return drawn_from(
        total.modifiers, Modifier(value // 2 - 5, character.ABILITY, f"{ability.label} {value}")
    )


def _protection(world: World, ref: Ref) -> list[Modifier]:
    """Powers and devices add up. Equipment stacks with nothing, so it counts only if it is better."""
    powers: list[Modifier] = []
    equipment: list[Modifier] = []
    for held in working(world, ref, Effect.PROTECTION, Effect.FORCE_FIELD):
        (equipment if held.is_equipment else powers).extend(rank_terms(world, ref, held))
    for item in world.equipped(ref):
        if item.data.kind is GearKind.ARMOUR and item.data.is_device:
            powers.append(Modifier(item.data.toughness, character.DEVICE, item.name))
        elif item.data.kind is GearKind.ARMOUR:
            equipment.append(Modifier(item.data.toughness, character.GEAR, item.name))
    best = max(equipment, key=lambda term: term.value, default=None)
    return [best] if best and best.value > sum(term.value for term in powers) else powers


@steady_stat()
def save(world: World, ref: Ref, trait: Trait, dodging: bool = True) -> Stat:
    """A saving throw, before bruises and injuries."""
    if trait is Trait.TOUGHNESS:
        terms = [ability_modifier(world, ref, Trait.CONSTITUTION), *_protection(world, ref)]
    else:
        bought = Modifier(getattr(world.sheet(ref), trait), character.SAVE, "Bought")
        terms = [bought, ability_modifier(world, ref, _SAVE_ABILITIES[trait])]
    own = bonus(trait.label, ref, *terms, *world.adjustments(ref, trait))
    return Stat(world, ref, own, (trait.value, "save"), {"dodging": dodging})


@steady_stat()
def imperviousness(world: World, ref: Ref) -> Stat:
    powers = (held.power for held in held_powers(world, ref) if held.power.impervious and held.serves_owner)
    extras = (Modifier(power.impervious, harm.IMPERVIOUS, power.title) for power in powers)
    terms = (*extras, *ranks_in(world, ref, Effect.IMPERVIOUS_TOUGHNESS))
    return amount(world, ref, "impervious", "Impervious", *terms)


def impervious(world: World, ref: Ref) -> int:
    return max(0, imperviousness(world, ref).value)


@steady_stat("toughness", "impervious")
def knockback_resistance(world: World, ref: Ref, dodging: bool = True) -> Stat:
    """What changes every save, as fear does, leaves it alone."""
    body = save(world, ref, Trait.TOUGHNESS, dodging)._replace(selectors=("toughness",)).total
    shell = imperviousness(world, ref).total
    toughness, source = max(0, body.value), body.modifiers + shell.modifiers
    hardened = max(0, min(toughness, shell.value))
    steps, rule = size_of(world, ref).steps, harm.KNOCKBACK_RESISTANCE
    return stat(
        world,
        ref,
        "knockback_resistance",
        "Knockback resistance",
        drawn_from(source, Modifier((toughness - hardened) // 2, rule, "Half of ordinary Toughness")),
        drawn_from(source, Modifier(hardened, rule, "Impervious Toughness")),
        Modifier(4 * steps if steps > 0 else steps, character.SIZE),
        *ranks_in(world, ref, Effect.IMMOVABLE),
        *world.adjustments(ref, Trait.KNOCKBACK),
    )


@steady_stat()
def initiative(world: World, ref: Ref) -> Stat:
    terms = (ability_modifier(world, ref, Trait.DEXTERITY), *world.adjustments(ref, Trait.INITIATIVE))
    return stat(world, ref, "initiative", "Initiative", *terms)


@steady_stat()
def shared_attack(world: World, ref: Ref, melee: bool | None = None) -> Stat:
    """The bonus that every attack shares, or every melee or ranged one."""
    sheet = world.sheet(ref)
    shared = stat(
        world,
        ref,
        "attack_bonus",
        "Attack",
        Modifier(sheet.attack, combat.ATTACK, "Attack bonus"),
        Modifier(size_of(world, ref).combat, character.SIZE),
        *world.adjustments(ref, Trait.ATTACK),
        *(
            ()
            if melee is None
            else world.adjustments(ref, Trait.MELEE_ATTACK if melee else Trait.RANGED_ATTACK)
        ),
        *armour_combat_penalty(world, ref),
    )
    if melee is None:
        return shared
    using = (BY_RANGE["melee" if melee else "ranged"],)
    return shared._replace(facts={"melee": melee, "ranged": not melee}, using=using)


@steady_stat("attack_bonus")
def grapple(world: World, ref: Ref) -> Stat:
    melee = shared_attack(world, ref, True).against(None, BARE_HANDS).total.modifiers
    abilities = [Trait.STRENGTH] + [Trait.DEXTERITY] * bool(
        feat_ranks(world, ref, FeatName.GRAPPLING_FINESSE)
    )
    terms = nonzero(
        max((ability_modifier(world, ref, ability) for ability in abilities), key=lambda term: term.value),
        *ranks_in(world, ref, Effect.SUPER_STRENGTH),
        Modifier(4 * size_of(world, ref).steps, character.SIZE),
        *world.adjustments(ref, Trait.GRAPPLE),
    )
    trained = (term for term in melee if term.rule is not character.SIZE)
    return stat(world, ref, "grapple", "Grapple").plus(*trained, *terms)


def resisting_a_hold(world: World, ref: Ref, total: Stat) -> Stat:
    """A grapple check by anyone but the one who has the hold."""
    lock = world.conditions(ref).get("grappled")
    if lock and lock.data.get("holder"):
        return total
    return total._replace(using=(*total.using, *against("grapple")))


def power_check(world: World, ref: Ref, held: Held, label: str) -> Stat:
    return stat(world, ref, "power_check", label, *rank_terms(world, ref, held))._replace(using=held.names)


def swift_feet(ranks: int) -> int:
    return progression(6 + min(ranks, 20))


def _doubling(world: World, ref: Ref, way: Modifier) -> tuple[Modifier, ...]:
    return nonzero(Modifier(way.value if world.recall(ref, DOUBLED_SPEED) else 0, character.EXTRA_EFFORT))


def speed_sum(world: World, ref: Ref) -> Total:
    """Feet in one move action, by the fastest way of moving, unless another is in use this turn."""
    if world.has(ref, *_HARD_GOING):
        sure = has_mode(world, ref, Effect.SUPER_MOVEMENT, SURE_FOOTED)
        rest = {
            key: each
            for key, each in world.conditions(ref).items()
            if each.kind not in _HARD_GOING or not (sure or is_spared(world, ref, each))
        }
        world = world.with_value(ref, "conditions", rest)
    return _speed_sum(world, ref)


@steady("speed", "ability", *ABILITIES, memos=(TRAVELLING, DOUBLED_SPEED, *RANK_MEMOS))
def _speed_sum(world: World, ref: Ref) -> Total:
    if way := world.recall(ref, TRAVELLING):
        used = Modifier(way["feet"], character.SPEED, way["by"])
        return amount(world, ref, "speed", "Speed", used, *_doubling(world, ref, used)).total
    ways = [Modifier(world.sheet(ref).speed, character.SPEED, "Ground speed")]
    for held in working(world, ref, *SWIFT):
        # Dragging a token takes no toll, so a power that has one counts only on a turn that it is used.
        if (ranks := rank(world, ref, held)) and not has_toll(held.power):
            ways.append(Modifier(swift_feet(ranks), character.SPEED, held.power.title))
    legs = stride(world, ref)
    fastest = max(ways, key=lambda way: way.value + sum(term.value for term in legs if way is ways[0]))
    terms = (fastest, *(legs if fastest is ways[0] else ()), *_doubling(world, ref, fastest))
    return amount(world, ref, "speed", "Speed", *terms).total.at_least(0, character.SPEED)


def speed(world: World, ref: Ref) -> int:
    return speed_sum(world, ref).value


@steady_trait("reach")
def reach(world: World, ref: Ref) -> int:
    feet = Modifier(REACH[size_of(world, ref)], character.SIZE)
    limbs = (
        Modifier(progression(min(ranks, MOST_STEPS) + 2), held.power.entry.rule)
        for held in working(world, ref, Effect.ELONGATION)
        if (ranks := rank(world, ref, held))
    )
    return max(0, amount(world, ref, "reach", "Reach", feet, *limbs).value)


def has_mind(world: World, ref: Ref) -> bool:
    return world.sheet(ref).role != "object" and score(world, ref, Trait.INTELLIGENCE) is not None
