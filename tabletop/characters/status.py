"""How a character is doing, worked out once for the turn order, the map and the bar."""

from tabletop.rules import Ref, Status, World
from tabletop.rules.caching import derived


@derived
def status_of(world: World, ref: Ref) -> Status:
    return world.ruleset.status(world, ref)


def has_the_turn(world: World, ref: Ref) -> bool:
    """As it is shown. A group keeps its fallen, but its turn is not theirs."""
    acting = world.fight.acting if world.fight else ()
    return ref in acting and not (len(acting) > 1 and status_of(world, ref).down)
