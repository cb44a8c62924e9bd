"""Losing and regaining Hit Points and Action Points, and inflicting conditions."""

from tabletop.rules import GM_RULING, Audience, Changes, Command, Die, Modifier, Ref, Rule, Tone, Total
from tabletop.systems.quantum.content import citations as cite
from tabletop.systems.quantum.content.selectors import TYPE_FACTS
from tabletop.systems.quantum.sheet.occasion import Occasion, changed
from tabletop.systems.quantum.sheet.traits import (
    action_points_left,
    resistance,
    statistic,
    summed_up,
)
from tabletop.systems.quantum.sheet.vocabulary import DamageType, Stat
from tabletop.systems.quantum.sheet.world import Play, World


def roll_amount(
    play: Play,
    key: str,
    dice: Die,
    found: Changes,
    *,
    by: Ref,
    rule: Rule,
    label: str,
    bonus: tuple[Modifier, ...] | None = None,
) -> int:
    """Damage or healing. A multiplication or a limit takes in the dice, so it gets a sum of its own."""
    added = (*(bonus or ()), *found.adds, *found.ruling)
    total = play.roll(
        key,
        found.dice(dice),
        by=by,
        rule=rule,
        label=label,
        modifiers=None if bonus is None and not added else added,
        read=lambda roll: roll.total,
    )
    if not found.bounds and found.most is None:
        return total
    rolled = Modifier(total - sum([term.value for term in added]), rule, "Rolled")
    whole = Total(label, found.terms((rolled, *(bonus or ()))), by)
    if len(whole.modifiers) == 1 + len(added):
        return total
    told = summed_up(whole, Modifier(play.show(whole, rule=rule), rule))
    play.note(
        rule,
        f"{label} comes to {told.value}.",
        about=by,
        audience=Audience.GM if told.reads else told.audience,
    )
    return told.value


def after_resistance(
    play: Play,
    world: World,
    target: Ref,
    amount: int,
    damage_type: DamageType | None,
    on: Occasion,
    penetration: int = 0,
) -> int:
    """Every term is the target's, since the penetration that was used gives away their resistance."""
    terms = [Modifier(amount, cite.DAMAGE, f"{damage_type.label} damage" if damage_type else "Damage")]
    if damage_type:
        on = on if damage_type in on.facts else on.given(**TYPE_FACTS[damage_type])
        resisted = resistance(world, target, damage_type, on)
        terms += [
            Modifier(-t.value, t.rule, f"Resisted: {t.title}", t.about, t.audience, t.reads)
            for t in resisted.modifiers
        ]
        if (pierced := min(penetration, resisted.value)) > 0:
            terms.append(summed_up(resisted, Modifier(pierced, cite.PENETRATION)))
    taken = Total("Damage taken", changed(world, target, on, "damage_taken").terms(terms), target)
    if not damage_type and len(taken.modifiers) == 1:
        return amount
    return play.show(taken.at_least(world.variants.least_damage, cite.RESISTING), rule=cite.RESISTING)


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
