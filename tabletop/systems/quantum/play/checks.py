"""Ability checks, saves, and the actions that Modifications grant."""

from tabletop.rules import Audience, Command, Die, Modifier, Ref, Refusal, Roll, Tone, Total
from tabletop.systems.quantum.content import citations as cite
from tabletop.systems.quantum.content.tables import find
from tabletop.systems.quantum.gear.loadout import immobilized, require_free_hand
from tabletop.systems.quantum.gear.modifications import fitted, modification_rule
from tabletop.systems.quantum.play.handling import take_in_hand
from tabletop.systems.quantum.play.turn import spend
from tabletop.systems.quantum.sheet.traits import ability, statistic
from tabletop.systems.quantum.sheet.vocabulary import Ability, Attribute, Stat
from tabletop.systems.quantum.sheet.world import Play, World

STAT_CHECKS = (Stat.PHYSICAL_SAVE, Stat.FORCE_SAVE, Stat.MANEUVERS)
CHECKS = (*Ability, *STAT_CHECKS, *Attribute)
COVERT = (Ability.DECEPTION, Ability.STEALTH)  # Nobody notices these unless they fail.


def beats(world: World, roll: Roll) -> bool:
    return roll.margin > 0 or (roll.margin == 0 and world.variants.checks_win_ties)


def check_bonus(world: World, ref: Ref, what: Ability | Stat | Attribute) -> Total:
    if isinstance(what, Ability):
        return ability(world, ref, what)
    if isinstance(what, Stat):
        return statistic(world, ref, what)
    score = Modifier(getattr(world.sheet(ref).attributes, what), cite.CHECK, what.label)
    return Total(what.label, (score,), ref, signed=True)


def roll_check(play: Play, ref: Ref, bonus: Total, target: int) -> bool | None:
    """With a target of 0 there is no verdict: the Docent judges the total."""
    world = play.world
    against = Total("Target", (Modifier(target, cite.CHECK, "Target"),), ref) if target else None
    verdicts: dict[bool | None, str] = {True: "success", False: "failure", None: ""}
    forced: dict[str, bool | None] = {"hit": True, "miss": False}
    return play.roll(
        "check",
        Die(world.variants.check_die),
        by=ref,
        rule=cite.CHECK,
        label=bonus.label,
        modifiers=bonus.modifiers,
        against=against,
        read=lambda roll: beats(world, roll) if target else None,
        verdict=lambda passed: verdicts[passed],
        main=True,
        forced=forced,
    )


def _announce(
    play: Play, ref: Ref, passed: bool | None, words: tuple[str, str] = ("Success", "Failure")
) -> None:
    if passed is not None:
        play.set_unseen(play.unseen and passed)
        play.headline(words[not passed], about=ref, tone=Tone.GOOD if passed else Tone.BAD)


def check(play: Play, command: Command) -> None:
    ref, what = command.actor, next(each for each in CHECKS if each == command.subject)
    play.set_unseen(what in COVERT)
    if what is Ability.DRIVE:
        require_free_hand(play.world, ref, "Driving")
    _announce(play, ref, roll_check(play, ref, check_bonus(play.world, ref, what), command.number("target")))


def climb(play: Play, command: Command) -> None:
    ref = command.actor
    require_free_hand(play.world, ref, "Climbing")
    if immobilized(play.world, ref):
        raise Refusal("Someone who is Immobilized cannot climb.")
    play.note(cite.FREE_HAND, "A hand is free to climb with.", about=ref, audience=Audience.OWNER)
    bonus = ability(play.world, ref, Ability.ATHLETICS)
    _announce(play, ref, roll_check(play, ref, bonus, command.number("target")))


def granted_action(play: Play, command: Command) -> None:
    """An action from a Modification: it may draw the weapon, and may call for a check."""
    world, ref = play.world, command.actor
    granting = find(world.variants.modifications, command.subject)
    if granting is None:
        raise Refusal("That Modification no longer exists.")
    play.set_unseen(granting.action_check in COVERT)
    spend(play, ref, granting.action_cost)
    rule = modification_rule(granting, "action", "action_check", "action_draws")
    play.note(rule, f"{granting.name}. {granting.summary}", about=ref, audience=Audience.OWNER)
    if granting.action_draws:
        item = world.item(ref, command.choice("item"))
        if granting not in fitted(world, ref, item):
            text = f"{granting.name} is on a mastered weapon, so it serves {item.name} too."
            play.note(cite.COMBINATION, text, about=ref, audience=Audience.OWNER)
        take_in_hand(play, ref, item)
    if granting.action_check is None:
        play.headline(granting.action, about=ref)
        return
    passed = roll_check(play, ref, ability(play.world, ref, granting.action_check), command.number("target"))
    sneaking = granting.action_draws and granting.action_check is Ability.STEALTH
    _announce(play, ref, passed, ("Drawn unnoticed", "Seen drawing") if sneaking else ("Success", "Failure"))
