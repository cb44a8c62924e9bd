"""What Immunity and Insubstantial keep away, before any save."""

from dataclasses import replace

from tabletop.rules import Modifier, Ref, Rule, per_character
from tabletop.systems.mutants.content.citations import countering
from tabletop.systems.mutants.content.power_effects import DAMAGING, range_of, save_against
from tabletop.systems.mutants.play.common import tell_owner
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.sheet.descriptors import MENTAL, PHYSICAL
from tabletop.systems.mutants.sheet.immunities import (
    DAMAGE,
    LETHAL,
    NONLETHAL,
    SUFFOCATION,
    immunities_to,
    is_immune,
)
from tabletop.systems.mutants.sheet.modifiers import drawn_from
from tabletop.systems.mutants.sheet.powers import working
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.size import ranks_in_use
from tabletop.systems.mutants.sheet.vocabulary import Effect, Range, Trait
from tabletop.systems.mutants.sheet.world import Play, World

SOLID, FLUID, GAS, INCORPOREAL = 0, 1, 2, 4
_FORCES = (*DAMAGING, Effect.SNARE, Effect.TRIP, Effect.TELEKINESIS)


def substance(world: World, ref: Ref) -> int:
    """The rank of Insubstantial in force."""
    ranks = (ranks_in_use(world, ref, held) for held in working(world, ref, Effect.INSUBSTANTIAL))
    return min(INCORPOREAL, max(ranks, default=SOLID))


def screen(play: Play, blow: Blow) -> Blow | None:
    """What is left of a blow for its target to save against, if anything."""
    if blow.screened or not (_is_unusual(play.world, blow.target) or _is_unusual(play.world, blow.attacker)):
        return blow
    found = list(immunities_to(play.world, blow.target, _words(blow))) if _has_any(play, blow) else []
    for held, immunity in found:
        if not held.power.has("Half Effect"):
            tell_owner(play, countering.IMMUNITY, blow.target, f"is immune: {immunity.phrase}.")
            return None
    halves = reaches(play, blow.attacker, blow.target, blow.power, blow.descriptors)
    if not halves:
        return None
    if halves == 1:
        blow = _halved(blow, countering.INSUBSTANTIAL)
    return _halved(blow, countering.IMMUNITY) if found else blow


@per_character
def _is_unusual(world: World, ref: Ref) -> bool:
    return bool(working(world, ref, Effect.IMMUNITY, Effect.INSUBSTANTIAL))


def _has_any(play: Play, blow: Blow) -> bool:
    return bool(working(play.world, blow.target, Effect.IMMUNITY))


def _words(blow: Blow) -> set[str]:
    power = blow.power
    words = {*blow.descriptors, power.does.value, save_against(power).value, blow.hazard.casefold()}
    if power.effect in DAMAGING:
        words |= {DAMAGE, LETHAL if blow.lethal else NONLETHAL}
    elif power.does is Effect.DAZZLE:
        words.add(Trait.FORTITUDE.value)
    elif power.does is Effect.SUFFOCATE:
        words.add(SUFFOCATION)
    return words


def _halved(blow: Blow, rule: Rule) -> Blow:
    # The line says what the target has, so it is as secret as their sheet.
    half = drawn_from(blow.terms, Modifier(blow.rank // 2 - blow.rank, rule, "Halved"))
    half = replace(half, reads=(*half.reads, blow.target))
    return replace(blow, terms=(*blow.terms, half), screened=True)


def reaches(play: Play, attacker: Ref, target: Ref, power: Power, descriptors: frozenset[str]) -> int:
    """How many halves of a power cross between the solid and the insubstantial."""
    theirs = substance(play.world, target)
    mine = SOLID if attacker == target else substance(play.world, attacker)  # A hazard is its victim's own.
    if mine == theirs or MENTAL in descriptors or power.does is Effect.DAZZLE or power.has("Sense-Dependent"):
        return 2
    ghostly = mine == INCORPOREAL or (mine >= GAS and power.mighty)
    if ghostly and not (power.has("Affects Corporeal") or play.world.variants.insubstantial_attacks):
        tell_owner(play, countering.CORPOREAL, attacker, "is insubstantial, and cannot touch the target.")
        return 0
    bodily = PHYSICAL in descriptors and (power.does in _FORCES or range_of(power) is Range.TOUCH)
    if theirs < GAS or (theirs < INCORPOREAL and not bodily):
        return 2
    halves = min(2, power.ranks_of("Affects Insubstantial"))
    if not halves:
        tell_owner(play, countering.INSUBSTANTIAL, target, "is insubstantial, and it passes through.")
    return halves


def shrugs_off(play: Play, ref: Ref, hazard: str) -> bool:
    """Whether an Immunity covers something that has no rank, such as criticals. The card says so."""
    if immune := is_immune(play.world, ref, hazard):
        tell_owner(play, countering.IMMUNITY, ref, f"is immune to {hazard}.")
    return immune
