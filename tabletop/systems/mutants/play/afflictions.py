"""Effects other than damage: what a failed save does."""

import re
from collections.abc import Callable
from typing import Any

from tabletop.rules import Moment, Ref, Rule, Until, slug
from tabletop.systems.mutants.content.citations import character, combat, harm
from tabletop.systems.mutants.content.power_effects import (
    DAMAGING,
    PROFILES,
    is_mental,
    save_against,
    senses_dazzled,
)
from tabletop.systems.mutants.play import sleep
from tabletop.systems.mutants.play.common import say, tell_owner
from tabletop.systems.mutants.play.concentration import concentrate
from tabletop.systems.mutants.play.creations import DIVIDED, feed_back, is_figment, sacrifice
from tabletop.systems.mutants.play.damage import report, take_damage
from tabletop.systems.mutants.play.dying import knock_out, mark
from tabletop.systems.mutants.play.immunity import screen
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.play.mind_control import seize_control
from tabletop.systems.mutants.play.powers.registry import procedures_of
from tabletop.systems.mutants.play.rolls import degree_of, saving_throw
from tabletop.systems.mutants.play.upkeep import TIED, tie
from tabletop.systems.mutants.play.wards import shuts_out
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.conditions import STATES, end, is_away, is_helpless
from tabletop.systems.mutants.sheet.vocabulary import Effect, Trait
from tabletop.systems.mutants.sheet.world import Play, World

_OUTCOMES = {
    "stunned": "stunned",
    "unconscious": "unconscious",
    **dict.fromkeys(("helpless", "paralyzed", "bound"), "overcome"),
}
_ON_OBJECTS = (Effect.TRANSFORM, Effect.DIMENSIONAL_POCKET)
_SNARE_OPTIONS = ("Affects Insubstantial", "Backlash", "Regenerating", "Transparent")
SNARED_SENSE = "snare.sense"
REVERSIBLE, CONTAGIOUS = "reversible", "contagious"  # In a condition's data: the power's key, and the power.
_SENSES = {
    "sight": ("blinded",),
    "hearing": ("deafened",),
    **dict.fromkeys(("both", "all"), ("blinded", "deafened")),
}


def suffer(play: Play, blow: Blow) -> None:
    blow = sacrifice(play, blow)
    if (landed := screen(play, blow)) is None or shuts_out(play, landed):
        report(play, blow.target, "no_effect")
        return
    before = play.world
    _take_effect(play, landed)
    if "unconscious" in play.world.conditions(landed.target):
        sleep.after_blow(play, landed, before)


def _take_effect(play: Play, blow: Blow) -> None:
    effect = blow.power.effect
    absent = is_figment(play.world, blow.target) or DIVIDED in play.world.conditions(blow.target)
    if absent or is_away(play.world, blow.target) or _is_immune(play.world, blow):
        tell_owner(play, character.ABSENT, blow.target, "has nothing for this effect to work on.")
        report(play, blow.target, "no_effect")
    elif lands := next((each.lands for each in procedures_of(effect) if each.lands), None):
        lands(play, blow)
    elif effect in DAMAGING:
        take_damage(play, blow)
        feed_back(play, blow)
    elif blow.power.does is Effect.MIND_CONTROL:
        seize_control(play, blow)
    elif blow.power.does is Effect.DAZZLE:
        if resist(play, blow, 1, lambda failed_by: 1):
            for kind in _SENSES[senses_dazzled(blow.power)]:
                linger(play, blow, kind, key=f"dazzle.{kind}", save=Trait.FORTITUDE, tries=0)
                report(play, blow.target, "hindered", STATES[kind].label)
    else:
        _climb_ladder(play, blow)


def _is_immune(world: World, blow: Blow) -> bool:
    target, power = blow.target, blow.power
    if world.sheet(target).role == "object":
        return power.does not in _ON_OBJECTS and (
            save_against(power) is not Trait.TOUGHNESS or not power.entry.saves
        )
    if power.effect is Effect.ANIMAL_CONTROL:
        return traits.score(world, target, Trait.INTELLIGENCE) not in (1, 2)
    if is_mental(power):
        return not traits.has_mind(world, target)
    bodily = save_against(power) is Trait.FORTITUDE or power.does is Effect.DAZZLE
    return bodily and traits.score(world, target, Trait.CONSTITUTION) is None


def resist(play: Play, blow: Blow, worst: int, grade: Callable[[int], int]) -> int:
    world, target = play.world, blow.target
    if save_against(blow.power) is Trait.REFLEX and is_helpless(world, target):
        say(play, STATES["helpless"].rule, target, "is helpless, and fails the Reflex save.")
        return worst
    frail = world.sheet(target).minion and world.variants.minion_worst_result
    degree = saving_throw(
        play,
        target,
        blow.resistance,
        blow.dc,
        blow.rule,
        grade=lambda failed_by, natural: failed_by and (worst if frail else grade(failed_by)),
        rival=blow.attacker,
    )
    if not degree:
        report(play, target, "no_effect", "Resisted")
    elif frail and worst > 1:
        say(play, combat.MINION_EFFECTS, target, "suffers the worst of it.")
    return degree


