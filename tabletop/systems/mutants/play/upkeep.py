"""The powers that a character is keeping up, and what ends when they stop."""

from collections.abc import Iterable, Sequence
from typing import Any

from tabletop.rules import Condition, Moment, Ref, Rule, per_cast, per_character
from tabletop.systems.mutants.content.citations import harm
from tabletop.systems.mutants.play.common import tell_owner
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.sheet.conditions import Freedom, conditions_with, freedom, is_down
from tabletop.systems.mutants.sheet.held import Held
from tabletop.systems.mutants.sheet.held_changes import LAPSED, LENT, ON, STOPS, STUNT, lapsed_keys
from tabletop.systems.mutants.sheet.power_sets import holds_sets
from tabletop.systems.mutants.sheet.powers import held_powers
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import Action, Duration, Effect
from tabletop.systems.mutants.sheet.world import Play, World

# A memo: for each power's key, whom it holds. It names them, as they may be off the scene when it stops.
KEPT = "kept up"
TIED = "kept"  # In a condition's data: the key of the power, of its source, that it lasts with.
CONCENTRATED = "concentrated"  # A memo: the keys of the powers that have had this turn's action.
MAINTAINED = (Duration.CONCENTRATION, Duration.SUSTAINED)
_ANYTHING = ""


def duration_of(world: World, power: Power) -> Duration:
    """An extra that was only typed in counts too."""
    if power.lasts not in MAINTAINED:
        return power.lasts
    if any("continuous" in extra.name.casefold() for extra in power.modifiers):
        return Duration.CONTINUOUS
    if power.effect is Effect.MIND_CONTROL and power.duration is None:
        return Duration(world.variants.mind_control_lasts)
    return power.lasts


def keep_up(play: Play, ref: Ref, held: Held, holding: Ref = _ANYTHING) -> None:
    """Note that a power has left something standing. Using it pays for this round."""
    kept = play.world.recall(ref, KEPT, {})
    play.remember(ref, KEPT, {**kept, held.key: sorted({*kept.get(held.key, ()), holding})}, until=None)
    if duration_of(play.world, held.power) is Duration.CONCENTRATION:
        pay_upkeep(play, ref, [held])


def pay_upkeep(play: Play, ref: Ref, powers: Iterable[Held]) -> None:
    if play.world.in_fight(ref):
        paid = {*play.world.recall(ref, CONCENTRATED, ()), *(held.key for held in powers)}
        play.remember(ref, CONCENTRATED, sorted(paid), until=Moment.TURN_START)


def let_drop(play: Play, ref: Ref, key: str) -> None:
    _keep_only(play, ref, {k: held for k, held in play.world.recall(ref, KEPT, {}).items() if k != key})


def is_kept(world: World, ref: Ref, key: str) -> bool:
    return key in world.recall(ref, KEPT, ())


def _keep_only(play: Play, ref: Ref, kept: dict[str, list[Ref]]) -> None:
    if not kept:
        play.forget(ref, KEPT)
    elif kept != play.world.recall(ref, KEPT):
        play.remember(ref, KEPT, kept, until=None)


def tie(play: Play, blow: Blow) -> dict[str, Any]:
    """Data for the condition that a blow leaves. It is empty unless the attacker must keep the power up."""
    # An Aura's duration is that of the Aura, and not of what it does.
    if duration_of(play.world, blow.power) not in MAINTAINED or blow.power.has("Aura"):
        return {}
    held = next((h for h in held_powers(play.world, blow.attacker) if h.key == blow.power_key), None)
    if held is None:  # A weapon, or an effect bought with a critical hit.
        return {}
    keep_up(play, blow.attacker, held, blow.target)
    return {TIED: held.key}


def going(world: World, ref: Ref, *durations: Duration) -> list[Held]:
    """The powers of these durations that are in use: on their owner, or on something that they left."""
    return _going(world, ref, tuple(world.recall(ref, KEPT, ())), durations)


@per_character
def _going(world: World, ref: Ref, kept: tuple[str, ...], durations: tuple[Duration, ...]) -> list[Held]:
    return [
        held
        for held in held_powers(world, ref)
        if held.working
        and (held.key in kept or _is_on_self(held))
        and duration_of(world, held.power) in durations
    ]


def _is_on_self(held: Held) -> bool:
    """A way of moving is used anew with each move, and a loan is kept up by its lender."""
    power = held.power
    if held.key.startswith(LENT) or power.has("Affects Only Others") or power.effect is Effect.OTHER:
        return False
    if holds_sets(power):
        return bool(power.form) or power.effect in (Effect.ALTERNATE_FORM, Effect.MORPH)
    personal = power.entry.range == "personal" and power.entry.action not in (Action.MOVE, Action.STANDARD)
    return personal or power.has("Aura")


