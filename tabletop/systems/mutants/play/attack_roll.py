"""The attack roll: against Defense, or against a defense roll."""

from collections.abc import Callable
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from tabletop.rules import (
    Check,
    Die,
    Modifier,
    Moment,
    Opponent,
    Ref,
    Roll,
    Total,
    Twice,
    roll_check,
    roll_opposed,
)
from tabletop.systems.mutants.content.citations import combat, options
from tabletop.systems.mutants.content.feat_library import feat_rule
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.play import sight
from tabletop.systems.mutants.play.attack_modifiers import defense_against, facts_of, shoots_precisely
from tabletop.systems.mutants.play.block import BLOCKING, is_blocked
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.deflection import deflectors
from tabletop.systems.mutants.play.feats.ultimate_effort import takes_twenty
from tabletop.systems.mutants.play.hero_points import agrees_to_pay, offer_reroll, standing_answer
from tabletop.systems.mutants.play.opposed_rolls import with_reroll
from tabletop.systems.mutants.sheet.attack_stats import Attack, effect_rank, lowest_threat, threat_range
from tabletop.systems.mutants.sheet.conditions import is_helpless
from tabletop.systems.mutants.sheet.defense import BASE
from tabletop.systems.mutants.sheet.modifiers import public
from tabletop.systems.mutants.sheet.powers import feat_ranks
from tabletop.systems.mutants.sheet.stat import Stat, stat
from tabletop.systems.mutants.sheet.world import Play, World

KEPT_DIE, _KEPT_TOTAL = "defense die", "defense total"
_BLIND_FIGHT = feat_rule(FeatName.BLIND_FIGHT)
_KEPT_UNTIL = {"round": Moment.ROUND_START, "combat": Moment.ENCOUNTER_END}


class Hit(NamedTuple):
    lands: bool
    critical: bool = False
    autofire: int = 0
    total: int = 0  # Only where a later roll must match it, since odds fork on each value.

    @property
    def word(self) -> str:
        return "Critical hit" if self.critical else "Hit" if self.lands else "Miss"


MISS, HIT = Hit(False), Hit(True)


def _rolls_defense(world: World, ref: Ref) -> bool:
    if world.variants.defense_roll == "off":
        return False
    return not (is_helpless(world, ref) or world.sheet(ref).role == "object")


def _guard(play: Play, world: World, attack: Attack, target: Ref) -> tuple[Total, Die | Twice]:
    """The target's Defense, and the dice for it if it is rolled."""
    guard = defense_against(play, world, attack, target)
    if (cover := sight.shelter(play, world, target)) and not shoots_precisely(
        world, play.command.actor, attack
    ):
        guard = guard.plus(*cover)
    return (guard.also("defense_roll") if _rolls_defense(world, target) else guard).to_roll(play)


def threat_against(play: Play, world: World, attack: Attack, target: Ref) -> Total:
    faces = threat_range(world, play.command.actor, attack)
    if not faces.is_changeable:
        return faces.own
    return faces.against(target, facts_of(play.command, attack)).in_play(play)


def _total_matters(play: Play, world: World, attack: Attack, target: Ref) -> bool:
    return BLOCKING in world.conditions(target) if attack.melee else play.command.flag("ranged_pin")


