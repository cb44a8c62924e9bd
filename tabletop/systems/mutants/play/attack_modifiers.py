"""Modifiers to one attack from the attacker's options, range, cover and position."""

from collections.abc import Mapping

from tabletop.rules import Command, Modifier, Ref, Refusal, per_value
from tabletop.systems.mutants.content.citations import combat, manoeuvres
from tabletop.systems.mutants.content.feat_library import feat_rule
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.content.library import MODIFIERS
from tabletop.systems.mutants.play import sight
from tabletop.systems.mutants.play.common import for_a_round
from tabletop.systems.mutants.play.turn import conditions_of
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.attack_stats import Attack, aim_terms, attack_bonus, effect_rank, to_hit
from tabletop.systems.mutants.sheet.conditions import is_helpless
from tabletop.systems.mutants.sheet.defense import defense, defense_bonus
from tabletop.systems.mutants.sheet.modifiers import drawn_from, nonzero, public
from tabletop.systems.mutants.sheet.powers import feat_ranks
from tabletop.systems.mutants.sheet.stat import Stat
from tabletop.systems.mutants.sheet.world import Play, World

COVER = {"cover": 4, "good": 8}
SHIFTS = {
    "power_attack": FeatName.POWER_ATTACK,
    "accurate_attack": FeatName.ACCURATE_ATTACK,
    "all_out_attack": FeatName.ALL_OUT_ATTACK,
    "defensive_attack": FeatName.DEFENSIVE_ATTACK,
}


def most_shift(world: World, ref: Ref, attack: Attack, key: str) -> int:
    """The lowered bonus stops at 0 and the raised one at double, so the smaller of the two is the limit."""
    if not feat_ranks(world, ref, SHIFTS[key]):
        return 0
    traded = (
        effect_rank(world, ref, attack)
        if key in ("power_attack", "accurate_attack")
        else defense_bonus(world, ref)
    )
    return max(0, min(5, attack_bonus(world, ref, attack).value, traded.value))


def _shifts(command: Command, **signs: int) -> list[Modifier]:
    chosen = (key for key in signs if command.number(key))
    return [Modifier(signs[key] * command.number(key), combat.SHIFT, SHIFTS[key].value) for key in chosen]


@per_value
def facts_of(command: Command, attack: Attack) -> Mapping[str, bool]:
    chosen = {"lethal": command.flag("lethal"), "charge": command.flag("charge")}
    return {**attack.facts, **chosen, "into_melee": command.flag("into_melee") and not attack.melee}


def shoots_precisely(world: World, ref: Ref, attack: Attack) -> bool:
    """Whether the attack ignores cover and concealment that are short of total."""
    return not attack.melee and feat_ranks(world, ref, FeatName.PRECISE_SHOT) > 1


def chosen_attack(world: World, command: Command, attack: Attack) -> Stat:
    shifts, posture = _chosen_terms(command, attack.melee)
    if shifts:
        _check_shifts(command, max(0, attack_bonus(world, command.actor, attack).value))
    return to_hit(world, command.actor, attack).plus(*shifts, *posture)


def _check_shifts(command: Command, most: int) -> None:
    if command.number("power_attack") + command.number("defensive_attack") > most:
        raise Refusal("Power Attack and Defensive Attack together cannot take the attack bonus below 0.")
    if command.number("accurate_attack") + command.number("all_out_attack") > most:
        raise Refusal("Accurate Attack and All-Out Attack together cannot more than double the attack bonus.")


@per_value
def _chosen_terms(command: Command, melee: bool) -> tuple[list[Modifier], tuple[Modifier, ...]]:
    shifts = _shifts(command, power_attack=-1, accurate_attack=1, all_out_attack=1, defensive_attack=-1)
    stance, crowded = command.choice("stance"), command.flag("into_melee") and not melee
    charge, unseen, off_hand = map(command.flag, ("charge", "unseen", "off_hand"))
    return shifts, nonzero(
        public(
            {"aggressive": 2, "defensive": -4}.get(stance, 0), combat.STANCE, f"{stance.capitalize()} stance"
        ),
        public(2 * charge, combat.CHARGE),
        public(2 * unseen, combat.UNSEEN),
        public(-4 * crowded, combat.INTO_MELEE),
        public(-4 * off_hand, manoeuvres.OFF_HAND),
    )