def lapse(play: Play, ref: Ref, powers: Sequence[Held], rule: Rule = harm.CONCENTRATION) -> None:
    """End what these powers left standing. Those on their owner stop until the owner can next act."""
    if not powers:
        return
    world, all_held = play.world, held_powers(play.world, ref)
    tell_owner(play, rule, ref, f"cannot keep up {', '.join(held.power.title for held in powers)}.")
    if own := {held.key for held in powers if _is_on_self(held)}:
        keys = own | lapsed_keys(world.conditions(ref), all_held)
        fields = all(held.power.effect is Effect.FORCE_FIELD for held in all_held if held.key in keys)
        label = "" if fields else "Powers down"
        play.add_condition(ref, LAPSED, rule=rule, label=label, data={STOPS: sorted(keys)})
    for held in powers:
        let_drop(play, ref, held.key)


def settle_upkeep(play: Play, gone: Sequence[Ref]) -> None:
    """Lapse the powers of the fallen, and end whatever a stopped power was holding."""
    concerned = {*_faltering(play.world), *play.world.remembering(KEPT)}
    for ref in filter(concerned.__contains__, play.world.actors) if concerned else ():
        _settle_lapse(play, ref)
        if is_down(play.world, ref):
            lapse(play, ref, going(play.world, ref, *MAINTAINED))
        if play.world.has(ref, STUNT):
            _settle_stunts(play, ref)
        if kept := play.world.recall(ref, KEPT):
            _keep_only(play, ref, _still_kept(play.world, ref, kept, gone))
    for ref, key, condition in conditions_with(play.world, TIED):
        if not _is_held(play.world, ref, condition):
            play.remove_condition(ref, key, rule=harm.CONCENTRATION)


@per_cast
def _faltering(world: World) -> Sequence[Ref]:
    return [ref for ref, actor in world.actors.items() if actor.conditions and falters(world, ref)]


@per_character
def falters(world: World, ref: Ref) -> bool:
    """Whether a power on themselves may have to stop, or start again."""
    fallen = is_down(world, ref) and bool(_going(world, ref, (), MAINTAINED))
    may_return = LAPSED in world.conditions(ref) and not (
        _wants_lapsed(world, ref) and freedom(world, ref) is Freedom.NOTHING
    )
    return fallen or may_return or world.has(ref, STUNT)


def _still_kept(
    world: World, ref: Ref, kept: dict[str, list[Ref]], gone: Sequence[Ref]
) -> dict[str, list[Ref]]:
    def holds(key: str, other: Ref) -> bool:
        if other == _ANYTHING:
            return True
        if ref in gone or other not in world.actors:
            return ref not in gone
        return any(c.source == ref and c.data.get(TIED) == key for c in world.conditions(other).values())

    working = {held.key for held in held_powers(world, ref) if held.working}
    left = {key: [other for other in others if holds(key, other)] for key, others in kept.items()}
    return {key: others for key, others in left.items() if others and key in working}


def _is_held(world: World, ref: Ref, condition: Condition) -> bool:
    if condition.source is None or condition.source not in world.actors:
        return True
    return ref in world.recall(condition.source, KEPT, {}).get(condition.data[TIED], ())


def _settle_lapse(play: Play, ref: Ref) -> None:
    """In a fight, lapsed powers return only as their owner's turn starts."""
    world = play.world
    if LAPSED not in world.conditions(ref):
        return
    if not (_wants_lapsed(world, ref) and (freedom(world, ref) is Freedom.NOTHING or world.in_fight(ref))):
        play.remove_condition(ref, LAPSED, rule=harm.CONCENTRATION)


@per_character
def _wants_lapsed(world: World, ref: Ref) -> bool:
    held = held_powers(world, ref)
    stopped = lapsed_keys(world.conditions(ref), held)
    return any(each.key in stopped and each.power.active for each in held)


def _settle_stunts(play: Play, ref: Ref) -> None:
    """A stunt ends when it lapses, and when the power that it rests on is dropped."""
    conditions = play.world.conditions(ref)
    for key, stunt in sorted(conditions.items()):
        if stunt.kind == STUNT:
            held = held_powers(play.world, ref)
            needed = (key,) if key in (each.key for each in held) else (stunt.data.get(ON),)
            if not any(each.key in needed and (each.working or each.nullified) for each in held):
                play.remove_condition(ref, key, rule=harm.CONCENTRATION)
