"""Counts what use and damage take from a power."""

from tabletop.rules import Moment, Ref
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.wear import count_of
from tabletop.systems.mutants.sheet.world import Play


def count_up(play: Play, ref: Ref, memo: str, power: Power) -> int:
    count = count_of(play.world, ref, memo, power) + 1
    play.remember(ref, memo, {**play.world.recall(ref, memo, {}), power.title: count}, until=Moment.NIGHT)
    return count
