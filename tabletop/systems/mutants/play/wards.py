"""Defences that answer each blow: Absorption, Mind Shield and Ablative armour."""

from dataclasses import replace

from tabletop.rules import Modifier, counted
from tabletop.systems.mutants.content.citations import library
from tabletop.systems.mutants.content.power_effects import is_mental, save_against
from tabletop.systems.mutants.play.common import tell_owner
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.play.wearing import count_up
from tabletop.systems.mutants.sheet.powers import rank, working
from tabletop.systems.mutants.sheet.vocabulary import Effect, Trait
from tabletop.systems.mutants.sheet.wear import WORN
from tabletop.systems.mutants.sheet.world import Play

ABSORBED = "absorbed"  # A memo, which `play.absorbing` spends as the action ends.


def absorb(play: Play, blow: Blow) -> Blow | None:
    """What is left of some damage. Below 0 there is nothing to save against."""
    world, target = blow.world, blow.target
    able = [h for h in working(world, target, Effect.ABSORPTION) if h.power.chosen_scope in blow.descriptors]
    if not able:
        return blow
    ranks, rule = max(rank(world, target, held) for held in able), able[0].power.entry.rule
    tell_owner(play, rule, target, "absorbs damage.")
    if (points := min(ranks, blow.rank)) > 0:
        best = max(able, key=lambda held: rank(world, target, held))
        play.remember(target, ABSORBED, {"by": best.key, "points": points}, until=None)
    if blow.rank < ranks:
        return None
    return replace(blow, terms=(*blow.terms, Modifier(-ranks, rule, reads=(target,))))


def shuts_out(play: Play, blow: Blow) -> bool:
    shields = working(blow.world, blow.target, Effect.MIND_SHIELD) if is_mental(blow.power) else ()
    for held in shields:
        if blow.rank < rank(blow.world, blow.target, held):
            tell_owner(play, held.power.entry.rule, blow.target, "has a shield that it cannot get past.")
            return True
    return False


def wear_armour(play: Play, blow: Blow) -> None:
    for held in working(blow.world, blow.target, Effect.PROTECTION, Effect.FORCE_FIELD):
        power = held.power
        if power.options and power.has("Ablative") and save_against(blow.power) is Trait.TOUGHNESS:
            lost = counted(count_up(play, blow.target, WORN, power), "point")
            tell_owner(play, library.RECHARGING, blow.target, f"has lost {lost} of {power.title}.")
