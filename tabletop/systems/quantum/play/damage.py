"""What a weapon does once it has hit."""

from tabletop.rules import Audience, Die, Modifier, Ref, Rule, Total
from tabletop.systems.quantum.content import citations as cite
from tabletop.systems.quantum.content.selectors import WEAPON_DAMAGE
from tabletop.systems.quantum.gear.item_stats import frame_of
from tabletop.systems.quantum.gear.loadout import protection
from tabletop.systems.quantum.play.health import after_resistance, change_hit_points, roll_amount
from tabletop.systems.quantum.play.missing_values import damage_dice
from tabletop.systems.quantum.sheet.attack_stats import Strike
from tabletop.systems.quantum.sheet.traits import summed_up
from tabletop.systems.quantum.sheet.world import Play, World


def deal_damage(play: Play, world: World, blow: Strike, target: Ref, *, critical: bool) -> int:
    """Returns the damage that got past resistance."""
    dice, dice_rule = damage_dice(play, play.show(blow.scale(), rule=cite.SCALE))
    if critical:
        total = _critical_damage(blow, dice, dice_rule)
        amount = play.show(total, rule=cite.CRITICAL)
        told = summed_up(total, Modifier(amount, cite.CRITICAL))
        text = f"Maximum damage: {amount} {blow.damage_type.label}."
        play.note(cite.CRITICAL, text, about=blow.by, audience=Audience.GM if told.reads else told.audience)
    else:
        label, bonus = f"{blow.damage_type.label} damage", blow.own.damage.modifiers
        found = blow.changes(*WEAPON_DAMAGE)
        amount = roll_amount(
            play, "damage", dice, found, by=blow.by, rule=dice_rule, label=label, bonus=bonus
        )
    on, pierces = blow.on.facing(blow.by), blow.penetration().value
    taken = after_resistance(play, world, target, amount, blow.damage_type, on, pierces)
    change_hit_points(play, world, target, -taken, cite.DAMAGE)
    if critical:
        _discharge_shield(play, world, blow, target)
    return taken


def _critical_damage(blow: Strike, dice: Die, dice_rule: Rule) -> Total:
    terms = (
        Modifier(dice.count * dice.sides, dice_rule, f"{dice} at its maximum"),
        *blow.own.damage.modifiers,
        *blow.critical_terms(dice),
    )
    return Total("Damage", blow.changes(*WEAPON_DAMAGE).terms(terms), blow.by)


def _discharge_shield(play: Play, world: World, blow: Strike, target: Ref) -> None:
    match world.variants.shield_discharge:
        case "struck":
            bearer, items = target, list(protection(world, target))
        case "striking" if blow.weapon.own_item:
            bearer, items = blow.by, [blow.weapon.own_item]
        case _:
            return
    for item in items:
        if frame_of(world, item).trait == "charged" and not item.data.discharged:
            play.set_item(bearer, item.ref, "data.discharged", True, rule=cite.DISCHARGE)
            text = f"The shield of {world.name(bearer)} discharges."
            play.note(cite.DISCHARGE, text, about=bearer, audience=Audience.TABLE)