def _climb_ladder(play: Play, blow: Blow) -> None:
    target, effect = blow.target, blow.power.does
    ladder = PROFILES[effect].ladder
    worst = 1 if blow.power.has("Lesser Result") else len(ladder)
    engulfs = blow.power.has("Engulf")
    degree = resist(play, blow, worst, lambda failed_by: worst if engulfs else degree_of(failed_by, worst))
    if not degree:
        return
    earlier = play.world.conditions(target).get(effect)
    reached = ladder.index(earlier.kind) + 1 if earlier else 0
    if effect is Effect.FATIGUE:
        kind = tire(play, target, blow.rule, at_least=degree)
    else:
        # Stun alone does not build up.
        kind = ladder[max(reached, min(worst, max(degree, reached + (effect is not Effect.STUN)))) - 1]
        if kind == "unconscious":
            knock_out(play, target, blow.rule)
        elif effect is Effect.SNARE:
            ensnare(play, blow, kind)
        elif blow.brief:
            until = Until(ref=blow.attacker)
            play.add_condition(target, kind, rule=blow.rule, until=until, source=blow.attacker, quiet=True)
        else:
            linger(play, blow, kind, key=effect.value)
    word = sleep.knockout_word(blow) if kind == "unconscious" else STATES[kind].label
    report(play, target, _OUTCOMES.get(kind, "hindered"), word)
    if kind == "stunned":
        concentrate(play, target)


def ensnare(play: Play, blow: Blow, kind: str) -> None:
    target, power, key = blow.target, blow.power, Effect.SNARE.value
    earlier = play.world.conditions(target).get(key)
    layered = min(2 * blow.rank, earlier.data["toughness"] + 1) if earlier else 0
    data = {"rank": blow.rank, "toughness": max(blow.rank, layered), **tie(play, blow)}
    data |= {slug(name): True for name in _SNARE_OPTIONS if power.has(name)}
    data |= _carried_by(blow)
    source = blow.attacker if data.keys() & {TIED, REVERSIBLE, CONTAGIOUS} else None
    play.add_condition(target, kind, rule=blow.rule, source=source, key=key, data=data, quiet=True)
    if blocked := power.option("Blocks Sense"):
        play.add_condition(target, lost_sense(blocked.detail), rule=blow.rule, key=SNARED_SENSE)


def _carried_by(blow: Blow) -> dict[str, Any]:
    """Data for the condition of a power that its user can lift, or that passes on by touch."""
    power, data = blow.power, dict[str, Any]()
    if power.has("Reversible") and blow.power_key:
        data[REVERSIBLE] = blow.power_key
    if power.has("Contagious"):
        data[CONTAGIOUS] = power.model_dump(
            mode="json", exclude_defaults=True, exclude={"notes", "modifiers"}
        )
    return data


def lost_sense(detail: str) -> str:
    """The condition of having lost the sense that a modifier's detail names. It is sight by default."""
    return "deafened" if re.search(r"(?i)\b(hear|audi|ears?\b|sound)", detail) else "blinded"


def linger(
    play: Play, blow: Blow, kind: str, *, key: str, save: Trait | None = None, tries: int = 1, label: str = ""
) -> None:
    """Leave a condition that repeat saves can end. `tries` is the bonus on the first."""
    effect = blow.power.does
    data = {
        "effect": effect.value,
        # A critical hit makes the first save harder, and not the later ones.
        "rank": sum(term.value for term in blow.terms if term.rule is not combat.CRITICAL_EFFECT),
        "save": (save or save_against(blow.power)).value,
        "tries": tries,
        **({"against": list(blow.resisted_as)} if effect is Effect.DAZZLE else {}),
        **({"mental": True} if is_mental(blow.power) else {}),
        **tie(play, blow),
        **_carried_by(blow),
    }
    play.add_condition(
        blow.target, kind, rule=blow.rule, source=blow.attacker, key=key, data=data, label=label, quiet=True
    )
    if play.world.in_fight(blow.target):
        play.remember(blow.target, f"fresh.{effect}", True, until=Moment.ROUND_START)


def tire(play: Play, ref: Ref, rule: Rule, at_least: int = 1) -> str:
    """One step further along fatigued, exhausted, unconscious. Returns the step reached."""
    world, ladder = play.world, PROFILES[Effect.FATIGUE].ladder
    reached = 2 if world.has(ref, "exhausted") else int(world.has(ref, "fatigued"))
    kind = ladder[max(at_least, reached + 1) - 1]
    end(play, ref, "fatigued", rule=rule, quiet=True)
    mark(play, ref, "fatigued" if kind == "fatigued" else "exhausted", rule)
    if kind == "unconscious":
        knock_out(play, ref, harm.FATIGUE)
    return kind
