"""Sets off the effects that wait for a moment."""

from collections.abc import Collection, Iterable, Mapping

from tabletop.rules.automation import durations
from tabletop.rules.automation.books import Held, game_book, load_of
from tabletop.rules.automation.facts import Facts
from tabletop.rules.automation.steps import Script
from tabletop.rules.effects import limits
from tabletop.rules.effects.formulas import Value
from tabletop.rules.effects.schema import Trigger
from tabletop.rules.explain import EFFECT_LIMITS, Ref
from tabletop.rules.play import Play
from tabletop.rules.world import Moment, World


def at_moment(play: Play, moment: Moment, refs: Iterable[Ref]) -> None:
    if _awaited(play.world, moment):
        refs = tuple(refs)
        for ref in refs:
            fire(play, Trigger(moment.value), ref)
    durations.at_moment(play, moment, refs)


def after_attack(
    play: Play, attacker: Ref, target: Ref, *, hit: bool, using: Collection[str] = (), **given: Value
) -> None:
    """A game calls this for each target, once the attack's own damage is done. `given` are its facts."""
    fire(play, Trigger.HIT if hit else Trigger.MISS, attacker, target, given, using)
    if hit:
        if given.get("critical"):
            fire(play, Trigger.CRITICAL, attacker, target, given, using)
        fire(play, Trigger.STRUCK, target, attacker, given)


def after_power(
    play: Play, user: Ref, target: Ref | None, *, using: Collection[str] = (), **given: Value
) -> None:
    """A game that `has_powers` calls this for each target of a power that worked, or once with none."""
    effects = Facts(
        play.world, user, play=play
    ).effects()  # With those that the power's own fields stand for.
    fire(play, Trigger.POWER_WORKS, user, target, given, using, only=effects)


def fire(
    play: Play,
    trigger: Trigger,
    ref: Ref,
    other: Ref | None = None,
    given: Mapping[str, Value] | None = None,
    using: Collection[str] = (),
    *,
    only: Iterable[Held] | None = None,
) -> None:
    """Run a character's effects for a moment, or `only` those among these."""
    if only is None:
        if not _awaited(play.world, trigger):
            return
        load = load_of(play.world, ref)
        only = (
            Facts(play.world, ref, play=play).effects()
            if trigger in load.in_auras
            else load.triggered.get(trigger, ())
        )
    for held in [one for one in only if one.compiled.effect.trigger is trigger]:
        if play.steps_taken > limits.STEPS_A_COMMAND:
            return
        cause = held.bearer if held.bearer != ref else held.carried.source
        script = Script(play, held, Facts(play.world, ref, other or cause, play, given, using))
        if not script.applies():
            continue
        if play.trigger_depth >= limits.TRIGGER_DEPTH:
            text = f"{script.effect.name} was not set off: triggers go {limits.TRIGGER_DEPTH} deep at most."
            play.note_once(EFFECT_LIMITS, text)
            continue
        before = play.world
        play.trigger_depth += 1
        script.announce()
        script.run(held.compiled.effect.steps)
        after_change(play, before)
        play.trigger_depth -= 1


def after_change(play: Play, before: World) -> None:
    """Notice who has gone down since `before`, each once in a command."""
    if play.world.actors is before.actors:
        return
    watched, earlier = _awaited(play.world, Trigger.DOWN), before.actors
    for ref in play.world.actors:
        world, was = play.world, earlier.get(ref)
        if was is world.actors[ref] or was is None or ref in play.gone_down:
            continue
        if not (watched or durations.sustained_by(world, ref)):
            continue
        if world.ruleset.is_down(world, ref) and not world.ruleset.is_down(before, ref):
            play.gone_down.add(ref)
            durations.stop_sustaining(play, ref)
            fire(play, Trigger.DOWN, ref)


def _awaited(world: World, trigger: Trigger | Moment) -> bool:
    return trigger in world.effects.triggers or trigger in game_book(world).triggers
