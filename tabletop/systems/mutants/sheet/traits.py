"""Abilities, saves and the other numbers that follow from a sheet."""

from tabletop.rules import Modifier, Ref, Total, derived
from tabletop.systems.mutants.content.citations import character, combat, harm
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.content.power_effects import progression
from tabletop.systems.mutants.gear.proficiency import armour_combat_penalty
from tabletop.systems.mutants.gear.schema import GearKind
from tabletop.systems.mutants.sheet.conditions import effects_on, states
from tabletop.systems.mutants.sheet.modifiers import bonus, nonzero
from tabletop.systems.mutants.sheet.powers import (
    feat_bonus,
    held_powers,
    rank,
    rank_terms,
    ranks_in,
    working,
)
from tabletop.systems.mutants.sheet.vocabulary import Effect, Trait
from tabletop.systems.mutants.sheet.world import World

DOUBLED_SPEED = "effort.speed"
_SAVE_ABILITIES = {
    Trait.FORTITUDE: Trait.CONSTITUTION,
    Trait.REFLEX: Trait.DEXTERITY,
    Trait.WILL: Trait.WISDOM,
}


@derived
def score_sum(world: World, ref: Ref, ability: Trait) -> Total | None:
    bought: int | None = getattr(world.sheet(ref).abilities, ability)
    if bought is None:
        return None
    terms = (*world.adjustments(ref, ability), *effects_on(world, ref, ability))
    return Total(ability.label, (Modifier(bought, character.ABILITY, "Score"), *terms), ref)


def score(world: World, ref: Ref, ability: Trait) -> int | None:
    total = score_sum(world, ref, ability)
    return None if total is None else max(0, total.value)


@derived
def ability_modifier(world: World, ref: Ref, ability: Trait) -> Modifier:
    value = score(world, ref, ability)
    if value is None:
        return Modifier(0, character.ABSENT, ability.label)
    return Modifier(value // 2 - 5, character.ABILITY, f"{ability.label} {value}")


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


@derived
def save(world: World, ref: Ref, trait: Trait, dodging: bool = True) -> Total:
    """A saving throw, before bruises and injuries."""
    if trait is Trait.TOUGHNESS:
        terms = [ability_modifier(world, ref, Trait.CONSTITUTION), *_protection(world, ref)]
        if dodging:
            terms.append(feat_bonus(world, ref, FeatName.DEFENSIVE_ROLL))
    else:
        bought = Modifier(getattr(world.sheet(ref), trait), character.SAVE, "Bought")
        terms = [bought, ability_modifier(world, ref, _SAVE_ABILITIES[trait])]
    return bonus(
        trait.label, ref, *terms, *world.adjustments(ref, trait), *effects_on(world, ref, "saves", trait)
    )


@derived
def impervious(world: World, ref: Ref) -> int:
    extras = sum(held.power.impervious for held in held_powers(world, ref) if held.working)
    return extras + sum(term.value for term in ranks_in(world, ref, Effect.IMPERVIOUS_TOUGHNESS))


@derived
def knockback_resistance(world: World, ref: Ref, dodging: bool = True) -> Total:
    terms = save(world, ref, Trait.TOUGHNESS, dodging).modifiers
    passing = effects_on(world, ref, "saves")
    toughness = max(0, sum(term.value for term in terms if term not in passing))
    hardened = min(toughness, impervious(world, ref))
    steps = world.sheet(ref).size.steps
    return bonus(
        "Knockback resistance",
        ref,
        Modifier((toughness - hardened) // 2, harm.KNOCKBACK_RESISTANCE, "Half of ordinary Toughness"),
        Modifier(hardened, harm.KNOCKBACK_RESISTANCE, "Impervious Toughness"),
        Modifier(4 * steps if steps > 0 else steps, character.SIZE),
        *ranks_in(world, ref, Effect.IMMOVABLE),
        *world.adjustments(ref, Trait.KNOCKBACK),
    )


@derived
def initiative(world: World, ref: Ref) -> Total:
    return bonus(
        "Initiative",
        ref,
        ability_modifier(world, ref, Trait.DEXTERITY),
        feat_bonus(world, ref, FeatName.IMPROVED_INITIATIVE, each=4),
        *world.adjustments(ref, Trait.INITIATIVE),
        *effects_on(world, ref, "initiative"),
    )


@derived
def attack_terms(world: World, ref: Ref, melee: bool | None = None) -> tuple[Modifier, ...]:
    """What every attack shares, or every melee or ranged one."""
    sheet = world.sheet(ref)
    terms = [
        Modifier(sheet.attack, combat.ATTACK, "Attack bonus"),
        Modifier(sheet.size.combat, character.SIZE),
        *world.adjustments(ref, Trait.ATTACK),
    ]
    if melee is not None:
        terms.append(feat_bonus(world, ref, FeatName.ATTACK_FOCUS, "melee" if melee else "ranged"))
        terms += world.adjustments(ref, Trait.MELEE_ATTACK if melee else Trait.RANGED_ATTACK)
    return nonzero(*terms, *armour_combat_penalty(world, ref), *effects_on(world, ref, "attack"))


@derived
def grapple(world: World, ref: Ref) -> Total:
    return bonus(
        "Grapple",
        ref,
        *(term for term in attack_terms(world, ref, True) if term.rule is not character.SIZE),
        ability_modifier(world, ref, Trait.STRENGTH),
        *ranks_in(world, ref, Effect.SUPER_STRENGTH),
        Modifier(4 * world.sheet(ref).size.steps, character.SIZE),
        *world.adjustments(ref, Trait.GRAPPLE),
    )


def speed(world: World, ref: Ref) -> int:
    """Feet in one move action, by the fastest way of moving."""
    ranks = (rank(world, ref, held) for held in working(world, ref, Effect.FLIGHT, Effect.SPEED))
    fastest = max([world.sheet(ref).speed, *(progression(6 + min(n, 20)) for n in ranks if n)])
    pace = min((state.pace for state in states(world, ref).values()), default=1)
    return int(fastest * pace * (2 if world.recall(ref, DOUBLED_SPEED) else 1))


def reach(world: World, ref: Ref) -> int:
    return 5 + 5 * max(0, world.sheet(ref).size.steps)


def has_mind(world: World, ref: Ref) -> bool:
    return world.sheet(ref).role != "object" and score(world, ref, Trait.INTELLIGENCE) is not None
