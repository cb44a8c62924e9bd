"""Attacks on a body that have a procedure of their own: Corrosion, Suffocate, Trip and their like."""

from dataclasses import replace

from tabletop.rules import Choice, Ref, Select, Tone, Until, counted
from tabletop.systems.mutants.content.citations import combat, library
from tabletop.systems.mutants.content.library import MODIFIERS, acting_as
from tabletop.systems.mutants.content.power_effects import MOST_STEPS, progression
from tabletop.systems.mutants.play.afflictions import ensnare, linger, resist
from tabletop.systems.mutants.play.common import say, tell_owner
from tabletop.systems.mutants.play.creations import feed_back
from tabletop.systems.mutants.play.damage import knock_back, report, take_damage
from tabletop.systems.mutants.play.drain import drain
from tabletop.systems.mutants.play.dying import mark
from tabletop.systems.mutants.play.immunity import shrugs_off
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.rolls import saving_throw
from tabletop.systems.mutants.play.suffocation import SUFFOCATING, has_a_body, start_suffocating
from tabletop.systems.mutants.play.trip import trip
from tabletop.systems.mutants.play.upkeep import tie
from tabletop.systems.mutants.sheet import point_totals, traits
from tabletop.systems.mutants.sheet.conditions import STATES, annotate
from tabletop.systems.mutants.sheet.modifiers import difficulty
from tabletop.systems.mutants.sheet.size import weight
from tabletop.systems.mutants.sheet.stat import amount
from tabletop.systems.mutants.sheet.vocabulary import Effect, Trait
from tabletop.systems.mutants.sheet.world import Play

_WEAKEST = -5
_SURFACE = Select(
    "surface",
    "Ground",
    (Choice("sticky", "Sticky: entangle"), Choice("slick", "Slick: trip")),
    prominent=True,
)


def _fails(play: Play, blow: Blow) -> bool:
    """An object has no save against these."""
    return play.world.sheet(blow.target).role == "object" or bool(resist(play, blow, 1, lambda failed_by: 1))


def corrode(play: Play, blow: Blow) -> None:
    target = blow.target
    terms = [term for term in blow.terms if term.rule is not combat.CRITICAL]
    if not has_a_body(play.world, target):
        tell_owner(play, library.CORRODING, target, "has no Fortitude save.")
        eaten = True
    else:
        dc, save = difficulty(10, blow.rule, blow.attacker, *terms), blow.save(Trait.FORTITUDE)
        eaten = not shrugs_off(play, target, "fortitude") and bool(
            saving_throw(play, target, save, dc, blow.rule, rival=blow.attacker)
        )
    left = traits.save(play.world, target, Trait.TOUGHNESS, blow.dodging).value - _WEAKEST
    if eaten and (points := min(left, sum(term.value for term in terms))) > 0:
        drain(play, target, Trait.TOUGHNESS, points)
        play.outcome(target, "hindered")
        play.headline("Corroded", about=target, tone=Tone.BAD)
        blow = replace(blow, world=play.world)
    take_damage(play, blow)
    feed_back(play, blow)


def suffocate(play: Play, blow: Blow) -> None:
    """It lasts with its power. With none to keep up, as when a critical hit bought it, it lasts a round."""
    target, attacker = blow.target, blow.attacker
    if not _fails(play, blow):
        return
    data = tie(play, blow)
    until = None if data else Until(ref=attacker)
    key = Effect.SUFFOCATE.value
    play.add_condition(
        target, "slowed", rule=blow.rule, until=until, source=attacker, key=key, data=data, quiet=True
    )
    had_air = not play.world.has(target, SUFFOCATING)
    if start_suffocating(play, target, source=attacker) and had_air:
        choking = play.world.conditions(target)[SUFFOCATING]
        lasting = {"until": until, "data": {**choking.data, **data}}
        play.put_condition(target, SUFFOCATING, choking.model_copy(update=lasting))
    report(play, target, "hindered", "Slowed and suffocating")


def topple(play: Play, blow: Blow) -> None:
    check = amount(play.world, blow.attacker, "power_check", blow.power.title, *blow.terms)
    if trip(play, blow.attacker, blow.target, check) and blow.power.has("Knockback"):
        knock_back(play, blow)


def change_friction(play: Play, blow: Blow) -> None:
    if not _fails(play, blow):
        return
    if play.command.choice("surface") == "slick":
        mark(play, blow.target, "prone", blow.rule)
        report(play, blow.target, "hindered", "Prone")
        return
    earlier = play.world.conditions(blow.target).get(Effect.SNARE)
    ensnare(play, blow, earlier.kind if earlier else "entangled")
    report(play, blow.target, "hindered", "Entangled")


def mend_snare(play: Play, ref: Ref) -> None:
    snare = play.world.conditions(ref).get(Effect.SNARE)
    if snare and snare.data.get("regenerating") and snare.data.get("frayed"):
        annotate(play, ref, Effect.SNARE.value, frayed=0)
        say(play, MODIFIERS["Regenerating"].rule, ref, "is in a snare that has mended itself.")


def _change(play: Play, blow: Blow, kind: str, save: Trait | None = None) -> None:
    target, key = blow.target, blow.power.effect.value
    if not _fails(play, blow):
        return
    if play.world.sheet(target).role == "object":
        play.add_condition(
            target, kind, rule=blow.rule, source=blow.attacker, key=key, data=tie(play, blow), quiet=True
        )
    else:
        linger(play, blow, kind, key=key, save=save)
    report(play, target, "overcome", STATES[kind].label)


def _fits(play: Play, blow: Blow, step: int, taken: int = 0) -> bool:
    """`step` is added to the rank on the game's scale, and `taken` is the pounds already in use."""
    room = progression(min(MOST_STEPS, blow.rank + blow.power.ranks_of("Progression")) + step) - taken
    if (pounds := weight(play.world, blow.target)) <= room:
        return True
    prompt = (
        f"{play.world.name(blow.target)} weighs about {pounds:,} lb, "
        f"and {blow.power.title} can take {max(0, room):,} lb."
    )
    rule = library.TOO_HEAVY
    if play.confirm("load", None, prompt, yes="Light enough", no="Too heavy", default=False, rule=rule):
        return True
    report(play, blow.target, "no_effect", "Too heavy")
    return False


def transform(play: Play, blow: Blow) -> None:
    target = blow.target
    is_matter = play.world.sheet(target).role == "object"
    if is_matter and not _fits(play, blow, 0):
        return
    _change(play, blow, "transformed")
    if not is_matter and play.world.has(target, "transformed"):
        worth = counted(point_totals.points(blow.world, target).value, "power point")
        play.note(blow.rule, f"The new form of {play.world.name(target)} is built on {worth}.", about=target)


def pocket(play: Play, blow: Blow) -> None:
    world, key = play.world, Effect.DIMENSIONAL_POCKET.value
    inside = (
        one
        for one in world.actors
        if (held := world.conditions(one).get(key)) and held.source == blow.attacker
    )
    if _fits(play, blow, 6, sum(weight(world, one) for one in inside)):
        _change(play, blow, "pocketed", Trait.WILL)


PROCEDURES = (
    Procedure(acting_as(Effect.CORROSION), lands=corrode),
    Procedure((Effect.SUFFOCATE,), lands=suffocate),
    Procedure((Effect.TRIP,), ("Knockback",), lands=topple),
    Procedure((Effect.FRICTION_CONTROL,), lands=change_friction, options=(_SURFACE,)),
    Procedure((Effect.TRANSFORM,), lands=transform),
    Procedure((Effect.DIMENSIONAL_POCKET,), lands=pocket),
)
