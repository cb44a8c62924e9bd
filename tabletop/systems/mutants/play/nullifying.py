"""Turning another's powers off."""

from collections.abc import Mapping, Sequence
from typing import Any

from tabletop.rules import Moment, Ref, Rule, Until
from tabletop.systems.mutants.play.common import tell_owner
from tabletop.systems.mutants.play.upkeep import let_drop
from tabletop.systems.mutants.sheet.descriptors import is_called, phrases
from tabletop.systems.mutants.sheet.held import Held
from tabletop.systems.mutants.sheet.held_changes import NULLIFIED, STOPS
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play


def nullifies(nullify: Power, held: Held) -> bool:
    """Whether this is a Nullify, and that power is of the kind that it names."""
    if nullify.effect is not Effect.NULLIFY or not held.is_alterable:
        return False
    named = phrases(nullify.detail)[:1]
    return nullify.chosen_scope == "all" or any(is_called(held.power, phrase) for phrase in named)


def turn_off(
    play: Play,
    ref: Ref,
    powers: Sequence[Held],
    by: Ref,
    rule: Rule,
    label: str,
    tied: Mapping[str, Any] = {},
) -> None:
    """Until their owner's next turn, or with `tied`, for as long as `by` keeps that up."""
    key = f"{NULLIFIED}.{by}" if tied else NULLIFIED
    earlier = play.world.conditions(ref).get(key)
    keys = {*(earlier.data.get(STOPS, ()) if earlier else ()), *(held.key for held in powers)}
    edge = Moment.TURN_END if play.world.variants.nullified_powers == "end" else Moment.TURN_START
    play.add_condition(
        ref,
        NULLIFIED,
        rule=rule,
        key=key,
        label=label,
        source=by,
        until=None if tied else Until(ref=ref, edge=edge),
        data={STOPS: sorted(keys), **tied},
        quiet=True,
    )
    tell_owner(play, rule, ref, f"loses {', '.join(held.power.title for held in powers)}.")
    for held in powers:
        let_drop(play, ref, held.key)
