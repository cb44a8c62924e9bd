"""Attacks that strike again later: Poison after a minute, Disease each day, and Contagious at a touch."""

from typing import Any

from tabletop.rules import Condition, Modifier, Ref
from tabletop.systems.mutants.content.library import MODIFIERS
from tabletop.systems.mutants.play.afflictions import CONTAGIOUS, suffer
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.immunity import shrugs_off
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.play.rolls import saving_throw
from tabletop.systems.mutants.play.suffocation import has_a_body
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.conditions import STATES, annotate
from tabletop.systems.mutants.sheet.modifiers import difficulty
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import Trait
from tabletop.systems.mutants.sheet.world import Play

POISONED, DISEASED = "poisoned", "diseased"
ENTRANCED = "entranced"
_MINUTE, _DAY = 10, 14_400  # In rounds.
_SAVES_TO_CURE = 2


def poison(play: Play, blow: Blow) -> None:
    _take_hold(play, blow, POISONED, "poison")


def infect(play: Play, blow: Blow) -> None:
    _take_hold(play, blow, DISEASED, "disease")


def _take_hold(play: Play, blow: Blow, kind: str, hazard: str) -> None:
    target = blow.target
    if kind in play.world.conditions(target) or not has_a_body(play.world, target):
        return
    if not shrugs_off(play, target, hazard):
        power = blow.power.model_dump(mode="json", exclude_defaults=True, exclude={"notes", "modifiers"})
        data: dict[str, Any] = {"power": power, "rank": blow.rank, "lethal": blow.lethal, "waited": 0}
        play.add_condition(target, kind, rule=STATES[kind].rule, source=blow.attacker, data=data)


def spread(play: Play, one: Ref, other: Ref) -> None:
    """Two have touched. Each meets what the other has and they do not, unless it is their own doing."""
    world, rule = play.world, MODIFIERS["Contagious"].rule
    for carrier, ref in ((one, other), (other, one)):
        if not (held := world.conditions(carrier).items()):
            continue
        catching = {
            each.data[CONTAGIOUS].get("effect"): each
            for key, each in sorted(held)
            if CONTAGIOUS in each.data and key not in world.conditions(ref) and each.source != ref
        }
        for each in catching.values():
            say(play, rule, ref, f"touches {world.name(carrier)}, whose state is catching.")
            power, terms = (
                Power.model_validate(each.data[CONTAGIOUS]),
                (Modifier(each.data["rank"], rule, "Rank"),),
            )
            suffer(play, Blow(play.world, _source(play, carrier, each), ref, power, terms, knocks_back=False))


def time_passes(play: Play, ref: Ref, rounds: int) -> None:
    conditions = play.world.conditions(ref)
    if ENTRANCED in conditions:
        return
    if (dose := conditions.get(POISONED)) and "power" in dose.data:
        annotate(play, ref, POISONED, waited=dose.data["waited"] + rounds)
        if dose.data["waited"] + rounds >= _MINUTE:
            play.remove_condition(ref, POISONED, rule=MODIFIERS["Poison"].rule, quiet=True)
            _strike_again(play, ref, dose)
    if (illness := conditions.get(DISEASED)) and "power" in illness.data:
        days, waited = divmod(illness.data["waited"] + rounds, _DAY)
        annotate(play, ref, DISEASED, waited=waited)
        for _ in range(min(days, 30)):
            if DISEASED in play.world.conditions(ref):
                _fight_off(play, ref)


def _source(play: Play, ref: Ref, condition: Condition) -> Ref:
    return condition.source if condition.source and condition.source in play.world.actors else ref


def _fight_off(play: Play, ref: Ref) -> None:
    illness, rule = play.world.conditions(ref)[DISEASED], MODIFIERS["Disease"].rule
    dc = difficulty(10, rule, _source(play, ref, illness), Modifier(illness.data["rank"], rule, "Rank"))
    failed = saving_throw(play, ref, traits.save(play.world, ref, Trait.FORTITUDE), dc, rule)
    made = 0 if failed else illness.data.get("made", 0) + 1
    annotate(play, ref, DISEASED, made=made)
    if failed:
        _strike_again(play, ref, illness)
    elif made == _SAVES_TO_CURE:
        play.remove_condition(ref, DISEASED, rule=rule)


def _strike_again(play: Play, ref: Ref, condition: Condition) -> None:
    if not has_a_body(play.world, ref):
        return
    data, rule = condition.data, STATES[condition.kind].rule
    say(play, rule, ref, f"feels the {rule.title.lower()} again.")
    terms = (Modifier(data["rank"], rule, "Rank"),)
    power, source = Power.model_validate(data["power"]), _source(play, ref, condition)
    suffer(play, Blow(play.world, source, ref, power, terms, data["lethal"], knocks_back=False))
