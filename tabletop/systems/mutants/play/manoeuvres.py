"""Actions besides attacks: moving, aiming, aiding, feinting and switching powers."""

from tabletop.rules import Command, Moment, Refusal, Tone, Until, declare_move
from tabletop.rules.automation.books import RANK
from tabletop.rules.automation.facts import are_allies
from tabletop.systems.mutants.content.citations import character, combat
from tabletop.systems.mutants.content.feat_library import feat_rule
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.play.common import conclude, for_a_round, say
from tabletop.systems.mutants.play.contact import need_another
from tabletop.systems.mutants.play.dying import strain
from tabletop.systems.mutants.play.rolls import check
from tabletop.systems.mutants.play.turn import PINS, conditions_of, spend, spend_on, switch_off, switch_to
from tabletop.systems.mutants.play.wits import fools, shrugs_off_fear, sways
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.attack_stats import attacks, base_attack
from tabletop.systems.mutants.sheet.conditions import STATES, Freedom, end, freedom
from tabletop.systems.mutants.sheet.defense import FEINTED_BY
from tabletop.systems.mutants.sheet.modifiers import difficulty, nonzero, public
from tabletop.systems.mutants.sheet.powers import feat_ranks, held_power
from tabletop.systems.mutants.sheet.vocabulary import SkillName
from tabletop.systems.mutants.sheet.world import Play


def move(play: Play, command: Command) -> None:
    ref, all_out = command.actor, command.flag("all_out")
    if not traits.speed(play.world, ref):
        play.ask_permission(ref, "cannot move.", detail=conditions_of(play.world, ref))
    elif all_out and play.world.has(ref, "fatigued", "exhausted"):
        play.ask_permission(ref, "is too tired to move all out.")
    declare_move(play, ref, 4 if all_out else 1)
    spend(play, ref, "full" if all_out else "move", despite=PINS)
    say(play, character.SPEED, ref, "moves all out." if all_out else "moves.")
    if all_out:
        for_a_round(play, ref, "all_out_move", character.SPEED)
        strain(play, ref)


def stand_up(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    # A free action still needs someone who can act, in their own turn.
    able = freedom(world, ref) is not Freedom.NOTHING and world.is_acting(ref) and not world.has(ref, *PINS)
    if not (able and feat_ranks(world, ref, FeatName.INSTANT_UP)):
        spend(play, ref, "move")
    end(play, command.actor, "prone", rule=combat.ACTIONS, quiet=True)
    say(play, combat.ACTIONS, command.actor, "stands up.")


def drop_prone(play: Play, command: Command) -> None:
    play.add_condition(command.actor, "prone", rule=STATES["prone"].rule)


def total_defense(play: Play, command: Command) -> None:
    spend(play, command.actor, "standard")
    for_a_round(play, command.actor, "total_defense", combat.STANCE)
    say(play, combat.STANCE, command.actor, "does nothing but defend.")


def aim(play: Play, command: Command) -> None:
    ref = command.actor
    spend(play, ref, "full")
    play.add_condition(ref, "aiming", rule=combat.AIM, until=play.world.end_of_next_turn(ref))


def aid(play: Play, command: Command) -> None:
    world, ref, ally = play.world, command.actor, command.target
    need_another(play)
    spend(play, ref, "standard")
    if not check(play, ref, base_attack(world, ref), difficulty(10, combat.AID), combat.AID, main=True):
        conclude(play, "No help", ally)
        return
    kind = "guarded" if command.choice("with") == "defense" else "aided"
    teamwork = min(3, feat_ranks(world, ref, FeatName.TEAMWORK))
    for_a_round(play, ally, kind, combat.AID, by=ref, **({RANK: 1 + teamwork} if teamwork else {}))
    conclude(play, STATES[kind].label, ally, Tone.GOOD)


def covering_fire(play: Play, command: Command) -> None:
    need_another(play)
    rapid = [attack.held for attack in attacks(play.world, command.actor) if attack.power.autofire]
    if not rapid:
        raise Refusal("Covering fire needs an Autofire attack.")
    spend(play, command.actor, "full")
    switch_to(play, command.actor, max(rapid, key=lambda held: held.working))
    for_a_round(play, command.target, "covered", combat.AUTOFIRE, by=command.actor)
    say(play, combat.AUTOFIRE, command.target, "has covering fire.")


def feint(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    need_another(play)
    # With Set-Up, an ally is picked along with the foe.
    target, *allies = sorted(command.targets, key=lambda each: are_allies(world, ref, each))
    if len(allies) > 1 or (allies and not are_allies(world, ref, allies[0])):
        raise Refusal("Pick one foe to feint, and at most one ally to set up.")
    spend(play, ref, "move" if command.flag("quickly") else "standard")
    hurried = nonzero(public(-5 * command.flag("quickly"), combat.FEINT, "As a move action"))
    if fools(play, target, command.choice("skill") or SkillName.BLUFF, combat.FEINT, *hurried):
        play.remember(target, FEINTED_BY, allies[0] if allies else ref, until=Moment.ENCOUNTER_END)
        conclude(play, "Falls for it", target, Tone.BAD)
        if allies:
            say(play, feat_rule(FeatName.SET_UP), ref, f"sets up {world.name(allies[0])}.")
    else:
        conclude(play, "Not fooled", target)


def demoralize(play: Play, command: Command) -> None:
    ref, target, skill = command.actor, command.target, command.choice("skill") or SkillName.INTIMIDATE
    need_another(play)
    spend(play, ref, "standard")
    if not shrugs_off_fear(play, target) and sways(play, target, skill, "demoralized", combat.DEMORALIZE):
        play.add_condition(target, "shaken", rule=combat.DEMORALIZE, until=Until(ref=ref), quiet=True)
        conclude(play, "Shaken", target, Tone.BAD)
    else:
        conclude(play, "Unmoved", target)


def switch_power(play: Play, command: Command) -> None:
    ref = command.actor
    held = held_power(play.world, ref, command.choice("power"))
    if held.working:
        switch_off(play, ref, held)
        return
    if held.power.has("Slower Action") and held.power.entry.range == "personal":
        spend_on(play, ref, held.power.takes)
    switch_to(play, ref, held)
