"""The attack roll that begins a manoeuvre, and the damage of one that is no power's."""

from collections.abc import Mapping

from tabletop.rules import Modifier, Ref, Refusal
from tabletop.systems.mutants.content.citations import combat
from tabletop.systems.mutants.content.feats import NOT_FAVORED, FeatName
from tabletop.systems.mutants.play import attack_modifiers, sight
from tabletop.systems.mutants.play.attack_roll import MISS, Hit, lost_to_concealment, roll_to_hit
from tabletop.systems.mutants.play.deflection import is_deflected
from tabletop.systems.mutants.play.immunity import reaches, shrugs_off
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.sheet.attack_stats import Attack
from tabletop.systems.mutants.sheet.defense import dodge_lost_to
from tabletop.systems.mutants.sheet.descriptors import descriptors_of
from tabletop.systems.mutants.sheet.immunities import CRITICALS
from tabletop.systems.mutants.sheet.modifiers import public
from tabletop.systems.mutants.sheet.powers import feat_ranks
from tabletop.systems.mutants.sheet.stat import Stat
from tabletop.systems.mutants.sheet.world import Play, World


def need_another(play: Play) -> None:
    command = play.command
    if command.actor in command.targets:
        raise Refusal(f"{command.label} needs another character as its target.")


def stops_criticals(play: Play, target: Ref) -> bool:
    """Critical Strike gets past the immunity of a favored opponent."""
    favored = play.command.choice("favored") not in ("", NOT_FAVORED)
    if favored and feat_ranks(play.world, play.command.actor, FeatName.CRITICAL_STRIKE):
        return False
    return shrugs_off(play, target, CRITICALS)


def make_contact(play: Play, world: World, attack: Attack, target: Ref, *terms: Modifier) -> Hit:
    """The actor's attack roll, with range, posture and concealment."""
    aimed = attack_modifiers.chosen_attack(world, play.command, attack)
    aimed = aimed.plus(*attack_modifiers.position_terms(play, world, attack, target), *terms)
    hit = roll_to_hit(play, world, attack, target, aimed)
    if not hit.lands or lost_to_concealment(play, world, target, attack):
        return MISS
    if is_deflected(play, world, attack, target, hit.total, returns=False):
        return MISS
    if not reaches(play, play.command.actor, target, attack.power, descriptors_of(attack.power)):
        return MISS
    return hit._replace(critical=False) if hit.critical and stops_criticals(play, target) else hit


def facts_of_hit(play: Play, attack: Attack, hit: Hit) -> Mapping[str, bool]:
    return {**attack_modifiers.facts_of(play.command, attack), "critical": hit.critical}


def blow_of(play: Play, attack: Attack, target: Ref, hit: Hit, damage: Stat) -> Blow:
    world, ref, facts = damage.world, damage.ref, facts_of_hit(play, attack, hit)
    if hit.critical:
        damage = damage.plus(public(5, combat.CRITICAL))
    return Blow(
        world,
        ref,
        target,
        attack.power,
        damage.against(target, facts).in_play(play).modifiers,
        facts["lethal"],
        hit.critical,
        dodging=dodge_lost_to(world, target, ref, sight.strikes_unseen(play, world, target)) is None,
        facts=facts,
    )
