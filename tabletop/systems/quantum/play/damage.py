"""What a weapon does once it has hit."""

from tabletop.rules import Audience, Die, Modifier, Ref, Rule, Total
from tabletop.systems.quantum.content import citations as cite
from tabletop.systems.quantum.gear.item_stats import frame_of
from tabletop.systems.quantum.gear.loadout import protection
from tabletop.systems.quantum.gear.modifications import modification_rule
from tabletop.systems.quantum.play.health import after_resistance, change_hit_points, inflict
from tabletop.systems.quantum.play.missing_values import damage_dice
from tabletop.systems.quantum.sheet.attack_stats import Strike, critical_bonus
from tabletop.systems.quantum.sheet.world import Play, World


def deal_damage(play: Play, world: World, blow: Strike, target: Ref, *, critical: bool) -> int:
    """Returns the damage that got past resistance."""
    dice, dice_rule = damage_dice(play, play.show(blow.scale, rule=cite.SCALE))
    if critical:
        amount = play.show(_critical_damage(world, blow, dice, dice_rule), rule=cite.CRITICAL)
        text = f"Maximum damage: {amount} {blow.damage_type.label}."
        play.note(cite.CRITICAL, text, about=blow.by, audience=Audience.OWNER)
    else:
        amount = play.roll(
            "damage",
            dice,
            by=blow.by,
            rule=dice_rule,
            label=f"{blow.damage_type.label} damage",
            modifiers=blow.damage.modifiers,
            read=lambda roll: roll.total,
        )
    taken = after_resistance(play, world, target, amount, blow.damage_type, blow.penetration.value)
    change_hit_points(play, world, target, -taken, cite.DAMAGE)
    if critical:
        _critical_effects(play, blow, target)
        _discharge_shield(play, world, blow, target)
    return taken


def _critical_damage(world: World, blow: Strike, dice: Die, dice_rule: Rule) -> Total:
    terms = (
        Modifier(dice.count * dice.sides, dice_rule, f"{dice} at its maximum"),
        *blow.damage.modifiers,
        *critical_bonus(world, blow, dice).modifiers,
    )
    return Total("Damage", terms, blow.by)


def _critical_effects(play: Play, blow: Strike, target: Ref) -> None:
    for each in blow.weapon.modifications:
        rule = modification_rule(
            each, "critical_condition", "critical_turns", "critical_push", "critical_act"
        )
        if each.critical_condition.strip():
            inflict(play, blow.by, target, each.critical_condition, each.critical_turns, rule)
        if each.critical_push:
            stopped = play.push(target, blow.by, each.critical_push) is not None
            text = f"{play.world.name(target)} is pushed {'into a wall' if stopped else 'back'}."
            play.note(rule, text, about=target, audience=Audience.TABLE)
            play.note(
                rule, f"{each.name} pushes {each.critical_push}.", about=blow.by, audience=Audience.OWNER
            )
        if each.critical_act:
            play.note(rule, f"Critical Effect: {each.critical_act}", about=blow.by, audience=Audience.TABLE)


def _discharge_shield(play: Play, world: World, blow: Strike, target: Ref) -> None:
    match world.variants.shield_discharge:
        case "struck":
            bearer, items = target, protection(world, target)
        case "striking" if blow.weapon.own_item:
            bearer, items = blow.by, [blow.weapon.own_item]
        case _:
            return
    for item in items:
        if frame_of(world, item).trait == "charged" and not item.data.discharged:
            play.set_item(bearer, item.ref, "data.discharged", True, rule=cite.DISCHARGE)
            text = f"The shield of {world.name(bearer)} discharges."
            play.note(cite.DISCHARGE, text, about=bearer, audience=Audience.TABLE)
