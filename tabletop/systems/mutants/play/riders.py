"""The extras, flaws and feats that ride on an attack: before its save, after it, and on a miss."""

from tabletop.rules import Command, Modifier, Moment, Ref, Refusal, counted
from tabletop.systems.mutants.content.library import MODIFIERS
from tabletop.systems.mutants.content.power_effects import DAMAGING
from tabletop.systems.mutants.play import infections
from tabletop.systems.mutants.play.afflictions import lost_sense
from tabletop.systems.mutants.play.common import say, tell_owner
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.play.recovery import recovery_check, wounds
from tabletop.systems.mutants.play.rolls import saving_throw
from tabletop.systems.mutants.sheet.attack_stats import Attack
from tabletop.systems.mutants.sheet.conditions import is_helpless
from tabletop.systems.mutants.sheet.modifiers import difficulty, drawn_from
from tabletop.systems.mutants.sheet.senses import same_side
from tabletop.systems.mutants.sheet.stat import Stat
from tabletop.systems.mutants.sheet.vocabulary import SAVES, Trait
from tabletop.systems.mutants.sheet.world import Play, World

HOMING = "homing"


def can_split(attack: Attack) -> bool:
    return attack.power.has("Split Attack") and not (attack.power.area or attack.power.autofire)


def check_split(command: Command, attack: Attack) -> None:
    if can_split(attack) and len(command.targets) > (most := 1 + attack.power.ranks_of("Split Attack")):
        raise Refusal(f"{attack.power.title} can be split among {counted(most, 'target')} at most.")


def shared_out(command: Command, attack: Attack, strength: Stat) -> Stat:
    if len(command.targets) == 1 or not can_split(attack):
        return strength
    whole = strength.own
    share = Modifier(whole.value // len(command.targets) - whole.value, MODIFIERS["Split Attack"].rule)
    return strength.plus(drawn_from(whole.modifiers, share))


def is_spared(world: World, command: Command, target: Ref) -> bool:
    return command.flag("selective") and (target == command.actor or same_side(world, command.actor, target))


def is_avoided(play: Play, blow: Blow) -> bool:
    power, target = blow.power, blow.target
    if not power.options:
        return False
    if sensed := power.option("Sense-Dependent"):
        if blow.world.has(target, lost_sense(sensed.detail)):
            say(play, MODIFIERS[sensed.name].rule, target, "cannot perceive it.")
            return True
        if _saves(play, blow, Trait.REFLEX, sensed.name):
            return True
    added = power.option("Saving Throw")
    named = (save for save in SAVES if added and save[:3] in added.detail.casefold())
    return added is not None and _saves(play, blow, next(named, Trait.REFLEX), added.name)


def _saves(play: Play, blow: Blow, save: Trait, flaw: str) -> bool:
    if save is Trait.REFLEX and is_helpless(blow.world, blow.target):
        return False
    rule = MODIFIERS[flaw].rule
    dc = difficulty(10, rule, blow.attacker, *blow.terms)
    return not saving_throw(play, blow.target, blow.save(save), dc, rule, rival=blow.attacker)


def follow(play: Play, blow: Blow) -> None:
    power = blow.power
    if not power.options:
        return
    harmed = play.outcome_for(blow.target) not in ("", "miss", "no_effect")
    if power.has("Poison"):
        infections.poison(play, blow)
    if harmed and power.has("Disease"):
        infections.infect(play, blow)
    if harmed and power.has("Vampiric") and power.effect in DAMAGING:
        _feed(play, blow.attacker, power.rank)


def _feed(play: Play, ref: Ref, ranks: int) -> None:
    rule, bruises = MODIFIERS["Vampiric"].rule, play.world.sheet(ref).bruises
    if worst := wounds(play.world, ref):
        recovery_check(play, ref, worst[0], Modifier(ranks, rule))
    else:
        play.set(ref, "bruises", max(0, bruises - 1), rule=rule, label="Bruises")


def homing_on(world: World, ref: Ref, attack: Attack) -> Ref | None:
    """Whom this attack missed last round, and can try again for no action."""
    memo = world.recall(ref, HOMING) if attack.power.options else None
    due = memo and memo["key"] == attack.key and world.fight and world.fight.round == memo["round"] + 1
    return memo["target"] if memo and due else None


def homes_in(world: World, command: Command, attack: Attack) -> bool:
    return command.targets == (homing_on(world, command.actor, attack),)


def keep_homing(play: Play, world: World, attack: Attack) -> None:
    command, ref = play.command, play.command.actor
    if not (attack.power.has("Homing") and world.fight and world.in_fight(ref) and len(command.targets) == 1):
        return
    again = homes_in(world, command, attack)
    left = world.recall(ref, HOMING)["left"] if again else attack.power.ranks_of("Homing")
    if left and play.outcome_for(command.target) == "miss":
        memo = {"key": attack.key, "target": command.target, "left": left - 1, "round": world.fight.round}
        play.remember(ref, HOMING, memo, until=Moment.ENCOUNTER_END)
        tell_owner(
            play, MODIFIERS["Homing"].rule, ref, "can try this target again next round, for no action."
        )
    elif again:
        play.forget(ref, HOMING)
