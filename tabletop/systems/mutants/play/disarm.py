"""The manoeuvres that aim at what a foe holds: disarm and sunder."""

from tabletop.rules import Command, Modifier, Ref, Refusal
from tabletop.systems.mutants.content.citations import manoeuvres
from tabletop.systems.mutants.content.feat_library import feat_rule
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.play.attack import use_up_advantages
from tabletop.systems.mutants.play.attack_modifiers import check_reach
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.contact import make_contact, need_another
from tabletop.systems.mutants.play.damage import report
from tabletop.systems.mutants.play.dying import strain
from tabletop.systems.mutants.play.held_gear import batter, can_be_dropped, hardest_blow, wrest
from tabletop.systems.mutants.play.turn import spend
from tabletop.systems.mutants.sheet.attack_stats import Attack
from tabletop.systems.mutants.sheet.conditions import Freedom, freedom
from tabletop.systems.mutants.sheet.modifiers import nonzero, public
from tabletop.systems.mutants.sheet.powers import feat_ranks
from tabletop.systems.mutants.sheet.world import Item, Play


def _attack_on_gear(play: Play) -> Attack:
    """Pick the attack, and spend the action."""
    world, ref, target, ranged = (
        play.world,
        play.command.actor,
        play.command.target,
        play.command.flag("ranged"),
    )
    need_another(play)
    attack = hardest_blow(world, ref, melee=not ranged)
    if attack is None:
        raise Refusal(f"That needs a {'ranged' if ranged else 'melee'} attack that does damage.")
    check_reach(play, world, attack, target)
    spend(play, ref, "standard")
    return attack


def disarm(play: Play, command: Command) -> None:
    world, ref, target = play.world, command.actor, command.target
    attack, ranged = _attack_on_gear(play), command.flag("ranged")
    distant = nonzero(public(-4 * ranged, manoeuvres.DISARM, "Disarming at range"))
    if not make_contact(play, world, attack, target, *distant).lands:
        report(play, target, "miss")
        play.chance("Miss")
    elif wrest(play, ref, attack, target):
        play.chance("Disarmed")
    else:
        lost = not ranged and _disarm_back(play, target, ref, attack.held.item)
        play.chance("Disarmed in return" if lost else "Holds on")
    use_up_advantages(play, world)
    strain(play, ref)


def _disarm_back(play: Play, ref: Ref, attacker: Ref, weapon: Item | None) -> bool:
    world = play.world
    if weapon is None or not can_be_dropped(weapon) or feat_ranks(world, attacker, FeatName.IMPROVED_DISARM):
        return False
    if freedom(world, ref) is not Freedom.NOTHING and (attack := hardest_blow(world, ref)):
        say(play, manoeuvres.DISARM, ref, "tries to disarm in return.")
        return wrest(play, ref, attack, attacker, weapon, main=False)
    return False


def sunder(play: Play, command: Command) -> None:
    world, ref, target = play.world, command.actor, command.target
    attack = _attack_on_gear(play)
    sharper = Modifier(
        4 * bool(feat_ranks(world, ref, FeatName.IMPROVED_SUNDER)), feat_rule(FeatName.IMPROVED_SUNDER)
    )
    if make_contact(play, world, attack, target, *nonzero(sharper)).lands:
        play.chance(batter(play, ref, attack, target))
    else:
        report(play, target, "miss")
        play.chance("Miss")
    use_up_advantages(play, world)
    strain(play, ref)