def chosen_rank(world: World, command: Command, attack: Attack) -> Stat:
    strength = effect_rank(world, command.actor, attack)
    shifted, _ = _chosen_terms(command, attack.melee)
    return strength.plus(*_shifts(command, power_attack=1, accurate_attack=-1)) if shifted else strength


def commit(play: Play, command: Command) -> None:
    """The side of each choice that lasts until the attacker's next turn."""
    ref = command.actor
    if command.choice("stance") in ("aggressive", "defensive"):
        for_a_round(play, ref, command.choice("stance"), combat.STANCE)
    if command.flag("charge"):
        for_a_round(play, ref, "charging", combat.CHARGE)
    if amount := command.number("all_out_attack"):
        for_a_round(play, ref, "all_out_attack", combat.SHIFT, defense=-amount)
    if amount := command.number("defensive_attack"):
        for_a_round(play, ref, "defensive_attack", combat.SHIFT, dodge=amount)


def check_reach(play: Play, world: World, attack: Attack, target: Ref, *, step: int = 0) -> None:
    """`step` is how far the attacker may first move for free."""
    ref = play.command.actor
    charging = play.command.flag("charge")
    if charging and world.has(ref, "entangled", "grappled"):
        play.ask_permission(ref, "cannot charge just now.", detail=conditions_of(world, ref))
    sight.check_traps(play, target)
    distance = play.distance(ref, target)
    if distance is None:
        return
    if attack.melee:
        limit = (
            traits.reach(world, ref)
            + attack.extra_reach
            + (2 * traits.speed(world, ref) if charging else step)
        )
    else:
        limit = attack.farthest
    if distance > limit:
        detail = f"{world.name(target)} is {distance:,.0f} ft away, and the limit is {limit:,} ft."
        play.ask_permission(
            ref, f"aims at a target that is out of {'reach' if attack.melee else 'range'}.", detail=detail
        )


def close_in(play: Play, world: World) -> None:
    """A charge or a free step moves the token into reach of its target."""
    command = play.command
    short = (play.distance(command.actor, command.target) or 0) - traits.reach(world, command.actor)
    if command.distance is None and short > 0:
        play.approach(command.actor, command.target, short)


def position_terms(play: Play, world: World, attack: Attack, target: Ref) -> tuple[Modifier, ...]:
    ref = play.command.actor
    distance = play.distance(ref, target)
    hidden = sight.strikes_unseen(play, world, target) and not play.command.flag("unseen")
    terms = [public(2, combat.UNSEEN)] if hidden else []
    if attack.melee:
        if above := play.command.flag("higher_ground") or (play.height(ref, target) or 0) > 0:
            terms.append(public(above, combat.HIGHER_GROUND))
        if is_helpless(world, target):
            terms.append(public(4, combat.FINISHING_BLOW))
    elif distance is not None:
        terms.append(
            Modifier(-2 * int(distance // attack.increment), combat.RANGE, f"Range, {distance:.0f} ft")
        )
        if distance <= 5 and (close := aim_terms(world, ref, close=True)):
            far = aim_terms(world, ref, close=False)
            closer = sum(term.value for term in close) - sum(term.value for term in far)
            terms.append(drawn_from(close, Modifier(closer, combat.AIM, "Aim, from beside the target")))
    return nonzero(*terms) if terms else ()


def defense_against(play: Play, world: World, attack: Attack, target: Ref) -> Stat:
    command = play.command
    guard = defense(world, target, command.actor, unseen=sight.strikes_unseen(play, world, target))
    covered = COVER.get(command.choice("cover"))
    cover: tuple[Modifier, ...] = (public(covered, combat.COVER),) if covered else ()
    if cover and shoots_precisely(world, command.actor, attack):
        cover += (Modifier(-cover[0].value, feat_rule(FeatName.PRECISE_SHOT), about=command.actor),)
    elif cover and (bent := next(filter(attack.power.has, ("Indirect", "Ricochet")), None)):
        cover += (Modifier(-cover[0].value, MODIFIERS[bent].rule, about=command.actor),)
    return guard.plus(*cover).against(command.actor, facts_of(command, attack))
