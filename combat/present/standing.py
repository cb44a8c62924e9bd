"""How combatants stand. Frames say it outright, as topics with values, since most blows do not change it."""

from tabletop.characters.topics import part_of
from tabletop.characters.world_loader import WorldLoader
from tabletop.rules import Ref, Status, World
from tabletop.rules.caching import derived


@derived
def status_of(world: World, ref: Ref) -> Status:
    return world.ruleset.status(world, ref)


def one_side_is_down(loader: WorldLoader) -> bool:
    world = loader.world
    order = world.fight.order if world.fight else ()
    states = [(loader.characters[ref].with_the_party, status_of(world, ref)) for ref in order]
    sides = ([status for hero, status in states if hero == heroes] for heroes in (True, False))
    return any(any(one.down for one in side) and not any(one.can_act for one in side) for side in sides)


def down_topic(world: World, ref: Ref) -> str:
    return f"{part_of(ref, 'down')}={status_of(world, ref).down:d}"


def decided_topic(decided: bool) -> str:
    return f"decided={decided:d}"
