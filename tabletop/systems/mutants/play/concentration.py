"""What keeps a power going: a check when stunned or hurt, and an action each round."""

from collections.abc import Iterator, Sequence

from tabletop.rules import Command, Kind, Modifier, Offer, Ref, Rule, Toggle, Total
from tabletop.systems.mutants.content.citations import harm, upkeep
from tabletop.systems.mutants.play.common import say, tell_owner
from tabletop.systems.mutants.play.holds import release_minds, thralls
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.play.rolls import check
from tabletop.systems.mutants.play.turn import MOVE, PINS, STANDARD, action_budget, spend
from tabletop.systems.mutants.play.upkeep import (
    CONCENTRATED,
    MAINTAINED,
    going,
    is_kept,
    lapse,
    let_drop,
    pay_upkeep,
)
from tabletop.systems.mutants.sheet.conditions import is_down
from tabletop.systems.mutants.sheet.modifiers import difficulty
from tabletop.systems.mutants.sheet.powers import Held, held_power, held_powers
from tabletop.systems.mutants.sheet.skills import skill_bonus
from tabletop.systems.mutants.sheet.vocabulary import Duration, Effect, SkillName
from tabletop.systems.mutants.sheet.world import Play, World

NOBODY = ""
_QUICKLY = Toggle("quickly", "As a move action", hint="It takes a Concentration check.", prominent=True)


def _holds_on(play: Play, ref: Ref, dc: Total, rule: Rule) -> bool:
    if not play.concerns(NOBODY):
        # Odds count this die but need not follow it: it changes no outcome.
        play.tally("rolls", 1)
        play.tally("dice", 1)
        return True
    return check(play, ref, skill_bonus(play.world, ref, SkillName.CONCENTRATION), dc, rule)


def _against_rank(ref: Ref, rank: int, rule: Rule) -> Total:
    return difficulty(10, rule, ref, Modifier(rank, rule, "Power rank"))


def concentrate(play: Play, ref: Ref) -> None:
    """On being stunned. One check, against the highest rank, keeps them all."""
    world, rule = play.world, harm.CONCENTRATION
    powers = going(world, ref, *MAINTAINED)
    ranks = [held.power.rank for held in powers]
    ranks += [world.conditions(thrall)["controlled"].data.get("rank", 0) for thrall in thralls(world, ref)]
    if ranks and not _holds_on(play, ref, _against_rank(ref, max(ranks), rule), rule):
        release_minds(play, ref)
        lapse(play, ref, powers)


def concentrate_through(play: Play, blow: Blow) -> None:
    """On being hurt and not stunned, which has its own check."""
    ref, rule = blow.target, upkeep.CONCENTRATING
    powers = [] if is_down(play.world, ref) else going(play.world, ref, Duration.CONCENTRATION)
    if powers and not _holds_on(play, ref, difficulty(10, rule, blow.attacker, *blow.terms), rule):
        lapse(play, ref, powers, rule)


def _unpaid(world: World, ref: Ref) -> list[Held]:
    powers = going(world, ref, Duration.CONCENTRATION)
    return powers and [held for held in powers if held.key not in world.recall(ref, CONCENTRATED, ())]


def _keep_going(play: Play, ref: Ref, powers: Sequence[Held], rule: Rule, *, quickly: bool) -> None:
    pay_upkeep(play, ref, powers)
    dc = _against_rank(ref, max(held.power.rank for held in powers), upkeep.CONCENTRATING)
    if quickly and not _holds_on(play, ref, dc, upkeep.CONCENTRATING):
        lapse(play, ref, powers, upkeep.CONCENTRATING)
    else:
        titles, action = ", ".join(held.power.title for held in powers), "move" if quickly else "standard"
        tell_owner(play, rule, ref, f"keeps up {titles} with a {action} action.")


def end_turn(play: Play, ref: Ref) -> None:
    world = play.world
    if not (powers := _unpaid(world, ref)):
        return
    # Someone stunned has had their check, and someone who waits still has their turn.
    waiting = world.fight is None or not world.in_fight(ref) or world.fight.combatant(ref).waiting
    if waiting or world.is_surprised(ref) or world.has(ref, "stunned"):
        return
    left = action_budget(world, ref).left(world.spent(ref))
    if left[STANDARD] > 0 or left[MOVE] > 0:
        _keep_going(play, ref, powers, upkeep.LEFT_OVER, quickly=left[STANDARD] <= 0)
    else:
        lapse(play, ref, powers, upkeep.CONCENTRATING)


def keep_concentrating(play: Play, command: Command) -> None:
    ref, quickly = command.actor, command.flag("quickly")
    if powers := _unpaid(play.world, ref):
        spend(play, ref, "move" if quickly else "standard", despite=("bound", *PINS))
        say(play, upkeep.CONCENTRATING, ref, "concentrates.")
        _keep_going(play, ref, powers, upkeep.CONCENTRATING, quickly=quickly)


def stop_power(play: Play, command: Command) -> None:
    held = held_power(play.world, command.actor, command.subject)
    play.set_unseen(not play.world.actors[command.actor].hero)  # The card names the power.
    say(play, harm.CONCENTRATION, command.actor, f"stops keeping up {held.power.title}.")
    let_drop(play, command.actor, held.key)


def upkeep_offers(world: World, ref: Ref) -> Iterator[Offer]:
    if (powers := _unpaid(world, ref)) and world.is_acting(ref):
        titles = ", ".join(held.power.title for held in powers)
        yield Offer("concentrate", "Concentrate", Kind.POWER, detail=titles, options=(_QUICKLY,), urgent=True)
    for held in held_powers(world, ref):
        # Mind Control has its own way to let go.
        if is_kept(world, ref, held.key) and held.power.does is not Effect.MIND_CONTROL:
            yield Offer("stop_power", f"Stop {held.power.title}", Kind.POWER, subject=held.key, detail="Free")
