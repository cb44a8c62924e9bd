"""Defense, and the dodge bonus that can be lost from it."""

from tabletop.rules import Modifier, Ref, Rule, Total
from tabletop.systems.mutants.content.citations import character, combat, options
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.gear.proficiency import armour_combat_penalty
from tabletop.systems.mutants.sheet.conditions import (
    STATES,
    Freedom,
    freedom,
    is_helpless,
    states,
    traded,
)
from tabletop.systems.mutants.sheet.modifiers import bonus, drawn_from, nonzero, public
from tabletop.systems.mutants.sheet.powers import feat_ranks
from tabletop.systems.mutants.sheet.size import size_of
from tabletop.systems.mutants.sheet.stat import Stat, amount, stat, steady_trait
from tabletop.systems.mutants.sheet.vocabulary import Trait
from tabletop.systems.mutants.sheet.world import World

FEINTED_BY = "feinted by"
BASE = public(10, combat.DEFENSE, "Base")


def is_flat_footed(world: World, ref: Ref) -> bool:
    return not world.has_acted(ref) or world.has(ref, "flat_footed")


def entwined(world: World, ref: Ref, other: Ref | None, kind: str) -> bool:
    """Whether two characters are in one grapple, physical or mental."""
    if other is None or other not in world.actors:
        return False
    mine, theirs = world.conditions(ref).get(kind), world.conditions(other).get(kind)
    return bool(mine and theirs and (mine.source == other or theirs.source == ref))


def dodge_lost_to(world: World, ref: Ref, attacker: Ref | None = None, unseen: bool = False) -> Rule | None:
    """The rule, if any, that takes the dodge bonus away."""
    if world.has(ref, "heroic_dodge") and freedom(world, ref) is not Freedom.NOTHING:
        return None
    return _caught_by(world, ref, attacker, unseen)


def _caught_by(world: World, ref: Ref, attacker: Ref | None, unseen: bool) -> Rule | None:
    for kind, state in states(world, ref).items():
        if kind == "grappled" and feat_ranks(world, ref, FeatName.GRAPPLING_FINESSE):
            continue
        if state.no_dodge or (
            kind in ("grappled", "mind_locked") and not entwined(world, ref, attacker, kind)
        ):
            return state.rule
    if is_flat_footed(world, ref) and not feat_ranks(world, ref, FeatName.UNCANNY_DODGE):
        return STATES["flat_footed"].rule
    if attacker is not None and world.recall(ref, FEINTED_BY) == attacker:
        return combat.FEINT
    return combat.UNSEEN if unseen else None


def _trained(world: World, ref: Ref) -> tuple[Modifier, ...]:
    bought = Modifier(world.sheet(ref).defense, combat.DEFENSE, "Defense bonus")
    return (bought, *world.adjustments(ref, Trait.DEFENSE))


@steady_trait("dodge")
def dodge(world: World, ref: Ref) -> Total:
    """Its first term is the half of the defense bonus that depends on dodging."""
    trained = sum(term.value for term in _trained(world, ref) if term.rule is not character.ADJUSTMENT)
    shields = [Modifier(item.data.dodge, character.GEAR, item.name) for item in world.equipped(ref)]
    terms = nonzero(
        *sorted(shields, key=lambda shield: shield.value)[-1:],
        *world.adjustments(ref, Trait.DODGE),
        traded(world, ref, "defensive_attack", "dodge"),
    )
    half = Modifier(max(0, trained) // 2, combat.DODGE, "Half of defense")
    total = stat(world, ref, "dodge", "Dodge").plus(half, *terms).total
    if world.variants.unfamiliar_armour == "dodge" and (penalty := armour_combat_penalty(world, ref)):
        total = total.plus(*penalty).at_least(0, options.UNFAMILIAR_ARMOUR, "Dodge stops at 0")
    return total


@steady_trait("dodge")
def defense_bonus(world: World, ref: Ref) -> Total:
    """What is added to 10 while dodging, before conditions."""
    size = Modifier(size_of(world, ref).combat, character.SIZE)
    whole = armour_combat_penalty(world, ref) if world.variants.unfamiliar_armour == "defense" else ()
    return bonus("Defense bonus", ref, *_trained(world, ref), size, *dodge(world, ref).modifiers[1:], *whole)


def defense(
    world: World, ref: Ref, attacker: Ref | None = None, *, unseen: bool = False, dodging: bool | None = None
) -> Stat:
    """Defense against one attacker, or anyone. `dodging` overrules what the situation says."""
    if is_helpless(world, ref):
        size = Modifier(size_of(world, ref).combat, character.SIZE)
        still = nonzero(BASE, public(-5, STATES["helpless"].rule), size)
        return amount(world, ref, "defense", "Defense", *still).against(attacker, {"dodging": False})
    lost_to = dodge_lost_to(world, ref, attacker, unseen) if dodging is None else None
    if dodging is False:
        lost_to = STATES["flat_footed"].rule
    doubled = not lost_to and world.has(ref, "heroic_dodge") and not _caught_by(world, ref, attacker, unseen)
    own = _own_defense(world, ref, lost_to, doubled)
    return Stat(world, ref, own, ("defense",), {"dodging": not lost_to}, other=attacker)


@steady_trait("dodge")
def _own_defense(world: World, ref: Ref, lost_to: Rule | None, doubled: bool) -> Total:
    terms = [BASE, *defense_bonus(world, ref).modifiers, traded(world, ref, "all_out_attack", "defense")]
    nimble = dodge(world, ref)
    agility = max(0, nimble.value)
    if lost_to:
        terms.append(
            drawn_from(nimble.modifiers, Modifier(-agility, lost_to, f"No dodge: {lost_to.title.lower()}"))
        )
    elif doubled:
        terms.append(drawn_from(nimble.modifiers, Modifier(agility, character.HEROIC_DODGE)))
    return Total("Defense", nonzero(*terms), ref)
