"""Feats that work on a foe's nerve or attention."""

from tabletop.rules import Audience, Command, Modifier, Ref, Tone, Until
from tabletop.rules.automation.durations import LASTS
from tabletop.rules.effects.schema import Lasts
from tabletop.systems.mutants.content.citations import combat, manoeuvres
from tabletop.systems.mutants.content.feat_library import feat_rule
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.play.checks import bonus_for, with_effort
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.contact import need_another
from tabletop.systems.mutants.play.damage import report
from tabletop.systems.mutants.play.opposed_rolls import opposed_check
from tabletop.systems.mutants.play.rolls import degree_of, saving_throw
from tabletop.systems.mutants.play.turn import spend
from tabletop.systems.mutants.play.wits import shrugs_off_fear, sways
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.attack_stats import attack_bonus, attacks
from tabletop.systems.mutants.sheet.conditions import STATES, is_down
from tabletop.systems.mutants.sheet.defense import defense_bonus
from tabletop.systems.mutants.sheet.modifiers import difficulty
from tabletop.systems.mutants.sheet.powers import feat_ranks
from tabletop.systems.mutants.sheet.skills import skill_bonus
from tabletop.systems.mutants.sheet.vocabulary import SkillName, Trait
from tabletop.systems.mutants.sheet.world import Play, World

SPELLBOUND = "spellbound"  # The key of the condition that Fascinate leaves.
FEAR_FEET = 5  # A rank.
_FEARS = ("shaken", "frightened", "panicked")


def _heeds(world: World, ref: Ref) -> bool:
    return traits.has_mind(world, ref) and not is_down(world, ref)


def distract(play: Play, command: Command) -> None:
    ref, target, rule = command.actor, command.target, feat_rule(FeatName.DISTRACT)
    need_another(play)
    spend(play, ref, "standard")
    if _heeds(play.world, target) and sways(play, target, command.choice("skill"), "distracted", rule):
        until = Until(ref=ref)
        play.add_condition(target, "dazed", rule=rule, until=until, source=ref, key="distracted", quiet=True)
        report(play, target, "hindered", "Dazed")
    else:
        report(play, target, "no_effect", "Unmoved")


def fascinate(play: Play, command: Command) -> None:
    ref, target, rule = command.actor, command.target, feat_rule(FeatName.FASCINATE)
    need_another(play)
    spend(play, ref, "standard")
    calm = not play.world.in_fight(target) and _heeds(play.world, target)
    if calm and sways(play, target, command.choice("skill"), "fascinated", rule):
        data = {LASTS: Lasts.SCENE.value}
        play.add_condition(target, "fascinated", rule=rule, source=ref, key=SPELLBOUND, data=data, quiet=True)
        report(play, target, "hindered", "Fascinated")
    else:
        report(play, target, "no_effect", "Unmoved")


def fearsome_presence(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    ranks = feat_ranks(world, ref, FeatName.FEARSOME_PRESENCE)
    targets = [target for target in command.targets if target != ref]
    if not targets:
        need_another(play)
    if (farthest := max(play.distance(ref, target) or 0 for target in targets)) > FEAR_FEET * ranks:
        detail = f"One is {farthest:,.0f} ft away, and the limit is {FEAR_FEET * ranks:,} ft."
        play.ask_permission(ref, "tries to frighten someone who is too far away.", detail=detail)
    spend(play, ref, "standard")
    for target in filter(play.concerns, targets):
        _frighten(play, target, ranks)


def _frighten(play: Play, target: Ref, ranks: int) -> None:
    world, ref, rule = play.world, play.command.actor, feat_rule(FeatName.FEARSOME_PRESENCE)
    if not _heeds(world, target) or shrugs_off_fear(play, target):
        report(play, target, "no_effect", "Unmoved")
        return
    frail = world.sheet(target).minion and world.variants.minion_worst_result
    degree = saving_throw(
        play,
        target,
        bonus_for(world, target, Trait.WILL).against(ref),
        difficulty(10, rule, ref, Modifier(ranks, rule)),
        rule,
        grade=lambda failed_by, natural: failed_by and (3 if frail else degree_of(failed_by, 3)),
        rival=ref,
    )
    if not degree:
        report(play, target, "no_effect", "Unmoved")
        return
    if frail:
        say(play, combat.MINION_EFFECTS, target, "suffers the worst of it.")
    kind, data = _FEARS[degree - 1], {LASTS: Lasts.FIGHT.value}
    play.add_condition(target, kind, rule=rule, source=ref, key=f"fear.{kind}", data=data, quiet=True)
    say(play, manoeuvres.LASTING_FEAR, target, f"is {kind} for the encounter.")
    report(play, target, "hindered", STATES[kind].label)


def _prowess(world: World, ref: Ref) -> tuple[int, int]:
    rolled = (attack_bonus(world, ref, attack).value for attack in attacks(world, ref) if attack.rolled)
    return max(rolled, default=traits.shared_attack(world, ref).value), defense_bonus(world, ref).value


def assessment(play: Play, command: Command) -> None:
    world, ref, target, rule = play.world, command.actor, command.target, feat_rule(FeatName.ASSESSMENT)
    need_another(play)
    spend(play, ref, "move")
    insight = with_effort(play, ref, skill_bonus(world, ref, SkillName.SENSE_MOTIVE))
    if not opposed_check(play, insight, skill_bonus(world, target, SkillName.BLUFF), rule):
        play.headline("Gives nothing away", about=target)
        return
    attack, defense = (
        "higher" if theirs > mine else "lower" if theirs < mine else "the same"
        for theirs, mine in zip(_prowess(world, target), _prowess(world, ref), strict=True)
    )
    text = f"{world.name(ref)} compares: {world.name(target)}'s attack is {attack}, and defense is {defense}."
    play.note(rule, text, about=ref, audience=Audience.PLAYER)
    play.headline("Sized up", about=target, tone=Tone.GOOD)
