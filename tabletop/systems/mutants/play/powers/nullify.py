"""Nullify, and countering."""

from dataclasses import replace

from tabletop.systems.mutants.content.citations import countering
from tabletop.systems.mutants.play.common import tell_owner
from tabletop.systems.mutants.play.countering import counter_power, ready_counter
from tabletop.systems.mutants.play.damage import report
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.play.nullifying import nullifies, turn_off
from tabletop.systems.mutants.play.opposed_rolls import opposed_check
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.upkeep import tie
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.powers import held_powers, rank
from tabletop.systems.mutants.sheet.stat import best_of, stat
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play


def _nullify(play: Play, blow: Blow) -> None:
    world, target = play.world, blow.target
    caught = [h for h in held_powers(world, target) if (h.usable or h.nullified) and nullifies(blow.power, h)]
    if not caught:
        tell_owner(play, countering.NULLIFY, target, "has no power that this can turn off.")
        report(play, target, "no_effect")
        return
    strongest = max(caught, key=lambda held: rank(world, target, held))
    resisting = best_of(blow.resistance, traits.power_check(world, target, strongest, ""))
    # One name for either, or the card would say which is the higher.
    resisting = resisting._replace(own=replace(resisting.own, label="Resistance"))
    check = stat(world, blow.attacker, "power_check", "Nullify", *blow.terms)
    if opposed_check(play, check, resisting, countering.NULLIFY, main=False, resisted_as="saves"):
        turn_off(play, target, caught, blow.attacker, countering.NULLIFIED, "Nullified", tie(play, blow))
        report(play, target, "hindered", "Nullified")
    else:
        report(play, target, "no_effect", "Resisted")


PROCEDURES = (
    Procedure(
        (Effect.NULLIFY,),
        ("Field", "Power Resistance"),
        actions={"counter_power": counter_power, "ready_counter": ready_counter},
        lands=_nullify,
    ),
    Procedure(modifiers=("Innate",)),
)
