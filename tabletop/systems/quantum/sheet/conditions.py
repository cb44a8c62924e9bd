"""What a character's conditions do, as the campaign's table has it."""

from tabletop.rules import ConditionKind, Ref, Rule, Source
from tabletop.systems.quantum.content import defaults
from tabletop.systems.quantum.content.citations import CONDITION
from tabletop.systems.quantum.content.tables import ConditionEffect, find
from tabletop.systems.quantum.sheet.world import World

KINDS = tuple(
    ConditionKind(row.name.lower(), row.name, CONDITION[Source.ASSUMED]) for row in defaults.CONDITIONS
)


def in_force(world: World, ref: Ref) -> tuple[ConditionEffect, ...]:
    kinds = sorted({condition.kind for condition in world.conditions(ref).values()})
    return tuple(row for kind in kinds if (row := find(world.variants.conditions, kind)))


def condition_rule(row: ConditionEffect, *fields: str) -> Rule:
    return CONDITION[defaults.source_of(row, *fields)]


def held_still_by(world: World, ref: Ref) -> ConditionEffect | None:
    return next((row for row in in_force(world, ref) if row.stops_moving), None)


def can_act(world: World, ref: Ref) -> bool:
    return not any(row.stops_acting for row in in_force(world, ref))


def house_conditions(world: World) -> list[ConditionEffect]:
    """The Docent's own rows, which the tracker's list of conditions does not know."""
    return [
        row
        for row in world.variants.conditions
        if row.name.strip() and not find(defaults.CONDITIONS, row.name)
    ]
