"""Ends each condition and memo whose cause has gone, by whatever route it went."""

from collections.abc import Sequence
from functools import partial

from tabletop.rules import Ref, links, per_cast, per_character
from tabletop.systems.mutants.content.citations import harm
from tabletop.systems.mutants.content.library import acting_as
from tabletop.systems.mutants.play.absorbing import feed_absorbers
from tabletop.systems.mutants.play.afflictions import SNARED_SENSE
from tabletop.systems.mutants.play.attack_roll import KEPT_DIE, drop_stale_defenses
from tabletop.systems.mutants.play.creations import settle_creations
from tabletop.systems.mutants.play.feats.holding import settle_choke
from tabletop.systems.mutants.play.heroics import pay_for_effort
from tabletop.systems.mutants.play.holds import (
    BODY,
    MIND,
    Hold,
    break_holds,
    let_go,
    part,
    partners,
    release_minds,
)
from tabletop.systems.mutants.play.mental_grapple import can_hold_minds, can_keep_pin
from tabletop.systems.mutants.play.mind_control import OWES_FATIGUE
from tabletop.systems.mutants.play.recovery import FAILURES, forget_old_failures
from tabletop.systems.mutants.play.reserve import settle_reserve
from tabletop.systems.mutants.play.sight import LOCATED, settle_tokens
from tabletop.systems.mutants.play.sleep import SEDATED
from tabletop.systems.mutants.play.upkeep import KEPT, falters, settle_upkeep
from tabletop.systems.mutants.play.wards import ABSORBED
from tabletop.systems.mutants.sheet.conditions import (
    FROM_DAMAGE,
    MERGED,
    STATES,
    SWAPPED_IN,
    is_down,
    is_helpless,
    is_only_hurt,
)
from tabletop.systems.mutants.sheet.defense import FEINTED_BY
from tabletop.systems.mutants.sheet.powers import working
from tabletop.systems.mutants.sheet.regeneration import INCURABLE
from tabletop.systems.mutants.sheet.senses import CLOUDS, may_be_hidden
from tabletop.systems.mutants.sheet.traits import has_mind
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play, World

# Every memo that `settle` looks for.
_WATCHED = (ABSORBED, FAILURES, FEINTED_BY, INCURABLE, KEPT, KEPT_DIE, LOCATED, OWES_FATIGUE)
# Each lasts only while someone keeps it up: an ally, or the bearer.
_KEPT_UP = (
    "aided",
    "guarded",
    "covered",
    "aiming",
    "total_defense",
    "defensive",
    "defensive_attack",
    "blocking",
    SEDATED,
)
# The key of a condition on a power's user, and that of the one on its victim that it lasts with.
_SHARED_WITH = {MERGED: "controlled", SWAPPED_IN: Effect.MIND_SWITCH.value}


def settle(play: Play, gone: Sequence[Ref]) -> None:
    if not (gone or _may_have_lost_a_cause(play.world)):
        return
    for ref in gone:
        break_holds(play, ref)
        release_minds(play, ref)
    # Fatigue comes first, as it can knock out someone on whom the rest depends.
    for ref in play.world.remembering(OWES_FATIGUE):
        if not play.world.in_fight(ref):
            pay_for_effort(play, ref)
    feed_absorbers(play)
    settle_upkeep(play, gone)
    settle_creations(play, gone)
    for ref in _more_than_hurt(play.world):
        _settle_control(play, ref)
        _settle_lock(play, ref, BODY)
        _settle_lock(play, ref, MIND)
    for ref in _more_than_hurt(play.world):
        _settle_remains(play, ref, BODY)
        _settle_remains(play, ref, MIND)
        _settle_others(play, ref, gone)
        settle_choke(play, ref)
        settle_reserve(play, ref)
    for ref in play.world.remembering(FEINTED_BY):
        if _is_out(play.world, play.world.recall(ref, FEINTED_BY), gone):
            play.forget(ref, FEINTED_BY)
    drop_stale_defenses(play)
    forget_old_failures(play)
    settle_tokens(play)


def _may_have_lost_a_cause(world: World) -> bool:
    """False in most of a plain fight. It must notice whatever any step of `settle` acts on."""
    if _anyone_unsettled(world) or world.remembering(*_WATCHED) or world.out_of_sight():
        return True
    return bool(links(world) or world.recall(None, CLOUDS))


