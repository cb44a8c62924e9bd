"""Heroic Actions: paid for in Action Points, and resolved as Impact against Save."""

from tabletop.rules import (
    Audience,
    Changes,
    Command,
    Die,
    Modifier,
    Ref,
    Refusal,
    Rule,
    Tone,
    Total,
    after_attack,
)
from tabletop.systems.quantum.content import citations as cite
from tabletop.systems.quantum.content.defaults import source_of
from tabletop.systems.quantum.content.selectors import HEROIC, TYPE_FACTS
from tabletop.systems.quantum.content.tables import Heroic, find, read_dice
from tabletop.systems.quantum.play.attack import HIT, MISS
from tabletop.systems.quantum.play.checks import beats
from tabletop.systems.quantum.play.health import (
    after_resistance,
    change_action_points,
    change_hit_points,
    inflict,
    roll_amount,
)
from tabletop.systems.quantum.play.ranges import require_in_range
from tabletop.systems.quantum.play.turn import spend
from tabletop.systems.quantum.sheet.bonuses import from_own_ranks
from tabletop.systems.quantum.sheet.occasion import Occasion, carrier, changed
from tabletop.systems.quantum.sheet.traits import action_points_left, before_effects
from tabletop.systems.quantum.sheet.vocabulary import Stat
from tabletop.systems.quantum.sheet.world import Play, World


def use_heroic(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    heroic = find(world.variants.heroics, command.subject)
    if heroic is None:
        raise Refusal("That Heroic Action no longer exists.")
    if action_points_left(world, ref) < heroic.action_points:
        raise Refusal(f"There are not enough Action Points left for {heroic.name}.")
    target = command.target if command.targets else ref
    rule = cite.HEROIC[source_of(heroic, *(set(Heroic.model_fields) - {"source", "summary"}))]
    facts = {"heroic": True, **(TYPE_FACTS[heroic.damage_type] if heroic.damage else {})}
    on = Occasion(play, target, facts, (carrier(HEROIC, heroic.name).ref,))
    if target != ref:
        reach = Total("Range", (Modifier(heroic.range, rule, heroic.name),), ref)
        reach = changed(world, ref, on, "heroic_range").apply(reach)
        require_in_range(play, ref, target, reach, shooting=heroic.range > 1)
    spend(play, ref, heroic.cost)
    change_action_points(play, ref, -heroic.action_points, rule)
    if heroic.summary:
        play.note(rule, heroic.summary, about=ref, audience=Audience.OWNER)
    if heroic.impact and not _lands(play, world, ref, target, heroic, on):
        play.outcome(target, MISS)
        play.headline("Resisted", about=target)
        after_attack(play, ref, target, hit=False, using=on.using, **facts)
        return
    play.outcome(target, HIT)
    play.headline("Takes effect", about=target, tone=Tone.WARN if heroic.impact else Tone.GOOD)
    taken = 0
    if heroic.damage:
        found = changed(world, ref, on, "heroic_damage", "damage")
        rolled = _roll(play, ref, "Damage", heroic.damage, rule, found)
        taken = after_resistance(play, world, target, rolled, heroic.damage_type, on.facing(ref))
        play.tally("damage", taken)
        change_hit_points(play, world, target, -taken, rule)
    if heroic.healing:
        healed = _roll(play, ref, "Healing", heroic.healing, rule, changed(world, ref, on, "healing"))
        change_hit_points(play, world, target, max(0, healed), rule)
    if heroic.condition.strip():
        inflict(play, ref, target, heroic.condition, heroic.turns, rule)
    if heroic.impact or heroic.damage:
        after_attack(play, ref, target, hit=True, using=on.using, dealt=taken, **facts)


def _roll(play: Play, ref: Ref, label: str, dice: str, rule: Rule, found: Changes) -> int:
    return roll_amount(play, label.lower(), read_dice(dice), found, by=ref, rule=rule, label=label)


def _lands(play: Play, world: World, ref: Ref, target: Ref, heroic: Heroic, on: Occasion) -> bool:
    impact, found = before_effects(world, ref, Stat(f"{heroic.impact}_impact"), on)
    if proficiency := find(world.variants.proficiencies, heroic.proficiency):
        impact = impact.plus(*from_own_ranks(world, ref, proficiency, Stat.OWN_HEROICS))
    own, helping = before_effects(world, target, Stat(f"{heroic.impact}_save"), on.facing(ref))
    save = helping.unrolled().apply(own)
    base = Modifier(world.variants.save_base, cite.IMPACT, "Against a heroic")
    return play.roll(
        "impact",
        found.dice(Die(world.variants.check_die)),
        by=ref,
        rule=cite.IMPACT,
        label=impact.label,
        modifiers=found.terms(impact.modifiers),
        against=Total(save.label, (base, *save.modifiers), target),
        read=lambda roll: beats(world, roll),
        verdict=lambda lands: "lands" if lands else "resisted",
        main=True,
        forced={"hit": True, "miss": False},
    )
