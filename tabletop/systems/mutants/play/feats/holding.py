"""Feats that hold a foe: Improved Grab, Chokehold and Ranged Pin."""

from tabletop.rules import Command, Modifier, Ref, Tone, Total
from tabletop.rules.automation.durations import LASTS
from tabletop.rules.effects.schema import Lasts
from tabletop.systems.mutants.content.citations import combat
from tabletop.systems.mutants.content.feat_library import feat_rule
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.play.checks import ability_check, bonus_for, with_effort
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.damage import report
from tabletop.systems.mutants.play.holds import BODY, pinner_of, take_hold
from tabletop.systems.mutants.play.opposed_rolls import opposed_check
from tabletop.systems.mutants.play.rolls import check, saving_throw
from tabletop.systems.mutants.play.suffocation import SUFFOCATING, start_suffocating, stop_suffocating
from tabletop.systems.mutants.play.turn import spend
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.conditions import annotate, is_down, is_helpless
from tabletop.systems.mutants.sheet.modifiers import difficulty
from tabletop.systems.mutants.sheet.size import size_of
from tabletop.systems.mutants.sheet.skills import skill_bonus
from tabletop.systems.mutants.sheet.stat import best_of
from tabletop.systems.mutants.sheet.vocabulary import SkillName, Trait
from tabletop.systems.mutants.sheet.world import Play

ANCHORED = "anchored"


def follow_with_grab(play: Play, ref: Ref, target: Ref) -> None:
    world, rule = play.world, feat_rule(FeatName.IMPROVED_GRAB)
    if is_down(world, target) or play.is_pushed(target) or world.has(ref, BODY.locked):
        return
    if size_of(world, target).steps > size_of(world, ref).steps:
        say(play, rule, target, "is too big to be grabbed.")
        return
    say(play, rule, ref, "follows the blow with a grab.")
    mine, theirs = (
        traits.grapple(world, ref),
        traits.resisting_a_hold(world, target, traits.grapple(world, target)),
    )
    if is_helpless(world, target) or opposed_check(play, mine, theirs, combat.GRAPPLE, main=False):
        take_hold(play, ref, target, BODY)
        report(play, target, "hindered", "Grappled")


def choke(play: Play, ref: Ref, target: Ref) -> None:
    say(play, feat_rule(FeatName.CHOKEHOLD), ref, "applies a chokehold.")
    had_air = SUFFOCATING not in play.world.conditions(target)
    if start_suffocating(play, target, source=ref) and had_air:
        annotate(play, target, SUFFOCATING, choked=True)


def settle_choke(play: Play, ref: Ref) -> None:
    airless = play.world.conditions(ref).get(SUFFOCATING)
    if airless and airless.data.get("choked") and pinner_of(play.world, ref, BODY) != airless.source:
        stop_suffocating(play, ref)


def pin_at_range(play: Play, ref: Ref, target: Ref, attack_total: int) -> None:
    """A hit that the GM has forced has no total, and allows no save."""
    world, rule = play.world, feat_rule(FeatName.RANGED_PIN)
    dc = Total("DC", (Modifier(attack_total, rule, "The attack roll"),), ref)
    reflex = bonus_for(world, target, Trait.REFLEX).against(ref)
    if (
        not attack_total
        or is_helpless(world, target)
        or saving_throw(play, target, reflex, dc, rule, rival=ref)
    ):
        play.add_condition(target, ANCHORED, rule=rule, data={LASTS: Lasts.FIGHT.value}, quiet=True)
        report(play, target, "hindered", "Anchored")
    else:
        report(play, target, "no_effect", "Slips aside")


def pull_free(play: Play, command: Command) -> None:
    world, ref, rule = play.world, command.actor, feat_rule(FeatName.RANGED_PIN)
    spend(play, ref, "standard")
    ways = ability_check(world, ref, Trait.STRENGTH), skill_bonus(world, ref, SkillName.ESCAPE_ARTIST)
    if check(play, ref, with_effort(play, ref, best_of(*ways)), difficulty(15, rule), rule, main=True):
        play.remove_condition(ref, ANCHORED, rule=rule, quiet=True)
        play.headline("Pulls free", about=ref, tone=Tone.GOOD)
    else:
        play.headline("Still anchored", about=ref)
