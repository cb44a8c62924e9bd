"""Losing and regaining Hit Points and Action Points, and inflicting conditions."""

from tabletop.rules import GM_RULING, Audience, Command, Modifier, Ref, Rule, Tone, Total
from tabletop.systems.quantum.content import citations as cite
from tabletop.systems.quantum.content.tables import read_dice
from tabletop.systems.quantum.sheet.conditions import condition_rule, in_force
from tabletop.systems.quantum.sheet.traits import (
    action_points_left,
    hit_points_left,
    resistance,
    statistic,
)
from tabletop.systems.quantum.sheet.vocabulary import DamageType, Stat
from tabletop.systems.quantum.sheet.world import Play, World


def after_resistance(
    play: Play, world: World, target: Ref, amount: int, damage_type: DamageType, penetration: int = 0
) -> int:
    """Every term is the target's, since the penetration that was used gives away their resistance."""
    resisted = resistance(world, target, damage_type)
    terms = [Modifier(amount, cite.DAMAGE, f"{damage_type.label} damage")]
    terms += [Modifier(-term.value, term.rule, f"Resisted: {term.title}") for term in resisted.modifiers]
    if (pierced := min(penetration, resisted.value)) > 0:
        terms.append(Modifier(pierced, cite.PENETRATION))
    taken = Total("Damage taken", tuple(terms), target).at_least(world.variants.least_damage, cite.RESISTING)
    return play.show(taken, rule=cite.RESISTING)


def change_hit_points(play: Play, world: World, ref: Ref, change: int, rule: Rule) -> None:
    most = statistic(world, ref, Stat.HIT_POINTS).value
    before = max(0, most - play.world.sheet(ref).damage)
    after = max(0, min(most, before + change))
    if after == before:
        return
    play.set(ref, "damage", most - after, rule=rule)
    play.note(rule, f"{world.name(ref)}: Hit Points {before} → {after}.", about=ref, audience=Audience.OWNER)
    if not after and world.variants.down_at_zero:
        play.headline("Down", about=ref, tone=Tone.BAD)
        play.note(cite.DOWN, f"{world.name(ref)} is down.", about=ref, audience=Audience.TABLE)


def change_action_points(play: Play, ref: Ref, change: int, rule: Rule) -> None:
    world = play.world
    most, before = statistic(world, ref, Stat.ACTION_POINTS).value, action_points_left(world, ref)
    after = max(0, min(most, before + change))
    if after != before:
        play.set(ref, "action_points_spent", most - after, rule=rule)
        text = f"{world.name(ref)}: Action Points {before} → {after}."
        play.note(rule, text, about=ref, audience=Audience.OWNER)


def inflict(play: Play, ref: Ref, target: Ref, condition: str, turns: int, rule: Rule) -> None:
    """Lasts through that many of the target's turns; with 0, until someone ends it."""
    until = None
    if turns:
        next_turn = play.world.end_of_next_turn(target)
        until = next_turn.model_copy(update={"turns": next_turn.turns + turns - 1})
    name = condition.strip()
    play.add_condition(target, name.lower(), rule=rule, until=until, source=ref, label=name)


def mark(play: Play, command: Command) -> None:
    inflict(play, command.actor, command.actor, command.choice("pick"), 0, GM_RULING)


def suffer_conditions(play: Play, ref: Ref) -> None:
    """As a turn starts, each condition that deals damage does so."""
    for row in in_force(play.world, ref):
        if not row.damage or not hit_points_left(play.world, ref):
            continue
        rule, dice = condition_rule(row, "damage", "damage_type"), read_dice(row.damage)
        amount = play.roll("condition", dice, by=ref, rule=rule, label=row.name, read=lambda roll: roll.total)
        if row.damage_type:
            amount = after_resistance(play, play.world, ref, amount, row.damage_type)
        play.headline(row.name, about=ref, tone=Tone.WARN)
        change_hit_points(play, play.world, ref, -amount, rule)


def adjust(play: Play, command: Command) -> None:
    """Bookkeeping from the sheet, for whatever the table settles by talking."""
    ref, amount = command.actor, command.number("amount")
    change = amount if command.choice("way") == "regain" else -amount
    if command.subject == Stat.HIT_POINTS:
        change_hit_points(play, play.world, ref, change, GM_RULING)
    else:
        change_action_points(play, ref, change, GM_RULING)


def recover(play: Play, command: Command) -> None:
    ref, sheet = command.actor, play.world.sheet(command.actor)
    if play.world.in_fight(ref):
        play.ask_permission(ref, "would recover fully in the middle of a fight.")
    play.headline("Fully recovered", about=ref, tone=Tone.GOOD)
    for key, condition in play.world.conditions(ref).items():
        if condition.until:
            play.remove_condition(ref, key, rule=GM_RULING)
    change_hit_points(play, play.world, ref, sheet.damage, GM_RULING)
    change_action_points(play, ref, sheet.action_points_spent, GM_RULING)
