"""A character's status in the tracker, and the statistics that a change of gear can move."""

from dataclasses import replace

from tabletop.rules import Meter, Modifier, Ref, Status, Tone, Total, derived
from tabletop.systems.quantum.content.citations import FREE_HAND
from tabletop.systems.quantum.gear.encumbrance import encumbrance, overloaded
from tabletop.systems.quantum.gear.loadout import free_hands, protection
from tabletop.systems.quantum.gear.weapons import weapons
from tabletop.systems.quantum.sheet import traits
from tabletop.systems.quantum.sheet.attack_stats import strike
from tabletop.systems.quantum.sheet.vocabulary import Ability, DamageType, Stat
from tabletop.systems.quantum.sheet.world import World


@derived
def status(world: World, ref: Ref) -> Status:
    left, most = (
        traits.hit_points_left(world, ref),
        traits.statistic(world, ref, Stat.HIT_POINTS).value,
    )
    down = traits.is_down(world, ref)
    if down:
        label, tone = "Down", Tone.BAD
    elif left == most:
        label, tone = "Unhurt", Tone.GOOD
    else:
        label, tone = ("Badly hurt", Tone.BAD) if traits.is_badly_hurt(world, ref) else ("Hurt", Tone.WARN)
    chips = {
        "Machine": world.sheet(ref).machine,
        "Immobilized by weight": overloaded(world, ref),
        "Shield discharged": any(item.data.discharged for item in protection(world, ref)),
    }
    meters = [Meter("Hit Points", left, most)]
    if world.sheet(ref).heroics:
        points = traits.statistic(world, ref, Stat.ACTION_POINTS).value
        meters.append(Meter("Action Points", traits.action_points_left(world, ref), points))
    shown = tuple(chip for chip, applies in chips.items() if applies)
    return Status(label, tone, shown, tuple(meters), down=down)


def stats(world: World, ref: Ref) -> list[Total]:
    totals = [traits.armor(world, ref, stat) for stat in traits.ARMORS]
    totals += [traits.statistic(world, ref, stat) for stat in traits.BASE_STATS]
    totals += [encumbrance(world, ref), traits.heroic_slots(world, ref)]
    totals += traits.changed_actions(world, ref).values()
    totals.append(Total("Free hands", (Modifier(free_hands(world, ref), FREE_HAND),), ref))
    for weapon in weapons(world, ref):
        if weapon.slot and not weapon.combined:
            blow = strike(world, ref, weapon.key)
            sums = {
                "attack": blow.attack(),
                "damage": blow.damage(),
                "Scale": blow.scale(),
                "range": blow.range(),
            }
            totals += [replace(total, label=f"{weapon.slot.label} {what}") for what, total in sums.items()]
    totals += [total for each in DamageType if (total := traits.resistance(world, ref, each)).value]
    return totals + [traits.check_bonus(world, ref, each) for each in Ability]
