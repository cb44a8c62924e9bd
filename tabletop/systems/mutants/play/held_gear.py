"""What a hit does to a weapon or a device in someone's hands: it is knocked away, or broken."""

from tabletop.rules import Choice, Modifier, Ref, Rule, Tone
from tabletop.systems.mutants.content.citations import character, harm, manoeuvres
from tabletop.systems.mutants.content.power_effects import is_mental
from tabletop.systems.mutants.gear.schema import GearKind
from tabletop.systems.mutants.play.checks import ability_check
from tabletop.systems.mutants.play.common import tell_owner
from tabletop.systems.mutants.play.opposed_rolls import opposed_check
from tabletop.systems.mutants.sheet.attack_stats import Attack, attacks, effect_rank
from tabletop.systems.mutants.sheet.conditions import is_helpless
from tabletop.systems.mutants.sheet.modifiers import difficulty
from tabletop.systems.mutants.sheet.power_costs import device_rank
from tabletop.systems.mutants.sheet.stat import stat
from tabletop.systems.mutants.sheet.vocabulary import Trait
from tabletop.systems.mutants.sheet.world import Item, Play, World


def hardest_blow(world: World, ref: Ref, *, melee: bool = True) -> Attack | None:
    """The working attack with the most damage that could be aimed at something held."""
    usable = (
        attack
        for attack in attacks(world, ref)
        if attack.damaging and attack.rolled and attack.melee == melee and attack.held.working
        if not attack.power.area and not is_mental(attack.power)
    )
    return max(usable, key=lambda attack: effect_rank(world, ref, attack).value, default=None)


def can_be_dropped(item: Item) -> bool:
    return item.data.device == "easy" or (item.data.kind is GearKind.WEAPON and not item.data.is_device)


def drop(play: Play, ref: Ref, item: Item, rule: Rule) -> None:
    play.set_item(ref, item.ref, "slot", "", rule=rule)
    tell_owner(play, rule, ref, f"no longer holds {item.name}.")


def _target_item(play: Play, ref: Ref, rule: Rule) -> Item | None:
    """The GM picks among several, since the attacker's player may not know what the foe carries."""
    world = play.world
    held = [item for item in world.equipped(ref) if can_be_dropped(item)]
    if len(held) < 2:
        return next(iter(held), None)
    choices = [Choice(item.ref, item.name) for item in held]
    prompt = f"Which of {world.name(ref)}'s things is it?"
    picked = play.ask("disarm", None, choices, prompt=prompt, default=held[0].ref, rule=rule)
    return world.item(ref, picked)


def wrest(
    play: Play, ref: Ref, attack: Attack, target: Ref, item: Item | None = None, *, main: bool = True
) -> bool:
    """The contest after a hit. Returns whether the target drops `item`, or else whatever they hold."""
    world, rule = play.world, manoeuvres.DISARM
    force = stat(world, ref, "disarm", "Disarm", *effect_rank(world, ref, attack).total.modifiers)
    won = is_helpless(world, target) or opposed_check(
        play, force, ability_check(world, target, Trait.STRENGTH), rule, main=main
    )
    if won and (item := item or _target_item(play, target, rule)):
        drop(play, target, item, rule)
    elif won:
        play.note(rule, f"{world.name(target)} has no weapon equipped: say what falls.", about=target)
    play.headline("Disarmed" if won else "Holds on", about=target, tone=Tone.BAD if won else Tone.NEUTRAL)
    return won


def _toughness(item: Item) -> Modifier:
    if item.data.is_device:
        return Modifier(10 + device_rank(item.data), character.DEVICE, item.name)
    return Modifier(5 + item.data.rank, manoeuvres.SUNDER, item.name)


def batter(play: Play, ref: Ref, attack: Attack, target: Ref, item: Item | None = None) -> str:
    """The save of `item`, or else of whatever the target holds, after a hit on it. Returns the headline."""
    world, rule = play.world, manoeuvres.SUNDER
    if (item := item or _target_item(play, target, rule)) is None:
        play.note(rule, f"{world.name(target)} has no weapon equipped: say what is struck.", about=target)
        play.headline("Hit", about=target)
        return "Hit"
    force = effect_rank(world, ref, attack).in_play(play).modifiers
    save, dice = stat(world, target, "held_object", "The object's Toughness save", _toughness(item)).to_roll(
        play
    )
    broken = play.roll(
        "sunder",
        dice,
        by=target,
        rule=rule,
        label=save.label,
        modifiers=save.modifiers,
        against=difficulty(15, harm.DAMAGE, ref, *force),
        read=lambda die: die.margin <= -10,
        verdict=lambda broken: "Breaks" if broken else "Holds",
    )
    if broken:
        play.set_item(target, item.ref, "slot", "", rule=rule)
        tell_owner(play, rule, target, f"puts {item.name} away, broken. The GM says when it is mended.")
    words = "Weapon broken" if broken else "Weapon holds"
    play.headline(words, about=target, tone=Tone.BAD if broken else Tone.NEUTRAL)
    return words
