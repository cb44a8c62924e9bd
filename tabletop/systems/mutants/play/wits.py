"""Contests of one social skill against the best that its target can answer with."""

from tabletop.rules import Modifier, Moment, Ref, Rule
from tabletop.systems.mutants.content.feat_library import feat_rule
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.play.checks import bonus_for, with_effort
from tabletop.systems.mutants.play.common import tell_owner
from tabletop.systems.mutants.play.opposed_rolls import opposed_check
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.immunities import is_immune
from tabletop.systems.mutants.sheet.modifiers import nonzero, public
from tabletop.systems.mutants.sheet.powers import feat_ranks
from tabletop.systems.mutants.sheet.skills import skill_bonus, usable_skills
from tabletop.systems.mutants.sheet.stat import best_of
from tabletop.systems.mutants.sheet.vocabulary import SkillName, Trait
from tabletop.systems.mutants.sheet.world import Play


def earlier_tries(play: Play, target: Ref, verb: str, rule: Rule) -> tuple[Modifier, ...]:
    """Count the actor's try, and return what the target has learnt from the ones before."""
    key = f"{verb} by.{play.command.actor}"
    earlier = play.world.recall(target, key, 0)
    play.remember(target, key, earlier + 1, until=Moment.ENCOUNTER_END)
    return nonzero(public(earlier, rule, "Earlier attempts"))


def sways(play: Play, target: Ref, skill: str, verb: str, rule: Rule) -> bool:
    """The actor's skill, by its key, against the target's best of the same, Sense Motive and Will."""
    world, ref = play.world, play.command.actor
    same = usable_skills(world, ref)[skill]
    nerve = best_of(
        traits.save(world, target, Trait.WILL),
        skill_bonus(world, target, SkillName.SENSE_MOTIVE),
        skill_bonus(world, target, same.name, same.speciality),
    ).plus(*earlier_tries(play, target, verb, rule))
    return opposed_check(play, with_effort(play, ref, bonus_for(world, ref, skill)), nerve, rule)


def fools(play: Play, target: Ref, skill: str, rule: Rule, *terms: Modifier) -> bool:
    """A feint or a trick: the actor's skill against the target's better of the same and Sense Motive."""
    world, ref, same = play.world, play.command.actor, SkillName(skill)
    ruse = with_effort(play, ref, skill_bonus(world, ref, same)).plus(*terms)
    wits = best_of(*(skill_bonus(world, target, name) for name in (SkillName.SENSE_MOTIVE, same)))
    if same is SkillName.INTIMIDATE:
        wits = wits.plus(*earlier_tries(play, target, "startled", feat_rule(FeatName.STARTLE)))
    return opposed_check(play, ruse, wits, rule)


def shrugs_off_fear(play: Play, ref: Ref) -> bool:
    fearless = bool(feat_ranks(play.world, ref, FeatName.FEARLESS)) or is_immune(play.world, ref, "fear")
    if fearless:
        tell_owner(play, feat_rule(FeatName.FEARLESS), ref, "knows no fear.")
    return fearless
