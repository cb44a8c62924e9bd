"""Variable critical hits: trading the +5 for another effect."""

from dataclasses import replace
from functools import partial

from tabletop.rules import Choice, Modifier, Ref, Refusal
from tabletop.rules.automation.durations import LASTS
from tabletop.rules.effects.schema import Lasts
from tabletop.systems.mutants.content.citations.library import IN_RESERVE
from tabletop.systems.mutants.content.citations.options import VARIABLE_CRITICAL
from tabletop.systems.mutants.content.power_effects import base_dc, is_attack, save_against
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.hero_points import can_pay, gets, points_left
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.play.power_choice import Fitting
from tabletop.systems.mutants.play.reserve import hold_in_reserve
from tabletop.systems.mutants.sheet.affordable import SINGLE_POWERS, bought_with
from tabletop.systems.mutants.sheet.attack_stats import resisted_by
from tabletop.systems.mutants.sheet.power_costs import base_cost
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import ABILITIES, Effect
from tabletop.systems.mutants.sheet.world import Play, World

POINTS = 10
LONGEST_DESCRIPTION = 200
_EFFECTS = (
    Effect.STUN,
    Effect.DAZZLE,
    Effect.DRAIN,
    Effect.FATIGUE,
    Effect.NAUSEATE,
    Effect.PARALYZE,
    Effect.SNARE,
)


def effects_on_offer(world: World, ref: Ref) -> dict[str, Power]:
    """Each at its base cost, with no charge for range: the hit has already landed."""
    powers = (Power(effect=effect) for effect in _EFFECTS)
    level = max(1, world.sheet(ref).power_level)
    return {p.effect.value: p.model_copy(update={"rank": min(level, POINTS // base_cost(p))}) for p in powers}


def _in_full(power: Power) -> str:
    if not is_attack(power):
        return f"{power.title} {power.rank}"
    if power.does is Effect.MIND_CONTROL or power.entry.contest:
        return f"{power.title} {power.rank} (against {resisted_by(power)})"
    return f"{power.title} {power.rank} ({save_against(power).label} DC {base_dc(power) + power.rank})"


def trade_critical(play: Play, blow: Blow) -> tuple[bool, Blow | None]:
    """Whether the +5 was given up, and the added effect if it is one that the rules can resolve."""
    world, attacker = play.world, blow.attacker
    hero = world.actors[attacker].hero
    costs_a_point = hero and world.variants.variable_criticals == "hero_point"
    if world.variants.variable_criticals == "off" or (
        costs_a_point and not can_pay(world, attacker, VARIABLE_CRITICAL)
    ):
        return False, None
    powers = effects_on_offer(world, attacker)
    choices = [
        Choice("bonus", "Keep the +5"),
        *(Choice(key, _in_full(power)) for key, power in powers.items()),
        Choice("library", "Another power"),
        Choice("other", "Something else"),
    ]
    price = " for a hero point" if costs_a_point else ""
    prompt = f"A critical hit on {world.name(blow.target)}. Keep the +5, or trade it for an effect{price}?"
    prompt += points_left(world, attacker) if costs_a_point else ""
    picked = play.ask("critical", attacker, choices, prompt=prompt, default="bonus", rule=VARIABLE_CRITICAL)
    if picked == "bonus":
        return False, None
    power = powers.get(picked)
    if power is not None and power.effect is Effect.DRAIN:
        power = _choose_ability(play, attacker, power)
    if picked == "library":
        power = _from_the_library(play, attacker)
    wish = power.title if power else _describe(play, attacker)
    if hero and not _approved(
        play, blow, _in_full(power) if power else f"{wish} (worth up to {POINTS} power points)"
    ):
        say(play, VARIABLE_CRITICAL, attacker, f"keeps the +5: the GM rules out {wish}.")
        return False, None
    if costs_a_point and not gets(play, attacker, VARIABLE_CRITICAL):
        return False, None
    say(play, VARIABLE_CRITICAL, attacker, f"trades the +5 for {wish}.")
    if power is None:
        return True, None
    if not is_attack(power):
        until = world.end_of_next_turn(attacker) if world.in_fight(attacker) else None
        hold_in_reserve(
            play, attacker, "critical", power, "critical hit", until, **{LASTS: Lasts.FIGHT.value}
        )
        say(play, IN_RESERVE, attacker, f"has {_in_full(power)}, to use now for no action.")
        return True, None
    terms = (Modifier(power.rank, VARIABLE_CRITICAL, f"{power.title} {power.rank}"),)
    return True, replace(blow, power=power, terms=terms, critical=False, autofire=0, power_key="")


def _from_the_library(play: Play, attacker: Ref) -> Power:
    fit = partial(bought_with, points=POINTS, most=max(1, play.world.sheet(attacker).power_level))
    powers = {power.effect.value: power for power in map(fit, SINGLE_POWERS) if power}
    listed = sorted(powers.items(), key=lambda each: not is_attack(each[1]))
    choices = [Choice(key, _in_full(power)) for key, power in listed]
    prompt, rule = f"Which power, for {POINTS} points?", VARIABLE_CRITICAL
    picked = play.ask("critical.power", attacker, choices, prompt=prompt, default=choices[0].value, rule=rule)
    return Fitting(play, "critical", attacker, rule, fit).settled(powers[picked], ranges=False)


def _choose_ability(play: Play, attacker: Ref, power: Power) -> Power:
    choices = [Choice(ability.value, ability.label) for ability in ABILITIES]
    picked = play.ask(
        "critical.trait",
        attacker,
        choices,
        prompt="Drain which ability?",
        default="strength",
        rule=VARIABLE_CRITICAL,
    )
    ability = next(ability for ability in ABILITIES if ability == picked)
    return power.model_copy(update={"trait": ability, "name": f"Drain {ability.label}"})


def _describe(play: Play, attacker: Ref) -> str:
    prompt = f"Describe an effect worth up to {POINTS} power points. The GM will resolve it."
    wish = play.ask_text("critical.wish", attacker, prompt, rule=VARIABLE_CRITICAL, suggestion="Trip 10")
    if not 0 < len(wish) <= LONGEST_DESCRIPTION:
        raise Refusal(f"Describe the effect in 1 to {LONGEST_DESCRIPTION} characters.")
    return wish


def _approved(play: Play, blow: Blow, wish: str) -> bool:
    name = play.world.name
    prompt = (
        f"{name(blow.attacker)} wants the critical hit on {name(blow.target)} with {blow.power.title} "
        f"to add {wish}, in place of the +5. Does it suit?"
    )
    return play.confirm(
        "critical.approve",
        None,
        prompt,
        yes="Approve",
        no="Keep the +5",
        default=True,
        rule=VARIABLE_CRITICAL,
    )
