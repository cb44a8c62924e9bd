"""What happens as turns, rounds and stories begin and end."""

from collections.abc import Collection, Iterable, Sequence

from tabletop.rules.automation import durations, triggers, zones
from tabletop.rules.caching import per_cast
from tabletop.rules.explain import CUT_SHORT, DURATION, Audience, Ref
from tabletop.rules.play import Play
from tabletop.rules.ruleset import ruleset_of
from tabletop.rules.world import TURN_BEGAN, TURN_OPEN, Condition, Moment, Until, World

_ENDINGS = frozenset((Moment.TURN_END, Moment.ENCOUNTER_END))
_OF_A_TURN = frozenset((Moment.TURN_START, Moment.TURN_END))


@per_cast
def timed_conditions(world: World) -> Sequence[tuple[Ref, str, Condition, Until]]:
    return [(ref, key, held, held.until) for ref, key, held in world.all_conditions() if held.until]


def expire(play: Play, ref: Ref, key: str, *, early: bool = False) -> None:
    if condition := play.world.conditions(ref).get(key):
        play.remove_condition(ref, key, rule=DURATION, quiet=early)
        if early:
            text = f"{play.world.name(ref)}: {condition.label} ends early, as turns are no longer counted."
            play.note(CUT_SHORT, text, about=ref, audience=Audience.TABLE)
        ruleset_of(play.world).condition_expired(play, ref, condition)


def fire(play: Play, moment: Moment, refs: Iterable[Ref]) -> None:
    """Run the game's handler for a moment. Memos lapse before a beginning's, and after an ending's."""
    ending, refs = moment in _ENDINGS, tuple(refs)
    holders = refs if moment in _OF_A_TURN else (None, *play.world.actors)
    if not ending:
        for holder in holders:
            play.forget(holder, moment)
    if handler := ruleset_of(play.world).moments.get(moment):
        for ref in refs:
            handler(play, ref)
    triggers.at_moment(play, moment, refs)
    if ending:
        for holder in holders:
            play.forget(holder, moment)


def start_turn(play: Play, ref: Ref, round_number: int) -> None:
    if play.world.recall(ref, TURN_OPEN):
        if play.world.recall(ref, TURN_BEGAN, round_number) == round_number:
            return  # Someone's readied action cut into this turn, which now goes on.
        finish_turn(play, ref)  # The GM changed the order before it could.
    began = {} if play.world.is_surprised(ref) else {TURN_BEGAN: round_number}
    play.remember_each(ref, {TURN_OPEN: True, **began}, until=Moment.ENCOUNTER_END)
    _count_down(play, ref, Moment.TURN_START)
    fire(play, Moment.TURN_START, [ref])
    zones.start_turn(play, ref)


def finish_turn(play: Play, ref: Ref) -> None:
    if play.world.recall(ref, TURN_OPEN):
        play.forget(ref, TURN_OPEN)
        _count_down(play, ref, Moment.TURN_END)
        fire(play, Moment.TURN_END, [ref])


def leave_fight(play: Play, refs: Iterable[Ref]) -> None:
    """Drop what these characters only had because they were fighting."""
    for ref in refs:
        durations.leave_fight(play, ref)
        for holder, key, _, _ in timed_conditions(play.world):
            if holder == ref:
                expire(play, ref, key, early=True)
        for moment in (Moment.TURN_START, Moment.TURN_END, Moment.ROUND_START, Moment.ENCOUNTER_END):
            play.forget(ref, moment)


def let_time_pass(play: Play, seconds: int, refs: Collection[Ref] | None = None) -> None:
    """Game time goes by, for these characters or for all. Outside a fight it uses up rounds too."""
    durations.pass_time(play, seconds, refs)
    rounds = seconds // play.world.ruleset.effect_vocabulary.round_seconds
    for ref, key, condition, until in timed_conditions(play.world):
        if not play.world.in_fight(ref) and (refs is None or ref in refs):
            _shorten(play, ref, key, condition, until, rounds)
    for ref in sorted(play.world.actors if refs is None else refs):
        ruleset_of(play.world).time_passed(play, ref, rounds)


def _count_down(play: Play, anchor: Ref, edge: Moment) -> None:
    for ref, key, condition, until in timed_conditions(play.world):
        if until.edge != edge or anchor not in (until.ref, ref):
            continue
        # A duration tied to someone outside the fight follows its bearer's own turns.
        if anchor == (until.ref if play.world.in_fight(until.ref) else ref):
            _shorten(play, ref, key, condition, until, 1)


def _shorten(play: Play, ref: Ref, key: str, condition: Condition, until: Until, turns: int) -> None:
    if until.turns <= turns:
        expire(play, ref, key)
    else:
        shorter = until.model_copy(update={"turns": until.turns - turns})
        play.put_condition(ref, key, condition.model_copy(update={"until": shorter}))