def _judge(play: Play, world: World, attack: Attack, target: Ref, *, spray: bool) -> Callable[[Roll], Hit]:
    attacker = play.command.actor
    may_crit = not world.sheet(attacker).minion or world.sheet(target).minion
    threatens = lowest_threat(threat_against(play, world, attack, target).value)
    needed = int(_rolls_defense(world, target) and world.variants.defense_ties == "defender")
    most_autofire = 5 if attack.power.autofire and not spray else 0
    if most_autofire and world.variants.autofire_cap:
        most_autofire = min(5, max(0, ceil(effect_rank(world, attacker, attack).value / 2)))
    matched = (not spray and _total_matters(play, world, attack, target)) or bool(
        deflectors(world, target, attack)
    )

    def read(die: Roll) -> Hit:
        margin, total = die.total - die.target, die.total * matched
        if die.natural == 1 or margin < needed:
            return Hit(True, total=total) if die.natural == 20 else MISS
        return Hit(True, may_crit and die.natural >= threatens, min(most_autofire, margin // 2), total)

    return read


def _without_base(total: Total) -> Total:
    return replace(total, modifiers=tuple(term for term in total.modifiers if term is not BASE))


def _with_die(total: Total, die: int, *, kept: bool) -> Total:
    face = public(die, options.KEPT_DEFENSE if kept else options.DEFENSE_ROLL, "Kept die" if kept else "Die")
    return replace(total, modifiers=(face, *_without_base(total).modifiers))


def _kept_die(world: World, ref: Ref) -> int | None:
    """A die counts only under the setting that it was kept for."""
    die: int | None = world.recall(ref, KEPT_DIE)
    return die if die and world.memos(ref)[KEPT_DIE] == _KEPT_UNTIL.get(world.variants.defense_roll) else None


def drop_stale_defenses(play: Play) -> None:
    for ref in play.world.remembering(KEPT_DIE):
        if _kept_die(play.world, ref) is None:
            play.forget(ref, KEPT_DIE)
            play.forget(ref, _KEPT_TOTAL)


def _kept_defense(world: World, ref: Ref, guard: Total) -> Total | None:
    """Defense from a roll made earlier in this round or combat, if there is one."""
    die = _kept_die(world, ref)
    if die is None:
        return None
    if world.variants.kept_defense == "total" and (total := world.recall(ref, _KEPT_TOTAL)) is not None:
        return replace(guard, modifiers=(Modifier(total, options.KEPT_DEFENSE, "Kept total"),))
    return _with_die(guard, die, kept=True)


def _keep(play: Play, ref: Ref, guard: Total, die: int | None) -> None:
    until = _KEPT_UNTIL.get(play.world.variants.defense_roll)
    if until and die and play.world.in_fight(ref):
        play.remember(ref, KEPT_DIE, die, until=until)
        play.remember(ref, _KEPT_TOTAL, die + _without_base(guard).value, until=until)


def roll_to_hit(play: Play, world: World, attack: Attack, target: Ref, aimed: Stat) -> Hit:
    hit = _roll_to_hit(play, world, attack, target, aimed)
    return MISS if hit.total and is_blocked(play, attack, target, hit.total) else hit


def _roll_to_hit(play: Play, world: World, attack: Attack, target: Ref, aimed: Stat) -> Hit:
    command = play.command
    guard, their_dice = _guard(play, world, attack, target)
    aimed = aimed.against(target, facts_of(command, attack))
    bonus, dice = aimed.to_roll(play)
    attempt: Check[Hit] = Check(
        "attack",
        dice,
        command.actor,
        combat.ATTACK,
        "Attack",
        bonus.modifiers,
        read=_judge(play, world, attack, target, spray=False),
        verdict=lambda hit: hit.word,
        failed=lambda hit: not hit.lands,
        against=guard,
        reroll=offer_reroll(play, command.actor, "attacks", "misses", target),
        main=True,
        forced={"hit": HIT, "miss": MISS},
    )
    takes_ten = (
        command.flag("take_ten") and world.sheet(target).minion and not world.sheet(command.actor).minion
    )
    if takes_ten and not command.rulings.force:
        guard = _settled_defense(play, world, target, guard, their_dice)
        ten = public(10, combat.MINION, "Taking 10")
        total = Total("Attack, taking 10", (ten, *play.roll_terms(bonus.modifiers, main=True)), command.actor)
        return attempt.read(
            Roll(10, play.show(total, rule=combat.MINION), play.show(guard, rule=combat.DEFENSE))
        )
    if taken := takes_twenty(play, aimed, main=True):
        guard = _settled_defense(play, world, target, guard, their_dice)
        return attempt.read(
            Roll(0, play.show(taken, rule=combat.ATTACK), play.show(guard, rule=combat.DEFENSE))
        )
    if not _rolls_defense(world, target):
        return roll_check(play, attempt)
    if kept := _kept_defense(world, target, guard):
        return roll_check(play, attempt._replace(against=kept))
    defender = Opponent(target, _without_base(guard), options.DEFENSE_ROLL, dice=their_dice)
    hit, die = roll_opposed(play, attempt, with_reroll(play, defender, command.actor))
    _keep(play, target, guard, die)
    return hit


def _settled_defense(play: Play, world: World, ref: Ref, guard: Total, dice: Die | Twice) -> Total:
    """Defense as a number, with its die rolled first if there is one."""
    if not _rolls_defense(world, ref):
        return guard
    if kept := _kept_defense(world, ref, guard):
        return kept
    modifiers = _without_base(guard).modifiers
    die = play.roll(
        "defense", dice, by=ref, rule=options.DEFENSE_ROLL, modifiers=modifiers, read=lambda d: d.natural
    )
    _keep(play, ref, guard, die)
    return _with_die(guard, die, kept=False)


def roll_to_hit_all(play: Play, world: World, attack: Attack, aimed: Stat) -> tuple[Hit, ...]:
    """One roll, compared with each target's Defense. It has no one opponent for a rule to ask about."""
    command = play.command
    bonus, dice = aimed.against(None, facts_of(command, attack)).to_roll(play)
    judged: list[tuple[Callable[[Roll], Hit], int]] = []
    # A standing re-roll depends on every target, so odds can then leave none of them out.
    all_matter = standing_answer(world, command.actor, "attacks") == "always"
    for target in command.targets:
        if not (all_matter or play.concerns(target)):
            judged.append((lambda die: MISS, 0))
            continue
        guard = _settled_defense(play, world, target, *_guard(play, world, attack, target))
        judged.append(
            (_judge(play, world, attack, target, spray=True), play.show(guard, rule=combat.DEFENSE))
        )
    attempt: Check[tuple[Hit, ...]] = Check(
        "attack",
        dice,
        command.actor,
        combat.AREA if attack.power.area else combat.AUTOFIRE if attack.power.autofire else combat.ATTACK,
        "Attack",
        bonus.modifiers,
        read=lambda die: tuple(read(die._replace(target=guard)) for read, guard in judged),
        verdict=lambda hits: "Hit" if any(hit.lands for hit in hits) else "Miss",
        failed=lambda hits: not any(hit.lands for hit in hits),
        reroll=offer_reroll(play, command.actor, "attacks", "misses"),
        main=True,
        forced={"hit": (HIT,) * len(judged), "miss": (MISS,) * len(judged)},
    )
    return roll_check(play, attempt)


def lost_to_concealment(play: Play, world: World, target: Ref, attack: Attack | None = None) -> bool:
    command = play.command
    concealment = sight.concealment(play, world, target)
    sight.tell_of_the_light(play, target)
    if concealment not in ("partial", "total") or command.rulings.force:
        return False
    if attack and concealment == "partial" and shoots_precisely(world, command.actor, attack):
        return False
    needed = Total(
        "Miss chance",
        (
            public(
                11 if concealment == "total" else 17,
                combat.CONCEALMENT,
                f"{concealment.capitalize()} concealment",
            ),
        ),
    )
    by_feel = bool(attack and attack.melee and feat_ranks(world, command.actor, FeatName.BLIND_FIGHT))
    if by_feel:
        needed = needed.plus(Modifier((21 - needed.value) // 2, _BLIND_FIGHT, about=command.actor))
    chance, dice = stat(world, target, "concealment", "Miss chance").against(command.actor).to_roll(play)
    lost = play.roll(
        "concealment",
        dice,
        by=target,
        rule=combat.CONCEALMENT,
        modifiers=chance.modifiers or None,
        against=needed,
        read=lambda die: die.margin >= 0,
        verdict=lambda lost: "Miss" if lost else "Still hits",
    )
    if lost and by_feel:
        lost = not agrees_to_pay(
            play, command.actor, _BLIND_FIGHT, "misses in the murk.", "hit anyway", target
        )
    if lost:
        say(play, combat.CONCEALMENT, target, "is not where the attack lands.")
    return lost
