"""Defense, dodging and resistance: the dice that a target takes off an attacker's pool."""

from typing import Any

from tabletop.rules import Audience, Choice, Modifier, Ref, Rule, Total, changes
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.gear.schema import Effect
from tabletop.systems.mass.play import turn, willpower
from tabletop.systems.mass.play.pools import as_penalty
from tabletop.systems.mass.play.purposes import Purpose
from tabletop.systems.mass.sheet import conditions, traits
from tabletop.systems.mass.sheet.world import Play, World

DODGING, GIVEN_UP, USED, DROPS = "dodging", "defense given up", "defense used", "defense drops"
RESISTANCE_BOOST = 2


def is_unaware(world: World, ref: Ref) -> bool:
    return world.is_surprised(ref) or world.has(ref, conditions.UNAWARE)


def is_helpless(world: World, ref: Ref) -> bool:
    return traits.is_down(world, ref) or world.has(ref, conditions.HELPLESS)


def has_none(world: World, ref: Ref) -> bool:
    restrained = world.has(ref, conditions.BOUND) or is_helpless(world, ref)
    return restrained or is_unaware(world, ref) or bool(world.recall(ref, GIVEN_UP))


def current(world: World, ref: Ref, **context: Any) -> Total:
    """Defense against the next attack. `context` is that of `changes`."""
    total = traits.defense(world, ref, **context)
    if world.recall(ref, DODGING):
        total = total.times(2, cite.DODGE)
    total = changes(world, ref, "defense_after_dodge", **context).apply(total).at_least(0, cite.DEFENSE)
    if drops := min(total.value, world.recall(ref, DROPS, 0)):
        total = total.plus(Modifier(-drops, cite.DEFENSE_DECLINE))
    if has_none(world, ref):
        total = total.set_to(0, cite.DEFENSE, "Cannot defend")
    return total


def start_dodging(play: Play, ref: Ref) -> None:
    rule = cite.EARLY_DODGE if turn.may_act_early(play.world, ref) else cite.DODGE
    turn.take_action(play, ref, early=True)
    turn.remember_for_turn(play, ref, DODGING)
    text = f"{play.world.name(ref)} dodges: Defense is doubled for the rest of the round."
    play.note(rule, text, about=ref, audience=Audience.TABLE)


def defend(play: Play, ref: Ref, attack: Purpose) -> list[Modifier]:
    """Use the target's Defense against one attack, which wears it down."""
    if has_none(play.world, ref):
        return [as_penalty(0, cite.DEFENSE, "No Defense", ref)]
    choice = _choose(play, ref)
    if choice == "save":
        return [as_penalty(0, cite.DEFENSE_DECLINE, "Defense held back", ref)]
    if choice == "dodge":
        start_dodging(play, ref)
    world = play.world
    total = current(world, ref, play=play, other=play.command.actor, **attack.facts)
    if len(total.modifiers) > 1:
        play.show(total, rule=cite.DEFENSE)
    terms = [as_penalty(total.value, cite.DEFENSE, "Defense", ref)]
    if choice == "willpower":
        willpower.spend(play, ref)
        terms.append(_steeled(ref))
    turn.remember_for_turn(play, ref, USED)
    if not (attack.facts["melee"] and traits.knows(world, ref, Effect.CLOSE_QUARTERS)):
        turn.remember_for_turn(play, ref, DROPS, world.recall(ref, DROPS, 0) + 1)
    play.remove_condition(ref, conditions.AIMING, rule=cite.AIM)
    return terms


def resist(play: Play, ref: Ref, attribute: str, rule: Rule) -> list[Modifier]:
    """Take a target's Stamina, Resolve or Composure off a pool."""
    name = attribute.title()
    terms = [as_penalty(traits.dots(play.world, ref, attribute), rule, f"Target's {name}", ref)]
    return [*terms, _steeled(ref)] if offer_willpower(play, ref, f"resists with {name}", "+2") else terms


def offer_willpower(play: Play, ref: Ref, doing: str, gain: str) -> bool:
    """Spends a point if the one on the receiving end wants to be asked, and says yes."""
    if not play.world.sheet(ref).choose_defense or not willpower.can_spend(play.world, ref):
        return False
    prompt = f"{play.world.name(ref)} {doing}. Spend Willpower for {gain}?"
    spent = play.confirm(
        "steel", ref, prompt, yes="Spend it", no="Keep it", default=False, rule=cite.WILLPOWER
    )
    willpower.spend(play, ref, int(spent))
    return spent


def _steeled(ref: Ref) -> Modifier:
    return as_penalty(RESISTANCE_BOOST, cite.WILLPOWER, "Target's Willpower", ref)


def _choose(play: Play, ref: Ref) -> str:
    world = play.world
    if not world.sheet(ref).choose_defense:
        return "defend"
    choices = [Choice("defend", "Use Defense")]
    if willpower.can_spend(world, ref):
        choices.append(Choice("willpower", "Spend Willpower for +2"))
    if turn.may_act_early(world, ref):
        choices.append(Choice("dodge", "Dodge, giving up my action"))
    choices.append(Choice("save", "Hold Defense back"))
    prompt = f"{world.name(play.command.actor)} attacks {world.name(ref)}. How do you defend?"
    return play.ask("defense", ref, choices, prompt=prompt, default="defend", rule=cite.DEFENSE)
