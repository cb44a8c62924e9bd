"""How combatants stand. Frames say it outright, as topics with values, since most blows do not change it."""

from tabletop.campaigns.models import topic_of
from tabletop.characters.status import status_of
from tabletop.characters.topics import part_of
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import secrecy
from tabletop.rules import Ref, World, links


def with_the_party(loader: WorldLoader, ref: str) -> bool:
    """A hero who has no player yet has none to pass on to those whom they bring in."""
    row = loader.characters[ref]
    if row.with_the_party or not row.summoned:
        return row.with_the_party
    link = links(loader.world).get(ref)
    maker = loader.characters.get(link.maker) if link else None
    return maker is not None and maker.hero and maker.owner_id is None


def one_side_is_down(loader: WorldLoader) -> bool:
    world = loader.world
    order = world.fight.order if world.fight else ()
    states = [(with_the_party(loader, ref), status_of(world, ref)) for ref in order]
    sides = ([status for hero, status in states if hero == heroes] for heroes in (True, False))
    return any(any(one.down for one in side) and not any(one.can_act for one in side) for side in sides)


def down_topic(world: World, ref: Ref) -> str:
    return f"{part_of(ref, 'down')}={status_of(world, ref).down:d}"


def passed_over_topic(loader: WorldLoader) -> str:
    """Those in plain sight who take no turns, and whom a bar does not open on."""
    seen = (ref for ref, row in loader.characters.items() if row.in_fight and row.seen_by == secrecy.TABLE)
    return f"inert={topic_of([ref for ref in seen if status_of(loader.world, ref).inert])}"


def decided_topic(decided: bool) -> str:
    return f"decided={decided:d}"
