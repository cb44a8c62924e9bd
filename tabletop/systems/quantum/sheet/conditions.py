"""The conditions that the tracker offers, and those that the Docent has added."""

from tabletop.rules import ConditionKind, Source
from tabletop.systems.quantum.content import defaults
from tabletop.systems.quantum.content.citations import CONDITION
from tabletop.systems.quantum.content.tables import ConditionEffect, find
from tabletop.systems.quantum.sheet.world import World

KINDS = tuple(
    ConditionKind(row.name.lower(), row.name, CONDITION[Source.ASSUMED]) for row in defaults.CONDITIONS
)


def house_conditions(world: World) -> list[ConditionEffect]:
    """The Docent's own rows, which the tracker's list of conditions does not know."""
    return [
        row
        for row in world.variants.conditions
        if row.name.strip() and not find(defaults.CONDITIONS, row.name)
    ]
