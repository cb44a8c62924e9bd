"""Knocking a weapon or a device out of someone's hands."""

from tabletop.rules import Choice, Command, Ref, Refusal, Rule, Tone
from tabletop.systems.mutants.content.citations import manoeuvres
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.content.power_effects import is_mental
from tabletop.systems.mutants.gear.schema import GearKind
from tabletop.systems.mutants.play.attack import use_up_advantages
from tabletop.systems.mutants.play.attack_modifiers import check_reach
from tabletop.systems.mutants.play.checks import ability_check
from tabletop.systems.mutants.play.common import say, tell_owner
from tabletop.systems.mutants.play.contact import make_contact, need_another
from tabletop.systems.mutants.play.damage import report
from tabletop.systems.mutants.play.dying import strain
from tabletop.systems.mutants.play.opposed_rolls import opposed_check
from tabletop.systems.mutants.play.turn import spend
from tabletop.systems.mutants.sheet.attack_stats import Attack, attacks, effect_rank
from tabletop.systems.mutants.sheet.conditions import Freedom, freedom, is_helpless
from tabletop.systems.mutants.sheet.modifiers import nonzero, public
from tabletop.systems.mutants.sheet.powers import feat_ranks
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


def _target_item(play: Play, ref: Ref) -> Item | None:
    """The GM picks among several, since the attacker's player may not know what the foe carries."""
    world = play.world
    held = [item for item in world.equipped(ref) if can_be_dropped(item)]
    if len(held) < 2:
        return next(iter(held), None)
    choices = [Choice(item.ref, item.name) for item in held]
    prompt = f"What does {world.name(ref)} drop?"
    picked = play.ask("disarm", None, choices, prompt=prompt, default=held[0].ref, rule=manoeuvres.DISARM)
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
    if won and (item := item or _target_item(play, target)):
        drop(play, target, item, rule)
    elif won:
        play.note(rule, f"{world.name(target)} has no weapon equipped: say what falls.", about=target)
    play.headline("Disarmed" if won else "Holds on", about=target, tone=Tone.BAD if won else Tone.NEUTRAL)
    return won


def disarm(play: Play, command: Command) -> None:
    world, ref, target = play.world, command.actor, command.target
    ranged = command.flag("ranged")
    need_another(play)
    attack = hardest_blow(world, ref, melee=not ranged)
    if attack is None:
        raise Refusal(f"That needs a {'ranged' if ranged else 'melee'} attack that does damage.")
    check_reach(play, world, attack, target)
    spend(play, ref, "standard")
    distant = nonzero(public(-4 * ranged, manoeuvres.DISARM, "Disarming at range"))
    if not make_contact(play, world, attack, target, *distant).lands:
        report(play, target, "miss")
    elif not wrest(play, ref, attack, target) and not ranged:
        _disarm_back(play, target, ref, attack.held.item)
    use_up_advantages(play, world)
    strain(play, ref)


def _disarm_back(play: Play, ref: Ref, attacker: Ref, weapon: Item | None) -> None:
    world = play.world
    if weapon is None or not can_be_dropped(weapon) or feat_ranks(world, attacker, FeatName.IMPROVED_DISARM):
        return
    if freedom(world, ref) is not Freedom.NOTHING and (attack := hardest_blow(world, ref)):
        say(play, manoeuvres.DISARM, ref, "tries to disarm in return.")
        wrest(play, ref, attack, attacker, weapon, main=False)
