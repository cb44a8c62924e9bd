"""The limits of a mission loadout, for gear that comes or goes outside the patron's own actions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tabletop.rules import Ref
from tabletop.systems.mutants.gear.schema import Supply
from tabletop.systems.mutants.play import missions
from tabletop.systems.mutants.sheet.point_totals import equipment_cost, paid_quantity
from tabletop.systems.mutants.sheet.world import Item, World


def gear_limits(world: World, ref: Ref, before: Sequence[Item]) -> Iterator[str]:
    actor, variants = world.actors[ref], world.variants
    if not actor.player:
        return
    gained, lost = _surplus(actor.items, before), _surplus(before, actor.items)
    for item in (*lost, *gained):
        if item.data.supply is not Supply.PERSONAL:
            yield f"{item.name} is the patron's, to be handed back as it is."
    if not missions.has_patron(world):
        return
    edited = [item for item in lost if any(other.ref == item.ref for other in gained)]
    for item in (*edited, *gained):
        if variants.mixed_equipment and item.data.restricted and item.data.supply is Supply.PERSONAL:
            yield f"{item.name} is Restricted, and has to be requisitioned."
    asked = {item.name for item in world.catalogue() if missions.has_asked_for(world, ref, item)}
    for item in gained:
        if item.data.bought:
            yield f"{item.name} has to be bought with a Wealth check."
        if item.name in asked and item.data.supply is Supply.PERSONAL:
            yield f"{item.name} has already been asked for on this mission."
    own = (Supply.PERSONAL, Supply.MISSION)
    if actor.hero and equipment_cost(actor.items, *own) > equipment_cost(before, *own):
        if missions.points_left(world, ref) < 0:
            yield f"That is more than {world.name(ref)} has equipment points for."
        if variants.reassigning and missions.under_way(world, ref):
            yield "The mission is under way, so the loadout is fixed."


def _surplus(items: Sequence[Item], others: Iterable[Item]) -> list[Item]:
    """The items of which there are more here than among the others, however they are stacked."""
    counts: Counter[str] = Counter()
    for sign, side in ((1, items), (-1, others)):
        for item in side:
            counts[_design(item)] += sign * paid_quantity(item)
    return [item for item in items if counts[_design(item)] > 0]


def _design(item: Item) -> str:
    """All that makes it what it is. Its holder may name it, note on it, mend it and switch its powers."""
    return item.data.model_dump_json(
        exclude={"notes": True, "state": True, "injuries": True, "powers": {"__all__": {"active"}}}
    )
