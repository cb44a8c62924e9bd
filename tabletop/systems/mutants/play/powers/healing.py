"""Healing, with its extras and its flaw."""

from collections.abc import Iterator
from dataclasses import replace

from tabletop.rules import Command, Kind, Modifier, Offer, Ref, Refusal, Targets, Tone, counted
from tabletop.systems.mutants.content.citations import countering, harm
from tabletop.systems.mutants.content.library import MODIFIERS
from tabletop.systems.mutants.content.power_effects import range_of
from tabletop.systems.mutants.play.afflictions import tire
from tabletop.systems.mutants.play.attack_modifiers import check_reach
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.dying import knock_out, mark, stabilise
from tabletop.systems.mutants.play.powers.placing import chosen_power, pay_for
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.recovery import (
    mend,
    recovery_bonus,
    recovery_check,
    try_to_stabilise,
    wounds,
)
from tabletop.systems.mutants.play.rolls import check
from tabletop.systems.mutants.play.turn import use_up_push
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.attack_stats import UNARMED, template
from tabletop.systems.mutants.sheet.conditions import STATES, end
from tabletop.systems.mutants.sheet.modifiers import difficulty
from tabletop.systems.mutants.sheet.powers import Held, rank
from tabletop.systems.mutants.sheet.regeneration import can_mend
from tabletop.systems.mutants.sheet.schema import MOST_HARM
from tabletop.systems.mutants.sheet.vocabulary import Effect, Range
from tabletop.systems.mutants.sheet.world import Play, World

_COUNTED = {"bruised": "bruises", "injured": "injuries"}


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    power = held.power
    if not held.usable:
        return
    one = Offer("heal", power.title, Kind.POWER, held.key, power.takes.phrase, Targets.ONE, helpful=True)
    yield replace(one, targets=Targets.MANY, area=template(power)) if power.area else one
    if power.has("Energizing"):
        yield replace(one, action="energize", label=f"{power.title}: take on fatigue")
    if power.has("Resurrection"):
        yield replace(one, action="revive", label=f"{power.title}: revive the dead")


def _begin(play: Play) -> Held:
    command, held = play.command, chosen_power(play)
    if range_of(held.power) is Range.TOUCH and len(command.targets) == 1 and command.target != command.actor:
        check_reach(play, play.world, UNARMED, command.target)
    pay_for(play, held)
    return held


def heal(play: Play, command: Command) -> None:
    world, ref, held = play.world, command.actor, _begin(play)
    ranks = Modifier(rank(world, ref, held), harm.HEALING, about=ref)
    for patient in command.targets:
        say(play, harm.HEALING, patient, "is treated with Healing.")
        if not can_mend(world, patient, held.power):
            say(play, countering.INCURABLE, patient, "has harm that it cannot mend.")
        elif world.has(patient, "dying"):
            try_to_stabilise(
                play, patient, traits.power_check(world, ref, held, held.power.title), 10, harm.HEALING
            )
        else:
            for kind in _treat(play, patient, ranks, total=held.power.has("Total")):
                if held.power.has("Empathic") and patient != ref:
                    _take_on(play, ref, kind)
    use_up_push(play, ref)


def _treat(play: Play, patient: Ref, ranks: Modifier, *, total: bool) -> list[str]:
    """Returns what was mended. With no worse wound, that is a bruise, for no check."""
    sheet, hurts = play.world.sheet(patient), wounds(play.world, patient)
    hurts += ["injured"] * max(0, sheet.injuries - 1) + ["bruised"] * sheet.bruises
    if not hurts:
        return []
    checked = hurts[0] != "bruised"
    count = recovery_check(play, patient, hurts[0], ranks, most=len(hurts) if total else 1) if checked else 1
    if not count:
        play.outcome(patient, "no_effect")
    for kind in hurts[checked:count]:
        if kind == "bruised":
            left = play.world.sheet(patient).bruises - 1
            play.set(patient, "bruises", left, rule=harm.HEALING, label="Bruises")
        else:
            mend(play, patient, kind, MODIFIERS["Total"].rule)
    return hurts[:count]


def _take_on(play: Play, ref: Ref, kind: str) -> None:
    rule = MODIFIERS["Empathic"].rule
    say(play, rule, ref, f"is {kind} in their place.")
    if field := _COUNTED.get(kind):
        count = min(MOST_HARM, getattr(play.world.sheet(ref), field) + 1)
        play.set(ref, field, count, rule=rule, label=field.capitalize())
    elif kind == "unconscious":
        knock_out(play, ref, rule)
    else:
        mark(play, ref, kind, rule)


def energize(play: Play, command: Command) -> None:
    ref, patient, rule = command.actor, command.target, MODIFIERS["Energizing"].rule
    if patient == ref or not play.world.has(patient, "fatigued", "exhausted"):
        raise Refusal("Pick someone else who is fatigued or exhausted.")
    steps = 2 if play.world.has(patient, "exhausted") else 1
    _begin(play)
    end(play, patient, "fatigued", "exhausted", rule=rule)
    say(play, rule, ref, f"is {STATES[tire(play, ref, rule, at_least=steps)].label.lower()} in their place.")


def revive(play: Play, command: Command) -> None:
    world, ref, patient, rule = play.world, command.actor, command.target, MODIFIERS["Resurrection"].rule
    if not world.has(patient, "dead"):
        raise Refusal("Pick someone who is dead.")
    ranks = rank(world, ref, chosen_power(play))
    limit = f"It works within {counted(ranks, 'minute')} of the death."
    play.ask_permission(ref, "tries to revive the dead.", detail=limit)
    _begin(play)
    bonus = recovery_bonus(world, patient, Modifier(ranks, harm.HEALING, about=ref))
    if check(play, patient, bonus, difficulty(20, rule), rule, main=True):
        end(play, patient, "dead", rule=rule)
        stabilise(play, patient, rule)
    else:
        play.headline("Still dead", about=patient, tone=Tone.BAD)
    use_up_push(play, ref)


PROCEDURES = (
    Procedure(
        (Effect.HEALING,),
        ("Range", "Area", "Total", "Empathic", "Energizing", "Resurrection"),
        actions={"heal": heal, "energize": energize, "revive": revive},
        uses=("heal", "energize", "revive"),
        offers=_offers,
    ),
)