@per_cast
def _anyone_unsettled(world: World) -> bool:
    return any(map(partial(_is_unsettled, world), world.actors))


@per_character
def _is_unsettled(world: World, ref: Ref) -> bool:
    if may_be_hidden(world, ref):
        return True
    return bool(world.conditions(ref)) and (not is_only_hurt(world, ref) or falters(world, ref))


@per_cast
def _more_than_hurt(world: World) -> Sequence[Ref]:
    return [ref for ref, actor in world.actors.items() if not FROM_DAMAGE.issuperset(actor.conditions)]


def _is_out(world: World, ref: Ref | None, gone: Sequence[Ref]) -> bool:
    """Someone who is not in this world may only be off the scene, so they do not count."""
    return ref is not None and ref in world.actors and (ref in gone or is_down(world, ref))


def _settle_control(play: Play, ref: Ref) -> None:
    world = play.world
    control = world.conditions(ref).get("controlled")
    if control is None or control.source is None or control.source not in world.actors:
        return
    switched_off = control.data.get("sustained", True) and not working(
        world, control.source, *acting_as(Effect.MIND_CONTROL)
    )
    if switched_off or is_down(world, control.source) or world.has(ref, "dead"):
        play.remove_condition(ref, "controlled", rule=harm.MIND_CONTROL)
    # An older pin does not name its power, and was left on after Mind Control had succeeded.
    pin = world.conditions(ref).get(MIND.pinned)
    if pin and pin.source == control.source and "power" not in pin.data:
        part(play, ref, control.source, MIND)


def _settle_lock(play: Play, ref: Ref, hold: Hold) -> None:
    """Take out of a grapple whoever can no longer be in it."""
    world = play.world
    lock = world.conditions(ref).get(hold.locked)
    if lock is None or lock.source is None:
        return
    if hold is BODY:
        unable = (
            lock.data.get("holder") and is_helpless(world, ref) and hold.pinned not in world.conditions(ref)
        )
    else:
        unable = is_down(world, ref) or not has_mind(world, ref)
        unable = unable or (lock.data.get("holder") and not can_hold_minds(world, ref))
    if unable:
        play.remove_condition(ref, hold.locked, rule=hold.rule)


def _settle_remains(play: Play, ref: Ref, hold: Hold) -> None:
    """End a grapple that has one side left, and a pin that nobody is keeping."""
    world = play.world
    others = partners(world, ref, hold)
    lock, pin = world.conditions(ref).get(hold.locked), world.conditions(ref).get(hold.pinned)
    if lock and not others and (lock.source in world.actors or (lock.source and world.in_fight(ref))):
        play.remove_condition(ref, hold.locked, rule=hold.rule)
        let_go(play, ref, hold)
    elif pin and pin.source and (pin.source in world.actors or not lock or world.in_fight(ref)):
        kept = pin.source in others and (
            not is_helpless(world, pin.source) if hold is BODY else can_keep_pin(world, pin.source, pin)
        )
        if not kept:
            play.remove_condition(ref, hold.pinned, rule=hold.rule)


def _still_holds(world: World, ref: Ref, victim: Ref | None, key: str, gone: Sequence[Ref]) -> bool:
    if victim is None or victim not in world.actors or victim in gone:
        return False
    held = world.conditions(victim).get(key)
    return held is not None and held.source == ref


def _settle_others(play: Play, ref: Ref, gone: Sequence[Ref]) -> None:
    world = play.world
    for key, condition in sorted(world.conditions(ref).items()):
        if (key in _KEPT_UP and _is_out(world, condition.source or ref, gone)) or (
            key == SEDATED and not world.has(ref, "unconscious")
        ):
            play.remove_condition(ref, key, rule=STATES[key].rule, quiet=True)
        elif key in _SHARED_WITH and not _still_holds(world, ref, condition.source, _SHARED_WITH[key], gone):
            play.remove_condition(ref, key, rule=STATES[condition.kind].rule)
            if key == MERGED and condition.source and condition.source in world.actors:
                play.teleport(ref, condition.source)
        elif key == SNARED_SENSE and "snare" not in world.conditions(ref):
            play.remove_condition(ref, key, rule=harm.SNARE)
        elif key.startswith("debilitated.") and key.replace("debilitated", "drain") not in world.conditions(
            ref
        ):
            play.remove_condition(ref, key, rule=harm.DEBILITATED)
