"""Gives a condition for a duration, and ends it when that has run out."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from tabletop.rules.automation.books import RANK
from tabletop.rules.effects.schema import Duration, Lasts
from tabletop.rules.explain import DURATION, Audience, Ref, Rule
from tabletop.rules.play import Play
from tabletop.rules.world import Condition, Moment, Until, World

# Keys of a condition's `data`.
LASTS = "table.lasts"  # Sustained, the fight or the scene.
SAVE = "table.save"  # The check that ends it, and its difficulty.
SECONDS = "table.seconds"  # Of game time left.
FADES = "table.fades"
ZONE = "table.zone"  # The id of the zone that gives it.
HARM = "table.harm"  # What that zone does to them each turn: its kind, and a `Harm` as a list.
SECRET_ZONE = "table.secret_zone"  # Players do not know of that zone.
_CHAPTERS = frozenset((Moment.NIGHT, Moment.MISSION, Moment.STORY))


def give_condition(
    play: Play,
    ref: Ref,
    kind: str,
    duration: Duration,
    *,
    rule: Rule,
    source: Ref | None = None,
    rank: int | None = None,
    difficulty: int = 0,
    label: str = "",
    anchor: Ref | None = None,
) -> None:
    """`difficulty` is that of the save that ends it, if one does. An `anchor`'s turns are those counted."""
    world = play.world
    data: dict[str, Any] = {} if rank is None else {RANK: rank}
    if duration.fades:
        data[FADES] = True
    if duration.lasts is Lasts.SAVE:
        data[SAVE] = [duration.check, difficulty]
    elif duration.lasts is Lasts.MINUTES:
        data[SECONDS] = 60 * duration.count
    elif duration.lasts in (Lasts.SUSTAINED, Lasts.FIGHT, Lasts.SCENE):
        data[LASTS] = duration.lasts.value
    source = source or (ref if duration.lasts is Lasts.SUSTAINED else None)
    anchor = anchor or (source if source and duration.whose == "source" else ref)
    until, label = _until(world, duration, anchor), _label(world, label or kind, rank)
    play.add_condition(ref, kind, rule=rule, until=until, source=source, data=data, label=label)


def _until(world: World, duration: Duration, anchor: Ref) -> Until | None:
    if duration.lasts is Lasts.TURN_END:
        first = world.end_of_next_turn(anchor)
        return first.model_copy(update={"turns": first.turns + duration.count - 1})
    if duration.lasts is Lasts.ROUNDS and world.fight and world.fight.turn:
        anchor = world.fight.turn  # Whole rounds, from the turn in which it began.
    return (
        Until(ref=anchor, turns=duration.count)
        if duration.lasts in (Lasts.ROUNDS, Lasts.TURN_START)
        else None
    )


def _label(world: World, kind: str, rank: int | None) -> str:
    label = world.ruleset.condition_label(kind)
    return label if rank is None else f"{label} {rank}"


def at_moment(play: Play, moment: Moment, refs: Iterable[Ref]) -> None:
    if moment is Moment.TURN_END:
        for ref in refs:
            if play.world.conditions(ref):
                _save_and_fade(play, ref)
    elif moment is Moment.ROUND_START and play.world.fight and play.world.fight.round > 1:
        pass_time(play, play.world.ruleset.effect_vocabulary.round_seconds)
    elif moment in _CHAPTERS:
        end_scene(play)


def leave_fight(play: Play, leaver: Ref) -> None:
    end_where(play, lambda ref, condition: ref == leaver and condition.data.get(LASTS) == Lasts.FIGHT)


def end_scene(play: Play, refs: Collection[Ref] | None = None) -> None:
    """For these characters, or for all. What lasts the fight goes on while its bearer is fighting."""

    def ends(ref: Ref, condition: Condition) -> bool:
        lasts = condition.data.get(LASTS)
        over = lasts == Lasts.SCENE or (lasts == Lasts.FIGHT and not play.world.in_fight(ref))
        return over and (refs is None or ref in refs)

    end_where(play, ends)


def pass_time(play: Play, seconds: int, refs: Collection[Ref] | None = None) -> None:
    for ref, key, condition in play.world.all_conditions():
        if SECONDS in condition.data and (refs is None or ref in refs):
            _count_down(play, ref, key, condition, SECONDS, seconds)


def sustained_by(world: World, source: Ref) -> list[tuple[Ref, str, Condition]]:
    caused = world.caused_by(source)
    return caused and [held for held in caused if held[2].data.get(LASTS) == Lasts.SUSTAINED]


def stop_sustaining(play: Play, source: Ref) -> None:
    for ref, key, _ in sustained_by(play.world, source):
        play.remove_condition(ref, key, rule=DURATION)


def end_where(play: Play, ends: Callable[[Ref, Condition], bool], *, rule: Rule = DURATION) -> None:
    for ref, key, condition in play.world.all_conditions():
        if ends(ref, condition):
            play.remove_condition(ref, key, rule=rule)


def _save_and_fade(play: Play, ref: Ref) -> None:
    checks = play.world.ruleset.effect_vocabulary.checks
    for key, condition in sorted(play.world.conditions(ref).items()):
        named, difficulty = condition.data.get(SAVE, ("", 0))
        if named and (check := next((each for each in checks if each.key == named), None)):
            text = f"{play.world.name(ref)} tries to shake off {condition.label}."
            play.note(DURATION, text, about=ref, audience=Audience.TABLE)
            if check.roll(play, ref, difficulty, DURATION).startswith("success"):
                play.remove_condition(ref, key, rule=DURATION)
        if condition.data.get(FADES) and key in play.world.conditions(ref):
            _count_down(play, ref, key, condition, RANK, 1)


def _count_down(play: Play, ref: Ref, key: str, condition: Condition, what: str, by: int) -> None:
    left = condition.data.get(what, 1) - by
    if left <= 0:
        play.remove_condition(ref, key, rule=DURATION)
        return
    label = _label(play.world, condition.kind, left) if what == RANK else condition.label
    play.put_condition(
        ref, key, condition.model_copy(update={"data": condition.data | {what: left}, "label": label})
    )
