"""How a character is doing, worked out once for the turn order, the map and the bar."""

from tabletop.rules import Ref, Status, World
from tabletop.rules.caching import derived


@derived
def status_of(world: World, ref: Ref) -> Status:
    return world.ruleset.status(world, ref)
