"""Knocking someone down: a trip, and an overrun."""

from tabletop.rules import Command, Modifier, Ref, Rule, declare_move
from tabletop.systems.mutants.content.citations import character, manoeuvres
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.play.attack import use_up_advantages
from tabletop.systems.mutants.play.attack_modifiers import check_reach
from tabletop.systems.mutants.play.checks import ability_check
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.contact import make_contact, need_another
from tabletop.systems.mutants.play.damage import report
from tabletop.systems.mutants.play.dying import mark, strain
from tabletop.systems.mutants.play.opposed_rolls import opposed_check
from tabletop.systems.mutants.play.turn import spend
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.attack_stats import UNARMED
from tabletop.systems.mutants.sheet.conditions import Freedom, freedom, is_helpless
from tabletop.systems.mutants.sheet.footing import rooted
from tabletop.systems.mutants.sheet.modifiers import nonzero
from tabletop.systems.mutants.sheet.powers import feat_ranks
from tabletop.systems.mutants.sheet.size import size_of, space
from tabletop.systems.mutants.sheet.skills import skill_bonus, usable_skills
from tabletop.systems.mutants.sheet.stat import Stat, best_of
from tabletop.systems.mutants.sheet.vocabulary import SkillName, Trait
from tabletop.systems.mutants.sheet.world import Play, World


def _steps(world: World, ref: Ref) -> int:
    return size_of(world, ref).steps


def _bulk(world: World, ref: Ref) -> tuple[Modifier, ...]:
    return nonzero(Modifier(4 * _steps(world, ref), character.SIZE))


def _abilities(world: World, ref: Ref) -> list[Stat]:
    return [ability_check(world, ref, ability) for ability in (Trait.STRENGTH, Trait.DEXTERITY)]


def _leverage(world: World, ref: Ref) -> Stat:
    return best_of(*_abilities(world, ref)).plus(*_bulk(world, ref))


def _footing(world: World, ref: Ref, foe: Ref, *, melee: bool) -> Stat:
    ways = _abilities(world, ref)
    if feat_ranks(world, foe, FeatName.IMPROVED_THROW):
        ways = [min(ways, key=lambda way: way.value)]
    if melee and SkillName.ACROBATICS in usable_skills(world, ref):
        ways.append(skill_bonus(world, ref, SkillName.ACROBATICS))
    return best_of(*ways).plus(
        *_bulk(world, ref), *nonzero(Modifier(4 * rooted(world, ref, foe), manoeuvres.TRIP, "Immovable"))
    )


def _topple(play: Play, check: Stat, target: Ref, rule: Rule, *, melee: bool, main: bool = True) -> bool:
    world = play.world
    falls = is_helpless(world, target) or opposed_check(
        play, check, _footing(world, target, check.ref, melee=melee), rule, main=main
    )
    if falls:
        mark(play, target, "prone", rule)
    report(play, target, "hindered" if falls else "no_effect", "Prone" if falls else "Stays up")
    return falls


def _as_a_trip(check: Stat, *, melee: bool) -> Stat:
    return check.also("trip").against(None, {"melee": melee, "ranged": not melee})


def _trip_back(play: Play, ref: Ref, attacker: Ref) -> None:
    world = play.world
    unable = freedom(world, ref) is Freedom.NOTHING or world.sheet(ref).role == "object"
    if not unable and not feat_ranks(world, attacker, FeatName.IMPROVED_TRIP):
        say(play, manoeuvres.TRIP, ref, "tries a trip in return.")
        check = _as_a_trip(_leverage(world, ref), melee=True)
        _topple(play, check, attacker, manoeuvres.TRIP, melee=True, main=False)


def trip(play: Play, ref: Ref, target: Ref, check: Stat, *, melee: bool = False) -> bool:
    """The contest after a hit, with `ref`'s own bonus, such as a power check. Returns whether they fall."""
    falls = _topple(play, _as_a_trip(check, melee=melee), target, manoeuvres.TRIP, melee=melee)
    if melee and not falls:
        _trip_back(play, target, ref)
    return falls


def _backfired(play: Play, ref: Ref, otherwise: str) -> str:
    return "Tripped in return" if play.outcome_for(ref) == "hindered" else otherwise


def trip_attack(play: Play, command: Command) -> None:
    world, ref, target = play.world, command.actor, command.target
    need_another(play)
    check_reach(play, world, UNARMED, target)
    spend(play, ref, "standard")
    if make_contact(play, world, UNARMED, target).lands:
        falls = trip(play, ref, target, _leverage(world, ref), melee=True)
        play.chance("Prone" if falls else _backfired(play, ref, "Stays up"))
    else:
        report(play, target, "miss")
        play.chance("Miss")
    use_up_advantages(play, world)
    strain(play, ref)


def overrun(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    need_another(play)
    targets = sorted(command.targets, key=lambda target: play.distance(ref, target) or 0)
    check_reach(play, world, UNARMED, targets[-1], step=traits.speed(world, ref))
    if any(_steps(world, target) > _steps(world, ref) + 1 for target in targets):
        play.ask_permission(ref, "is too small to overrun that foe.")
    if _is_on_the_map(play, ref, targets[-1]):
        declare_move(play, ref)
        spend(play, ref, "move")
    spend(play, ref, "standard")
    for target in targets:
        if _steps_aside(play, target, ref):
            play.headline("Steps aside", about=target)
        elif not _topple(play, _leverage(world, ref).also("overrun"), target, manoeuvres.OVERRUN, melee=True):
            say(play, manoeuvres.OVERRUN, ref, "is stopped.")
            _run(play, ref, target, past=False)
            _trip_back(play, target, ref)
            play.chance(_backfired(play, ref, "Stopped"))
            break
    else:
        say(play, manoeuvres.OVERRUN, ref, "gets past.")
        play.chance("Gets past")
        _run(play, ref, targets[-1], past=True)
    strain(play, ref)


def _is_on_the_map(play: Play, ref: Ref, target: Ref) -> bool:
    elsewhere = play.command.distance is not None or play.world.apart_on_track(ref, target)
    return not elsewhere and play.distance(ref, target) is not None


def _run(play: Play, ref: Ref, target: Ref, *, past: bool) -> None:
    """Move the runner's token up to the foe's, or just beyond it."""
    if _is_on_the_map(play, ref, target):
        world, cell = play.world, play.world.ruleset.cell
        widths = sum(max(cell, space(world, each) or cell) for each in (ref, target))
        if (run := (play.distance(ref, target) or 0) - cell + widths * past) > 0:
            play.approach(ref, target, run)


def _steps_aside(play: Play, ref: Ref, runner: Ref) -> bool:
    world = play.world
    if feat_ranks(world, runner, FeatName.IMPROVED_OVERRUN) or freedom(world, ref) is Freedom.NOTHING:
        return False
    prompt = f"{world.name(runner)} is about to run {world.name(ref)} down."
    return world.sheet(ref).role != "object" and play.confirm(
        "overrun", ref, prompt, yes="Step aside", no="Stand firm", default=False, rule=manoeuvres.OVERRUN
    )
